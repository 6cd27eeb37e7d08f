"""A campaign. A stored format: a new field needs a default, and any other change a migration."""

from enum import StrEnum, auto
from typing import Literal, TypeAlias

from msgspec import Struct, field

from blackbox.engine.table.campaign.history import Episode
from blackbox.engine.table.campaign.notes import SECRET_NOTES, TABLE_NOTES, Subject, unit_subject
from blackbox.engine.table.play import Table
from blackbox.engine.table.secrecy import Secret
from blackbox.games.breach.content import Content
from blackbox.games.breach.tables import ARCHETYPES, ATTRIBUTES, ON_FOOT_MOVE

Status: TypeAlias = Literal["active", "out", "dead", "wrecked"]
Habit: TypeAlias = Literal["always", "setbacks", "dire", "never"]
"""When a Newtype is offered a reroll, or a Vanguard an interception."""


class Body(Struct):
    """A person's numbers, or a suit's."""

    hp: int = 0
    max_hp: int | None = None
    """With none, it follows from FOR."""
    armor_bonus: int = 0
    move: int = ON_FOOT_MOVE
    defense: int | None = None
    """With none, it follows from REF and armour."""


class Numbers(Struct):
    attributes: dict[str, int] = field(default_factory=lambda: dict.fromkeys(ATTRIBUTES, 0))
    person: Body = field(default_factory=Body)
    suit: Body = field(default_factory=Body)
    heat: int = 0
    die: int = 0
    """The initiative die, rolled once an encounter."""
    initiative: tuple[int, int] = (0, 0)
    """This round's total, and the attribute that breaks a tie."""


class Suit(Struct):
    name: str
    weapons: list[str] = []
    parts: list[str] = []
    disabled: list[str] = []
    """Parts, and the keys of weapons."""
    malfunctions: list[int] = []


class ConditionKind(StrEnum):
    """TB-19. `OTHER` is one in the GM's own words."""

    PRONE = auto()
    STAGGERED = auto()
    SHUTDOWN = auto()
    PARALYZED = auto()
    JAMMED = auto()
    OTHER = auto()


class Condition(Struct):
    kind: ConditionKind
    name: str
    turns: int | None = None
    """How many more of the unit's turns start before it can end. With none, it lasts."""
    effect: str = ""


class Unit(Struct, omit_defaults=True):
    id: str
    name: str
    foe: bool = False
    archetype: str = ""
    """Only a player character has one."""
    seat: str = ""
    status: Status = "active"
    shown: Numbers | None = None
    secret: Secret[Numbers | None] = None
    """TB-3: its numbers are in `shown` if the players may see them, and otherwise here."""
    weapons: list[str] = []
    suit: Suit | None = None
    in_suit: bool = False
    conditions: list[Condition] = []

    hits: int = 0
    """How often it has been damaged, which everybody saw. It is not kept for a character."""
    cover: str = "none"
    reaction: bool = True
    moved: int = 0
    """Squares in this turn, whoever's turn it is."""
    overlay: str = ""
    links: list[str] = []

    pool: int = 0
    ep: int = 0
    sub_skills: list[str] = []
    gear: str = ""
    notes: str = ""
    habit: Habit = "dire"
    com_lost: int = 0
    """COM that was lost to Feedback. It comes back in the next downtime."""
    trained: bool = False
    picked: bool = False
    """This downtime's action is used."""

    @property
    def numbers(self) -> Numbers:
        return self.shown or self.secret or Numbers()

    @property
    def known(self) -> bool:
        """Whoever is looking at this state may see its numbers."""
        return bool(self.shown or self.secret)

    @property
    def body(self) -> Body:
        return self.numbers.suit if self.in_suit else self.numbers.person

    @property
    def active(self) -> bool:
        return self.status == "active"

    @property
    def subject(self) -> Subject:
        secret = not self.archetype
        return unit_subject(self.id, self.name, seat=self.seat, secret=secret, jotted=self.notes)

    @property
    def pool_name(self) -> str:
        return ARCHETYPES[self.archetype].pool

    def has(self, *kinds: ConditionKind) -> bool:
        return any(condition.kind in kinds for condition in self.conditions)


class Turn(Struct):
    unit: str = ""
    action: bool = True
    bonus_action: bool = True
    squares: int = 0
    """How many of the Move are used."""
    move_spent: bool = False
    """The whole Move went on something else."""
    boost: int = 0
    extra_attacks: int = 0
    overclocked: bool = False
    chained: bool = False
    given: dict[str, int] = {}
    """The squares that a Vanguard has given a unit, while it is asked where it goes."""


class Grid(Struct, omit_defaults=True):
    """TB-1's map."""

    rows: dict[str, str] = {}
    """The ground of each, by its number, so that a stroke of paint stores only its own rows."""
    squares: dict[str, str] = {}
    """Where each unit stands."""
    rulings: dict[str, str] = {}
    """The cover that the GM says a unit has, whatever the map says."""
    picture: str = ""


class Screen(Struct):
    """What is behind the GM's screen."""

    content: Content | None = None
    lurking: list[str] = []
    """The kind of each enemy that is not yet revealed."""
    notes: str = ""
    shelf: str = ""
    """The part of the content that the GM has open."""
    grid: Grid | None = None
    """The map, while no encounter is played on it."""
    posts: dict[str, list[str]] = {}
    """The squares on which the unrevealed of each kind lurk."""


class Campaign(Struct):
    phase: Literal["new", "hideout", "encounter", "downtime"] = "new"
    units: dict[str, Unit] = {}
    recruited: int = 0
    encounters: int = 0
    history: list[Episode] = []
    notes: str = ""
    alert: int = 0
    tracks: dict[str, int] = {}
    """One that is missing is blank."""
    heard: dict[str, int] = {}
    """The Alert Level and the tracks, as they stood when the GM was last prompted."""

    round: int = 0
    order: list[str] = []
    turn: Turn = field(default_factory=Turn)
    wrecks: list[str] = []
    grid: Grid | None = None
    """The map that this encounter is played on."""

    published: Content = field(default_factory=Content)
    """The players' share of the content."""
    hidden_dcs: list[str] = []
    secret: Secret[Screen] = field(default_factory=Screen)

    @property
    def content(self) -> Content:
        return self.secret.content or self.published

    @property
    def table_notes(self) -> Subject:
        return TABLE_NOTES._replace(jotted=self.notes)

    @property
    def secret_notes(self) -> Subject:
        return SECRET_NOTES._replace(jotted=self.secret.notes)

    @property
    def current_grid(self) -> Grid | None:
        """The map in play or, between encounters, the one that the GM is preparing."""
        return self.grid if self.phase == "encounter" else self.secret.grid

    @property
    def party(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.archetype]

    @property
    def fighters(self) -> list[Unit]:
        """Whoever is still in the encounter, in turn order."""
        return [self.units[id] for id in self.order if self.units[id].active]

    def allies(self, unit: Unit) -> list[Unit]:
        return [each for each in self.fighters if each.foe == unit.foe and each is not unit]

    def opponents(self, unit: Unit) -> list[Unit]:
        return [each for each in self.fighters if each.foe != unit.foe]

    def declared_cover(self, unit: Unit) -> str:
        """On a map cover depends on who is looking, unless the GM has ruled on it."""
        return self.grid.rulings.get(unit.id, "none") if self.grid else unit.cover

    def acting(self, unit: Unit) -> bool:
        return self.turn.unit == unit.id


CampaignTable: TypeAlias = Table[Campaign]
