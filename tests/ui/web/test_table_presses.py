"""At a table in a browser: typing goes where the player looks, and a small screen shows enough."""

import asyncio
import re

import pytest

from tests.games.breach.map.plaza import plaza
from tests.games.mecha_borg.field import in_combat
from tests.games.skirmish.front import battle
from tests.ui.player import until
from tests.ui.web.table import press, sit_at

pytestmark = pytest.mark.thorough

FOCUS = "document.activeElement.getAttribute('aria-label')"
KEEP_THE_SOCKET = """
WebSocket = class extends WebSocket {
  constructor(url) {
    globalThis.socket = super(url);
  }
};"""
TO_A_WATCHERS_SEAT = {
    "type": "command",
    "id": "1",
    "command": {"type": "take_seat", "seat": "watcher-2"},
}
BOX = "document.querySelector('.in-place input')"
# The names of those that a finger could not reach without scrolling.
OUT_OF_VIEW = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
  const { left, right, top, bottom } = each.getBoundingClientRect();
  const at = (y) => each.contains(document.elementFromPoint((left + right) / 2, y));
  return !(at(top + 2) && at(bottom - 2));
}).map((each) => each.textContent)"""
BROKEN_WORDS = r"""() => {
  const [texts, broken] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
  for (let node; (node = texts.nextNode()); ) {
    if (node.parentElement.closest(".unseen, svg")) continue;
    for (const { 0: word, index } of node.data.matchAll(/\p{L}+/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
    }
  }
  return broken;
}"""


def told(room):
    return " ".join(line.text for line in room.match.state.gm_feed.lines)


async def each_small_screen(phone):
    for text in ("100%", "200%"):
        await phone.run("size => document.documentElement.style.fontSize = size", text)
        for width, height in ((360, 640), (375, 553), (750, 342)):
            await phone.do(phone.page.set_viewport_size({"width": width, "height": height}))
            await phone.run("new Promise(requestAnimationFrame)")
            yield text, width, height


async def test_the_box_for_a_roll_takes_the_typing_and_a_number_pad(relay, pick_up):
    relay.dice = lambda sides: 1
    page = await pick_up("desk")
    room = await sit_at(relay, page, in_combat(), "pilot-1")
    for name in ("More", "This table", "Roll real dice"):
        await page.tap(name)
    await press(page, ".choices", "Move")
    await page.press("1")
    await page.until(f"{FOCUS} === 'Each die' && document.activeElement.inputMode === 'decimal'")
    await page.do(page.page.keyboard.type("18 19\n"))
    await until(lambda: "18, 19" in told(room))

    await page.until("!document.activeElement.matches('input')")
    await page.press("r")
    await page.until(f"{FOCUS} === 'Roll dice, or write a line'")
    await page.press("Escape")
    assert await page.run(f"[{FOCUS}, document.querySelector('.groups')]") == [None, None]
    await page.do(page.button("X-Card").focus())
    await page.press("Space")
    await until(lambda: room.match.state.pause)


async def test_an_open_value_box_leaves_the_sheet_live(relay, pick_up):
    gm = await pick_up("desk", before=KEEP_THE_SOCKET)
    room = await sit_at(relay, gm, in_combat())
    player = await relay.join(seat="pilot-1")
    await press(gm, ".places", "Conscript")
    await press(gm, ".bars", re.compile("^HP"))
    await gm.until(f"{BOX}.value === '4' && {BOX}.inputMode === 'numeric'")
    await player.do("act", offer="p1.mark", values={"hp": 3})
    await gm.until(f"{BOX}.value === '3'")
    await gm.press("2")
    await player.do("act", offer="p1.pass")
    await gm.sees(re.compile("Pilot 1 · acted"))
    assert await gm.run(f"[{BOX}.value, {BOX} === document.activeElement]") == ["2", True]
    await gm.press("Enter")
    await until(lambda: "Conscript: HP is now 2" in told(room))

    await press(gm, ".bars", re.compile("^HP"))
    await press(gm, ".places", "Grunt 1")
    await gm.until(f"!{BOX} && document.querySelector('.unit-sheet h2').textContent === 'Grunt 1'")
    await press(gm, ".bars", re.compile("^HP"))
    await gm.run("move => socket.send(JSON.stringify(move))", TO_A_WATCHERS_SEAT)
    await gm.until(f"!{BOX} && !document.querySelector('.unit-sheet .bars .fact')")


async def test_a_form_that_another_displaces_keeps_what_was_typed(relay, pick_up):
    gm = await pick_up("desk")
    await sit_at(relay, gm, in_combat())

    hull = """document.querySelector('[aria-label$="its hull"]').value"""

    async def find(words):
        await gm.tap("Find")
        await gm.fill("Find an action", words)
        await gm.press("Enter")

    await find("conscript habits")
    await gm.fill("The name on its hull", "Mother")
    await find("conscript habits")
    await gm.until(f"{hull} === 'Mother'")
    await gm.tap("Close")
    await find("conscript habits")
    await gm.until(f"{hull} === ''")


async def test_a_small_screen_names_the_undo_and_shows_every_target(relay, pick_up):
    table, phone = battle(), await pick_up("small")
    await sit_at(relay, phone, table, table.game.acting)
    await press(phone, ".choices", "Attack")
    await phone.until("document.querySelectorAll('.token.target').length === 4")
    assert await phone.run("document.querySelector('.undo small').textContent") == table.view().undo
    async for screen in each_small_screen(phone):
        assert await phone.run(OUT_OF_VIEW, ".token.target, header .button") == [], screen
        assert await phone.run(BROKEN_WORDS) == [], screen


async def test_a_small_screen_shows_eight_rows_of_a_map_and_breaks_no_word(relay, pick_up):
    phone = await pick_up("small")
    await sit_at(relay, phone, plaza(), "player-1")
    async for screen in each_small_screen(phone):
        for tab in ("Me", "Log", "Dice", "Field"):
            await phone.tap(tab)
            assert await phone.run(BROKEN_WORDS) == [], (tab, screen)
        assert await phone.run(OUT_OF_VIEW, ".map-surface") == [], screen
        height = await phone.run("document.querySelector('.map-surface').clientHeight")
        assert height >= 8 * 22 + 16, screen


async def test_a_double_tap_on_a_square_only_says_what_a_press_would_do(human_relay, pick_up):
    phone = await pick_up("small")
    room = await sit_at(human_relay, phone, plaza(), "player-1")
    box = await phone.do(phone.page.locator('[data-square="B2"]').bounding_box())
    beside = box["x"] + 1.5 * box["width"], box["y"] + box["height"] / 2
    before = room.match.state

    async def tap(times):
        await asyncio.sleep(1)  # Long enough for a person to have seen it.
        for _ in range(times):
            await phone.do(phone.page.touchscreen.tap(*beside))

    await tap(2)
    await phone.sees("Move to C2")
    await asyncio.sleep(1)
    assert room.match.state is before
    await tap(1)
    await until(lambda: "C2" in told(room))
