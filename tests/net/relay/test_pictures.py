"""A map's picture, from the GM to the store and on to a player."""

import random
import struct
import zlib

import pytest
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage

from blackbox.engine import picture
from blackbox.engine.refusal import Refusal
from blackbox.engine.table.messages import Act
from net import protocol as p
from net.client.transfers import fetch_picture, send_picture
from net.invite import new_token
from tests.net.wire import CODE


def made(kind="png", width=30, height=20, quality=-1, clear=False):
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent if clear else Qt.GlobalColor.darkGreen)
    file = QBuffer()
    assert image.save(file, kind, quality)
    return bytes(file.data())


async def with_a_map(bench):
    gm = await bench.player(p.Create(1, new_token(), "breach")).seated()
    player = await bench.player().seated()
    await gm.command(Act("starter"))
    await gm.command(Act("map.lay"))
    return gm, player


async def refusal_of(request):
    with pytest.raises(Refusal) as refused:
        await request
    return refused.value.code


def put(client, size, offset, data):
    return client.request(p.PutPicture(new_token(), size, offset, data), p.PictureTaken)


@pytest.mark.parametrize(
    "how",
    [
        {"kind": "png"},
        {"kind": "jpeg"},
        {"kind": "webp", "quality": 50},
        {"kind": "webp", "quality": 100},
        {"kind": "webp", "quality": 50, "clear": True},
    ],
    ids=str,
)
def test_each_format_is_measured_from_its_header(how):
    picture.check(made(width=4096, height=3, **how))
    with pytest.raises(Refusal, match="is 3 by 4097 pixels"):
        picture.check(made(width=3, height=4097, **how))
    for length in range(24):
        with pytest.raises(Refusal, match="damaged"):
            picture.check(made(**how)[:length])


async def test_the_largest_picture_arrives_whole_outlasts_a_restart_and_is_in_no_log(bench):
    gm, player = await with_a_map(bench)
    whole = made() + random.Random(1).randbytes(picture.LARGEST - len(made()))
    id = await send_picture(gm, whole, pause_s=0)
    await gm.command(Act("map.picture", {"picture": id}))
    assert gm.view.board.map.picture == id
    assert sum(map(len, bench.store.load(CODE).batches)) < 50_000
    await bench.start()
    assert await fetch_picture(player, id) == whole
    bench.store.delete(CODE)
    assert bench.store.picture(CODE, id) == b""


async def test_what_is_not_allowed_is_refused_at_once(bench):
    gm, player = await with_a_map(bench)
    assert await refusal_of(send_picture(player, made())) == "no_pictures"
    assert await refusal_of(put(gm, picture.LARGEST + 1, 0, b"x")) == "picture_too_large"
    assert await refusal_of(put(gm, 9, 4, b"x")) == "piece_missing"
    assert await refusal_of(put(gm, 1, 0, b"xx")) == "piece_missing"
    for data, code in ((made("bmp"), "not_a_picture"), (made(height=5000), "too_many_pixels")):
        assert await refusal_of(put(gm, len(data), 0, data)) == code
    assert await refusal_of(fetch_picture(player, "0" * 32)) == "no_such_picture"


async def test_a_room_keeps_the_picture_in_use_and_two_more(bench):
    gm, _ = await with_a_map(bench)
    ids = [await send_picture(gm, made())]
    await gm.command(Act("map.picture", {"picture": ids[0]}))
    ids += [await send_picture(gm, made(width=width)) for width in (1, 2, 3)]
    assert [bool(bench.store.picture(CODE, id)) for id in ids] == [True, False, True, True]


def with_comments(kind, count, length):
    head = b"Comment\0\0" if kind == b"zTXt" else b"Comment\0\1\0en\0\0"
    body = kind + head + zlib.compress(b"a" * length)
    chunk = struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    return made()[:33] + chunk * count + made()[33:]


def test_a_small_picture_that_unpacks_to_far_more_is_refused():
    jpeg = made("jpeg")
    many_passes = jpeg[:-2] + jpeg[jpeg.index(b"\xff\xda") : -2] * 200 + jpeg[-2:]
    heavy = [many_passes, with_comments(b"zTXt", 1000, 10)]
    for kind in (b"zTXt", b"iTXt"):
        picture.check(usual := with_comments(kind, 10, 50_000))
        assert len(QImage.fromData(usual).text("Comment")) == 50_000
        heavy.append(with_comments(kind, 30, 3_000_000))
    for data in heavy:
        with pytest.raises(Refusal, match="would freeze"):
            picture.check(data)
