"""Our JSON files, which all begin `{"format": "blackbox-KIND", "version": N`."""

import re
from codecs import BOM_UTF8
from typing import Any, TypeVar

import msgspec

from blackbox.engine.files import NOT_UTF_8, Flaw, check_kind, check_version, suggest

T = TypeVar("T")

_PLAINLY = {
    r"Object missing required field `(\w*)`": "has no {}",
    r"Expected .* of length <= (\d+)": "is too long: the limit is {}",
    r"Expected .* of length": "is too short",
    r"Expected .* >= (\S+)": "must be at least {}",
    r"Expected .* <= (\S+)": "can be at most {}",
    r"Expected `int": "must be a whole number",
    r"Expected `bool": "must be true or false",
    r"Expected `str[^`]*`, got": "must be text in quotes",
    r"Expected `array": "must be a list in [brackets]",
    r"Expected `object": "must be a set of keys in {{braces}}",
    r"": "holds a value that does not belong there",
}
"""What msgspec says of a value, and what we say instead."""


class _Stamp(msgspec.Struct):
    format: Any = ""
    version: int = 0


def read_versioned(data: bytes, kind: str, newest: int, body: type[T]) -> T:
    data = data.removeprefix(BOM_UTF8)
    opening = data[:1024].decode(errors="replace")
    check_kind(opening, kind)
    stamp = _decode(data, kind, _Stamp) if opening.lstrip().startswith("{") else _Stamp()
    if stamp.format != f"blackbox-{kind}":
        raise Flaw(f"this is not a {kind} file")
    check_version(stamp.version, newest)
    return _decode(data, kind, body)


def read_hand_edited(text: str, kind: str, newest: int, body: type[T]) -> T:
    """As `read_versioned`, but it refuses a misspelt key, which would otherwise be dropped."""
    data = text.encode().removeprefix(BOM_UTF8)
    read = read_versioned(data, kind, newest, body)
    _check_keys(_decode(data, kind, dict), read)
    return read


def _decode(data: bytes, kind: str, body: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=body)
    except UnicodeDecodeError as error:
        raise Flaw(NOT_UTF_8) from error
    except msgspec.ValidationError as error:
        raise Flaw(f"this {kind} file is damaged: {_wrong_value(str(error))}") from error
    except (msgspec.DecodeError, RecursionError) as error:
        if at := re.search(r"\(byte (\d+)\)$", str(error)):
            line = data.count(b"\n", 0, int(at[1])) + 1
            raise Flaw(f"this {kind} file is damaged, on line {line}") from error
        raise Flaw(f"this {kind} file is damaged: its end is missing") from error


def _wrong_value(complaint: str) -> str:
    """Such as `party[1].hp must be a whole number`. Lists are counted from 1, as in TOML files."""
    path = re.search(r"`\$\.(.*)`$", complaint)
    where = re.sub(r"(?<=\[)\d+", lambda index: str(int(index[0]) + 1), path[1]) if path else "it"
    for pattern, plainly in _PLAINLY.items():
        if found := re.match(pattern, complaint):
            return f"{where.replace('[...]', '')} {plainly.format(*found.groups())}"
    raise AssertionError("the last pattern matches anything")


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
