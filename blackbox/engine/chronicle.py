"""A played game in words. Every string is plain text; `export` makes it safe for its format."""

from msgspec import Struct


class Line(Struct, frozen=True):
    """One row of a chronicle. Whoever implements `Rules` imports it, so its name is public."""

    when: str
    text: str
    known_to: str = ""
    """Who knew of it at the time, where not everybody did."""


class Chronicle(Struct, frozen=True):
    title: str
    subtitle: str
    when_heading: str
    lines: tuple[Line, ...]
    closing: tuple[str, ...]
    credit: str
