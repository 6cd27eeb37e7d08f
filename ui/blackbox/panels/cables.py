"""A patch bay: five cables, and five sockets whose marks keep changing."""

import math
from dataclasses import dataclass
from functools import partial
from random import Random

from PySide6.QtGui import QPainter

from sounds.cues import Cue
from ui.blackbox import words
from ui.blackbox.panels.base import PIXEL, Control, RepairPanel, clamp
from ui.blackbox.panels.cable_parts import COLOURS, NAMES, Cable, Mark, Plug, paint_jack, paint_mark
from ui.blackbox.panels.hardware import (
    LAMP_STEPS,
    Cursor,
    around,
    block,
    raised,
    screw,
    steel,
    sunken,
)
from ui.blackbox.panels.layers import Part, Sprite, stepped
from ui.blackbox.panels.puzzles import Loom

CABLES = range(Loom.SIZE)

REACH = 44
"""How near is near enough, to take hold of a plug or to push it home."""
MARK_OFFSET = 47


def source(cable: int) -> complex:
    return complex(0.115, 0.11 + 0.195 * cable)


def socket(number: int) -> complex:
    return source(number) + 0.77


def clip(cable: int) -> complex:
    """Where a loose plug comes to rest."""
    return complex(0.68 - 0.1 * cable, 0.93)


def _nearest(point: complex, points: list[complex]) -> int | None:
    distances = [abs(each - point) for each in points]
    return distances.index(least) % Loom.SIZE if (least := min(distances)) < REACH else None


@dataclass
class Slack:
    """How one cable hangs just now, in places."""

    end: complex
    belly: complex
    swing: complex = 0


class Cables(RepairPanel):
    hint = words.CABLES_HINT
    manual = words.CABLES_MANUAL.format(choose="Up and Down", back="Left")
    puzzle: Loom

    def build(self, rng: Random) -> None:
        self.puzzle = Loom(rng)
        self._row = 0
        self._taken_at: complex | None = None
        self._lit = [float(self._is_right(number)) for number in CABLES]
        ends = [self._end(cable) for cable in CABLES]
        self._slack = [Slack(end, self._belly(cable, end)) for cable, end in enumerate(ends)]
        self._stack = sorted(CABLES, key=lambda cable: cable not in self.puzzle.plugged)
        self._seen: list[int] = []
        """The puzzle as it was when the last frame was drawn."""
        self._stirred: set[int] = set()
        self._fading = False

    def lay_out(self) -> None:
        self._sources = [self.locate(source(cable)) for cable in CABLES]
        self._sockets = [self.locate(socket(number)) for number in CABLES]
        self._marks = [*map(self._mark, CABLES)]
        self._cables = [*map(self._cable, CABLES)]

    def step(self, across: int, down: int) -> None:
        held = self.puzzle.held
        if across > 0 and held is None and not self.settling:
            self._take(self._row)
        elif across < 0 and held is not None:
            self._drop(held)
        elif down:
            self._row = (self._row + down) % Loom.SIZE
            self.sounded.emit(Cue.CLICK)
        self._reach_for_row()

    def enter(self) -> None:
        if self.puzzle.held is None:
            self._take(self._row)
        else:
            self._plug(self.puzzle.held, self._row)
        self._reach_for_row()

    def describe(self) -> str:
        return self._describe(self._row)

    def controls(self) -> list[Control]:
        """The cables or, while one is held, the sockets."""
        return [Control(self._describe(row), partial(self._enter_at, row)) for row in CABLES]

    def _enter_at(self, row: int) -> None:
        self._row = row
        self.enter()

    def _describe(self, row: int) -> str:
        loom = self.puzzle
        if loom.held is not None:
            has = loom.plugged[row]
            filling = "empty" if has is None else f"has the {NAMES[has]} cable"
            cable, mark = NAMES[loom.held], NAMES[loom.marks[row]]
            return words.CABLE_HELD.format(cable=cable, mark=mark, filling=filling)
        if (number := loom.socket_of(row)) is None:
            return words.CABLE_LOOSE.format(cable=NAMES[row].title())
        verdict = "right" if self._is_right(number) else "wrong"
        return words.CABLE_PLUGGED.format(cable=NAMES[row].title(), verdict=verdict)

    def hover(self, point: complex) -> None:
        near = self._cable_near(point) if self.puzzle.held is None else self._socket_near(point)
        if near is not None:
            self._row = near

    def press(self, point: complex) -> None:
        self._taken_at = None
        if self.puzzle.held is None and (cable := self._cable_near(point)) is not None:
            self._take(cable)
            self._taken_at = point

    def release(self, point: complex) -> None:
        held = self.puzzle.held
        clicked = self._taken_at is not None and abs(point - self._taken_at) < REACH / 4
        if held is None or clicked:  # A click leaves the cable in the hand until the next.
            return
        if (number := self._socket_near(point)) is None:
            self._drop(held)
        else:
            self._plug(held, number)

    def renew(self) -> None:
        super().renew()
        for number, cable in enumerate(self.puzzle.plugged):
            if cable is None:
                self.spark(self._sockets[number])

    def _take(self, cable: int) -> None:
        self.sounded.emit(Cue.CLICK if self.puzzle.socket_of(cable) is None else Cue.UNPLUG)
        self.puzzle.take(cable)

    def _drop(self, cable: int) -> None:
        self.puzzle.drop()
        self._row = cable
        self.sounded.emit(Cue.CLICK)

    def _plug(self, cable: int, number: int) -> None:
        self.puzzle.plug(number)
        self._row = cable
        self.sounded.emit(Cue.PLUG)
        if not self._is_right(number):
            self.sounded.emit(Cue.TRIP)
            self.spark(self._sockets[number])
        self.check_work()

    def _reach_for_row(self) -> None:
        self.hand = source(self._row) if self.puzzle.held is None else socket(self._row) - 0.075

    def _is_right(self, number: int) -> bool:
        return self.puzzle.plugged[number] == self.puzzle.marks[number]

    def _socket_near(self, point: complex) -> int | None:
        return _nearest(point, self._sockets)

    def _cable_near(self, point: complex) -> int | None:
        return _nearest(point, [self.locate(self._end(cable)) for cable in CABLES] + self._sources)

    def _end(self, cable: int) -> complex:
        if cable == self.puzzle.held:
            return complex(self.hand.real, clamp(self.hand.imag, 0.03, 0.97))
        number = self.puzzle.socket_of(cable)
        return clip(cable) if number is None else socket(number)

    def _belly(self, cable: int, end: complex) -> complex:
        """It sags under its own weight, but never through the foot of the panel."""
        start = source(cable)
        middle = (start + end) / 2
        floor = 0.99 - 0.008 * cable
        lowest = floor + math.sqrt(max((floor - start.imag) * (floor - end.imag), 0))
        sag = 0.42 + 0.06 * (cable * 2 % 5)
        return complex(middle.real, min(middle.imag + sag, lowest))

    def advance(self) -> None:
        held = self.puzzle.held
        if (numbers := self.puzzle.numbers()) != self._seen:
            self._seen, self._stirred, self._fading = numbers, set(CABLES), True
            # Loose plugs lie on top, where they can be seen, and the one in the hand above them.
            self._stack.sort(key=lambda cable: (cable == held, cable not in self.puzzle.plugged))
        if held is not None:
            self._stirred.add(held)
        self._stirred = {cable for cable in self._stirred if self._swing(cable)}
        if self._fading:
            wanted = [float(self._is_right(number)) for number in CABLES]
            self._lit = [*map(self.ease, self._lit, wanted)]
            self._marks, self._fading = [*map(self._mark, CABLES)], self._lit != wanted

    def _swing(self, cable: int) -> bool:
        """Whether it has further to go."""
        slack, end = self._slack[cable], self._end(cable)
        in_hand = cable == self.puzzle.held and not self.mirror  # The camera sends few pictures.
        slack.end = self.ease(slack.end, end, 0.99 if in_hand else 0.55, PIXEL)
        rest = self._belly(cable, slack.end)
        slack.swing = 0.62**self.pace * slack.swing + 0.32 * self.pace * (rest - slack.belly)
        slack.belly += slack.swing * self.pace
        if self.calm or abs(slack.swing) + abs(rest - slack.belly) < 2 * PIXEL:
            slack.belly, slack.swing = rest, 0
        self._cables[cable] = self._cable(cable)
        return bool(slack.swing) or slack.end != end

    def paint_fittings(self, painter: QPainter) -> None:
        height = self.area.height()
        for column, side in ((source, -1), (socket, 1)):
            middle = self.locate(column(Loom.SIZE // 2)) + side * 20
            raised(painter, around(middle, 112, height), 6, 0.08)
            for row in CABLES:
                paint_jack(painter, self.locate(column(row)))
            for row in CABLES[1:]:
                screw(painter, self.locate(column(row) - 0.0975j) + side * 67, 3)
        for row in range(7):
            for x in (0.36, 0.5, 0.64):
                louvre = self.locate(complex(x, 0.07)) + 15j * row
                sunken(painter, around(louvre, self.area.width() * 0.115, 4), 2)
        for cable in CABLES:
            window = self.locate(source(cable)) - MARK_OFFSET
            sunken(painter, around(window, 30), 4)
            paint_mark(painter, cable, window, 9, COLOURS[cable])
            block(painter, around(self.locate(clip(cable)), 40, 14), 3, steel(0.35), steel(0.08))

    def resting(self) -> list[Part]:
        parts: list[Part] = [*self._marks]
        if not self.mirror:
            column, side = (self._sources, -1) if self.puzzle.held is None else (self._sockets, 1)
            parts.append(Sprite(Cursor(100, 52, self.hasFocus()), column[self._row] + side * 20))
        return parts + self._parts_of(self._stack[: self._at_rest()])

    def moving(self) -> list[Part]:
        return self._parts_of(self._stack[self._at_rest() :])

    def _at_rest(self) -> int:
        """How many cables lie still, from the bottom of the stack up. The top one may be moving."""
        return min(map(self._stack.index, self._stirred), default=Loom.SIZE - 1)

    def _parts_of(self, cables: list[int]) -> list[Part]:
        return [part for cable in cables for part in self._cables[cable]]

    def _mark(self, number: int) -> Sprite:
        mark = Mark(self.puzzle.marks[number], stepped(self._lit[number], LAMP_STEPS))
        return Sprite(mark, self._sockets[number] + MARK_OFFSET)

    def _cable(self, cable: int) -> tuple[Part, ...]:
        slack, start = self._slack[cable], self._sources[cable]
        belly, end = self.locate(slack.belly), self.locate(slack.end)
        return (
            Cable(cable, start, belly, end, bool(slack.swing)),
            Sprite(Plug(cable, marked=False), start),
            Sprite(Plug(cable, marked=True), end),
        )
