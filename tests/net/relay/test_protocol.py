"""Every message and close code of docs/protocol.md."""

import asyncio
import json
import socket

import pytest

from blackbox.games import GAMES
from tests.net.wire import CODE, all_working, begin

TOKEN = "t" * 32


async def test_create_and_join_are_each_answered_by_a_welcome_and_a_view(bench):
    pilot = await bench.create(seat="pilot", options={})
    mech = await bench.join(name="Ace")
    assert pilot.seen[0] == {"type": "welcome", "game": "blackbox", "seat": "pilot"}
    assert mech.seen[0] == {"type": "welcome", "game": "blackbox", "seat": "mech"}
    assert [each["type"] for each in mech.seen] == ["welcome", "view"]
    assert (mech.view["phase"], mech.view["paused"]) == ("lobby", False)
    assert (await pilot.look())["players"]["mech"] == {
        "name": "Ace",
        "present": True,
        "ready": False,
    }


async def test_a_whole_game(bench):
    mech, pilot = await bench.game(countdown_s=60, repair_s=20)
    assert mech.view["deadline"] == bench.now + 60_000
    hud = next(each for each in mech.view["subsystems"] if each["id"] == "hud")
    assert (hud["name"], hud["status"], hud["probability"]) == ("HUD", "OFFLINE", 34)

    await pilot.do("start_repair", subsystem="door")
    await pilot.do("abort_repair")
    await pilot.do("start_repair", subsystem="hud")
    await bench.passes(19_999, mech, pilot)
    assert await mech.command("run_diagnostics") == "too_early"
    await bench.passes(1, mech, pilot)
    await mech.do("run_diagnostics")
    await pilot.do("roll")
    assert not {"deadline", "probability", "status"} & set(json.dumps(pilot.seen).split('"'))
    await mech.do("report")
    await mech.do("activate", subsystem="hud")
    assert (await pilot.look())["deadline"] == mech.view["deadline"]
    await mech.do("deactivate", subsystem="hud")

    await pilot.do("start_repair", subsystem="door")
    await bench.passes(20_000, mech, pilot)
    await mech.do("run_diagnostics")
    await pilot.do("roll", value=15)
    await mech.do("activate", subsystem="door")
    await pilot.do("leave_cockpit")
    await bench.passes(20_000, mech, pilot)
    assert mech.view["outcome"] == {"pilot": "caught_running", "mech": "lost"}
    assert (pilot.view["phase"], pilot.view["outcome"]) == ("ended", mech.view["outcome"])


async def test_zero_is_sent_unasked_and_nothing_acts_at_it(bench):
    mech, pilot = await bench.game(countdown_s=0.05)
    bench.now += 50
    assert (await pilot.next())["view"]["phase"] == "ended"
    assert await mech.command("pause") == "game_over"


async def test_an_ack_follows_its_view_and_a_view_comes_only_with_a_change(bench):
    mech, pilot = await bench.table()
    await mech.do("name_other", id="one", name="Imogen")
    assert mech.seen[-2]["view"]["calls_other"] == "Imogen"
    assert mech.seen[-1] == {"type": "ack", "id": "one"}
    assert await pilot.ping() == []


async def test_an_ack_is_not_held_back_behind_its_view(bench):
    await bench.create()
    [line] = bench.rooms.find(CODE).peers.values()
    accepted = line.transport.get_extra_info("socket")
    assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.parametrize("game", GAMES)
async def test_every_game_seats_two_and_comes_back_after_a_restart(bench, game):
    first, second = await bench.create(game=game, seat=None), await bench.join(name="Ace")
    assert await second.command("dance") == "unknown_command"
    await bench.start()
    await bench.join(token=first.token)
    again = await bench.join(token=second.token)
    assert again.seen[0] == {"type": "welcome", "game": game, "seat": second.seat}
    assert again.view == second.view


async def test_a_quiet_game_sends_only_pongs(bench):
    mech, pilot = await bench.game()
    mech.seen.clear()
    await bench.passes(30_000, mech, pilot)
    assert {each["type"] for each in mech.seen} == {"pong"}


@pytest.mark.parametrize("sent", [0, -3, 12.5, 2**70])
async def test_a_pong_returns_the_number_with_the_time(bench, sent):
    mech = await bench.create()
    await mech.send("ping", sent=sent, novelty="ignored")
    assert await mech.next() == {"type": "pong", "sent": sent, "now": bench.now}


async def test_a_resent_command_acts_once_even_after_a_restart(bench):
    mech, pilot = await bench.game()
    await pilot.do("start_repair", id="once", subsystem="hud")
    await pilot.do("abort_repair")
    await pilot.do("start_repair", id="once", subsystem="hud")
    assert "repair" not in pilot.view
    await mech.do("pause", id="once")  # Each token has ids of its own.
    assert mech.view["paused"]

    await bench.start()
    pilot = await bench.join(token=pilot.token)
    await pilot.do("start_repair", id="once", subsystem="hud", expires=0)
    assert "repair" not in pilot.view


async def test_a_stale_command_does_nothing(bench):
    mech, _ = await bench.game(scenario=all_working("ejection_seat"))
    eject = {"subsystem": "ejection_seat"}
    assert await mech.command("activate", expires=bench.now - 1, **eject) == "stale"
    assert "parting" not in mech.view
    await mech.do("activate", expires=bench.now, **eject)
    assert mech.view["parting"] == "ejected"


@pytest.mark.parametrize(
    ("frame", "id", "code"),
    [
        ("{", None, "malformed"),
        ("[]", None, "malformed"),
        ("[" * 30_000, None, "malformed"),
        (b'{"type":"ping","sent":1}', None, "malformed"),
        ('{"type":"dance"}', None, "malformed"),
        ('{"type":"ping","sent":"soon"}', None, "malformed"),
        ('{"type":"command","id":7,"command":{"type":"ready"}}', None, "malformed"),
        ('{"type":"command","id":"a"}', "a", "malformed"),
        ('{"type":"command","id":"a","command":{"type":"activate"}}', "a", "malformed"),
        ('{"type":"command","id":"a","command":{"type":"dance"}}', "a", "unknown_command"),
        ('{"type":"command","id":"a","command":{"type":"start"}}', "a", "not_ready"),
        (f'{{"type":"join","protocol":1,"token":"{TOKEN}"}}', None, "already_seated"),
    ],
    ids=lambda value: str(value)[:60],
)
async def test_a_refusal_changes_nothing_and_keeps_the_line(bench, frame, id, code):
    mech = await bench.create()
    await mech.socket.send(frame)
    [refused] = await mech.ping()
    assert refused.pop("message").endswith(".")
    assert refused == {"type": "refused", "id": id, "code": code}


@pytest.mark.parametrize(
    ("hello", "room", "close", "code"),
    [
        ({"type": "join"}, "00000000", 4002, "no_such_room"),
        ({"type": "create", "game": "blackbox"}, "SHORT", 4002, "no_such_room"),
        ({"type": "join", "seat": "mech"}, CODE, 4003, "seat_taken"),
        ({"type": "join", "seat": "gunner"}, CODE, 4003, "no_such_seat"),
        ({"type": "create", "game": "blackbox"}, CODE, 4003, "room_exists"),
        ({"type": "join", "protocol": 2}, CODE, 4004, "wrong_protocol"),
        ({"type": "greet", "protocol": 2, "token": None}, CODE, 4004, "wrong_protocol"),
        ({"type": "join", "token": "short"}, CODE, 4004, "malformed"),
        ({"type": "join", "name": "x" * 200}, CODE, 4004, "too_long"),
        ({"type": "ping", "sent": 1}, CODE, 4004, "hello_first"),
        ({"type": "create", "game": "chess"}, "00000000", 4004, "unknown_game"),
        (
            {"type": "create", "game": "blackbox", "options": {"countdown_s": 86_401}},
            "00000000",
            4004,
            "malformed",
        ),
    ],
)
async def test_a_bad_hello_is_refused_then_closed(bench, hello, room, close, code):
    mech = await bench.create()
    wire = await (await bench.open(room)).hello(**hello)
    assert await wire.closed() == (close, code)
    assert bench.store.count() == 1
    assert await mech.ping() == []


async def test_a_third_player_finds_no_seat(bench):
    await bench.table()
    assert await (await bench.join()).closed() == (4003, "room_full")


async def test_a_create_whose_answer_was_lost_can_be_sent_again(bench):
    first = await bench.create()
    again = await bench.create(token=first.token)
    assert again.seat == "mech"
    assert await first.closed() == (4001, "taken_over")


async def test_ghost_sessions_hold_one_seat_and_their_closing_changes_nothing(bench):
    mech, pilot = await bench.game()
    proxies = [await bench.proxy() for _ in range(5)]
    for proxy in proxies:
        await bench.join(token=pilot.token, port=proxy.port)
        proxy.swallow()
    pilot = await bench.join(token=pilot.token)
    await mech.ping()
    for proxy in proxies:
        proxy.cut()
    await asyncio.sleep(0.05)
    assert await mech.ping() == []
    await bench.passes(12_000, mech, pilot)
    assert pilot.seat == "pilot"
    assert mech.view["players"]["pilot"]["present"] and not mech.view["paused"]


@pytest.mark.parametrize("typed", ["7k3m-9qxz", "7K3M%209QXZ/", "7K3M9QXZ?from=chat"])
async def test_a_code_is_read_as_people_type_it(bench, typed):
    await bench.create()
    assert (await bench.join(typed)).seat == "pilot"


@pytest.mark.parametrize("name", ["<b>Ace", "O'Neill & Co", "🛰️", "綾波レイ", "طيار"])
async def test_names_come_back_as_typed_after_a_restart(bench, name):
    mech = await bench.create(name=name)
    await bench.start()
    assert (await bench.join(token=mech.token)).view["players"]["mech"]["name"] == name


async def test_take_seat_swaps_in_the_lobby_only(bench):
    first, second = await bench.table()
    await first.do("take_seat", id="stay", seat="mech")
    await second.do("take_seat", seat="mech")
    await first.do("take_seat", id="stay", seat="mech")
    assert (first.seat, second.seat) == ("pilot", "mech")
    assert [each["type"] for each in second.seen[-3:]] == ["welcome", "view", "ack"]
    assert await first.command("take_seat", seat="gunner") == "no_such_seat"
    await begin(second, first)
    assert await first.command("take_seat", seat="mech") == "already_started"
    await bench.start()
    assert (await bench.join(token=first.token)).seat == "pilot"


async def test_a_lobby_frees_the_seat_of_a_guest_who_is_away(bench):
    mech = await bench.create()
    assert await mech.command("free_seat", seat="pilot") == "seat_empty"
    pilot = await bench.join()
    assert await mech.command("free_seat", seat="pilot") == "seat_in_use"
    assert await mech.command("free_seat", seat="mech") == "seat_in_use"
    await bench.drop(pilot)
    await mech.do("free_seat", seat="pilot")
    assert (await bench.join()).seat == "pilot"
    assert await (await bench.join(token=pilot.token)).closed() == (4001, "seat_lost")


async def test_freeing_a_silent_seat_closes_its_socket(bench):
    mech, pilot = await bench.table()
    await bench.passes(5000, mech)
    await mech.do("free_seat", seat="pilot")
    assert await pilot.closed() == (4001, "taken_over")


async def test_the_recording_is_sealed_until_the_end(bench):
    mech, pilot = await bench.game()
    await pilot.send("fetch_recording", id="early")
    assert (await pilot.next())["code"] == "recorder_sealed"
    await mech.do("end")
    await pilot.send("fetch_recording", id="now")
    answer = await pilot.next("recording")
    log = answer["recording"].pop("log")
    assert answer["id"] == "now"
    assert answer["recording"] == {
        "format": "blackbox-recording",
        "version": 1,
        "game": "blackbox",
        "played": "2027-01-15T08:00:00Z",
        "name": "",
    }
    assert log[-1] == {"at": 0, "event": {"type": "game_stopped"}}


async def signals_seen(mech, pilot, count=1):
    for _ in range(count):
        await pilot.send("signal", signal={"panel": [987, 654], "effort": 50, "mood": "afraid"})
    await pilot.ping()
    return [each["signal"] for each in await mech.ping() if each["type"] == "signal"]


async def test_signals_pass_only_while_their_subsystem_is_on_and_are_never_stored(bench):
    mech, pilot = await bench.game(scenario=all_working("camera", "vitals"))
    assert await signals_seen(mech, pilot) == []
    await mech.do("activate", subsystem="camera")
    assert await signals_seen(mech, pilot) == [{"panel": [987, 654]}]
    await mech.do("deactivate", subsystem="camera")
    await mech.do("activate", subsystem="vitals")
    writes = bench.store.db.execute("SELECT * FROM batches").fetchall()
    assert await signals_seen(mech, pilot) == [{"effort": 50, "mood": "afraid"}]
    assert await signals_seen(pilot, mech) == []
    assert bench.store.db.execute("SELECT * FROM batches").fetchall() == writes
    await mech.do("pause")
    assert await signals_seen(mech, pilot) == []


async def test_at_most_ten_signals_pass_in_any_second(bench):
    mech, pilot = await bench.game(scenario=all_working("camera"))
    await mech.do("activate", subsystem="camera")
    assert len(await signals_seen(mech, pilot, 30)) == 10
    bench.now += 999
    assert await signals_seen(mech, pilot, 30) == []
    bench.now += 1
    assert len(await signals_seen(mech, pilot, 30)) == 10


async def test_a_stopping_relay_says_that_it_is_restarting(bench):
    mech, _ = await bench.game()
    await bench.stop()
    assert await mech.closed() == (1012, None)
    assert mech.view["pause_cause"] == "relay"


async def test_a_fault_in_seating_is_logged_and_closes_cleanly(bench, monkeypatch, caplog):
    monkeypatch.setattr(bench.rooms, "create", None)
    assert await (await bench.create()).closed() == (1011, "relay_fault")
    assert "TypeError" in caplog.text
    caplog.clear()
