"""What a film is made of, and the strokes that they are written in.

The origin is the middle of the screen, whose shorter side runs from -100 to 100. Scenery goes on to
`FAR`, for a screen of any shape. A film is painted on black, and its light is added to the scene's.
"""

import cmath
import math
from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise
from typing import Literal, NewType, TypeAlias

from msgspec import Struct

from blackbox.engine.clock import Millis
from ui.look.palette import COLOURS

SIDE, FAR = 200, 320

Mixed = NewType("Mixed", str)
"""As `#rrggbb`, or `#rrggbbaa`."""
Dark: TypeAlias = Literal["black", "ground", "plate", "metal"]
Ink: TypeAlias = Literal["dim", "bone", "amber", "red", "green", "blue"] | Dark | Mixed
Keys: TypeAlias = tuple[tuple[Millis, float], ...]
Track: TypeAlias = float | Keys
"""A steady value, or one that goes straight from each key to the next, and rests beyond them."""


class Shape(Struct, frozen=True, omit_defaults=True):
    kind: Literal["group", "line", "fill", "block", "glow"]
    """A block is a rounded box. A glow is round, with a radius of 1."""
    ink: Ink = "black"
    shades: tuple[Ink, ...] = ()
    """Of a block, from top to bottom."""
    size: tuple[float, float] = (0, 0)
    corner: float = 0
    points: tuple[tuple[float, float], ...] = ()
    width: float = 0
    """Of a line, however it is zoomed."""
    drawn: Track = 1
    """The share of a line's points that the pen has passed."""
    parts: tuple["Shape", ...] = ()
    """Of a group, from the back to the front. The tracks below move them all."""
    x: Track = 0
    y: Track = 0
    turn: Track = 0
    """In degrees, clockwise."""
    zoom: Track = 1
    tall: Track = 1
    """A further zoom, of the height alone."""
    light: Track = 1


class Film(Struct, frozen=True):
    shape: Shape
    lasts_ms: Millis
    still_ms: Millis
    """The one frame that is shown for reduced motion."""
    fade: Track
    """Where it ends above 0, the last frame can stay as a scene's picture."""


def value(track: Track, now: float) -> float:
    if not isinstance(track, tuple):
        return track
    for (start, before), (end, after) in pairwise(track):
        if now < end:
            return before + (after - before) * max(now - start, 0) / (end - start)
    return track[-1][1]


def film(
    lasts_ms: Millis, still_ms: Millis, *shapes: Shape, rise_ms: Millis = 350, rests: float = 0
) -> Film:
    fade = ease(0, rise_ms, 0, 1) + ease(lasts_ms - 1000, lasts_ms, 1, rests)
    return Film(group(*shapes), lasts_ms, still_ms, fade)


# Tracks, which are joined with `+`.


def smooth(share: float) -> float:
    return share * share * (3 - 2 * share)


def slowing(share: float) -> float:
    return 1 - (1 - share) ** 3


def quickening(share: float) -> float:
    return share * share


def sampled(start: float, end: float, steps: int, at: Callable[[float], float]) -> Keys:
    """`at` is given the share of the time that has gone."""
    shares = (n / steps for n in range(steps + 1))
    return tuple((round(start + (end - start) * share), round(at(share), 3)) for share in shares)


def ease(
    start: float, end: float, before: float, after: float, curve: Callable[[float], float] = smooth
) -> Keys:
    steps = max(round((end - start) / 120), 6)
    return sampled(start, end, steps, lambda share: before + (after - before) * curve(share))


def steady(start: float, end: float, before: float, after: float) -> Keys:
    return (round(start), round(before, 3)), (round(end), round(after, 3))


def flare(start: float, crest: float, end: float, light: float = 1) -> Keys:
    return (round(start), 0), (round(crest), round(light, 3)), (round(end), 0)


# Inks.


def channels(ink: Ink) -> bytes:
    return bytes.fromhex(COLOURS.get(ink, ink)[1:])


@cache
def tint(ink: Ink, share: float, ground: Ink = "ground") -> Ink:
    """That share of an ink, mixed into the ground."""
    pairs = zip(channels(ground), channels(ink), strict=True)
    return Mixed("#" + bytes(round(under + (over - under) * share) for under, over in pairs).hex())


def veil(ink: Ink, opacity: float) -> Ink:
    return Mixed(f"#{channels(ink).hex()}{round(255 * opacity):02x}")


# Shapes. A point is a complex number.


def group(*parts: Shape, **tracks: Track) -> Shape:
    return _shape("group", tracks, parts=parts)


def line(ink: Ink, points: Iterable[complex], width: float = 0.6, **tracks: Track) -> Shape:
    return _shape("line", tracks, ink=ink, points=_pairs(points), width=width)


def beam(ink: Ink, points: Iterable[complex], width: float = 0.9, **tracks: Track) -> Shape:
    """A line with light about it."""
    points, drawn = list(points), tracks.pop("drawn", 1)
    halo = line(ink, points, width * 4, light=0.14, drawn=drawn)
    return group(halo, line(ink, points, width, drawn=drawn), **tracks)


def fill(ink: Ink, points: Iterable[complex], **tracks: Track) -> Shape:
    return _shape("fill", tracks, ink=ink, points=_pairs(points))


def block(width: float, height: float, corner: float, *shades: Ink, **tracks: Track) -> Shape:
    return _shape("block", tracks, shades=shades, size=(width, height), corner=corner)


def disc(radius: float, *shades: Ink, **tracks: Track) -> Shape:
    return block(2 * radius, 2 * radius, radius, *shades, **tracks)


def glow(ink: Ink, zoom: Track, **tracks: Track) -> Shape:
    return _shape("glow", {"zoom": zoom, **tracks}, ink=ink)


def polar(length: float, degrees: float) -> complex:
    return cmath.rect(length, math.radians(degrees))


def arc(radius: float, start: float = 0, end: float = 360, centre: complex = 0) -> list[complex]:
    steps = max(round(abs(end - start) / 360 * min(8 + 2 * radius, 60)), 3)
    return [centre + polar(radius, start + (end - start) * n / steps) for n in range(steps + 1)]


def box(left: float, top: float, right: float, bottom: float) -> list[complex]:
    return [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]


def _pairs(points: Iterable[complex]) -> tuple[tuple[float, float], ...]:
    return tuple((round(point.real, 1), round(point.imag, 1)) for point in points)


def _shape(kind: str, tracks: dict[str, Track], **fixed: object) -> Shape:
    brief = {name: round(t, 3) if isinstance(t, float) else t for name, t in tracks.items()}
    return Shape(kind, **fixed, **brief)  # type: ignore[arg-type]
