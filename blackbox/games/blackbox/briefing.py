"""The pilot's briefing, for a friend who has a voice and no program. It holds no odds."""

from blackbox.games.blackbox.prose import CONTENT_WARNINGS, spoken
from blackbox.games.blackbox.scenario import Scenario

_BRIEFING = """\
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

We start in silence, eyes closed. {waking} When you dare, say my name."""


def briefing(scenario: Scenario) -> str:
    hatches = [
        f"- {each.name}: {scenario.purpose(each)}".removesuffix(": ")
        for each in scenario.subsystems
        if each.reachable
    ]
    return _BRIEFING.format(
        warnings=CONTENT_WARNINGS,
        introduction=scenario.passage("pilot_introduction"),
        countdown=spoken(scenario.countdown),
        repair=spoken(scenario.repair),
        hatches="\n".join(hatches) or "- nothing",
        waking=" ".join(scenario.passage("pilot_waking").split()),
    )
