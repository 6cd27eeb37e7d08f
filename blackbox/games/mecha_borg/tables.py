"""The game's numbers. A GM's own are stored as the same structs: never rename their fields."""

from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

CREDIT = (
    "Mecha Borg: Under Falling Skies is by The Intrepid (CC BY-SA 4.0), after MÖRK BORG by "
    "Ockult Örtmästare Games and Stockholm Kartell. Black Steel Bastards is by Castle Grief."
)
PREMISE = "Replaceable pilots buy time while their colony comes down on them."
CONTENT_WARNINGS = "war, violence, trauma, death, burning, suffocation, breakdown, friendly fire"

Zone: TypeAlias = Literal["hot", "objective", "extract"]
ZONES: dict[Zone, str] = {"hot": "Hot Zone", "objective": "Objective", "extract": "Extract Zone"}

STATS = ("AGI", "PRE", "STR", "TOU")
NORMAL, HARD = 12, 14
DIFFICULTIES = {10: "easy", NORMAL: "normal", HARD: "hard", 16: "very hard"}
MOST_PILOTS = 6
DICE = (2, 3, 4, 6, 8, 10, 12, 20)


class Armour(NamedTuple):
    name: str
    die: int
    agility_dr: int
    defence_dr: int


NONE, LIGHT, MEDIUM, HEAVY = range(4)
ARMOUR = (
    Armour("no armour", 0, 0, 0),
    Armour("light armour", 2, 0, 0),
    Armour("medium armour", 4, 2, 2),
    Armour("heavy armour", 6, 4, 2),
)


class Weapon(Struct, frozen=True):
    name: str
    die: int
    melee: bool = False
    close: bool = False
    """Ranged, but it reaches only its own zone."""
    two_handed: bool = False
    reliable: bool = False
    cuts_light: bool = False
    slow: bool = False
    """Using it costs the next action."""
    mounted: bool = False
    psychic: bool = False

    @property
    def label(self) -> str:
        return self.name[:1].upper() + self.name[1:]

    @property
    def stat(self) -> str:
        return "STR" if self.melee else "PRE"


WEAPONS = {
    "punch": Weapon("mecha punch", 3, melee=True, reliable=True),
    "anti_infantry": Weapon("anti-infantry weapon", 3, close=True),
    "kick": Weapon("mecha kick", 4, melee=True, reliable=True),
    "machinegun": Weapon("machinegun", 6),
    "close_combat": Weapon("close combat weapon", 6, melee=True, reliable=True),
    "autocannon": Weapon("autocannon", 8, two_handed=True),
    "plasma_blade": Weapon("plasma blade", 8, melee=True, cuts_light=True),
    "bazooka": Weapon("bazooka", 10, two_handed=True, slow=True),
    "fusion_rifle": Weapon("fusion rifle", 10),
    "zweihander": Weapon("zweihander", 10, melee=True, two_handed=True),
    "particle_cannon": Weapon("particle accelerator cannon", 12, slow=True),
    "ship_cannon": Weapon("ship-class cannon", 12, mounted=True),
    "psychic_punch": Weapon("psychic matrix mecha punch", 12, melee=True, slow=True, psychic=True),
}
LIMBS = ("kick", "punch")
"""Every mecha has these."""

GEAR = {"shield": "shield", "thrusters": "enhanced thrusters", "array": "psychic matrix array"}


class Archetype(NamedTuple):
    name: str
    stats: tuple[int, int, int, int]
    hp_die: int
    armour: int
    mecha: str
    weapons: tuple[str, ...]


_ISSUE = ("machinegun", "close_combat")
ARCHETYPES = {
    "conscript": Archetype("Conscript", (0, 1, 1, 1), 3, LIGHT, "standard issue", _ISSUE),
    "hotshot": Archetype(
        "Hotshot", (2, 2, 1, 1), 4, MEDIUM, "custom", ("fusion_rifle", "plasma_blade")
    ),
    "wreck": Archetype(
        "Wreck", (0, 1, 2, 3), 4, NONE, "salvaged, compromised", ("autocannon", "zweihander")
    ),
    "believer": Archetype(
        "Believer", (1, 2, 1, 2), 3, LIGHT, "standard issue, prayer beads", _ISSUE
    ),
}


class Template(Struct, frozen=True):
    name: str
    hp_die: int
    hp_bonus: int
    armour: int
    stat: int
    weapons: tuple[str, ...]
    tactics: str
    learns: bool = False


TEMPLATES = {
    "grunt": Template(
        "Grunt", 3, 1, LIGHT, 1, ("machinegun",), "Advances in pairs, and picks on the damaged."
    ),
    "elite": Template(
        "Elite",
        4,
        2,
        MEDIUM,
        2,
        ("bazooka",),
        "Hangs back, hunts Hotshots, and moves after a shot.",
    ),
    "behemoth": Template(
        "Behemoth",
        10,
        10,
        HEAVY,
        4,
        ("fusion_rifle", "plasma_blade"),
        "Makes for the greatest threat, and never gives ground.",
        learns=True,
    ),
}


class Catastrophe(Struct, frozen=True):
    name: str
    ticks: int
    effect: str


CATASTROPHES = {
    1: Catastrophe("Hydraulic failure", 1, "You go down. Rising is an action and a STR test"),
    2: Catastrophe("Sensor glitch", 1, "This round, each of your hits is rolled again"),
    3: Catastrophe("Coolant leak", 1, "You leave a trail: Defence is +2 DR from now on"),
    4: Catastrophe("Stabiliser damage", 1, "Next round, your AGI tests are +2 DR"),
    5: Catastrophe("Comms dead", 1, "No Cohesion by you or for you this round"),
    6: Catastrophe("Weapon jam", 1, "A ranged weapon is useless until an action clears it"),
    7: Catastrophe(
        "Ammo cook-off", 2, "Drop a ranged weapon, or in d4 rounds it deals d12 to the whole zone"
    ),
    8: Catastrophe("Reactor spike", 2, "Your next attack is +3, then you shut down for a round"),
    9: Catastrophe("Systems overload", 2, "TOU DR 14, or +1 Stress"),
    10: Catastrophe("Armour breach", 2, "You lose a tier of armour for good"),
    11: Catastrophe("Friendly fire", 2, "The nearest ally takes d6, past any armour"),
    12: Catastrophe("Cockpit breach", 2, "Lose d4 HP, and die in d4 rounds unless it is sealed"),
    13: Catastrophe("Debris storm", 2, "Every unit: AGI DR 14, or d4 damage"),
    14: Catastrophe("Chain explosion", 2, "d6 damage to every unit in your zone"),
    15: Catastrophe("Energised particle pulse", 2, "Next round, all pilots are -2 on PRE tests"),
    16: Catastrophe("Psychic matrix echo", 3, "Every pilot: TOU DR 14, or +1 Stress"),
    17: Catastrophe("Gravity shift", 3, "Every unit: TOU DR 14, or prone next round"),
    18: Catastrophe("Solar flare", 3, "One pilot is Broken"),
    19: Catastrophe("Debris fragment inbound", 3, "One zone can no longer be entered"),
    20: Catastrophe("The Collapse Accelerates", 5, "Tell the table what you see coming down"),
}


class Task(Struct, frozen=True):
    label: str
    told: str
    zone: Zone
    stat: str
    dr: int


class Assignment(Struct, frozen=True):
    name: str
    goal: str
    to_win: str
    task: Task | None = None


HALF = "at least half the squad must extract"
MISSIONS = {
    "recon": Assignment(
        "Recon contested zone",
        "Reach the Objective, scan it, and get out",
        f"{HALF}, with the scan made",
        Task("Scan", "scans the Objective", "objective", "PRE", HARD),
    ),
    "reactor": Assignment(
        "Destroy reactor",
        "Reach the Objective, set charges, and get out before they blow",
        f"{HALF}, with the charges set",
        Task("Set charges", "sets charges", "objective", "PRE", HARD),
    ),
    "escort": Assignment(
        "Escort unmarked cargo",
        "Tow the cargo to Extract in one piece",
        "only the cargo has to get there",
    ),
    "black_box": Assignment(
        "Retrieve black box",
        "Pull the black box from the wreck, and carry it out",
        f"{HALF}, one of them with the box",
        Task("Recover the box", "pulls at the black box", "hot", "STR", NORMAL),
    ),
    "interdiction": Assignment(
        "Interdiction",
        "Destroy every enemy before one reaches Extract",
        "no enemy may be left, or still to come",
    ),
    "hold": Assignment(
        "Hold the line",
        "Hold the Hot Zone until relieved, then get out",
        "a pilot must extract once the line has held",
    ),
}

COMPLICATIONS = {
    "comms": "Scrambled comms",
    "interference": "Sensor interference",
    "debris": "Debris field",
    "off_record": "Off-record mission",
    "callsign": "Wrong callsign",
    "familiar": "Familiar objective",
}
