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
    "hit, whichever that is. A hit damages (-1 on every roll). It destroys if both are in one "
    "MELEE zone, if it is an Ace's, or if the suit is already Damaged.",
    "Suppress. PILOT 8+ forces a NERVE check at -1 on the target. Failure forces one on you.",
    "Move. THRUSTER 8+ for one zone, 10+ for two, 12+ for three. Heavy Weapons must then Set Up.",
    "Salvage. PILOT 10+ recovers an ally's wreck in your zone. Wrecks left behind are Lost.",
    "Task. A check that you agree on, for the objective: Routine 8+, Difficult 10+ or Desperate "
    "12+. Hold does nothing, and still checks NERVE.",
    "NERVE. Each failure at 8+ is a lasting -1 on every roll, down to -4, and one time in six "
    "it burns out a point of PILOT.",
    "Rerolls. Once a turn, an Ace can reroll a failed check of its own, and a Squad Leader can "
    "give an ally in its zone a second try at NERVE.",
    "Zones. ARTILLERY is -1 PILOT, and +2 to Long-Range attacks. Light cover is +1 defence. Heavy "
    "cover is +2 defence and -1 attack. Exposed is -1 defence and NERVE. Debris is -1 THRUSTER.",
    "Keywords. An Ace has +1 PILOT against the Mass-Produced, which have -1 on every roll against "
    "an Ace. Cannon Fodder has NERVE 0 (a Ball, 1) and costs half. A Squad Leader needs NERVE 3.",
    "Gear. Heavy Weapons are +2 to attack or suppress, and -1 to Move. Psycommu cancels Minovsky "
    "Interference, and gives a Newtype +1 PILOT.",
    "IGLOO mode. An Experimental unit rolls 2d6 whenever it activates. On 2 it explodes, and on 3 "
    "or 4 it has -2 on every roll next turn.",
    "Pressure. After each turn, a d6 no higher than the turn's number brings an outside event:\n"
    "1 Evacuation: NERVE -1 from then on.\n"
    "2 Colony Drop: each unit in a random zone passes THRUSTER 8+ or is Lost.\n"
    "3 Wave: both sides gain Grunts.\n"
    "4 Minovsky Interference: PILOT -1 from then on.\n"
    "5 Strategic Command: you agree on a new objective.\n"
    "6 Solar Ray: all in a random zone is Lost, and it becomes Exposed.",
    "Winning. A side with no active unit loses at once. Otherwise you judge the objective after "
    "the last turn or, in Hold the line, the Federation wins with a unit in the last two zones, "
    "unless it is outnumbered in the last.",
)
EPILOGUE = (
    "Strategic victory: none. The war goes on as it would have. Final victory: if Operation "
    "British succeeds, there is nobody left to claim it."
)
