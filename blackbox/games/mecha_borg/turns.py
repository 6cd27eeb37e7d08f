"""What a unit can do with its turn, and what a pilot can do at any time."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from blackbox.engine.table.actions import Action, Viewer, action
from blackbox.engine.table.fields import Field, Option, pick
from blackbox.engine.table.view import Place
from blackbox.games.mecha_borg import clock, combat
from blackbox.games.mecha_borg.checks import tested
from blackbox.games.mecha_borg.conditions import (
    able,
    afflict,
    can_act,
    can_move,
    can_spend,
    cure,
    find,
    helpless,
    mounted,
    reaches,
    usable,
)
from blackbox.games.mecha_borg.kinds import ConditionKind, CountdownKind
from blackbox.games.mecha_borg.losses import bail_out, counting, get_out, stop_countdown
from blackbox.games.mecha_borg.odds import Check, odds
from blackbox.games.mecha_borg.points import Listing
from blackbox.games.mecha_borg.pressure import spend
from blackbox.games.mecha_borg.rounds import timers_run
from blackbox.games.mecha_borg.state import Condition, Countdown, Enemy, Pilot, Squad, T, Unit
from blackbox.games.mecha_borg.tables import LIMBS, MISSIONS, NORMAL, WEAPONS, ZONES


def turn(
    unit: Unit, id: str, label: str, rule: Callable[..., None], *fields: Field, **details: Any
) -> Action:
    """An action that uses up the unit's turn."""

    def run(t: T, **values: Any) -> None:
        unit.acted = True
        rule(t, **values)

    return action(id, label, run, *fields, unit=unit.id, **details)


def chore(unit: Unit, id: str, label: str, told: str, effect: Callable[[], None]) -> Action:
    """A turn that needs no test."""

    def rule(t: T) -> None:
        t.tell(f"{unit.name} {told}")
        effect()

    return turn(unit, id, label, rule)


def task(
    s: Squad,
    viewer: Viewer,
    pilot: Pilot,
    id: str,
    label: str,
    told: str,
    stat: str,
    success: Callable[[T], None],
    dr: int = NORMAL,
) -> Action:
    """A turn that needs one test, and changes nothing if that fails."""
    check = partial(Check, pilot, "task", stat, dr, is_action=True)

    def rule(t: T) -> None:
        t.tell(f"{pilot.name} {told}")
        with tested(t, check()) as result:
            if result.passed and pilot.active:
                success(t)

    return turn(pilot, id, label, rule, note=stat, odds=odds(s, check(), viewer.care))


@Listing
def pilot_turn(s: Squad, viewer: Viewer, pilot: Pilot) -> Iterator[Action]:
    attempt = partial(task, s, viewer, pilot)
    if counting(s, pilot, CountdownKind.REACTOR):
        yield attempt("eject", "Eject", "tries to eject", "AGI", partial(_eject, pilot=pilot))
    if find(pilot, ConditionKind.FALLEN):
        yield attempt(
            "rise", "Get up", "tries to rise", "STR", lambda t: cure(pilot, ConditionKind.FALLEN)
        )
    for ally in s.squad:
        if ally.zone == pilot.zone and counting(s, ally, CountdownKind.AIR):
            label, told = f"Seal {ally.name}'s cockpit", f"works on {ally.name}'s cockpit"
            yield attempt(f"seal.{ally.id}", label, told, "PRE", partial(_seal, pilot=ally))
    if job := MISSIONS[s.mission.kind].task:
        zone = s.mission.box or job.zone
        if pilot.zone == zone and not s.mission.done:
            done = partial(_complete, pilot=pilot)
            yield attempt("objective", job.label, job.told, job.stat, done, job.dr)
    yield from _attacks(s, viewer, pilot, [*s.foes])
    yield from _moves(s, viewer, pilot)
    for jam in pilot.conditions:
        if jam.kind is ConditionKind.JAMMED:
            name, clear = WEAPONS[jam.weapon].name, partial(cure, pilot, "jammed", jam.weapon)
            yield chore(pilot, f"clear.{jam.weapon}", f"Clear {name}", f"clears the {name}", clear)


def _eject(t: T, pilot: Pilot) -> None:
    t.say(f"{pilot.name} bails out", "note")
    bail_out(t, pilot)


def _seal(t: T, pilot: Pilot) -> None:
    stop_countdown(t.state, pilot, CountdownKind.AIR)
    t.say("The breach is sealed", "good")


def _complete(t: T, pilot: Pilot) -> None:
    s = t.state
    if s.mission.kind == "black_box":
        s.mission.box = pilot.id
        t.say(f"{pilot.name} has the black box", "good")
        return
    s.mission.done = True
    t.say("Done. Get out", "good")
    if s.mission.kind == "reactor":
        s.countdowns = [each for each in s.countdowns if each.kind is not CountdownKind.CHARGES]
        s.countdowns.append(Countdown(CountdownKind.CHARGES, s.round + s.secret.plan.fuse))
        t.say(f"The charges blow at the end of round {s.countdowns[-1].due}", "bad")


def _attacks(
    s: Squad, viewer: Viewer, unit: Pilot | Enemy, targets: list[Unit]
) -> Iterator[Action]:
    def rule(t: T, weapon: str, target: str) -> None:
        if isinstance(unit, Pilot):
            combat.attack(t, unit, weapon, s.enemies[target])
        else:
            combat.enemy_attack(t, unit, weapon, s.unit(target))

    def chance(weapon: str, target: Unit) -> int:
        if isinstance(unit, Pilot):
            return odds(s, combat.aim(unit, weapon, s.enemies[target.id]), viewer.care)
        dodge = 0 if helpless(s, target) else odds(s, combat.defence(target, unit), viewer.care)
        return 100 - dodge

    armed = False
    for weapon in usable(unit):
        among = [
            Option(
                target.id, target.name, note="to hit", odds=chance(weapon, target), unit=target.id
            )
            for target in targets
            if reaches(unit, weapon, target)
        ]
        if among:
            kind = WEAPONS[weapon]
            place: Place = "menu" if armed and weapon in LIMBS else "bar"
            armed = armed or weapon not in LIMBS
            yield turn(
                unit,
                f"attack.{weapon}",
                kind.name.capitalize(),
                partial(rule, weapon=weapon),
                pick("target", "Target", among),
                note=f"d{kind.die}",
                place=place,
            )


def _moves(s: Squad, viewer: Viewer, unit: Pilot | Enemy) -> Iterator[Action]:
    zones = [zone for zone in ZONES if zone != unit.zone and zone not in s.mission.blocked]
    if not zones or not can_move(s, unit):
        return
    loads: list[Unit] = []
    if isinstance(unit, Pilot):
        loads = [*filter(None, [s.cargo]), *(ally for ally in s.squad if helpless(s, ally))]
        loads = [load for load in loads if load.active and load.zone == unit.zone]
    chance = odds(s, combat.dash(unit), viewer.care)
    to = pick("zone", "To", [Option(zone, ZONES[zone], odds=chance) for zone in zones])
    yield turn(unit, "move", "Move", partial(combat.move, unit=unit), to)
    for load in loads:
        if not mounted(load):
            tow = partial(combat.move, unit=unit, towed=load)
            yield turn(unit, f"tow.{load.id}", f"Tow {load.name}", tow, to)


def extract(t: T, pilot: Pilot) -> None:
    t.tell(f"{pilot.name} extracts", "good")
    get_out(t, pilot, "extracted")


def give_advantage(t: T, pilot: Pilot, ally: str) -> None:
    """Bought ahead of the ally's next test, so that no roll has to wait for the offer."""
    s = t.state
    t.tell(f"{pilot.name} covers {s.pilots[ally].name}: advantage on their next test")
    afflict(s.pilots[ally], Condition(ConditionKind.COVERED))
    if s.cohesion == clock.ADVANTAGE:
        afflict(s.pilots[ally], Condition(ConditionKind.LAST_POINT))
    spend(t, clock.ADVANTAGE)


def _free_actions(s: Squad, pilot: Pilot) -> Iterator[Action]:
    if pilot.zone == "extract" and s.turn == "pilots":
        yield action("extract", "Extract", partial(extract, pilot=pilot), unit=pilot.id)
    fatal = clock.is_fatal(s, clock.ADVANTAGE)
    allies = [
        Option(ally.id, ally.name, unit=ally.id, grave=fatal)
        for ally in s.squad
        if ally is not pilot
        and able(s, ally)
        and not (find(ally, ConditionKind.COMMS) or find(ally, ConditionKind.COVERED))
    ]
    if allies and can_spend(s, pilot, clock.ADVANTAGE):
        yield action(
            "advantage",
            "Give advantage",
            partial(give_advantage, pilot=pilot),
            pick("ally", f"For {clock.price(s, clock.ADVANTAGE)}", allies),
            unit=pilot.id,
        )


def _pass(unit: Unit) -> Action:
    return chore(unit, "pass", "Pass", "passes, or does as the GM allows", lambda: None)


def unit_actions(s: Squad, viewer: Viewer) -> Iterator[Action]:
    for pilot in s.squad:
        if viewer.runs(pilot.seat):
            if can_act(s, pilot):
                yield from pilot_turn(s, viewer, pilot)
            yield from _free_actions(s, pilot)
            if can_act(s, pilot) and (s.combat or timers_run(s)):
                yield _pass(pilot)
    for enemy in s.foes:
        if viewer.gm and can_act(s, enemy):
            targets: list[Unit] = [unit for unit in s.units if not isinstance(unit, Enemy)]
            yield from _attacks(s, viewer, enemy, targets)
            yield from _moves(s, viewer, enemy)
            yield _pass(enemy)
