"""TB-2: what the rulebook names but does not supply. `None` is a blank, asked for when needed.

These structs are the one description of it: `content_file` reads TOML by them, `entries` makes
forms from them, and a campaign file is checked against them.
"""

from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

from msgspec import Meta, Struct, field

from blackbox.engine.names import LONGEST_NAME
from blackbox.games.breach.tables import (
    ABILITIES,
    ARCHETYPES,
    DEFAULT_DC,
    HIGHEST_ATTRIBUTE,
    TRACKS,
    XG_SERIES,
    Archetype,
    Part,
)

LONGEST_TEXT = 300
MOST_IN_A_LIST = 12

Name: TypeAlias = Annotated[str, Meta(max_length=LONGEST_NAME)]
Text: TypeAlias = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Names: TypeAlias = Annotated[list[Name], Meta(max_length=MOST_IN_A_LIST)]
Score: TypeAlias = Annotated[int, Meta(ge=0, le=HIGHEST_ATTRIBUTE)]
Small: TypeAlias = Annotated[int, Meta(ge=0, le=99)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=999)]
Positive: TypeAlias = Annotated[int, Meta(ge=1, le=999)]
Shift: TypeAlias = Annotated[int, Meta(ge=-99, le=99)]
Standing: TypeAlias = Annotated[int, Meta(ge=-999, le=999)]
Damage: TypeAlias = Annotated[
    str, Meta(pattern=r"^(1?[1-9]|[12]0)d([2-9]|[1-9]\d|100)([-+]\d\d?)?\Z")
]
Scale: TypeAlias = Literal["human", "suit"]
Modified: TypeAlias = Literal[
    "nothing",
    "REF",
    "SYN",
    "TEC",
    "COM",
    "FOR",
    "defense",
    "move",
    "max_hp",
    "heat_capacity",
    "initiative",
    "attack",
    "damage",
    "saves",
    "dive",
    "stealth",
    "stability",
    "focus",
    "hemorrhage",
    "ghosting",
    "feedback",
    "lay_low",
    "scrounge",
    "info_broker",
]


class Named(Struct, omit_defaults=True):
    name: Name = ""


class Weapon(Named):
    scale: Scale = "suit"
    damage: Damage | None = None
    attack_modifier: Shift = 0
    range: Positive | None = None
    heat: Small | None = None
    silent: bool = False
    area: bool = False
    radius: Annotated[int, Meta(ge=0, le=10)] = 1
    """How many squares an area spreads from its centre, on a map."""
    ignores_heavy_cover: bool = False


class Chassis(Named):
    role: Text = ""
    max_hp: Positive | None = None
    armor_bonus: Shift | None = None
    move: Small | None = None
    weapons: Names = []
    parts: Names = []
    notes: Text = ""


class Armour(Named):
    armor_bonus: Shift | None = None


class Somebody(Named):
    reflexes: Score | None = None
    synchrony: Score | None = None
    technical: Score | None = None
    composure: Score | None = None
    fortitude: Score | None = None


class Enemy(Somebody):
    max_hp: Positive | None = None
    armor_bonus: Shift | None = None
    defense: Small | None = None
    """If it is given, it replaces the Defense that REF and armour would give."""
    move: Small | None = None
    side: Literal["enemy", "ally"] = "enemy"
    scale: Scale = "suit"
    weapons: Names = []
    parts: Names = []
    heavy_unit: bool = False


class Ready(Somebody):
    """A character that a player can pick up."""

    archetype: Archetype = "ace_pilot"
    chassis: Name = ""
    armour: Name = ""
    weapons: Names = []
    gear: Text = ""


class Effect(Named):
    effect: Text = ""
    modifies: Modified = "nothing"
    amount: Shift = 0


class Malfunction(Effect):
    revealed: bool = False


class SubSkill(Effect):
    cost: Small | None = None


class Pool(Struct, omit_defaults=True):
    start: Small | None = None
    maximum: Small | None = None
    gain_per_hit: Small = 0
    resets: Literal["never", "each_encounter", "each_downtime"] = "never"
    text: Text = ""


class Ability(Struct, omit_defaults=True):
    cost: Small | None = None
    uses: Part = "none"


class Payload(Named):
    effect: Text = ""
    cost: Small | None = None
    dc: Small | None = None
    turns: Positive | None = None
    uses: Part = "none"
    save: Literal["none", "REF", "SYN", "TEC", "COM", "FOR"] = "none"


class AttributePrice(Struct, omit_defaults=True):
    """Raising an attribute to the value that this is filed under."""

    cost: Small | None = None


class TrackRange(Struct, omit_defaults=True):
    start: Standing | None = None
    lowest: Standing | None = None
    highest: Standing | None = None


class Threshold(Named):
    track: Literal["exoneration", "syndicate_rep", "mha_heat"] = "mha_heat"
    at: Standing = 0
    text: Text = ""


class Stock(Named):
    rep_needed: Standing = 0
    text: Text = ""


class MapData(Named):
    text: Text = ""
    revealed: bool = False


class Terms(Named):
    """The values that hold for the whole campaign."""

    about: Text = ""
    attribute_points: Small | None = None
    starting_ep: Small | None = None
    ep_award: Small | None = None
    squares_given: Small | None = None
    funnel_range: Positive | None = None
    funnel_cost: Small | None = None
    lay_low_amount: Small = 1
    stability_dc: Small = DEFAULT_DC
    ghosting_dc: Small = DEFAULT_DC
    downtime_dc: Small = DEFAULT_DC
    dcs_revealed: bool = False
    armour: Name = ""
    """With `weapons` and `gear`, what a new character starts with."""
    weapons: Names = []
    gear: Text = ""


class Content(Struct, omit_defaults=True):
    campaign: Terms = field(default_factory=Terms)
    chassis: dict[Name, Chassis] = {}
    weapons: dict[Name, Weapon] = {}
    armour: dict[Name, Armour] = {}
    enemies: dict[Name, Enemy] = {}
    characters: dict[Name, Ready] = {}
    diagnostics: dict[Name, Malfunction] = {}
    pools: dict[Name, Pool] = {}
    abilities: dict[Name, Ability] = {}
    payloads: dict[Name, Payload] = {}
    sub_skills: dict[Name, SubSkill] = {}
    steps: dict[Name, AttributePrice] = {}
    tracks: dict[Name, TrackRange] = {}
    thresholds: dict[Name, Threshold] = {}
    stock: dict[Name, Stock] = {}
    map: dict[Name, MapData] = {}

    def shelf(self, key: str) -> dict[str, Any]:
        entries: dict[str, Any] = getattr(self, key)
        return entries


class Shelf(NamedTuple):
    title: str
    kind: type[Struct]
    keys: dict[str, str] = {}
    """Where the rules fix what the shelf holds: each key, and what to call it."""


def _numbered(title: str, last: int) -> dict[str, str]:
    return {str(number): f"{title} {number}" for number in range(1, last + 1)}


SHELVES = {
    "chassis": Shelf("Chassis", Chassis),
    "weapons": Shelf("Weapons", Weapon),
    "armour": Shelf("Personal armour", Armour),
    "enemies": Shelf("Enemies and allies", Enemy),
    "characters": Shelf("Ready characters", Ready),
    "diagnostics": Shelf("Diagnostics Table", Malfunction, _numbered("Malfunction", 20)),
    "pools": Shelf("Resource pools", Pool, {key: kind.pool for key, kind in ARCHETYPES.items()}),
    "abilities": Shelf("Ability costs", Ability, ABILITIES),
    "payloads": Shelf("Payloads", Payload),
    "sub_skills": Shelf("Sub-Skills", SubSkill),
    "steps": Shelf(
        "Attribute prices", AttributePrice, _numbered("Raising an attribute to", HIGHEST_ATTRIBUTE)
    ),
    "tracks": Shelf("Reputation tracks", TrackRange, TRACKS),
    "thresholds": Shelf("Reputation thresholds", Threshold),
    "stock": Shelf("Black market", Stock),
    "map": Shelf("Map data", MapData),
}
REFERENCES = ("chassis", "weapons", "armour")
"""An entry's field of one of these names holds keys from that shelf."""


def bare() -> Content:
    """TB-11: all that the rulebook supplies."""
    return Content(chassis={key: Chassis(name, role) for key, (name, role) in XG_SERIES.items()})
