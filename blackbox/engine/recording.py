"""The flight recorder's file: a game's log, which folds to what each seat could see."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cached_property, reduce
from pathlib import Path
from typing import Any, Generic

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from blackbox.engine.chronicle import Chronicle
from blackbox.engine.clock import Clock
from blackbox.engine.files import Flaw, blaming, read_at_most
from blackbox.engine.files.json_file import read_versioned
from blackbox.engine.rules import AnyRules, Entry, Event

VERSION = 1
MISFITS = (AttributeError, LookupError, TypeError, ValueError, OverflowError, OSError)
"""What folding a log that was tampered with may raise."""
LARGEST = 256 * 1024 * 1024
STRIDE = 2000
"""An open recording keeps its state once in this many entries, and folds on from there."""

OnProgress = Callable[[float], object]
"""Told what share of the log has been read since it was last called. It may raise, to stop."""


class Heading(Struct, frozen=True, kw_only=True):
    format: str = "blackbox-recording"
    version: int = VERSION
    game: str
    played: datetime
    name: str = ""
    """A player's own, for their list of recordings."""

    @property
    def date(self) -> str:
        played = self.played.astimezone()
        return f"{played.day} {played:%B %Y, %H:%M}"


class Recording(Heading, Generic[Event], frozen=True, kw_only=True):
    log: Sequence[Entry[Event]]

    def encode(self) -> bytes:
        return msgspec.json.encode(self) + b"\n"


class _Undecoded(Heading, frozen=True, kw_only=True):
    log: list[Raw]


def read_heading(path: Path) -> Heading | None:
    """From the file's first bytes alone. None if it is not there, whole."""
    with suppress(Flaw, *MISFITS), path.open("rb") as file:
        before_the_log = re.split(rb',\s*"log"', file.read(1024))[0]
        heading = read_versioned(before_the_log + b"}", "recording", VERSION, Heading)
        return heading if heading.date else None
    return None


def renamed(data: bytes, name: str) -> bytes:
    """Raises `Flaw`."""
    recording = read_versioned(data, "recording", VERSION, _Undecoded)
    return msgspec.json.encode(replace(recording, name=name))


def named_as(data: bytes, earlier: Path) -> bytes:
    """A recording that is to replace an earlier one keeps the name that the player gave it."""
    heading = read_heading(earlier)
    return renamed(data, heading.name) if heading and heading.name else data


class _Log(Sequence[Any]):
    """Entries are decoded as they are read, since a campaign's would take ten times its file."""

    def __init__(self, written: list[Raw], rules: AnyRules, on_progress: OnProgress) -> None:
        self._written, self._on_progress = written, on_progress
        self._decode = msgspec.json.Decoder(Entry[rules.event_type]).decode  # type: ignore[name-defined]

    def __len__(self) -> int:
        return len(self._written)

    def __getitem__(self, index: Any) -> Any:
        found = self._written[index]
        return list(map(self._decode, found)) if isinstance(index, slice) else self._decode(found)

    def __iter__(self) -> Iterator[Any]:
        for first in range(0, len(self), STRIDE):
            yield from (entries := self[first : first + STRIDE])
            self._on_progress(len(entries) / len(self))


class Opened:
    """A recording that has been read to its end, and so is known to be whole."""

    def __init__(self, path: Path, rules: AnyRules, recording: Recording[Any]) -> None:
        self.rules, self.recording, self._path = rules, recording, path
        self.event_types: list[type] = []
        """Of each entry, so that a replay can choose its stops without reading the log again."""
        self._states = []
        state, latest = rules.empty, 0
        for number, entry in enumerate(recording.log):
            if entry.at < latest:
                raise Flaw("this recording file is damaged (its events are out of order)")
            if number % STRIDE == 0:
                self._states.append(state)
            state, latest = rules.apply(state, entry), entry.at
            self.event_types.append(type(entry.event))
        if not self._states:
            raise Flaw("this recording file is damaged (its events are missing)")
        rules.view(state, rules.seats(state)[0], Clock(), frozenset())

    def state_after(self, entries: int) -> Any:
        kept = max(entries - 1, 0) // STRIDE
        since = self.recording.log[kept * STRIDE : entries]
        return reduce(self.rules.apply, since, self._states[kept])

    @cached_property
    def chronicle(self) -> Chronicle:
        """Raises `Refusal`."""
        with _checking(self._path):
            chronicle = self.rules.chronicle(self.recording.log)
            return replace(chronicle, subtitle=f"{chronicle.subtitle} {self.recording.date}.")


def open_recording(
    path: Path, games: Mapping[str, AnyRules], on_progress: OnProgress = lambda share: None
) -> Opened:
    """Raises `Refusal`."""
    with blaming(path):
        file = read_versioned(read_at_most(path, LARGEST), "recording", VERSION, _Undecoded)
    with _checking(path):
        if file.game not in games:
            raise Flaw(f"this records a game that this program does not know ({file.game:.40})")
        log = _Log(file.log, games[file.game], on_progress)
        recording = Recording[Any](game=file.game, played=file.played, name=file.name, log=log)
        opened = Opened(path, games[file.game], recording)
        if len(log) <= STRIDE:
            _ = opened.chronicle  # Telling it finds more damage, and a short one is told at once.
        return opened


@contextmanager
def _checking(path: Path) -> Iterator[None]:
    with blaming(path):
        try:
            yield
        except Flaw:
            raise
        except (*MISFITS, RecursionError) as error:
            raise Flaw("this recording file is damaged (its events do not fit together)") from error
