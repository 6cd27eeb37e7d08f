"""Our own client, on a real relay, through a line that goes wrong."""

import asyncio
import json
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import pytest
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from blackbox.engine.refusal import Refusal
from blackbox.engine.seats import TakeSeat
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.signals import Glimpse
from net import protocol as p
from net.client import Pace
from net.invite import new_token
from tests.net.bench import QUICK
from tests.net.wire import CODE, all_working, begin, until


async def refusal_of(request):
    with pytest.raises(Refusal) as refused:
        await request
    return refused.value.code


def events_of(bench, kind):
    return [each for each in bench.rooms.find(CODE).match.log if type(each.event).__name__ == kind]


async def test_commands_refusals_and_the_recording(bench):
    mech, pilot = await bench.players()
    assert (mech.game, mech.seat, pilot.seat) == ("blackbox", "mech", "pilot")
    assert await refusal_of(pilot.command(c.Report())) == "mech_only"
    assert await refusal_of(pilot.fetch_recording()) == "recorder_sealed"
    await pilot.command(c.End())
    assert pilot.view.phase == "ended"
    assert json.loads(await pilot.fetch_recording())["log"][-1]["event"] == {"type": "game_stopped"}


async def test_both_clients_follow_a_swap_of_seats(bench):
    first = await bench.host()
    second = await bench.player().seated()
    await first.command(TakeSeat("pilot"))
    await second.ping()
    assert (first.seat, second.seat) == ("pilot", "mech")


async def test_a_wrong_device_clock_changes_nothing(bench):
    skew = 7 * 60_000
    create = p.Create(1, new_token(), "blackbox", options={"scenario": all_working("hud")})
    mech = await bench.player(create).seated()
    pilot = await bench.player(now=lambda: bench.now + skew).seated()
    for player, command in ((pilot, c.Ready()), (mech, c.Ready()), (mech, c.Start())):
        await player.command(command)
    await mech.command(c.Activate("hud"))
    await bench.passes(100_000, mech, pilot)
    assert pilot.until(pilot.view.deadline) == mech.until(mech.view.deadline) == 500_000

    skew -= 3_600_000
    bench.today += 86_400
    await until(lambda: pilot.until(pilot.view.deadline) == 500_000)
    await pilot.command(c.Wake())
    await bench.passes(499_999, mech, pilot)
    assert pilot.view.phase == mech.view.phase == "running"
    await bench.passes(1, mech, pilot)
    assert pilot.view.phase == mech.view.phase == "ended"


async def test_a_client_that_sleeps_across_a_repair_wakes_to_a_pause(bench):
    proxy = await bench.proxy()
    mech, pilot = await bench.players(port=proxy.port)
    await pilot.command(c.StartRepair("hud"))
    await bench.passes(200_000, mech, pilot)
    proxy.swallow()
    await bench.passes(0, mech, mech)  # For what was already on its way.
    await bench.passes(90_000, mech)
    proxy.cut()
    await until(lambda: pilot.view.paused and pilot.trouble is None)
    assert (mech.view.left_ms, mech.view.repair.left_ms) == (400_000, 40_000)
    assert pilot.view.repair.stage == "working"


async def test_a_dead_link_is_marked_within_5_s_and_then_dialled_again(bench):
    proxy, marks = await bench.proxy(), []
    pilot = await bench.host(port=proxy.port, on_change=lambda: marks.append(None))
    proxy.swallow()
    await asyncio.sleep(0.05)  # For what was already on its way.
    marks.clear()
    bench.now += 5000 - round(Pace().ping_s * 1000)
    await until(lambda: pilot.trouble)
    assert marks and len(proxy.heads) == 1

    proxy.lose_requests = proxy.lose_replies = False
    await until(lambda: pilot.trouble is None)
    proxy.swallow()
    await asyncio.sleep(0.05)
    bench.now += Pace().dead
    await until(lambda: len(proxy.heads) == 2)


async def test_a_proxy_that_closes_idle_sockets_never_finds_ours_idle(bench):
    proxy = await bench.proxy(idle_s=1)
    mech, pilot = await bench.players(port=proxy.port)
    await asyncio.sleep(1.2)
    await bench.passes(240_000, mech, pilot)
    assert len(proxy.heads) == 1
    assert not mech.view.paused


async def test_a_command_whose_ack_was_lost_is_resent_and_acts_once(bench):
    proxy = await bench.proxy()
    mech, pilot = await bench.players(port=proxy.port)
    proxy.lose_replies = True
    pausing = asyncio.create_task(pilot.command(c.Pause()))
    await until(lambda: mech.view.paused)
    await bench.passes(60_000, mech)  # It has expired, but it was done, and the client is told so.
    proxy.cut()
    await pausing
    assert len(events_of(bench, "Paused")) == 1


@pytest.mark.parametrize(("late", "pauses"), [(4000, 1), (6000, 0)])
async def test_a_command_that_was_lost_is_resent_while_it_is_fresh(bench, late, pauses):
    proxy = await bench.proxy()
    mech, pilot = await bench.players(port=proxy.port)
    proxy.swallow()
    pausing = asyncio.create_task(pilot.command(c.Pause()))
    await asyncio.sleep(0.05)
    await bench.passes(late, mech)
    proxy.cut()
    [result] = await asyncio.gather(pausing, return_exceptions=True)
    assert (result.code if result else "ack") == ("ack" if pauses else "stale")
    assert len(events_of(bench, "Paused")) == pauses


async def test_with_no_link_a_command_goes_stale_unless_it_keeps(bench):
    mech = await bench.host()
    await bench.stop()
    await until(lambda: mech.trouble and "Nothing is listening" in mech.trouble)
    keeping = asyncio.create_task(mech.command(c.NameOther("Imogen"), shelf_life=None))
    assert await refusal_of(mech.command(c.Ready(), shelf_life=20)) == "stale"
    await bench.start()
    await keeping
    assert (mech.view.calls_other, mech.view.players["mech"].ready) == ("Imogen", False)


async def test_instants_are_read_afresh_after_the_relay_reboots(bench):
    mech, pilot = await bench.players(now=lambda: 42)
    await bench.stop()
    bench.now = 17
    await bench.start()
    for player in (pilot, mech):
        await player.command(c.Resume(), shelf_life=None)
    await pilot.command(c.Wake())
    await until(lambda: mech.view.deadline)
    assert mech.until(mech.view.deadline) == pilot.until(mech.view.deadline) == 600_000


async def test_a_creator_never_opens_a_second_room_when_the_first_has_gone(bench):
    mech = await bench.host()
    await bench.stop()
    bench.folder = bench.folder.with_name("empty")
    waiting = asyncio.create_task(mech.command(c.Ready(), shelf_life=None))
    await bench.start()
    assert (await mech.turned_away()).code == await refusal_of(waiting) == "no_such_room"
    assert bench.store.count() == 0


async def test_a_seat_that_is_taken_over_is_not_fought_for(bench):
    first = await bench.host()
    proxy = await bench.proxy()  # A new address for the same game.
    second = await bench.player(p.Join(1, first.token), port=proxy.port).seated()
    assert (await first.turned_away()).code == "taken_over"
    assert await refusal_of(first.command(c.Ready())) == "taken_over"
    await second.command(c.Ready())


async def test_a_message_too_large_for_the_relay_is_refused_and_not_resent(bench):
    await bench.limit(message_bytes=500)
    mech = await bench.host()
    for length in (70_000, 600):
        assert await refusal_of(mech.command(c.NameOther("x" * length))) == "message_too_large"
    await mech.command(c.Ready())
    wordy = bench.player(p.Join(1, new_token(), name="x" * 600))
    assert (await wordy.turned_away()).code == "message_too_large"


async def test_signals_at_any_rate_end_with_the_newest(bench):
    mech = await bench.create(options={"scenario": all_working("vitals")})
    pilot = await bench.join()
    await begin(mech, pilot)
    await mech.do("activate", subsystem="vitals")
    mech, pilot = [await bench.player(p.Join(1, each.token)).seated() for each in (mech, pilot)]
    for effort in range(101):
        pilot.signal(Glimpse(effort=effort))
        await asyncio.sleep(0)
    await until(lambda: Glimpse(effort=100) in mech.signals)
    assert len(mech.signals) <= 10


async def scripted(bench, script):
    """The port of a relay that follows a script."""
    server = await bench.keep(serve(script, "127.0.0.1", 0, ping_interval=None))
    return server.sockets[0].getsockname()[1]


async def seat(socket, view, game="blackbox"):
    await socket.send(json.dumps({"type": "welcome", "game": game, "seat": "mech"}))
    await socket.send(json.dumps({"type": "view", "view": view}))
    await socket.send(json.dumps({"type": "pong", "sent": 0, "now": 0}))


async def test_a_relay_that_seats_and_hangs_up_is_backed_off_from(bench, monkeypatch):
    view, waits, sleep = (await bench.create()).view, [], asyncio.sleep
    await bench.stop()

    async def noted(seconds):
        if seconds > 0.3:
            waits.append(seconds)
        await sleep(min(seconds, 0.005))

    monkeypatch.setattr(asyncio, "sleep", noted)
    port = await scripted(bench, lambda socket: seat(socket, view))
    bench.player(port=port, pace=replace(Pace(), ping_s=0.1))
    await until(lambda: len(waits) >= 9)
    assert 0.35 <= waits[0] <= 0.5
    assert all(sooner < later for sooner, later in pairwise(waits[:5]))
    assert all(3.5 <= wait <= 5 for wait in waits[5:])
    assert len(set(waits[5:])) > 1


async def test_what_a_newer_relay_adds_is_ignored(bench):
    view = (await bench.create()).view

    async def newer(socket):
        await seat(socket, view | {"weather": "ash", "offers": [{"type": "ready"}]})
        await socket.send('{"type":"rumour"}')
        await socket.send('{"type":"signal","signal":{"mood":"elated"}}')
        await socket.send('{"type":"signal","signal":{"mood":"hurt","smell":1}}')
        async for _ in socket:
            pass

    mech = bench.player(port=await scripted(bench, newer), pace=QUICK)
    await until(lambda: mech.signals or mech.running.done())
    assert mech.signals == [Glimpse(mood="hurt")]
    assert mech.view.offers == [c.Ready()]


async def test_a_view_that_cannot_be_read_is_given_up_on_with_the_reason(bench):
    view, sockets = (await bench.create()).view, []

    async def newer(socket):
        sockets.append(socket)
        await seat(socket, view)
        await socket.wait_closed()

    mech = await bench.player(port=await scripted(bench, newer)).seated()
    await sockets[0].send(json.dumps({"type": "view", "view": view | {"phase": "intermission"}}))
    assert (await mech.turned_away()).code == "unreadable_view"


async def test_a_game_that_is_not_known_says_to_update_and_the_seat_is_known(bench):
    player = bench.player(port=await scripted(bench, lambda socket: seat(socket, {}, "chess")))
    assert ((await player.turned_away()).code, player.seat) == ("unreadable_view", "mech")


async def test_a_websocket_server_that_only_chatters_is_given_up_on(bench):
    async def echo(socket):
        with suppress(ConnectionClosed):
            async for frame in socket:
                bench.now += 1000
                await socket.send(frame)

    refusal = await bench.player(port=await scripted(bench, echo)).turned_away()
    assert refusal.code == "cut_off"
