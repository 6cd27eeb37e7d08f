"""The rulebook's own names and numbers. What it leaves to the GM is in `content`."""

from typing import Literal, NamedTuple, TypeAlias

TITLE = "Mobile Suit: Tactical Breach"
CREDIT = (
    "Mobile Suit: Tactical Breach (V1.5) is a Gundam fan game whose rulebook names no author. "
    "This console is unofficial."
)

MOST_CHARACTERS = 8
MOST_OTHERS = 24

ATTRIBUTES = {
    "REF": "reflexes",
    "SYN": "synchrony",
    "TEC": "technical",
    "COM": "composure",
    "FOR": "fortitude",
}
HIGHEST_ATTRIBUTE = 10

Archetype: TypeAlias = Literal["ace_pilot", "newtype", "engineer", "vanguard"]


class Calling(NamedTuple):
    name: str
    pool: str
    """Short for Insight Points, Experimental Payloads and Command Points, to fit a card."""
    overlay: str


PSYCHO_FRAME, LIMITER_RELEASE, DATALINK = "Psycho-Frame", "Limiter Release", "Command Datalink"
ARCHETYPES: dict[str, Calling] = {
    "ace_pilot": Calling("Ace Pilot", "Momentum", LIMITER_RELEASE),
    "newtype": Calling("Newtype", "Insight", PSYCHO_FRAME),
    "engineer": Calling("Engineer", "Payloads", DATALINK),
    "vanguard": Calling("Vanguard", "Command", DATALINK),
}
ABILITIES = {
    "extra_attack": "Extra attack",
    "guaranteed_critical": "Guaranteed critical",
    "reroll": "Force a reroll",
    "foresee": "Foresee",
    "give_movement": "Give movement",
    "intercept": "Intercept",
}
INTERRUPTIONS = {"newtype": "When to offer rerolls", "vanguard": "When to offer to intercept"}
HABITS = {
    "always": "every time",
    "setbacks": "on any setback",
    "dire": "when it is dire",
    "never": "never",
}
XG_SERIES = {
    "breach": ("XG-01 BREACH", "Attack, mobility"),
    "aegis": ("XG-02 AEGIS", "Defence, heavy"),
    "siren": ("XG-03 SIREN", "Support, electronic warfare"),
    "nomad": ("XG-00 NOMAD", "Balanced, prototype"),
}

Part: TypeAlias = Literal["none", "action", "bonus_action", "reaction"]
PARTS = {"action": "Action", "bonus_action": "Bonus Action", "reaction": "Reaction"}
COVERS = {"none": "No cover", "light": "Light cover", "heavy": "Heavy cover"}
LIGHT_COVER = 2
ON_FOOT_MOVE = 6
DEFAULT_DC = 12


class Roll(NamedTuple):
    name: str
    attribute: str
    dc: int = DEFAULT_DC
    save: bool = False


ROLLS = {
    "dive": Roll("Dive for Cover", "REF", 14, save=True),
    "stealth": Roll("Stealth Check", "REF", 12),
    "stability": Roll("Stability Save", "FOR", save=True),
    "focus": Roll("Focus Roll", "SYN", 12),
    "hemorrhage": Roll("Hemorrhage", "FOR", 14, save=True),
    "ghosting": Roll("Sensor Ghosting", "COM", save=True),
    "feedback": Roll("Feedback", "COM", 15, save=True),
    "lay_low": Roll("Lay Low", "COM"),
    "scrounge": Roll("Scrounge", "TEC"),
    "info_broker": Roll("Info Broker", "SYN"),
}
"""TB-7, without initiative and attacks."""

TRACKS = {"exoneration": "Exoneration", "syndicate_rep": "Syndicate Rep", "mha_heat": "MHA Heat"}
TERRORIST_BELOW = 30
HEAVY_UNITS_AT = 3

PREMISE = (
    "You are Exiles: renegade pilots, engineers and Newtypes, lying low in the slums of the "
    "Hellas colony while the Federation's Man-Hunting Agency closes in.",
    "The game deals with gun and mecha violence, sudden and gory death, persecution, poverty, "
    "internal bleeding, paralysis and lasting mental harm.",
)
IN_BRIEF = (
    "Roll d20 and add an attribute. Equal the DC, or the target's Defense, to succeed. An attack "
    "always misses on a 1, and on a 20 doubles its damage dice.",
    "A turn is a Move, an Action and a Bonus Action. Your Reaction comes back when it starts.",
    "Light cover adds 2 to Defense, and Heavy cover stops the shot. On a map, you have Light cover "
    "from a square of it between you and the attacker, next to you. With no map, say where you "
    "are: cover stays on a card until somebody declares otherwise.",
    "On foot, a loud gun risks raising the Alert Level, and a direct hit from a suit kills unless "
    "you Dive. Burning 1 EP cheats death.",
    "In a suit, attacks build Heat. Go over capacity and you lose a turn, so vent. A hit for a "
    "third of the suit's HP may cost your Reaction.",
    "Overclocking buys 2 squares or a d10 of damage, and risks a Permanent Malfunction.",
    "At half HP, or once an ally is wrecked, you may switch on your Overlay. It always ends with "
    "two Permanent Malfunctions.",
    "In downtime, each character Lays Low, Scrounges, Trains or sees an Info Broker.",
)
OVERLAYS_IN_BRIEF = {
    PSYCHO_FRAME: "SYN drives Defense and initiative, the gauge holds 5 more, and funnels fly. An "
    "overload costs 1 COM for good, and a hit for over 30 hurts the pilot.",
    LIMITER_RELEASE: "Misses keep Momentum, you move through enemies and they cannot react, and a "
    "kill can refund your actions. Excess Heat melts the suit, and speed makes you bleed.",
    DATALINK: "Linked suits ignore Light cover, share their sight and fire together, and you "
    "can jam the enemy. Their critical hits and Staggers feed back into you.",
}
