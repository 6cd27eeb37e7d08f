"""Backing a table up, restoring it and deleting it, over real sockets."""

import base64
import json
import zlib
from pathlib import Path

import pytest

from blackbox.engine.refusal import Refusal
from blackbox.engine.table.messages import Act, NameTable, Pause, Resume, Undo, Write, WriteNote
from net import protocol as p
from net.client.transfers import delete_room, fetch_backup, fetch_picture, put_backup, send_picture
from net.invite import new_code, new_token
from net.relay.people import hash_of
from tests.net.relay.test_pictures import made
from tests.net.wire import CODE, until

SAMPLE = Path(__file__).parents[2] / "samples" / "backup-1.json"


async def create(bench, code=CODE, game="breach"):
    return await bench.player(p.Create(1, new_token(), game), code=code).seated()


async def campaign(bench):
    gm = await create(bench)
    player = await bench.player(p.Join(1, new_token(), name="Zoë")).seated()
    await gm.command(NameTable("Hellas Basin"))
    await gm.command(Act("starter"))
    await player.command(Act("pick_up", {"character": "juno"}))
    await gm.command(WriteNote("notes.secret", "The mole\n\nis Kade."))
    await gm.command(Act("map.lay"))
    await gm.command(Act("map.picture", {"picture": await send_picture(gm, made("png"))}))
    await player.command(Pause())
    await gm.command(Resume())
    return gm, player


async def restored(bench, data):
    code = new_code()
    first = await create(bench, code)
    await put_backup(first, "hellas.json", data, pause_s=0)
    await first.leave()
    return await bench.player(p.Join(1, first.token), code=code).seated()


async def refusal(work):
    with pytest.raises(Refusal) as refused:
        await work
    return refused.value


async def test_a_table_of_many_chapters_comes_back_whole_and_its_player_knocks(bench):
    await bench.limit(room_bytes=64_000)
    gm, _ = await campaign(bench)
    for number in range(40):
        await gm.command(Write(f"Line {number} " * 25))
    large = await send_picture(gm, made("png") + bytes(200_000), pause_s=0)
    data = await fetch_backup(gm, pause_s=0)
    assert len(json.loads(data)["log"]) > 2
    twin = await restored(bench, data)
    assert (twin.view.board, twin.view.notes) == (gm.view.board, gm.view.notes)
    logs = [json.loads(await each.fetch_recording())["log"] for each in (gm, twin)]
    assert logs[0] == logs[1]
    assert await fetch_picture(twin, twin.view.board.map.picture) == made("png")
    assert await fetch_picture(twin, large) == await fetch_picture(gm, large)
    await twin.command(Undo())
    assert not twin.view.board.map.picture and gm.view.board.map.picture

    caller = bench.player(p.Join(1, new_token(), knock=True), code=twin.invite.code)
    await until(lambda: twin.knocks)
    [knock] = twin.knocks
    assert knock.offers[0].label == "Let in as Zoë"
    await twin.command(knock.offers[0].command)
    assert (await caller.seated()).seat == "player-1"


async def test_a_backup_holds_no_way_in_and_does_not_say_who_paused(bench):
    gm, player = await campaign(bench)
    data = await fetch_backup(gm)
    log = b"".join(zlib.decompress(base64.b64decode(each)) for each in json.loads(data)["log"])
    receipts = bench.store.load(CODE).receipts
    for word in (
        CODE,
        gm.token,
        player.token,
        *map(hash_of, (gm.token, player.token)),
        *receipts,
    ):
        assert word.encode() not in data + log
    assert b'{"type":"paused","tool":"x_card"}' in log


async def test_only_the_gm_keeps_a_table(bench):
    gm, player = await campaign(bench)
    mech = await create(bench, new_code(), "blackbox")
    for each in (player, mech):
        for work in (fetch_backup(each), put_backup(each, "a", b"{}"), delete_room(each)):
            assert (await refusal(work)).code == "keeper_only"
    assert (await refusal(put_backup(gm, "a", SAMPLE.read_bytes()))).code == "room_in_use"
    await delete_room(gm)
    assert (await player.turned_away()).code == "room_deleted"
    assert not bench.store.has(CODE) and not bench.store.pictures(CODE)


async def test_a_table_on_a_desktop_is_not_deleted_over_the_wire(bench):
    token = new_token()
    await bench.start(host_token=token)
    gm = await bench.player(p.Create(1, token, "skirmish")).seated()
    assert (await refusal(delete_room(gm))).code == "on_a_desktop"


async def test_the_sample_opens_whole(bench):
    gm = await restored(bench, b"\xef\xbb\xbf" + SAMPLE.read_bytes())
    assert gm.view.listing.name == "Hellas Basin" and "Zoë" in gm.view.listing.players
    assert "The mole\n\nis Kade." in [note.text for note in gm.view.notes]
    assert (await fetch_picture(gm, gm.view.board.map.picture)).startswith(b"\x89PNG")


def packed(data):
    return base64.b64encode(zlib.compress(data)).decode()


async def test_a_damaged_or_newer_file_is_refused_by_name_and_changes_nothing(bench):
    gm, whole = await create(bench), SAMPLE.read_bytes()
    sample = json.loads(whole)
    [log], [picture] = sample["log"], sample["pictures"]
    changes = [
        ({"version": 3}, "newer"),
        ({"format": "blackbox-recording"}, "not a backup"),
        ({"game": "chess"}, "does not know (chess)"),
        ({"game": "blackbox"}, "log cannot be read"),
        ({"log": []}, "part of its log is missing"),
        ({"log": [log[:400] + "AAAA" + log[404:]]}, "its log"),
        ({"log": [packed(b" " * 2**24)]}, "far more than any table"),
        ({"log": [packed(b'[{"at":0,"event":{"type":"rolled","topic":"","faces":[]}}]')]}, "log"),
        ({"seat": "nobody"}, "seats do not fit"),
        ({"pictures": {picture: packed(b"")}}, "pictures have changed"),
    ]
    files = [(json.dumps(sample | change).encode(), words) for change, words in changes]
    for data, words in (*files, (whole[:-90], "damaged"), (b"", "empty")):
        message = (await refusal(put_backup(gm, "hellas.json", data, pause_s=0))).message
        assert message.startswith("hellas.json: ") and words in message
    too_large = p.PutBackup("1", "film.mp4", 2**30, 0, b"")
    assert "larger than 48 MiB" in (await refusal(gm.request(too_large, p.Done))).message
    await gm.command(Act("starter"))
