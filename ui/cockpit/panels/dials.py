"""An oscilloscope, and three dials that bring its wave onto a ghost."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QWheelEvent

from sounds.cues import Cue
from ui.cockpit.panels.base import RepairPanel
from ui.cockpit.panels.hardware import (
    Cursor,
    Lamp,
    around,
    block,
    disc,
    engrave,
    line,
    raised,
    screw,
    segments,
    steel,
    sunken,
    veil,
)
from ui.cockpit.panels.layers import Part
from ui.cockpit.panels.puzzles import Tuner
from ui.theme import AMBER, BLACK, BONE, DIM, GREEN, tint
from ui.widgets.paint import RIGHT

NAMES = ("GAIN", "RATE", "PHASE")
DIALS = range(Tuner.DIALS)
LAST = Tuner.NOTCHES - 1
OVERTONES = ((0.0, 0.0), (0.4, 0.0), (0.0, 0.3), (-0.3, 0.22))
"""For each shape of wave, its second and third harmonics."""

SWEEP = math.radians(270)
DRAG = 14
"""How far the pointer travels for one notch."""
WHEEL_NOTCH = 120
GLASS = tint(GREEN, 0.05)


def place(dial: int) -> complex:
    return complex(0.215 + 0.335 * dial, 0.83)


def pointing(share: float) -> complex:
    """The way that a dial points, that share of the way between its stops."""
    return -1j * cmath.rect(1, SWEEP * (share - 0.5))


@dataclass(frozen=True)
class Wave:
    """Its gain, rate and phase are each a share of a dial's travel."""

    centre: complex
    width: float
    height: float
    shape: int
    dials: tuple[float, ...]

    @property
    def _reach(self) -> float:
        return self.height * (0.08 + 0.3 * self.dials[0])

    @property
    def box(self) -> QRectF:
        return around(self.centre, self.width + 12, 2.4 * self._reach + 12)

    def points(self, count: int) -> list[complex]:
        _, rate, phase = self.dials
        second, third = OVERTONES[self.shape]
        turns, shift, reach = math.tau * (1.5 + 2.4 * rate), 5 * (phase - 0.5), self._reach
        reach /= 1 + 0.3 * (abs(second) + abs(third))
        points = []
        for n in range(count + 1):
            across = n / count - 0.5
            angle = turns * across - shift
            rise = math.sin(angle) + second * math.sin(2 * angle) + third * math.sin(3 * angle)
            points.append(self.centre + complex(across * self.width, -rise * reach))
        return points


@dataclass(frozen=True)
class Ghost(Wave):
    def paint(self, painter: QPainter) -> None:
        painter.setPen(QPen(tint(BONE, 0.24, GLASS), 7, c=Qt.PenCapStyle.RoundCap))
        painter.drawLines(segments(self.points(200)))


@dataclass(frozen=True)
class Beam(Wave):
    locked: float

    def paint(self, painter: QPainter) -> None:
        painter.setPen(QPen(tint(GREEN, self.locked, AMBER), 2.4))
        painter.drawLines(segments(self.points(100)))


@dataclass(frozen=True)
class Knob:
    """Only what turns: the grip and the pointer. The light on the cap stays where it is."""

    centre: complex
    radius: float
    share: float

    @property
    def box(self) -> QRectF:
        return around(self.centre, 2 * self.radius)

    def paint(self, painter: QPainter) -> None:
        centre, way = self.centre, pointing(self.share) * self.radius
        grip = (way * cmath.rect(1, math.tau * n / 18) for n in range(1, 18))
        painter.setPen(QPen(BLACK, 2.6, c=Qt.PenCapStyle.FlatCap))
        painter.drawLines([segments([centre + g * 0.79, centre + g * 0.97])[0] for g in grip])
        line(painter, centre + way * 0.25, centre + way * 0.96, AMBER, 3.5)


class Dials(RepairPanel):
    kind = "dials"
    hint = "Tune the wave onto its ghost. Drag a dial, or ← → and ↑ ↓."
    manual = (
        "Bring all three dials into tune. Left and Right choose a dial, Up and Down turn it, "
        "and Enter goes on to the next."
    )
    puzzle: Tuner

    def build(self, rng: Random) -> None:
        self.puzzle = Tuner(rng)
        self._dial = 0
        self._grip: tuple[complex, int] | None = None
        """Where a drag began, and the notch that the dial was at."""
        self._wheel = 0
        self._turned = [notch / LAST for notch in self.puzzle.settings]
        self._lit = [0.0 for _ in DIALS]

    def step(self, across: int, down: int) -> None:
        self._grip = None
        if across:
            self._dial = (self._dial + across) % Tuner.DIALS
            self.sounded.emit(Cue.CLICK)
        else:
            self._turn_to(self.puzzle.settings[self._dial] - down)
            self.check_work()
        self.hand = place(self._dial)

    def enter(self) -> None:
        self.step(1, 0)

    def describe(self) -> str:
        over = self.puzzle.settings[self._dial] - self.puzzle.targets[self._dial]
        how_far = "a little" if abs(over) < 3 else "far"
        verdict = f"{how_far} too {'high' if over > 0 else 'low'}" if over else "in tune"
        return f"{NAMES[self._dial].title()}, {verdict}."

    def hover(self, point: complex) -> None:
        if self._grip:
            start, notch = self._grip
            travel = point - start
            self._turn_to(notch + round((travel.real - travel.imag) / DRAG))
        elif (dial := self._dial_near(point)) is not None:
            self._dial = dial

    def press(self, point: complex) -> None:
        if self._dial_near(point) is None:
            return
        offset = point - self.locate(place(self._dial))
        if abs(offset) > self._radius:  # A press on the scale turns the dial to that mark.
            self._turn_to(round(LAST * (0.5 + cmath.phase(offset * 1j) / SWEEP)))
        self._grip = point, self.puzzle.settings[self._dial]

    def release(self, point: complex) -> None:
        self._grip = None
        self.check_work()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.mirror:
            event.ignore()
            return
        self._wheel += event.angleDelta().y()  # A touchpad sends parts of a notch.
        if notches := int(self._wheel / WHEEL_NOTCH):
            self._wheel -= notches * WHEEL_NOTCH
            self.step(0, -notches)
            self.changed()

    def hideEvent(self, event: QEvent) -> None:
        self._grip = None  # The release may never come.
        super().hideEvent(event)

    def _turn_to(self, notch: int) -> None:
        if not self.settling and self.puzzle.turn_to(self._dial, notch):
            self.sounded.emit(Cue.DIAL)

    @property
    def _radius(self) -> float:
        return min(self.area.height() * 0.115, 42)

    def _dial_near(self, point: complex) -> int | None:
        distances = (abs(point - self.locate(place(dial))) for dial in DIALS)
        return next((n for n, gap in enumerate(distances) if gap < self._radius + 26), None)

    def advance(self) -> None:
        tuner = self.puzzle
        for dial, (notch, target) in enumerate(zip(tuner.settings, tuner.targets, strict=True)):
            self._turned[dial] = self.ease(self._turned[dial], notch / LAST)
            self._lit[dial] = self.ease(self._lit[dial], float(notch == target))

    def _screen(self) -> tuple[complex, float, float]:
        """The centre, width and height of the glass."""
        return self.locate(0.5 + 0.305j), self.area.width() - 56, self.area.height() * 0.61 - 22

    def paint_fittings(self, painter: QPainter) -> None:
        self._paint_scope(painter)
        radius = self._radius
        for dial in DIALS:
            centre = self.locate(place(dial))
            for notch in range(Tuner.NOTCHES):
                way, length = pointing(notch / LAST), 10 if notch % 3 else 14
                ends = centre + way * (radius + 6), centre + way * (radius + length)
                line(painter, *ends, DIM, 1.5)
            disc(painter, centre + 4j, radius + 3, veil(BLACK, 0.7))
            disc(painter, centre, radius, steel(0.5), steel(0.2), steel(0.1))
            disc(painter, centre, radius * 0.76, steel(0.7), BLACK)
            disc(painter, centre, radius * 0.72, steel(0.1), steel(0.24))
            label = around(centre - radius - 74 + 16j, 100, 30)
            engrave(painter, label, NAMES[dial], RIGHT, spacing=1)

    def _paint_scope(self, painter: QPainter) -> None:
        centre, width, height = self._screen()
        glass = around(centre, width, height)
        raised(painter, glass.adjusted(-28, -11, 28, 11), 8, 0.1)
        for side in (-1, 1):
            screw(painter, centre + side * (width / 2 + 14), 4.5)
        sunken(painter, glass, 12, GLASS)
        cell = width / 16
        rule = tint(GREEN, 0.13)
        for n in range(-7, 8):
            x, y = centre + n * cell, centre + n * cell * 1j
            line(painter, x - height / 2 * 1j, x + height / 2 * 1j, rule, 0.8 if n else 1.8)
            if abs(n * cell) < height / 2 - 8:
                line(painter, y - width / 2, y + width / 2, rule, 0.8 if n else 1.8)
        for n in range(-39, 40):
            line(painter, centre + n * cell / 5 - 3j, centre + n * cell / 5 + 3j, rule, 1)
        shades = veil(BLACK, 0.6), veil(BONE, 0.035), veil(BONE, 0), veil(BLACK, 0.35)
        block(painter, glass, 12, *shades)

    def resting(self) -> Iterator[Part]:
        centre, width, height = self._screen()
        targets = tuple(notch / LAST for notch in self.puzzle.targets)
        yield Ghost(centre, width - 16, height, self.puzzle.shape, targets)
        radius = self._radius
        for dial in DIALS:
            yield Lamp(self.locate(place(dial)) - radius - 34 - 12j, self._lit[dial])
        if not self.mirror:
            side = 2 * radius + 32
            yield Cursor(self.locate(place(self._dial)), side, side, self.hasFocus())

    def moving(self) -> Iterator[Part]:
        centre, width, height = self._screen()
        turned = tuple(self._turned)
        yield Beam(centre, width - 16, height, self.puzzle.shape, turned, min(self._lit))
        for dial in DIALS:
            yield Knob(self.locate(place(dial)), self._radius, turned[dial])
