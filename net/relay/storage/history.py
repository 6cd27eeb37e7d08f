"""A room's whole log, most of which stays compressed until somebody reads it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, overload

from blackbox.engine.rules import AnyRules, Entry
from net.relay.storage.chapters import entries_of
from net.relay.storage.rows import Chapter


class History(Sequence[Entry[Any]]):
    """It never changes, so it can be read off the relay's loop. Reading may raise `Damaged`."""

    def __init__(
        self, rules: AnyRules, chapters: Sequence[Chapter], recent: Sequence[Entry[Any]]
    ) -> None:
        self.rules, self.chapters, self.recent = rules, chapters, [*recent]
        self._starts = list(accumulate((chapter.length for chapter in chapters), initial=0))
        self._open = lru_cache(maxsize=1)(self.chapter)

    def __len__(self) -> int:
        return self._starts[-1] + len(self.recent)

    def __iter__(self) -> Iterator[Entry[Any]]:
        for number in range(len(self._starts)):
            yield from self.chapter(number)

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

    def chapter(self, number: int) -> list[Entry[Any]]:
        """The recent entries count as the last."""
        if number == len(self.chapters):
            return self.recent
        return entries_of(self.rules, self.chapters[number])
