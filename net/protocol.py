"""Protocol 1: JSON objects in text frames. docs/protocol.md describes it for other programs.

client                        relay
create | join         ──>
                      <──     knocking (only to a join that knocks, until a player lets it in)
                      <──     welcome, view
command               ──>
                      <──     view (to each seat for which it changed), then ack | refused
ping                  <─>     pong
signal                ──>     signal (to the seats that may see it)
ask                   <─>     answer
fetch_recording       <─>     recording
put_picture           <─>     answer
fetch_picture         <─>     answer
fetch_backup          <─>     answer
put_backup            <─>     answer
delete_room           <─>     answer
quiet | awake         ──>
line                  ──>     dial (to both ends of the call, once both are open)
introduce             ──>     introduce (to the other end)
aside                 ──>     aside (between a seat and its headset)
                      <──     knocks (who is at the door)
                      <──     warned
"""

import secrets
from enum import IntEnum, unique
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Raw, Struct

from blackbox.engine.line import LineEnd
from blackbox.engine.refusal import Reason
from blackbox.engine.rules import Poster
from blackbox.engine.tagged import Tagged

PROTOCOL = 1
LARGEST_MESSAGE = 64 * 1024
SIGNALS_A_SECOND = 10
PIECE_BYTES = 45 * 1024
"""As much of a picture as fits in a message, once it is in base 64."""
PIECE_PAUSE_S = 1 / 15
"""Between pieces, to stay within the rate limit."""
NOTHING = Raw(b"null")

Id: TypeAlias = Annotated[str, Meta(max_length=128)]
Token: TypeAlias = Annotated[str, Meta(min_length=16, max_length=512)]
Understands: TypeAlias = Annotated[
    tuple[Annotated[str, Meta(max_length=64)], ...], Meta(max_length=64)
]
"""Names of what a client chooses to be sent. Names that the relay does not know are ignored."""
Device: TypeAlias = Annotated[str, Meta(max_length=64)]
"""A name that one window or tab makes up for itself."""

AUDIENCE, HEADSET, KNOCK, PATCH, SCRIPT = "audience", "headset", "knock", "patch", "script"
RELAY_UNDERSTANDS = (
    "ask", AUDIENCE, "backups", HEADSET, KNOCK, "line", PATCH, "pictures", "quiet", SCRIPT,
)  # fmt: skip


def new_id() -> str:
    return secrets.token_urlsafe(9)


class Create(Tagged, frozen=True, omit_defaults=True):
    protocol: int
    token: Token
    game: str
    seat: str | None = None
    name: str = ""
    options: dict[str, Any] = {}
    understands: Understands = ()
    device: Device = ""


class Join(Tagged, frozen=True, omit_defaults=True):
    protocol: int
    token: Token
    seat: str | None = None
    name: str | None = None
    understands: Understands = ()
    knock: bool = False
    """Asks the table for a seat whose token is lost, instead of taking a free one."""
    wants: Literal["any", "own", "new"] = "any"
    """`own` never takes a free seat. Somebody who has lost theirs takes one only with `new`."""
    device: Device = ""
    only_from: Device | None = None
    """Nobody pressed anything, so it takes the seat only if this device was the last to have it."""


class KeptSeat(Struct, frozen=True):
    label: str
    seat: str


class Door(Tagged, frozen=True):
    """What anybody with the invite may know of a room. It answers `GET /rooms/CODE?door`."""

    game: str
    poster: Poster
    kept: list[KeptSeat]
    """The seats that a visitor may have come back for, and can knock for."""
    ask_first: bool
    """A visitor is most likely one of those people, so a new seat is not the obvious choice."""
    may_play: bool
    may_watch: bool


class Quiet(Tagged, frozen=True):
    """This seat's screen is going off, so its silence will be no lost link (BB-23)."""


class Awake(Tagged, frozen=True): ...


class Command(Tagged, frozen=True, omit_defaults=True):
    id: Id
    command: Raw = NOTHING
    expires: float | None = None


class Ping(Tagged, frozen=True):
    sent: int | float


class Signal(Tagged, frozen=True):
    signal: Raw


class Line(Tagged, frozen=True, omit_defaults=True):
    """The state of this seat's end of the call. It is sent on each change, and each new link."""

    end: LineEnd
    attempt: Annotated[str, Meta(pattern=r"^\w{0,32}\Z")] = ""
    """Its name for the present try at the call. A closed end has none."""
    silent_ms: Annotated[int, Meta(ge=0, le=60_000)] = 0
    """Given once, when sound stops arriving: how long ago that was."""


class IceServer(Struct, frozen=True, omit_defaults=True):
    urls: tuple[str, ...]
    username: str = ""
    credential: str = ""


class Dial(Tagged, frozen=True):
    call: str
    offer: bool
    """This end makes the offer."""
    ice_servers: tuple[IceServer, ...]


class Description(Struct, frozen=True):
    type: Literal["offer", "answer"]
    sdp: Annotated[str, Meta(max_length=32 * 1024)]


class Candidate(Struct, frozen=True, rename={"mid": "sdpMid", "index": "sdpMLineIndex"}):
    candidate: Annotated[str, Meta(max_length=1024)]
    mid: Annotated[str, Meta(max_length=64)] | None = None
    index: Annotated[int, Meta(ge=0, le=64)] | None = None


class Introduce(Tagged, frozen=True, omit_defaults=True):
    """WebRTC's signalling, in the browser's own terms."""

    call: Id
    description: Description | None = None
    candidate: Candidate | None = None


class Aside(Tagged, frozen=True):
    aside: Raw


class FetchRecording(Tagged, frozen=True, omit_defaults=True):
    id: Id
    after: Annotated[int, Meta(ge=0, le=2**53)] = 0
    """How many entries the client has."""
    game: Annotated[int, Meta(ge=1, le=2**53)] | None = None
    """Which of the games that were finished in this room. With none, the present one."""


class Ask(Tagged, frozen=True):
    id: Id
    question: Raw


class PutPicture(Tagged, frozen=True):
    """One piece. They go in order, and one at offset 0 begins afresh."""

    id: Id
    size: int
    offset: int
    data: bytes


class PictureTaken(Struct, frozen=True):
    picture: str = ""
    """Its id, once the last piece is stored."""


class FetchPicture(Tagged, frozen=True):
    id: Id
    picture: Id
    offset: Annotated[int, Meta(ge=0)] = 0


class PicturePiece(Struct, frozen=True):
    size: int
    data: bytes


class FetchBackup(Tagged, frozen=True, omit_defaults=True):
    """One piece. Asking for offset 0 makes the backup, from the room as it then stands."""

    id: Id
    offset: Annotated[int, Meta(ge=0, le=2**53)] = 0
    moving: bool = False
    """It goes straight to another relay, and so may say which token holds which seat."""


class BackupPiece(Struct, frozen=True, omit_defaults=True):
    size: int
    data: bytes
    warning: str = ""
    """To be shown when the file has been saved."""


class PutBackup(Tagged, frozen=True):
    """One piece, as for a picture. With the last, the backup takes the place of this new room."""

    id: Id
    name: Annotated[str, Meta(max_length=255)]
    """The file's, for a refusal."""
    size: int
    offset: int
    data: bytes


class DeleteRoom(Tagged, frozen=True):
    id: Id


class Done(Struct, frozen=True):
    done: bool = True


class Welcome(Tagged, frozen=True, omit_defaults=True):
    game: str
    seat: str
    understands: tuple[str, ...] = ()


class View(Tagged, frozen=True, omit_defaults=True):
    view: Raw
    script: Raw = NOTHING


class Patch(Tagged, frozen=True):
    """In place of a large `View`: a JSON Patch that makes it from the last."""

    patch: list[dict[str, Any]]


class Ack(Tagged, frozen=True):
    id: str


class Refused(Tagged, frozen=True):
    id: str | None
    code: str
    message: str


class Pong(Tagged, frozen=True):
    sent: int | float
    now: int


class Recording(Tagged, frozen=True, omit_defaults=True):
    id: str
    recording: Raw
    more: bool = False


class Warned(Tagged, frozen=True):
    code: str
    message: str


class Answer(Tagged, frozen=True):
    id: str
    answer: Raw


class Knocking(Tagged, frozen=True):
    number: int
    text: str


class LetIn(Tagged, frozen=True):
    """A command in every game: give a seat, just as it stands, to somebody at the door."""

    knock: str
    seat: str


class TurnAway(Tagged, frozen=True):
    knock: str


class KnockOffer(Struct, frozen=True):
    label: str
    command: LetIn | TurnAway
    hold: bool = False
    """It passes on secrets, so it takes a held press."""


class Knock(Struct, frozen=True):
    id: str
    number: int
    text: str
    offers: list[KnockOffer]


class Knocks(Tagged, frozen=True):
    knocks: list[Knock]


Hello: TypeAlias = Create | Join
BackupRequest: TypeAlias = FetchBackup | PutBackup | DeleteRoom
Transfer: TypeAlias = Ask | FetchRecording | PutPicture | FetchPicture | BackupRequest
Request: TypeAlias = Command | Transfer
OnTheLine: TypeAlias = Line | Introduce | Aside
ToRelay: TypeAlias = Hello | Request | Quiet | Awake | Ping | Signal | OnTheLine
Reply: TypeAlias = Ack | Refused | Answer | Recording
News: TypeAlias = Signal | Knocking | Knocks | Warned | Dial | Introduce | Aside
FromRelay: TypeAlias = Welcome | View | Patch | Reply | Pong | News


class Close(IntEnum):
    TOO_LARGE = 1009
    FAULT = 1011
    RESTARTING = 1012
    BUSY = 1013
    TAKEN_OVER = 4001
    NO_SUCH_ROOM = 4002
    NO_SEAT = 4003
    NOT_THIS_PROTOCOL = 4004


FINAL = range(4001, 4005)
"""After these, a client must not retry by itself."""


_WAY_ON = "A table's owner can make space with More, Campaign, Trim the log."


@unique
class RelayReason(Reason):
    WRONG_PROTOCOL = "This relay speaks protocol 1; update whichever program is older."
    HELLO_FIRST = "The first message must be create or join."
    NO_HELLO = "No create or join arrived in time."
    ALREADY_SEATED = "This connection already has a seat."
    UNKNOWN_GAME = "This relay does not know that game. It has: {games}."
    UNKNOWN_COMMAND = "This game has no such command."
    NO_SUCH_ROOM = "There is no such room: check the invite, letter by letter."
    ROOM_EXISTS = "A room with that code already exists."
    HOST_ONLY = "This is a player's own computer, and only they can open a room on it."
    TAKEN_OVER = "{news}"
    SEAT_LOST = "{news} You can take another, or ask for it back."
    UNKNOWN_TOKEN = "That seat link is damaged, or out of date: it holds no seat at this table."
    SEAT_CHANGED = "Somebody else has sat down there, or left. Look again."
    OWNERS_SEAT = "That seat is the owner's, and nobody else can free it."
    OWNER_ONLY = "Only the owner of this table can do that."
    WATCH_ONLY = "This is a watcher's link. To play, ask for the invite."
    SEAT_IN_USE = "That player is here, or their screen is only off, so their seat stays theirs."
    SEAT_EMPTY = "Nobody holds that seat."
    NOT_SEATED = "You have no seat until somebody lets you in."
    TURNED_AWAY = "You were not let in. If the seat is yours, say so on the call and ask again."
    NO_ANSWER = "Nobody let you in. Tell them on the call, and ask again."
    NO_SUCH_KNOCK = "They are no longer at the door."
    NOT_YOURS_TO_GIVE = "That seat is not yours to give."
    NO_LINE = "This game carries no call."
    NOT_ON_THE_LINE = "Open your end of the line first."
    UNKNOWN_HEADSET = "This headset belongs to no seat now. Press Open comms in the window again."
    HEADSET_REPLACED = "Comms for your seat are open in another tab or device. Close this one."
    NO_AUDIENCE = "This game has no audience, or the players have shut it out."
    AUDIENCE_FULL = "{most} people are watching already, and there is no room for more."
    STALE = "That took too long to arrive, so it was not done."
    TOO_FAST = "Too many messages at once; slow down."
    BUSY = "The relay is too busy; try again in a minute."
    TOO_MANY_TRIES = "Too many wrong invites came from your address; try again in a minute."
    TOO_MANY_ROOMS = "Too many rooms were opened from your address; try again later."
    NO_SPACE = "This relay is nearly out of space, and takes nothing new. Games under way go on."
    ROOM_EXPIRES = "This relay will delete this room on {date} or later, unless somebody visits."
    ROOM_EXPIRED = (
        "That room expired, because nobody visited it for too long. A table can be restored from "
        "a backup."
    )
    ROOM_NEARLY_FULL = f"This room has used over three quarters of what the relay keeps. {_WAY_ON}"
    SHARE_USED = f"Your seat has used its half of what the relay keeps for this room. {_WAY_ON}"
    OWNER_TRIMS = "Only the table's owner can trim its log."
    NO_NEED_TO_TRIM = "There is no need: this table has used under half of what the relay keeps."
    BACK_UP_FIRST = "Press Back up the table first: that file will keep the whole log."
    DAMAGE_FOUND = (
        "Part of this table's log, or a picture, was damaged on the disk. All that is sound has "
        "been kept. Look over the sheets, and keep a new backup beside your older ones."
    )
    ROOM_TOO_LARGE = f"This room is full. {_WAY_ON}"
    KEEPER_ONLY = "Only the GM or the owner of a table can back it up."
    ROOM_IN_USE = "A backup can only be restored as a new table."
    BACKUP_CUT_OFF = "Part of the backup was lost on the way; please try again."
    ON_A_DESKTOP = "This table is on a player's own computer: delete it from that start screen."
    ROOM_DELETED = "That table has been deleted, or moved. Ask whoever ran it for a new invite."
    RESTORED = "The table has been restored; sit down again."
    CANNOT_SAVE = "The relay cannot save: its disk is full or failing, so nothing was changed."
    CANNOT_OPEN = "The relay cannot read that room: it is damaged, or from a newer Blackbox."
    RELAY_FAULT = "The relay hit a fault of its own, and logged it."
