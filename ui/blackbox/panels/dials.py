"""An oscilloscope, and three dials that bring its wave onto a ghost."""

import cmath
import math
from collections.abc import Iterator
from functools import cache, partial
from random import Random
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QEvent, QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QWheelEvent

from sounds.cues import Cue
from ui.blackbox import words
from ui.blackbox.moments import hardware
from ui.blackbox.moments.film import Shape
from ui.blackbox.moments.hardware import at
from ui.blackbox.moments.painter import colour
from ui.blackbox.panels.base import LAMP_STEPS, RepairPanel, SpokenControl
from ui.blackbox.panels.layers import Box, Part, Sprite, stepped
from ui.blackbox.panels.lettering import engrave
from ui.blackbox.panels.puzzles import Tuner
from ui.look.theme import AMBER, BONE, GREEN, tint
from ui.widgets.paint import RIGHT

NAMES = ("GAIN", "RATE", "PHASE")
DIALS = range(Tuner.DIALS)
LAST = Tuner.NOTCHES - 1
OVERTONES = ((0.0, 0.0), (0.4, 0.0), (0.0, 0.3), (-0.3, 0.22))
"""For each shape of wave, its second and third harmonics."""

SWEEP = math.radians(hardware.SWEEP)
DRAG = 14
"""How far the pointer travels for one notch."""
WHEEL_NOTCH = 120
GLASS = colour(hardware.GLASS)
BEAM_LINES, GHOST_LINES = 128, 256
"""From one side of the glass to the other. The ghost is painted once, and can have more."""
TURN_STEPS = 6
"""Pictures of a knob, from one notch to the next."""


def place(dial: int) -> complex:
    return complex(0.215 + 0.335 * dial, 0.83)


class Glass(NamedTuple):
    centre: complex
    width: float
    height: float


class Wave(Struct, frozen=True):
    """The dials' notches set its gain, rate and phase."""

    glass: Glass
    shape: int
    notches: tuple[float, ...]

    @property
    def _reach(self) -> float:
        return self.glass.height * (0.08 + 0.3 * self.notches[0] / LAST)

    @property
    def box(self) -> Box:
        x, y = self.glass.centre.real, self.glass.centre.imag
        across, down = self.glass.width / 2 - 2, 1.2 * self._reach + 6
        return x - across, y - down, x + across, y + down

    def lines(self, count: int) -> list[QLineF]:
        (centre, width, _), (_, rate, phase), reach = self.glass, self.notches, self._reach
        second, third = OVERTONES[self.shape]
        reach /= 1 + 0.3 * (abs(second) + third)
        sweep, shift = math.tau * (1.5 + 2.4 * rate / LAST), 5 * (phase / LAST - 0.5)
        shares = [n / count - 0.5 for n in range(count + 1)]
        xs = [centre.real + (width - 16) * share for share in shares]
        ys = [
            centre.imag - reach * (math.sin(a) + second * math.sin(2 * a) + third * math.sin(3 * a))
            for a in (sweep * share - shift for share in shares)
        ]
        return [*map(QLineF, xs, ys, xs[1:], ys[1:])]


class Ghost(Wave, frozen=True):
    def paint(self, painter: QPainter) -> None:
        painter.setPen(QPen(tint(BONE, 0.24, GLASS), 7, c=Qt.PenCapStyle.RoundCap))
        painter.drawLines(self.lines(GHOST_LINES))


class Beam(Wave, frozen=True):
    locked: float

    def paint(self, painter: QPainter) -> None:
        painter.setPen(_beam_pen(self.locked))
        painter.drawLines(self.lines(BEAM_LINES))


@cache
def _beam_pen(locked: float) -> QPen:
    return QPen(tint(GREEN, locked, AMBER), 2.4)


class Dials(RepairPanel):
    hint = words.DIALS_HINT
    manual = words.DIALS_MANUAL
    choices = DIALS
    puzzle: Tuner

    def build(self, rng: Random) -> None:
        self.puzzle = Tuner(rng)
        self._grip: tuple[complex, int] | None = None
        """Where a drag began, and the notch that the dial was at."""
        self._strain = 0.0
        """The share of a notch that the hand has gone past the last, which the picture follows."""
        self._wheel = 0
        self._shown = [float(notch) for notch in self.puzzle.settings]
        self._lit = [0.0 for _ in DIALS]

    def lay_out(self) -> None:
        self._radius = min(self.area.height() * 0.115, 42)
        self._centres = [self.locate(place(dial)) for dial in DIALS]
        self._glass = Glass(
            self.locate(0.5 + 0.305j), self.area.width() - 56, self.area.height() * 0.61 - 22
        )

    def step(self, across: int, down: int) -> None:
        self._grip = None
        if across:
            self.chosen = (self.chosen + across) % Tuner.DIALS
            self.sounded.emit(Cue.CLICK)
        else:
            self._turn_to(self.puzzle.settings[self.chosen] - down)
            self.check_work()
        self.hand = place(self.chosen)

    def enter(self) -> None:
        self.step(1, 0)

    def controls(self) -> list[SpokenControl]:
        return [
            SpokenControl(f"{self.describe(dial)} {way}", dial, partial(self.step, 0, down))
            for dial in DIALS
            for way, down in ((words.TURN_UP, -1), (words.TURN_DOWN, 1))
        ]

    def describe(self, dial: int) -> str:
        over = self.puzzle.settings[dial] - self.puzzle.targets[dial]
        how_far = "a little" if abs(over) < 3 else "far"
        verdict = f"{how_far} too {'high' if over > 0 else 'low'}" if over else "in tune"
        return f"{NAMES[dial].title()}, {verdict}."

    def hover(self, point: complex) -> None:
        if self._grip:
            start, notch = self._grip
            travel = point - start
            turned = notch + (travel.real - travel.imag) / DRAG
            self._turn_to(round(turned))
            self._strain = turned - round(turned) if 0 < turned < LAST else 0
        elif (dial := self._dial_near(point)) is not None:
            self.chosen = dial

    def press(self, point: complex) -> None:
        if self._dial_near(point) is None:
            return
        offset = point - self._centres[self.chosen]
        if abs(offset) > self._radius:  # A press on the scale turns the dial to that mark.
            self._turn_to(round(LAST * (0.5 + cmath.phase(offset * 1j) / SWEEP)))
        self._grip, self._strain = (point, self.puzzle.settings[self.chosen]), 0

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
            self.wake()

    def hideEvent(self, event: QEvent) -> None:
        self._grip = None  # The release may never come.
        super().hideEvent(event)

    def _turn_to(self, notch: int) -> None:
        if not self.settling and self.puzzle.turn_to(self.chosen, notch):
            self.sounded.emit(Cue.DIAL)

    def _dial_near(self, point: complex) -> int | None:
        distances = (abs(point - centre) for centre in self._centres)
        return next((n for n, gap in enumerate(distances) if gap < self._radius + 26), None)

    def advance(self) -> None:
        tuner = self.puzzle
        for dial, (notch, target) in enumerate(zip(tuner.settings, tuner.targets, strict=True)):
            strain = self._strain / 2 if self._grip and dial == self.chosen else 0
            self._shown[dial] = self.ease(self._shown[dial], notch + strain, 0.85)
            self._lit[dial] = self.ease(self._lit[dial], float(notch == target))

    def fittings(self) -> Iterator[Shape]:
        centre, width, height = self._glass
        yield at(centre, hardware.scope(width, height, roomy=True))
        yield from (at(centre, hardware.dial(self._radius)) for centre in self._centres)

    def paint_labels(self, painter: QPainter) -> None:
        for name, centre in zip(NAMES, self._centres, strict=True):
            box = QRectF(centre.real - self._radius - 124, centre.imag + 1, 100, 30)
            engrave(painter, box, name, RIGHT, spacing=1)

    def resting(self) -> list[Part]:
        return [Ghost(self._glass, self.puzzle.shape, tuple(self.puzzle.targets))]

    def moving(self) -> list[Part]:
        radius, tuner = self._radius, self.puzzle
        locked = stepped(min(self._lit), LAMP_STEPS)
        parts: list[Part] = [Beam(self._glass, tuner.shape, tuple(self._shown), locked)]
        for centre, notch, lit in zip(self._centres, self._shown, self._lit, strict=True):
            share, power = stepped(notch, TURN_STEPS) / LAST, stepped(lit, LAMP_STEPS)
            parts.append(Sprite(centre, hardware.knob, (radius, share)))
            parts.append(Sprite(centre - radius - 34 - 12j, hardware.lamp, (power,)))
        side = 2 * radius + 32
        return parts + self.cursor_at(self._centres[self.chosen], side, side)
