"""A room's whole log, most of which stays compressed until somebody reads it."""

import zlib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, overload

from msgspec import json

from blackbox.engine.rules import AnyRules, Entry
from net.relay.store import Chapter


@cache
def log_decoder(rules: AnyRules) -> json.Decoder[list[Entry[Any]]]:
    return json.Decoder(list[Entry[rules.event_type]])  # type: ignore[name-defined]


class History(Sequence[Entry[Any]]):
    """It never changes, so it can be read off the relay's loop while play goes on."""

    def __init__(
        self, rules: AnyRules, chapters: Sequence[Chapter], recent: Sequence[Entry[Any]]
    ) -> None:
        self._decode, self._chapters, self._recent = log_decoder(rules).decode, chapters, [*recent]
        self._starts = list(accumulate((chapter.length for chapter in chapters), initial=0))
        self._open = lru_cache(maxsize=1)(self._unpack)

    def __len__(self) -> int:
        return self._starts[-1] + len(self._recent)

    def __iter__(self) -> Iterator[Entry[Any]]:
        for number in range(len(self._starts)):
            yield from self._unpack(number)

    @overload
    def __getitem__(self, index: int) -> Entry[Any]: ...
    @overload
    def __getitem__(self, index: slice) -> list[Entry[Any]]: ...
    def __getitem__(self, index: int | slice) -> Entry[Any] | list[Entry[Any]]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        position = range(len(self))[index]
        number = bisect_right(self._starts, position) - 1
        return self._open(number)[position - self._starts[number]]

    def _unpack(self, number: int) -> list[Entry[Any]]:
        if number == len(self._chapters):
            return self._recent
        return self._decode(zlib.decompress(self._chapters[number].entries))
