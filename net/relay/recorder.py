"""A recording, handed out a part at a time so that no line is too slow for it."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import Any

from msgspec import Raw, json

from blackbox.engine.recording import Recording
from blackbox.engine.rules import Entry


class Recorder:
    def __init__(
        self, game: str, played: datetime, entries: Callable[[], Iterable[Entry[Any]]], after: int
    ) -> None:
        self.position = after
        """How many entries come before the next part."""
        self._game, self._played, self._entries = game, played, entries
        self._rest: Iterator[Entry[Any]] | None = None

    def read(self, enough_bytes: int) -> tuple[bytes, bool]:
        """The next part, and whether there may be more. Raises `Refusal`."""
        if self._rest is None:
            self._rest = islice(self._entries(), self.position, None)
        part: list[Any] = []
        size = 0
        while size < enough_bytes and (entry := next(self._rest, None)):
            part.append(Raw(json.encode(entry)))
            size += len(part[-1]) + 1
        self.position += len(part)
        recording = Recording(game=self._game, played=self._played, log=part)
        return json.encode(recording), size >= enough_bytes
