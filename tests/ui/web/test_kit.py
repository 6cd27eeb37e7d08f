"""Buttons, keys, notices and sound, and that the shell's own screens suit everyone."""

import pytest

from sounds.cues import Cue
from tests.ui.web.browser import SIZES

pytestmark = pytest.mark.thorough

KEY = """([type, init]) => document.activeElement.dispatchEvent(
  new KeyboardEvent(type, { bubbles: true, cancelable: true, ...init }))"""
COUNT_SOUNDS = """const start = AudioBufferSourceNode.prototype.start;
window.started = [];
AudioBufferSourceNode.prototype.start = function () {
  started.push(this.buffer.duration);
  start.call(this);
};"""
BOX = "(selector) => document.querySelector(selector).getBoundingClientRect().toJSON()"


async def test_one_press_is_one_act_on_any_layout(bare_relay, pick_up):
    await bare_relay.create()
    desk = await (await pick_up("desk")).open(bare_relay.invite)
    await desk.fill("Your name", "M")
    await desk.press("Space")
    await desk.press("m")
    assert not desk.received
    await desk.press("Enter")
    await desk.sees("pilot in lobby")
    assert not await desk.run("speaker.muted")

    space = ["keydown", {"key": " ", "code": "Space"}]
    held = ["keydown", space[1] | {"repeat": True}]
    await desk.run(f"(events) => events.forEach({KEY})", [space, held, held, space])
    assert await desk.run("heard.presses") == 1

    await desk.do(desk.button("Count").focus())
    await desk.press("ArrowUp")
    assert await desk.run("document.activeElement.ariaLabel") == "Leave"
    await desk.run(KEY, ["keydown", {"key": "ь", "code": "KeyM"}])
    await desk.sees("Sound off")

    leave = {"key": "l", "code": "KeyL"}
    await desk.run(f"(events) => events.forEach({KEY})", [["keydown", leave], ["keyup", leave]])
    assert not await desk.run("Boolean(document.querySelector('.held'))")
    await desk.run(KEY, ["keydown", leave])
    await desk.sees("Take your seat")


async def test_a_hold_is_never_done_by_a_tap_and_a_notice_keeps_off_the_top(bare_relay, pick_up):
    await bare_relay.create()
    phone = await (await pick_up("small")).sit(bare_relay.invite)
    await phone.tap("Leave")
    await phone.sees("Hold it down")
    notice, foot = await phone.run(BOX, ".notice"), await phone.run(BOX, ".foot")
    assert SIZES["small"][1] / 2 < notice["top"] < notice["bottom"] <= foot["top"]

    assert not await phone.run("seat.send({ type: 'start' })")
    await phone.hears("mech")

    # A screen reader sends a click with no pointer, and cannot hold.
    await phone.do(phone.button("Leave").dispatch_event("click"))
    await phone.hears("press again to confirm")
    await phone.run("() => { const now = performance.now(); performance.now = () => now + 1000; }")
    await phone.do(phone.button("Leave").dispatch_event("click"))
    await phone.sees("Take your seat")


async def test_every_sound_plays_and_the_check_says_why_none_was_heard(bare_relay, pick_up):
    await bare_relay.create()
    phone = await (await pick_up(before=COUNT_SOUNDS)).sit(bare_relay.invite)
    await phone.run("speaker.prepare()")
    await phone.run("(names) => names.forEach((name) => speaker.loop(name))", [*map(name, Cue)])
    await phone.until(f"started.length === {len(Cue)} && started.every(Boolean)")
    await phone.run("speaker.stopAll()")
    await phone.press("F1")
    await phone.tap("Sound check")
    await phone.sees("Heard nothing?")
    await phone.do(phone.page.get_by_label("Mute", exact=True).check())
    await phone.tap("Sound check")
    await phone.sees("The sound is muted")


def name(cue):
    return cue.name.lower()


async def test_each_screen_of_the_shell_fits_with_text_doubled_and_passes_axe(bare_relay, pick_up):
    await bare_relay.create()
    phone = await (await pick_up("small")).open(bare_relay.address)

    async def look():
        assert await phone.audit() == []
        for size in ("side", "small"):
            await phone.resize(size)
            assert await phone.misfits() == []

    await phone.tap("Settings")
    await phone.tap("200%")
    await look()
    await phone.tap("Close")
    await look()
    await phone.open(bare_relay.invite)
    await phone.sees("Take your seat")
    assert await phone.run("getComputedStyle(document.documentElement).fontSize") == "32px"
    await look()
    await phone.tap("Take your seat")
    await phone.tap("Move to my phone")
    await look()
