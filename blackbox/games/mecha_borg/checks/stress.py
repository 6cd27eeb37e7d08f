"""Step 8 of a test (MB-9): the Stress tests that have waited their turn."""

from blackbox.games.mecha_borg.checks.catastrophes import tested
from blackbox.games.mecha_borg.checks.odds import Check
from blackbox.games.mecha_borg.kinds import ConditionKind
from blackbox.games.mecha_borg.state import Condition, SquadTable
from blackbox.games.mecha_borg.units.conditions import able, afflict
from blackbox.games.mecha_borg.units.ending import stop_if_over
from blackbox.games.mecha_borg.units.pressure import face_crisis, gain_stress


def take_stress_tests(table: SquadTable) -> None:
    """In the order that they were caused, until none is left or the mission is over."""
    game = table.state
    while True:
        stop_if_over(table)
        for pilot in game.squad:
            face_crisis(table, pilot)
        if not game.owed:
            return
        owed = game.owed.pop(0)
        pilot = game.pilots[owed.pilot]
        if not able(game, pilot):
            continue
        table.tell(f"{pilot.name} tests Stress, for {owed.cause}")
        check = Check(pilot, "stress", "TOU", cared=owed.cared)
        with tested(table, check) as result:
            if owed.together and check.cared:
                for other in game.owed:
                    other.cared |= other.cause == owed.cause
            if result.passed:
                afflict(pilot, Condition(ConditionKind.STEADY))
                table.say("+2 on their next roll", "good")
            else:
                gain_stress(table, pilot)
