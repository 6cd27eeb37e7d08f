"""A scenario, and its battle. A new field needs a default, and any other change a migration."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field

from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.campaign.history import Episode
from blackbox.engine.table.play import Table
from blackbox.games.skirmish.tables import (
    BEST_ATTRIBUTE,
    FEWEST_ZONES,
    LARGEST_WAVE,
    LONGEST_ORDERS,
    LONGEST_PASSAGE,
    MOST_POINTS,
    MOST_TURNS,
    MOST_ZONES,
    STRESS,
    Attribute,
    Band,
    Condition,
    Cover,
    Gear,
    Keyword,
    Purpose,
    SideId,
    Victory,
)

Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Passage = Annotated[str, Meta(max_length=LONGEST_PASSAGE)]
Rating = Annotated[int, Meta(ge=0, le=BEST_ATTRIBUTE)]
Points = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
Status: TypeAlias = Literal["active", "destroyed", "recovered", "lost"]


class Zone(Struct):
    name: Name
    band: Band = "combat"
    cover: Cover = "none"
    debris: bool = False


class Side(Struct):
    name: Name
    deploy: int
    """A zone, counted from 0."""
    budget: Points = 0


class Sheet(Struct, kw_only=True):
    """A unit as a roster lists it: all that lasts from one scenario of a campaign to the next."""

    name: Name
    side: SideId
    profile: str = ""
    pilot: Rating
    thruster: Rating
    nerve: Rating
    keywords: list[Keyword] = []
    gear: list[Gear] = []
    newtype: bool = False
    leader: bool = False
    stress: Annotated[int, Meta(ge=0, lt=len(STRESS))] = 0
    burnout: Rating = 0
    damaged: bool = False

    @property
    def ace(self) -> bool:
        return "ace" in self.keywords

    def rating(self, attribute: Attribute) -> int:
        if attribute == "pilot":
            return max(self.pilot - self.burnout, 0)
        return self.thruster if attribute == "thruster" else self.nerve


class Unit(Sheet, kw_only=True):
    id: str
    first_id: str = ""
    """Its id when it first joined. Each muster gives it another."""
    zone: int = 0
    status: Status = "active"
    fate: str = ""
    """How and when it fell, for the casualty report."""
    reinforcement: bool = False
    set_up: bool = True
    malfunction: bool = False
    malfunction_due: bool = False
    cover: Cover | Literal["zone"] = "zone"
    modifier: int = 0
    modifier_on: Purpose | Literal["all"] = "all"

    activated: bool = False
    ace_rerolled: bool = False
    leader_rerolled: bool = False

    @property
    def notes_id(self) -> str:
        """A unit that was stored with no `first_id` has its notes under its name."""
        return self.first_id or f"{self.side}.{self.name}"

    @property
    def active(self) -> bool:
        return self.status == "active"

    @property
    def dead(self) -> bool:
        return self.status in ("destroyed", "lost")

    @property
    def can_fight(self) -> bool:
        return self.set_up or "heavy_weapons" not in self.gear


class Terms(Struct, kw_only=True):
    """All of a scenario but its rosters."""

    title: Name
    briefing: Passage = ""
    objective: Annotated[str, Meta(max_length=LONGEST_ORDERS)]
    epilogue: Passage = ""
    turns: Annotated[int, Meta(ge=1, le=MOST_TURNS)]
    victory: Victory = "judged"
    environment: list[Condition] = []
    igloo: bool = False
    campaign: bool = False
    wave: Annotated[int, Meta(ge=0, le=LARGEST_WAVE)] = 2
    costs: dict[str, Points] = {}
    zones: Annotated[list[Zone], Meta(min_length=FEWEST_ZONES, max_length=MOST_ZONES)]
    sides: dict[SideId, Side]


class Scenario(Terms, kw_only=True):
    roster: list[Sheet]
    missions: Annotated[int, Meta(ge=0)] = 0
    fallen: list[str] = []
    """Both are as in `Battle`, for a campaign that is under way."""


class Result(Struct):
    winner: SideId | Literal["nobody"] = "nobody"
    why: str = ""


class Battle(Terms, kw_only=True):
    phase: Literal["muster", "battle", "report"] = "muster"
    units: dict[str, Unit] = {}
    enlisted: int = 0
    as_begun: Scenario | None = None
    """The scenario as it was when the battle began. The next muster starts from it."""

    turn: int = 0
    initiative: SideId = "federation"
    acting: SideId = "federation"
    news: str = ""
    """What came of the last activation or outside event."""
    alarm: bool = False
    """The news is of an outside event."""
    result: Result = field(default_factory=Result)

    missions: int = 0
    """How many scenarios of a campaign lie behind."""
    fallen: list[str] = []
    history: list[Episode] = []

    def roster(self, side: SideId) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side]

    def active(self, side: SideId) -> list[Unit]:
        return [unit for unit in self.roster(side) if unit.active]

    def waiting(self, side: SideId) -> list[Unit]:
        """Those that have yet to activate this turn."""
        return [unit for unit in self.active(side) if not unit.activated]

    @property
    def ready(self) -> list[Unit]:
        """Those that may activate now. With none, the End Phase is due."""
        return self.waiting(self.acting) if self.phase == "battle" else []


BattleTable: TypeAlias = Table[Battle]
