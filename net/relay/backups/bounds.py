"""How much a backup may ask of a relay. Anybody can send one, and a small file can unpack to
anything, so each bound is checked before the work that it guards. All lie well above real play.
"""

import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

import psutil
from msgspec import json

from blackbox.engine.files import Flaw
from blackbox.engine.match import Match
from blackbox.engine.table.messages import Changed
from blackbox.engine.table.state import TableState
from net.relay.limits import MIB, SPARE_BYTES
from net.relay.storage.chapters import BEST_RATIO, CHAPTER_BYTES

MOST_VALUES = 100_000
"""In the file itself, where nearly all are chapters."""
LARGEST_CHAPTER = 6 * CHAPTER_BYTES
LARGEST_STATE = 8 * MIB
"""As JSON, with every step of undo."""
CHAPTERS_A_CHECK = 4
MOST_HELD = 48 * MIB
"""Memory for playing the log through, beyond the size of the file."""
COPIES_AT_ONCE, COPIES_AN_ENTRY = 25_000_000, 2000
"""Items of collections that playing the log may copy. The second is earned with each entry."""
MOST_CALLS_A_VIEW = 400_000


def too_much() -> Flaw:
    return Flaw("this holds far more than any table can, so it is not a backup that Blackbox made")


def check_file(data: bytes) -> None:
    """Base 64 has no commas, so this counts the values before any is made."""
    if data.count(b",") > MOST_VALUES:
        raise too_much()


def unzipped(packed: bytes) -> bytes:
    """Raises `zlib.error` too."""
    unpacker = zlib.decompressobj()
    plain = unpacker.decompress(packed, LARGEST_CHAPTER + 1)
    if len(plain) > LARGEST_CHAPTER:
        raise too_much()
    if not unpacker.eof:
        raise zlib.error("its end is missing")
    return plain


def check_log(log: Iterable[bytes], room_bytes: int) -> None:
    """Weighs it as a room's, which is far quicker than reading it."""
    weight = 0
    for packed in log:
        weight += max(len(packed), len(unzipped(packed)) // BEST_RATIO)
        if weight > room_bytes + SPARE_BYTES + LARGEST_CHAPTER:
            raise Flaw("this table is larger than this relay keeps")


def check_state(match: Match[Any, Any, Any]) -> None:
    if len(json.encode(match.rules.snapshot(match.state))) > LARGEST_STATE:
        raise too_much()


class Meter:
    """Watches a log being played through, for time and memory that outgrow the log itself."""

    def __init__(self, file_bytes: int) -> None:
        self._process = psutil.Process()
        self._most_resident = self._process.memory_info().rss + file_bytes + MOST_HELD
        self._copies_left, self._measured = COPIES_AT_ONCE, monotonic()

    def check(self, state: Any, event: Any) -> None:
        """Before that event is applied."""
        earned = min(self._copies_left + COPIES_AN_ENTRY, COPIES_AT_ONCE)
        self._copies_left = earned - _copies(state, event)
        if self._copies_left < 0:
            raise too_much()
        if monotonic() - self._measured > 0.005:
            self._measured = monotonic()
            if self._process.memory_info().rss > self._most_resident:
                raise too_much()


def _copies(state: Any, event: Any) -> int:
    """States are never altered, so an event copies each collection that it adds to."""
    if not isinstance(state, TableState):
        return 0
    copies = len(state.notes) + len(state.whispers.heard)
    copies += len(state.open.inputs) if state.open else 0
    for change in event.changes if isinstance(event, Changed) else ():
        node: Any = state.game
        copies += len(event.changes)  # Each of the others may have added a key.
        for key in change.path:
            if isinstance(node, dict):
                copies, node = copies + len(node), node.get(key)
    return copies


@contextmanager
def drawing_a_view() -> Iterator[None]:
    """A view weighs every attack against every target, so a small state can take hours to draw.

    Only a game knows how many units are too many. Counting calls holds any game to the bound.
    """
    left = MOST_CALLS_A_VIEW

    def count(*_: object) -> None:
        nonlocal left
        left -= 1
        if left < 0:
            raise too_much()

    before = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(before)
