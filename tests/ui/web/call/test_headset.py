"""A seat in the window, whose call is carried by a page."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.ui.blackbox import pair as windows
from tests.ui.player import until
from tests.ui.web import pair as phones
from tests.ui.web.call.voices import (
    capturing,
    frames_received,
    hear_each_other,
    line_is_dead,
    mended,
)

pytestmark = [pytest.mark.thorough, pytest.mark.timeout(300)]


@pytest.fixture
def opened(monkeypatch):
    """The links that a window has handed to the computer's browser."""
    links = []
    monkeypatch.setattr(
        "ui.blackbox.comms.headset.QDesktopServices.openUrl",
        lambda url: links.append(url.toString()) or True,
    )
    return links


@pytest.fixture
def on_the_line(arrive, phone_of, opened):
    async def on_the_line(seat, **options):
        """A host in the window with their headset, and a friend on a phone."""
        host, invites = arrive(), []
        host.shell.host("blackbox", seat, options, invites.append)
        await until(lambda: invites)
        friend = await phone_of("pilot" if seat == "mech" else "mech")
        await friend.sit(invites[0])
        await host.click("Open comms")
        headset = await (await phone_of(seat, "desk")).open(opened[0])
        await friend.tap("Open comms")
        await hear_each_other(headset, friend)
        await host.sees("You can hear each other")
        return host, headset, friend

    return on_the_line


async def test_a_whole_game_in_the_window(on_the_line, opened):
    mech, headset, pilot = await on_the_line("mech", repair_s=0.05, countdown_s=60)
    game = mech.window.top
    await until(lambda: game.full_comms.meters.levels.mine and game.full_comms.meters.levels.theirs)
    assert mech.window.speaker._ducked
    await headset.is_sound()
    await pilot.tap("Allow the camera")
    await mech.press("Space", "I am ready")
    await pilot.tap("I am ready")
    await mech.press("Space", "Begin")
    await windows.wake(mech)
    await phones.wake(pilot)

    await mech.press("N", "Mute")
    await pilot.sees("they are muted")
    await mech.press("N", "Muted")
    await hear_each_other(headset, pilot)

    async def repair(hatch):
        await phones.start_repair(pilot, hatch)
        await mech.press("Space", "Run diagnostics")
        await phones.roll(pilot, "01")

    await repair("camera")
    assert await frames_received(headset) == 0
    await mech.hold("C", "Turn on")
    await headset.until("document.querySelector('.cam video')?.videoWidth")
    await mech.sees("Their face is on your headset")

    await repair("seat")
    await hear_each_other(headset, pilot)
    await mech.hold("E", "Eject")
    await mech.sees("The line is dead")
    await headset.sees("The line is dead")
    await line_is_dead(headset, pilot)
    assert not mech.window.speaker._ducked

    await mech.press("Esc", "Pause")
    await mech.click("Open comms")
    await pilot.tap("Open comms")
    await hear_each_other(headset, pilot)
    assert len(opened) == 1
    await mech.press("Space", "Go on")
    await pilot.tap("Go on")
    await mech.sees("Zero. Sit in the quiet.", seconds=70)
    await line_is_dead(headset, pilot)
    assert not await headset.run(capturing("audio"))


async def test_a_pilot_in_the_window_covers_the_camera_and_their_headset_leaves_with_them(
    on_the_line,
):
    pilot, headset, mech = await on_the_line("pilot", scenario=mended("camera"))
    await pilot.click("Allow the camera")
    await pilot.button("Camera allowed")
    await pilot.press("Space", "I am ready")
    await mech.tap("I am ready")
    await mech.tap("Begin")
    await windows.wake(pilot)
    await phones.wake(mech)
    await mech.hold("camera: Turn on")
    await mech.until("document.querySelector('.cam video')?.videoWidth")
    await pilot.press("K", "● Cover")
    await headset.until(f"!{capturing('video')}")
    assert not any("cuts_at" in frame for frame in headset.received)

    await pilot.press("Esc", "Pause")
    await pilot.click("Leave for now")
    await headset.sees("The window has left")
    assert not await headset.run("ear.sending()")


async def test_a_phone_is_offered_only_an_address_that_gives_it_a_microphone(arrive):
    host = arrive()
    host.shell.host("blackbox", "mech", {}, lambda invite: None)
    await host.click("Use my phone")
    await host.sees("only to an https address")
    await host.click("Copy the headset's link")
    link = QApplication.clipboard().text()
    assert "#headset=" in link
    assert host.shell.seat.seat_link.partition("#seat=")[2] not in link


async def test_a_window_with_no_headset_turns_to_its_own_call_at_one_press(
    arrive, phone_of, opened
):
    host, invites = arrive(), []
    host.shell.host("blackbox", "mech", {}, invites.append)
    await until(lambda: invites)
    friend = await phone_of("pilot", before="ear.refuse = {kind: 'audio', error: 'NotFoundError'}")
    await friend.sit(invites[0])
    await friend.tap("Open comms")
    await host.sees("Their device has no microphone")
    await host.click("Use our own call")
    await friend.sees("They would rather use a call of your own")
    assert not opened
