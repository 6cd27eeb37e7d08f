"""A table as one file: its log, its pictures, and which seats were taken.

It holds no code, token or receipt. So it lets nobody into the room that it came from, and cannot
say who used a safety tool.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Annotated, Any

from msgspec import DecodeError, Meta, Struct, json
from msgspec.structs import replace

from blackbox.engine import picture
from blackbox.engine.clock import Clock
from blackbox.engine.files import Flaw
from blackbox.engine.files.json_file import read_versioned
from blackbox.engine.match import Match
from blackbox.engine.recording import MISFITS
from blackbox.engine.refusal import Refusal
from blackbox.engine.rules import Entry
from blackbox.games import GAMES
from net.relay.history import log_decoder
from net.relay.journal import chapters_of, snapshot_of
from net.relay.limits import MIB, Limits
from net.relay.people import People
from net.relay.pictures import SPARE
from net.relay.store import Chapter, WholeRoom

VERSION = 1
LARGEST = 48 * MIB
"""A full room and its pictures, in base 64."""
LARGEST_CHAPTER = 8 * MIB
"""Unpacked. It is many times what a relay writes."""


class Backup(Struct, frozen=True, kw_only=True):
    format: str = "blackbox-backup"
    version: int = VERSION
    game: str
    played: Annotated[datetime, Meta(tz=True)]
    seat: str
    """That of whoever made it, which goes to whoever restores it."""
    seats: dict[str, str]
    """Each that is taken. Only a table that is moving gives the hash of its token."""
    entries: int
    log: Sequence[bytes]
    """Lists of entries, each as compressed JSON."""
    pictures: Mapping[str, bytes]


def read_backup(data: bytes) -> Backup:
    """Raises `Flaw`."""
    backup = read_versioned(data, "backup", VERSION, Backup)
    if backup.game not in GAMES:
        raise Flaw(f"this is of a game that this program does not know ({backup.game:.40})")
    return backup


def unpack(data: bytes, restorer: People, limits: Limits) -> WholeRoom:
    """It is played through to its end first, so that what is stored will open. Raises `Flaw`."""
    backup = read_backup(data)
    match, chapters = Match(GAMES[backup.game]), list[Chapter]()
    try:
        _check_pictures(backup.pictures, limits)
        for entries in _log(backup):
            match.replay(entries)
            chapters += chapters_of(entries)
            if sum(chapter.weight for chapter in chapters) > limits.room_bytes + MIB:
                raise Flaw("this table is larger than this relay keeps")
        if not 0 < backup.entries == sum(chapter.length for chapter in chapters):
            raise _damaged("part of its log is missing")
        _check_seats(backup, match)
        snapshot = snapshot_of(match)
    except Flaw:
        raise
    except (zlib.error, DecodeError, RecursionError, *MISFITS) as error:
        raise _damaged("its log cannot be read") from error
    # A seat that no token holds is kept for its player, who can ask for it back.
    [owner] = restorer.everybody
    others = {seat: held if held != owner.token_hash else "" for seat, held in backup.seats.items()}
    people = People.in_seats(others | {backup.seat: owner.token_hash}, backup.seat)
    people = replace(people, hosted=restorer.hosted)
    return WholeRoom(backup.game, people, chapters, snapshot, backup.pictures)


def pack(entries: Sequence[Entry[Any]]) -> bytes:
    return zlib.compress(json.encode(entries))


def _log(backup: Backup) -> Iterator[list[Entry[Any]]]:
    for packed in backup.log:
        unpacker = zlib.decompressobj()
        plain = unpacker.decompress(packed, LARGEST_CHAPTER)
        if not unpacker.eof:
            raise _damaged("part of its log is missing")
        if entries := log_decoder(GAMES[backup.game]).decode(plain):
            yield entries


def _check_pictures(pictures: Mapping[str, bytes], limits: Limits) -> None:
    if len(pictures) > SPARE + 1 or any(picture.id_of(data) != id for id, data in pictures.items()):
        raise _damaged("its pictures have changed")
    try:
        for data in pictures.values():
            picture.check_length(len(data), limits.picture_bytes)
            picture.check(data)
    except Refusal as refusal:
        raise Flaw(f"its map's picture is refused. {refusal.message.rstrip('.')}") from refusal


def _check_seats(backup: Backup, match: Match[Any, Any, Any]) -> None:
    rules, state = match.rules, match.state
    if not (rules.keepers(state) and {backup.seat, *backup.seats} <= {*rules.seats(state)}):
        raise _damaged("its seats do not fit its game")
    for seat in {backup.seat, *backup.seats}:
        rules.view(state, seat, Clock(), frozenset())


def _damaged(how: str) -> Flaw:
    return Flaw(f"this backup file is damaged ({how})")
