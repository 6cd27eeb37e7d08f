"""What each word on a sheet means in play."""

ATTRIBUTES = {
    "REF": "Reflexes: Defense, initiative, diving for cover, and attacks on foot.",
    "SYN": "Synchrony: attacks in a suit, and how much Heat it holds.",
    "TEC": "Technical: repairs, machines and scrounging.",
    "COM": "Composure: keeping your head, and lying low.",
    "FOR": "Fortitude: On-Foot HP, and saves against shock and strain.",
}
NUMBERS = {
    "hp": "At 0 you are out of action, or dead. Burning 1 EP cheats death.",
    "suit_hp": "At 0 the suit is wrecked.",
    "Heat": "Attacks build it. Go over capacity and you lose a turn, so vent.",
    "Gauge": "The Resonance Gauge. An overload costs 1 COM for good.",
    "Defense": "An attack hits if it equals this.",
    "Move": "Squares in a turn.",
    "EP": "It buys advances between fights. Burning 1 cheats death.",
}
COVER = "Light cover adds 2 to Defense, and Heavy cover stops the shot."
COVER_ON_A_MAP = f"{COVER} The map works it out for each attack, unless the GM rules on it."
COVERS = {"light": "+2 Defense.", "heavy": "It stops the shot."}
LINKED = "It ignores Light cover, and shares the sight of the other linked suits."
ON_FOOT = "A direct hit from a suit kills, unless you Dive."
PAYLOAD = "An experimental payload. You choose whom it affects."

ABILITIES = {
    "ace_pilot": {
        "extra_attack": "One more attack in this turn.",
        "guaranteed_critical": "Choose it under Declare an attack, and roll no d20.",
    },
    "newtype": {
        "reroll": "Have any d20 rolled again. You are asked when it falls.",
        "foresee": "The GM tells you what an enemy intends.",
    },
    "engineer": {},
    "vanguard": {
        "give_movement": "An ally moves at once, out of turn.",
        "intercept": "Step in when an ally is hit. You are asked then.",
    },
}
ASKED_FOR = ("guaranteed_critical", "reroll", "intercept")
"""These come up in the middle of something else, and are never an action of their own."""
