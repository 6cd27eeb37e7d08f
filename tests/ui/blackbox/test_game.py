"""Whole games in two real windows, over a real socket."""

import asyncio
import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from blackbox.games.blackbox.prose import PASSAGES
from net.relay.rooms import Rooms
from sounds.cues import Cue
from tests.net.bench import wind_on
from tests.ui.blackbox.pair import begin, join, playing, repair, seat_two, start_repair, wake
from tests.ui.player import until


@pytest.fixture
def clock(monkeypatch):
    """Brings zero near, so that a slow machine has all the time it needs for what comes first."""
    rooms, find = [], Rooms.find
    monkeypatch.setattr(Rooms, "find", lambda *given: rooms.append(find(*given)) or rooms[-1])
    monkeypatch.setattr("blackbox.games.blackbox.script.ending.QUIET_MS", 100)

    def run_out():
        wind_on(rooms[-1], rooms[-1].match.state.scenario.countdown)

    return run_out


async def ends_in(mech, pilot, ending):
    for player in (mech, pilot):
        await player.sees("Hang up")
        assert player.heard.count(Cue.ZERO) == 1
        assert PASSAGES[ending] not in player.text()
        await player.press("Space", "What became of you both")
        await player.sees(PASSAGES[ending])


async def test_from_the_start_screen_to_zero_by_mouse(arrive, monkeypatch):
    monkeypatch.setattr("blackbox.games.blackbox.script.ending.QUIET_MS", 100)
    mech, pilot = arrive(), arrive()
    await mech.click("Host")
    await mech.click("Same network")
    await mech.click("Copy the invite")
    await pilot.click("Join")
    await pilot.click("Paste")
    await pilot.click("Join")
    await mech.sees("Your friend is here")

    scenario = mech.shell.seat._ticket.folder / "short.toml"
    scenario.write_text('title = "Brief"\ncountdown_s = 1.5')
    await mech.click("Scenario")
    await mech.click("Load a file")
    mech.window.findChild(QFileDialog).fileSelected.emit(str(scenario))
    await pilot.sees("Scenario: Brief")
    for player, label in ((mech, "I am ready"), (pilot, "I am ready"), (mech, "Begin")):
        await player.click(label)
    await ends_in(mech, pilot, "ending_lost_lost")

    await mech.click("Go on")
    await pilot.click("Go on")
    await until(lambda: pilot.shell.seat.finished and not pilot.view.afterword.lingering)
    await pilot.click("Leave")
    await pilot.click("Recordings")
    assert "Return to" not in pilot.text()
    await pilot.sees("Brief. The pilot was aboard.")


@pytest.mark.parametrize("upload", [False, True])
@pytest.mark.parametrize("fate", ["lost", "ejected", "ran_clear", "caught_running"])
async def test_each_ending_by_keys(arrive, clock, fate, upload):
    mech, pilot = await playing(arrive, run_s=1 if fate == "ran_clear" else 9999)
    if upload:
        await repair(mech, pilot, "uplink")
    if fate == "ejected":
        await repair(mech, pilot, "seat")
        await mech.hold("E", "Eject")
    elif fate != "lost":
        await repair(mech, pilot, "door")
        await mech.hold("D", "Open it")
        await pilot.hold("L", "Run")
    if fate != "lost":
        await mech.sees("Mute your call")
    if upload:
        await mech.hold("U", "Upload")
        await mech.sees("on your way home")
        await pilot.sees("Mute your call")
        assert (Cue.UPLINK in pilot.heard) == (fate == "lost")
    clock()
    await ends_in(mech, pilot, f"ending_{fate}_{'uploaded' if upload else 'lost'}")


async def test_bb1_swapping_seats_swaps_the_screens(arrive):
    host, guest = await seat_two(arrive)
    await guest.click("Swap seats")
    await host.sees("You are the pilot")
    await begin(mech=guest, pilot=host)
    await guest.sees("Power Core")
    await host.sees("lets them see you")


SECRETS = re.compile(
    r"\b\d\d?:\d\d\b|\d%|WORKING|FAILED|OFFLINE|CRITICAL|JAMMED|Power Core|minutes? left"
)


async def test_bb6_no_side_door_tells_the_pilot_what_the_view_withholds(arrive):
    mech, pilot = await playing(arrive, countdown_s=60.5)
    await start_repair(pilot, "door")
    await mech.button("Run diagnostics")
    await pilot.press("T")
    await pilot.sees("You cannot see the clock")
    await mech.press("Space")
    await pilot.button("Roll")
    pilot.type("15\n")
    await mech.sees("It worked")
    await until(lambda: mech.window.page.stage.left < 60_000)
    await pilot.press("Esc")
    await mech.sees("PAUSED")
    await pilot.sees("Nobody owes a reason")
    assert not SECRETS.findall(pilot.every_word())
    assert SECRETS.findall(mech.every_word())
    assert Cue.REPAIR_DUE in mech.heard
    assert not {Cue.REPAIR_DUE, Cue.LAST_MINUTE} & set(pilot.heard)

    for player in (mech, pilot):
        await player.press("Space", "Go on")
    await mech.hold("R", "Show the verdict")
    await pilot.sees("you rolled 15: WORKING")


async def test_bb14_the_hud_comes_on_and_leaves_nothing_behind(arrive):
    mech, pilot = await playing(arrive)
    await repair(mech, pilot, "hud", roll="34")
    await mech.hold("H", "Turn on")
    await pilot.sees("Power Core: CRITICAL, 0%")
    await mech.sees("THEY SEE THIS")
    assert re.search(r"^(09:5\d|10:00)$", pilot.text(), re.M)
    assert Cue.HUD in pilot.heard
    await mech.hold("H", "ON")
    pilot.told.clear()
    await until(lambda: not SECRETS.findall(pilot.every_word()))


async def test_bb10_percentile_zeros_as_typed(arrive):
    mech, pilot = await playing(arrive)
    await start_repair(pilot, "door")
    await mech.press("Space", "Run diagnostics")
    await pilot.button("Roll")
    for typed, complaint in (("101", "from 1 to 100"), ("0", "type 00"), ("7.5", "from 1 to 100")):
        pilot.type(f"{typed}\n")
        await pilot.sees(complaint)
    pilot.type("00\n")
    await pilot.sees("you rolled 100")
    await repair(mech, pilot, "hud", "07")
    await repair(mech, pilot, "uplink", "7 ")
    assert [(each.roll, each.typed) for each in mech.view.attempts] == [
        (100, True),
        *[(7, True)] * 2,
    ]


async def test_bb10_the_act_key_has_the_relay_roll(arrive, monkeypatch):
    monkeypatch.setattr("ui.seats.hosting.Hosting.dice", staticmethod(lambda sides: 63))
    mech, pilot = await playing(arrive)
    await start_repair(pilot, "door")
    await mech.press("Space", "Run diagnostics")
    await pilot.press("Space", "Roll")
    await pilot.sees("Say it aloud: “63”")
    assert not pilot.view.attempts[0].typed


async def test_bb15_bb16_the_camera_and_the_monitor_follow_the_pilot(arrive):
    mech, pilot = await playing(arrive)
    await repair(mech, pilot, "camera")
    await repair(mech, pilot, "vitals")
    cockpit, card = pilot.window.page.stage.scene, mech.window.page.stage.scene.pilot
    assert not cockpit.feed.timer.isActive()

    await mech.hold("C", "Turn on")
    await pilot.sees("Turn on your video")
    await start_repair(pilot, "door")
    before = cockpit.bay.panel.snapshot()
    await pilot.press("Right")
    await pilot.press("Return")
    assert cockpit.bay.panel.snapshot() != before
    await until(lambda: card.mirror and card.mirror.snapshot() == cockpit.bay.panel.snapshot())

    await mech.hold("V", "Turn on")
    await pilot.click("fading")
    await mech.sees("long gaps")
    assert "No sign of life" not in mech.text()
    await until(lambda: Cue.HEARTBEAT in mech.heard)


async def test_the_last_minute_sounds_and_is_cued_with_no_word_from_the_relay(arrive, monkeypatch):
    mech, pilot = await playing(arrive)
    await mech.sees("say their name")
    stage = mech.window.page.stage
    monkeypatch.setattr(stage, "now", lambda now=stage.now: now() + 541_000)
    monkeypatch.setattr(mech.shell.seat, "until", lambda instant: 59_000)
    await mech.sees("The last minute")
    assert "00:59" in mech.text()
    assert mech.heard.count(Cue.LAST_MINUTE) == 1
    assert Cue.LAST_MINUTE not in pilot.heard


async def test_bb8_a_tap_does_not_abort_but_a_hold_does(arrive):
    _, pilot = await playing(arrive, repair_s=240)
    await start_repair(pilot, "door")
    await pilot.press("X", "Abort")
    await pilot.click("Abort")
    await asyncio.sleep(0.15)
    await pilot.press("P", "Hide panel")
    await pilot.sees("Your hands know the work")
    assert pilot.view.repair
    QTest.mousePress(await pilot.button("Abort"), Qt.MouseButton.LeftButton)
    await until(lambda: not pilot.view.repair)


async def test_a_key_whose_repeats_are_not_marked_is_still_one_long_press(arrive, monkeypatch):
    mech, pilot = await playing(arrive)
    await repair(mech, pilot, "door")
    monkeypatch.setattr("ui.window.keyboard.BOUNCE_MS", 60_000)
    await mech.button("Open it")
    for _ in range(4):
        await mech.press("D")
        await pilot.button("Run")
    await pilot.press("L")
    await pilot.press("L")
    await mech.sees("gone out through the door")


async def test_a_double_tap_never_does_two_things(arrive, monkeypatch):
    mech, pilot = await seat_two(arrive)
    await pilot.press("Space", "I am ready")
    await mech.sees("and ready")
    monkeypatch.setattr("ui.window.keyboard.DOUBLE_TAP_MS", 60_000)
    await mech.press("Space", "I am ready")
    await mech.press("Space", "Begin")
    await mech.click("Not yet")
    await mech.button("I am ready")
    assert mech.view.phase == "lobby"


async def test_bb22_either_can_end_the_game_from_the_pause(arrive):
    mech, pilot = await playing(arrive)
    await pilot.press("Esc", "Pause")
    await pilot.hold("Q", "End the game")
    await mech.sees("The game was ended here")
    assert Cue.ZERO not in mech.heard


async def test_by_voice_the_console_runs_the_whole_game(arrive, monkeypatch):
    monkeypatch.setattr("blackbox.games.blackbox.script.ending.QUIET_MS", 100)
    mech = arrive()
    mech.shell.host("blackbox", "mech", {"repair_s": 0.05}, lambda invite: None)
    await mech.click("Play by voice alone")
    await mech.click("Copy the pilot's briefing")
    assert "You are the pilot" in QApplication.clipboard().text()
    await mech.press("Space", "I am ready")
    await mech.press("Space", "Begin")
    await wake(mech)
    await mech.press("4", "Cockpit Door")
    await mech.press("Space", "Run diagnostics")
    await mech.button("Roll for them")
    mech.type("9\n")
    await mech.hold("D", "Open it")
    await mech.hold("L", "They run")
    await mech.sees("Tell them to keep silent")


async def test_play_at_this_computer_needs_no_invite(arrive):
    mech = arrive()
    await mech.click("Play at this computer")
    await mech.button("Copy the pilot's briefing")
    assert "INVITE" not in mech.text()
    await mech.click("Leave")
    await mech.button("Host")
    assert "Return to" not in mech.text()


@pytest.mark.parametrize(
    ("seat", "steps"),
    [
        (
            0,
            "Space:They start,Space:Skip ahead,Space:Run diagnostics,Space:They roll,R:Show",
        ),
        (1, "4:Cockpit Door,Space:Start the,Space:They say it,Space:Roll,Space:They tell you"),
    ],
)
async def test_the_rehearsal_walks_through_one_repair_and_changes_nothing(arrive, seat, steps):
    player = (await seat_two(arrive))[seat]
    before = player.view
    await player.click("Rehearse")
    for step in steps.split(","):
        await (player.hold if step[0] == "R" else player.press)(*step.split(":"))
    await player.sees("That is all there is")
    await player.press("Esc")
    await player.button("I am ready")
    assert player.view.offers == before.offers


async def test_a_third_player_is_told_that_the_table_is_full(arrive):
    mech, _ = await seat_two(arrive)
    third = arrive()
    await join(third, mech.shell.seat.hosting.invites[0])
    await third.sees("Every seat at that table is taken")


async def test_every_cue_is_announced_with_its_key(arrive):
    mech, pilot = await playing(arrive)
    await repair(mech, pilot, "door", "99")
    await mech.press("T")
    assert "The repair is finished. Say “running diagnostics”. Run diagnostics: Space." in mech.told
    assert re.fullmatch(r"(9 minutes \d+ seconds?|10 minutes) left\.", mech.told[-1])
    assert any("Roll, and say the number aloud" in each for each in pilot.told)
    assert any("Something warm is running" in each for each in pilot.told)
