"""A fault never eats the ten minutes: silence, sleep, restarts and a full disk."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from blackbox.engine.refusal import Refusal
from net.relay.running import RelayThread, listen
from net.relay.server import Policy
from tests.net.bench import Bench
from tests.net.wire import CODE, Door, all_working, begin, until

SAMPLE = Path(__file__).parents[2] / "samples" / "rooms-1.sql"


async def crash_copy(bench):
    """Another relay, on the files as `kill -9` would leave them now, after a reboot."""
    folder = shutil.copytree(bench.folder, bench.folder.with_name("crashed"))
    after = Bench(folder)
    after.now = 17
    return await bench.keep(after)


def fill_the_disk(store):
    """Every page is taken and every row needs a new one, so SQLite fails as on a full disk."""
    store.db.executescript(
        """
        CREATE TABLE ballast (weight);
        CREATE TRIGGER heavy AFTER INSERT ON batches
            BEGIN INSERT INTO ballast VALUES (zeroblob(50000)); END;
        PRAGMA max_page_count = 1;
        """
    )


async def test_bb23_a_dead_link_is_marked_within_5_s_and_pauses_at_no_cost(bench):
    proxy = await bench.proxy()
    mech, pilot = await bench.create(), await bench.join(port=proxy.port)
    await begin(mech, pilot)
    await bench.passes(20_000, mech, pilot)
    proxy.swallow()
    await bench.passes(4500, mech)
    assert not mech.view["players"]["pilot"]["present"]
    await bench.passes(5499, mech)
    assert not mech.view["paused"]
    await bench.passes(1, mech)
    assert (mech.view["pause_cause"], mech.view["left_ms"]) == ("link", 580_000)

    pilot = await bench.join(token=pilot.token)
    await pilot.do("resume")
    assert pilot.view["paused"]
    await mech.do("resume")
    assert mech.view["deadline"] == bench.now + 580_000


async def test_a_calm_relay_beats_slowly_but_is_not_late_for_a_silence(bench):
    mech, pilot = await bench.game()
    await bench.passes(100, mech, pilot)
    gaps = []
    while mech.view["players"]["pilot"]["present"]:
        gaps.append(bench.rooms.beat())
        await bench.passes(gaps[-1], mech)
    assert gaps == [1000, 1000, 1000, 1000, 500]


async def silenced(bench, after, **options):
    """A game whose pilot began a repair, and whose line then died without closing."""
    proxy = await bench.proxy()
    mech, pilot = await bench.create(options=options), await bench.join(port=proxy.port)
    await begin(mech, pilot)
    await pilot.do("start_repair", subsystem="hud")
    await bench.passes(after, mech, pilot)
    proxy.swallow()
    return mech, pilot


@pytest.mark.parametrize("act", ["wake", "pause"])
async def test_bb23_what_the_other_does_meanwhile_stands_and_costs_no_time(bench, act):
    mech, pilot = await silenced(bench, 20_000)
    await bench.passes(7000, mech)
    await mech.do(act)
    await bench.passes(3000, mech)
    assert (mech.view["left_ms"], mech.view.get("lost_ms")) == (580_000, None)

    await bench.start()
    mech, pilot = await bench.join(token=mech.token), await bench.join(token=pilot.token)
    await pilot.do("resume")
    await mech.do("resume")
    assert mech.view["deadline"] == bench.now + 580_000
    await mech.do("end")
    times = [entry.at for entry in bench.rooms.find(CODE).match.log]
    assert times == sorted(times)


@pytest.mark.parametrize("early", [2000, 2100, 3000, 4200, 9000])
@pytest.mark.parametrize("options", [{"repair_s": 30}, {"countdown_s": 30}], ids=str)
async def test_bb23_nothing_falls_due_while_a_line_is_silent(bench, options, early):
    mech, _ = await silenced(bench, 30_000 - early, **options)
    for step in (early % 500, *[500] * (early // 500)):
        await bench.passes(step, mech)
    view, zero = mech.view, options.get("countdown_s", 600) * 1000
    assert (view["pause_cause"], view["repair"]["stage"]) == ("link", "working")
    assert (view["left_ms"], view.get("lost_ms")) == (zero - 30_000 + early, None)


async def test_bb23_a_line_that_dies_just_before_costs_under_2_s_and_says_so(bench):
    mech, pilot = await silenced(bench, 28_500, repair_s=30)
    for _ in range(20):
        await bench.passes(500, mech)
    assert (mech.view["repair"]["stage"], mech.view["left_ms"]) == ("due", 570_000)
    assert mech.view["lost_ms"] == 1500
    assert (await bench.join(token=pilot.token)).view["lost_ms"] == 2000


async def test_bb23_a_seat_that_only_answers_pings_does_not_pause_zero(bench):
    mech, pilot = await bench.game(countdown_s=3)
    line = list(bench.rooms.find(CODE).peers.values())[1]
    await bench.passes(1500, mech)
    await until(lambda: line.heard == bench.now)
    await bench.passes(1500, mech)
    assert (await pilot.look())["phase"] == "ended"


async def test_bb23_a_short_drop_does_not_pause(bench):
    mech, pilot = await bench.game()
    await bench.drop(pilot)
    await bench.passes(9000, mech)
    pilot = await bench.join(token=pilot.token)
    await bench.passes(9000, mech, pilot)
    assert not mech.view["paused"]


async def test_bb23_the_mech_can_carry_on_by_voice(bench):
    mech, pilot = await bench.game()
    await bench.drop(pilot)
    await bench.passes(10_000, mech)
    await mech.do("play_by_voice")
    await mech.do("start_repair", subsystem="hud")
    await bench.passes(30_000, mech)
    assert mech.view["deadline"] == bench.now + 570_000


async def test_bb23_silence_after_the_parting_does_not_pause(bench):
    mech, pilot = await bench.game(countdown_s=30, scenario=all_working("ejection_seat"))
    await mech.do("activate", subsystem="ejection_seat")
    await bench.drop(pilot)
    await bench.passes(30_000, mech)
    assert mech.view["outcome"] == {"pilot": "ejected", "mech": "lost"}


async def test_a_relay_that_slept_through_zero_wakes_paused_where_it_was(bench):
    mech, pilot = await bench.game(countdown_s=60, repair_s=20)
    await pilot.do("start_repair", subsystem="hud")
    await bench.passes(10_000, mech, pilot)
    bench.now += 90_000
    assert await mech.command("run_diagnostics") == "paused"
    assert (mech.view["pause_cause"], mech.view["left_ms"]) == ("relay", 50_000)
    assert mech.view["repair"]["left_ms"] == 10_000


@pytest.mark.parametrize(("comes_back", "left"), [(False, 580_000), (True, 570_500)])
async def test_bb23_a_crash_in_a_silence_gives_it_back_unless_it_ended(bench, comes_back, left):
    mech, pilot = await silenced(bench, 20_000)
    await bench.passes(7000, mech)
    await mech.do("wake")
    await bench.passes(2000, mech)
    here = [mech, await bench.join(token=pilot.token)] if comes_back else [mech]
    await bench.passes(500, *here)
    view = (await (await crash_copy(bench)).join(token=mech.token)).view
    assert (view["paused"], view["left_ms"]) == (True, left)


@pytest.mark.parametrize("alone_for", [4000, 60_000])
async def test_an_empty_room_keeps_its_time_repair_and_rolls_through_a_crash(bench, alone_for):
    mech, pilot = await bench.game(repair_s=20)
    await pilot.do("start_repair", subsystem="hud")
    await bench.passes(20_000, mech, pilot)
    await mech.do("run_diagnostics")
    await pilot.do("roll", value=77)
    await pilot.do("start_repair", subsystem="door")
    await bench.passes(5000, mech, pilot)
    await bench.drop(mech)
    await bench.drop(pilot)
    await bench.passes(alone_for)

    view = (await (await crash_copy(bench)).join(token=mech.token)).view
    assert (view["paused"], view["left_ms"]) == (True, 575_000)
    assert (view["repair"]["subsystem"], view["repair"]["left_ms"]) == ("door", 15_000)
    assert [attempt["roll"] for attempt in view["attempts"]] == [77]


async def test_a_full_disk_refuses_pauses_and_loses_nothing(bench):
    mech, pilot = await bench.game()
    await pilot.do("start_repair", subsystem="hud")
    await bench.passes(5000, mech, pilot)
    fill_the_disk(bench.store)
    assert await pilot.command("abort_repair", id="again") == "cannot_save"
    assert await mech.command("resume") == "cannot_save"
    assert await (await bench.create("00000000")).closed() == (1013, "cannot_save")
    await bench.passes(20_000, mech, pilot)
    pilot = await bench.join(token=pilot.token)
    assert (pilot.view["pause_cause"], pilot.view["repair"]["subsystem"]) == ("disk", "hud")

    bench.store.db.execute("PRAGMA max_page_count = 100000")
    await mech.do("resume")
    await pilot.do("resume")
    await pilot.do("abort_repair", id="again")
    await bench.start()
    view = (await bench.join(token=mech.token)).view
    assert (view["left_ms"], view.get("repair")) == (595_000, None)
    assert not bench.store.has("00000000")


async def test_the_x_card_stops_a_table_on_a_full_disk(bench):
    gm, player = await bench.create(game="mecha-borg", seat=None), await bench.join()
    bench.store.db.execute("PRAGMA query_only = ON")
    assert await player.command("write", text="Hello.") == "cannot_save"
    await player.do("pause")
    await gm.ping()
    assert gm.view["pause"] == "x_card"
    bench.store.db.execute("PRAGMA query_only = OFF")
    await bench.passes(1000, gm, player)
    await bench.start()
    assert (await bench.join(token=gm.token)).view["pause"] == "x_card"


async def test_a_pause_that_could_not_be_stored_survives_a_crash(bench):
    mech, pilot = await bench.game()
    others = await bench.game("00000000")
    await bench.passes(5000, mech, pilot, *others)
    fill_the_disk(bench.store)
    assert await pilot.command("pause") == "cannot_save"
    await bench.passes(20_000, mech, pilot, *others)
    assert (await (await crash_copy(bench)).join(token=mech.token)).view["left_ms"] == 595_000


async def test_a_disk_that_takes_no_heartbeat_pauses_play(bench):
    mech, pilot = await bench.game()
    bench.store.db.execute("PRAGMA query_only = ON")
    await bench.passes(500, mech, pilot)
    assert (mech.view["pause_cause"], mech.view["left_ms"]) == ("disk", 599_500)


async def test_a_damaged_room_is_refused_and_the_others_open(bench, caplog):
    damaged, sound = await bench.create("00000000"), await bench.create()
    await bench.start()
    with bench.store.db as db:
        db.execute("UPDATE batches SET entries = '[{' WHERE code = '00000000'")
    wire = await bench.join("00000000", token=damaged.token)
    assert await wire.closed() == (4002, "cannot_open")
    assert (await bench.join(token=sound.token)).seat == "mech"
    caplog.clear()


async def test_the_first_format_of_the_database_opens_whole(bench):
    await bench.stop()
    bench.folder = bench.folder.with_name("sample")
    bench.folder.mkdir()
    with closing(sqlite3.connect(bench.folder / "rooms.sqlite3")) as db:
        db.executescript(SAMPLE.read_text(encoding="utf-8"))
    await bench.start()

    lobby = await bench.join("10BBY000", token="m" * 32)
    assert lobby.view["players"]["mech"]["name"] == "Zoë"

    mech, pilot = await bench.join(token="m" * 32), await bench.join(token="p" * 32)
    await pilot.do("roll", id="first roll")  # Its receipt is there: a new roll would be refused.
    assert (mech.view["pause_cause"], mech.view["left_ms"]) == ("relay", 300_000)
    assert (mech.view["on"], mech.view["attempts"][0]["roll"]) == (["hud"], 34)
    assert (mech.view["repair"]["subsystem"], mech.view["repair"]["left_ms"]) == ("door", 180_000)

    ended = await bench.join("ENDED000", token="p" * 32)
    assert ended.view["outcome"] == {"pilot": "ejected", "mech": "uploaded"}


async def test_a_relay_thread_keeps_its_rooms_in_a_folder_of_any_name(tmp_path):
    for first_time in (True, False):
        relay = RelayThread(listen("127.0.0.1", 0, or_any=False), tmp_path / "机甲 é", Policy())
        await relay.started()
        with Door(relay.port) as door:
            enter = door.create if first_time else door.join
            assert (await enter(CODE, "m" * 32)).seat == "mech"
        await relay.stop()
        await relay.stop()


async def test_a_second_relay_on_one_folder_is_refused_by_name(bench):
    second = RelayThread(listen("127.0.0.1", 0, or_any=False), bench.folder, Policy())
    with pytest.raises(Refusal, match="another relay is using") as refused:
        await second.started()
    await second.stop()
    assert str(bench.folder) in refused.value.message
    assert (await bench.create()).seat == "mech"


async def test_a_command_that_was_stored_is_never_reported_as_refused(bench, monkeypatch, caplog):
    await bench.limit(message_burst=5)
    mech, pilot = await bench.table()
    with monkeypatch.context() as broken:
        broken.setattr("blackbox.games.blackbox.Blackbox.view", lambda *_: 1 / 0)
        broken.setattr(bench.rooms, "set_alarm", lambda room: 1 / 0)
        await mech.do("ready", id="once")
    bench.rooms.beat()
    assert (await pilot.look())["players"]["mech"]["ready"]
    while await mech.command("not_ready") == "ack":
        pass
    await mech.do("ready", id="once")  # Sent again, and over the rate.
    caplog.clear()


@pytest.mark.parametrize("cause", ["not a database", "newer Blackbox"])
async def test_a_file_that_cannot_be_used_is_named_and_left_alone(tmp_path, cause):
    file = tmp_path / "rooms.sqlite3"
    if cause == "not a database":
        file.write_text("Dear diary, " * 20)
    else:
        with closing(sqlite3.connect(file)) as db:
            db.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    relay = RelayThread(listen("127.0.0.1", 0, or_any=False), tmp_path, Policy())
    with pytest.raises(Refusal, match=cause):
        await relay.started()
    await relay.stop()
    assert file.read_bytes() == before
