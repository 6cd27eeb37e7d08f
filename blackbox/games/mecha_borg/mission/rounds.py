"""Initiative, turns, reinforcements and whatever runs out at the end of a round (MB-10, MB-11)."""

from collections.abc import Callable
from typing import NamedTuple

from blackbox.games.mecha_borg.checks.catastrophes import blast
from blackbox.games.mecha_borg.checks.stress import take_stress_tests
from blackbox.games.mecha_borg.kinds import ConditionKind, CountdownKind
from blackbox.games.mecha_borg.points import Point
from blackbox.games.mecha_borg.state import (
    Condition,
    Countdown,
    Enemy,
    Squad,
    SquadTable,
    Unit,
    Vitals,
)
from blackbox.games.mecha_borg.tables import STATS, ZONES, Zone
from blackbox.games.mecha_borg.units.conditions import TRAITS, afflict, can_act, cure
from blackbox.games.mecha_borg.units.ending import enemies_due
from blackbox.games.mecha_borg.units.losses import die
from blackbox.games.mecha_borg.units.pressure import tick


def place_enemy(table: SquadTable, template: str, zone: Zone, name: str = "") -> None:
    game, kind = table.state, table.state.content.all_enemies[template]
    number = sum(enemy.template == template for enemy in game.enemies.values()) + 1
    name = name or f"{kind.name} {number}"
    hp = table.roll(kind.hp_die, f"{name}'s HP", secret=True) + kind.hp_bonus
    game.placed[template] = max(game.placed.get(template, 0) + 1, number)
    id = f"{template}-{game.placed[template]}"
    enemy = game.enemies[id] = Enemy(
        id=id,
        name=name,
        template=template,
        zone=zone,
        fitted=kind.armour,
        armour=kind.armour,
        secret=Vitals(hp, hp, dict.fromkeys(STATS, kind.stat)),
    )
    game.arm(enemy, kind.weapons)
    told = f"{name} is in the {ZONES[zone]}"
    table.say(told, secret=f"{told}, with {hp} HP")


def deploy(table: SquadTable, template: str, zone: Zone, name: str) -> None:
    reserve = table.state.secret.plan.reserve
    reserve[template] = max(reserve.get(template, 0) - 1, 0)
    table.tell("Contact")
    place_enemy(table, template, zone, name)


def start_combat(table: SquadTable) -> None:
    """If no enemy has been placed yet, every enemy in reserve is placed now."""
    game = table.state
    if not _end_round_and_fight_on(table):
        return
    table.tell("Combat")
    if not game.foes:
        reserve, game.secret.plan.reserve = game.secret.plan.reserve, {}
        for template, count in reserve.items():
            for _ in range(count):
                place_enemy(table, template, "hot")
    face = table.roll(6, "Initiative")
    game.first = "enemies" if face <= 3 else "pilots"
    table.say(f"Initiative d6 {face}: the {game.first} act first", sound="roll")
    for pilot in game.squad:
        cure(pilot, ConditionKind.THRUSTERS)
    _begin_round(table)


@Point
def end_combat(table: SquadTable) -> None:
    table.state.first, table.state.turn = None, "pilots"
    table.tell("The combat is over")


def pass_turn(table: SquadTable) -> None:
    table.state.turn = "enemies" if table.state.turn == "pilots" else "pilots"


def next_round(table: SquadTable) -> None:
    if _end_round_and_fight_on(table) or not table.state.combat:
        _begin_round(table)


def fight_is_over(game: Squad) -> bool:
    return not (game.foes or enemies_due(game) or holding(game))


def _end_round_and_fight_on(table: SquadTable) -> bool:
    """A countdown can kill the last enemy, or the hold be complete. Then no tick is owed."""
    was_over = fight_is_over(table.state)
    _end_round(table)
    if was_over or not fight_is_over(table.state):
        return True
    table.tell("No enemy is left", "good")
    return False


def _begin_round(table: SquadTable) -> None:
    game = table.state
    game.round += 1
    game.turn = game.first or "pilots"
    for unit in game.everyone:
        unit.acted = False
    table.tell(f"Round {game.round} begins")
    if game.combat:
        tick(table)
    while game.secret.plan.pings:
        table.say("The distress ping is answered", "bad")
        place_enemy(table, "grunt", game.secret.plan.pings.pop(0))


def _end_round(table: SquadTable) -> None:
    game, mission = table.state, table.state.mission
    while due := next((each for each in game.countdowns if each.due <= game.round), None):
        game.countdowns.remove(due)
        COUNTDOWNS[due.kind].fire(table, due)
        take_stress_tests(table)
    if game.round and holding(game) and any(pilot.zone == "hot" for pilot in game.squad):
        mission.held += 1
        mission.done = mission.held >= mission.hold
        if mission.done:
            table.tell("The line has held. Get out", "good")
    for unit in game.everyone:
        unit.conditions = [
            each for each in unit.conditions if each.ends is None or each.ends > game.round
        ]


def holding(game: Squad) -> bool:
    return game.mission.kind == "hold" and not game.mission.done


def timers_run(game: Squad) -> bool:
    """Outside combat, rounds are stepped through only while something waits on them."""
    held = (each for unit in game.squad for each in unit.conditions)
    return bool(game.countdowns) or any(e.ends is not None or TRAITS[e.kind].skips for e in held)


def side(game: Squad) -> list[Unit]:
    return [*game.squad] if game.turn == "pilots" else [*game.foes]


def keep_turns(table: SquadTable) -> None:
    """Takes the turns that are forfeit, and hands over once the first side has nothing left."""
    game = table.state
    for unit in side(game):
        if not unit.acted and any(TRAITS[each.kind].skips for each in unit.conditions):
            unit.conditions = [each for each in unit.conditions if not TRAITS[each.kind].skips]
            unit.acted = True
            table.tell(f"{unit.name} loses this turn")
    if not game.combat and not timers_run(game):
        for pilot in game.squad:
            pilot.acted = False
    may_extract = game.turn == "pilots" and any(pilot.zone == "extract" for pilot in game.squad)
    waiting = may_extract or any(can_act(game, unit) for unit in side(game))
    if game.turn == game.first and not waiting:
        pass_turn(table)
        keep_turns(table)


class Timer(NamedTuple):
    label: str
    fire: Callable[[SquadTable, Countdown], None]


def _fatal(label: str, told: str) -> Timer:
    def fire(table: SquadTable, countdown: Countdown) -> None:
        pilot = table.state.pilots[countdown.pilot]
        table.tell(told.format(pilot.name), "bad")
        die(table, pilot)

    return Timer(label, fire)


def _cook_off(table: SquadTable, countdown: Countdown) -> None:
    pilot = table.state.pilots[countdown.pilot]
    table.tell(f"{pilot.name}'s {pilot.weapon(countdown.weapon).name} blows up", "bad")
    afflict(pilot, Condition(ConditionKind.LOST, weapon=countdown.weapon))
    blast(table, pilot.zone, 12)


def _charges(table: SquadTable, _: Countdown) -> None:
    table.state.mission.blown = True


COUNTDOWNS = {
    CountdownKind.REACTOR: _fatal("reactor", "{}'s reactor explodes"),
    CountdownKind.AIR: _fatal("air", "{}'s air runs out"),
    CountdownKind.COOK_OFF: Timer("cook-off", _cook_off),
    CountdownKind.CHARGES: Timer("fuse", _charges),
    CountdownKind.FATAL_WOUND: _fatal("dying", "{} succumbs to the wound"),
    CountdownKind.BLEEDING: _fatal("bleeding", "{} bleeds out"),
}
