"""A tape: the two voices of one game, as a browser recorded them. docs/voices.md has the format.

Each voice is recorded by itself, in stretches, and each stretch is written in pieces as it comes.
A pilot's page may not know the game's time, so a stretch is dated within its run: the play between
one pause and the next. The finished game's log then says when each run began.

ui/web/blackbox/voices/tape.js is this file's twin.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count, takewhile
from typing import Annotated, Literal, TypeAlias

from msgspec import DecodeError, Meta, Struct, json
from msgspec.structs import replace

from blackbox.engine.clock import Millis
from blackbox.engine.files.json_file import read_versioned

VERSION = 1
LARGEST = 256 * 1024 * 1024
TapeName: TypeAlias = Annotated[str, Meta(pattern=r"^\d{8}-\d{6}\Z")]


class Heading(Struct, frozen=True, kw_only=True):
    format: str = "blackbox-voices"
    version: int = VERSION
    tape: TapeName


class Piece(Struct, frozen=True):
    tape: TapeName
    stretch: str
    number: int
    """Within its stretch, from 0. A piece can be played only after all that came before it."""
    seat: Literal["mech", "pilot"]
    run: Annotated[int, Meta(ge=0)]
    after_ms: Millis
    """From the start of the run to the start of the stretch."""
    length_ms: Millis
    """Of the stretch, to the end of this piece."""
    sound: bytes


class Clip(Struct, frozen=True):
    """A stretch in the game's time. It starts `at`, and is heard from `begins` until `ends`."""

    seat: str
    at: Millis
    begins: Millis
    ends: Millis
    sound: bytes


def tape_name(played: datetime) -> str:
    return f"{played.astimezone(UTC):%Y%m%d-%H%M%S}"


def as_line(record: Heading | Piece) -> bytes:
    """The break comes first, so that a line that a crash tore does not spoil the next."""
    return (b"\n" if isinstance(record, Piece) else b"") + json.encode(record)


def read_tape(data: bytes) -> tuple[str, list[Piece]]:
    """Its name, and each piece that is whole. Raises `Flaw`."""
    first, _, rest = data.partition(b"\n")
    name, pieces = read_versioned(first, "voices", VERSION, Heading).tape, []
    for line in rest.splitlines():
        with suppress(DecodeError, UnicodeDecodeError):
            pieces.append(json.decode(line, type=Piece))
    return name, [each for each in pieces if each.tape == name]


def clips(pieces: Iterable[Piece], runs: Sequence[Millis]) -> list[Clip]:
    """`runs` has the game time at which each run began, and then the end.

    A stretch gives way to the next of the same voice. It also stops with its run, since a pause
    may be dated back to when the line died.
    """
    stretches = sorted(_stretches(pieces), key=lambda each: (each.run, each.after_ms), reverse=True)
    found: list[Clip] = []
    taken_from: dict[str, Millis] = {}
    for each in (each for each in stretches if each.run + 1 < len(runs)):
        at = runs[each.run] + each.after_ms
        begins = max(at, runs[each.run])
        ends = min(at + each.length_ms, runs[each.run + 1], taken_from.get(each.seat, runs[-1]))
        if begins < ends:
            found.append(Clip(each.seat, at, begins, ends, each.sound))
            taken_from[each.seat] = begins
    return found[::-1]


def _stretches(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Each as one long piece, as far as its first gap."""
    by_stretch: dict[str, dict[int, Piece]] = {}
    for piece in pieces:
        by_stretch.setdefault(piece.stretch, {})[piece.number] = piece
    for numbered in by_stretch.values():
        if unbroken := [numbered[n] for n in takewhile(numbered.__contains__, count())]:
            yield replace(unbroken[-1], sound=b"".join(each.sound for each in unbroken))
