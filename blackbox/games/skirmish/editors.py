"""Every value that can be set by hand (SK-1). Either player may, and the log says who did."""

from collections.abc import Callable, Iterator, Mapping
from enum import unique
from functools import partial
from typing import Any, get_args

from blackbox.engine.files import Flaw
from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.refusal import Reason, Refusal
from blackbox.engine.table.actions import Action, Setting, Viewer, attribute, editor
from blackbox.engine.table.fields import Option, flag, number, options, pick, picks, text
from blackbox.games.skirmish import muster, tables, turns
from blackbox.games.skirmish.scenario import check_names, crack_fodder, unfit_to_lead
from blackbox.games.skirmish.state import Battle, BattleTable, Status, Unit, Zone
from blackbox.games.skirmish.tables import BEST_ATTRIBUTE, MOST_POINTS, SIDES, STRESS

_VICTORIES = {"judged": "The players judge", "hold_the_line": "Hold the line"}
_ROLLS = {
    "all": "Every roll",
    "attack": "Attack and suppression",
    "defence": "Defence",
    "pilot": "PILOT",
    "thruster": "THRUSTER",
    "nerve": "NERVE",
}


@unique
class EditProblem(Reason):
    NOT_ALLOWED = "That would not do: {cause}."


def editors(game: Battle, viewer: Viewer) -> Iterator[Action]:
    who, mustering = viewer.names[viewer.seat], game.phase == "muster"

    def form(id: str, label: str, subject: str, settings: Iterator[Setting], **more: Any) -> Action:
        more.setdefault("then", _check_names)
        return editor(id, label, f"{who} edits {subject}", settings, **more)

    for unit in game.units.values():
        place = "bar" if mustering and viewer.holds(unit.side) else "menu"
        settings, then = _unit(game, unit), partial(_check_unit, unit=unit)
        yield form("edit", "Edit", unit.name, settings, unit=unit.id, place=place, then=then)
    if game.phase == "report":
        yield form("result", "Edit the result", "the result", _result(game))
        return
    yield form("terms", "Terms", "the terms", _terms(game), place="bar" if mustering else "menu")
    for position, zone in enumerate(game.zones, 1):
        yield form(f"zone.{position}", f"Edit {zone.name}", zone.name, _zone(zone))
    if mustering:
        yield form("story", "Names and story", "the story", _story(game))
        yield form("costs", "Point costs", "the costs", _costs(game))


def _check_names(table: BattleTable) -> None:
    game = table.state
    try:
        check_names(game, game.units.values())
    except Flaw as flaw:
        raise Refusal(EditProblem.NOT_ALLOWED, cause=flaw) from flaw
    if game.phase == "muster":
        muster.deploy(game)


def _check_unit(table: BattleTable, unit: Unit) -> None:
    _check_names(table)
    if table.state.phase == "muster":
        given = unit.nerve
        crack_fodder(unit)
        if unit.nerve != given:
            table.say(f"As Cannon Fodder, it has NERVE {unit.nerve}")
    if cause := unfit_to_lead(unit):
        raise Refusal(EditProblem.NOT_ALLOWED, cause=cause)
    for ally in table.state.roster(unit.side) if unit.leader else ():
        if ally.leader and ally is not unit:
            ally.leader = False
            table.say(f"{ally.name} no longer leads")
    unit.fate = "" if unit.active else unit.fate or f"struck off in turn {table.state.turn}"


def _setters(owner: object) -> Callable[..., Setting]:
    def setting(make: Callable[..., Any], name: str, label: str, *more: Any) -> Setting:
        return attribute(owner, make(name, label, getattr(owner, name), *more))

    return setting


def _one_of(name: str, label: str, now: str, labels: Mapping[str, str]) -> Any:
    return pick(name, label, options(labels), now)


def _any_of(name: str, label: str, now: list[str], labels: Mapping[str, str]) -> Any:
    return picks(name, label, options(labels), now)


def _place(owner: object, name: str, key: str, label: str, labels: list[str]) -> Setting:
    """A place in a list. Its options count from 1."""
    among = [Option(str(place), each) for place, each in enumerate(labels, 1)]
    field = pick(key, label, among, str(getattr(owner, name) + 1))
    return Setting(field, lambda chosen: setattr(owner, name, int(chosen) - 1))


def _unit(game: Battle, unit: Unit) -> Iterator[Setting]:
    its = _setters(unit)
    if game.phase != "muster":
        yield its(_one_of, "status", "State", {each: each.title() for each in get_args(Status)})
    if game.phase == "battle":
        yield _place(unit, "zone", "zone", "Zone", [zone.name for zone in game.zones])
        yield its(number, "modifier", "Ad hoc modifier", -9, 9)
        yield its(_one_of, "modifier_on", "The modifier's roll", _ROLLS)
    yield its(text, "name", "Name", LONGEST_NAME)
    for each in tables.ATTRIBUTES:
        yield its(number, each, each.upper(), 0, BEST_ATTRIBUTE)
    yield its(number, "burnout", "Burnout", 0, BEST_ATTRIBUTE)
    yield its(_any_of, "keywords", "Keywords", tables.KEYWORDS)
    yield its(_any_of, "gear", "Gear", tables.GEAR)
    yield _place(unit, "stress", "stress", "Stress", list(STRESS))
    yield its(flag, "leader", "Squad Leader")
    yield its(flag, "newtype", "Newtype")
    yield its(flag, "damaged", "Damaged")
    if game.phase == "battle":
        yield its(flag, "activated", "Has activated")
        yield its(flag, "ace_rerolled", "Ace's reroll used")
        yield its(flag, "leader_rerolled", "Leader's reroll used")
        yield its(flag, "set_up", "Set up")
        yield its(flag, "malfunction", "Malfunction now")
        yield its(flag, "malfunction_due", "Malfunction next turn")
        yield its(_one_of, "cover", "Cover", {"zone": "the zone's", **tables.COVERS})


def _zone(zone: Zone) -> Iterator[Setting]:
    its = _setters(zone)
    yield its(text, "name", "Name", LONGEST_NAME)
    yield its(_one_of, "band", "Band", {band: band.upper() for band in tables.BANDS})
    yield its(_one_of, "cover", "Cover", tables.COVERS)
    yield its(flag, "debris", "Debris Field")


def _terms(game: Battle) -> Iterator[Setting]:
    its = _setters(game)
    yield its(flag, "igloo", "IGLOO mode", "Experimental units can fail or explode")
    yield its(flag, "campaign", "Relentless campaign", "stress, burnout and damage carry over")
    yield its(number, "turns", "Turns", 1, tables.MOST_TURNS)
    yield its(number, "wave", "Grunts a wave", 0, tables.LARGEST_WAVE)
    if game.phase == "battle":
        yield its(number, "turn", "This turn", 1, tables.MOST_TURNS)
        yield its(_one_of, "acting", "To activate", {each: game.sides[each].name for each in SIDES})
    yield its(_any_of, "environment", "Conditions", tables.CONDITIONS)
    yield its(text, "objective", "Objective", tables.LONGEST_ORDERS)
    yield its(_one_of, "victory", "Victory", _VICTORIES)
    zones = [zone.name for zone in game.zones]
    for key, side in game.sides.items():
        yield _place(side, "deploy", f"{key}_deploy", f"{side.name}'s deployment", zones)


def _story(game: Battle) -> Iterator[Setting]:
    its = _setters(game)
    yield its(text, "title", "Title", LONGEST_NAME)
    for key, side in game.sides.items():
        field = text(key, f"{SIDES[key]}'s name", side.name, LONGEST_NAME)
        yield Setting(field, partial(setattr, side, "name"))
    yield its(text, "briefing", "Briefing", tables.LONGEST_PASSAGE)
    yield its(text, "epilogue", "Epilogue", tables.LONGEST_PASSAGE)


def _costs(game: Battle) -> Iterator[Setting]:
    for key, side in game.sides.items():
        field = number(key, f"{side.name}'s budget (0 for none)", side.budget, 0, MOST_POINTS)
        yield Setting(field, partial(setattr, side, "budget"))
    for item, label in tables.PRICED.items():
        field = number(item, f"Cost: {label}", game.costs.get(item, 0), 0, MOST_POINTS)
        yield Setting(field, partial(game.costs.__setitem__, item))


def _result(game: Battle) -> Iterator[Setting]:
    field = pick("winner", "Winner", turns.winners(game), game.result.winner)
    yield Setting(field, lambda winner: setattr(game, "result", turns.agreed(winner)))
    yield _setters(game)(flag, "campaign", "Relentless campaign", "go on with the survivors")
