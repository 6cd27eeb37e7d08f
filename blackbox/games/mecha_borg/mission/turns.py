"""What a unit can do with its turn, and what a pilot can do at any time."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from blackbox.engine.table.actions import Action, Rule, Viewer, action
from blackbox.engine.table.fields import Field, Option, pick
from blackbox.engine.table.view import Place
from blackbox.games.mecha_borg import clock
from blackbox.games.mecha_borg.checks.catastrophes import tested
from blackbox.games.mecha_borg.checks.odds import Check, odds
from blackbox.games.mecha_borg.kinds import ConditionKind, CountdownKind
from blackbox.games.mecha_borg.mission import combat
from blackbox.games.mecha_borg.mission.rounds import timers_run
from blackbox.games.mecha_borg.points import ListPoint
from blackbox.games.mecha_borg.state import (
    Condition,
    Countdown,
    Enemy,
    Pilot,
    Squad,
    SquadTable,
    Unit,
)
from blackbox.games.mecha_borg.tables import LIMBS, NORMAL, ZONES
from blackbox.games.mecha_borg.units.conditions import (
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
from blackbox.games.mecha_borg.units.losses import bail_out, counting, get_out, stop_countdown
from blackbox.games.mecha_borg.units.pressure import spend


def turn(unit: Unit, id: str, label: str, rule: Rule, *fields: Field, **details: Any) -> Action:
    """An action that uses up the unit's turn."""

    def run(table: SquadTable, **values: Any) -> None:
        unit.acted = True
        rule(table, **values)

    return action(id, label, run, *fields, unit=unit.id, **details)


def chore(unit: Unit, id: str, label: str, told: str, effect: Callable[[], None]) -> Action:
    """A turn that needs no test."""

    def rule(table: SquadTable) -> None:
        table.tell(f"{unit.name} {told}")
        effect()

    return turn(unit, id, label, rule)


def task(
    game: Squad,
    viewer: Viewer,
    pilot: Pilot,
    id: str,
    label: str,
    told: str,
    stat: str,
    success: Callable[[SquadTable], None],
    dr: int = NORMAL,
) -> Action:
    """A turn that needs one test, and changes nothing if that fails."""
    check = partial(Check, pilot, "task", stat, dr, is_action=True)

    def rule(table: SquadTable) -> None:
        table.tell(f"{pilot.name} {told}")
        with tested(table, check()) as result:
            if result.passed and pilot.active:
                success(table)

    return turn(pilot, id, label, rule, note=stat, odds=odds(game, check(), viewer.care))


@ListPoint
def pilot_turn(game: Squad, viewer: Viewer, pilot: Pilot) -> Iterator[Action]:
    attempt = partial(task, game, viewer, pilot)
    if counting(game, pilot, CountdownKind.REACTOR):
        yield attempt("eject", "Eject", "tries to eject", "AGI", partial(_eject, pilot=pilot))
    if find(pilot, ConditionKind.FALLEN):
        yield attempt("rise", "Get up", "tries to rise", "STR", partial(_rise, pilot=pilot))
    for ally in game.squad:
        if ally.zone == pilot.zone and counting(game, ally, CountdownKind.AIR):
            label, told = f"Seal {ally.name}'s cockpit", f"works on {ally.name}'s cockpit"
            yield attempt(f"seal.{ally.id}", label, told, "PRE", partial(_seal, pilot=ally))
    if job := game.mission.assignment.task:
        zone = game.mission.box or job.zone
        if pilot.zone == zone and not game.mission.done:
            done = partial(_complete, pilot=pilot)
            yield attempt("objective", job.label, job.told, job.stat, done, job.dr)
    yield from _attacks(game, viewer, pilot, [*game.foes])
    yield from _moves(game, viewer, pilot)
    for jam in pilot.conditions:
        if jam.kind is ConditionKind.JAMMED:
            name, clear = pilot.weapon(jam.weapon).name, partial(cure, pilot, jam.kind, jam.weapon)
            yield chore(pilot, f"clear.{jam.weapon}", f"Clear {name}", f"clears the {name}", clear)


def _eject(table: SquadTable, pilot: Pilot) -> None:
    table.say(f"{pilot.name} bails out", "note")
    bail_out(table, pilot)


def _rise(table: SquadTable, pilot: Pilot) -> None:
    cure(pilot, ConditionKind.FALLEN)


def _seal(table: SquadTable, pilot: Pilot) -> None:
    stop_countdown(table.state, pilot, CountdownKind.AIR)
    table.say("The breach is sealed", "good")


def _complete(table: SquadTable, pilot: Pilot) -> None:
    game = table.state
    if game.mission.kind == "black_box":
        game.mission.box = pilot.id
        table.say(f"{pilot.name} has the black box", "good")
        return
    game.mission.done = True
    table.say("Done. Get out", "good")
    if game.mission.kind == "reactor":
        game.countdowns = [
            each for each in game.countdowns if each.kind is not CountdownKind.CHARGES
        ]
        game.countdowns.append(Countdown(CountdownKind.CHARGES, game.round + game.secret.plan.fuse))
        table.say(f"The charges blow at the end of round {game.countdowns[-1].due}", "bad")


def _attacks(
    game: Squad, viewer: Viewer, unit: Pilot | Enemy, targets: list[Unit]
) -> Iterator[Action]:

    def rule(table: SquadTable, weapon: str, target: str) -> None:
        if isinstance(unit, Pilot):
            combat.attack(table, unit, weapon, game.enemies[target])
        else:
            combat.enemy_attack(table, unit, weapon, game.unit(target))

    @cache  # Weapons that use the same stat have the same odds.
    def option(stat: str, id: str) -> Option:
        if isinstance(unit, Pilot):
            chance = odds(game, combat.aim(unit, stat, game.enemies[id]), viewer.care)
            return Option(id, game.enemies[id].name, "to hit", chance, unit=id)
        target = game.unit(id)
        defence = combat.defence(target, unit)
        dodge = 0 if helpless(game, target) else odds(game, defence, viewer.care)
        return Option(id, target.name, "to hit", 100 - dodge, unit=id)

    armed = False
    for weapon in usable(unit):
        kind, run = unit.weapon(weapon), partial(rule, weapon=weapon)
        if among := [option(kind.stat, e.id) for e in targets if reaches(unit, weapon, e)]:
            place: Place = "menu" if armed and weapon in LIMBS else "bar"
            armed = armed or weapon not in LIMBS
            whom, note = pick("target", "Target", among), f"d{kind.die}"
            yield turn(unit, f"attack.{weapon}", kind.label, run, whom, note=note, place=place)


def _moves(game: Squad, viewer: Viewer, unit: Pilot | Enemy) -> Iterator[Action]:
    zones = [zone for zone in ZONES if zone != unit.zone and zone not in game.mission.blocked]
    if not zones or not can_move(game, unit):
        return
    chance = odds(game, combat.dash(unit), viewer.care)
    to = pick("zone", "To", [Option(zone, ZONES[zone], odds=chance, place=zone) for zone in zones])
    yield turn(unit, "move", "Move", partial(combat.move, unit=unit), to)
    loads = [game.cargo, *(ally for ally in game.squad if helpless(game, ally))]
    for load in loads if isinstance(unit, Pilot) else ():
        if load and load.active and load.zone == unit.zone and not mounted(load):
            tow = partial(combat.move, unit=unit, towed=load)
            yield turn(unit, f"tow.{load.id}", f"Tow {load.name}", tow, to)


def extract(table: SquadTable, pilot: Pilot) -> None:
    table.tell(f"{pilot.name} extracts", "good")
    get_out(table, pilot, "extracted")


def give_advantage(table: SquadTable, pilot: Pilot, ally: str) -> None:
    """Bought ahead of the ally's next test, so that no roll has to wait for the offer."""
    game = table.state
    table.tell(f"{pilot.name} covers {game.pilots[ally].name}: advantage on their next test")
    afflict(game.pilots[ally], Condition(ConditionKind.COVERED))
    if game.cohesion == clock.ADVANTAGE:
        afflict(game.pilots[ally], Condition(ConditionKind.LAST_POINT))
    spend(table, clock.ADVANTAGE)


def _free_actions(game: Squad, pilot: Pilot) -> Iterator[Action]:
    if pilot.zone == "extract" and game.turn == "pilots":
        yield action("extract", "Extract", extract, of=pilot)
    fatal = clock.is_fatal(game, clock.ADVANTAGE)
    allies = [
        Option(ally.id, ally.name, unit=ally.id, grave=fatal)
        for ally in game.allies(pilot)
        if able(game, ally)
        and not (find(ally, ConditionKind.COMMS) or find(ally, ConditionKind.COVERED))
    ]
    if allies and can_spend(game, pilot, clock.ADVANTAGE):
        whom = pick("ally", f"For {clock.price(game, clock.ADVANTAGE)}", allies)
        yield action("advantage", "Give advantage", give_advantage, whom, of=pilot)


def _pass(unit: Unit) -> Action:
    return chore(unit, "pass", "Pass", "passes, or does as the GM allows", lambda: None)


def unit_actions(game: Squad, viewer: Viewer) -> Iterator[Action]:
    for pilot in game.squad:
        if viewer.runs(pilot.seat):
            if can_act(game, pilot):
                yield from pilot_turn(game, viewer, pilot)
            yield from _free_actions(game, pilot)
            if can_act(game, pilot) and (game.combat or timers_run(game)):
                yield _pass(pilot)
    for enemy in game.foes:
        if viewer.gm and can_act(game, enemy):
            targets: list[Unit] = [unit for unit in game.units if not isinstance(unit, Enemy)]
            yield from _attacks(game, viewer, enemy, targets)
            yield from _moves(game, viewer, enemy)
            yield _pass(enemy)
