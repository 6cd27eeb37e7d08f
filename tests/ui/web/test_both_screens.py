"""A window and a page, given the same views and presses, show the same and send the same.

The page sits at a real table. The window is handed each of its views, and what the window would
send is only noted.
"""

import functools
import json
import random

import msgspec
import pytest

from tests.games.breach.map.plaza import plaza
from tests.games.mecha_borg.field import launched
from tests.games.skirmish.front import battle
from tests.ui.player import lay_out, until
from tests.ui.table.helpers import gather
from tests.ui.web.table import sit_at
from ui.table.choice import ChoiceButton
from ui.table.field.token import Token
from ui.table.side.facts import FactButton
from ui.widgets.button import Button

COMMANDS = 7
NOTE_COMMANDS = """
globalThis.sent = [];
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (frame) {
  const { command } = JSON.parse(frame);
  if (command) sent.push(command);
  send.call(this, frame);
};"""
PARTS = {
    "moment": ".table-moment .button",
    "bar": ".table-bar .choices .button",
    "field": ".token",
    "sheet": ".unit-sheet .fact",
}
LABELS = """(parts) => Object.fromEntries(Object.entries(parts).map(([part, selector]) => [
  part,
  [...document.querySelectorAll(selector)].filter((each) => each.offsetParent).map((each) => [
    each.getAttribute("aria-label"),
    part === "bar" ? each.querySelector("small").textContent
      : part === "field" ? each.getAttribute("aria-description") : "",
    each.getAttribute("aria-keyshortcuts") ?? "",
  ]),
]))"""

CLICK = "([all, n]) => document.querySelectorAll(all)[n].click()"


def twelve_foes():
    table = launched(grunt=12)
    table.rng = random.Random(1)
    return table.act("start_combat")


def buttons_of(page):
    lay_out()
    tokens = page.tabletop.places.tokens
    found = {
        "moment": page.moments.findChildren(Button),
        "bar": [each for each in page.bar.choices.widgets if isinstance(each, ChoiceButton)],
        "field": [tokens[id] for id in page.hand.view.board.cards],
        "sheet": page.tabletop.sheet.findChildren(FactButton),
    }
    found["sheet"].sort(key=lambda each: (each.y(), each.x()))
    return {part: [each for each in every if each.isVisible()] for part, every in found.items()}


def label_of(button):
    detail = button.detail if isinstance(button, ChoiceButton | Token) else ""
    return [button.label, detail, button.action.key if button.action else ""]


def choose(window, rng):
    """A part of the screen and a button in it: mostly a choice, and now and then a token."""
    buttons = buttons_of(window)
    part = "moment" if buttons["moment"] else rng.choice(("bar", "bar", "bar", "field"))
    usable = [n for n, each in enumerate(buttons[part]) if not each.hold]
    if part == "field" and window.hand.targets:
        usable = [n for n in usable if buttons[part][n].odds is not None]
    return (part, rng.choice(usable)) if usable else ("field", rng.randrange(len(buttons["field"])))


@pytest.mark.thorough
@pytest.mark.parametrize("position", [twelve_foes, battle, plaza])
async def test_both_screens_show_and_send_the_same(relay, pick_up, arrive, position):
    table, rng = position(), random.Random(position.__name__)
    relay.dice = functools.partial(rng.randint, 1)
    browser = await pick_up("desk", before=NOTE_COMMANDS)
    room = await sit_at(relay, browser, table)
    (player,) = await gather(arrive, game=table.rules.name)
    window, seat, sent = player.window.page, player.shell.seat, []
    seat.send = seat.insist = seat.submit = lambda command, *_: sent.append(command)

    def show_the_window():
        present = frozenset((table.gm, "watcher-1"))
        seat.view = room.match.rules.view(room.match.state, table.gm, None, present)
        seat.changed.emit()

    async def agree():
        async def on_the_page():
            return await browser.run(LABELS, PARTS) | {"sent": await browser.run("sent")}

        labels = {part: [*map(label_of, every)] for part, every in buttons_of(window).items()}
        expected = labels | {"sent": json.loads(msgspec.json.encode(sent))}
        for _ in range(100):
            if await on_the_page() == expected:
                break
        for part, shown in (await on_the_page()).items():
            assert shown == expected[part], part

    show_the_window()
    for _ in range(300):
        await agree()
        if len(sent) == COMMANDS:
            break
        before, count = room.match.state, len(sent)
        if window.bar.entry:
            player.type("3\n")
            await browser.do(browser.page.keyboard.type("3\n"))
        else:
            part, index = choose(window, rng)
            buttons_of(window)[part][index].click()
            await browser.run(CLICK, [PARTS[part], index])
        if len(sent) > count:
            await until(lambda before=before: room.match.state is not before)
            show_the_window()
        if panel := window.tabletop.panel:
            await browser.sees(panel.title.text())
            panel.leave()
            await browser.tap("Close")
    assert len(sent) == COMMANDS, window.hand.cue
