"""What a relay's operator can do to its rooms from outside, even while it is running."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from enum import unique
from pathlib import Path
from typing import NamedTuple

from blackbox.engine.refusal import Reason, Refusal
from net.invite import new_token
from net.relay.people import hash_of
from net.relay.storage.schema import VERSION
from net.relay.storage.store import FILE_NAME


@unique
class OperatorProblem(Reason):
    NO_ROOMS = "There are no rooms in {folder}: give --data the relay's own folder."
    OTHER_VERSION = "Those rooms are of another release: start this one's relay on them first."
    NO_SUCH_ROOM = "No room has the code {code}: `blackbox rooms` lists them."
    CANNOT_USE = "The rooms in {folder} cannot be used ({cause})."


class ListedRoom(NamedTuple):
    code: str
    game: str
    used: datetime
    seats_taken: int
    has_an_owner: bool


def list_rooms(folder: Path) -> list[ListedRoom]:
    """The one that was used last comes first."""
    query = """
        SELECT code, game, (SELECT max(written) FROM batches WHERE code = rooms.code) AS used,
            (SELECT count(json_extract(value, '$.seat')) FROM json_each(people, '$.everybody')),
            json_extract(people, '$.owner') IS NOT NULL
        FROM rooms ORDER BY used DESC
    """
    with _opened(folder) as db:
        return [
            ListedRoom(code, game, datetime.fromtimestamp(used, UTC), taken, bool(owned))
            for code, game, used, taken, owned in db.execute(query)
        ]


def issue_key(folder: Path, code: str) -> str:
    """A token that becomes the owner's when it is first used. Until then, their old one works."""
    token = new_token()
    with _opened(folder) as db:
        query = "REPLACE INTO keys SELECT code, ? FROM rooms WHERE code = ?"
        if not db.execute(query, (hash_of(token), code)).rowcount:
            raise Refusal(OperatorProblem.NO_SUCH_ROOM, code=code)
    return token


@contextmanager
def _opened(folder: Path) -> Iterator[sqlite3.Connection]:
    if not (folder / FILE_NAME).is_file():
        raise Refusal(OperatorProblem.NO_ROOMS, folder=folder)
    try:
        with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
            if db.execute("PRAGMA user_version").fetchone() != (VERSION,):
                raise Refusal(OperatorProblem.OTHER_VERSION)
            yield db
    except sqlite3.Error as error:
        raise Refusal(OperatorProblem.CANNOT_USE, folder=folder, cause=error) from error
