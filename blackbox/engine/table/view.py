"""What a seat is shown. It describes itself fully, so that screens and bots need no rules."""

from typing import Literal, TypeAlias

from msgspec import Struct

from blackbox.engine.table.fields import Field
from blackbox.engine.table.map import Map

Tone: TypeAlias = Literal["plain", "good", "bad", "note"]
Sound: TypeAlias = Literal["", "roll", "tick", "warning", "alarm", "doom"]
"""From the lightest to the weightiest. A line with one of the last three is always a moment."""
Tool: TypeAlias = Literal["x_card", "check_in", "line", "veil", "break"]
Place: TypeAlias = Literal["first", "bar", "menu"]
"""Where an offer goes: it is the obvious next thing, one of the usual ones, or seldom wanted."""

RECENT_LINES = 60
"""How many lines of the log a view has."""
LONGEST_TRACK = 9999
"""A screen draws every step of it."""


class Track(Struct, frozen=True, omit_defaults=True):
    """The count that the whole table plays against, such as a clock."""

    label: str
    value: int
    limit: int
    marks: tuple[int, ...] = ()
    caption: str = ""

    def __post_init__(self) -> None:
        if self.limit > LONGEST_TRACK:
            raise ValueError(f"a track's limit can be at most {LONGEST_TRACK}")


class Fact(Struct, frozen=True, omit_defaults=True):
    """One thing to know of a unit, a place or the game: a bar, a tag, or a line of a sheet."""

    label: str
    text: str = ""
    meaning: str = ""
    """What the term means in play."""
    tone: Tone = "plain"
    value: int = 0
    limit: int = 0
    """A fact that has a limit is drawn as a bar."""
    offer: str = ""
    """The offer that a press takes. It is left out for a seat that lacks that offer."""
    field: str = ""
    """The field that edits it, in one of the unit's editors. It is left out in the same way."""
    editor: str = ""
    """The offer that has that field. The engine finds it."""
    barred: str = ""
    """Why its offer is left out, on one's own sheet. The engine writes it."""


class Section(Struct, frozen=True, omit_defaults=True):
    title: str
    facts: tuple[Fact, ...]
    look: Literal["rows", "stats", "notes"] = "rows"


class Face(Struct, frozen=True, omit_defaults=True):
    """How a unit looks on the field and on its sheet."""

    about: str = ""
    standing: str = ""
    """A word on its turn or its fate, such as `acted`."""
    bars: tuple[Fact, ...] = ()
    marks: tuple[Fact, ...] = ()
    """Its conditions, the most pressing first."""
    sections: tuple[Section, ...] = ()
    hits: int = 0
    """How often it was hit. A token with no bars and no room for `about` shows them as notches."""
    spoken: str = ""
    """Its token in words, for a screen reader. The engine writes it."""
    picture: str = ""
    """The id of its portrait. The engine writes it."""


class Card(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    side: Literal["ally", "foe", "neutral"]
    state: Literal["idle", "ready", "out"] = "idle"
    mine: bool = False
    face: Face = Face()


class Group(Struct, frozen=True, omit_defaults=True):
    """A place on the field."""

    name: str
    cards: tuple[Card, ...] = ()
    id: str = ""
    """What an option gives as its `place`, to light this one up."""
    marks: tuple[Fact, ...] = ()
    """Its cover and hazards."""


class Page(Struct, frozen=True, omit_defaults=True):
    title: str
    paragraphs: tuple[str, ...]


class Scene(Struct, frozen=True, omit_defaults=True):
    """It is shown large on every screen."""

    title: str
    text: str = ""
    picture: str = ""
    ruled: bool = False
    """The game's rules show it, and they alone put it away."""


class Download(Struct, frozen=True, omit_defaults=True):
    label: str
    name: str
    text: str
    note: str = ""
    """What the file leaves out."""


class Board(Struct, frozen=True, omit_defaults=True):
    """The game's half of a view."""

    phase: Literal["lobby", "running", "ended"]
    heading: tuple[str, ...]
    cue: str
    alarm: bool = False
    """The cue is one that nobody may miss."""
    track: Track | None = None
    meters: tuple[Fact, ...] = ()
    """Values above the field. One that has a limit is drawn as pips."""
    groups: tuple[Group, ...] = ()
    notice: Page | None = None
    """To be read now, such as a briefing or a result."""
    pages: tuple[Page, ...] = ()
    """To be looked up."""
    downloads: tuple[Download, ...] = ()
    map: Map | None = None
    shelf: str = ""
    """The shelf of content that the GM has open in place of the field."""

    @property
    def cards(self) -> dict[str, Card]:
        return {card.id: card for group in self.groups for card in group.cards}


class Offer(Struct, frozen=True, omit_defaults=True):
    id: str
    label: str
    fields: tuple[Field, ...] = ()
    unit: str = ""
    """The card that it belongs to, if any."""
    place: Place = "bar"
    note: str = ""
    odds: int | None = None
    barred: str = ""
    """Why it cannot be taken now, where leaving it out would puzzle the player."""
    grave: bool = False
    edit: bool = False
    """It only sets values, so it can be taken during a question or a pause."""


class Prompt(Struct, frozen=True, omit_defaults=True):
    """The open question. Only those who may answer it get its field."""

    id: int
    text: str
    waiting_for: str
    mine: bool = False
    field: Field | None = None
    unit: str = ""


class Die(Struct, frozen=True, omit_defaults=True):
    sides: int
    face: int
    dropped: bool = False
    mark: str = ""
    """Drawn in place of the face, as on a Fate die."""


class Roll(Struct, frozen=True, omit_defaults=True):
    """A roll, to be shown large."""

    title: str
    """Who rolled, and for what."""
    dice: tuple[Die, ...]
    result: str
    """Such as `14 vs 12`."""
    verdict: str = ""


class LogLine(Struct, frozen=True, omit_defaults=True):
    number: int
    text: str
    heading: bool = False
    tone: Tone = "plain"
    sound: Sound = ""
    secret: bool = False
    struck: bool = False
    lasting: bool = False
    """Undo never strikes it."""
    when: str = ""
    roll: Roll | None = None
    moment: bool = False
    whisper: bool = False


class Player(Struct, frozen=True, omit_defaults=True):
    seat: str
    title: str
    name: str = ""
    taken: bool = False
    present: bool = False
    person: int = 0
    """The number by which a seat command names them."""
    called: str = ""
    """Their name in a sentence, which tells them from anybody else who has it."""
    owner: bool = False


class Limit(Struct, frozen=True, omit_defaults=True):
    kind: Literal["line", "veil"]
    text: str


class Note(Struct, frozen=True, omit_defaults=True):
    id: str
    title: str
    text: str = ""
    unit: str = ""
    secret: bool = False
    longest: int = 0
    """The most characters that this seat may write. If 0, it may only read."""


class Listing(Struct, frozen=True):
    """What a start screen remembers of a table."""

    name: str = ""
    players: tuple[str, ...] = ()
    keeper: bool = False
    """This seat may name it and back it up."""
    owner: bool = False
    """It may also delete it, and its seat link is the table's key."""


class View(Struct, frozen=True):
    phase: Literal["lobby", "running", "ended"]
    paused: bool
    pause: Tool | None
    seat: str
    gm: bool
    board: Board
    offers: tuple[Offer, ...]
    question: Prompt | None
    log: tuple[LogLine, ...]
    players: tuple[Player, ...]
    limits: tuple[Limit, ...]
    typed_dice: bool
    undo: str | None
    """What undo would take back."""
    undo_step: int | None
    seats_note: str = ""
    """What to do about a table that has no owner."""
    may_take: tuple[str, ...] = ()
    """The seats that this one may move to, swapping with whoever is there."""
    may_free: tuple[str, ...] = ()
    may_make_gm: tuple[str, ...] = ()
    may_make_owner: tuple[str, ...] = ()
    watch_code: str = ""
    """For the GM and the owner. In place of an invite's code, it makes a watcher's link."""
    referees: tuple[str, ...] = ("gm",)
    """The seats that have the GM's powers."""
    may_roll: bool = False
    """It may send `roll_dice` and `write`."""
    may_hide: bool = False
    """It may send them in secret."""
    notes: tuple[Note, ...] = ()
    listing: Listing | None = None
    tap_dice: bool = False
    scene: Scene | None = None
    prepared: tuple[Scene, ...] = ()
    """The GM's scenes for later."""
