"""A ticket is what it takes to get a seat back: the token, the address, and for a host the room.

Each has a folder of its own, which the window that is using it keeps locked. That is how two
windows on one computer never share a token.
"""

import logging
import secrets
import shutil
from datetime import UTC, datetime
from enum import StrEnum, auto
from pathlib import Path
from typing import Any

import msgspec
from PySide6.QtCore import QLockFile

from blackbox import folders
from blackbox.engine.files import Flaw, blaming, read_versioned
from net.invite import Invite, new_token
from net.protocol import PROTOCOL, Join
from ui.window.saving import save

log = logging.getLogger(__name__)

VERSION = 1


class Reach(StrEnum):
    """How this computer comes to be at a table."""

    HERE = auto()
    NETWORK = auto()
    FAR = auto()
    RELAY = auto()
    GUEST = auto()

    @property
    def runs_a_relay(self) -> bool:
        return self in (Reach.HERE, Reach.NETWORK, Reach.FAR)


class TicketData(msgspec.Struct, frozen=True, kw_only=True):
    """The part of a ticket that is written down."""

    format: str = "blackbox-ticket"
    version: int = VERSION
    token: str
    code: str
    reach: Reach
    relay: str = ""
    """Where the room is, unless it is on this computer."""
    port: int = 0
    """Where it was last served, if it is, so that a guest's invite stays good."""
    game: str = ""
    seat: str = ""
    """Empty until the relay has said so."""
    used: datetime


class Ticket:
    def __init__(self, folder: Path, data: TicketData) -> None:
        self.folder, self.data = folder, data
        self._lock = QLockFile(str(folder / "lock"))
        self._lock.setStaleLockTime(0)  # Stale when its process is gone, however old it is.

    @classmethod
    def issue(cls, reach: Reach, invite: Invite) -> "Ticket":
        data = TicketData(
            token=invite.token or new_token(),
            code=invite.code,
            reach=reach,
            relay=invite.relay,
            used=datetime.now(UTC),
        )
        return cls(folders.tables() / secrets.token_hex(6), data)

    def hello(self) -> Join:
        """A host names their seat, which their own relay gives back whoever has taken it."""
        seat = self.data.seat if self.data.reach.runs_a_relay else None
        return Join(PROTOCOL, self.data.token, seat or None)

    def take(self) -> bool:
        """False if another window has it."""
        with blaming(folders.tables()):
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        return self._lock.isLocked() or self._lock.tryLock(0)

    def put_back(self) -> None:
        self._lock.unlock()

    def note(self, **changes: Any) -> None:
        self.data = msgspec.structs.replace(self.data, used=datetime.now(UTC), **changes)
        save(self.folder / "ticket.json", msgspec.json.encode(self.data))

    def tear_up(self) -> None:
        self.put_back()
        shutil.rmtree(self.folder, ignore_errors=True)


def spare_tickets() -> list[Ticket]:
    """Those that no window is using, the latest first."""
    tickets = []
    for path in folders.tables().glob("*/ticket.json"):
        try:
            ticket = Ticket(
                path.parent, read_versioned(path.read_bytes(), "ticket", VERSION, TicketData)
            )
        except (OSError, Flaw) as error:
            log.warning("Leaving %s alone: %s", path, error)
            continue
        if ticket.take():
            ticket.put_back()
            tickets.append(ticket)
    return sorted(tickets, key=lambda ticket: ticket.data.used, reverse=True)
