"""Attribute rolls, their rerolls, and the NERVE ladder."""

from typing import NamedTuple

from blackbox.engine.table import view
from blackbox.engine.table.fields import Option
from blackbox.games.skirmish.odds import Bonus, bonus, to_pass
from blackbox.games.skirmish.state import Battle, BattleTable, Status, Unit
from blackbox.games.skirmish.tables import ROUTINE, STRESS, Purpose

_SPECIAL_DICE = {
    (1, 1): "Snake Eyes: tell what complicates things for {name}",
    (6, 6): "Boxcars: tell what opening {name} finds, and agree on its effect",
}


class Throw(NamedTuple):
    faces: list[int]
    added: Bonus

    @property
    def total(self) -> int:
        return sum(self.faces) + self.added.net

    def __str__(self) -> str:
        return f"{self.faces[0]}+{self.faces[1]} {self.added} = {self.total}"

    def shown(self, title: str, against: int, verdict: str) -> view.Roll:
        dice = tuple(view.Die(6, face) for face in self.faces)
        return view.Roll(title, dice, f"{self.total} vs {against}", verdict)


def dice(table: BattleTable, unit: Unit, why: str, count: int = 2) -> list[int]:
    return table.roll_many(count, 6, f"{unit.name}, {why}", unit.side, unit=unit.id, test=True)


def roll(
    table: BattleTable, unit: Unit, purpose: Purpose, why: str, foe: Unit | None = None
) -> Throw:
    """The modifiers are read again after the dice, as an edit can come while those are typed."""
    faces = dice(table, unit, why)
    return Throw(faces, bonus(table.state, unit, purpose, foe))


def note_special_dice(table: BattleTable, unit: Unit, rolled: Throw) -> None:
    """SK-7."""
    if note := _SPECIAL_DICE.get((rolled.faces[0], rolled.faces[1])):
        table.say(note.format(name=unit.name), "note")


def check(
    table: BattleTable,
    unit: Unit,
    purpose: Purpose,
    target: int,
    name: str,
    foe: Unit | None = None,
    *,
    forced: bool = False,
) -> bool:
    """SK-6. `name` says what is checked. It is `forced` unless it is the unit's own action."""
    steadied = forced and purpose == "nerve"
    added = bonus(table.state, unit, purpose, foe)
    why = f"{name} check at {added} vs {target}, {to_pass(added.net, target)} to pass"
    rolled = roll(table, unit, purpose, why, foe)
    # The paragraph's heading already names the unit whose action it is.
    _report(table, unit, f"{unit.name}'s {name}" if forced else name, rolled, target)
    if rolled.total < target and _takes_reroll(table, unit, name, rolled, target, steadied):
        rolled = Throw(dice(table, unit, f"reroll of the {why}"), rolled.added)
        _report(table, unit, "Reroll", rolled, target)
    note_special_dice(table, unit, rolled)
    return rolled.total >= target


def _report(table: BattleTable, unit: Unit, name: str, rolled: Throw, target: int) -> None:
    passed = rolled.total >= target
    verdict = "passed" if passed else "failed"
    shown = rolled.shown(f"{unit.name} · {rolled.added.attribute.upper()}", target, verdict)
    line = f"{name}: {rolled} vs {target}, {verdict}"
    table.say(line, "good" if passed else "bad", sound="roll", roll=shown)


def leader_beside(game: Battle, unit: Unit) -> Unit | None:
    """The Squad Leader who could still give this unit a reroll (SK-34)."""
    for ally in game.active(unit.side):
        if ally.leader and ally is not unit and ally.zone == unit.zone and not ally.leader_rerolled:
            return ally
    return None


def _takes_reroll(
    table: BattleTable, unit: Unit, name: str, failed: Throw, target: int, steadied: bool
) -> bool:
    """SK-32 and SK-34. Nobody is asked about a reroll that could not pass."""
    game, chance = table.state, to_pass(failed.added.net, target)
    if not chance.ways:
        return False
    among = (
        Option("ace", "Ace's reroll", "once a turn", chance.percent),
        Option("leader", "Leader's reroll", "once a turn", chance.percent),
        Option("keep", "Let it stand"),
    )
    can = {
        "ace": lambda: unit.active and unit.ace and not unit.ace_rerolled,
        "leader": lambda: unit.active and steadied and leader_beside(game, unit) is not None,
    }
    text = f"{unit.name} fails the {name} check, {failed.total} vs {target}. Reroll?"
    usual = "ace" if can["ace"]() else "leader"
    match table.choose(
        "reroll", text, among, unit.side, default=usual, unit=unit.id, only_while=can
    ):
        case "ace":
            unit.ace_rerolled = True
        case "leader" if leader := leader_beside(game, unit):
            leader.leader_rerolled = True
            table.say(f"{leader.name} steadies them")
        case _:
            return False
    return True


def check_nerve(table: BattleTable, unit: Unit, suppressor: Unit | None = None) -> None:
    """SK-14 to SK-16."""
    if not unit.active:
        return
    passed = check(table, unit, "nerve", ROUTINE, "NERVE", suppressor, forced=True)
    if passed or not unit.active:  # An edit can come during the check.
        return
    unit.stress = min(unit.stress + 1, len(STRESS) - 1)
    table.say(f"{unit.name} is {STRESS[unit.stress]}", "bad")
    (die,) = dice(table, unit, "burnout on a 1", count=1)
    if die > 1:
        table.say(f"No burnout (d6 {die})")
        return
    if unit.rating("pilot"):
        unit.burnout += 1
    rupture = f"Spacetime rupture (d6 1): {unit.name} feels another's death"
    table.say(f"{rupture}. PILOT is now {unit.rating('pilot')}", "bad", sound="warning")


def fall(game: Battle, unit: Unit, status: Status, how: str) -> None:
    unit.status, unit.fate = status, f"{how} in turn {game.turn}"
