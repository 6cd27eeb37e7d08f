"""A patch bay: five cables, and five sockets whose marks keep changing."""

import cmath
import math
from dataclasses import dataclass
from functools import cache
from random import Random

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen

from sounds.cues import Cue
from ui.cockpit.panels.base import RepairPanel, clamp
from ui.cockpit.panels.hardware import (
    LAMP_STEPS,
    Cursor,
    around,
    at,
    block,
    disc,
    glow,
    line,
    raised,
    screw,
    segments,
    steel,
    sunken,
)
from ui.cockpit.panels.layers import Box, Part, Sprite, box_about, stepped
from ui.cockpit.panels.puzzles import Loom
from ui.theme import AMBER, BLACK, BLUE, BONE, GREEN, RED, tint
from ui.widgets.paint import SMOOTH

COLOURS = (AMBER, RED, GREEN, BLUE, BONE)
NAMES = ("triangle", "square", "circle", "diamond", "cross")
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


def shade(cable: int, light: float) -> QColor:
    return tint(COLOURS[cable], light, BLACK)


def paint_mark(painter: QPainter, cable: int, centre: complex, size: float, ink: QColor) -> None:
    name = NAMES[cable]
    if name == "circle":
        disc(painter, centre, size * 0.85, ink)
    elif name == "cross":
        for arm in (size * 0.95, size * 0.95j):
            line(painter, centre - arm, centre + arm, ink, size * 0.6)
    else:
        corners = {
            "triangle": (-0.95j, 1 + 0.75j, -1 + 0.75j),
            "square": (0.75 + 0.75j, 0.75 - 0.75j, -0.75 - 0.75j, -0.75 + 0.75j),
            "diamond": (1.1j, 0.9, -1.1j, -0.9),
        }[name]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        painter.drawPolygon([at(centre + corner * size) for corner in corners])


def paint_jack(painter: QPainter, centre: complex) -> None:
    painter.setPen(QPen(BLACK, 1))
    painter.setBrush(steel(0.2))
    painter.drawPolygon([at(centre + cmath.rect(24, math.tau * n / 6)) for n in range(6)])
    disc(painter, centre, 19, steel(0.62), steel(0.2), steel(0.1))
    disc(painter, centre, 15, BLACK, steel(0.3))
    disc(painter, centre, 12, BLACK)
    disc(painter, centre, 3.5, tint(AMBER, 0.3))


class Mark(Struct, frozen=True):
    """The window beside a socket, which lights when it has the right cable."""

    cable: int
    power: float

    @property
    def box(self) -> Box:
        return box_about(0, 56, 56)

    def paint(self, painter: QPainter) -> None:
        colour = COLOURS[self.cable]
        sunken(painter, around(0, 30), 4, tint(colour, 0.25 * self.power))
        glow(painter, 0, 28, colour, 0.45 * self.power)
        paint_mark(painter, self.cable, 0, 9, tint(colour, 0.7 + 0.3 * self.power))


class Plug(Struct, frozen=True):
    cable: int
    marked: bool

    @property
    def box(self) -> Box:
        return box_about(1j, 32, 32)

    def paint(self, painter: QPainter) -> None:
        disc(painter, 1j, 15.5, shade(self.cable, 0.4))
        disc(painter, 0, 12.5, shade(self.cable, 0.92))
        if self.marked:
            paint_mark(painter, self.cable, 0, 7, shade(self.cable, 0.12))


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
        weights = _parabola(14 if self.swinging else 60)
        run = segments([a * start + b * belly + c * end for a, b, c in weights])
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
    return QPen(shade(cable, 0.36), 11), QPen(shade(cable, 0.82), 5.5)


@dataclass
class Slack:
    """How one cable hangs just now, in places."""

    end: complex
    belly: complex
    swing: complex = 0


class Cables(RepairPanel):
    kind = "cables"
    hint = "Plug each cable in at its mark. Drag, or ↑ ↓ and Enter."
    manual = (
        "Plug each cable into the socket with its mark. Up and Down choose a cable, and Enter "
        "takes it. Then Up and Down choose a socket, and Enter plugs it in, or Left lets it go."
    )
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
        loom, row = self.puzzle, self._row
        if loom.held is not None:
            has = loom.plugged[row]
            filling = "empty" if has is None else f"has the {NAMES[has]} cable"
            return f"Holding {NAMES[loom.held]}. Socket marked {NAMES[loom.marks[row]]}, {filling}."
        if (number := loom.socket_of(row)) is None:
            return f"{NAMES[row].title()} cable, loose."
        verdict = "right" if self._is_right(number) else "wrong"
        return f"{NAMES[row].title()} cable, in the {verdict} socket."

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
        slack.end = self.ease(slack.end, end, 0.8 if cable == self.puzzle.held else 0.5)
        rest = self._belly(cable, slack.end)
        slack.swing = 0.62**self.pace * slack.swing + 0.32 * self.pace * (rest - slack.belly)
        slack.belly += slack.swing * self.pace
        if self.calm or abs(slack.swing) + abs(rest - slack.belly) < 0.005:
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
        """How many cables lie still, from the bottom of the stack up. The top one is let off."""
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
