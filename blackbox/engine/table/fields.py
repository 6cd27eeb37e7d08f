"""What a player fills in, for an offer or a question, and how it is read."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from blackbox.engine.dice import plain_figures, read_roll
from blackbox.engine.names import printable
from blackbox.engine.refusal import Common, Refusal
from blackbox.engine.table.reasons import TableReason

LARGEST_FILE = 48 * 1024
"""Leaves room for a file's quotes to be escaped in one message to the relay."""
_A_FACE = r"[^\s,.;+]+"
"""A phone's number pad has no space, so a comma or a point also parts one die from the next."""


class Option(Struct, frozen=True, omit_defaults=True):
    id: str
    label: str
    note: str = ""
    odds: int | None = None
    """The chance of success, as a whole percentage."""
    unit: str = ""
    """The card that stands for this option."""
    grave: bool = False
    """It is hard to take back, so its button must be held."""
    working: str = ""
    """The sum behind its odds, to be read before choosing."""
    place: str = ""
    """The group that stands for this option."""


class Field(Struct, frozen=True, omit_defaults=True):
    name: str
    label: str
    kind: Literal["pick", "picks", "number", "flag", "text", "dice", "file"]
    default: Any = None
    """What a value that is left out means. With none, it cannot be left out. A number whose
    default is empty text may stay blank."""
    options: tuple[Option, ...] = ()
    low: int = 0
    """The least number, or how many dice."""
    high: int = 0
    """The greatest number, the dice's sides, or the longest text. A pick that has it also takes
    the player's own words."""
    note: str = ""
    blank: bool = False
    """A number that may be made blank, whatever its default."""

    def read(self, given: Any) -> Any:
        """The value as the rules want it. Raises `Refusal`."""
        value = self.default if given is None else given
        ids = [option.id for option in self.options]
        match self.kind, value:
            case "pick", str() if value in ids:
                return value
            case "pick", str() if self.high and value.strip():
                return read_line(value, self.label, self.high)
            case "picks", list() | tuple() if all(each in ids for each in value):
                return list(dict.fromkeys(value))
            case "flag", bool():
                return value
            case "number", str() if not value.strip() and (self.blank or self.default == ""):
                return ""
            case "number", int() | str():
                figures = plain_figures(value)
                if re.fullmatch(r"[-+]?\d{1,9}", figures) and self.low <= int(figures) <= self.high:
                    return int(figures)
            case "text", str():
                return read_line(value, self.label, self.high)
            case "file", str() if len(value) <= LARGEST_FILE:
                return value
            case "dice", int() | str() | list():
                return self._faces(value)
        raise bad_value(self.label, self._wanted())

    def _faces(self, typed: int | str | list[Any]) -> list[int]:
        faces = typed if isinstance(typed, list) else re.findall(_A_FACE, plain_figures(typed))
        if len(faces) != self.low:
            raise Refusal(TableReason.DICE_COUNT, wanted=self._wanted())
        return [read_roll(face, self.high) for face in faces]

    def _wanted(self) -> str:
        match self.kind:
            case "pick" | "picks":
                return "choose from what is offered"
            case "number":
                return f"give a whole number from {self.low} to {self.high}"
            case "flag":
                return "give true or false"
            case "file":
                return f"give a text file of at most {LARGEST_FILE >> 10} KiB"
            case "dice" if self.low > 1:
                return f"what each of the {self.low} dice shows, with spaces or commas between"
            case "dice":
                return f"the one number that the d{self.high} shows"
        return "give some text"


def bad_value(label: str, wanted: str) -> Refusal:
    return Refusal(TableReason.BAD_VALUE, label=label, wanted=wanted)


def read_line(typed: str, label: str, longest: int) -> str:
    """Raises `Refusal`."""
    line = " ".join(printable(typed).split())
    if len(line) > longest:
        raise Refusal(Common.TOO_LONG, what=label, limit=longest)
    return line


def read_all(fields: Sequence[Field], given: Mapping[str, Any]) -> dict[str, Any]:
    if stray := given.keys() - {field.name for field in fields}:
        raise bad_value(min(stray)[:40], "there is no such value here")
    return {field.name: field.read(given.get(field.name)) for field in fields}


def options(labels: Mapping[Any, str]) -> list[Option]:
    return [Option(key, label) for key, label in labels.items()]


def pick(
    name: str,
    label: str,
    among: Iterable[Option],
    default: str | None = None,
    own_words: int = 0,
    note: str = "",
) -> Field:
    return Field(name, label, "pick", default, tuple(among), high=own_words, note=note)


def picks(name: str, label: str, among: Iterable[Option], default: Iterable[str] = ()) -> Field:
    return Field(name, label, "picks", list(default), tuple(among))


def number(name: str, label: str, default: int | None, low: int, high: int) -> Field:
    """A default outside the range widens it, so that a form can always be sent unchanged."""
    if default is not None:
        low, high = min(low, default), max(high, default)
    return Field(name, label, "number", default, low=low, high=high)


def flag(name: str, label: str, default: bool = False, note: str = "") -> Field:
    return Field(name, label, "flag", default, note=note)


def text(name: str, label: str, default: str = "", longest: int = 200) -> Field:
    return Field(name, label, "text", default, high=longest)


def file(name: str, label: str) -> Field:
    return Field(name, label, "file")
