"""Last words, earlier games and reloads, on phones."""

import json
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.ui.player import until
from tests.ui.web.pair import begin, roll, seat_two, skip, start_repair
from tests.ui.web.test_blackbox import saved, short_quiet  # noqa: F401

pytestmark = pytest.mark.thorough


async def go_on(phone):
    await phone.tap("What became of you both")
    await phone.tap("Go on")


async def test_words_are_counted_and_final_and_every_game_stays_in_reach(relay, pick_up):
    zone = "Pacific/Marquesas"
    mech, pilot = await seat_two(relay, pick_up, "small", timezone_id=zone)
    await begin(mech, pilot)
    skip(relay, mech, 600)
    await pilot.tap("Last words, if you like")
    await pilot.fill("Last words", "a" * 501)
    await pilot.sees("501 / 500")
    await pilot.tap("Seal them")
    await pilot.sees("at most 500 characters")
    await pilot.fill("Last words", "one  two  three  " + "a" * 486)
    await pilot.sees("500 / 500")
    await pilot.tap("Seal them")
    await go_on(mech)
    await mech.sees("Their words open when they go on")
    assert not any("one two" in frame for frame in mech.received)
    await pilot.lock()
    await mech.sees("Wait, or open them")
    await pilot.wake()
    await go_on(pilot)
    await mech.sees("one two three")
    for phone in (mech, pilot):
        await phone.tap("Again, swapped")

    await mech.tap("Earlier games")
    recording = json.loads((await saved(mech, "Game 1: recording")).read_bytes())
    played = datetime.fromisoformat(recording["played"])
    await mech.tap("Back")
    await begin(mech=pilot, pilot=mech)
    skip(relay, mech, 600)
    await go_on(pilot)
    await pilot.do(pilot.page.clock.set_system_time(played + timedelta(days=3)))
    await pilot.reload()
    await pilot.tap("Earlier games")
    keepsake = (await saved(pilot, "Game 1: keepsake")).read_text("utf-8")
    assert "one two three" in keepsake
    assert f"{played.astimezone(ZoneInfo(zone)):%B %Y, %H:%M}" in keepsake


async def test_a_reload_keeps_the_mood_and_the_place_in_the_ending(relay, pick_up, monkeypatch):
    monkeypatch.setattr("blackbox.games.blackbox.script.ending.QUIET_MS", 3000)
    mech, pilot = await seat_two(relay, pick_up, "desk")
    await begin(mech, pilot)
    await start_repair(pilot, "vitals")
    skip(relay, mech, 240)
    await mech.tap("Run diagnostics")
    await roll(pilot, "1")
    await mech.hold("Pilot Vital Signs Monitor: Turn on")
    await pilot.tap("fading")
    await pilot.reload()
    await pilot.until("document.querySelector('.moods .lit')?.textContent.includes('fading')")
    pilot_said = len(mech.received)
    await until(lambda: any("fading" in frame for frame in mech.received[pilot_said:]))

    skip(relay, mech, 600)
    await pilot.sees("What became of you both")
    await pilot.reload()
    await pilot.sees("Hang up")
    assert "What became of you both" in await pilot.text()
    for label, then in (
        ("What became of you both", "The recovery team"),
        ("Go on", "The recorder kept"),
        ("Talk it over", "Coming back"),
    ):
        await pilot.tap(label)
        await pilot.sees(then)
        await pilot.reload()
        await pilot.sees(then)


async def test_a_typed_roll_goes_into_its_box_wherever_the_player_has_clicked(relay, pick_up):
    mech, pilot = await seat_two(relay, pick_up, "desk")
    await begin(mech, pilot)
    await start_repair(pilot, "door")
    skip(relay, mech, 240)
    await mech.tap("Run diagnostics")
    await pilot.sees("Or type a roll")
    await pilot.do(pilot.page.get_by_text("Or type a roll").click())
    await pilot.press("4")
    await pilot.tap("2")
    await pilot.press("Enter")
    await mech.sees("Rolled 42")
