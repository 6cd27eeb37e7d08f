"""Two buses of breakers, each of which throws its neighbours."""

from functools import partial
from random import Random

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPen

from sounds.cues import Cue
from ui.blackbox import words
from ui.blackbox.panels.base import Control, RepairPanel
from ui.blackbox.panels.hardware import (
    Cursor,
    around,
    block,
    engrave,
    lamp,
    line,
    raised,
    screw,
    segments,
    steel,
    sunken,
    veil,
)
from ui.blackbox.panels.layers import Box, Part, Sprite, box_about, stepped
from ui.blackbox.panels.puzzles import Bank
from ui.look.theme import AMBER, BLACK, GREEN, RED, tint

BUSES = "AB"
BREAKERS = range(Bank.SIZE)
PAIRS = [(breaker - 1, breaker) for breaker in BREAKERS if breaker % Bank.COLUMNS]
"""Neighbours, which a bus links."""
BODY = 74
"""The width of a breaker."""
THROW_STEPS = 10


def place(breaker: int) -> complex:
    row, column = divmod(breaker, Bank.COLUMNS)
    return complex(0.09 + 0.82 * column / (Bank.COLUMNS - 1), 0.245 + 0.51 * row)


def label(breaker: int) -> str:
    row, column = divmod(breaker, Bank.COLUMNS)
    return f"{BUSES[row]}{column + 1}"


def slot(centre: complex, height: float) -> QRectF:
    return around(centre + 1j, 36, height - 66)


class Lever(Struct, frozen=True):
    """Up is on. Down uncovers a red flag."""

    height: float
    up: float

    @property
    def box(self) -> Box:
        return box_about(-12j, 56, self.height - 10)

    def paint(self, painter: QPainter) -> None:
        up, pivot = self.up, 1j
        travel = slot(0, self.height).height() / 2 - 10
        tip = pivot + travel * (1 - 2 * up) * 1j
        painter.fillRect(around(pivot - travel * 1j, 26, 10), tint(RED, 0.85 * (1 - up)))
        stem = around((pivot + tip) / 2, 18, abs(tip - pivot) + 8)
        block(painter, stem, 2, steel(0.1 + 0.25 * (1 - up)), steel(0.1 + 0.25 * up))
        painter.fillRect(around(tip + 7j, 42, 18), veil(BLACK, 0.55))
        light = 0.55 + 0.45 * up
        block(painter, around(tip, 48, 20), 4, steel(light), steel(light * 0.6), steel(light * 0.3))
        for rib in (-4j, 0j, 4j):
            line(painter, tip + rib - 17, tip + rib + 17, veil(BLACK, 0.4), 1.2)
        lamp(painter, (17 - self.height / 2) * 1j, tint(GREEN, up, RED), up)


class Link(Struct, frozen=True):
    """The bus between two breakers: lit where it is live, and edged where they move together."""

    width: float
    live: float
    chosen: bool

    @property
    def box(self) -> Box:
        return box_about(0, self.width + 2, 24)

    def paint(self, painter: QPainter) -> None:
        copper = (tint(AMBER, share * (0.4 + 0.6 * self.live)) for share in (1, 0.7, 0.3))
        block(painter, around(0, self.width, 10), 0, *copper)
        if self.chosen:
            painter.setPen(QPen(AMBER, 1.5))
            for edge in (-10j, 10j):
                painter.drawLines(segments([edge - self.width / 2 + 1, edge + self.width / 2 - 1]))


class Breakers(RepairPanel):
    hint = words.BREAKERS_HINT
    manual = words.BREAKERS_MANUAL
    puzzle: Bank

    def build(self, rng: Random) -> None:
        self.puzzle = Bank(rng)
        self._breaker = self._shown_breaker = 0
        self._up = [float(on) for on in self.puzzle.on]

    def lay_out(self) -> None:
        self._height = min(self.area.height() * 0.44, 172)
        self._centres = [self.locate(place(breaker)) for breaker in BREAKERS]
        self._levers = [*map(self._lever, BREAKERS)]
        self._links = {pair: self._link(*pair) for pair in PAIRS}

    def step(self, across: int, down: int) -> None:
        row, column = divmod(self._breaker, Bank.COLUMNS)
        self._breaker = self.puzzle.row((row + down) % Bank.ROWS)[(column + across) % Bank.COLUMNS]
        self.hand = place(self._breaker)
        self.sounded.emit(Cue.CLICK)

    def enter(self) -> None:
        self.hand = place(self._breaker)
        self._throw()

    def describe(self) -> str:
        return self._describe(self._breaker)

    def controls(self) -> list[Control]:
        return [Control(self._describe(each), partial(self._enter_at, each)) for each in BREAKERS]

    def _enter_at(self, breaker: int) -> None:
        self._breaker = breaker
        self.enter()

    def _describe(self, breaker: int) -> str:
        on = self.puzzle.on
        row = self.puzzle.row(breaker // Bank.COLUMNS)
        off = ", ".join(str(n) for n, each in enumerate(row, 1) if not on[each])
        state = "on" if on[breaker] else "off"
        return words.BREAKER.format(breaker=label(breaker), state=state, off=off or "none")

    def hover(self, point: complex) -> None:
        if (breaker := self._breaker_at(point)) is not None:
            self._breaker = breaker

    def press(self, point: complex) -> None:
        if self._breaker_at(point) is not None:
            self._throw()

    def _throw(self) -> None:
        bank = self.puzzle
        bank.throw(self._breaker)
        self.sounded.emit(Cue.BREAKER)
        tripped = [n for n in bank.linked(self._breaker) if n != self._breaker and not bank.on[n]]
        if tripped:
            self.sounded.emit(Cue.TRIP)
            self.spark(self.locate((place(self._breaker) + place(tripped[0])) / 2))
        self.check_work()

    def _breaker_at(self, point: complex) -> int | None:
        for breaker, centre in enumerate(self._centres):
            offset = point - centre
            if abs(offset.real) < BODY / 2 + 6 and abs(offset.imag) < self._height / 2:
                return breaker
        return None

    def advance(self) -> None:
        stirred = {self._shown_breaker} ^ {self._breaker}
        self._shown_breaker = self._breaker
        for breaker, on in enumerate(self.puzzle.on):
            if self._up[breaker] != on:
                share = 0.9 if breaker == self._breaker else 0.75  # The neighbours follow.
                self._up[breaker] = self.ease(self._up[breaker], float(on), share)
                self._levers[breaker] = self._lever(breaker)
                stirred.add(breaker)
        for pair in PAIRS:
            if not stirred.isdisjoint(pair):
                self._links[pair] = self._link(*pair)

    def paint_fittings(self, painter: QPainter) -> None:
        height, width = self._height, self.area.width()
        for row in range(Bank.ROWS):
            middle = self.locate(place(self.puzzle.row(row)[Bank.COLUMNS // 2]))
            sunken(painter, around(middle, width, height * 0.7), 5)
            for rail in (middle - height * 0.24j, middle + height * 0.24j):
                block(painter, around(rail, width - 8, 12), 1, steel(0.3), steel(0.08))
                for side in (-1, 1):
                    screw(painter, rail + side * (width / 2 - 13), 3.5)
        for breaker, centre in enumerate(self._centres):
            raised(painter, around(centre, BODY, height), 5, 0.14)
            sunken(painter, slot(centre, height), 3)
            engrave(painter, around(centre + (height / 2 - 15) * 1j, BODY, 30), label(breaker))
            for side in (-26, 26):
                screw(painter, centre + side - (height / 2 - 11) * 1j, 3)

    def moving(self) -> list[Part]:
        parts: list[Part] = [*self._levers, *self._links.values()]
        if not self.mirror:
            cursor = Cursor(BODY + 12, self._height + 12, self.hasFocus())
            parts.append(Sprite(cursor, self._centres[self._breaker]))
        return parts

    def _lever(self, breaker: int) -> Sprite:
        up = stepped(self._up[breaker], THROW_STEPS)
        return Sprite(Lever(self._height, up), self._centres[breaker])

    def _link(self, left: int, right: int) -> Sprite:
        start, end = self._centres[left], self._centres[right]
        live = stepped(min(self._up[left], self._up[right]), THROW_STEPS)
        chosen = self._breaker in (left, right) and not self.mirror
        return Sprite(Link(round(abs(end - start) - BODY, 2), live, chosen), (start + end) / 2)
