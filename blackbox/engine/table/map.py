"""A grid as a seat is shown it. The game has worked everything out, so a screen only draws."""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import floor
from string import ascii_uppercase
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import force_setattr

from blackbox.engine.tagged import Tagged

PLACE, PAINT, LAY_PICTURE = "map.place", "map.paint", "map.picture"
"""The offers behind a map's own controls. docs/map.md gives their fields."""

OPEN, LIGHT, HEAVY = ".", "+", "#"
"""The ground of a square."""


class Square(NamedTuple):
    """Counted from 0 at the top left. People, commands and views say its name."""

    x: int
    y: int

    @property
    def name(self) -> str:
        return f"{column_name(self.x)}{self.y + 1}"

    @staticmethod
    @lru_cache(maxsize=1024)
    def named(name: str) -> "Square":
        if not (found := re.fullmatch(r"\s*([A-Z]?)([A-Z])\s*(\d{1,3})\s*", name.upper())):
            raise ValueError(name)
        tens = ascii_uppercase.index(found[1]) + 1 if found[1] else 0
        return Square(26 * tens + ascii_uppercase.index(found[2]), int(found[3]) - 1)

    def distance(self, other: "Square") -> int:
        """A diagonal step is one square."""
        return max(abs(self.x - other.x), abs(self.y - other.y))

    def stroke(self, end: "Square") -> Iterator["Square"]:
        """The squares of a straight pen stroke, without this one."""
        steps = self.distance(end)
        for step in range(1, steps + 1):
            yield Square(
                *(floor(a + (b - a) * step / steps + 0.5) for a, b in zip(self, end, strict=True))
            )


def column_name(x: int) -> str:
    """A to Z, then AA."""
    tens, ones = divmod(x, 26)
    return (ascii_uppercase[tens - 1] if tens else "") + ascii_uppercase[ones]


class Token(Struct, frozen=True, omit_defaults=True):
    id: str
    """The id of its card, if it has one."""
    name: str
    mark: str
    """The two or three characters that fit on it."""
    square: str
    side: Literal["ally", "foe", "neutral"]
    state: Literal["idle", "ready", "out"] = "idle"
    hidden: bool = False
    """Only this seat is shown it."""
    note: str = ""
    health: int | None = None
    """A whole percentage, for a seat that may know it."""


class Band(Struct, frozen=True, omit_defaults=True):
    """Squares that cost the same to reach."""

    note: str
    squares: tuple[str, ...]
    risky: bool = False


class Aim(Struct, frozen=True, omit_defaults=True):
    """An offer whose one field, `square`, is filled in by pointing at the map."""

    offer: str
    """If it is empty, the square answers the open question."""
    unit: str
    verb: str
    """Such as `Move to`."""
    hint: str
    reach: tuple[Band, ...] = ()
    drag: bool = False
    """Dragging the unit takes this offer, so its reach shows before it is chosen."""
    area: bool = False
    """It hits an area, so a screen first asks `Survey` what it would catch."""
    near: tuple[str, ...] = ()
    """The units that an area might catch, for a screen to bring into view."""


class Brush(Struct, frozen=True):
    ground: str
    label: str
    """On its button."""
    meaning: str
    """What a square of it is called."""


class Map(Struct, frozen=True, omit_defaults=True):
    ground: tuple[str, ...]
    """A line for each row, with a character for each square."""
    hint: str
    brushes: tuple[Brush, ...]
    tokens: tuple[Token, ...] = ()
    """Wrecks first, then the hidden, then the rest. The last on a square is drawn on top, and
    takes the press."""
    aims: tuple[Aim, ...] = ()
    picture: str = ""
    """The id to fetch it by. It is stretched to fill the grid."""

    def __post_init__(self) -> None:
        piled = sorted(self.tokens, key=lambda each: (each.state != "out", not each.hidden))
        force_setattr(self, "tokens", tuple(piled))


class Survey(Tagged, frozen=True):
    """A question: what would this offer catch, if it were aimed at that square?"""

    offer: str
    square: str


class Surveyed(Struct, frozen=True, omit_defaults=True):
    text: str
    squares: tuple[str, ...] = ()
    units: tuple[str, ...] = ()
    barred: bool = False
