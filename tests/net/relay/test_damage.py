"""One flipped bit in a stored table: the owner is told, and all that is sound goes on."""

import json

import pytest

from blackbox.engine.table.log.upkeep import MENDED
from blackbox.engine.table.messages import LogPage, ReadLog, Undo, Write
from net import protocol as p
from net.client.transfers import fetch_backup
from tests.net.bench import looked_after
from tests.net.relay.test_backups import campaign, refusal, restored
from tests.net.wire import CODE, until

TOLD = p.RelayReason.DAMAGE_FOUND.value
LINES = 40


def flip_a_bit(store, table, column, where):
    [data] = store.db.execute(f"SELECT {column} FROM {table} WHERE {where}").fetchone()
    damaged = bytearray(data)
    damaged[len(data) // 2] ^= 1
    with store.db as db:
        db.execute(f"UPDATE {table} SET {column} = ? WHERE {where}", [bytes(damaged)])


async def long_campaign(bench):
    await bench.limit(room_bytes=32_000)
    gm, player = await campaign(bench)
    for number in range(LINES):
        await gm.command(Write(f"Line {number}. " * 25))
    await looked_after(bench)
    return gm, player


async def lines_kept(seat):
    page = await seat.ask(ReadLog(search="line"), LogPage)
    return [int(line.text.split()[-1].rstrip(".”")) for line in page.lines]


async def returning(bench, *seats):
    for seat in seats:
        await seat.leave()
    await bench.limit(room_bytes=32_000)
    told = []
    owner = await bench.player(p.Join(1, seats[0].token), on_warning=told.append).seated()
    await looked_after(bench)
    await owner.ping()
    return owner, told


@pytest.mark.parametrize("chapter", ["1", "(SELECT max(rowid) - 2 FROM chapters)"])
async def test_a_backup_finds_damage_says_so_and_can_be_restored(bench, chapter):
    gm, player = await long_campaign(bench)
    before, told = gm.view, []
    flip_a_bit(bench.store, "chapters", "entries", f"rowid = {chapter}")
    twin = await restored(bench, await fetch_backup(gm, pause_s=0, on_warning=told.append))
    assert told == [TOLD]
    for seat in (gm, twin):
        assert (seat.view.board, seat.view.notes) == (before.board, before.notes)
        assert seat.view.log[-1].text == MENDED
        kept = await lines_kept(seat)
        assert kept == sorted(kept) and (kept[0], kept[-1]) == (0, LINES - 1)
        assert len(kept) > LINES * 3 // 4
    assert b"Kade" not in await player.fetch_recording()
    assert (await refusal(gm.command(Undo()))).code == "nothing_to_undo"
    assert not (await returning(bench, gm, player, twin))[1]


@pytest.mark.parametrize("also", ["", "an update", "its snapshot"])
async def test_the_owner_is_told_at_each_visit_until_they_make_a_backup(bench, monkeypatch, also):
    gm, player = await long_campaign(bench)
    before = gm.view
    flip_a_bit(bench.store, "chapters", "entries", "rowid = (SELECT max(rowid) - 2 FROM chapters)")
    if also == "an update":
        monkeypatch.setattr("net.relay.storage.chapters._shape", lambda rules: "later")
    elif also:
        flip_a_bit(bench.store, "snapshots", "state", "1")
    for _ in range(2):
        gm, told = await returning(bench, gm, player)
        assert told == [TOLD]
        assert (gm.view.board, gm.view.notes) == (before.board, before.notes)
    guest = await bench.join(token=player.token)
    assert not await guest.ping() and "warned" not in {each["type"] for each in guest.seen}


async def test_a_changed_letter_among_the_latest_events_is_noticed(bench):
    gm, player = await campaign(bench)
    for text in ("One.", "Two. " * 50, "Three."):
        await gm.command(Write(text))
    before = gm.view
    flip_a_bit(bench.store, "batches", "entries", "number = (SELECT max(number) - 1 FROM batches)")
    gm, told = await returning(bench, gm, player)
    assert told == [TOLD] and (gm.view.board, gm.view.notes) == (before.board, before.notes)
    texts = [line.text for line in gm.view.log[-3:]]
    assert texts == ["The GM: “One.”", "The GM: “Three.”", MENDED]
    assert bench.store.db.execute("SELECT count(*) FROM damaged").fetchone() > (3,)


async def test_a_damaged_picture_does_not_spoil_the_backup(bench):
    gm, _ = await campaign(bench)
    flip_a_bit(bench.store, "pictures", "data", "1")
    told = []
    twin = await restored(bench, await fetch_backup(gm, on_warning=told.append))
    assert told == [TOLD] and twin.view.board == gm.view.board
    await twin.command(Undo())


async def test_a_recording_that_meets_damage_comes_mended(bench):
    gm, player = await long_campaign(bench)
    flip_a_bit(bench.store, "chapters", "entries", "rowid = 2")
    log = json.loads(await player.fetch_recording())["log"]
    assert log[-1]["event"]["text"] == MENDED
    await until(lambda: gm.view.log[-1].text == MENDED)
    assert bench.rooms.find(CODE).journal.damaged
