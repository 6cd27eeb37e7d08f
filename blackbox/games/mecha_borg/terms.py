"""What each word on a sheet means in play."""

from blackbox.games.mecha_borg.kinds import ConditionKind, CountdownKind

HP = "At 0 a pilot is Broken, and anything else is destroyed."
STRESS = (
    "At your TOU it is -1 on every test, and above that -2. Two above, you Break or Burn. "
    "Three above, you are Combat Ineffective."
)
INEFFECTIVE = "Helpless: no actions, and every test fails. You can still narrate."
CRISES = {
    "break": "Every test is at disadvantage.",
    "burn": "Your next action cannot fail. Then you gain 2 Stress.",
}
UNDER_FIRE = "A pilot's move out of here is at disadvantage while any enemy stands."
IMPASSABLE = "Nobody can enter this zone."

STATS = {
    "AGI": "Agility: Defence, moving and dodging.",
    "PRE": "Presence: ranged attacks, sensors and fine work.",
    "STR": "Strength: melee attacks, and forcing things.",
    "TOU": "Toughness: Stress tests, and how much Stress you can bear.",
}

GEAR = {
    "shield": (
        "+2 Defence",
        "It is lost on a fumble, and no use with a two-handed weapon in hand.",
    ),
    "thrusters": ("one reroll", "Reroll a failed AGI test, once a combat."),
    "array": ("clear sensors", "It ignores sensor interference, glitches and particle pulses."),
}
"""Each piece's effect, in brief and in full."""

CONDITIONS = {
    ConditionKind.STEADY: "+2 on the next test.",
    ConditionKind.COVERED: "The next test keeps the better of two d20.",
    ConditionKind.LAST_POINT: "The next test escapes the -4 for having no Cohesion.",
    ConditionKind.HINDERED: "The next test keeps the worse of two d20.",
    ConditionKind.COMPROMISED: "Attacks are at disadvantage.",
    ConditionKind.LAME: "-4 on moves.",
    ConditionKind.MAIMED: "-4 on attacks.",
    ConditionKind.FALLEN: "No moving or attacking. Rising is an action and a STR test.",
    ConditionKind.GLITCH: "Each of your hits is rolled again.",
    ConditionKind.LEAK: "Defence is 2 harder for the rest of the mission.",
    ConditionKind.STABILISER: "AGI tests are 2 harder.",
    ConditionKind.COMMS: "No Cohesion can be spent by you or for you.",
    ConditionKind.SPIKE: "+3 on the next attack, then a round shut down.",
    ConditionKind.SHUTDOWN: "Helpless: no actions, and every test fails.",
    ConditionKind.PULSE: "-2 on PRE tests.",
    ConditionKind.PRONE: "-4 on Defence. A prone enemy is 4 easier to hit.",
    ConditionKind.LEARNING: "1 harder to hit for each time it was damaged, up to 3.",
    ConditionKind.STUNNED: "The next turn is lost.",
    ConditionKind.RELOADING: "The next turn goes on readying the weapon.",
    ConditionKind.JAMMED: "Useless until an action clears it.",
    ConditionKind.LOST: "Gone for the mission.",
    ConditionKind.SHIELDLESS: "The shield no longer adds to Defence.",
    ConditionKind.THRUSTERS: "Their reroll comes back in the next combat.",
    ConditionKind.EDGE: "+1 on the next attack, for each edge.",
    ConditionKind.HIGH_GROUND: "The next attack is at advantage.",
    ConditionKind.OUT: "Helpless. An ally can tow them.",
    ConditionKind.UNCONSCIOUS: "Helpless. An ally can tow them.",
    ConditionKind.KNOCKED_DOWN: "No moving. Attacks and Defence are at disadvantage.",
    ConditionKind.SURGE: "When the fight is over, they black out for d6 rounds.",
}

COUNTDOWNS = {
    CountdownKind.REACTOR: "It explodes when that is up. Eject first.",
    CountdownKind.AIR: "Death when that is up, unless somebody in the zone seals the cockpit.",
    CountdownKind.COOK_OFF: "When that is up, d12 damage to the whole zone.",
    CountdownKind.CHARGES: "When that is up, the sector goes with them.",
    CountdownKind.FATAL_WOUND: "Death when that is up.",
    CountdownKind.BLEEDING: "Death when that is up, unless the bleeding is stopped.",
}
