"""A patch bay: five cables, and five sockets whose marks keep changing."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise
from random import Random

from msgspec import Struct
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter, QPen

from sounds.cues import Cue
from ui.blackbox import words
from ui.blackbox.moments import hardware
from ui.blackbox.moments.film import Shape, tint
from ui.blackbox.moments.hardware import at
from ui.blackbox.moments.painter import colour
from ui.blackbox.panels.base import LAMP_STEPS, PIXEL, RepairPanel, clamp
from ui.blackbox.panels.layers import Box, Part, Sprite, stepped
from ui.blackbox.panels.puzzles import Loom
from ui.widgets.paint import SMOOTH

CABLES = range(Loom.SIZE)
NAMES = ("triangle", "square", "circle", "diamond", "cross")

REACH = 44
"""How near is near enough, to take hold of a plug or to push it home."""
MARK_OFFSET = 47
_marked_plug = partial(hardware.plug, marked=True)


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


class Cable(Struct, frozen=True):
    """A parabola, as a slack cable very nearly is. It leans towards its belly."""

    cable: int
    start: complex
    belly: complex
    end: complex
    swinging: bool

    @property
    def box(self) -> Box:
        """The curve stays within its ends, and the points half way from them to its belly."""
        start, belly, end = self.start, self.belly, self.end
        hull = (start, (start + belly) / 2, (end + belly) / 2, end)
        xs, ys = [point.real for point in hull], [point.imag for point in hull]
        return min(xs) - 8, min(ys) - 8, max(xs) + 8, max(ys) + 10

    def paint(self, painter: QPainter) -> None:
        start, belly, end = self.start, self.belly, self.end
        weights = _parabola(24 if self.swinging else 60)
        curve = [a * start + b * belly + c * end for a, b, c in weights]
        # Qt strokes separate lines many times faster than a joined path.
        run = [QLineF(a.real, a.imag, b.real, b.imag) for a, b in pairwise(curve)]
        sheath, shine = _pens(self.cable)
        painter.translate(0, 1.5)
        painter.setRenderHint(SMOOTH, not self.swinging)  # A dark edge in motion needs none.
        painter.setPen(sheath)
        painter.drawLines(run)
        painter.translate(0, -1.5)
        painter.setRenderHint(SMOOTH)
        painter.setPen(shine)
        painter.drawLines(run)


@cache
def _parabola(steps: int) -> list[tuple[float, float, float]]:
    return [((1 - t) ** 2, 2 * t * (1 - t), t * t) for t in (n / steps for n in range(steps + 1))]


@cache
def _pens(cable: int) -> tuple[QPen, QPen]:
    ink = hardware.CABLE_INKS[cable]
    return QPen(colour(tint(ink, 0.36, "black")), 11), QPen(colour(tint(ink, 0.82, "black")), 5.5)


class Cables(RepairPanel):
    hint = words.CABLES_HINT
    manual = words.CABLES_MANUAL.format(choose="Up and Down", back="Left")
    choices = CABLES
    puzzle: Loom

    def build(self, rng: Random) -> None:
        self.puzzle = Loom(rng)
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
            self._take(self.chosen)
        elif across < 0 and held is not None:
            self._drop(held)
        elif down:
            self.chosen = (self.chosen + down) % Loom.SIZE
            self.sounded.emit(Cue.CLICK)
        self._reach_for_row()

    def enter(self) -> None:
        if self.puzzle.held is None:
            self._take(self.chosen)
        else:
            self._plug(self.puzzle.held, self.chosen)
        self._reach_for_row()

    def describe(self, row: int) -> str:
        """A cable or, while one is held, a socket."""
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
            self.chosen = near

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
        self.chosen = cable
        self.sounded.emit(Cue.CLICK)

    def _plug(self, cable: int, number: int) -> None:
        self.puzzle.plug(number)
        self.chosen = cable
        self.sounded.emit(Cue.PLUG)
        if not self._is_right(number):
            self.sounded.emit(Cue.TRIP)
            self.spark(self._sockets[number])
        self.check_work()

    def _reach_for_row(self) -> None:
        self.hand = source(self.chosen) if self.puzzle.held is None else socket(self.chosen) - 0.075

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
        in_hand = cable == self.puzzle.held and not self.mirror  # A mirror eases between snapshots.
        slack.end = self.ease(slack.end, end, 0.99 if in_hand else 0.55, PIXEL)
        rest = self._belly(cable, slack.end)
        slack.swing = 0.62**self.pace * slack.swing + 0.32 * self.pace * (rest - slack.belly)
        slack.belly += slack.swing * self.pace
        if self.calm or abs(slack.swing) + abs(rest - slack.belly) < 2 * PIXEL:
            slack.belly, slack.swing = rest, 0
        self._cables[cable] = self._cable(cable)
        return bool(slack.swing) or slack.end != end

    def fittings(self) -> Iterator[Shape]:
        strip, jack = hardware.strip(112, self.area.height()), hardware.jack()
        for column, side in ((source, -1), (socket, 1)):
            yield at(self.locate(column(Loom.SIZE // 2)) + side * 20, strip)
            yield from (at(self.locate(column(row)), jack) for row in CABLES)
            for row in CABLES[1:]:
                between = self.locate(column(row) - 0.0975j) + side * 67
                yield at(between, hardware.screw(3, turn=50 * row))
        louvres = hardware.louvres(self.area.width() * 0.115, count=7)
        yield from (at(self.locate(x + 0.07j), louvres) for x in (0.36, 0.5, 0.64))
        for cable in CABLES:
            yield at(self._sources[cable] - MARK_OFFSET, hardware.mark(cable, power=0))
            yield at(self.locate(clip(cable)), hardware.clip())

    def resting(self) -> list[Part]:
        column, side = (self._sources, -1) if self.puzzle.held is None else (self._sockets, 1)
        cursor = self.cursor_at(column[self.chosen] + side * 20, 100, 52)
        return [*self._marks, *cursor, *self._parts_of(self._stack[: self._at_rest()])]

    def moving(self) -> list[Part]:
        return self._parts_of(self._stack[self._at_rest() :])

    def _at_rest(self) -> int:
        """How many cables lie still, from the bottom of the stack up. The top one may be moving."""
        return min(map(self._stack.index, self._stirred), default=Loom.SIZE - 1)

    def _parts_of(self, cables: list[int]) -> list[Part]:
        return [part for cable in cables for part in self._cables[cable]]

    def _mark(self, number: int) -> Sprite:
        measures = self.puzzle.marks[number], stepped(self._lit[number], LAMP_STEPS)
        return Sprite(self._sockets[number] + MARK_OFFSET, hardware.mark, measures)

    def _cable(self, cable: int) -> tuple[Part, ...]:
        slack, start = self._slack[cable], self._sources[cable]
        belly, end = self.locate(slack.belly), self.locate(slack.end)
        return (
            Cable(cable, start, belly, end, bool(slack.swing)),
            Sprite(start, hardware.plug, (cable,)),
            Sprite(end, _marked_plug, (cable,)),
        )
