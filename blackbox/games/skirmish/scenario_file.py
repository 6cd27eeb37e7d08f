"""Scenario files: TOML that holds a map, two rosters and the terms of the battle."""

from pathlib import Path
from typing import Any, cast, get_args

import tomli_w
from msgspec.structs import asdict, replace

from blackbox.engine.files import as_id, refusing
from blackbox.engine.files.toml_file import TomlTable, parse_toml, read_toml
from blackbox.engine.names import LONGEST_NAME
from blackbox.games.skirmish import tables
from blackbox.games.skirmish.scenario import checked, stock
from blackbox.games.skirmish.state import Scenario, Sheet, Side, Terms, Zone
from blackbox.games.skirmish.tables import (
    ATTRIBUTES,
    BEST_ATTRIBUTE,
    LARGEST_ROSTER,
    MOST_POINTS,
    PRICED,
    PROFILES,
    SIDES,
    STRESS,
    SideId,
)

VERSION = 1
_TERMS = [key for key in Terms.__struct_fields__ if key != "sides"]
_CAMPAIGN = ("missions", "fallen")
_UNIT = [key for key in Sheet.__struct_fields__ if key != "side"]


def read_scenario(path: Path) -> Scenario:
    """Raises a `Refusal` that names the file, and the key or line."""
    return read_toml(path, _scenario)


def read_text(text: str) -> Scenario:
    """For a file that is handed in at the table."""
    with refusing("The scenario was not loaded"):
        return _scenario(parse_toml(text))


def _scenario(file: TomlTable) -> Scenario:
    file.check_version(VERSION)
    file.allow(("version", *_TERMS, *_CAMPAIGN, *SIDES))
    file.require("objective", "turns", "zones", *SIDES)
    zones = [_zone(each) for each in file.sections("zones", tables.FEWEST_ZONES, tables.MOST_ZONES)]
    costs = file.section("costs")
    costs.allow(PRICED)
    scenario = Scenario(
        title=file.line("title", "Skirmish", LONGEST_NAME) or "Skirmish",
        briefing=file.line("briefing", "", tables.LONGEST_PASSAGE),
        objective=file.line("objective", "", tables.LONGEST_ORDERS),
        epilogue=file.line("epilogue", "", tables.LONGEST_PASSAGE),
        turns=file.whole("turns", 0, 1, tables.MOST_TURNS),
        victory=cast(Any, file.choice("victory", "judged", get_args(tables.Victory))),
        environment=list(map(tables.Condition, file.choices("environment", (), tables.CONDITIONS))),
        igloo=file.flag("igloo", False),
        campaign=file.flag("campaign", False),
        wave=file.whole("wave", 2, 0, tables.LARGEST_WAVE),
        costs={key: costs.whole(key, 0, 0, MOST_POINTS) for key in costs},
        zones=zones,
        sides={side: _side(file.section(side), SIDES[side], zones) for side in SIDES},
        roster=[
            sheet
            for side in SIDES
            for entry in file.section(side).sections("units", 1, LARGEST_ROSTER)
            for sheet in _sheets(entry, side)
        ],
        missions=file.whole("missions", 0, 0, tables.MOST_MISSIONS),
        fallen=_fallen(file),
    )
    return checked(scenario)


def _fallen(file: TomlTable) -> list[str]:
    fallen = file.texts("fallen", tables.LONGEST_PASSAGE)
    if len(fallen) > tables.REMEMBERED:
        raise file.flaw("fallen", f"can list at most {tables.REMEMBERED}, not {len(fallen)}")
    return fallen


def _zone(entry: TomlTable) -> Zone:
    entry.allow(Zone.__struct_fields__)
    entry.require("name", "band")
    return Zone(
        entry.line("name", "", LONGEST_NAME),
        cast(Any, entry.choice("band", "", tables.BANDS)),
        cast(Any, entry.choice("cover", "none", tables.COVERS)),
        entry.flag("debris", False),
    )


def _side(entry: TomlTable, name: str, zones: list[Zone]) -> Side:
    entry.allow((*Side.__struct_fields__, "units"))
    entry.require("deploy")
    budget = entry.whole("budget", 0, 0, MOST_POINTS)
    return Side(entry.line("name", name, LONGEST_NAME), _deployment(entry, zones), budget)


def _deployment(entry: TomlTable, zones: list[Zone]) -> int:
    """A zone by its name or, failing that, by its place on the line."""
    given, names = entry.line("deploy", "", LONGEST_NAME), [zone.name for zone in zones]
    places = [str(number) for number in range(1, len(zones) + 1)]
    for wanted, known in ((given, names), (as_id(given), list(map(as_id, names))), (given, places)):
        if wanted in known:
            return known.index(wanted)
    raise entry.flaw("deploy", f"must be one of {', '.join(names)}, or a zone's number")


def _sheets(entry: TomlTable, side: SideId) -> list[Sheet]:
    entry.allow((*_UNIT, "count"))
    if "profile" in entry:
        base = stock(entry.choice("profile", "", PROFILES), side)
    else:
        entry.require("name", *ATTRIBUTES)
        base = Sheet(name="", side=side, pilot=0, thruster=0, nerve=0)
    copies = entry.whole("count", 1, 1, LARGEST_ROSTER)
    numbering = f" {copies}" if copies > 1 else ""
    name = entry.line("name", base.name, LONGEST_NAME - len(numbering))
    sheet = replace(
        base,
        **{key: entry.whole(key, base.rating(key), 0, BEST_ATTRIBUTE) for key in ATTRIBUTES},
        keywords=entry.choices("keywords", base.keywords, tables.KEYWORDS),
        gear=entry.choices("gear", base.gear, tables.GEAR),
        **{key: entry.flag(key, False) for key in ("newtype", "leader", "damaged")},
        stress=STRESS.index(entry.choice("stress", STRESS[0], STRESS)),
        burnout=entry.whole("burnout", 0, 0, BEST_ATTRIBUTE),
    )
    names = [f"{name} {number}" for number in range(1, copies + 1)] if copies > 1 else [name]
    return [replace(sheet, name=each) for each in names]


def write(scenario: Scenario) -> str:
    """It reads back as it is, scars and all, and so carries a campaign to another computer."""
    keys = (*_TERMS, *_CAMPAIGN) if scenario.missions else _TERMS
    document = {"version": VERSION, **{key: getattr(scenario, key) for key in keys}}
    document["zones"] = list(map(asdict, scenario.zones))
    for key, side in scenario.sides.items():
        units = [_written(sheet) for sheet in scenario.roster if sheet.side == key]
        document[key] = asdict(side) | {"deploy": scenario.zones[side.deploy].name, "units": units}
    return tomli_w.dumps(document)


def _written(sheet: Sheet) -> dict[str, Any]:
    values = asdict(sheet) | {"stress": STRESS[sheet.stress]}
    return {key: values[key] for key in _UNIT if key != "profile" or sheet.profile in PROFILES}
