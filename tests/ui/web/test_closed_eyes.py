"""A phone, for a player who only listens and feels."""

import pytest

from blackbox.games.blackbox.script.prompts import HOPES
from tests.ui.web.pair import begin, seat_two, skip, start_repair

pytestmark = [pytest.mark.thorough, pytest.mark.timeout(300)]

# A test's browser has no voices and no motor. This one speaks for as long as `talking` is true.
SENSES = """
Object.assign(globalThis, { said: [], buzzed: [], talking: false });
speechSynthesis.speak = ({ text }) => said.push(text);
Object.defineProperty(speechSynthesis, "speaking", { get: () => talking });
navigator.vibrate = (pattern) => buzzed.push(pattern);
"""


async def toggle(phone, *labels):
    await phone.tap("Settings")
    for label in labels:
        await phone.do(phone.page.get_by_label(label).click())
    await phone.tap("Close")


async def swipe(phone, across, down):
    glass = await phone.do(phone.page.context.new_cdp_session(phone.page))
    start, end = {"x": 180, "y": 300}, {"x": 180 + across, "y": 300 + down}
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        await phone.do(
            glass.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        )


async def test_a_repair_by_ear_and_by_swipes(relay, pick_up):
    mech, pilot = await seat_two(relay, pick_up, before=SENSES, reduced_motion="reduce")
    await toggle(pilot, "Read cues aloud", "Buzz", "Panels by swipes")
    await begin(mech, pilot)
    await start_repair(pilot, "door")

    async def reads(start):
        await pilot.until(f"said.at(-1).startsWith({start!r})")

    await pilot.tap("Prompt")
    await reads(HOPES[0][1])
    await swipe(pilot, 80, 0)
    await reads("A2, ")
    await swipe(pilot, 0, 80)
    await reads("B2, ")
    breaker = "document.querySelectorAll('.socket .unseen button')[8]"
    before = await pilot.run(f"{breaker}.ariaLabel.slice(0, 6)")
    await swipe(pilot, 0, 0)
    await pilot.until(f"!{breaker}.ariaLabel.startsWith({before!r})")
    await pilot.run(f"{breaker}.click()")
    await reads(before)
    assert await pilot.audit() == []

    await toggle(pilot, "Prompts")
    assert "Prompt" not in await pilot.do(pilot.page.locator(".cue").inner_text())
    skip(relay, mech, 240)
    await mech.sees("The repair is finished")
    assert await pilot.run("buzzed") == []  # BB-9: the pilot learns nothing until the call.
    await mech.tap("Run diagnostics")
    await pilot.until("buzzed.length && said.some((each) => each.includes('Roll, and say'))")
    assert await mech.run("[said, buzzed]") == [[], []]
