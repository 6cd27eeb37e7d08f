"""What the table says about the game."""

CREDIT = (
    "Mobile Suit Skirmish is an unofficial Gundam fan game by The Intrepid. This console is "
    "unofficial too, and its wording and rulings are its own."
)
WARNINGS = (
    "Content: war, violent death, breakdown and lasting trauma, mass civilian death, weapons of "
    "mass destruction, expendable and child soldiers."
)
ABOUT = (
    "Two sides chase their orders while weapons far larger than they are kill both. Pilots break, "
    "and plans are ruined from outside. That is the game working: you are witnesses, not heroes.",
    WARNINGS,
    CREDIT,
)
IN_BRIEF = (
    "A turn. The side that wins initiative activates a unit, then the other does, until every "
    "unit has gone. A unit takes one action, and then must check its NERVE.",
    "Rolls. 2d6 plus PILOT, THRUSTER or NERVE (P, T and N on a card). Modifiers, shown in "
    "brackets, add up to 3 at most either way. Stress comes on top.",
    "Attack. Any enemy is in range. Both roll PILOT, the defender wins a tie, and the loser is "
    "hit, whichever that is. A hit damages (-1 on every roll). It destroys in MELEE, from an Ace, "
    "or if the suit is already Damaged.",
    "Suppress. PILOT 8+ forces a NERVE check at -1 on the target. Failure forces one on you.",
    "Move. THRUSTER 8+ for one zone, 10+ for two, 12+ for three. Heavy Weapons must then Set Up.",
    "Salvage. PILOT 10+ recovers an ally's wreck in your zone. Wrecks left behind are Lost.",
    "NERVE. Each failure at 8+ is a lasting -1 on every roll, down to -4, and one time in six "
    "it burns out a point of PILOT.",
    "Rerolls. Once a turn, an Ace can reroll a failed check of its own, and a Squad Leader can "
    "give an ally in its zone a second try at NERVE.",
    "Zones. ARTILLERY is -1 PILOT, and +2 to Long-Range attacks. Light cover is +1 defence. Heavy "
    "cover is +2 defence and -1 attack. Exposed is -1 defence and NERVE. Debris is -1 THRUSTER.",
    "Pressure. After each turn, a d6 no higher than the turn's number brings an outside event.",
)
EPILOGUE = (
    "Strategic victory: none. The war goes on as it would have. Final victory: if Operation "
    "British succeeds, there is nobody left to claim it."
)
