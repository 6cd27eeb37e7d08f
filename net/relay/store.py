"""Rooms in SQLite. A room is its people, its sealed chapters, and a batch for each change since.

A commit survives the death of the process. It is not flushed to the platter, so a power cut may
lose the last moments, though never the file.
"""

import secrets
import sqlite3
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from msgspec import json

from blackbox.engine.clock import Millis
from net.relay.people import People, people_of_version_2

VERSION = 3
LOCK_NAME = "rooms.lock"
FILE_NAME = "rooms.sqlite3"

_FIRST_SCHEMA = """
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    holders BLOB NOT NULL       -- JSON: the hash of each token, and its seat
) WITHOUT ROWID;
CREATE TABLE batches (
    code TEXT NOT NULL,
    number INTEGER NOT NULL,
    entries BLOB NOT NULL,      -- JSON: log entries
    receipt TEXT,               -- of the command, so that it acts once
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
"""

_SECOND_SCHEMA = """
CREATE TABLE chapters (
    code TEXT NOT NULL,
    length INTEGER NOT NULL,    -- in entries
    weight INTEGER NOT NULL,    -- in bytes, toward the room's limit
    receipts BLOB NOT NULL,     -- JSON
    entries BLOB NOT NULL       -- compressed JSON
);
CREATE INDEX chapters_of_a_room ON chapters (code);
CREATE TABLE snapshots (        -- of each room as its last chapter ends
    code TEXT PRIMARY KEY,
    state BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS pictures (
    code TEXT NOT NULL,
    id TEXT NOT NULL,           -- the hash by which a game's state names it
    data BLOB NOT NULL,         -- the file, as it was sent
    PRIMARY KEY (code, id)
);
-- Version 1 took a table with only Lines and Veils for an unused lobby.
UPDATE batches SET begun = 1 WHERE code IN (
    SELECT code FROM batches WHERE NOT begun AND instr(CAST(entries AS TEXT), '"type":"limits_set"')
);
-- Its receipts name their holders, and so would tell who used a safety tool.
UPDATE batches SET receipt = NULL
WHERE code IN (SELECT code FROM rooms WHERE game != 'blackbox') AND (
    CAST(entries AS TEXT) = '[]'
    OR instr(CAST(entries AS TEXT), '"type":"paused"')
    OR instr(CAST(entries AS TEXT), '"type":"resumed"')
    OR instr(CAST(entries AS TEXT), '"type":"limits_set"')
);
"""

_THIRD_SCHEMA = """
ALTER TABLE rooms RENAME COLUMN holders TO people;  -- JSON text: see people.py
UPDATE rooms SET people = people_of_version_2(game, people);
CREATE INDEX rooms_by_watch_code ON rooms (json_extract(people, '$.watch_code'));
CREATE TABLE keys (             -- issued by the operator, and not used yet
    code TEXT PRIMARY KEY,
    token_hash TEXT NOT NULL
) WITHOUT ROWID;
"""

_MIGRATIONS = (_FIRST_SCHEMA, _SECOND_SCHEMA, _THIRD_SCHEMA)
_BY_WATCH_CODE = "SELECT code FROM rooms WHERE json_extract(people, '$.watch_code') = ?"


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


class Chapter(NamedTuple):
    length: int
    weight: int
    entries: bytes


class StoredRoom(NamedTuple):
    game: str
    people: People
    snapshot: bytes
    sealed_bytes: int
    batches: list[bytes]
    next_batch: int
    receipts: set[str]
    begun: bool
    game_time: Millis
    """Where its clock had got to when the relay that ran it was last alive."""


class WholeRoom(NamedTuple):
    """A room that comes from a backup."""

    game: str
    people: People
    chapters: list[Chapter]
    snapshot: bytes
    pictures: Mapping[str, bytes]


class Store:
    def __init__(self, folder: Path, today: Callable[[], float] = time.time) -> None:
        self._today = today
        self._run = secrets.randbits(62)
        try:
            with ExitStack() as opening:
                folder.mkdir(parents=True, exist_ok=True, mode=0o700)
                opening.enter_context(closing(_lock(folder)))
                self.db = opening.enter_context(closing(sqlite3.connect(folder / FILE_NAME)))
                self._prepare()
                self.close = opening.pop_all().close
        except (OSError, sqlite3.Error) as error:
            raise StoreError(str(error)) from error

    def _prepare(self) -> None:
        [version] = self.db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise StoreError(f"{FILE_NAME} was written by a newer Blackbox")
        self.db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
        # A checkpoint waits for the disk, and every room with it: take them small and often.
        self.db.execute("PRAGMA wal_autocheckpoint = 250")
        if version < VERSION:
            self.db.create_function("people_of_version_2", 2, people_of_version_2)
            self.db.executescript(
                f"PRAGMA secure_delete = ON; BEGIN; {''.join(_MIGRATIONS[version:])}"
                f"PRAGMA user_version = {VERSION}; COMMIT; PRAGMA wal_checkpoint(TRUNCATE);"
            )

    def date(self) -> datetime:
        return datetime.fromtimestamp(int(self._today()), UTC)

    def count(self) -> int:
        with self._transaction() as db:
            return int(db.execute("SELECT count(*) FROM rooms").fetchone()[0])

    def has(self, code: str) -> bool:
        with self._transaction() as db:
            query = f"SELECT code FROM rooms WHERE code = ? UNION ALL {_BY_WATCH_CODE}"
            return db.execute(query, (code, code)).fetchone() is not None

    def watched_by(self, watch_code: str) -> str | None:
        """The code of the room that has this one for its watchers."""
        with self._transaction() as db:
            row = db.execute(_BY_WATCH_CODE, (watch_code,)).fetchone()
        return row[0] if row else None

    def is_key(self, code: str, token_hash: str) -> bool:
        with self._transaction() as db:
            query = "SELECT 1 FROM keys WHERE code = ? AND token_hash = ?"
            return db.execute(query, (code, token_hash)).fetchone() is not None

    def forget_key(self, code: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM keys WHERE code = ?", (code,))

    def append(self, code: str, game: str, batch: Batch, people: People | None) -> None:
        """Stores a batch and, if they changed, the people: both or neither."""
        row = (code, *batch, self._run, int(self._today()))
        with self._transaction() as db:
            if people is not None:
                _put_room(db, code, game, people)
            db.execute("INSERT INTO batches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)

    def heartbeat(self, now: Millis) -> None:
        with self._transaction() as db:
            db.execute("REPLACE INTO runs VALUES (?, ?)", (self._run, now))

    def load(self, code: str) -> StoredRoom | None:
        with self._transaction() as db:
            room = db.execute("SELECT game, people FROM rooms WHERE code = ?", (code,)).fetchone()
            if room is None:
                return None
            rows = db.execute(
                "SELECT entries, receipt, number, begun,"
                " max(game_time, coalesce(heartbeat - origin, 0))"
                " FROM batches LEFT JOIN runs USING (run) WHERE code = ? ORDER BY number",
                (code,),
            ).fetchall()
            query = "SELECT weight, receipts FROM chapters WHERE code = ?"
            chapters = db.execute(query, (code,)).fetchall()
            snapshot = db.execute("SELECT state FROM snapshots WHERE code = ?", (code,)).fetchone()
        *_, number, begun, game_time = rows[-1]
        receipts = {receipt for _, receipt, *_ in rows if receipt}
        return StoredRoom(
            game=room[0],
            people=json.decode(room[1], type=People),
            snapshot=snapshot[0] if snapshot else b"",
            sealed_bytes=sum(weight for weight, _ in chapters),
            batches=[entries for entries, *_ in rows],
            next_batch=number + 1,
            receipts=receipts.union(*(json.decode(each, type=list[str]) for _, each in chapters)),
            begun=bool(begun),
            game_time=game_time,
        )

    def seal(self, code: str, chapters: Iterable[Chapter], snapshot: bytes) -> int:
        """Puts chapters in the place of a room's batches, and gives the weight of all it has."""
        with self._transaction() as db:
            query = "SELECT number, receipt FROM batches WHERE code = ? ORDER BY number"
            rows = db.execute(query, (code,)).fetchall()
            receipts = json.encode([receipt for _, receipt in rows if receipt])
            for length, weight, entries in chapters:
                row = (code, length, weight + len(receipts), receipts, entries)
                db.execute("INSERT INTO chapters VALUES (?, ?, ?, ?, ?)", row)
                receipts = b"[]"
            db.execute("REPLACE INTO snapshots VALUES (?, ?)", (code, snapshot))
            # The last batch stays, empty, for its clock and its date.
            db.execute("DELETE FROM batches WHERE code = ? AND number < ?", (code, rows[-1][0]))
            emptying = "UPDATE batches SET entries = ?, receipt = NULL WHERE code = ?"
            db.execute(emptying, (b"[]", code))
            query = "SELECT sum(weight) FROM chapters WHERE code = ?"
            return int(db.execute(query, (code,)).fetchone()[0])

    def chapters(self, code: str) -> list[Chapter]:
        with self._transaction() as db:
            query = "SELECT length, weight, entries FROM chapters WHERE code = ? ORDER BY rowid"
            return [Chapter(*row) for row in db.execute(query, (code,))]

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

    def pictures(self, code: str) -> dict[str, bytes]:
        with self._transaction() as db:
            query = "SELECT id, data FROM pictures WHERE code = ? ORDER BY rowid"
            return dict(db.execute(query, (code,)))

    def replace(self, code: str, room: WholeRoom) -> None:
        batch = (code, *Batch(0, b"[]", None, True, 0, None), self._run, int(self._today()))
        chapters = [(code, each.length, each.weight, b"[]", each.entries) for each in room.chapters]
        pictures = [(code, *each) for each in room.pictures.items()]
        with self._transaction() as db:
            _erase(db, code)
            _put_room(db, code, room.game, room.people)
            db.execute("INSERT INTO batches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", batch)
            db.execute("INSERT INTO snapshots VALUES (?, ?)", (code, room.snapshot))
            db.executemany("INSERT INTO chapters VALUES (?, ?, ?, ?, ?)", chapters)
            db.executemany("INSERT INTO pictures VALUES (?, ?, ?)", pictures)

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
            _erase(db, code)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self.db:
                yield self.db
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error


def _put_room(db: sqlite3.Connection, code: str, game: str, people: People) -> None:
    db.execute("REPLACE INTO rooms VALUES (?, ?, ?)", (code, game, json.encode(people).decode()))


def _erase(db: sqlite3.Connection, code: str) -> None:
    for table in ("rooms", "batches", "chapters", "snapshots", "pictures", "keys"):
        db.execute(f"DELETE FROM {table} WHERE code = ?", (code,))


def only_room(folder: Path) -> tuple[str, str]:
    """The code and game of the room in a host's folder. It changes nothing there."""
    try:
        address = f"{(folder / FILE_NAME).absolute().as_uri()}?mode=ro"
        with closing(sqlite3.connect(address, uri=True)) as db:
            row = db.execute("SELECT code, game FROM rooms").fetchone()
        if row is None:
            raise StoreError("it was never opened")
        return row[0], row[1]
    except sqlite3.Error as error:
        raise StoreError(str(error)) from error


def _lock(folder: Path) -> sqlite3.Connection:
    """SQLite's own lock, on an empty file: every system lets it go when its process dies."""
    lock = sqlite3.connect(folder / LOCK_NAME, timeout=0)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise StoreError("another relay is using that folder") from error
        raise
    return lock
