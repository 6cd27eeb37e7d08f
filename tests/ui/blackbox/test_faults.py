"""What the players see and can do when the line, a window or the host fails."""

import pytest

from blackbox import folders
from net.client import Pace
from sounds.cues import Cue
from tests.net.proxy import Proxy
from tests.ui.blackbox.pair import join, playing, repair, seat_two, start_repair
from tests.ui.line import through, unplug
from tests.ui.player import until
from ui.desktop.settings import settings
from ui.seats.drafts import Drafts


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    pace = Pace(ping_s=0.2, first_retry_s=0.05, longest_retry_s=0.1)
    monkeypatch.setattr("ui.seats.live.Pace", lambda: pace)
    monkeypatch.setattr("ui.seats.live.AT_HOME", pace)
    monkeypatch.setattr("net.relay.pauses.UNHEARD", 2500)
    monkeypatch.setattr("ui.blackbox.game.ADRIFT_MS", 100)


@pytest.fixture
async def proxy():
    async with Proxy(target=0) as proxy:
        yield proxy


async def both_go_on(mech, pilot):
    for player in (mech, pilot):
        await player.press("Space", "Go on")
    await until(lambda: not mech.view.paused and not pilot.view.paused)


async def test_bb23_a_lost_link_is_marked_then_pauses_and_play_goes_on(arrive, proxy):
    mech, pilot = await playing(arrive, via=through(proxy), repair_s=240)
    await start_repair(pilot, "door")
    plug_in = unplug(proxy)
    await pilot.sees("NO LINK")
    await mech.sees("PILOT AWAY")
    await mech.sees("The link dropped")
    plug_in()
    await both_go_on(mech, pilot)
    assert pilot.view.repair.subsystem == "door"
    assert Cue.PAUSE not in pilot.heard


async def test_pause_and_mute_work_with_no_link(arrive, proxy, monkeypatch):
    monkeypatch.setattr("net.relay.pauses.UNHEARD", 60_000)
    mech, pilot = await playing(arrive, via=through(proxy))
    proxy.swallow()
    await pilot.press("Esc")
    await pilot.press("M")
    assert "This screen has stopped" in pilot.text()
    assert settings.muted
    assert not mech.view.paused
    proxy.cut()
    await mech.sees("Nobody owes a reason")
    await both_go_on(mech, pilot)
    await pilot.sees("lets them see you")


async def test_a_pilot_who_has_left_is_told_when_zero_cannot_reach_them(arrive, proxy):
    mech, pilot = await playing(arrive, via=through(proxy))
    await repair(mech, pilot, "seat")
    await mech.hold("E", "Eject")
    await pilot.sees("Mute your call")
    unplug(proxy)
    await pilot.sees("zero cannot reach you")


async def test_a_stranger_at_the_old_address_does_not_cost_the_seat(arrive, proxy):
    mech, pilot = await playing(arrive, via=through(proxy))
    stranger = arrive()
    await stranger.click("Play at this computer")
    await stranger.sees("You are the mech")
    through(proxy)(stranger.shell.seat.hosting.address)
    proxy.cut()
    await pilot.sees("no longer at that address")
    await join(pilot, mech.shell.seat.hosting.invites[0])
    await pilot.click("Go to 127.0.0.1")
    await until(lambda: pilot.shell.seat and pilot.shell.seat.name == "pilot")


async def test_bb23_the_mech_carries_on_by_voice(arrive):
    mech, pilot = await playing(arrive)
    await pilot.shell.close()
    await mech.click("Carry on by voice")
    await mech.press("2", "HUD")
    await mech.button("Run diagnostics")


@pytest.mark.parametrize("who", ["pilot", "mech"])
async def test_a_window_that_was_closed_offers_its_seat_back(arrive, who):
    mech, pilot = await playing(arrive, repair_s=240)
    await start_repair(pilot, "door")
    players = {"mech": mech, "pilot": pilot}
    await players[who].shell.close()
    await (pilot if who == "mech" else mech).sees("PAUSED")
    players[who] = arrive()
    await players[who].sees(f"Return to Blackbox as the {who}")
    await players[who].press("Return")
    await both_go_on(**players)
    await players["mech"].sees("REPAIR UNDER WAY")


async def test_a_lost_token_is_mended_by_a_knock(arrive):
    mech, pilot = await playing(arrive)
    invite = mech.shell.seat.hosting.invites[0]
    await pilot.shell.close()
    pilot = arrive()
    await pilot.click("Saved games")
    (await pilot.button("Forget")).press()
    await pilot.sees("No game is waiting")
    await pilot.press("Esc")
    await join(pilot, invite)
    await pilot.click("I am the pilot")
    await mech.button("Let in as the pilot")
    assert "Free their seat" not in mech.text()
    await mech.click("Let in as the pilot")
    await until(lambda: pilot.shell.seat and pilot.view.phase == "running")


async def test_pasting_the_invite_again_returns_to_the_same_seat(arrive):
    mech, pilot = await seat_two(arrive)
    await pilot.click("Leave")
    await join(pilot, f" <{str(mech.shell.seat.hosting.invites[0]).lower()}>.\n")
    await pilot.sees("You are the pilot")


async def begin_last_words(mech, pilot):
    await repair(mech, pilot, "seat")
    await mech.hold("E", "Eject")
    await pilot.click("Last words, if you like")


async def test_last_words_that_no_link_could_take_wait_for_the_next_window(arrive, proxy):
    mech, pilot = await playing(arrive, via=through(proxy))
    await begin_last_words(mech, pilot)
    plug_in = unplug(proxy)
    pilot.type("The lake")
    await until(lambda: pilot.window.top.stage.unlinked)  # The pause now covers the words.
    await pilot.shell.close()
    plug_in()
    pilot = arrive()
    await pilot.sees("Return to Blackbox as the pilot")
    await pilot.press("Return")
    await pilot.click("Seal them")
    await until(lambda: pilot.view.afterword.written == "The lake")
    assert pilot.shell.seat.drafts.get("last-words.0") is None


async def test_last_words_that_are_being_typed_are_on_the_disk_in_case_of_a_crash(arrive):
    mech, pilot = await playing(arrive)
    await begin_last_words(mech, pilot)
    pilot.type("The lake")
    [file] = await until(lambda: list(folders.data().glob("tables/*/drafts.json")))
    assert Drafts(file.parent).get("last-words.0").text == "The lake"
    assert pilot.view.afterword.written == ""


async def test_last_words_that_are_being_typed_outlast_the_window(arrive):
    mech, pilot = await playing(arrive)
    await begin_last_words(mech, pilot)
    pilot.type("The lake")
    await pilot.shell.close()
    pilot = arrive()
    await pilot.sees("Return to Blackbox as the pilot")
    await pilot.press("Return")
    await pilot.button("Your last words, sealed")
    assert pilot.view.afterword.written == "The lake"
