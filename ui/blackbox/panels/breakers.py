"""Two buses of breakers, each of which throws its neighbours."""

from collections.abc import Iterator
from random import Random

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from sounds.cues import Cue
from ui.blackbox import words
from ui.blackbox.moments import hardware
from ui.blackbox.moments.film import Shape
from ui.blackbox.moments.hardware import at
from ui.blackbox.panels.base import RepairPanel
from ui.blackbox.panels.layers import Part, Sprite, stepped
from ui.blackbox.panels.lettering import engrave
from ui.blackbox.panels.puzzles import Bank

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


class Breakers(RepairPanel):
    hint = words.BREAKERS_HINT
    manual = words.BREAKERS_MANUAL
    choices = BREAKERS
    puzzle: Bank

    def build(self, rng: Random) -> None:
        self.puzzle = Bank(rng)
        self._shown_breaker = 0
        self._up = [float(on) for on in self.puzzle.on]

    def lay_out(self) -> None:
        self._height = min(self.area.height() * 0.44, 172)
        self._centres = [self.locate(place(breaker)) for breaker in BREAKERS]
        self._levers = [*map(self._lever, BREAKERS)]
        self._links = {pair: self._link(*pair) for pair in PAIRS}

    def step(self, across: int, down: int) -> None:
        row, column = divmod(self.chosen, Bank.COLUMNS)
        self.chosen = self.puzzle.row((row + down) % Bank.ROWS)[(column + across) % Bank.COLUMNS]
        self.hand = place(self.chosen)
        self.sounded.emit(Cue.CLICK)

    def enter(self) -> None:
        self.hand = place(self.chosen)
        self._throw()

    def describe(self, breaker: int) -> str:
        on = self.puzzle.on
        row = self.puzzle.row(breaker // Bank.COLUMNS)
        off = ", ".join(str(n) for n, each in enumerate(row, 1) if not on[each])
        state = "on" if on[breaker] else "off"
        return words.BREAKER.format(breaker=label(breaker), state=state, off=off or "none")

    def hover(self, point: complex) -> None:
        if (breaker := self._breaker_at(point)) is not None:
            self.chosen = breaker

    def press(self, point: complex) -> None:
        if self._breaker_at(point) is not None:
            self._throw()

    def _throw(self) -> None:
        bank = self.puzzle
        bank.throw(self.chosen)
        self.sounded.emit(Cue.BREAKER)
        tripped = [n for n in bank.linked(self.chosen) if n != self.chosen and not bank.on[n]]
        if tripped:
            self.sounded.emit(Cue.TRIP)
            self.spark(self.locate((place(self.chosen) + place(tripped[0])) / 2))
        self.check_work()

    def _breaker_at(self, point: complex) -> int | None:
        for breaker, centre in enumerate(self._centres):
            offset = point - centre
            if abs(offset.real) < BODY / 2 + 6 and abs(offset.imag) < self._height / 2:
                return breaker
        return None

    def advance(self) -> None:
        stirred = {self._shown_breaker} ^ {self.chosen}
        self._shown_breaker = self.chosen
        for breaker, on in enumerate(self.puzzle.on):
            if self._up[breaker] != on:
                share = 0.9 if breaker == self.chosen else 0.75  # The neighbours follow.
                self._up[breaker] = self.ease(self._up[breaker], float(on), share)
                self._levers[breaker] = self._lever(breaker)
                stirred.add(breaker)
        for pair in PAIRS:
            if not stirred.isdisjoint(pair):
                self._links[pair] = self._link(*pair)

    def fittings(self) -> Iterator[Shape]:
        for row in range(Bank.ROWS):
            middle = self._centres[self.puzzle.row(row)[Bank.COLUMNS // 2]]
            yield at(middle, hardware.bus(self.area.width(), self._height, roomy=True))
        body = hardware.breaker(BODY, self._height)
        yield from (at(centre, body) for centre in self._centres)

    def paint_labels(self, painter: QPainter) -> None:
        for breaker, centre in enumerate(self._centres):
            box = QRectF(centre.real - BODY / 2, centre.imag + self._height / 2 - 30, BODY, 30)
            engrave(painter, box, label(breaker))

    def moving(self) -> list[Part]:
        cursor = self.cursor_at(self._centres[self.chosen], BODY + 12, self._height + 12)
        return [*self._levers, *self._links.values(), *cursor]

    def _lever(self, breaker: int) -> Sprite:
        up = stepped(self._up[breaker], THROW_STEPS)
        return Sprite(self._centres[breaker], hardware.lever, (BODY, self._height, up))

    def _link(self, left: int, right: int) -> Sprite:
        start, end = self._centres[left], self._centres[right]
        width = round(abs(end - start) - BODY, 2)
        live = stepped(min(self._up[left], self._up[right]), THROW_STEPS)
        chosen = self.chosen in (left, right) and not self.mirror
        return Sprite((start + end) / 2, hardware.link, (width, live, chosen))
