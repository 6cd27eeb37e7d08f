"""Whole games of Blackbox in real browsers: page with page, and page with window."""

import json
import re
from pathlib import Path

import pytest

from blackbox.engine.recording import open_recording
from blackbox.games import GAMES
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.prose import PASSAGES
from tests.ui.blackbox import pair as desk
from tests.ui.player import until
from tests.ui.web.pair import begin, roll, seat_two, skip, start_repair, wake

SECRETS = re.compile(
    r"\b\d\d?:\d\d\b|\d%|WORKING|FAILED|OFFLINE|CRITICAL|JAMMED|Power Core|minutes? left"
)
# All that a screen reader, a tooltip or the tab could give away, hidden elements' too.
EVERY_WORD = """() =>
[document.title, ...[...document.querySelectorAll("body *")].flatMap((each) => [
  each.childElementCount ? "" : each.textContent,
  ...["aria-label", "aria-description", "title"].map((name) => each.getAttribute(name) ?? ""),
])].join("\\n")"""


@pytest.fixture(autouse=True)
def short_quiet(monkeypatch):
    monkeypatch.setattr("blackbox.games.blackbox.script.ending.QUIET_MS", 1)


async def saved(phone, label):
    async def download():
        async with phone.page.expect_download() as coming:
            await phone.button(label).click()
        return Path(await (await coming.value).path())

    return await phone.do(download())


@pytest.mark.timeout(240)
async def test_two_phones_play_by_touch_through_every_scene_and_then_again(relay, pick_up):
    mech, pilot = await seat_two(relay, pick_up, "small", reduced_motion="reduce")
    await mech.fill("Your name for them", "<b>Imogen")
    await mech.is_sound()
    for phone, label in ((mech, "I am ready"), (pilot, "I am ready"), (mech, "Begin")):
        await phone.tap(label)
    await pilot.hears("Close your eyes")
    await pilot.is_sound()
    for phone, label in ((mech, "Skip"), (pilot, "Look around")):
        await phone.tap("Open your eyes")
        await phone.is_sound()
        await phone.tap(label)
    await mech.sees("say their name: “<b>Imogen”")

    await start_repair(pilot, "hud")
    await pilot.is_sound()
    skip(relay, mech, 240)
    await mech.until("document.title.includes('Run diagnostics')")
    await mech.tap("Run diagnostics")
    await roll(pilot, "0")
    await pilot.sees("type 00")
    await pilot.is_sound()
    await roll(pilot, "7", "07")
    await mech.hold("HUD: Turn on")
    await pilot.hears("The HUD is on")
    await mech.is_sound()
    await pilot.is_sound()

    await pilot.tap("Pause")
    await mech.sees("Nobody owes a reason")
    await mech.is_sound()
    for phone in (mech, pilot):
        await phone.tap("Go on")
    await start_repair(pilot, "seat")
    skip(relay, mech, 240)
    await mech.tap("Run diagnostics")
    await roll(pilot, "9")
    await mech.hold("Ejection Seat: Eject")
    await pilot.tap("Last words, if you like")
    await pilot.fill("Last words", "<i>The lake.")
    await pilot.reload()  # What was typed is not lost.
    await pilot.sees("Mute your call")
    await pilot.is_sound()

    skip(relay, mech, 600)
    for phone in (pilot, mech):
        await phone.tap("What became of you both")
        await phone.sees(PASSAGES["ending_ejected_lost"][:40])
    assert not any("The lake" in frame for frame in mech.received)
    for phone in (pilot, mech):
        await phone.tap("Go on")
    await mech.sees("<i>The lake.")
    await mech.is_sound()
    assert "&lt;i&gt;The lake." in (await saved(mech, "Save the keepsake")).read_text("utf-8")
    recording = open_recording(await saved(pilot, "Save the recording"), GAMES)
    assert "The pilot was thrown clear" in recording.chronicle.subtitle
    await pilot.tap("Talk it over")
    await pilot.sees("The HUD's chance is 34%")
    await pilot.is_sound()
    await pilot.tap("Back")

    for phone in (mech, pilot):
        await phone.tap("Again, swapped")
    await mech.sees("You are the pilot")
    await begin(mech=pilot, pilot=mech)
    await pilot.sees("Ejection Seat")
    assert not SECRETS.findall(await mech.run(EVERY_WORD))


async def test_bb6_a_pilots_page_is_sent_and_says_nothing_that_it_may_not_know(relay, pick_up):
    mech, pilot = await seat_two(relay, pick_up)
    await begin(mech, pilot)
    pilot.received.clear()
    await start_repair(pilot, "door")
    skip(relay, mech, 550)
    await mech.sees("The repair is finished")
    assert await pilot.run("document.title") == "Blackbox"
    await pilot.press("t")
    await pilot.sees("You cannot see the clock")
    await mech.tap("Run diagnostics")
    await roll(pilot, "15")
    await mech.sees("It worked")
    await pilot.tap("Pause")
    await pilot.sees("Nobody owes a reason")
    assert not SECRETS.findall(await pilot.run(EVERY_WORD))
    assert SECRETS.findall(await mech.run(EVERY_WORD))
    frames = "\n".join(each for each in pilot.received if json.loads(each)["type"] != "pong")
    assert "you rolled 15" in frames
    assert not re.findall(r'deadline|left_ms|above_ms|"due"|verdict"|odds|WORKING', frames)


async def test_a_page_is_the_pilot_of_a_window_by_keys_alone(arrive, pick_up, monkeypatch):
    monkeypatch.setattr("ui.seats.hosting.Hosting.dice", staticmethod(lambda sides: 12))
    mech, invites = arrive(), []
    mech.shell.host("blackbox", "mech", {"repair_s": 0.05}, invites.append)
    pilot = await (await pick_up("desk")).sit((await until(lambda: invites))[0])

    async def press(key, when):
        await pilot.sees(when)
        await pilot.press("Shift")  # Another key in between, so that it is no double tap.
        await pilot.until(f"performance.now() > {await pilot.run('performance.now()') + 520}")
        await pilot.press(key)

    await press("Space", "I am ready")
    await mech.press("Space", "I am ready")
    await mech.press("Space", "Begin")
    await desk.wake(mech)
    await press("Space", "Open your eyes")
    await press("Space", "Look around")
    await press("1", "lets them see you")
    await press("Space", "Start the repair")
    await mech.press("Space", "Run diagnostics")
    await press("Space", "Roll, and say")
    await pilot.sees("Say it aloud: “12”")

    await mech.hold("C", "Turn on")
    await pilot.sees("They can see you")
    await press("3", "They can see you")
    await press("Space", "Start the repair")
    card = mech.window.page.stage.scene.pilot
    before = (await until(lambda: card.mirror)).snapshot()
    await until(lambda: card.mirror.snapshot() != before)

    await press("Escape", "Abort")
    await mech.hold("Q", "End the game")
    await pilot.sees("The game was ended here")


async def test_a_page_is_the_mech_of_a_window(relay, pick_up, arrive):
    mech, pilot = await pick_up("side"), arrive()
    await mech.open(f"http://127.0.0.1:{relay.port}/")
    await mech.tap("Host Blackbox")
    await mech.sees("You are the mech")
    await desk.join(pilot, mech.page.url)
    await pilot.press("Space", "I am ready")
    await mech.tap("I am ready")
    await mech.tap("Begin")
    await wake(mech)
    await desk.wake(pilot)
    await desk.start_repair(pilot, "vitals")
    skip(relay, mech, 240)
    await mech.tap("Run diagnostics")
    await pilot.press("Space", "Roll")
    await mech.hold("Pilot Vital Signs Monitor: Turn on")
    await pilot.click("fading")
    await mech.sees("long gaps")
    assert await mech.misfits() == []
    skip(relay, mech, 600)
    await pilot.press("Space", "What became of you both")
    await pilot.sees(PASSAGES["ending_lost_lost"])
    await mech.sees("Hang up")


@pytest.mark.thorough
async def test_one_phone_rehearses_and_then_plays_by_voice(relay, pick_up):
    mech = await (await pick_up("small")).open(f"http://127.0.0.1:{relay.port}/")
    for label in ("Host Blackbox", "Rehearse", "They start one", "Skip ahead", "Run diagnostics"):
        await mech.tap(label)
    await mech.tap("They roll")
    await mech.hold("Show the verdict")
    for label in ("Back to the lobby", "Play by voice alone", "Copy the pilot's briefing"):
        await mech.tap(label)
    await mech.sees("Copied")
    for label in ("I am ready", "Begin"):
        await mech.tap(label)
    await wake(mech)
    await mech.tap("Cockpit Door")
    await mech.sees("They abort")
    skip(relay, mech, 240)
    await mech.tap("Run diagnostics")
    await mech.sees("Ask them to roll")
    await mech.is_sound()
    await roll(mech, "9")
    await mech.hold("Cockpit Door: Open it")
    await mech.hold("They run")
    await mech.sees("Tell them to keep silent")


@pytest.mark.thorough
async def test_a_page_that_slept_into_the_next_game_has_the_keepsake_and_no_draft(relay, pick_up):
    mech, line = await relay.host(), await relay.proxy()
    pilot = await pick_up(reduced_motion="reduce")
    await pilot.sit(f"http://127.0.0.1:{line.port}/rooms/{relay.invite.code}")

    async def play_to_zero():
        await pilot.tap("I am ready")
        await pilot.sees("You are ready")
        for command in (c.Ready(), c.Start()):
            await mech.command(command)
        skip(relay, pilot, 600)
        await pilot.tap("Last words, if you like")

    await play_to_zero()
    await pilot.fill("Last words", "  ")
    for label in ("What became of you both", "Go on", "Again"):
        await pilot.tap(label)
    await pilot.sees("You would play again")
    await pilot.lock()
    line.swallow()
    for command in (c.LastWords("Go well."), c.Unseal(), c.Again()):
        await mech.command(command)
    line.lose_requests = line.lose_replies = False
    await pilot.wake()
    assert "Go well." in (await saved(pilot, "The last game's keepsake")).read_text("utf-8")
    await play_to_zero()
    assert await pilot.run("document.querySelector('textarea').value") == ""


@pytest.mark.thorough
async def test_the_mech_enters_the_roll_of_a_pilot_whose_phone_has_locked(relay, pick_up):
    mech, pilot = await seat_two(relay, pick_up)
    await begin(mech, pilot)
    await start_repair(pilot, "door")
    await pilot.lock()
    await mech.sees("their screen is off")
    skip(relay, mech, 240)
    await mech.tap("Run diagnostics")
    await mech.sees("Ask them aloud to roll")
    await roll(mech, "42")
    await pilot.wake()
    await pilot.sees("you rolled 42")
