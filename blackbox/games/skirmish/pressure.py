"""The war outside the battle (SK-35 to SK-37)."""

from collections.abc import Callable
from typing import NamedTuple

from blackbox.engine.table.fields import Option, pick
from blackbox.games.skirmish.checks import check, fall
from blackbox.games.skirmish.muster import enlist, free_name
from blackbox.games.skirmish.odds import Chance
from blackbox.games.skirmish.scenario import stock
from blackbox.games.skirmish.state import Battle, BattleTable, Unit
from blackbox.games.skirmish.tables import (
    LARGEST_SIDE,
    LONGEST_ORDERS,
    OTHER,
    ROUTINE,
    SIDES,
    Condition,
)


def threat(game: Battle) -> Chance:
    return Chance(min(game.turn, 6), 6)


def roll_for_pressure(table: BattleTable) -> None:
    game = table.state
    die = _roll(table, f"External pressure, on {threat(game).ways} or less")
    if die > game.turn:
        table.say(f"Pressure: d6 {die}, above turn {game.turn}. The war stays away")
        return
    number = _roll(table, "Which event")
    table.say(f"Pressure: d6 {die}, no higher than turn {game.turn}. Event: d6 {number}")
    strike(table, number)


def strike(table: BattleTable, number: int) -> None:
    event = EVENTS[number - 1]
    table.tell(event.name, "bad", sound="alarm")
    outcome = event.resolve(table)
    table.say(outcome, "note")
    table.state.news, table.state.alarm = f"{event.name}. {outcome}.", True


def _roll(table: BattleTable, why: str) -> int:
    """Real dice that belong to neither side are rolled by the one with the initiative."""
    return table.roll(6, why, table.state.initiative)


def _random_zone(table: BattleTable) -> int:
    zones = table.state.zones
    while True:
        die = _roll(table, "Which zone")
        index = (die - 1) // (6 // len(zones))
        if index < len(zones):
            table.say(f"Zone: d6 {die}, {zones[index].name}")
            return index
        table.say(f"Zone: d6 {die}, rolled again")


def _impose(game: Battle, condition: Condition, outcome: str) -> str:
    if condition in game.environment:
        return "It is already in force"
    game.environment.append(condition)
    return outcome


def _evacuation(table: BattleTable) -> str:
    table.say("Civilians are in the line of fire: tell what the pilots see", "note")
    return _impose(table.state, Condition.EVACUATION, "NERVE checks are at -1 from now on")


def _interference(table: BattleTable) -> str:
    outcome = "PILOT rolls without Psycommu are at -1 from now on"
    return _impose(table.state, Condition.MINOVSKY, outcome)


def _colony_drop(table: BattleTable) -> str:
    game, zone, lost = table.state, _random_zone(table), []

    def beneath(unit: Unit) -> bool:
        return unit.active and unit.zone == zone

    units = game.roster(game.initiative) + game.roster(OTHER[game.initiative])
    for unit in filter(beneath, units):
        if not check(table, unit, "thruster", ROUTINE, "escape", forced=True) and beneath(unit):
            fall(game, unit, "lost", "crushed by the colony drop")
            lost.append(unit.name)
    return f"It falls on {game.zones[zone].name}. {_toll(lost)}"


def _wave(table: BattleTable) -> str:
    game, before = table.state, len(table.state.units)
    for side in SIDES:
        for _ in range(min(game.wave, LARGEST_SIDE - len(game.roster(side)))):
            grunt = stock(f"{side}_grunt", side)
            grunt.name = free_name(game, f"Wave {grunt.name}", numbered=True)
            unit = enlist(game, grunt)
            unit.reinforcement = unit.activated = True
    return f"{len(game.units) - before or 'No'} Grunts arrive, to activate from the next turn"


def _new_orders(table: BattleTable) -> str:
    game, keep = table.state, Option("keep", "The old orders stand")
    field = pick("orders", "The new objective", [keep], keep.id, own_words=LONGEST_ORDERS)
    orders = table.ask("Strategic Command changes the mission. Agree on a new objective.", field)
    if orders == keep.id:
        return keep.label
    game.objective, game.victory = orders, "judged"
    return f"The objective is now: {orders.rstrip('.')}"


def _solar_ray(table: BattleTable) -> str:
    game, index, lost = table.state, _random_zone(table), []
    for unit in game.units.values():
        if unit.zone == index and unit.status in ("active", "destroyed"):
            fall(game, unit, "lost", "burnt away by the Solar Ray")
            lost.append(unit.name)
    zone = game.zones[index]
    zone.cover, zone.debris = "exposed", False
    return f"{zone.name} is dust, and Exposed. {_toll(lost)}"


def _toll(lost: list[str]) -> str:
    return f"Lost: {', '.join(lost)}" if lost else "Nobody is lost"


class Event(NamedTuple):
    name: str
    resolve: Callable[[BattleTable], str]
    """Gives the outcome in words."""


EVENTS = (
    Event("Side 7 Evacuation", _evacuation),
    Event("Colony Drop Warning", _colony_drop),
    Event("Mass Production Wave", _wave),
    Event("Minovsky Interference", _interference),
    Event("Strategic Command", _new_orders),
    Event("Solar Ray Firing", _solar_ray),
)
