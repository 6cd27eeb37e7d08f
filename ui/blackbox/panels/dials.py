"""An oscilloscope, and three dials that bring its wave onto a ghost."""

import cmath
import math
from functools import cache, partial
from random import Random
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QEvent, QLineF, Qt
from PySide6.QtGui import QPainter, QPen, QWheelEvent

from sounds.cues import Cue
from ui.blackbox import words
from ui.blackbox.panels.base import Control, RepairPanel
from ui.blackbox.panels.hardware import (
    LAMP_STEPS,
    Cursor,
    Lamp,
    around,
    block,
    disc,
    engrave,
    line,
    raised,
    screw,
    steel,
    sunken,
    veil,
)
from ui.blackbox.panels.layers import Box, Part, Sprite, box_about, stepped
from ui.blackbox.panels.puzzles import Tuner
from ui.look.theme import AMBER, BLACK, BONE, DIM, GREEN, tint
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
BEAM_LINES, GHOST_LINES = 128, 256
"""From one side of the glass to the other. The ghost is painted once, and can have more."""
TURN_STEPS = 6
"""Pictures of a knob, from one notch to the next."""


def place(dial: int) -> complex:
    return complex(0.215 + 0.335 * dial, 0.83)


def pointing(share: float) -> complex:
    """The way that a dial points, that share of the way between its stops."""
    return -1j * cmath.rect(1, SWEEP * (share - 0.5))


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
        return box_about(self.glass.centre, self.glass.width - 4, 2.4 * self._reach + 12)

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


class Knob(Struct, frozen=True):
    """Only what turns: the grip and the pointer. The light on the cap stays where it is."""

    radius: float
    notch: float

    @property
    def box(self) -> Box:
        return box_about(0, 2 * self.radius, 2 * self.radius)

    def paint(self, painter: QPainter) -> None:
        way = pointing(self.notch / LAST) * self.radius
        for n in range(1, 18):
            grip = way * cmath.rect(1, math.tau * n / 18)
            line(painter, grip * 0.79, grip * 0.97, BLACK, 2.6)
        line(painter, way * 0.25, way * 0.96, AMBER, 3.5)


class Dials(RepairPanel):
    hint = words.DIALS_HINT
    manual = words.DIALS_MANUAL
    puzzle: Tuner

    def build(self, rng: Random) -> None:
        self.puzzle = Tuner(rng)
        self._dial = 0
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
            self._dial = (self._dial + across) % Tuner.DIALS
            self.sounded.emit(Cue.CLICK)
        else:
            self._turn_to(self.puzzle.settings[self._dial] - down)
            self.check_work()
        self.hand = place(self._dial)

    def enter(self) -> None:
        self.step(1, 0)

    def describe(self) -> str:
        return self._describe(self._dial)

    def controls(self) -> list[Control]:
        return [
            Control(f"{self._describe(dial)} {way}", partial(self._turn, dial, down))
            for dial in DIALS
            for way, down in ((words.TURN_UP, -1), (words.TURN_DOWN, 1))
        ]

    def _turn(self, dial: int, down: int) -> None:
        self._dial = dial
        self.step(0, down)

    def _describe(self, dial: int) -> str:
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
            self._dial = dial

    def press(self, point: complex) -> None:
        if self._dial_near(point) is None:
            return
        offset = point - self._centres[self._dial]
        if abs(offset) > self._radius:  # A press on the scale turns the dial to that mark.
            self._turn_to(round(LAST * (0.5 + cmath.phase(offset * 1j) / SWEEP)))
        self._grip, self._strain = (point, self.puzzle.settings[self._dial]), 0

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
        if not self.settling and self.puzzle.turn_to(self._dial, notch):
            self.sounded.emit(Cue.DIAL)

    def _dial_near(self, point: complex) -> int | None:
        distances = (abs(point - centre) for centre in self._centres)
        return next((n for n, gap in enumerate(distances) if gap < self._radius + 26), None)

    def advance(self) -> None:
        tuner = self.puzzle
        for dial, (notch, target) in enumerate(zip(tuner.settings, tuner.targets, strict=True)):
            strain = self._strain / 2 if self._grip and dial == self._dial else 0
            self._shown[dial] = self.ease(self._shown[dial], notch + strain, 0.85)
            self._lit[dial] = self.ease(self._lit[dial], float(notch == target))

    def paint_fittings(self, painter: QPainter) -> None:
        self._paint_scope(painter)
        radius = self._radius
        for dial, centre in enumerate(self._centres):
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
        centre, width, height = self._glass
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

    def resting(self) -> list[Part]:
        return [Ghost(self._glass, self.puzzle.shape, tuple(self.puzzle.targets))]

    def moving(self) -> list[Part]:
        radius, tuner = self._radius, self.puzzle
        locked = stepped(min(self._lit), LAMP_STEPS)
        parts: list[Part] = [Beam(self._glass, tuner.shape, tuple(self._shown), locked)]
        for centre, notch, lit in zip(self._centres, self._shown, self._lit, strict=True):
            parts.append(Sprite(Knob(radius, stepped(notch, TURN_STEPS)), centre))
            parts.append(Sprite(Lamp(stepped(lit, LAMP_STEPS)), centre - radius - 34 - 12j))
        if not self.mirror:
            side = 2 * radius + 32
            parts.append(Sprite(Cursor(side, side, self.hasFocus()), self._centres[self._dial]))
        return parts
