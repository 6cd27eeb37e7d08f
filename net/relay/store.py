"""Rooms in SQLite. A room is its seats and an append-only run of batches, one for each change.

A commit survives the death of the process. It is not flushed to the platter, so a power cut may
lose the last moments, though never the file.
"""

import secrets
import sqlite3
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec import json

from blackbox.engine.clock import Millis

VERSION = 1
FILE_NAME = "rooms.sqlite3"

_SCHEMA = f"""
BEGIN;
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    holders BLOB NOT NULL       -- JSON: the hash of each token, and its seat
) WITHOUT ROWID;
CREATE TABLE batches (
    code TEXT NOT NULL,
    number INTEGER NOT NULL,
    entries BLOB NOT NULL,      -- JSON: log entries
    receipt TEXT,               -- whose command, and its id, so that it acts once
    begun INTEGER NOT NULL,
    game_time INTEGER NOT NULL,
    origin INTEGER,             -- of a running clock, as an instant of that run
    run INTEGER NOT NULL,
    written INTEGER NOT NULL,   -- Unix time
    PRIMARY KEY (code, number)
) WITHOUT ROWID;
CREATE TABLE runs (             -- one row each time a relay ran a clock
    run INTEGER PRIMARY KEY,
    heartbeat INTEGER NOT NULL  -- the last instant at which it was known to be alive
);
PRAGMA user_version = {VERSION};
COMMIT;
"""

# An addition that the first release does not mind, so it needs no new version.
_PICTURES = """
CREATE TABLE IF NOT EXISTS pictures (
    code TEXT NOT NULL,
    id TEXT NOT NULL,           -- the hash by which a game's state names it
    data BLOB NOT NULL,         -- the file, as it was sent
    PRIMARY KEY (code, id)
);
"""


class StoreError(Exception):
    """The disk is full or failing, or the file is not ours."""


class Batch(NamedTuple):
    """In the order of the columns."""

    number: int
    entries: bytes
    receipt: str | None
    begun: bool
    game_time: Millis
    origin: Millis | None


class StoredRoom(NamedTuple):
    game: str
    holders: dict[str, str]
    batches: list[bytes]
    receipts: set[str]
    game_time: Millis
    """Where its clock had got to when the relay that ran it was last alive."""


class Store:
    def __init__(self, folder: Path, today: Callable[[], float] = time.time) -> None:
        self._today = today
        self._run = secrets.randbits(62)
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self.db = sqlite3.connect(folder / FILE_NAME)
            [version] = self.db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise StoreError(f"{FILE_NAME} was written by a newer Blackbox")
            self.db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
            # A checkpoint waits for the disk, and every room with it: take them small and often.
            self.db.execute("PRAGMA wal_autocheckpoint = 250")
            if version == 0:
                self.db.executescript(_SCHEMA)
            self.db.executescript(_PICTURES)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(str(error)) from error

    def close(self) -> None:
        self.db.close()

    def count(self) -> int:
        with self._transaction() as db:
            return int(db.execute("SELECT count(*) FROM rooms").fetchone()[0])

    def has(self, code: str) -> bool:
        with self._transaction() as db:
            return db.execute("SELECT 1 FROM rooms WHERE code = ?", (code,)).fetchone() is not None

    def append(self, code: str, game: str, batch: Batch, holders: Mapping[str, str] | None) -> None:
        """Stores a batch and, if they changed, the seats: both or neither."""
        row = (code, *batch, self._run, int(self._today()))
        with self._transaction() as db:
            if holders is not None:
                db.execute(
                    "REPLACE INTO rooms VALUES (?, ?, ?)", (code, game, json.encode(holders))
                )
            db.execute("INSERT INTO batches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)

    def heartbeat(self, now: Millis) -> None:
        with self._transaction() as db:
            db.execute("REPLACE INTO runs VALUES (?, ?)", (self._run, now))

    def load(self, code: str) -> StoredRoom | None:
        with self._transaction() as db:
            room = db.execute("SELECT game, holders FROM rooms WHERE code = ?", (code,)).fetchone()
            if room is None:
                return None
            rows = db.execute(
                "SELECT entries, receipt, max(game_time, coalesce(heartbeat - origin, 0))"
                " FROM batches LEFT JOIN runs USING (run) WHERE code = ? ORDER BY number",
                (code,),
            ).fetchall()
        return StoredRoom(
            game=room[0],
            holders=json.decode(room[1], type=dict[str, str]),
            batches=[entries for entries, _, _ in rows],
            receipts={receipt for _, receipt, _ in rows if receipt},
            game_time=rows[-1][2],
        )

    def add_picture(
        self, code: str, id: str, data: bytes, in_use: Collection[str], spare: int
    ) -> None:
        """Of those that are not in use, only the newest `spare` are kept."""
        with self._transaction() as db:
            db.execute("REPLACE INTO pictures VALUES (?, ?, ?)", (code, id, data))
            held = db.execute("SELECT id FROM pictures WHERE code = ? ORDER BY rowid DESC", (code,))
            unused = [(code, each) for [each] in held if each not in in_use]
            db.executemany("DELETE FROM pictures WHERE code = ? AND id = ?", unused[spare:])

    def picture(self, code: str, id: str) -> bytes | None:
        with self._transaction() as db:
            query = "SELECT data FROM pictures WHERE code = ? AND id = ?"
            row = db.execute(query, (code, id)).fetchone()
        return row[0] if row else None

    def last_written(self, code: str) -> int:
        with self._transaction() as db:
            query = "SELECT written FROM batches WHERE code = ? ORDER BY number DESC LIMIT 1"
            return int(db.execute(query, (code,)).fetchone()[0])

    def idle(self, lifetime: Callable[[str, bool], float]) -> list[str]:
        """The rooms that have gone unchanged for longer than `lifetime(game, begun)` seconds."""
        with self._transaction() as db:
            rows = db.execute(
                "SELECT code, game, begun, written FROM rooms CROSS JOIN batches USING (code)"
                " WHERE number = (SELECT max(number) FROM batches WHERE code = rooms.code)"
            ).fetchall()
        today = self._today()
        return [code for code, game, begun, at in rows if today - at > lifetime(game, begun)]

    def delete(self, code: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM rooms WHERE code = ?", (code,))
            db.execute("DELETE FROM batches WHERE code = ?", (code,))
            db.execute("DELETE FROM pictures WHERE code = ?", (code,))

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self.db:
                yield self.db
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error
