"""What is done for a table beside its play, on threads: finding damage, and indexing its log."""

import asyncio
import logging
from collections.abc import Callable, Mapping

from blackbox.engine import picture
from blackbox.engine.clock import Millis
from blackbox.engine.table.state import TableState
from net.relay.room import Room
from net.relay.storage.chapters import is_sound
from net.relay.storage.history import History
from net.relay.storage.rewriting import NewLog, mended
from net.relay.storage.search import update_index
from net.relay.storage.store import Store

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, store: Store, loaded: Mapping[str, Room], now: Callable[[], Millis]) -> None:
        self.tasks: set[asyncio.Task[None]] = set()
        self._store, self._loaded, self._now = store, loaded, now
        self._turn = asyncio.Lock()

    def begin(self, room: Room, mend: bool) -> None:
        if isinstance(room.match.state, TableState):
            self.tasks.add(task := asyncio.create_task(self._look_after(room, mend)))
            task.add_done_callback(self.tasks.discard)

    async def mend(self, room: Room) -> None:
        """Checks all that the room has stored. If play goes on meanwhile, it begins again."""
        while self._loaded.get(room.code) is room:
            history, state = room.journal.history(), room.match.state
            pictures = self._store.pictures(room.code)
            new, damaged = await asyncio.to_thread(_examine, history, state, pictures)
            if not (new or damaged):
                return
            if self._loaded.get(room.code) is room and room.match.state is state:
                room.journal.mend(new, damaged)
                room.show_again(self._now())
                return

    def close(self) -> None:
        for task in self.tasks:
            task.cancel()

    async def _look_after(self, room: Room, mend: bool) -> None:
        """One room at a time, so that threads are left for questions after a restart."""
        try:
            async with self._turn:
                if mend:
                    await self.mend(room)
                if room.journal.sealed_bytes and self._loaded.get(room.code) is room:
                    await asyncio.to_thread(self._index, room.code, room.journal.history())
        except Exception:
            log.exception("A room could not be looked after")

    def _index(self, code: str, history: History) -> None:
        if update_index(self._store.index_file(code), history):
            self._store.weigh_indexes()


def _examine(
    history: History, state: TableState, pictures: Mapping[str, bytes]
) -> tuple[NewLog | None, list[str]]:
    """A mended log if one is needed, and the pictures that are damaged."""
    damaged = [id for id, data in pictures.items() if picture.id_of(data) != id]
    if all(map(is_sound, history.chapters)):
        return None, damaged
    return mended(history.rules, history.chapters, [history.recent], state), damaged
