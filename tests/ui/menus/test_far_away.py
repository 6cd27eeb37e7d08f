"""Hosting for a friend who is far away, by clicking, against a stand-in for Cloudflare."""

import asyncio
from contextlib import contextmanager
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication

from blackbox.engine.line import LineEnd
from net.addresses import Adapter
from net.client import Pace
from net.protocol import Line
from net.tunnel import lifetime
from tests.net.wire import Door
from tests.ui.blackbox.pair import begin, join
from tests.ui.player import until
from ui.desktop.settings import settings
from ui.seats.invite_box import NewAddressBox
from ui.widgets.progress import Progress


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    pace = Pace(ping_s=0.2, first_retry_s=0.05, longest_retry_s=0.1)
    monkeypatch.setattr("ui.seats.live.Pace", lambda: pace)
    monkeypatch.setattr("ui.seats.live.AT_HOME", pace)
    monkeypatch.setattr("net.relay.pauses.UNHEARD", 2500)
    monkeypatch.setattr("ui.blackbox.game.ADRIFT_MS", 100)


async def agreed(arrive):
    host = arrive()
    await host.click("Host")
    await host.click("I agree")
    return host


async def copied(host):
    await host.click("Copy the invite")
    return QApplication.clipboard().text()


async def test_three_presses_the_first_time_and_two_the_next(arrive, cloudflare):
    host = arrive()
    await host.click("Host")
    for words in ("GitHub", "passes through Cloudflare", "its own terms", "Same network"):
        assert words in host.text()
    assert not cloudflare.requests and not cloudflare.runs
    await host.click("I agree")
    assert (await copied(host)).startswith("https://localhost:")
    await host.shell.close()
    await until(lambda: not cloudflare.running)

    cloudflare.requests.clear()
    host = arrive()
    await host.button("Other ways to host")
    await host.click("Host")
    assert (await copied(host)).startswith("https://localhost:")
    assert not cloudflare.requests


async def test_the_lobby_is_open_during_a_download_that_can_be_cancelled(arrive, cloudflare):
    cloudflare.flowing.clear()
    host = await agreed(arrive)
    await host.sees("You are the mech")
    await until(lambda: [bar for bar in host.visible(Progress) if bar.value() in (49, 50)])
    assert "/rooms/" not in host.every_word()
    await host.click("Cancel")
    await host.sees("No tunnel was opened")
    cloudflare.flowing.set()
    await host.click("Open a tunnel")
    await copied(host)
    assert len(cloudflare.runs) == 1


async def test_a_failure_offers_another_try_and_the_same_network(arrive, cloudflare):
    cloudflare.cut_short = True
    host, guest = await agreed(arrive), arrive()
    await host.sees("was cut short")
    cloudflare.cut_short = False
    cloudflare.behave(ration=0)
    await host.click("Try again")
    await host.sees("too many requests")
    await host.click("Use my network")
    await join(guest, await copied(host))
    await begin(host, guest)


async def test_an_invite_that_may_not_work_has_to_be_asked_for(arrive, cloudflare, monkeypatch):
    monkeypatch.setattr(lifetime, "WAITS", replace(lifetime.WAITS, prove_s=0))
    cloudflare.behave(name_takes_s=1000)
    host = await agreed(arrive)
    await host.sees("the invite may not work")
    assert "/rooms/" not in host.every_word()
    await host.click("Show it anyway")
    assert (await copied(host)).startswith("https://localhost:")


async def test_a_press_is_not_lost_to_a_timeout_that_runs_out_with_it(arrive, monkeypatch):
    outcomes = []

    async def keep_open(origin, folder, tell):
        await host.button("Cancel")
        try:
            async with asyncio.timeout(0):
                asyncio.get_running_loop().call_soon(host.shell.seat.hosting._open_tunnel)
                monkeypatch.setattr("ui.seats.hosting.keep_open", lambda *_: asyncio.sleep(0))
                await asyncio.Event().wait()
        except BaseException as outcome:
            outcomes.append(type(outcome))

    monkeypatch.setattr("ui.seats.hosting.keep_open", keep_open)
    host = arrive()
    host.shell.host("blackbox", "mech", {}, print, far_away=True)
    assert await until(lambda: outcomes) == [asyncio.CancelledError]


async def test_a_tunnel_that_dies_in_mid_game(arrive, cloudflare):
    mech, pilot = await agreed(arrive), arrive()
    await join(pilot, first := await copied(mech))
    await begin(mech, pilot)

    cloudflare.drop_tunnels()
    await mech.sees("lost touch with Cloudflare")
    await mech.click("Open a new tunnel")
    await until(lambda: len(cloudflare.runs) == 2)
    cloudflare.carry_tunnels()
    second = await copied(mech)
    assert second != first
    [box] = await until(lambda: pilot.visible(NewAddressBox))
    box.field.setFocus()
    await pilot.paste(second)
    pilot.type("\n")
    await pilot.click("Go to localhost")
    for player in (mech, pilot):
        await player.press("Space", "Go on")
    await until(lambda: not mech.view.paused and not pilot.view.paused)


async def test_a_saved_game_fetches_nothing_until_its_host_agrees(arrive, cloudflare):
    host = await agreed(arrive)
    await copied(host)
    await host.shell.close()
    settings.tunnel_agreed = False
    host = arrive()
    await host.click("Return to")
    await host.sees("passes through Cloudflare")
    assert len(cloudflare.runs) == 1
    await host.click("I agree")
    await copied(host)


async def test_the_command_line_is_given_the_public_invite(arrive, cloudflare):
    invites = []
    arrive().shell.host("blackbox", "mech", {}, invites.append, far_away=True)
    assert (await until(lambda: invites))[0].secure


async def test_the_host_can_pick_another_adapter_by_name(arrive, monkeypatch):
    adapters = [Adapter("Wi-Fi", "192.168.1.20"), Adapter("Tailscale", "fd7a::1")]
    monkeypatch.setattr("ui.seats.hosting.own_adapters", lambda: adapters)
    host = arrive()
    await host.click("Host")
    await host.click("Same network")
    assert (await copied(host)).startswith("http://192.168.1.20:")
    await host.click("Use Tailscale")
    assert (await copied(host)).startswith("http://[fd7a::1]:")


@pytest.mark.parametrize("game", ["blackbox", "skirmish"])
async def test_a_host_stays_awake_from_the_lobby_on(arrive, monkeypatch, game):
    states = []

    @contextmanager
    def awake():
        states.append("awake")
        try:
            yield
        finally:
            states.append("free to sleep")

    monkeypatch.setattr("ui.seats.hosting.display_awake", awake)
    host, invites = arrive(), []
    host.shell.host(game, None, {}, invites.append)
    await until(lambda: invites)
    assert states == ["awake"]
    await host.shell.close()
    assert states == ["awake", "free to sleep"]


async def test_the_doctor_is_under_about(arrive, cloudflare, monkeypatch):
    monkeypatch.setattr("net.doctor.DEFAULT_PORT", 0)
    player = arrive()
    for label in ("About", "Check this computer", "I agree", "Copy the report"):
        await player.click(label)
    report = QApplication.clipboard().text()
    assert "Round trip   ok" in report and "localhost" not in report


async def test_the_call_is_given_the_stun_server_of_the_terms(arrive, cloudflare, monkeypatch):
    monkeypatch.setattr("net.tunnel.STUN", ("stun:127.0.0.1",))
    host = await agreed(arrive)
    await host.sees("You are the mech")
    seat = host.shell.seat
    with Door(int(seat.hosting.address.place.split(":")[1])) as door:
        pilot = await door.join(seat.hosting.address.code)
        seat.post(Line(LineEnd("open"), "m"))
        await pilot.send("line", end={"microphone": "open"}, attempt="p")
        assert (await pilot.next("dial"))["ice_servers"] == [{"urls": ["stun:127.0.0.1"]}]
