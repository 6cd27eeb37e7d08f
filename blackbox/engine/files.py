"""Reading the files that people hand us. Every complaint names the file, and the key or line."""

import json
import tomllib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from blackbox.engine.dice import plain_figures
from blackbox.engine.names import printable
from blackbox.engine.refusal import Common, Refusal
from blackbox.engine.toml_mistakes import explain, visible

T = TypeVar("T")

LARGEST_TOML = 64 * 1024
_COMPLAINT_END = 200
_DEEPEST = 16
_MOST_DOTS = 500
"""On one line. The parser's time and memory grow with the square of a dotted key's length."""


class Flaw(ValueError):
    """What is wrong inside a file. `blaming` adds which file."""


@contextmanager
def refusing(subject: str) -> Iterator[None]:
    """Turns whatever goes wrong with a file into one sentence, which opens with `subject`."""
    try:
        yield
    except OSError as error:
        raise Refusal(Common.BAD_FILE, file=subject, cause=error.strerror) from error
    except Flaw as flaw:
        raise Refusal(Common.BAD_FILE, file=subject, cause=_fit_to_show(str(flaw))) from flaw


def _fit_to_show(complaint: str) -> str:
    """A complaint repeats bits of the file, which may be anything."""
    if len(complaint) > 2 * _COMPLAINT_END:
        complaint = f"{complaint[:_COMPLAINT_END]}…{complaint[-_COMPLAINT_END:]}"
    return visible(complaint)


def blaming(path: Path) -> AbstractContextManager[None]:
    return refusing(path.name)


def read_at_most(path: Path, limit: int) -> bytes:
    with path.open("rb") as file:
        return at_most(file.read(limit + 1), limit)


def at_most(data: bytes, limit: int) -> bytes:
    if len(data) > limit:
        size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise Flaw(f"the file is larger than {size}")
    return data


def read_toml(path: Path, read: Callable[["Section"], T]) -> T:
    with blaming(path):
        return read(decode_toml(read_at_most(path, LARGEST_TOML)))


def decode_toml(data: bytes) -> "Section":
    try:
        return parse_toml(data.decode())
    except UnicodeDecodeError as error:
        raise Flaw("the file is not UTF-8 text; save it again as UTF-8") from error


def parse_toml(text: str) -> "Section":
    text = text.removeprefix("\N{BYTE ORDER MARK}")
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
    return Section(table)


def _check_size(value: object, keys: tuple[str, ...], depth: int = 0) -> None:
    """The parser takes values that Python then refuses to put into words."""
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


def toml_lines(values: Mapping[str, object]) -> Iterator[str]:
    """`key = value`, for numbers, flags, text and lists of them."""
    for key, value in values.items():
        if isinstance(value, str) and "\n" in value:
            lines = "\n".join(toml_value(line)[1:-1] for line in value.split("\n"))
            yield f'{key} = """\n{lines}"""'
        else:
            yield f"{key} = {toml_value(value)}"


def toml_value(value: object) -> str:
    """TOML spells these as JSON does, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def read_versioned(data: bytes, kind: str, newest: int, body: type[T]) -> T:
    """A JSON file of ours: `{"format": "blackbox-KIND", "version": N, ...}`."""

    class Stamp(msgspec.Struct):
        format: str = ""
        version: int = 0

    try:
        data = data.decode("utf-8-sig").encode()
        stamp = msgspec.json.decode(data, type=Stamp)
        if stamp.format != f"blackbox-{kind}":
            raise Flaw(f"this is not a {kind} file")
        _check_version(stamp.version, newest)
        return msgspec.json.decode(data, type=body)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Flaw(f"this {kind} file is damaged ({error})") from error


def read_by_hand(text: str, kind: str, newest: int, body: type[T]) -> T:
    """As `read_versioned`, for a file that people may edit: a misspelt key is not just dropped."""
    read = read_versioned(text.encode(), kind, newest, body)
    try:
        written = msgspec.json.decode(text.removeprefix("\N{BYTE ORDER MARK}"))
    except (msgspec.DecodeError, RecursionError) as error:
        raise Flaw(f"this {kind} file is damaged ({error})") from error
    _check_keys(written, read)
    return read


def _check_keys(written: Any, read: Any) -> None:
    if isinstance(read, msgspec.Struct):
        read = msgspec.structs.asdict(read)
    if isinstance(written, list):
        for pair in zip(written, read, strict=True):
            _check_keys(*pair)
    elif isinstance(written, dict):
        for key, value in written.items():
            if key not in read:
                raise Flaw(f"{key:.40} is not a known key; {suggest(key[:40], read)}")
            _check_keys(value, read[key])


def _check_version(version: int, newest: int) -> None:
    if version > newest:
        raise Flaw(f"this is format {version}, from a newer Blackbox; update the program")


def as_id(text: str) -> str:
    """`Ejection Seat`, `ejection-seat` and `EJECTION_SEAT` are one id."""
    return "_".join(text.lower().replace("-", " ").split())


class Section:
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
        _check_version(self.whole("version", 1, 1, 9999), newest)

    def section(self, key: str) -> "Section":
        table = self._table.get(key, {})
        if not isinstance(table, dict):
            raise self.flaw(key, f"must be a table, such as [{self._where}{key}]")
        return Section(table, f"{self._where}{key}.")

    def sections(self, key: str, least: int, most: int) -> list["Section"]:
        """The tables of a `[[key]]` list. Complaints count them from 1."""
        tables, name = self._table.get(key, []), f"{self._where}{key}"
        if not (isinstance(tables, list) and all(isinstance(each, dict) for each in tables)):
            raise self.flaw(key, f"must be a list of tables, each headed [[{name}]]")
        if not least <= len(tables) <= most:
            raise self.flaw(key, f"needs {least} to {most} [[{name}]] tables, not {len(tables)}")
        return [Section(table, f"{name}[{n}].") for n, table in enumerate(tables, 1)]

    def text(self, key: str, default: str, longest: int) -> str:
        value = self._table.get(key, default)
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise self.flaw(key, "must be text in quotes")
        text = printable(str(value)).strip()
        if len(text) > longest:
            raise self.flaw(key, f"can be at most {longest} characters long")
        return text

    def texts(self, key: str, longest: int) -> list[str]:
        """A list in brackets, or one text with commas."""
        value = self._table.get(key, [])
        items = value if isinstance(value, list) else self.text(key, "", LARGEST_TOML).split(",")
        texts = (Section({key: item}, self._where).text(key, "", longest) for item in items)
        return [text for text in texts if text]

    def lines(self, key: str, longest: int) -> list[str]:
        """A list in brackets, or one text with a line for each. These may hold commas."""
        value = self._table.get(key, [])
        items = value if isinstance(value, list) else self.text(key, "", LARGEST_TOML).splitlines()
        return Section({key: items}, self._where).texts(key, longest)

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


def suggest(word: str, known: Collection[str]) -> str:
    close = get_close_matches(word, known, n=1)
    return f"perhaps you meant {close[0]}" if close else f"use one of {', '.join(known)}"
