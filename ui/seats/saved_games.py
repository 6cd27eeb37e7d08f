"""Every game that this computer could go back to, even where its ticket was damaged.

A ticket is mended only in memory, so its file stays as it was found until the game is opened.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from blackbox import folders
from blackbox.engine.files import Flaw, read_at_most
from blackbox.engine.files.json_file import read_versioned
from net.invite import new_token
from ui.seats.tickets import FILE_NAME, VERSION, Reach, Ticket, TicketData, in_use

LARGEST = 16 * 1024
ROOMS = "rooms.sqlite3"


class LostGame(NamedTuple):
    folder: Path
    trouble: str


def saved_games() -> tuple[list[Ticket], list[LostGame]]:
    """Those that no window is using. The latest ticket is first."""
    tickets, lost = [], []
    for folder in folders.tables().glob("*/"):
        try:
            if any((folder / name).exists() for name in (FILE_NAME, ROOMS)) and not in_use(folder):
                tickets.append(Ticket(folder, _read(folder)))
        except OSError as error:
            lost.append(LostGame(folder, f"it cannot be read ({error.strerror})"))
        except Flaw as flaw:
            lost.append(LostGame(folder, str(flaw)))
    return sorted(tickets, key=lambda ticket: ticket.data.used, reverse=True), lost


def spare_tickets() -> list[Ticket]:
    return saved_games()[0]


def _read(folder: Path) -> TicketData:
    path, hosted = folder / FILE_NAME, (folder / ROOMS).exists()
    written = read_at_most(path, LARGEST) if path.exists() else b""
    with suppress(Flaw):
        data = read_versioned(written, "ticket", VERSION, TicketData)
        if _is_a_date(data.used) and (data.seat or not hosted):
            return data
    fields = _legible(written)
    if fields.get("version", VERSION) > VERSION:
        raise Flaw("it was saved by a newer Blackbox; update this one to open it")
    if hosted:
        fields = _from_the_room(folder, fields)
    elif not {"token", "code"} <= fields.keys():
        raise Flaw("its ticket is damaged; join with the invite, and ask for your seat back")
    used = datetime.fromtimestamp(folder.stat().st_mtime, UTC)
    return TicketData(**{"reach": Reach.GUEST, **fields, "used": used})


def _is_a_date(used: datetime) -> bool:
    """One that every system can show in its own time zone."""
    return used.tzinfo is not None and 2000 < used.year < 3000


def _legible(written: bytes) -> dict[str, Any]:
    """The fields that came before a cut, and that are of the right type."""
    for beginning in _beginnings(written):
        with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            found, fields = msgspec.json.decode(beginning, type=dict[str, Any]), {}
            for field in msgspec.structs.fields(TicketData):
                with suppress(KeyError, msgspec.ValidationError):
                    fields[field.name] = msgspec.convert(found[field.name], field.type)
            return fields
    return {}


def _beginnings(written: bytes) -> Iterator[bytes]:
    yield written
    while written:
        yield written + b"}"
        written = written.rpartition(b",")[0]


def _from_the_room(folder: Path, fields: dict[str, Any]) -> dict[str, Any]:
    """Rebuilds a host's ticket from the room. Their own relay seats them even with a new token."""
    from net.relay.storage.store import (  # The start screen need not wait for it.
        StoreError,
        only_room,
    )

    try:
        code, game = only_room(folder)
    except StoreError as error:
        raise Flaw(f"its room cannot be read ({error})") from error
    token, seat = fields.get("token") or new_token(), fields.get("seat") or "host"
    return {
        "reach": Reach.NETWORK,
        **fields,
        "token": token,
        "code": code,
        "game": game,
        "seat": seat,
    }
