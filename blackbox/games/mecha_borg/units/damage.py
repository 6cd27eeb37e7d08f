"""Damage, from the die to the wreck (MB-13 to MB-15, MB-31)."""

from dataclasses import dataclass

from blackbox.engine.table.view import Tone
from blackbox.games.mecha_borg.kinds import ConditionKind
from blackbox.games.mecha_borg.points import Point
from blackbox.games.mecha_borg.state import Cargo, Condition, Enemy, Owed, Pilot, SquadTable, Unit
from blackbox.games.mecha_borg.tables import ARMOUR, LIGHT, NONE
from blackbox.games.mecha_borg.units.conditions import afflict, find, shielded, stack
from blackbox.games.mecha_borg.units.losses import reach_zero, roller, set_hp

MOST_LEARNED = 3


@dataclass
class Blow:
    target: Unit
    sides: int
    count: int = 1
    attacker: Unit | None = None
    """None for damage from a hazard."""
    doubled: bool = False
    ignores_armour: bool = False
    cuts_light: bool = False
    damage: int = 0
    sum: str = ""

    def subtract(self, amount: int, why: str) -> None:
        self.damage -= amount
        self.sum += f" - {why}"


@Point
def roll_damage_die(table: SquadTable, sides: int, why: str, seat: str) -> list[tuple[int, int]]:
    """Each die that was rolled, as its sides and its face."""
    return [(sides, table.roll(sides, why, seat))]


@Point
def subtract_armour(table: SquadTable, blow: Blow) -> None:
    target = blow.target
    sides = ARMOUR[target.armour].die
    face = table.roll(sides, f"{target.name}'s armour", roller(table.state, target))
    blow.subtract(face, f"armour d{sides} {face}")


@Point
def raise_to_floor(table: SquadTable, blow: Blow) -> None:
    blow.damage = max(blow.damage, 0)


@Point
def after_armour(table: SquadTable, blow: Blow) -> None:
    """Other protection comes off here, unless the blow ignores armour."""


@Point
def before_landing(table: SquadTable, blow: Blow) -> None:
    """House rules act here when the damage is known, and has not yet been taken."""


def hurt(table: SquadTable, blow: Blow) -> None:
    target = blow.target
    if not target.active:
        return
    _work_out(table, blow)
    tone: Tone = "good" if isinstance(target, Enemy) else "bad"
    table.say(f"{blow.sum} = {blow.damage} to {target.name}", tone if blow.damage else "plain")
    before_landing(table, blow)
    set_hp(table.state, target, target.vitals.hp - blow.damage)
    if blow.damage and isinstance(target, Enemy):
        target.hits += 1
    if blow.doubled:
        _wreck_plating(table, target)
    if blow.damage and target.active:
        _feel(table, target)


def _work_out(table: SquadTable, blow: Blow) -> None:
    seat = blow.attacker.seat if isinstance(blow.attacker, Pilot) else ""
    why = f"Damage to {blow.target.name}"
    dice = [die for _ in range(blow.count) for die in roll_damage_die(table, blow.sides, why, seat)]
    blow.damage = sum(face for _, face in dice)
    blow.sum = " + ".join(f"d{sides} {face}" for sides, face in dice)
    if blow.doubled:
        blow.damage *= 2
        blow.sum = f"({blow.sum}) doubled" if len(dice) > 1 else f"{blow.sum} doubled"
    if not blow.ignores_armour:
        tier = blow.target.armour
        if tier != NONE and not (tier == LIGHT and blow.cuts_light):
            subtract_armour(table, blow)
        after_armour(table, blow)
    raise_to_floor(table, blow)


def _wreck_plating(table: SquadTable, unit: Unit) -> None:
    if unit.armour:
        unit.armour -= 1
        table.say(f"A tier is stripped, leaving {ARMOUR[unit.armour].name}", "note")
    if isinstance(unit, Pilot) and shielded(unit):
        afflict(unit, Condition(ConditionKind.SHIELDLESS))
        table.say("The shield is destroyed", "bad")


def _feel(table: SquadTable, unit: Unit) -> None:
    if isinstance(unit, Pilot):
        table.state.owed.append(Owed(unit.id, "the damage"))
        if not unit.vitals.hp:
            reach_zero(table, unit)
    elif not unit.vitals.hp:
        destroy(table, unit)
    elif isinstance(unit, Enemy):
        table.say("", secret=f"{unit.vitals.hp} HP left")
        learned = find(unit, ConditionKind.LEARNING)
        learns = table.state.content.all_enemies[unit.template].learns
        if learns and not (learned and learned.amount >= MOST_LEARNED):
            stack(unit, ConditionKind.LEARNING)
            table.say("Its Learning Core adapts: +1 DR to hit it", "note")


@Point
def destroy(table: SquadTable, unit: Enemy | Cargo) -> None:
    unit.status = "dead"
    table.say(f"{unit.name} is destroyed", "good" if isinstance(unit, Enemy) else "bad")
