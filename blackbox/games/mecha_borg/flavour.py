"""Words with no rule in them. The themes are the game's; the lines are ours."""

CALLSIGNS = ("Drift", "Echo", "Flash", "Gutter", "Halo", "Spark", "Viper")

HISTORIES = (
    "The cockpit is black to the roof. They only replaced the seat.",
    "The patch on the hull holds, mostly. You can hear it whistle.",
    "Three cleaning crews have signed off the stain under you.",
    "A name is cut into the console, and cut through.",
    "Five plugs of resin in the canopy, level with your chest.",
    "When the heater runs, it smells of coins and melted wire.",
)

LAST_TRANSMISSIONS = (
    "If anyone gets home, go and tell my",
    "Oh. You can see the river.",
    "No. Not for them. I am not",
    "Every rivet is so sharp.",
    "Did the line move at all?",
    "(Slow breath. Carrier lost.)",
)

COMPLICATIONS = {
    "comms": "Half of every sentence is static",
    "interference": "The sensors show ghosts: PRE tests are +2 DR",
    "debris": "Wreckage everywhere: AGI tests are +2 DR",
    "off_record": "This sortie is on no schedule. Nobody is coming for you",
    "callsign": "The callsign on {pilot}'s hull is somebody else's",
    "familiar": "{pilot} has seen this target before, in another life",
}

COMPLICATION_EFFECTS = {
    "comms": "Cohesion -1 at the launch",
    "interference": "PRE tests are +2 DR",
    "debris": "AGI tests are +2 DR",
}

INTRODUCTION = (
    "Replaceable pilots in mass-produced machines buy time in a war that is already lost, while "
    "their colony comes down on them. Every round and every failure moves the clock. At 20 the "
    "sky falls.",
    "This game is about war, violence, trauma and death, with burning, suffocation, breakdown and "
    "friendly fire. Agree on Lines and Veils first. Anybody may press the X-Card at any time, "
    "and nobody is told who did.",
)

IN_BRIEF = (
    "A test is d20 plus a stat, usually against 12. AGI moves and dodges, PRE shoots, STR strikes, "
    "and TOU keeps you sane. Enemies never roll to hit: you roll to dodge.",
    "You have one action a round. Melee needs the same zone. Leaving the Hot Zone under fire is "
    "the lower of two dice, and if they match there is a catastrophe.",
    "The clock ticks for each round, each failed test in combat and each Cohesion spent. At 10 and "
    "15 everybody tests Stress. At 20, whoever has not reached Extract and left is dead.",
    "Cohesion is shared, and never comes back. One point rerolls a test or gives an ally "
    "advantage. Two keep a pilot at 1 HP. With none left, every test is at -4.",
    "Damage and deaths bring Stress tests. Stress equal to your TOU is -1, and one more is -2. At "
    "two more you Break or Burn, and at three you can only narrate.",
    "At 0 HP you are Broken: you bail out, lose a limb, breach your reactor, or explode.",
)

GM_CALLS = (
    "For anything that has no button, call for a test. AGI is dodging, manoeuvring and fleeing. "
    "PRE is aiming, noticing and coordinating. STR is melee, grappling and breaching. TOU is "
    "enduring and keeping calm.",
    "Conditions are in a pilot's edit form. Give disadvantage for one test in bad circumstances, "
    "such as thick debris or dead sensors. Give compromised for damaged systems: attacks are at "
    "disadvantage until you clear it. Doubles at disadvantage are a catastrophe.",
    "A pilot's death tests everybody's Stress by itself. For a bail-out, lost cargo or any other "
    "horror, call for Stress tests if you see fit.",
    "Between scenes, check in with the table. Any use of a safety tool is +1 on the next roll.",
)

PACE = (
    "The written rules start the clock much faster than the author's sample timeline. In simulated "
    "games of Fallen Sky it is near 10 after round 3, and slows as the enemies die. The sky falls "
    "on two squads in five, or four in five if they spend Cohesion freely, most often in round 7, "
    "as they leave. For a gentler game, lower the clock or the rounds to hold by hand."
)

TIMELINE = (
    "Round 1, clock 1: initiative and first contact.",
    "Rounds 2 and 3, clock 3 to 4: the fight; somebody probably Breaks.",
    "Round 4, clock 6 to 7: a catastrophe changes the field.",
    "Round 5, clock 9 to 10: a Burn, or a death.",
    "Round 6, clock 11 to 12: the line has held, and it is time to go.",
    "From round 7, clock 15 and up: a fighting retreat. The author expects one or two pilots "
    "lost, and the rest out at 15 to 18.",
)

SIGN_OFF = "You are cleared to engage. Reports are due on return. Command wishes you luck."
