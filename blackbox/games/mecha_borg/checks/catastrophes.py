"""What each row of the catastrophe table does (MB-26). A test can bring one, and one a test."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from msgspec.structs import astuple

from blackbox.engine.table.actions import cards
from blackbox.engine.table.fields import Option
from blackbox.games.mecha_borg.checks.odds import Check
from blackbox.games.mecha_borg.checks.rolling import Result, glitch, rolled, together
from blackbox.games.mecha_borg.kinds import ConditionKind, CountdownKind
from blackbox.games.mecha_borg.state import Condition, Pilot, Squad, SquadTable, Unit
from blackbox.games.mecha_borg.tables import HARD, ZONES, Zone
from blackbox.games.mecha_borg.units.conditions import (
    afflict,
    carried,
    in_hand,
    next_round,
    this_round,
)
from blackbox.games.mecha_borg.units.damage import Blow, hurt
from blackbox.games.mecha_borg.units.ending import stop_if_over
from blackbox.games.mecha_borg.units.losses import count_down, counting, reach_zero, set_hp
from blackbox.games.mecha_borg.units.pressure import gain_stress, tick


@contextmanager
def tested(table: SquadTable, check: Check) -> Iterator[Result]:
    """The body of the `with` is step 6, the outcome. Step 8 waits for `take_stress_tests`."""
    with rolled(table, check) as result:
        yield result
    if result.catastrophe and isinstance(check.unit, Pilot):
        stop_if_over(table)
        suffer(table, check.unit, result.catastrophe)


def suffer(table: SquadTable, pilot: Pilot, row: int) -> None:
    """Advances the clock, and then applies the catastrophe's effect."""
    name, ticks, effect = astuple(table.state.content.catastrophe(row))
    table.tell(f"Catastrophe for {pilot.name}: {name}", "bad", sound="roll", moment=True)
    table.say(f"d20 {row}: {effect}", "bad")
    tick(table, ticks)
    if not table.state.content.is_automatic(row):
        table.say("The GM applies it", "note")
    elif row in ON_OTHERS:
        ON_OTHERS[row](table, pilot)
    elif row in ON_THE_PILOT and pilot.active:
        ON_THE_PILOT[row](table, pilot)


def _ranged_weapon(table: SquadTable, pilot: Pilot, fate: str) -> str | None:
    ranged = [weapon for weapon in carried(pilot) if not pilot.weapon(weapon).melee]
    if not ranged:
        return None
    among = [in_hand(pilot)] if in_hand(pilot) in ranged else ranged
    options = (Option(weapon, pilot.weapon(weapon).label) for weapon in among)
    return table.choose("weapon", f"{pilot.name}: which weapon {fate}?", options, pilot.seat)


def _weapon_jam(table: SquadTable, pilot: Pilot) -> None:
    if weapon := _ranged_weapon(table, pilot, "jams"):
        afflict(pilot, Condition(ConditionKind.JAMMED, weapon=weapon))
        table.say(f"The {pilot.weapon(weapon).name} jams", "bad")


def _cook_off(table: SquadTable, pilot: Pilot) -> None:
    if not (weapon := _ranged_weapon(table, pilot, "cooks off")):
        return
    name = pilot.weapon(weapon).name
    among = (
        Option("jettison", "Jettison it", "gone for the mission"),
        Option("keep", "Keep it", "d12 to the whole zone, in d4 rounds"),
    )
    text = f"{pilot.name}: the {name} is cooking off."
    # A pilot who kept this weapon through one cook-off cannot drop it at the next.
    kept_before = counting(table.state, pilot, CountdownKind.COOK_OFF, weapon)
    if kept_before or table.choose("cook_off", text, among, pilot.seat) == "keep":
        rounds = table.roll(4, "Rounds until it blows", pilot.seat)
        table.say(f"{pilot.name} keeps the {name}. It blows in d4 {rounds} rounds", "bad")
        count_down(table, pilot, CountdownKind.COOK_OFF, rounds, weapon)
    else:
        afflict(pilot, Condition(ConditionKind.LOST, weapon=weapon))
        table.say(f"{pilot.name} jettisons the {name}", "note")


def blast(table: SquadTable, zone: Zone, sides: int) -> None:
    for unit in table.state.units:
        if unit.zone == zone:
            hurt(table, Blow(unit, sides))


def all_test(
    table: SquadTable, checks: Iterable[Check], doing: str, fail: Callable[[Any], None]
) -> None:
    """Several units test at once. `fail` is given each one that fails."""
    for check in together(table, checks):
        table.tell(f"{check.unit.name} {doing}")
        with tested(table, check) as result:
            if not result.passed:
                fail(check.unit)


def dodge_debris(table: SquadTable, units: list[Unit], dr: int) -> None:
    checks = (Check(unit, "save", "AGI", dr) for unit in units)
    all_test(table, checks, "dodges the debris", lambda unit: hurt(table, Blow(unit, 4)))


def _resist_stress(table: SquadTable, pilots: list[Pilot]) -> None:
    checks = (Check(pilot, "stress", "TOU", HARD) for pilot in pilots)
    all_test(table, checks, "tries to keep calm", partial(gain_stress, table))


def _armour_breach(table: SquadTable, pilot: Pilot) -> None:
    if pilot.armour:
        pilot.armour -= 1
        pilot.breaches += 1


def _friendly_fire(table: SquadTable, pilot: Pilot) -> None:
    allies = table.state.allies(pilot)
    if nearest := [ally for ally in allies if ally.zone == pilot.zone] or allies:
        hit = table.choose("nearest", f"Who is nearest to {pilot.name}?", cards(nearest))
        hurt(table, Blow(table.state.pilots[hit], 6, ignores_armour=True))


def _cockpit_breach(table: SquadTable, pilot: Pilot) -> None:
    hurt(table, Blow(pilot, 4, ignores_armour=True))
    if pilot.active:
        rounds = table.roll(4, "Rounds of air", pilot.seat)
        table.say(f"{pilot.name} has d4 {rounds} rounds of air", "bad")
        count_down(table, pilot, CountdownKind.AIR, rounds)


def _particle_pulse(table: SquadTable, _: Pilot) -> None:
    for pilot in table.state.squad:
        if "array" not in pilot.gear:
            afflict(pilot, next_round(table.state, ConditionKind.PULSE))


def _gravity_shift(table: SquadTable, _: Pilot) -> None:
    def fall(unit: Unit) -> None:
        afflict(unit, next_round(table.state, ConditionKind.PRONE))
        table.say("Prone next round", "note")

    checks = (Check(unit, "save", "TOU", HARD) for unit in table.state.units)
    all_test(table, checks, "braces as the spin falters", fall)


def _solar_flare(table: SquadTable, _: Pilot) -> None:
    if not (squad := table.state.squad):
        return
    among = cards(squad)
    among += [Option("roll", f"Roll d{len(squad)}")] if len(squad) > 1 else []
    choice = table.choose("flare", "Whom does the flare catch?", among, default=among[-1].id)
    if choice == "roll":
        choice = squad[table.roll(len(squad), "Whom the flare catches") - 1].id
    pilot = table.state.pilots[choice]
    table.say(f"It catches {pilot.name}", "bad")
    set_hp(table.state, pilot, 0)
    reach_zero(table, pilot)


def _fragment(table: SquadTable, _: Pilot) -> None:
    game = table.state
    zones = [zone for zone in ZONES if zone not in game.mission.blocked]
    if zones:
        among = (Option(zone, ZONES[zone], _stakes(game, zone), place=zone) for zone in zones)
        choice = table.choose("zone", "Which zone does the fragment close?", among)
        game.mission.blocked += [zone for zone in zones if zone == choice]
        table.say(f"Nobody can enter the {ZONES[game.mission.blocked[-1]]} now", "bad")


def _stakes(game: Squad, zone: Zone) -> str:
    task, elsewhere = game.mission.assignment.task, {"black_box": game.mission.box, "hold": "hot"}
    needed = elsewhere.get(game.mission.kind, task and task.zone)
    if zone == "extract":
        return "blocks the way out"
    return "blocks the objective" if zone == needed and not game.mission.done else ""


Effect = Callable[[SquadTable, Pilot], None]

# Row 2 also acts in the middle of the test that caused it. Row 20 is only told.
ON_THE_PILOT: dict[int, Effect] = {
    1: lambda table, pilot: afflict(pilot, Condition(ConditionKind.FALLEN)),
    2: glitch,
    3: lambda table, pilot: afflict(pilot, Condition(ConditionKind.LEAK)),
    4: lambda table, pilot: afflict(pilot, next_round(table.state, ConditionKind.STABILISER)),
    5: lambda table, pilot: afflict(pilot, this_round(table.state, ConditionKind.COMMS)),
    6: _weapon_jam,
    7: _cook_off,
    8: lambda table, pilot: afflict(pilot, Condition(ConditionKind.SPIKE)),
    9: lambda table, pilot: _resist_stress(table, [pilot]),
    10: _armour_breach,
    12: _cockpit_breach,
}
ON_OTHERS: dict[int, Effect] = {
    11: _friendly_fire,
    13: lambda table, pilot: dodge_debris(table, table.state.units, HARD),
    14: lambda table, pilot: blast(table, pilot.zone, 6),
    15: _particle_pulse,
    16: lambda table, pilot: _resist_stress(table, table.state.squad),
    17: _gravity_shift,
    18: _solar_flare,
    19: _fragment,
}
