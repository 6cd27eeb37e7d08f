"""Rooms in SQLite. A room is its people, its sealed chapters, and a batch for each change since.

A commit survives the death of the process. `Disk` makes it survive a power cut.
"""

import secrets
import sqlite3
import time
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import json

from blackbox.engine.clock import Millis
from net.relay.people import People
from net.relay.storage import rows
from net.relay.storage.disk import Disk
from net.relay.storage.rows import Batch, Chapter
from net.relay.storage.schema import VERSION, migrate

LOCK_NAME = "rooms.lock"
FILE_NAME = "rooms.sqlite3"
INDEXES = "indexes"
NO_ROOM = ""
"""The code under which the relay's own writes are synced."""
PROBE_BYTES = 64 * 1024


class StoreError(Exception):
    """The disk is full or failing, or the file is not ours."""


class StoredRoom(NamedTuple):
    game: str
    people: People
    snapshot: bytes
    sealed_bytes: int
    shares: dict[str, int]
    damaged: bool
    """It has been mended, and its owner has made no backup since."""
    batches: list[bytes | None]
    """Nothing stands for one that fails its checksum."""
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
        self.folder, self.today = folder, today
        self.disk: Disk | None = None
        """A relay that serves sets this, to have every write synced."""
        self.spent = False
        """The relay has used its whole budget, and takes only what must always work."""
        self._index_bytes = 0
        self._run = secrets.randbits(62)
        try:
            with ExitStack() as opening:
                folder.mkdir(parents=True, exist_ok=True, mode=0o700)
                opening.enter_context(closing(_lock(folder)))
                _refuse_if_emptied(folder)
                self.db = opening.enter_context(closing(sqlite3.connect(folder / FILE_NAME)))
                self._prepare()
                self.close = opening.pop_all().close
        except (OSError, sqlite3.Error) as error:
            raise StoreError(_cause(error)) from error

    def _prepare(self) -> None:
        [version] = self.db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise StoreError(f"{FILE_NAME} was written by a newer Blackbox")
        self.db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
        # Disk takes the checkpoints, off the loop. This one is in case it falls behind.
        self.db.executescript("PRAGMA wal_autocheckpoint = 8000; PRAGMA checkpoint_fullfsync = ON;")
        self.db.execute("PRAGMA journal_size_limit = 8000000")
        if version < VERSION:
            migrate(self.db, version)

    def count(self) -> int:
        return int(self.value("SELECT count(*) FROM rooms"))

    def has(self, code: str) -> bool:
        return bool(self.value("SELECT 1 FROM rooms WHERE code = ?", code) or self.watched_by(code))

    def watched_by(self, watch_code: str) -> str:
        """The code of the room that has this one for its watchers, if there is one."""
        query = "SELECT code FROM rooms WHERE json_extract(people, '$.watch_code') = ?"
        return self.value(query, watch_code) or ""

    def is_key(self, code: str, token_hash: str) -> bool:
        return bool(self.value("SELECT token_hash FROM keys WHERE code = ?", code) == token_hash)

    def forget_key(self, code: str) -> None:
        with self._changing(code) as db:
            db.execute("DELETE FROM keys WHERE code = ?", (code,))

    def append(self, code: str, game: str, batch: Batch, people: People | None) -> None:
        """Stores a batch and, if they changed, the people: both or neither."""
        with self._changing(code) as db:
            if people is not None:
                rows.put_room(db, code, game, people)
            self._put_batch(code, batch)

    def heartbeat(self, now: Millis) -> None:
        with self._changing(NO_ROOM) as db:
            db.execute("REPLACE INTO runs VALUES (?, ?)", (self._run, now))

    def probe(self) -> None:
        """Raises `StoreError` unless the file can take some more pages."""
        with self._changing(NO_ROOM) as db:
            db.execute("INSERT INTO probes VALUES (zeroblob(?))", [PROBE_BYTES])
            db.execute("DELETE FROM probes")

    def load(self, code: str) -> StoredRoom | None:
        with self.transaction() as db:
            room = db.execute("SELECT game, people FROM rooms WHERE code = ?", (code,)).fetchone()
            if room is None:
                return None
            batches = db.execute(
                "SELECT CAST(entries AS BLOB), checksum, receipt, number, begun,"
                " max(game_time, coalesce(heartbeat - origin, 0))"
                " FROM batches LEFT JOIN runs USING (run) WHERE code = ? ORDER BY number",
                (code,),
            ).fetchall()
            sealed = db.execute("SELECT receipts FROM chapters WHERE code = ?", (code,)).fetchall()
            sealed_bytes = rows.weight(db, code)
            shares = dict(db.execute("SELECT seat, weight FROM shares WHERE code = ?", (code,)))
        *_, number, begun, game_time = batches[-1]
        receipts = {receipt for _, _, receipt, *_ in batches if receipt}
        return StoredRoom(
            game=room[0],
            people=json.decode(room[1], type=People),
            snapshot=self.value("SELECT state FROM snapshots WHERE code = ?", code) or b"",
            sealed_bytes=sealed_bytes,
            shares=shares,
            damaged=bool(self.value("SELECT 1 FROM damaged WHERE code = ? AND NOT told", code)),
            batches=[data if zlib.crc32(data) == crc else None for data, crc, *_ in batches],
            next_batch=number + 1,
            receipts=receipts.union(*(rows.names(each) for [each] in sealed)),
            begun=bool(begun),
            game_time=game_time,
        )

    def seal(
        self, code: str, chapters: Sequence[Chapter], snapshot: bytes
    ) -> tuple[int, dict[str, int]]:
        """Puts chapters in the place of a room's batches, or of the chapter with the same mark.

        Gives the weight of all that the room has sealed, and each seat's share of it.
        """
        with self._changing(code) as db:
            before = rows.weight(db, code)
            rows.put_chapters(db, code, chapters, snapshot, rows.recent_receipts(db, code))
            after = rows.weight(db, code)
            db.execute(
                "INSERT INTO shares SELECT code, seat, :growth * sum(length(entries))"
                " / (SELECT sum(length(entries)) FROM batches WHERE code = :code)"
                " FROM batches WHERE code = :code AND seat IS NOT NULL GROUP BY seat"
                " ON CONFLICT (code, seat) DO UPDATE SET weight = weight + excluded.weight",
                {"code": code, "growth": after - before},
            )
            rows.empty_batches(db, code)
            return after, dict(db.execute("SELECT seat, weight FROM shares WHERE code = ?", [code]))

    def rewrite(
        self, code: str, chapters: Sequence[Chapter], snapshot: bytes, damaged: bool
    ) -> int:
        """Puts a new log in the place of the whole of the old, and gives its weight."""
        with self._changing(code) as db:
            if damaged:  # It is set aside, since the fault may have been in the reading.
                db.execute(
                    "INSERT INTO damaged SELECT code, entries, 0 FROM chapters WHERE code = :code"
                    " UNION ALL SELECT code, entries, 0 FROM batches WHERE code = :code",
                    {"code": code},
                )
            query = "SELECT receipts FROM chapters WHERE code = ? ORDER BY rowid DESC LIMIT 1"
            receipts = [each for [last] in db.execute(query, [code]) for each in rows.names(last)]
            receipts += rows.recent_receipts(db, code)
            for table in ("chapters", "shares"):
                db.execute(f"DELETE FROM {table} WHERE code = ?", [code])
            rows.put_chapters(db, code, chapters, snapshot, receipts)
            rows.empty_batches(db, code)
            return rows.weight(db, code)

    def set_picture_aside(self, code: str, id: str) -> None:
        with self._changing(code) as db:
            which = "FROM pictures WHERE code = ? AND id = ?"
            db.execute(f"INSERT INTO damaged SELECT code, data, 0 {which}", (code, id))
            db.execute(f"DELETE {which}", (code, id))

    def mark_damage_told(self, code: str) -> None:
        with self._changing(code) as db:
            db.execute("UPDATE damaged SET told = 1 WHERE code = ?", [code])

    def chapters(self, code: str, with_drafts: bool = False) -> list[Chapter]:
        with self.transaction() as db:
            found = db.execute(
                "SELECT length, weight, CAST(entries AS BLOB), mark, drafts FROM chapters"
                " WHERE code = ? AND (length(drafts) > 2 OR NOT ?) ORDER BY rowid",
                (code, with_drafts),
            )
            return [Chapter._make([*row, rows.names(drafts)]) for *row, drafts in found]

    def add_picture(self, code: str, id: str, data: bytes, kept: Collection[str]) -> None:
        """Any of the room's that is not among `kept` is deleted."""
        with self._changing(code) as db:
            db.execute("REPLACE INTO pictures VALUES (?, ?, ?)", (code, id, data))
            held = db.execute("SELECT id FROM pictures WHERE code = ?", (code,))
            unused = [(code, each) for [each] in held if each not in kept]
            db.executemany("DELETE FROM pictures WHERE code = ? AND id = ?", unused)

    def picture_sizes(self, code: str) -> dict[str, int]:
        """The newest first."""
        with self.transaction() as db:
            query = "SELECT id, length(data) FROM pictures WHERE code = ? ORDER BY rowid DESC"
            return dict(db.execute(query, (code,)))

    def picture(self, code: str, id: str) -> bytes:
        return self.value("SELECT data FROM pictures WHERE code = ? AND id = ?", code, id) or b""

    def pictures(self, code: str) -> dict[str, bytes]:
        with self.transaction() as db:
            query = "SELECT id, data FROM pictures WHERE code = ? ORDER BY rowid"
            return dict(db.execute(query, (code,)))

    def replace(self, code: str, room: WholeRoom) -> None:
        pictures = [(code, *each) for each in room.pictures.items()]
        with self._changing(code) as db:
            rows.erase(db, code)
            rows.put_room(db, code, room.game, room.people)
            self._put_batch(code, Batch(0, b"[]", None, True, 0, None))
            rows.put_chapters(db, code, room.chapters, room.snapshot, [])
            db.executemany("INSERT INTO pictures VALUES (?, ?, ?)", pictures)

    def date(self) -> datetime:
        return datetime.fromtimestamp(int(self.today()), UTC)

    def last_written(self, code: str) -> int:
        query = "SELECT written FROM batches WHERE code = ? ORDER BY number DESC LIMIT 1"
        return int(self.value(query, code))

    def delete(self, code: str) -> None:
        with self._changing(code) as db:
            rows.erase(db, code)
        with suppress(OSError):  # Then `tidy_indexes` will.
            self.index_file(code).unlink()

    def size(self) -> tuple[int, int]:
        """The bytes in use, and those that deleted rooms have left free inside the file."""
        with self.transaction() as db:
            query = "SELECT * FROM pragma_page_size, pragma_page_count, pragma_freelist_count"
            page, pages, free = db.execute(query).fetchone()
        return (pages - free) * page + self._index_bytes, free * page

    def index_file(self, code: str) -> Path:
        return self.folder / INDEXES / f"{code}.sqlite3"

    def tidy_indexes(self) -> None:
        """Deletes any that a search was still writing as its room was deleted."""
        for file in (self.folder / INDEXES).glob("*.sqlite3"):
            if not self.has(file.stem):
                with suppress(OSError):
                    file.unlink()
        self.weigh_indexes()

    def weigh_indexes(self) -> None:
        with suppress(OSError):
            files = (self.folder / INDEXES).glob("*.sqlite3")
            self._index_bytes = sum(file.stat().st_size for file in files)

    def _put_batch(self, code: str, batch: Batch) -> None:
        self.db.execute(
            "INSERT INTO batches (number, entries, receipt, begun, game_time, origin, seat,"
            " code, run, written, checksum) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*batch, code, self._run, int(self.today()), zlib.crc32(batch.entries)),
        )

    @contextmanager
    def _changing(self, code: str) -> Iterator[sqlite3.Connection]:
        """A transaction that nobody in that room may hear of until it is on the disk."""
        if self.disk and self.disk.failing:
            raise StoreError("the disk is failing")
        with self.transaction() as db:
            yield db
        if self.disk:
            self.disk.wrote(code)

    def value(self, query: str, *values: str) -> Any:
        """The first that the query finds, or None."""
        with self.transaction() as db:
            return next(db.execute(query, values), [None])[0]

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self.db:
                yield self.db
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error


def only_room(folder: Path) -> tuple[str, str]:
    """The code and game of the room in a host's folder. It changes nothing there."""
    try:
        _refuse_if_emptied(folder)
        address = f"{(folder / FILE_NAME).absolute().as_uri()}?mode=ro"
        with closing(sqlite3.connect(address, uri=True)) as db:
            row = db.execute("SELECT code, game FROM rooms").fetchone()
        if row is None:
            raise StoreError("it was never opened")
        return row[0], row[1]
    except sqlite3.Error as error:
        raise StoreError(_cause(error)) from error


def _refuse_if_emptied(folder: Path) -> None:
    """SQLite would take it for a new database, and hide that the rooms were lost."""
    if (path := folder / FILE_NAME).exists() and not path.stat().st_size:
        raise StoreError(
            f"{FILE_NAME} is empty, as a failed copy or a full disk leaves it. "
            "Put a copy back, or delete it and restore a backup"
        )


def _cause(error: OSError | sqlite3.Error) -> str:
    """Why a store would not open, for a player."""
    if isinstance(error, OSError):
        return error.strerror or str(error)
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return "the disk is full or failing"
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_BUSY:
            return f"{FILE_NAME} is locked, or may not be written"
    return f"{FILE_NAME} is damaged, or is not a database of Blackbox's"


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
