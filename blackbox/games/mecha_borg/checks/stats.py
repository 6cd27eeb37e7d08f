"""A test of any stat, which a pilot's player starts from the sheet. It takes no action."""

from collections.abc import Iterator
from dataclasses import replace

from blackbox.engine.table.actions import Action, Viewer, stat_test
from blackbox.engine.table.fields import Option, pick
from blackbox.games.mecha_borg.checks.catastrophes import tested
from blackbox.games.mecha_borg.checks.odds import Check, weigh
from blackbox.games.mecha_borg.checks.rolling import plain_test
from blackbox.games.mecha_borg.state import Pilot, Squad, SquadTable
from blackbox.games.mecha_borg.tables import DIFFICULTIES, NORMAL, STATS
from blackbox.games.mecha_borg.units.conditions import helpless


def stat_tests(game: Squad, viewer: Viewer) -> Iterator[Action]:
    for pilot in game.pilots.values():
        fit = pilot.active if game.phase == "mission" else pilot.status != "dead"
        for stat in STATS if fit and viewer.runs(pilot.seat) else ():
            check = _bare(pilot, stat, NORMAL)
            if game.phase == "mission":
                check = weigh(game, Check(pilot, "task", stat, cared=viewer.care > game.care_spent))
            among = [
                Option(str(dr), word.capitalize(), f"DR {dr}", replace(check, dr=dr).percent())
                for dr, word in DIFFICULTIES.items()
            ]
            out = game.phase == "mission" and helpless(game, pilot)
            barred = f"{pilot.name} is Helpless" if out else ""
            yield stat_test(pilot, stat, _test, pick("dr", "How hard", among, str(NORMAL)), barred)


def _bare(pilot: Pilot, stat: str, dr: int) -> Check:
    """Between missions there is no clock, Cohesion or Stress to weigh."""
    return Check(pilot, "task", stat, dr, bonuses=[(pilot.vitals.stats[stat], stat)])


def _test(table: SquadTable, pilot: Pilot, stat: str, dr: str) -> None:
    table.tell(f"{pilot.name} tests {stat}")
    if table.state.phase != "mission":
        plain_test(table, _bare(pilot, stat, int(dr)), pilot.seat)
        return
    with tested(table, Check(pilot, "task", stat, int(dr))):
        pass
