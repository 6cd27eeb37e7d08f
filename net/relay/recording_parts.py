"""A recording, handed out a part at a time so that no line is too slow for it."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import Any, TypeAlias

from msgspec import Raw, json

from blackbox.engine.recording import Recording
from blackbox.engine.rules import Entry
from net.protocol import FetchRecording

Record: TypeAlias = tuple[Iterable[Entry[Any]], datetime | None]
"""The entries, and the day that they were played, if the game knows it."""


class RecordingParts:
    def __init__(
        self, game: str, played: datetime, record: Callable[[], Record], wanted: FetchRecording
    ) -> None:
        self._game, self._played, self._record = game, played, record
        self._number, self._position = wanted.game, wanted.after
        self._rest: Iterator[Entry[Any]] | None = None

    def leads_to(self, wanted: FetchRecording) -> bool:
        """Whether that is the next part."""
        return (wanted.game, wanted.after) == (self._number, self._position)

    def read(self, enough_bytes: int) -> tuple[bytes, bool]:
        """The next part, and whether there may be more. Raises `Refusal`."""
        if self._rest is None:
            entries, played = self._record()
            self._rest, self._played = islice(entries, self._position, None), played or self._played
        part: list[Any] = []
        size = 0
        while size < enough_bytes and (entry := next(self._rest, None)):
            part.append(Raw(json.encode(entry)))
            size += len(part[-1]) + 1
        self._position += len(part)
        recording = Recording(game=self._game, played=self._played, log=part)
        return json.encode(recording), size >= enough_bytes
