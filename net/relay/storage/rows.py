"""A room's rows, and the steps that the store's transactions are made of."""

import sqlite3
import zlib
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from msgspec import DecodeError, json

from blackbox.engine.clock import Millis
from net.relay.people import People

_OF_A_ROOM = (
    *("rooms", "batches", "chapters", "snapshots", "pictures"),
    *("keys", "shares", "damaged", "idle", "expired"),
)


class Batch(NamedTuple):
    """In the order of the columns."""

    number: int
    entries: bytes
    receipt: str | None
    begun: bool
    game_time: Millis
    origin: Millis | None
    seat: str | None = None


class Chapter(NamedTuple):
    length: int
    weight: int
    entries: bytes
    mark: int
    drafts: list[str]


def put_room(db: sqlite3.Connection, code: str, game: str, people: People) -> None:
    db.execute("REPLACE INTO rooms VALUES (?, ?, ?)", (code, game, json.encode(people).decode()))


def put_chapters(
    db: sqlite3.Connection,
    code: str,
    chapters: Iterable[Chapter],
    snapshot: bytes,
    receipts: list[str],
) -> None:
    for chapter in chapters:
        row = chapter._asdict() | {"code": code, "drafts": json.encode(chapter.drafts)}
        revised = db.execute(
            "UPDATE chapters SET weight = :weight, entries = :entries, drafts = :drafts"
            " WHERE code = :code AND mark = :mark",
            row,
        )
        if not revised.rowcount:
            db.execute(
                "INSERT INTO chapters"
                " VALUES (:code, :length, :weight, :receipts, :entries, :mark, :drafts)",
                row | {"receipts": json.encode(receipts)},
            )
            receipts = []
    db.execute("REPLACE INTO snapshots VALUES (?, ?)", (code, snapshot))


def recent_receipts(db: sqlite3.Connection, code: str) -> list[str]:
    query = "SELECT receipt FROM batches WHERE code = ? AND receipt IS NOT NULL ORDER BY number"
    return [receipt for [receipt] in db.execute(query, [code])]


def empty_batches(db: sqlite3.Connection, code: str) -> None:
    """The last stays, without its entries, for its clock and its date."""
    last = "SELECT max(number) FROM batches WHERE code = :code"
    db.execute(f"DELETE FROM batches WHERE code = :code AND number < ({last})", {"code": code})
    db.execute(
        "UPDATE batches SET entries = ?, checksum = ?, receipt = NULL, seat = NULL WHERE code = ?",
        (b"[]", zlib.crc32(b"[]"), code),
    )


def weight(db: sqlite3.Connection, code: str) -> int:
    query = "SELECT total(weight + length(receipts)) FROM chapters WHERE code = ?"
    return int(db.execute(query, [code]).fetchone()[0])


def names(stored: bytes) -> list[str]:
    """A chapter's receipts or drafts. Neither is worth losing a room for, if they are damaged."""
    with suppress(DecodeError, UnicodeDecodeError):
        return json.decode(stored, type=list[str])
    return []


def erase(db: sqlite3.Connection, code: str) -> None:
    for table in _OF_A_ROOM:
        db.execute(f"DELETE FROM {table} WHERE code = ?", (code,))
