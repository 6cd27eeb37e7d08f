"""Two clumsy players, one at a window and one on a phone, and the one rule for presses.

Each looks, aims at a place, and presses it a moment later with a tap, a run of taps or a long hold.
Often the other acts in that moment. Whatever is pressed must be what they aimed at, and only once.
The time that the rule sees is theirs to move, so a busy machine changes nothing.
"""

import asyncio
import re
from random import Random
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from shiboken6 import isValid

from net import instants
from tests.ui.player import lay_out, until
from ui.table.choice import ChoiceButton
from ui.widgets.button import Button

pytestmark = [pytest.mark.thorough, pytest.mark.timeout(240)]

REACTION_MS, BETWEEN_TAPS_MS, HOLD_S = 150, 140, 0.12
OFF_THE_TABLE = re.compile(
    "Leave|[Ss]ettings|Sound|Save|Copy|Move to|Rehearse|Scenario|Swap|Load|More|Players|Abort"
    "|Pause|X-Card|Lines and|Invite|Edit|Notes|again|Full screen|Watch|watch|seat"
    "|Not yet|Keys|[Cc]all|link|^(Me|Field|Log|Sheet|d[0-9]+)$"
)

WATCH_THE_PAGE = """() => {
  const { prototype } = loader.valuesOf("kit/sight.js").Sight;
  window.clumsy = { now: 1e9, pressed: [], sent: 0 };
  for (const [method, at] of Object.entries({ look: 1, use: 1, aimedAt: 0, touch: 0 })) {
    const real = prototype[method];
    prototype[method] = function (...given) {
      given[at] = clumsy.now;
      return real.apply(this, given);
    };
  }
  const { setTimeout: wait } = window;
  window.setTimeout = (act, ms) => wait(act, ms === 900 ? 30 : ms); // A hold.
  clumsy.name = (each) => each.dataset.meaning ?? each.getAttribute("aria-label");
  for (const type of ["pointerdown", "click"]) {
    document.addEventListener(type, ({ target }) => {
      const button = target.closest("button");
      const counts = button?.matches(".hold") === (type === "pointerdown");
      if (counts) clumsy.pressed.push([clumsy.name(button), button.matches(".repeatable")]);
    }, true);
  }
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (frame) {
    clumsy.sent += JSON.parse(frame).type === "command";
    send.call(this, frame);
  };
}"""
LOOK = """() => {
  for (const each of document.querySelectorAll("[data-unready]")) delete each.dataset.unready;
  return [...document.querySelectorAll("button:enabled")].flatMap((each) => {
    const { left, top, width, height } = each.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    const lit = each.matches(".lit, .cue .hold, .choices *, .target");
    const label = each.getAttribute("aria-label") ?? each.textContent;
    const inView = document.elementFromPoint(x, y)?.closest("button") === each;
    return inView ? [[label, clumsy.name(each), x, y, lit]] : [];
  });
}"""
PASS = """async (ms) => {
  for (const _ of "12") await new Promise(requestAnimationFrame);
  clumsy.now += ms;
}"""


class Aim(NamedTuple):
    label: str
    meaning: str
    x: float
    y: float
    lit: bool


class AtAPhone:
    def __init__(self, phone):
        self.phone = phone

    async def look(self):
        return [Aim(*each) for each in await self.phone.run(LOOK)]

    async def wait(self, ms):
        await self.phone.run(PASS, ms)

    async def touch(self, aim, seconds):
        await self.phone.touch_at(aim.x, aim.y, seconds)

    async def done(self):
        """What was pressed since this was last asked, and how many commands were sent."""
        await self.wait(0)
        return await self.phone.run("[clumsy.pressed.splice(0), [clumsy.sent, clumsy.sent = 0][0]]")


class AtAWindow:
    def __init__(self, player, monkeypatch):
        self.player, self.window = player, player.window
        self.now, self.pressed, self.sent = instants.now(), [], 0
        self._touched = {}
        monkeypatch.setattr("ui.widgets.presses.instants", SimpleNamespace(now=lambda: self.now))
        send = player.shell.seat.send

        def count(*command, **options):
            self.sent += 1
            return send(*command, **options)

        monkeypatch.setattr(player.shell.seat, "send", count)

    async def look(self):
        await self.wait(0)
        places = {
            each: each.mapTo(self.window, each.rect().center())
            for each in self.player.visible(Button)
        }
        return [
            Aim(each.label, each.meaning or each.label, at.x(), at.y(), _inviting(each))
            for each, at in places.items()
            if each.isEnabled() and self.window.childAt(at) is each
        ]

    async def wait(self, ms):
        await asyncio.sleep(0.03)
        lay_out()
        self.window.presses.look()
        self.now += ms

    async def touch(self, aim, seconds):
        at = QPoint(aim.x, aim.y)
        widget = self.window.childAt(at) or self.window
        click = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        click += (widget.mapFrom(self.window, at),)
        if isinstance(widget, Button):
            if widget not in self._touched:
                widget.triggered.connect(lambda: self.pressed.append(self._touched[widget]))
            self._touched[widget] = widget.meaning or widget.label, widget.repeatable
        QTest.mousePress(widget, *click)
        await asyncio.sleep(seconds)
        if isValid(widget):
            QTest.mouseRelease(widget, *click)

    async def done(self):
        done = self.pressed, self.sent
        self.pressed, self.sent = [], 0
        return done


def _inviting(button):
    return button.lit or button.hold or isinstance(button, ChoiceButton)


class Clumsy:
    def __init__(self, screen, rng):
        self.screen, self.rng = screen, rng
        self.sent = self.ignored = 0

    async def press(self, meanwhile=None):
        await self.screen.wait(self.rng.choice([500, 1500]))
        seen = [each for each in await self.screen.look() if not OFF_THE_TABLE.search(each.label)]
        lit = [each for each in seen if each.lit]
        if not seen:
            return
        aim = self.rng.choice(lit if lit and self.rng.random() < 0.7 else seen)
        await self.screen.done()
        if meanwhile:
            await meanwhile.press()
        await self.screen.wait(REACTION_MS)
        taps, seconds = self.rng.choice([(1, 0), (2, 0), (4, 0), (1, HOLD_S), (1, HOLD_S)])
        for _ in range(taps):
            await self.screen.touch(aim, seconds)
            await self.screen.wait(BETWEEN_TAPS_MS)
        pressed, sent = await self.screen.done()
        meant = [name for name, repeatable in pressed if not repeatable]
        assert meant in ([], [aim.meaning]), (aim, taps, pressed)
        assert pressed or not sent, (aim, taps)
        self.sent += sent
        self.ignored += taps - len(pressed)


@pytest.mark.parametrize(
    ("game", "seat", "options"),
    [
        ("blackbox", "mech", {"repair_s": 0.05}),
        ("blackbox", "pilot", {"repair_s": 0.05}),
        ("skirmish", None, {}),
    ],
    ids=["mech", "pilot", "skirmish"],
)
async def test_no_command_is_sent_that_the_player_had_not_been_shown(
    human_eyes, arrive, pick_up, monkeypatch, dice, game, seat, options
):
    dice += Random(2).choices(range(1, 5), k=2000)
    host, invites, rng = arrive(), [], Random(1)
    host.shell.host(game, seat, options, invites.append)
    await until(lambda: invites)
    phone = await (await pick_up()).sit(invites[0])
    await phone.run(WATCH_THE_PAGE)
    players = [Clumsy(AtAWindow(host, monkeypatch), rng), Clumsy(AtAPhone(phone), rng)]
    for _ in range(30):
        rng.shuffle(players)
        await players[0].press(meanwhile=players[1] if rng.random() < 0.5 else None)
    for player in players:
        assert player.sent >= 2 and player.ignored >= 1
