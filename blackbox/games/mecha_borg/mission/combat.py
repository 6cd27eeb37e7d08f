"""Attacks and moves, by either side (MB-12, MB-15, MB-18, MB-24)."""

from functools import partial
from itertools import product

from msgspec.structs import replace

from blackbox.engine.table.fields import Option
from blackbox.games.mecha_borg.checks.catastrophes import tested
from blackbox.games.mecha_borg.checks.odds import Check, odds
from blackbox.games.mecha_borg.kinds import ConditionKind
from blackbox.games.mecha_borg.points import Point
from blackbox.games.mecha_borg.state import Cargo, Condition, Enemy, Pilot, Screen, SquadTable, Unit
from blackbox.games.mecha_borg.tables import ZONES, Zone
from blackbox.games.mecha_borg.units.conditions import (
    able,
    afflict,
    cure,
    find,
    next_round,
    reaches,
    usable,
)
from blackbox.games.mecha_borg.units.damage import Blow, hurt
from blackbox.games.mecha_borg.units.pressure import gain_stress


def aim(pilot: Pilot, stat: str, enemy: Enemy, *, is_action: bool = True) -> Check:
    return Check(pilot, "attack", stat, foe=enemy, is_action=is_action)


def defence(target: Unit, enemy: Enemy) -> Check:
    return Check(target, "defence", "AGI", foe=enemy)


def dash(unit: Unit) -> Check:
    return Check(unit, "move", "AGI", is_action=True)


def _draw(table: SquadTable, unit: Unit, weapon: str, target: Unit) -> Blow:
    kind = unit.weapon(weapon)
    unit.in_hand = weapon
    if kind.melee:
        table.tell(f"{unit.name} strikes at {target.name} with the {kind.name}")
    else:
        table.tell(f"{unit.name} fires the {kind.name} at {target.name}")
    return Blow(target, kind.die, attacker=unit, cuts_light=kind.cuts_light)


def _recover(table: SquadTable, unit: Unit, weapon: str) -> None:
    """A slow weapon costs an action and a psychic one Stress, whether it hit or missed."""
    if unit.weapon(weapon).slow:
        afflict(unit, Condition(ConditionKind.RELOADING, weapon=weapon))
    if unit.weapon(weapon).psychic and isinstance(unit, Pilot):
        gain_stress(table, unit)


def attack(
    table: SquadTable, pilot: Pilot, weapon: str, enemy: Enemy, *, is_action: bool = True
) -> None:
    blow, kind = _draw(table, pilot, weapon, enemy), pilot.weapon(weapon)
    with tested(table, aim(pilot, kind.stat, enemy, is_action=is_action)) as result:
        if find(pilot, ConditionKind.SPIKE):
            cure(pilot, ConditionKind.SPIKE)
            afflict(pilot, next_round(table.state, ConditionKind.SHUTDOWN))
            table.say(f"{pilot.name} will be shut down next round", "bad")
        if result.passed:
            blow.doubled = result.critical
            hurt(table, blow)
        elif result.fumble and not kind.reliable:
            ruined = ConditionKind.LOST if kind.melee else ConditionKind.JAMMED
            afflict(pilot, Condition(ruined, weapon=weapon))
            table.say(f"The {kind.name} {'breaks' if kind.melee else 'jams'}", "bad")
        killed = result.passed and not enemy.active
        _recover(table, pilot, weapon)
    if killed:
        after_kill(table, pilot)


@Point
def after_kill(table: SquadTable, pilot: Pilot) -> None:
    """The attack that destroyed an enemy is fully resolved."""


def free_attack(table: SquadTable, pilot: Pilot, enemies: list[Enemy], why: str) -> None:
    """An ordinary attack that costs no action, and may be declined."""
    game = table.state

    def possible(weapon: str, enemy: Enemy) -> bool:
        ready = able(game, pilot) and enemy.active and weapon in usable(pilot)
        return ready and reaches(pilot, weapon, enemy)

    known = replace(game, secret=Screen())  # The odds must not betray a hidden complication.
    shots, among = {}, []
    for enemy, weapon in product(enemies, usable(pilot)):
        id, kind = f"{weapon}.{enemy.id}", pilot.weapon(weapon)
        chance = odds(known, aim(pilot, kind.stat, enemy, is_action=False), table.care)
        shots[id] = weapon, enemy
        among.append(Option(id, kind.label, f"d{kind.die} at {enemy.name}", chance))
    among.append(Option("decline", "Hold fire"))
    tests = {id: partial(possible, *shot) for id, shot in shots.items()}
    choice = table.choose("free_attack", f"{pilot.name}: {why}?", among, of=pilot, only_while=tests)
    if choice in shots:
        attack(table, pilot, *shots[choice], is_action=False)


def enemy_attack(table: SquadTable, enemy: Enemy, weapon: str, target: Unit) -> None:
    blow = _draw(table, enemy, weapon, target)
    with tested(table, defence(target, enemy)) as result:
        if not result.passed:
            blow.doubled = result.fumble
            hurt(table, blow)
        elif result.critical and isinstance(target, Pilot):
            free_attack(table, target, [enemy], "counterattack")
        _recover(table, enemy, weapon)


def move(table: SquadTable, unit: Unit, zone: Zone, towed: Unit | None = None) -> None:
    under_fire = isinstance(unit, Pilot) and unit.zone == "hot" and table.state.foes
    doing, how = f"tows {towed.name}" if towed else "moves", ", under fire" if under_fire else ""
    table.tell(f"{unit.name} {doing} towards the {ZONES[zone]}{how}")
    with tested(table, dash(unit)) as result:
        if result.passed:
            table.say(f"Now in the {ZONES[zone]}")
            for mover in filter(None, (unit, towed)):
                mover.zone = zone
            if isinstance(towed, Cargo) and towed.active and zone == "extract":
                towed.status = "extracted"
                table.say("The cargo is safe", "good")
