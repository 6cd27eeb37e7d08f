"""What real phones are reported to do, imitated in Chromium. No real phone is tested."""

import asyncio

import pytest

from tests.ui.web.pair import seat_two

pytestmark = pytest.mark.thorough

# Granted only within a tap, as in Safari, and not even then while the battery is low.
WAKE_LOCK = """window.lowBattery = true;
window.locks = [];
navigator.wakeLock = { request: async () => {
  if (lowBattery || !/click|touchend/.test(window.event?.type)) throw new DOMException("no");
  locks.push(Object.assign(new EventTarget(), { release() {} }));
  return locks.at(-1);
} };"""
CONTEXTS = """window.contexts = [];
window.AudioContext = class extends AudioContext {
  constructor() { super(); contexts.push(this); }
  get state() { return this.stuck?.state ?? super.state; }
  get currentTime() { return this.stuck || window.allStuck ? 1 : super.currentTime; }
};
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
  this.context.looping ||= this.loop;
  start.call(this);
};"""
THIN_FINGER = 'Object.defineProperty(PointerEvent.prototype, "width", { get: () => 0.3 });'
SHARE_SHEET = """window.shared = [];
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
  if (window.refusal) throw new DOMException("no", refusal);
  shared.push([file.name, await file.text()]);
};"""
SAVE = """async () => {
  const { saveFile } = await loader.load("campaigns", "kit/files.js");
  await saveFile("a.json", "{}");
}"""
MAY_LOCK = "document.body.matches('.may-lock')"


async def test_a_wake_lock_is_asked_for_in_each_tap_until_it_is_held(bare_relay, pick_up):
    await bare_relay.create()
    phone = await (await pick_up(before=WAKE_LOCK)).sit(bare_relay.invite)
    await phone.until(MAY_LOCK)
    await phone.run("lowBattery = false")
    await phone.tap("Count")
    await phone.until(f"locks.length === 1 && !{MAY_LOCK}")
    await phone.tap("Count")
    await phone.run("locks[0].dispatchEvent(new Event('release'))")
    await phone.until(f"locks.length === 1 && {MAY_LOCK}")
    await phone.tap("Count")
    await phone.until(f"locks.length === 2 && !{MAY_LOCK}")


@pytest.mark.parametrize("state", ["interrupted", "running"])
async def test_sound_that_a_call_has_stopped_comes_back_at_a_tap(bare_relay, pick_up, state):
    await bare_relay.create()
    phone = await (await pick_up(before=CONTEXTS)).sit(bare_relay.invite)
    await phone.run("speaker.loop('zero')")
    await phone.until("contexts.at(-1).looping")
    await phone.run("(state) => (contexts.at(-1).stuck = { state })", state)
    await phone.tap("Count")
    await phone.until("!contexts.at(-1).stuck && contexts.at(-1).looping")


async def test_the_sound_check_tells_stopped_sound_from_a_low_volume(bare_relay, pick_up):
    await bare_relay.create()
    phone = await (await pick_up(before=CONTEXTS)).sit(bare_relay.invite)
    await phone.run("allStuck = true")
    assert "the volume is not the cause" in await phone.run("speaker.check()")
    await phone.run("allStuck = false")
    assert "Turn the volume up" in await phone.run("speaker.check()")


async def test_a_finger_less_than_a_pixel_wide_can_hold(bare_relay, pick_up):
    await bare_relay.create()
    phone = await (await pick_up(before=THIN_FINGER)).sit(bare_relay.invite)
    await phone.tap("Leave")
    await phone.sees("Hold it down")
    await phone.touch_at(*await phone.middle_of("Leave"), seconds=1.5)
    await phone.sees("Take your seat")


async def test_a_file_goes_to_the_share_sheet_or_else_is_not_said_to_be_saved(relay, pick_up):
    phone = await (await pick_up(before=SHARE_SHEET)).open(f"{relay.address}/")
    await phone.sees("Host Blackbox")
    await phone.run(SAVE)
    assert await phone.run("shared") == [["a.json", "{}"]]

    late = "Object.defineProperty(navigator.userActivation, 'isActive', { value: false })"
    await phone.run(f"{late}; window.refusal = 'NotAllowedError'")
    await phone.run(SAVE)
    download = asyncio.ensure_future(phone.do(phone.page.wait_for_event("download")))
    await phone.tap("Save or share it")
    assert (await download).suggested_filename == "a.json"
    await phone.sees("Look for a.json in your downloads")
    assert "Saved" not in await phone.text()


async def test_the_enter_of_an_input_method_sends_nothing(relay, pick_up):
    await relay.create()
    phone = await (await pick_up()).open(relay.invite)
    name = phone.page.get_by_label("Your name")
    for engine in ({"isComposing": True, "keyCode": 229}, {"keyCode": 229}):  # Then Safari.
        await phone.do(name.dispatch_event("keydown", {"key": "Enter"} | engine))
    assert await phone.do(phone.button("Take your seat").is_enabled())
    assert not phone.received


@pytest.mark.parametrize("lost", ["*/bundle.js*", "*/blackbox/play/bundle.js*"])
async def test_a_page_that_loses_its_signal_half_loaded_tries_again(relay, pick_up, lost):
    await relay.create()
    phone, loads = await pick_up(), []
    phone.page.on("load", lambda page: loads.append(page))
    await phone.do(phone.page.route(f"**/page/{lost}", lambda route: route.abort()))
    if "play" in lost:
        await phone.sit(relay.invite)
    else:
        await phone.open(relay.invite)
    await phone.sees("No link. Trying again")
    await phone.do(phone.page.unroute_all())
    await phone.until("document.getElementById('no-link').hidden")
    await phone.sees("I am ready" if "play" in lost else "Take your seat")
    assert len(loads) == 1


async def test_a_phone_makes_few_enough_requests_for_a_tunnel(relay, pick_up):
    """A quick tunnel allows 200 at once, and a whole table may tap its invite together."""
    for phone in await seat_two(relay, pick_up):
        asked = await phone.run("performance.getEntriesByType('resource').map((r) => r.name)")
        assert len([each for each in asked if "/sounds/" not in each]) <= 8, asked
