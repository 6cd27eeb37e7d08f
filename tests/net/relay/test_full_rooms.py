"""No seat and no note can use up a room, and a table that is full has a way on."""

import json
import secrets

import pytest

from blackbox.engine.table.log.upkeep import TRIMMED
from blackbox.engine.table.messages import Act, TrimLog, Undo, Write
from net import protocol as p
from net.client.transfers import fetch_backup
from tests.net.relay.test_backups import campaign, refusal, restored
from tests.net.relay.test_campaigns import table, whole_recording
from tests.net.wire import CODE


async def chatter(wire):
    """Until it is refused. Gives the code."""
    while (answer := await wire.command("write", text=f"So {secrets.token_hex(140)}")) == "ack":
        pass
    return answer


async def test_only_the_last_draft_of_a_note_takes_space(bench):
    await bench.limit(room_bytes=200_000)
    gm, pilot = await table(bench)
    await gm.do("write_note", note="notes.secret", text="The mole is Kade.")
    for _ in range(80):  # Nearly twice the room, were they all kept.
        await pilot.do("write_note", note="notes.table", text=(text := secrets.token_hex(4000)))
    assert bench.rooms.find(CODE).journal.fullness < 0.2
    events = [entry["event"] for entry in (await whole_recording(pilot))["log"]]
    drafts = [event["text"] for event in events if event["type"] == "noted"]
    assert len(drafts) == 80 and drafts[-1] == text and not any(drafts[:-5])

    bench.store.db.executescript("DELETE FROM snapshots")
    await bench.limit(room_bytes=200_000)
    notes = (await bench.join(token=gm.token)).view["notes"]
    assert [note["text"] for note in notes] == [text, "The mole is Kade."]


async def test_lines_and_veils_do_not_pile_up_either(bench):
    await bench.limit(room_bytes=40_000)
    gm, pilot = await table(bench)
    for _ in range(40):
        await pilot.do("add_limit", kind="line", text=secrets.token_hex(40))
    chapters = bench.store.chapters(CODE)
    assert len(chapters) > 5 and sum(len(chapter.drafts) for chapter in chapters) == 1
    assert len((await gm.look())["limits"]) == 40


async def test_a_table_that_an_earlier_relay_filled_with_drafts_is_restored_with_space(
    bench, monkeypatch
):
    await bench.limit(room_bytes=100_000)
    with monkeypatch.context() as earlier:
        earlier.setattr("net.relay.storage.chapters.draft_of", lambda event: None)
        gm, answer = await bench.create(game="breach", seat="gm"), "ack"
        while answer == "ack":
            answer = await gm.command(
                "write_note", note="notes.table", text=secrets.token_hex(4000)
            )
    assert answer == "room_too_large"
    owner = await bench.player(p.Join(1, gm.token)).seated()
    twin = await restored(bench, await fetch_backup(owner, pause_s=0))
    assert twin.view.notes == owner.view.notes
    assert bench.rooms.find(twin.invite.code).journal.fullness < 0.1


async def test_a_player_can_use_only_their_share_and_keeps_the_safety_tools(bench):
    await bench.limit(room_bytes=30_000)
    gm, pilot = await table(bench)
    assert await chatter(pilot) == "share_used"
    await bench.limit(room_bytes=30_000)
    gm, pilot = await bench.join(token=gm.token), await bench.join(token=pilot.token)
    assert await pilot.command("write", text="Still me.") == "share_used"
    await (await bench.join()).do("write", text="I can.")
    await gm.do("act", offer="recruit")
    await pilot.do("pause")
    await pilot.do("add_limit", kind="line", text="spiders")
    await pilot.do("resume")
    seats = bench.store.db.execute("SELECT seat FROM batches ORDER BY number DESC LIMIT 3")
    assert seats.fetchall() == [(None,)] * 3
    assert bench.rooms.find(CODE).journal.fullness < 0.75


@pytest.mark.parametrize("where", ["at the table", "after a restore"])
async def test_a_full_table_is_trimmed_and_keeps_its_campaign(bench, where):
    await bench.limit(room_bytes=40_000)
    gm, player = await campaign(bench)
    assert (await refusal(gm.command(TrimLog()))).code == "no_need_to_trim"

    async def fill():
        while True:
            await gm.command(Write(f"So {secrets.token_hex(140)}"))

    assert "Trim the log" in (await refusal(fill())).message
    assert (await refusal(player.command(TrimLog()))).code == "owner_trims"
    if where == "after a restore":
        gm = await restored(bench, await fetch_backup(gm, pause_s=0))
    assert (await refusal(gm.command(TrimLog()))).code == "back_up_first"
    before, whole = gm.view, await fetch_backup(gm, pause_s=0)
    await gm.command(TrimLog())

    assert bench.rooms.find(gm.invite.code).journal.fullness < 0.5
    for part in ("board", "notes", "listing", "players"):
        assert getattr(gm.view, part) == getattr(before, part)
    assert [line.text for line in gm.view.log[-2:]] == [before.log[-1].text, TRIMMED]
    await gm.command(Act("map.picture", {"picture": ""}))
    await gm.command(Undo())
    assert (await refusal(gm.command(Undo()))).code == "nothing_to_undo"
    twin = await restored(bench, await fetch_backup(gm, pause_s=0))
    assert twin.view.board == before.board
    assert json.loads(whole)["entries"] > len(json.loads(await gm.fetch_recording())["log"])
