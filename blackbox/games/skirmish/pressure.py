"""The war outside the battle (SK-35 to SK-37)."""

from collections.abc import Callable
from typing import NamedTuple

from blackbox.engine.table.fields import Option, pick
from blackbox.games.skirmish.checks import check, fall
from blackbox.games.skirmish.muster import enlist, free_name
from blackbox.games.skirmish.odds import Chance
from blackbox.games.skirmish.scenario import stock
from blackbox.games.skirmish.state import Battle, T, Unit
from blackbox.games.skirmish.tables import (
    LARGEST_SIDE,
    LONGEST_ORDERS,
    OTHER,
    ROUTINE,
    SIDES,
    Condition,
)


def threat(s: Battle) -> Chance:
    return Chance(min(s.turn, 6), 6)


def roll_for_pressure(t: T) -> None:
    s = t.state
    die = _roll(t, f"External pressure, on {threat(s).ways} or less")
    if die > s.turn:
        t.say(f"Pressure: d6 {die}, above turn {s.turn}. The war stays away")
        return
    number = _roll(t, "Which event")
    t.say(f"Pressure: d6 {die}, no higher than turn {s.turn}. Event: d6 {number}")
    strike(t, number)


def strike(t: T, number: int) -> None:
    event = EVENTS[number - 1]
    t.tell(event.name, "bad", sound="alarm")
    outcome = event.resolve(t)
    t.say(outcome, "note")
    t.state.news, t.state.alarm = f"{event.name}. {outcome}.", True


def _roll(t: T, why: str) -> int:
    """Real dice that belong to neither side are rolled by the one with the initiative."""
    return t.roll(6, why, t.state.initiative)


def _random_zone(t: T) -> int:
    zones = t.state.zones
    while True:
        die = _roll(t, "Which zone")
        index = (die - 1) // (6 // len(zones))
        if index < len(zones):
            t.say(f"Zone: d6 {die}, {zones[index].name}")
            return index
        t.say(f"Zone: d6 {die}, rolled again")


def _impose(s: Battle, condition: Condition, outcome: str) -> str:
    if condition in s.environment:
        return "It is already in force"
    s.environment.append(condition)
    return outcome


def _evacuation(t: T) -> str:
    t.say("Civilians are in the line of fire: tell what the pilots see", "note")
    return _impose(t.state, Condition.EVACUATION, "NERVE checks are at -1 from now on")


def _interference(t: T) -> str:
    return _impose(
        t.state, Condition.MINOVSKY, "PILOT rolls without Psycommu are at -1 from now on"
    )


def _colony_drop(t: T) -> str:
    s, zone, lost = t.state, _random_zone(t), []

    def beneath(unit: Unit) -> bool:
        return unit.active and unit.zone == zone

    for unit in filter(beneath, (*s.roster(s.initiative), *s.roster(OTHER[s.initiative]))):
        if not check(t, unit, "thruster", ROUTINE, "escape", forced=True) and beneath(unit):
            fall(s, unit, "lost", "crushed by the colony drop")
            lost.append(unit.name)
    return f"It falls on {s.zones[zone].name}. {_toll(lost)}"


def _wave(t: T) -> str:
    s, arrived = t.state, []
    for side in SIDES:
        for _ in range(min(s.wave, LARGEST_SIDE - len(s.roster(side)))):
            grunt = stock(f"{side}_grunt", side)
            grunt.name = free_name(s, f"Wave {grunt.name}", numbered=True)
            unit = enlist(s, grunt)
            unit.reinforcement = unit.activated = True
            arrived.append(unit)
    return f"{len(arrived) or 'No'} Grunts arrive, to activate from the next turn"


def _new_orders(t: T) -> str:
    s, keep = t.state, Option("keep", "The old orders stand")
    field = pick("orders", "The new objective", [keep], keep.id, own_words=LONGEST_ORDERS)
    orders = t.ask("Strategic Command changes the mission. Agree on a new objective.", field)
    if orders == keep.id:
        return keep.label
    s.objective, s.victory = orders, "judged"
    return f"The objective is now: {orders.rstrip('.')}"


def _solar_ray(t: T) -> str:
    s, index, lost = t.state, _random_zone(t), []
    for unit in s.units.values():
        if unit.zone == index and unit.status in ("active", "destroyed"):
            fall(s, unit, "lost", "burnt away by the Solar Ray")
            lost.append(unit.name)
    zone = s.zones[index]
    zone.cover, zone.debris = "exposed", False
    return f"{zone.name} is dust, and Exposed. {_toll(lost)}"


def _toll(lost: list[str]) -> str:
    return f"Lost: {', '.join(lost)}" if lost else "Nobody is lost"


class Event(NamedTuple):
    name: str
    resolve: Callable[[T], str]
    """Gives the outcome in words."""


EVENTS = (
    Event("Side 7 Evacuation", _evacuation),
    Event("Colony Drop Warning", _colony_drop),
    Event("Mass Production Wave", _wave),
    Event("Minovsky Interference", _interference),
    Event("Strategic Command", _new_orders),
    Event("Solar Ray Firing", _solar_ray),
)
