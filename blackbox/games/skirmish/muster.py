"""Before and between battles: the rosters, the scenario, and the Relentless campaign (SK-39)."""

from itertools import count

import msgspec
from msgspec.structs import asdict

from blackbox.engine.names import LONGEST_NAME
from blackbox.games.skirmish.report import history
from blackbox.games.skirmish.scenario import crack_fodder, stock
from blackbox.games.skirmish.state import (
    Battle,
    BattleTable,
    Result,
    Scenario,
    Sheet,
    Terms,
    Unit,
    Zone,
)
from blackbox.games.skirmish.tables import REMEMBERED, SIDES, SideId


def new_battle(scenario: Scenario) -> Battle:
    game = msgspec.convert(msgspec.to_builtins(scenario), Battle)
    _field(game, scenario.roster)
    return game


def as_scenario(game: Battle) -> Scenario:
    """A copy, which shares nothing with the battle."""
    terms = msgspec.to_builtins(asdict(game) | {"roster": list(game.units.values())})
    return msgspec.convert(terms, Scenario)


def enlist(game: Battle, sheet: Sheet, first_id: str = "") -> Unit:
    game.enlisted += 1
    id = f"u{game.enlisted}"
    zone = game.sides[sheet.side].deploy
    game.units[id] = Unit(id=id, first_id=first_id or id, zone=zone, **asdict(sheet))
    return game.units[id]


def free_name(game: Battle, name: str, *, numbered: bool = False) -> str:
    taken = {unit.name.casefold() for unit in game.units.values()}
    names = (f"{name} {serial}" if numbered or serial > 1 else name for serial in count(1))
    return next(each for each in names if each.casefold() not in taken)


def recruit(table: BattleTable, side: SideId, profile: str) -> None:
    game, sheet = table.state, stock(profile, side)
    sheet.name = free_name(game, sheet.name)
    table.tell(f"{enlist(game, sheet).name} joins {game.sides[side].name}")


def dismiss(table: BattleTable, unit: Unit) -> None:
    del table.state.units[unit.id]
    table.tell(f"{unit.name} leaves the roster")


def deploy(game: Battle) -> None:
    for side in game.sides.values():
        side.deploy = min(side.deploy, len(game.zones) - 1)
    for unit in game.units.values():
        unit.zone = game.sides[unit.side].deploy


def add_zone(table: BattleTable) -> None:
    zones = table.state.zones
    taken = {zone.name.casefold() for zone in zones}
    names = (f"Zone {serial}" for serial in count(len(zones) + 1))
    zones.append(Zone(next(name for name in names if name.casefold() not in taken)))
    table.tell(f"The map gains {zones[-1].name}")


def remove_zone(table: BattleTable) -> None:
    table.tell(f"The map loses {table.state.zones.pop().name}")
    deploy(table.state)


def load(table: BattleTable, scenario: Scenario) -> None:
    """In a campaign the veterans stay, and only a side that has none takes the new roster."""
    game = table.state
    under_way = game.campaign and game.missions > 0
    veterans = as_scenario(game).roster if under_way else []
    fresh = [new for new in scenario.roster if all(old.side != new.side for old in veterans)]
    _adopt(game, scenario, veterans + fresh)
    table.tell(f"The scenario is now {game.title}", "note")
    if under_way:
        game.campaign = True
        table.say("The campaign goes on with its survivors")
    else:
        game.missions, game.fallen = scenario.missions, scenario.fallen


def regroup(table: BattleTable) -> None:
    """From the report back to the muster, on the map as it was before the battle."""
    game = table.state
    assert game.as_begun
    game.history = history(game)
    campaign = game.campaign
    _adopt(game, game.as_begun, _survivors(game) if campaign else game.as_begun.roster)
    game.phase, game.as_begun, game.campaign = "muster", None, campaign
    game.turn, game.news, game.alarm, game.result = 0, "", False, Result()
    told = "The survivors are sent out again" if campaign else "Both sides muster afresh"
    table.tell(told, "note")


def _survivors(game: Battle) -> list[Sheet]:
    game.missions += 1
    for unit in list(game.units.values()):
        unit.damaged |= unit.status == "recovered"
        crack_fodder(unit)
        if unit.dead:
            side = game.sides[unit.side].name
            game.fallen.append(f"{unit.name} ({side}), {game.title}: {unit.fate}")
        if unit.reinforcement or unit.dead:
            del game.units[unit.id]
    del game.fallen[:-REMEMBERED]
    return as_scenario(game).roster


def _adopt(game: Battle, terms: Terms, roster: list[Sheet]) -> None:
    for name in Terms.__struct_fields__:
        setattr(game, name, getattr(terms, name))
    _field(game, roster)


def _field(game: Battle, roster: list[Sheet]) -> None:
    """A unit that was there before, by its side and name, keeps its notes."""
    before = {(unit.side, unit.name): unit.notes_id for unit in game.units.values()}
    game.units = {}
    for side in SIDES:
        for sheet in (each for each in roster if each.side == side):
            first_id = before.pop((side, sheet.name), "")
            # A veteran may share a name with one of the other side's new units.
            sheet.name = free_name(game, sheet.name)[-LONGEST_NAME:]
            enlist(game, sheet, first_id)
