"""The game's numbers and names."""

from enum import StrEnum, auto
from typing import Literal, NamedTuple, TypeAlias

SideId: TypeAlias = Literal["federation", "zeon"]
Attribute: TypeAlias = Literal["pilot", "thruster", "nerve"]
Band: TypeAlias = Literal["melee", "combat", "artillery"]
Cover: TypeAlias = Literal["none", "light", "heavy", "exposed"]
Keyword: TypeAlias = Literal["ace", "mass_produced", "cannon_fodder", "experimental"]
Gear: TypeAlias = Literal["psycommu", "heavy_weapons", "long_range"]
Victory: TypeAlias = Literal["judged", "hold_the_line"]
Purpose: TypeAlias = Literal["attack", "defence", "pilot", "move", "thruster", "nerve"]
"""What a roll is for. Suppression counts as an attack, and `pilot` is any other PILOT roll."""


class Condition(StrEnum):
    """What the whole field suffers, to the end of the battle."""

    MINOVSKY = auto()
    SOLAR_FLARE = auto()
    EVACUATION = auto()


SIDES: dict[SideId, str] = {"federation": "Federation", "zeon": "Zeon"}
OTHER: dict[SideId, SideId] = {"federation": "zeon", "zeon": "federation"}
ATTRIBUTES: tuple[Attribute, ...] = ("pilot", "thruster", "nerve")
BANDS: tuple[Band, ...] = ("melee", "combat", "artillery")
"""From the shortest to the longest."""
COVERS: dict[Cover, str] = {
    "none": "no cover",
    "light": "Light cover",
    "heavy": "Heavy cover",
    "exposed": "Exposed",
}
KEYWORDS: dict[Keyword, str] = {
    "ace": "Ace",
    "mass_produced": "Mass-Produced",
    "cannon_fodder": "Cannon Fodder",
    "experimental": "Experimental",
}
GEAR: dict[Gear, str] = {
    "psycommu": "Psycommu",
    "heavy_weapons": "Heavy Weapons",
    "long_range": "Long-Range",
}
CONDITIONS: dict[Condition, str] = {
    Condition.MINOVSKY: "Minovsky",
    Condition.SOLAR_FLARE: "Solar Flare",
    Condition.EVACUATION: "Evacuation",
}
STRESS = ("Operational", "Stressed", "Shaken", "Breaking Down", "Combat Ineffective")
"""A level's place in the ladder is its penalty."""

ROUTINE, DIFFICULT, DESPERATE = 8, 10, 12
DIFFICULTIES = {ROUTINE: "Routine", DIFFICULT: "Difficult", DESPERATE: "Desperate"}
MOVES = {1: ROUTINE, 2: DIFFICULT, 3: DESPERATE}
CAP = 3
BEST_ATTRIBUTE = 4
LEADERS_NERVE = 3

FEWEST_ZONES, MOST_ZONES = 2, 6
MOST_TURNS = 12
LARGEST_ROSTER = 12
LARGEST_SIDE = 24
"""The most units that a side may have, counting reinforcements."""
LARGEST_WAVE = 6
MOST_POINTS = 9999
LONGEST_ORDERS = 300
LONGEST_PASSAGE = 600
MOST_MISSIONS = 9999
REMEMBERED = 60
"""How many of a campaign's fallen are kept by name."""


class Profile(NamedTuple):
    name: str
    suit: str
    pilot: int
    thruster: int
    nerve: int
    keywords: tuple[Keyword, ...] = ()
    gear: tuple[Gear, ...] = ()


BALL = "federation_cannon_fodder"
PROFILES = {
    "federation_ace": Profile("Federation Ace", "RX-78", 4, 3, 4, ("ace",)),
    "federation_sniper": Profile("Federation Sniper", "GM Sniper", 3, 2, 2, (), ("long_range",)),
    "federation_grunt": Profile("Federation Grunt", "GM", 2, 2, 1, ("mass_produced",)),
    BALL: Profile("Federation Cannon Fodder", "Ball", 1, 2, 1, ("mass_produced", "cannon_fodder")),
    "zeon_ace": Profile("Zeon Ace", "Gelgoog", 3, 4, 4, ("ace",)),
    "zeon_regular": Profile("Zeon Regular", "Dom", 3, 3, 2, (), ("long_range",)),
    "zeon_grunt": Profile("Zeon Grunt", "Zaku II", 2, 2, 1, ("mass_produced",)),
    "zeon_cannon_fodder": Profile(
        "Zeon Cannon Fodder", "OGGO", 1, 1, 0, ("cannon_fodder", "experimental")
    ),
}
PRICED = {
    "regular": "A regular unit",
    **{key: profile.name for key, profile in PROFILES.items()},
    **{str(key): name for key, name in GEAR.items()},
}
"""What can be given a cost (SK-5)."""
