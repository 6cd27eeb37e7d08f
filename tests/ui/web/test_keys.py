"""Stray typing, held keys and other layouts, in the page."""

import pytest

pytestmark = pytest.mark.thorough

STRIKE = """keys => keys.map(([key, code, repeat]) => {
  const struck = { key, code, repeat, bubbles: true, cancelable: true };
  return document.activeElement.dispatchEvent(new KeyboardEvent("keydown", struck));
})"""
NAMES = """async keys => {
  const { nameOf } = loader.valuesOf("kit/keys.js");
  return keys.map(([key, code]) => nameOf({ key, code }));
}"""


def typed(text):
    return [(char, "Space" if char == " " else f"Key{char.upper()}") for char in text]


async def test_stray_and_held_keys_press_nothing_and_any_layout_works(bare_relay, pick_up):
    desk = await pick_up("desk")
    await desk.open(bare_relay.address)
    await desk.tap("Host Blackbox")
    await desk.until("window.heard")

    await desk.run(STRIKE, [("4", "Digit4"), *typed("  "), (" ", "Space", True)])
    assert await desk.run("heard.presses") == 1

    await desk.run(STRIKE, [*typed("m"), *typed("brb one sec")])
    assert await desk.run("heard.presses") == 1
    await desk.run("document.querySelector('.notice').hidden = true")
    await desk.run(STRIKE, typed("ok "))
    await desk.sees("That looks like typing")

    await desk.run("document.body.appendChild(document.createElement('input')).focus()")
    assert await desk.run(STRIKE, [("4", "Digit4", True), ("4", "Digit4")]) == [False, True]

    russian, french = [("ч", "KeyX"), ("ь", "KeyM")], [("'", "Digit4"), ("m", "Semicolon")]
    assert await desk.run(NAMES, [*russian, *french, (",", "KeyM")]) == [*"XM4M,"]


async def test_a_long_name_is_refused_whole_and_not_cut_short(bare_relay, pick_up):
    await bare_relay.host()
    phone = await (await pick_up()).open(bare_relay.invite)
    await phone.fill("Your name", "a" * 200)
    await phone.tap("Take your seat")
    await phone.sees("at most 40 characters")
    await phone.fill("Your name", "Wren")
    await phone.tap("Take your seat")
    await phone.sees("pilot in lobby")
