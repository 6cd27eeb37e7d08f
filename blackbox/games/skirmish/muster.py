"""Before and between battles: the rosters, the scenario, and the Relentless campaign (SK-39)."""

from itertools import count

import msgspec
from msgspec.structs import asdict

from blackbox.engine.names import LONGEST_NAME
from blackbox.games.skirmish.scenario import crack_fodder, stock
from blackbox.games.skirmish.state import Battle, Result, Scenario, Sheet, T, Terms, Unit, Zone
from blackbox.games.skirmish.tables import REMEMBERED, SIDES, SideId


def new_battle(scenario: Scenario) -> Battle:
    s = msgspec.convert(msgspec.to_builtins(scenario), Battle)
    _field(s, scenario.roster)
    return s


def as_scenario(s: Battle) -> Scenario:
    """A copy, which shares nothing with the battle."""
    terms = msgspec.to_builtins(asdict(s) | {"roster": list(s.units.values())})
    return msgspec.convert(terms, Scenario)


def enlist(s: Battle, sheet: Sheet) -> Unit:
    s.enlisted += 1
    id = f"u{s.enlisted}"
    s.units[id] = Unit(id=id, zone=s.sides[sheet.side].deploy, **asdict(sheet))
    return s.units[id]


def free_name(s: Battle, name: str, *, numbered: bool = False) -> str:
    taken = {unit.name.casefold() for unit in s.units.values()}
    names = (f"{name} {n}" if numbered or n > 1 else name for n in count(1))
    return next(each for each in names if each.casefold() not in taken)


def recruit(t: T, side: SideId, profile: str) -> None:
    s, sheet = t.state, stock(profile, side)
    sheet.name = free_name(s, sheet.name)
    t.tell(f"{enlist(s, sheet).name} joins {s.sides[side].name}")


def dismiss(t: T, unit: Unit) -> None:
    del t.state.units[unit.id]
    t.tell(f"{unit.name} leaves the roster")


def deploy(s: Battle) -> None:
    for side in s.sides.values():
        side.deploy = min(side.deploy, len(s.zones) - 1)
    for unit in s.units.values():
        unit.zone = s.sides[unit.side].deploy


def add_zone(t: T) -> None:
    zones = t.state.zones
    taken = {zone.name.casefold() for zone in zones}
    zones.append(Zone(next(f"Zone {n}" for n in count(len(zones) + 1) if f"zone {n}" not in taken)))
    t.tell(f"The map gains {zones[-1].name}")


def remove_zone(t: T) -> None:
    t.tell(f"The map loses {t.state.zones.pop().name}")
    deploy(t.state)


def load(t: T, scenario: Scenario) -> None:
    """In a campaign the veterans stay, and only a side that has none takes the new roster."""
    s = t.state
    under_way = s.campaign and s.missions > 0
    veterans = as_scenario(s).roster if under_way else []
    fresh = [new for new in scenario.roster if all(old.side != new.side for old in veterans)]
    _adopt(s, scenario, veterans + fresh)
    t.tell(f"The scenario is now {s.title}", "note")
    if under_way:
        s.campaign = True
        t.say("The campaign goes on with its survivors")
    else:
        s.missions, s.fallen = scenario.missions, scenario.fallen


def regroup(t: T) -> None:
    """From the report back to the muster, on the map as it was before the battle."""
    s = t.state
    assert s.as_begun
    roster, campaign = s.as_begun.roster, s.campaign
    if campaign:
        roster = _survivors(s)
    _adopt(s, s.as_begun, roster)
    s.phase, s.as_begun, s.campaign = "muster", None, campaign
    s.turn, s.news, s.alarm, s.result = 0, "", False, Result()
    t.tell("The survivors are sent out again" if campaign else "Both sides muster afresh", "note")


def _survivors(s: Battle) -> list[Sheet]:
    s.missions += 1
    for unit in list(s.units.values()):
        unit.damaged |= unit.status == "recovered"
        crack_fodder(unit)
        if unit.dead:
            s.fallen.append(f"{unit.name} ({s.sides[unit.side].name}), {s.title}: {unit.fate}")
        if unit.reinforcement or unit.dead:
            del s.units[unit.id]
    del s.fallen[:-REMEMBERED]
    return as_scenario(s).roster


def _adopt(s: Battle, terms: Terms, roster: list[Sheet]) -> None:
    for name in Terms.__struct_fields__:
        setattr(s, name, getattr(terms, name))
    _field(s, roster)


def _field(s: Battle, roster: list[Sheet]) -> None:
    s.units = {}
    for side in SIDES:
        for sheet in (each for each in roster if each.side == side):
            # A veteran may share a name with one of the other side's new units.
            sheet.name = free_name(s, sheet.name)[-LONGEST_NAME:]
            enlist(s, sheet)
