"""Damage, from the die to the wreck (MB-13 to MB-15, MB-31)."""

from dataclasses import dataclass

from blackbox.engine.table.view import Tone
from blackbox.games.mecha_borg.checks import saves, tested
from blackbox.games.mecha_borg.clock import lose_cohesion
from blackbox.games.mecha_borg.conditions import afflict, find, shielded, stack
from blackbox.games.mecha_borg.kinds import ConditionKind
from blackbox.games.mecha_borg.losses import reach_zero, roller, set_hp
from blackbox.games.mecha_borg.points import Point
from blackbox.games.mecha_borg.pressure import tick
from blackbox.games.mecha_borg.state import Cargo, Condition, Enemy, Owed, Pilot, T, Unit
from blackbox.games.mecha_borg.tables import ARMOUR, LIGHT, NONE, NORMAL, TEMPLATES

MOST_LEARNED = 3


@dataclass
class Blow:
    target: Unit
    sides: int
    count: int = 1
    attacker: Unit | None = None
    """A hazard has none."""
    doubled: bool = False
    ignores_armour: bool = False
    cuts_light: bool = False
    damage: int = 0
    sum: str = ""

    def subtract(self, amount: int, why: str) -> None:
        self.damage -= amount
        self.sum += f" - {why}"


@Point
def roll_damage_die(t: T, sides: int, why: str, seat: str) -> list[tuple[int, int]]:
    """Each die that was rolled, as its sides and its face."""
    return [(sides, t.roll(sides, why, seat))]


@Point
def subtract_armour(t: T, blow: Blow) -> None:
    target = blow.target
    sides = ARMOUR[target.armour].die
    face = t.roll(sides, f"{target.name}'s armour", roller(t.state, target))
    blow.subtract(face, f"armour d{sides} {face}")


@Point
def raise_to_floor(t: T, blow: Blow) -> None:
    blow.damage = max(blow.damage, 0)


@Point
def after_armour(t: T, blow: Blow) -> None:
    """Other protection comes off here, unless the blow ignores armour."""


@Point
def before_landing(t: T, blow: Blow) -> None:
    """The figure is known, and not yet taken."""


def hurt(t: T, blow: Blow) -> None:
    target = blow.target
    if not target.active:
        return
    _work_out(t, blow)
    tone: Tone = "good" if isinstance(target, Enemy) else "bad"
    t.say(f"{blow.sum} = {blow.damage} to {target.name}", tone if blow.damage else "plain")
    before_landing(t, blow)
    set_hp(t.state, target, target.vitals.hp - blow.damage)
    if blow.doubled:
        _wreck_plating(t, target)
    if blow.damage and target.active:
        _feel(t, target)


def _work_out(t: T, blow: Blow) -> None:
    seat = blow.attacker.seat if isinstance(blow.attacker, Pilot) else ""
    why = f"Damage to {blow.target.name}"
    dice = [die for _ in range(blow.count) for die in roll_damage_die(t, blow.sides, why, seat)]
    blow.damage = sum(face for _, face in dice)
    blow.sum = " + ".join(f"d{sides} {face}" for sides, face in dice)
    if blow.doubled:
        blow.damage *= 2
        blow.sum = f"({blow.sum}) doubled" if len(dice) > 1 else f"{blow.sum} doubled"
    if not blow.ignores_armour:
        tier = blow.target.armour
        if tier != NONE and not (tier == LIGHT and blow.cuts_light):
            subtract_armour(t, blow)
        after_armour(t, blow)
    raise_to_floor(t, blow)


def _wreck_plating(t: T, unit: Unit) -> None:
    if unit.armour:
        unit.armour -= 1
        t.say(f"A tier is stripped, leaving {ARMOUR[unit.armour].name}", "note")
    if isinstance(unit, Pilot) and shielded(unit):
        afflict(unit, Condition(ConditionKind.SHIELDLESS))
        t.say("The shield is destroyed", "bad")


def _feel(t: T, unit: Unit) -> None:
    if isinstance(unit, Pilot):
        t.state.owed.append(Owed(unit.id, "the damage"))
        if not unit.vitals.hp:
            reach_zero(t, unit)
    elif not unit.vitals.hp:
        destroy(t, unit)
    elif isinstance(unit, Enemy):
        t.say("", secret=f"{unit.vitals.hp} HP left")
        learned = find(unit, ConditionKind.LEARNING)
        if TEMPLATES[unit.template].learns and not (learned and learned.amount >= MOST_LEARNED):
            stack(unit, ConditionKind.LEARNING)
            t.say("Its Learning Core adapts: +1 DR to hit it", "note")


def destroy(t: T, unit: Enemy | Cargo) -> None:
    unit.status = "dead"
    t.say(f"{unit.name} is destroyed", "good" if isinstance(unit, Enemy) else "bad")
    if isinstance(unit, Enemy) and "enemy_deaths" in t.state.switches:
        _enemy_death(t, unit)


def _enemy_death(t: T, enemy: Enemy) -> None:
    s = t.state
    match t.roll(4, f"How {enemy.name} dies"):
        case 1:
            t.say("d4 1: it goes up in a chain reaction", "bad")
            tick(t)
        case 2:
            t.say("d4 2: it scatters debris", "bad")
            dodge_debris(t, [pilot for pilot in s.squad if pilot.zone == enemy.zone], NORMAL)
        case 3:
            t.say("d4 3: it sends a distress ping", "bad")
            s.secret.plan.pings.append(enemy.zone)
        case _:
            t.say("d4 4: it just goes dark, and the nearest pilot sees it", "bad")
            lose_cohesion(t)


def dodge_debris(t: T, units: list[Unit], dr: int) -> None:
    for check in saves(t, units, "AGI", dr):
        t.tell(f"{check.unit.name} dodges the debris")
        with tested(t, check) as result:
            if not result.passed:
                hurt(t, Blow(check.unit, 4))
