"""Whispers, scenes and portraits at a real relay: who is sent them, and that they are kept."""

import json
from pathlib import Path

import msgspec
import pytest

from blackbox.engine import export, picture
from blackbox.engine.recording import open_recording
from blackbox.engine.seats import FreeSeat, MakeGm, TakeSeat
from blackbox.engine.table.messages import (
    Act,
    DropScene,
    LogPage,
    PutSceneAway,
    ReadLog,
    SetPortrait,
    SetScene,
    Undo,
    Write,
)
from blackbox.games import GAMES
from net import protocol as p
from net.client.transfers import fetch_backup, fetch_picture, send_picture
from net.invite import new_token
from net.relay.storage.rewriting import trimmed
from tests.net.relay.test_backups import create, restored
from tests.net.relay.test_pictures import made, refusal_of
from tests.net.wire import CODE, until

SAMPLE = Path(__file__).parents[2] / "samples" / "backup-2.json"


async def squad(bench):
    gm = await create(bench, game="mecha-borg")
    return gm, *[await bench.player(p.Join(1, new_token(), name=n)).seated() for n in ("Al", "Bo")]


@pytest.fixture
def ways_out(tmp_path):
    async def having(word, player):
        """Those of a seat's ways to read the log in which the word is found."""
        await player.command(Write("."))  # So that its view is the latest.
        (file := tmp_path / "kept.json").write_bytes(await player.fetch_recording())
        found = {
            "view": msgspec.json.encode(player.view),
            "pages": msgspec.json.encode(await player.ask(ReadLog(), LogPage)),
            "search": msgspec.json.encode(await player.ask(ReadLog(search=word), LogPage)),
            "recording": file.read_bytes(),
            "export": export.html(open_recording(file, GAMES).chronicle).encode(),
        }
        return {way for way, data in found.items() if word.encode() in data}

    return having


EVERY_WAY = {"view", "pages", "search", "recording", "export"}


async def test_a_whisper_goes_with_its_two_people_and_to_nobody_who_takes_their_seats(
    bench, ways_out
):
    await bench.limit(message_burst=10_000)
    gm, al, bo = await squad(bench)
    await gm.command(Write("kumquat", to="pilot-1"))
    await al.command(Write("d20 kumquat", to="gm"))

    async def only(*knowing, among):
        for each in among:
            assert await ways_out("kumquat", each) == (EVERY_WAY if each in knowing else set())

    await only(gm, al, among=(gm, al, bo))
    await gm.command(TakeSeat("pilot-1"))
    await gm.command(TakeSeat("pilot-2"))
    await gm.command(TakeSeat("gm"))
    assert (await ways_out("kumquat", bo), bo.view.seat) == (set(), "pilot-1")
    await only(gm, al, among=(gm, al))
    await gm.command(MakeGm("pilot-1"))
    await only(gm, al, among=(gm, al, bo))
    await gm.command(TakeSeat("gm"))

    twin = await restored(bench, await fetch_backup(gm, pause_s=0))
    assert await ways_out("kumquat", twin) == EVERY_WAY
    room = bench.rooms.find(CODE)
    room.journal.rewrite(trimmed(room.journal.history(), room.match.state, 2**24), damaged=False)
    await only(gm, al, among=(gm, al, bo))

    await al.leave()
    await until(lambda: gm.view.may_free)
    await gm.command(FreeSeat("pilot-2"))
    cy = await bench.player().seated()
    await cy.command(Write("Hello", to="gm"))
    assert cy.view.seat == "pilot-2"
    await only(gm, among=(gm, bo, cy))


async def test_a_table_with_no_gm_has_no_whispers_for_a_backup_to_hold(bench):
    one = await create(bench, game="skirmish")
    other = await bench.player().seated()
    assert await refusal_of(one.command(Write("x", to=other.view.seat))) == "no_listener"
    assert await refusal_of(one.command(Write("x", speaker="Char"))) == "own_name"


async def test_a_prepared_scene_and_its_picture_are_secret_until_it_is_shown(bench, ways_out):
    await bench.limit(message_burst=10_000)
    gm, al, _ = await squad(bench)
    await al.command(Act("roll_pilot"))
    id = await send_picture(gm, made())
    await gm.command(SetScene("Stores", "kumquat", id, secret=True))
    assert await ways_out("kumquat", al) == await ways_out(id, al) == set()
    assert await refusal_of(fetch_picture(al, id)) == "no_such_picture"
    assert await refusal_of(al.command(SetPortrait("p1", id))) == "no_such_picture"
    assert await refusal_of(al.command(SetScene("Mine"))) == "gm_only"
    await gm.command(SetScene("Stores", "kumquat", id))
    assert await ways_out("kumquat", al) == EVERY_WAY
    assert await fetch_picture(al, id) == made()
    await gm.command(Undo())
    assert gm.view.scene.picture == id
    await gm.command(PutSceneAway())
    await gm.command(DropScene("Stores"))
    assert (gm.view.scene, gm.view.prepared) == (None, ())


async def test_every_picture_in_use_outlasts_later_ones_and_a_backup(bench):
    await bench.limit(message_burst=10_000)
    gm, al, bo = await squad(bench)
    await al.command(Act("roll_pilot"))
    await bo.command(Act("roll_pilot"))
    await al.command(SetPortrait("p1", face := await send_picture(al, made(width=99))))
    assert await refusal_of(bo.command(SetPortrait("p1"))) == "not_your_unit"
    for width in range(1, 13):
        id = await send_picture(gm, made(width=width))
        await gm.command(SetScene(f"Scene {width}", picture=id, secret=True))
    assert await refusal_of(gm.command(SetScene("More", secret=True))) == "too_many_scenes"
    for width in range(20, 25):
        await send_picture(bo, made(width=width))
    assert len(bench.store.pictures(CODE)) == 15
    twin = await restored(bench, await fetch_backup(gm, pause_s=0))
    assert twin.view.board.cards["p1"].face.picture == face
    assert await fetch_picture(twin, twin.view.prepared[0].picture) == made(width=1)


async def test_pictures_together_are_no_larger_than_three_of_the_largest(bench):
    await bench.limit(picture_bytes=1000)
    gm, *_ = await squad(bench)
    files = [made(width=width).ljust(900) for width in range(1, 6)]
    spare = await send_picture(gm, files.pop())
    for file in files[:3]:
        id = await send_picture(gm, file)
        await gm.command(SetScene(id, picture=id, secret=True))
    assert await refusal_of(send_picture(gm, files[3])) == "pictures_full"
    assert {*bench.store.pictures(CODE)} == {*map(picture.id_of, files[:3])} - {spare}


async def test_the_sample_backup_opens_whole(bench):
    assert json.loads(SAMPLE.read_bytes())["version"] == 2
    gm = await restored(bench, SAMPLE.read_bytes())
    assert "Quartermaster whispers to Al: “Count the bolts.”" in [e.text for e in gm.view.log]
    assert (gm.view.scene.title, gm.view.prepared[0].title) == ("Stores", "The bridge")
    for id in (gm.view.scene.picture, gm.view.board.cards["p1"].face.picture):
        assert (await fetch_picture(gm, id)).startswith(b"\x89PNG")
