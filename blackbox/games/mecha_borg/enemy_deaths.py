"""The rulebook's own optional rule: a d4 for how each enemy dies."""

from blackbox.games.mecha_borg.checks.catastrophes import dodge_debris
from blackbox.games.mecha_borg.clock import lose_cohesion
from blackbox.games.mecha_borg.house_rules import HouseRules, Switch
from blackbox.games.mecha_borg.state import Cargo, Enemy, SquadTable
from blackbox.games.mecha_borg.tables import NORMAL
from blackbox.games.mecha_borg.units import damage
from blackbox.games.mecha_borg.units.pressure import tick


def roll_death(table: SquadTable, unit: Enemy | Cargo) -> None:
    if not isinstance(unit, Enemy):
        return
    game = table.state
    match table.roll(4, f"How {unit.name} dies"):
        case 1:
            table.say("d4 1: it goes up in a chain reaction", "bad")
            tick(table)
        case 2:
            table.say("d4 2: it scatters debris", "bad")
            dodge_debris(table, [pilot for pilot in game.squad if pilot.zone == unit.zone], NORMAL)
        case 3:
            table.say("d4 3: it sends a distress ping", "bad")
            game.secret.plan.pings.append(unit.zone)
        case _:
            table.say("d4 4: it just goes dark, and the nearest pilot sees it", "bad")
            lose_cohesion(table)


RULES = HouseRules(
    {"enemy_deaths": Switch("Enemy deaths", "a d4 for how each enemy dies")},
    [damage.destroy.then(roll_death, "enemy_deaths")],
)
