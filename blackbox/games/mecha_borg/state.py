"""The squad and its mission. A new field needs a default, and any other change a migration."""

from collections.abc import Iterable
from typing import ClassVar, Literal, TypeAlias

from msgspec import Struct, field

from blackbox.engine.table.campaign.history import Episode
from blackbox.engine.table.campaign.notes import Subject, unit_subject
from blackbox.engine.table.play import Table
from blackbox.engine.table.secrecy import Secret
from blackbox.games.mecha_borg.clock import Pressure
from blackbox.games.mecha_borg.content import Content
from blackbox.games.mecha_borg.house_rules import HouseRules, combined
from blackbox.games.mecha_borg.kinds import ConditionKind, CountdownKind
from blackbox.games.mecha_borg.record import Record
from blackbox.games.mecha_borg.tables import (
    LIMBS,
    MISSIONS,
    NONE,
    STATS,
    WEAPONS,
    Assignment,
    Weapon,
    Zone,
)

Status: TypeAlias = Literal["active", "extracted", "bailed", "dead"]
Side: TypeAlias = Literal["pilots", "enemies"]


class Vitals(Struct):
    hp: int = 0
    max_hp: int = 0
    stats: dict[str, int] = field(default_factory=lambda: dict.fromkeys(STATS, 0))


class Condition(Struct):
    kind: ConditionKind
    starts: int = 0
    ends: int | None = None
    """The last round in which it holds."""
    weapon: str = ""
    amount: int = 1


class Mecha(Struct, kw_only=True):
    id: str
    name: str
    zone: Zone = "hot"
    status: Status = "active"
    fitted: int = NONE
    """The tier of armour that it carries, and is slowed by."""
    armour: int = NONE
    """The tier that still protects it."""
    weapons: list[str] = []
    own_weapons: dict[str, Weapon] = {}
    """Copies of those that the GM made or changed, since the content itself is secret."""
    in_hand: str = ""
    gear: list[str] = []
    conditions: list[Condition] = []
    acted: bool = False

    @property
    def active(self) -> bool:
        return self.status == "active"

    def weapon(self, key: str) -> Weapon:
        return self.own_weapons.get(key) or WEAPONS[key]


class Pilot(Mecha, kw_only=True):
    vitals: Vitals
    archetype: str
    seat: str = ""
    """Who plays them. With no seat, the GM does."""
    fault: str = ""
    hull: str = ""
    history: str = ""
    notes: str = ""
    stress: int = 0
    crisis: Literal["", "break", "burn"] = ""
    breaches: int = 0
    """Tiers of armour that no refit brings back."""
    mourned: bool = False
    """Their loss has already cost its Cohesion."""
    last_words: str = ""
    rerolls: Literal["failures", "always", "never"] = "failures"
    record: Record = field(default_factory=Record)

    @property
    def subject(self) -> Subject:
        return unit_subject(self.id, self.name, seat=self.seat, jotted=self.notes)


class Enemy(Mecha, kw_only=True):
    template: str
    hits: int = 0
    """How often it has been damaged, which everybody saw."""
    secret: Secret[Vitals] = field(default_factory=Vitals)

    @property
    def vitals(self) -> Vitals:
        return self.secret


class Cargo(Mecha, kw_only=True):
    vitals: Vitals


Unit: TypeAlias = Pilot | Enemy | Cargo


class Countdown(Struct):
    kind: CountdownKind
    due: int
    """It fires at the end of this round."""
    pilot: str = ""
    weapon: str = ""


class Owed(Struct):
    """A Stress test that waits its turn."""

    pilot: str
    cause: str
    together: bool = False
    cared: bool = False


class Briefing(Struct):
    """What Command says. It drives no rule."""

    operation: str
    goal: str
    enemies: int
    ticks: int
    losses: int
    complication: str


class Plan(Struct, kw_only=True):
    """What the GM has prepared."""

    kind: str = ""
    hold: int = 10
    fuse: int = 4
    reserve: dict[str, int] = {}
    """Enemies not yet placed, by template."""
    complication: str = ""
    pings: list[Zone] = []
    """Where Grunts arrive next round."""
    timeline: bool = False
    own: Assignment | None = None
    """The mission, if the GM made it."""

    @property
    def assignment(self) -> Assignment:
        return self.own or MISSIONS[self.kind]


class Screen(Struct):
    """What is behind the GM's screen."""

    plan: Plan = field(default_factory=Plan)
    content: Content = field(default_factory=Content)
    shelf: str = ""
    """The part of the content that the GM has open."""
    notes: str = ""


class Mission(Struct, kw_only=True):
    """What everybody knows of the mission under way."""

    kind: str = ""
    complication: str = ""
    done: bool = False
    """The mission's task is done: the scan, the charges or the hold."""
    hold: int = 0
    held: int = 0
    withdrew: bool = False
    """A pilot has extracted since it was done."""
    box: str = ""
    """The zone that it lies in, the pilot who carries it, or `out`."""
    blown: bool = False
    blocked: list[Zone] = []
    ending: str = ""
    won: bool | None = None
    own: Assignment | None = None

    @property
    def assignment(self) -> Assignment:
        return self.own or MISSIONS[self.kind]


class Squad(Pressure, kw_only=True):
    house_rules: ClassVar[HouseRules] = combined()
    """Those that `switches` can turn on. `rules` lists them."""

    phase: Literal["hangar", "briefing", "mission", "debrief"] = "hangar"
    switches: list[str] = []
    pilots: dict[str, Pilot] = {}
    recruited: int = 0
    placed: dict[str, int] = {}
    """How many enemies of each template there have ever been."""
    fallen: list[str] = []
    history: list[Episode] = []
    briefing: Briefing | None = None
    mission: Mission = field(default_factory=Mission)
    cargo: Cargo | None = None
    enemies: dict[str, Enemy] = {}
    first: Side | None = None
    """Who has the initiative, while there is a combat."""
    turn: Side = "pilots"
    countdowns: list[Countdown] = []
    owed: list[Owed] = []
    care_spent: int = 0
    histories: tuple[str, ...] = ()
    """The GM's own table of histories, if any. It is public, since a player picks from it."""
    secret: Secret[Screen] = field(default_factory=Screen)

    @property
    def content(self) -> Content:
        return self.secret.content

    def arm(self, unit: Unit, weapons: Iterable[str]) -> None:
        """It keeps its copy of a weapon that the content no longer has."""
        unit.weapons, made = list(weapons), self.content.weapons
        kept = {key: each for key, each in unit.own_weapons.items() if key not in WEAPONS}
        held = (*unit.weapons, *LIMBS, *kept)
        unit.own_weapons = kept | {key: made[key] for key in held if key in made}

    @property
    def combat(self) -> bool:
        return self.first is not None

    @property
    def complication(self) -> str:
        return self.mission.complication or self.secret.plan.complication

    @property
    def everyone(self) -> list[Unit]:
        """In the order that effects reach them."""
        return [*self.pilots.values(), *filter(None, [self.cargo]), *self.enemies.values()]

    @property
    def units(self) -> list[Unit]:
        return [unit for unit in self.everyone if unit.active]

    @property
    def squad(self) -> list[Pilot]:
        return [pilot for pilot in self.pilots.values() if pilot.active]

    @property
    def foes(self) -> list[Enemy]:
        return [enemy for enemy in self.enemies.values() if enemy.active]

    def unit(self, id: str) -> Unit:
        return next(unit for unit in self.everyone if unit.id == id)

    def allies(self, pilot: Pilot) -> list[Pilot]:
        return [each for each in self.squad if each is not pilot]


SquadTable: TypeAlias = Table[Squad]
