"""Reading the files that people hand us. Every complaint names the file, and the key or line."""

import re
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from difflib import get_close_matches
from pathlib import Path

from blackbox.engine.refusal import Common, Refusal

NOT_UTF_8 = "the file is not UTF-8 text. If it was saved as UTF-16 or ANSI, save it again as UTF-8"

_COMPLAINT_END = 200
_OPENED_BY = {
    "backup": "Restore a backup, on the start screen",
    "recording": "Recordings, on the start screen",
    "campaign": "Load a campaign, at a table of Tactical Breach",
    "squad": "Load a squad, at a table of Mecha Borg",
}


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


def blaming(path: Path) -> AbstractContextManager[None]:
    return refusing(path.name)


def _fit_to_show(complaint: str) -> str:
    """A complaint repeats bits of the file, which may be anything."""
    if len(complaint) > 2 * _COMPLAINT_END:
        complaint = f"{complaint[:_COMPLAINT_END]}…{complaint[-_COMPLAINT_END:]}"
    return visible(complaint)


def visible(text: str) -> str:
    return "".join(each if each.isprintable() else "·" for each in text)


def read_at_most(path: Path, limit: int) -> bytes:
    with path.open("rb") as file:
        return at_most(file.read(limit + 1), limit)


def at_most(data: bytes, limit: int) -> bytes:
    if len(data) > limit:
        size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise Flaw(f"the file is larger than {size}")
    return data


def as_text(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Flaw(NOT_UTF_8) from error


def check_kind(text: str, kind: str) -> None:
    """Refuses a file that is empty, or that is one of ours and belongs to another button."""
    if not text or text.isspace():
        raise Flaw("the file is empty")
    if "\0" in text[:4]:  # UTF-16 has a NUL beside each plain letter.
        raise Flaw(NOT_UTF_8)
    ours = re.match(r'\s*\{\s*"format":\s*"blackbox-(\w+)"', text)
    if ours and ours[1] != kind and ours[1] in _OPENED_BY:
        raise Flaw(f"this is a {ours[1]}, not a {kind} file. Open it with {_OPENED_BY[ours[1]]}")


def check_version(version: int, newest: int) -> None:
    if version > newest:
        raise Flaw(f"this is format {version}, from a newer Blackbox; update the program")


def as_id(text: str) -> str:
    """`Ejection Seat`, `ejection-seat` and `EJECTION_SEAT` are one id."""
    return "_".join(text.lower().replace("-", " ").split())


def suggest(word: str, known: Collection[str]) -> str:
    close = get_close_matches(word, known, n=1)
    return f"perhaps you meant {close[0]}" if close else f"use one of {', '.join(known)}"
