"""The call between two phones, judged by what each really hears and sees."""

import asyncio

import pytest

from tests.ui.web.call.voices import (
    capturing,
    frames_received,
    hear_each_other,
    hears_nothing,
    line_is_dead,
    mended,
    open_comms,
)
from tests.ui.web.pair import begin, roll, skip, start_repair

pytestmark = [pytest.mark.thorough, pytest.mark.timeout(300)]

FACE = "document.querySelector('.cam video')?.videoWidth"


async def repair(relay, mech, pilot, hatch):
    await start_repair(pilot, hatch)
    skip(relay, mech, 240)
    await mech.tap("Run diagnostics")
    await roll(pilot, "01")


async def go_on(*phones):
    for phone in phones:
        await phone.tap("Go on")


async def test_a_whole_game_through_the_camera_an_ejection_and_zero(relay, seat_two):
    mech, pilot = await seat_two()
    assert await pilot.run("[ear.asked, ear.connections.length]") == [0, 0]
    assert not await pilot.run("performance.getEntries().some((e) => /call\\//.test(e.name))")
    await mech.tap("Open comms")
    await pilot.sees("They have opened comms")
    await pilot.tap("Open comms")
    await hear_each_other(mech, pilot)
    await pilot.sees("You can hear each other")
    await pilot.tap("Allow the camera")
    await pilot.is_sound()
    await begin(mech, pilot)

    await repair(relay, mech, pilot, "camera")
    await hear_each_other(mech, pilot)
    assert await pilot.run("ear.asked") == 1
    assert await frames_received(mech) == 0
    await mech.hold("Internal Camera: Turn on")
    await mech.until(f"{FACE} && document.querySelector('.first-sight')")
    await mech.until(f"{FACE} && document.querySelector('.pilot .cam')")
    assert await frames_received(mech) > 10
    assert "Turn on your video" not in await pilot.text()
    for phone in (mech, pilot):
        await phone.is_sound()

    await pilot.tap("Cover the camera")
    assert not await pilot.run(capturing("video"))
    await mech.until(f"!{FACE}")
    await pilot.tap("Uncover the camera")
    await mech.until(FACE)

    await repair(relay, mech, pilot, "seat")
    await hear_each_other(mech, pilot)
    await mech.hold("Ejection Seat: Eject")
    for phone in (mech, pilot):
        await phone.sees("The line is dead. Think about")
    await line_is_dead(mech, pilot)

    await pilot.tap("Pause")
    await mech.sees("Comms are closed")
    await line_is_dead(mech, pilot)
    await open_comms(mech, pilot)
    await go_on(mech, pilot)
    for phone in (mech, pilot):
        await phone.sees("The line is dead. Think about")
    await line_is_dead(mech, pilot)

    skip(relay, mech, 120)
    for phone in (mech, pilot):
        await phone.sees("Zero. Sit in the quiet.")
        assert not await phone.run(capturing("audio"))
        assert "Open comms" not in await phone.text()


async def test_zero_cuts_them_off_and_again_brings_the_line_back(relay, seat_two):
    mech, pilot = await seat_two()
    await open_comms(mech, pilot)
    await begin(mech, pilot)
    await hear_each_other(mech, pilot)
    skip(relay, mech, 600)
    for phone in (mech, pilot):
        await phone.sees("Zero.")
        assert not await phone.run(capturing("audio"))
    await line_is_dead(mech, pilot)

    for phone in (mech, pilot):
        await phone.run(
            "() => { const now = performance.now.bind(performance);"
            "performance.now = () => now() + 60_000;"
            "document.dispatchEvent(new Event('visibilitychange')); }"
        )
        await phone.tap("What became of you both")
        await phone.tap("Go on")
    await open_comms(mech, pilot)
    for phone in (mech, pilot):
        await phone.tap("Again, swapped")
    await mech.sees("You are the pilot")
    await hear_each_other(mech, pilot)
    assert await mech.run("ear.asked") == 2


async def test_the_mech_cuts_both_ways_at_zero_by_its_own_clock(relay, seat_two, monkeypatch):
    monkeypatch.setattr("blackbox.games.blackbox.play.next_due", lambda state: None)
    mech, pilot = await seat_two(countdown_s=6)
    await open_comms(mech, pilot)
    await mech.tap("I am ready")
    await pilot.tap("I am ready")
    await mech.tap("Begin")
    await mech.until("!ear.sending()")
    await asyncio.sleep(0.5)
    assert await hears_nothing(pilot)
    assert not any("cuts_at" in frame or "deadline" in frame for frame in pilot.received)


async def test_ending_the_game_for_safety_cuts_nobody_off(seat_two):
    mech, pilot = await seat_two()
    await open_comms(mech, pilot)
    await begin(mech, pilot)
    await pilot.tap("Pause")
    await pilot.hold("End the game")
    await mech.sees("check on each other")
    await hear_each_other(mech, pilot)


async def test_a_mute_is_silent_and_is_no_dead_line(seat_two):
    mech, pilot = await seat_two("small")
    await open_comms(mech, pilot)
    await begin(mech, pilot)
    await pilot.tap("Mute me")
    await mech.sees("they are muted")
    await asyncio.sleep(5)
    assert await hears_nothing(mech)
    await hear_each_other(pilot)
    assert "Paused" not in await mech.text()
    await pilot.tap("Unmute me")
    await hear_each_other(mech)


async def test_another_microphone_and_their_volume(seat_two):
    mech, pilot = await seat_two()
    await open_comms(mech, pilot)
    await pilot.tap("Comms settings")
    await pilot.do(pilot.page.get_by_role("combobox").select_option(index=1))
    await pilot.until("ear.captured[0].readyState === 'ended' && ear.captured[1]?.enabled")
    assert await pilot.run("ear.captured[0].label !== ear.captured[1].label")
    await hear_each_other(mech)
    await pilot.fill("Their volume", "50")
    assert await pilot.run("ear.element.volume") == 0.25
    assert await pilot.audit() == []


async def test_a_reload_pauses_the_game_and_one_press_brings_the_line_back(seat_two):
    mech, pilot = await seat_two()
    await open_comms(mech, pilot)
    await begin(mech, pilot)
    await pilot.reload()
    await mech.sees("The line went dead. No time was lost.")
    assert await pilot.run("ear.asked") == 0
    await pilot.tap("Open comms")
    await hear_each_other(mech, pilot)
    await pilot.is_sound()
    await go_on(mech, pilot)
    await mech.until("document.querySelector('.console')")


async def test_the_call_goes_on_through_a_restart_and_follows_a_moved_seat(
    relay, seat_two, phone_of
):
    mech, pilot = await seat_two()
    await open_comms(mech, pilot)
    await relay.stop()
    await pilot.sees("No link")
    await hear_each_other(mech, pilot)
    await relay.start()
    for phone in (mech, pilot):
        await phone.until("!document.querySelector('.link-mark.lost')")
        await phone.sees("You can hear each other")
        assert await phone.run("ear.connections.length") == 1

    token = await pilot.run("history.state.ticket.token")
    moved = await (await phone_of("pilot")).open(f"{relay.invite}#seat={token}")
    await pilot.until("!ear.sending()")
    await moved.tap("Open comms")
    await hear_each_other(mech, moved)


@pytest.mark.parametrize(
    ("before", "to_them", "to_the_other"),
    [
        (
            "ear.refuse = {kind: 'audio', error: 'NotAllowedError'}",
            "The microphone was refused",
            "Their browser was refused the microphone",
        ),
        (
            "ear.refuse = {kind: 'audio', error: 'NotFoundError'}",
            "No microphone was found",
            "Their device has no microphone",
        ),
        ("delete Navigator.prototype.mediaDevices", "This browser cannot", "Their browser cannot"),
    ],
)
async def test_both_are_told_why_and_play_on_their_own_call(
    seat_two, before, to_them, to_the_other
):
    mech, pilot = await seat_two(before=before, scenario=mended("ejection_seat"))
    await mech.tap("Open comms")
    await pilot.tap("Open comms")
    await pilot.sees(to_them)
    await mech.sees(to_the_other)
    await mech.tap("Use our own call")
    await pilot.sees("They would rather use a call of your own")
    assert not await mech.run("ear.sending()")
    await begin(mech, pilot)
    await mech.hold("ejection_seat: Eject")
    await pilot.sees("Mute your call")


async def test_a_camera_that_is_not_allowed_or_is_missing_takes_nothing_with_it(seat_two):
    missing = "ear.refuse = {kind: 'video', error: 'NotFoundError'}"
    mech, pilot = await seat_two(before=missing, scenario=mended("camera"))
    await open_comms(mech, pilot)
    await begin(mech, pilot)
    await mech.hold("camera: Turn on")
    await pilot.sees("Uncover")
    assert await pilot.run("ear.asked") == 1
    await pilot.tap("Uncover the camera")
    await pilot.do(pilot.button("Try the camera again").wait_for())
    await hear_each_other(mech, pilot)
    assert await frames_received(mech) == 0
