"""A room that grows long: its chapters, its limit, its recording, and what its store gives away."""

import json
import secrets
import sqlite3
from contextlib import closing
from random import Random

import msgspec
import pytest

from blackbox.engine.clock import Clock
from blackbox.engine.refusal import Refusal
from blackbox.engine.table.messages import Act, TypeDice
from blackbox.games import GAMES
from net import protocol as p
from net.relay.people import hash_of
from net.relay.storage.store import FILE_NAME
from net.relay.transfers import Transfers
from tests.games.mecha_borg.bots import fly, new_bot
from tests.games.mecha_borg.field import in_combat
from tests.games.skirmish import front
from tests.net.relay.test_staying import SAMPLE
from tests.net.wire import CODE, until


async def table(bench):
    return await bench.create(game="mecha-borg", seat="gm"), await bench.join()


async def talk(wire, times):
    """Changes that compress badly. Gives the last answer."""
    for _ in range(times):
        if (answer := await wire.command("set_name", name=secrets.token_hex(20))) != "ack":
            break
    return answer


async def whole_recording(wire):
    await wire.send("fetch_recording", id="whole")
    return (await wire.next("recording", "refused"))["recording"]


def test_a_snapshot_is_the_very_state_with_every_undo():
    bot = new_bot(3, meddling=0.2)
    fly(bot, 0)
    rules, state = bot.table.rules, bot.table.state
    written = msgspec.json.encode(rules.snapshot(state))
    resumed = rules.resume(msgspec.json.decode(written, type=rules.snapshot_type))
    assert len(state.history) > 10
    assert msgspec.json.encode(resumed) == msgspec.json.encode(state)
    assert len(written) < len(msgspec.json.encode(state)) / 2


def test_watchers_who_share_a_view_each_get_their_own():
    table = in_combat().send(TypeDice(True), "watcher-1")
    view_of = table.rules.viewing(table.state, Clock(), table.presence())
    for seat in table.rules.seats(table.state):
        assert view_of(seat) == table.view(seat)


@pytest.mark.parametrize("snapshot", ["kept", "damaged", "of another release"])
async def test_sealed_chapters_lose_no_event_and_no_receipt(bench, monkeypatch, snapshot):
    await bench.limit(room_bytes=24_000)
    gm, _ = await table(bench)
    await gm.do("pause", id="first")
    await gm.do("resume")
    assert await talk(gm, 100) == "ack"  # More than the limit, were it not compressed.
    view, recording = gm.view, await whole_recording(gm)
    assert len(bench.store.chapters(CODE)) > 5

    await bench.limit(room_bytes=24_000)
    if snapshot == "damaged":
        bench.store.db.execute("UPDATE snapshots SET state = x'00'")
    elif snapshot != "kept":
        monkeypatch.setattr("net.relay.storage.chapters._shape", lambda rules: "later")
    gm = await bench.join(token=gm.token)
    await gm.do("pause", id="first")
    who_is_here = dict.fromkeys(("players", "may_free", "may_make_owner"))
    assert gm.view | who_is_here == view | who_is_here
    assert await whole_recording(gm) == recording
    history = bench.rooms.find(CODE).journal.history()
    assert history[::-1] == list(history)[::-1] and len(history) == len(recording["log"])


async def test_a_full_table_was_warned_and_still_has_its_safety_tools(bench):
    await bench.limit(room_bytes=6000)
    gm, pilot = await table(bench)
    assert await talk(gm, 500) == "room_too_large"
    kinds = [each["type"] for each in gm.seen]
    assert kinds.count("warned") == 1 and kinds[kinds.index("warned") :].count("ack") > 3

    await bench.limit(room_bytes=6000)
    gm, pilot = await bench.join(token=gm.token), await bench.join(token=pilot.token)
    assert (await pilot.next("warned"))["code"] == "room_nearly_full"
    await pilot.do("pause", tool="x_card")
    assert (await gm.look())["pause"] == "x_card"
    await pilot.do("add_limit", kind="line", text="spiders")
    await gm.do("resume")
    assert (await whole_recording(pilot))["log"][-1]["event"] == {"type": "resumed"}


async def test_our_client_passes_a_warning_on_once_it_has_a_view(bench):
    await bench.limit(room_bytes=100)
    warned, hello = [], p.Create(1, "m" * 32, "blackbox")
    mech = bench.player(hello, on_warning=lambda text: warned.append((text, bool(mech.view))))
    await mech.seated()
    assert warned == [(p.RelayReason.ROOM_NEARLY_FULL.value, True)]


async def test_a_full_game_of_blackbox_pauses_and_can_be_resumed_and_ended(bench):
    mech, pilot = await bench.game()
    await bench.limit(room_bytes=100)
    mech, pilot = await bench.join(token=mech.token), await bench.join(token=pilot.token)
    for _ in range(2):
        await mech.do("resume")
        await pilot.do("resume")
        assert await pilot.command("start_repair", subsystem="hud") == "room_too_large"
        assert pilot.view["paused"]
    await mech.do("end")
    assert (await whole_recording(mech))["log"][-1]["event"] == {"type": "game_stopped"}


async def test_a_recording_comes_in_parts_through_cuts(bench, monkeypatch):
    monkeypatch.setattr("net.client.BETWEEN_PARTS_S", 0)
    await bench.limit(room_bytes=24_000)
    gm, pilot = await table(bench)
    await talk(gm, 60)
    expected, proxy = await whole_recording(pilot), await bench.proxy()
    player = await bench.player(p.Join(1, pilot.token), port=proxy.port).seated()
    fetch, asked = Transfers._record, []

    async def cutting(transfers, seat, message):
        """The third and the sixth part are lost on their way."""
        asked.append(message.after)
        part = await fetch(transfers, seat, message)
        if len(asked) in (3, 6):
            assert part.more
            proxy.cut()
        return part

    monkeypatch.setattr(Transfers, "_record", cutting)
    monkeypatch.setattr("net.relay.transfers.PART_BYTES", 600)
    assert json.loads(await player.fetch_recording()) == expected
    assert len(proxy.heads) == 3
    assert 0 < asked[2] == asked[3] < asked[5] == asked[6] < asked[-1]


async def test_a_recording_that_never_gets_through_ends_in_a_sentence(bench, monkeypatch):
    async def cut_off(transfers, seat, message):
        transfers._connection.transport.abort()
        return p.Recording(message.id, p.NOTHING)

    monkeypatch.setattr(Transfers, "_record", cut_off)
    mech = await bench.host()
    with pytest.raises(Refusal, match="keeps failing"):
        await mech.fetch_recording()
    await until(lambda: mech.trouble is None)
    assert not mech.running.done()


async def test_the_store_cannot_say_who_used_the_x_card(bench):
    _, pilot = await table(bench)
    await pilot.do("pause", id="the pilot's own", tool="x_card")
    rows = bench.store.db.execute("SELECT * FROM batches").fetchall()
    assert hash_of(pilot.token)[:8] not in repr(rows) and "the pilot's own" not in repr(rows)


async def test_a_first_format_table_forgets_who_did_and_keeps_its_preparation(bench):
    events = GAMES["mecha-borg"].open({}, None)
    batches = [
        (msgspec.json.encode([{"at": 0, "event": event} for event in events]), None),
        (b'[{"at":0,"event":{"type":"limits_set","limits":[{"kind":"line","text":"x"}]}}]', "A"),
        (b'[{"at":0,"event":{"type":"paused","tool":"x_card"}}]', "B"),
    ]
    await bench.stop()
    bench.folder = bench.folder.with_name("first")
    bench.folder.mkdir()
    with closing(sqlite3.connect(bench.folder / FILE_NAME)) as db, db:
        db.executescript(SAMPLE.read_text(encoding="utf-8"))
        holders = json.dumps({hash_of("g" * 32): "gm"})
        db.execute("INSERT INTO rooms VALUES ('TAB1E000', 'mecha-borg', ?)", [holders])
        for number, (entries, id) in enumerate(batches):
            row = (number, entries, id and f"the-culprit {id}", bench.today - 7 * 86_400)
            db.execute("INSERT INTO batches VALUES ('TAB1E000', ?, ?, ?, 0, 0, NULL, 1, ?)", row)
    await bench.start()
    assert (await bench.join("TAB1E000", token="g" * 32)).view["pause"] == "x_card"
    assert not [file for file in bench.folder.iterdir() if b"the-culprit" in file.read_bytes()]


async def test_a_burst_in_one_room_lets_its_neighbour_in(bench, monkeypatch):
    monkeypatch.setattr("net.relay.rooms.LONG_TURN_S", 0.0001)
    gm, _ = await table(bench)
    neighbour = await bench.create("00000000")
    for number in range(55):
        await gm.send("command", id=str(number), command={"type": "set_name", "name": str(number)})
    await neighbour.do("ready")
    assert int(bench.rooms.find(CODE).match.state.names["gm"] or 0) < 15


async def test_the_second_format_of_the_database_opens_whole(bench):
    await bench.stop()
    bench.folder = bench.folder.with_name("second")
    bench.folder.mkdir()
    with closing(sqlite3.connect(bench.folder / FILE_NAME)) as db:
        db.executescript(SAMPLE.with_name("rooms-2.sql").read_text(encoding="utf-8"))
    await bench.start()

    def squad():
        return [card["name"] for card in gm.view["board"]["groups"][0]["cards"]]

    gm = await bench.join(token="g" * 32)
    await gm.do("act", id="second", offer="recruit")  # Its receipt is in a chapter.
    assert (squad(), gm.view["limits"][0]["text"]) == (["Drift", "Echo"], "spiders")
    await gm.do("undo")
    assert squad() == ["Drift"]


@pytest.mark.parametrize(
    ("opening", "offer", "vital"),
    [
        (in_combat, "end_mission", True),
        (in_combat, "round", False),
        (front.battle, "call_it", True),
    ],
)
def test_a_game_under_way_can_be_ended_in_a_full_room(opening, offer, vital):
    table = opening()
    table.rng = Random(1)
    picks = [field for field in table.offers()[offer].fields if field.kind == "pick"]
    table.act(offer, **{field.name: field.options[0].id for field in picks})
    assert table.rules.is_vital(Act(offer), table.state) == vital
