"""A ticket is what it takes to get a seat back: the token, the address, and for a host the room.

Each has a folder of its own, which the window that is using it keeps locked. That is how two
windows on one computer never share a token.
"""

import secrets
import shutil
from datetime import UTC, datetime
from enum import StrEnum, auto, unique
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from PySide6.QtCore import QLockFile

from blackbox import folders
from blackbox.engine.files import blaming
from blackbox.engine.refusal import Reason
from net.invite import Invite, new_token
from net.protocol import PROTOCOL, Join
from ui.window.saving import save

if TYPE_CHECKING:
    from blackbox.engine.table.view import Listing

VERSION = 1
FILE_NAME = "ticket.json"


@unique
class TicketProblem(Reason):
    OPEN_ELSEWHERE = "That game is open in another window."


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
    name: str = ""
    players: tuple[str, ...] = ()
    keeper: bool | None = None
    owner: bool | None = None
    """These four are as the table last listed itself."""


class Ticket:
    def __init__(self, folder: Path, data: TicketData) -> None:
        self.folder, self.data = folder, data
        self.is_new = True
        """Whether nothing of it was on disk when it was last taken."""
        self._lock = QLockFile(str(folder / "lock"))
        self._lock.setStaleLockTime(0)  # A lock is never stale for being old.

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
        """A returning player asks only for their own seat, and is told if it has gone."""
        return Join(PROTOCOL, self.data.token, wants="own" if self.data.seat else "any")

    @property
    def invite(self) -> Invite:
        """With the token, if it has had a seat."""
        return Invite(self.data.relay, self.data.code, self.data.token if self.data.seat else "")

    def take(self) -> bool:
        """False if another window has it. On a disk too full for a lock, it is taken unlocked."""
        self.is_new = not self.folder.exists()
        with blaming(folders.tables()):
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        if self._lock.isLocked():
            return True
        if in_use(self.folder):
            return False
        return self._lock.tryLock(0) or self._lock.error() != QLockFile.LockError.LockFailedError

    def put_back(self) -> None:
        self._lock.unlock()

    def note(self, **changes: Any) -> None:
        self.amend(used=datetime.now(UTC), **changes)

    def note_listing(self, listing: "Listing | None") -> None:
        listed = msgspec.structs.asdict(listing) if listing else {}
        if msgspec.structs.replace(self.data, **listed) != self.data:
            self.amend(**listed)

    def amend(self, **changes: Any) -> None:
        """Saves the changes. Unlike `note`, it leaves the date of last use as it is."""
        self.data = msgspec.structs.replace(self.data, **changes)
        save(self.folder / FILE_NAME, msgspec.json.encode(self.data))

    def tear_up(self) -> None:
        self.put_back()
        shutil.rmtree(self.folder, ignore_errors=True)


def in_use(folder: Path) -> bool:
    """Whether a window has the ticket. The system frees a dead window's lock, but not its file."""
    return (folder / "lock").exists() and not QLockFile(str(folder / "lock")).removeStaleLockFile()
