"""Waiting for the disk, off the relay's loop.

A commit only hands its pages to the system, which is quick. A thread then syncs SQLite's
write-ahead log, once for every room that has written meanwhile. Until then, what that room sends
is held back, so nobody is told of anything that a power cut could undo. Other rooms carry on.
"""

import asyncio
import logging
import os
import sqlite3
import sys
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeAlias

log = logging.getLogger(__name__)

WRITES_A_CHECKPOINT = 1000
GAP_S = 0.008
"""Between syncs while several rooms are writing, so that each sync serves more of them."""
RETRY_S = 1.0

Group: TypeAlias = dict[str, list[Callable[[], object]]]
"""The rooms that one sync covers, each with what waits for it."""


def sync(file: int) -> None:
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
        import fcntl

        with suppress(OSError):  # Some file systems have only fsync.
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
            return
    getattr(os, "fdatasync", os.fsync)(file)


class Disk:
    def __init__(self, database: Path) -> None:
        self.failing = False
        """The last sync failed."""
        self._database = database
        self._wal = os.open(f"{database}-wal", os.O_RDWR)
        with suppress(OSError):  # A relay that was killed may have left commits unsynced.
            sync(self._wal)
        self._threads = ThreadPoolExecutor(2, "disk")
        self._syncing: Group = {}
        self._next: Group = {}
        self._last: Collection[str] = ()
        self._began = 0.0
        self._writes = 0

    def wrote(self, code: str) -> None:
        idle = not (self._next or self._syncing)
        self._next.setdefault(code, [])
        if idle:
            self._plan()
        self._writes += 1
        if self._writes % WRITES_A_CHECKPOINT == 0:
            self._threads.submit(self._checkpoint)

    def after_sync(self, code: str, act: Callable[[], object]) -> None:
        """Acts once all that this room has written is on the disk, and in the order of calling."""
        waiting = self._next.get(code, self._syncing.get(code))
        if waiting is None:
            act()
        else:
            waiting.append(act)

    async def synced_within(self, code: str, seconds: float) -> bool:
        done = asyncio.Event()
        self.after_sync(code, done.set)
        with suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), seconds)
        return done.is_set() and not self.failing

    def close(self) -> None:
        self._threads.shutdown()
        os.close(self._wal)

    def _plan(self) -> None:
        alone = len({*self._next, *self._last}) == 1
        asyncio.get_running_loop().call_at(self._began + (0 if alone else GAP_S), self._begin)

    def _begin(self) -> None:
        self._syncing, self._next = self._next, {}
        self._last, self._began = self._syncing.keys(), asyncio.get_running_loop().time()
        self._submit()

    def _submit(self) -> None:
        with suppress(RuntimeError):  # The relay has stopped, and closing the store syncs it.
            self._threads.submit(self._sync, asyncio.get_running_loop())

    def _sync(self, loop: asyncio.AbstractEventLoop) -> None:
        try:
            if self.failing:  # The system may have given up on those pages, so write them anew.
                self._checkpoint()
            sync(self._wal)
        except (OSError, sqlite3.Error) as error:
            log.error("Cannot sync: %s", error)
            self.failing = True
            loop.call_soon_threadsafe(loop.call_later, RETRY_S, self._submit)
        else:
            self.failing = False
            loop.call_soon_threadsafe(self._release)

    def _release(self) -> None:
        synced, self._syncing = self._syncing, {}
        if self._next:
            self._plan()
        for waiting in synced.values():
            for act in waiting:
                act()

    def _checkpoint(self) -> None:
        """Copies the write-ahead log into the database, and keeps no writer waiting."""
        with closing(sqlite3.connect(self._database)) as db:
            db.execute("PRAGMA checkpoint_fullfsync = ON")
            # SQLite starts its log afresh only if no write came during the copy. Each is shorter.
            for _ in range(3):
                db.execute("PRAGMA wal_checkpoint(PASSIVE)")
