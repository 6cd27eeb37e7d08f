"""The TOML files that people write: scenarios and content."""

import tomllib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from blackbox.engine.dice import plain_figures
from blackbox.engine.files import (
    Flaw,
    as_id,
    as_text,
    blaming,
    check_kind,
    check_version,
    read_at_most,
    suggest,
)
from blackbox.engine.files.toml_mistakes import explain
from blackbox.engine.names import printable

T = TypeVar("T")

LARGEST_TOML = 64 * 1024
_DEEPEST = 16
_MOST_DOTS = 500
"""On one line. The parser's time and memory grow with the square of a dotted key's length."""


def read_toml(path: Path, read: Callable[["TomlTable"], T]) -> T:
    with blaming(path):
        return read(parse_toml(as_text(read_at_most(path, LARGEST_TOML))))


def parse_toml(text: str) -> "TomlTable":
    text = text.removeprefix("\N{BYTE ORDER MARK}")
    check_kind(text, "TOML")
    if any(line.count(".") > _MOST_DOTS for line in text.split("\n")):
        raise Flaw("the file nests too deeply")
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Flaw(explain(text, error)) from error
    except RecursionError as error:
        raise Flaw("the file nests too deeply") from error
    except ValueError as error:  # Python's own limit on digits, which the parser lets through.
        raise Flaw("the file holds a number that is far too long") from error
    _check_size(table, ())
    return TomlTable(table)


def _check_size(value: object, keys: tuple[str, ...], depth: int = 0) -> None:
    """The parser accepts numbers and nestings so large that `str` raises an error on them."""
    if depth > _DEEPEST:
        raise Flaw("the file nests too deeply")
    match value:
        case int() if value.bit_length() > 64:
            raise Flaw(f"{'.'.join(keys):.80} is a number that is far too long")
        case list():
            for item in value:
                _check_size(item, keys, depth + 1)
        case dict():
            for key, item in value.items():
                _check_size(item, (*keys, key), depth + 1)


class TomlTable:
    """A TOML table, read as people write it: keys in any case, numbers with or without quotes."""

    def __init__(self, table: Mapping[str, Any], where: str = "") -> None:
        self._where = where
        self._table: dict[str, Any] = {}
        for key, value in table.items():
            if as_id(key) in self._table:
                raise self.flaw(as_id(key), "is given twice")
            self._table[as_id(key)] = value

    def __iter__(self) -> Iterator[str]:
        return iter(self._table)

    def __contains__(self, key: str) -> bool:
        return key in self._table

    def is_blank(self, key: str) -> bool:
        return not str(self._table.get(key, "")).strip()

    def flaw(self, key: str, problem: str) -> Flaw:
        return Flaw(f"{self._where}{key} {problem}")

    def allow(self, keys: Collection[str]) -> None:
        for key in self._table:
            if key not in keys:
                raise self.flaw(key, f"is not a known key; {suggest(key, keys)}")

    def require(self, *keys: str) -> None:
        for key in keys:
            if key not in self._table:
                raise self.flaw(key, "is missing")

    def check_version(self, newest: int) -> None:
        check_version(self.whole("version", 1, 1, 9999), newest)

    def section(self, key: str) -> "TomlTable":
        table = self._table.get(key, {})
        if not isinstance(table, dict):
            raise self.flaw(key, f"must be a table, such as [{self._where}{key}]")
        return TomlTable(table, f"{self._where}{key}.")

    def sections(self, key: str, least: int, most: int) -> list["TomlTable"]:
        """The tables of a `[[key]]` list. Complaints count them from 1."""
        tables, name = self._table.get(key, []), f"{self._where}{key}"
        if not (isinstance(tables, list) and all(isinstance(each, dict) for each in tables)):
            raise self.flaw(key, f"must be a list of tables, each headed [[{name}]]")
        if not least <= len(tables) <= most:
            raise self.flaw(key, f"needs {least} to {most} [[{name}]] tables, not {len(tables)}")
        return [TomlTable(table, f"{name}[{n}].") for n, table in enumerate(tables, 1)]

    def text(self, key: str, default: str, longest: int) -> str:
        value = self._table.get(key, default)
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise self.flaw(key, "must be text in quotes")
        text = printable(str(value)).strip()
        if len(text) > longest:
            raise self.flaw(key, f"can be at most {longest} characters long")
        return text

    def line(self, key: str, default: str, longest: int) -> str:
        return " ".join(self.text(key, default, longest).split())

    def texts(self, key: str, longest: int) -> list[str]:
        """A list in brackets, or one text with commas."""
        value = self._table.get(key, [])
        items = value if isinstance(value, list) else self.text(key, "", LARGEST_TOML).split(",")
        texts = (TomlTable({key: item}, self._where).text(key, "", longest) for item in items)
        return [text for text in texts if text]

    def lines(self, key: str, longest: int) -> list[str]:
        """A list in brackets, or one text with a line for each. These may hold commas."""
        value = self._table.get(key, [])
        items = value if isinstance(value, list) else self.text(key, "", LARGEST_TOML).splitlines()
        return TomlTable({key: items}, self._where).texts(key, longest)

    def choice(self, key: str, default: str, choices: Collection[str]) -> str:
        value = as_id(str(self._table.get(key, default)))
        for choice in choices:
            if as_id(choice) == value:
                return choice
        raise self.flaw(key, f"must be one of {', '.join(choices)}")

    def choices(self, key: str, default: Iterable[str], choices: Collection[str]) -> list[str]:
        """Any number of them, as a list or as one text with commas."""
        value = self._table.get(key, list(default))
        words = value if isinstance(value, list) else str(value).split(",")
        given = {as_id(str(word)) for word in words} - {""}
        if stray := given - set(map(as_id, choices)):
            raise self.flaw(key, f"cannot hold {min(stray):.40}; {suggest(min(stray), choices)}")
        return [choice for choice in choices if as_id(choice) in given]

    def flag(self, key: str, default: bool) -> bool:
        return self.choice(key, str(default), ("true", "false", "yes", "no")) in ("true", "yes")

    def number(self, key: str, default: float, low: float, high: float, unit: str = "") -> float:
        value = self._table.get(key, default)
        try:
            number = float(plain_figures(value).removesuffix(unit))
        except ValueError:
            number = None
        if number is None or not low <= number <= high:
            raise self.flaw(key, f"must be a number from {low:g} to {high:g}, not {value!s:.20}")
        return number

    def whole(self, key: str, default: int, low: int, high: int, unit: str = "") -> int:
        number = self.number(key, default, low, high, unit)
        if not number.is_integer():
            raise self.flaw(key, f"must be a whole number from {low} to {high}, not {number:g}")
        return int(number)
