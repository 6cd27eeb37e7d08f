"""A table as one file: its log, its pictures, and which seats were taken.

It holds no code, token or receipt. So it lets nobody into the room that it came from, and cannot
say who used a safety tool.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import chain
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
from net.relay.backups import bounds
from net.relay.limits import MIB, Limits
from net.relay.people import People
from net.relay.pictures import MOST_PICTURES, SHARES
from net.relay.storage.chapters import log_decoder, snapshot_of
from net.relay.storage.rewriting import new_log
from net.relay.storage.store import WholeRoom

VERSION = 2
"""The second added whispers, scenes and portraits. The first reads the same way."""
LARGEST = 48 * MIB
"""A full room and its pictures, in base 64."""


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
    bounds.check_file(data)
    backup = read_versioned(data, "backup", VERSION, Backup)
    if backup.game not in GAMES:
        raise Flaw(f"this is of a game that this program does not know ({backup.game:.40})")
    return backup


def unpack(data: bytes, restorer: People, limits: Limits) -> WholeRoom:
    """It is played through to its end first, so that what is stored will open. Raises `Flaw`."""
    backup = read_backup(data)
    match, meter = Match(GAMES[backup.game]), bounds.Meter(len(data))

    def watched() -> Iterator[Entry[Any]]:
        for number, entries in enumerate(_log(backup), 1):
            for entry in entries:
                meter.check(match.state, entry.event)
                yield entry
            if number % bounds.CHAPTERS_A_CHECK == 0:
                bounds.check_state(match)

    with _reading():
        _check_pictures(backup.pictures, limits)
        bounds.check_log(backup.log, limits.room_bytes)
        chapters = new_log(match, watched()).chapters
        bounds.check_state(match)
        _check_seats(backup, match)
        snapshot = snapshot_of(match)
    # A seat that no token holds is kept for its player, who can ask for it back.
    [owner] = restorer.everybody
    others = {seat: held if held != owner.token_hash else "" for seat, held in backup.seats.items()}
    people = People.in_seats(others | {backup.seat: owner.token_hash}, backup.seat)
    people = replace(people, hosted=restorer.hosted)
    return WholeRoom(backup.game, people, chapters, snapshot, backup.pictures)


def check(backup: Backup) -> None:
    """Plays one through that has just been made. Raises `Flaw`."""
    with _reading():
        Match(GAMES[backup.game]).replay(chain.from_iterable(_log(backup)))


def pack(entries: Sequence[Entry[Any]]) -> bytes:
    return zlib.compress(json.encode(entries))


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except Flaw:
        raise
    except (zlib.error, DecodeError, RecursionError, *MISFITS) as error:
        raise _damaged("its log cannot be read") from error


def _log(backup: Backup) -> Iterator[list[Entry[Any]]]:
    count = 0
    for packed in backup.log:
        entries = log_decoder(GAMES[backup.game]).decode(bounds.unzipped(packed))
        count += len(entries)
        yield entries
    if not 0 < count == backup.entries:
        raise _damaged("part of its log is missing")


def _check_pictures(pictures: Mapping[str, bytes], limits: Limits) -> None:
    if len(pictures) > MOST_PICTURES or sum(map(len, pictures.values())) > SHARES * picture.LARGEST:
        raise bounds.too_much()
    if any(picture.id_of(data) != id for id, data in pictures.items()):
        raise _damaged("its pictures have changed")
    try:
        for data in pictures.values():
            picture.check_length(len(data), limits.picture_bytes)
            picture.check(data)
    except Refusal as refusal:
        raise Flaw(f"one of its pictures is refused. {refusal.message.rstrip('.')}") from refusal


def _check_seats(backup: Backup, match: Match[Any, Any, Any]) -> None:
    rules, state = match.rules, match.state
    if not (rules.keepers(state) and {backup.seat, *backup.seats} <= {*rules.seats(state)}):
        raise _damaged("its seats do not fit its game")
    for seat in {backup.seat, *backup.seats}:
        with bounds.drawing_a_view():
            rules.view(state, seat, Clock(), frozenset())


def _damaged(how: str) -> Flaw:
    return Flaw(f"this backup file is damaged ({how})")
