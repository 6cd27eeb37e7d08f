"""What to send a friend who has a voice and no screen. Neither briefing holds the waking."""

from blackbox.games.blackbox.prose import spoken
from blackbox.games.blackbox.scenario import Scenario, Subsystem
from blackbox.games.blackbox.scenarios import content_warnings
from blackbox.games.blackbox.state import MECH

_PILOT = """\
BLACKBOX, a game by Finbah Neill. You are the pilot.
Content warnings: {warnings}. Say "pause" at any time, for any reason.

{introduction}

Sit somewhere dark and cramped, away from clocks, with something to fiddle with and a way to roll \
1-100. Invent a name for your mech, and keep it to yourself. The reactor explodes {countdown} \
after the start.

You can reach:
{hatches}

Say "starting repairs" and name one. It takes {repair}. To give up, say "aborting repairs". When \
I say "running diagnostics", roll and tell me the number. Only I can operate what you mend.

We start in silence, eyes closed. When you open them, read what I have sent you. When you dare, \
say my name."""

_MECH = """\
BLACKBOX, a game by Finbah Neill. You are the mech.
Content warnings: {warnings}. Say "pause" at any time, for any reason.

{introduction}

Sit somewhere dark and cramped, with two timers. Invent a name for your pilot, and keep it to \
yourself. Start one timer when we begin: the reactor explodes after {countdown}.

When I say "starting repairs", time {repair} on the other, then say "running diagnostics". I roll \
1-100 and tell you the number. At or under the chance, it works. Tell me, or do not.

{hatches}

Only you can operate what works: say so, and I will enter it. Running clear takes {run}. If you \
upload after I have gone, write it in our chat.

We start in silence, eyes closed. When you open them, read what I have sent you. When you dare, \
say my name."""


def briefing(scenario: Scenario, seat: str) -> str:
    def hatch(subsystem: Subsystem) -> str:
        chance = "works" if subsystem.status == "WORKING" else f"{subsystem.probability or 0}%"
        known = chance if seat == MECH else scenario.purpose(subsystem)
        return f"- {subsystem.name}: {known}".removesuffix(": ")

    hatches = [hatch(each) for each in scenario.subsystems if each.reachable]
    return (_MECH if seat == MECH else _PILOT).format(
        warnings=content_warnings(scenario),
        introduction=scenario.passage(f"{seat}_introduction"),
        countdown=spoken(scenario.countdown),
        repair=spoken(scenario.repair),
        run=spoken(scenario.run),
        hatches="\n".join(hatches) or "- nothing",
    )
