"""The flight recorder's file: a game's log, which folds to what each seat could see."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import reduce
from pathlib import Path
from typing import Any, Generic

import msgspec
from msgspec import Struct

from blackbox.engine.chronicle import Chronicle
from blackbox.engine.clock import Clock
from blackbox.engine.files import Flaw, blaming, read_at_most
from blackbox.engine.files.json_file import read_versioned
from blackbox.engine.rules import AnyRules, Entry, Event

VERSION = 1
MISFITS = (AttributeError, LookupError, TypeError, ValueError, OverflowError, OSError)
"""What folding a log that was tampered with may raise."""
LARGEST = 256 * 1024 * 1024


class Recording(Struct, Generic[Event], frozen=True, kw_only=True):
    format: str = "blackbox-recording"
    version: int = VERSION
    game: str
    played: datetime
    name: str = ""
    """A player's own, for their shelf."""
    log: Sequence[Entry[Event]]

    def encode(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n"


_Unread = Recording[msgspec.Raw]


class Opened(Struct, frozen=True):
    """A recording that has been read to its end, and so is known to be whole."""

    rules: AnyRules
    recording: Recording[Any]
    chronicle: Chronicle


def named_as(data: bytes, earlier: Path) -> bytes:
    """A recording that is to replace an earlier one, with the name that that one was given."""
    with suppress(OSError, Flaw):
        before = read_versioned(read_at_most(earlier, LARGEST), "recording", VERSION, _Unread)
        if before.name:
            recording = read_versioned(data, "recording", VERSION, _Unread)
            return msgspec.structs.replace(recording, name=before.name).encode()
    return data


def open_recording(path: Path, games: Mapping[str, AnyRules]) -> Opened:
    with blaming(path):
        data = read_at_most(path, LARGEST)
        game = read_versioned(data, "recording", VERSION, _Unread).game
        if game not in games:
            raise Flaw(f"this records a game that this program does not know ({game:.40})")
        rules = games[game]
        typed: Any = Recording[rules.event_type]  # type: ignore[name-defined]
        recording = read_versioned(data, "recording", VERSION, typed)
        times = [0, *(entry.at for entry in recording.log)]
        if len(times) == 1 or times != sorted(times):
            raise Flaw("this recording file is damaged (its events are missing or out of order)")
        try:
            chronicle, played = rules.chronicle(recording.log), recording.played.astimezone()
            end = reduce(rules.apply, recording.log, rules.empty)
            rules.view(end, rules.seats(end)[0], Clock(), frozenset())
        except Flaw:
            raise
        except MISFITS as error:
            raise Flaw("this recording file is damaged (its events do not fit together)") from error
        subtitle = f"{chronicle.subtitle} {played.day} {played:%B %Y, %H:%M}."
        return Opened(rules, recording, msgspec.structs.replace(chronicle, subtitle=subtitle))
