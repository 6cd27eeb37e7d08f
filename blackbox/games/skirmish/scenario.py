"""What makes a scenario legal, and the one that comes with the game (SK-42, SK-43)."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from blackbox.engine.files import Flaw
from blackbox.engine.refusal import Common, Refusal
from blackbox.games.skirmish.state import Scenario, Sheet, Side, Terms, Zone
from blackbox.games.skirmish.tables import (
    BALL,
    LARGEST_ROSTER,
    LEADERS_NERVE,
    PRICED,
    PROFILES,
    SIDES,
    SideId,
)


def stock(profile: str, side: SideId) -> Sheet:
    """SK-3."""
    kind = PROFILES[profile]
    return Sheet(
        name=kind.suit,
        side=side,
        profile=profile,
        pilot=kind.pilot,
        thruster=kind.thruster,
        nerve=kind.nerve,
        keywords=list(kind.keywords),
        gear=list(kind.gear),
    )


def falling_star() -> Scenario:
    def unit(name: str, side: SideId, kind: str, **changes: Any) -> Sheet:
        return replace(stock(f"{side}_{kind}", side), name=name, **changes)

    return Scenario(
        title="Operation Falling Star",
        briefing="Side 7 is coming apart. The Federation screens an evacuation that cannot finish "
        "in time, and Zeon has orders to break through.",
        objective="After the last turn the Federation needs a unit in the Exterior or the Core, "
        "and must not be outnumbered in the Core. Otherwise Zeon wins.",
        epilogue="The colony comes down. Tell what each pilot sees.",
        turns=4,
        victory="hold_the_line",
        zones=[
            Zone("Debris Field", "artillery", "light", debris=True),
            Zone("Colony Exterior", "combat"),
            Zone("Colony Core", "melee", "heavy"),
        ],
        sides={"federation": Side("Federation", deploy=1), "zeon": Side("Zeon", deploy=0)},
        roster=[
            unit("GM Ace Leader", "federation", "ace", leader=True),
            unit("GM Sniper", "federation", "sniper"),
            unit("Grunt GM 1", "federation", "grunt"),
            unit("Grunt GM 2", "federation", "grunt"),
            unit("Zaku II Ace Leader", "zeon", "ace", leader=True, pilot=4, thruster=3),
            unit("Dom", "zeon", "regular"),
            unit("Grunt Zaku 1", "zeon", "grunt"),
            unit("Grunt Zaku 2", "zeon", "grunt"),
        ],
    )


def from_options(options: Mapping[str, Any]) -> Scenario:
    """The scenario that a `create` message asks for."""

    class Options(Struct):
        scenario: Scenario = msgspec.field(default_factory=falling_star)

    try:
        return checked(msgspec.convert(options, Options).scenario)
    except (msgspec.ValidationError, Flaw) as error:
        raise Refusal(Common.MALFORMED, cause=error) from error


def checked(scenario: Scenario) -> Scenario:
    """Raises `Flaw` unless the scenario is ready to be fought."""
    if scenario.sides.keys() != SIDES.keys():
        raise Flaw(f"the sides must be {' and '.join(SIDES)}")
    if stray := scenario.costs.keys() - PRICED.keys():
        raise Flaw(f"{min(stray):.40} cannot have a cost")
    for side in scenario.sides.values():
        if side.deploy not in range(len(scenario.zones)):
            raise Flaw(f"{side.name} deploys off the map")
    for sheet in scenario.roster:
        crack_fodder(sheet)
    check_names(scenario, scenario.roster)
    if objection := unready(scenario, scenario.roster):
        raise Flaw(objection)
    return scenario


def crack_fodder(sheet: Sheet) -> None:
    """SK-33."""
    if "cannon_fodder" in sheet.keywords:
        sheet.nerve = min(sheet.nerve, PROFILES[BALL].nerve) if sheet.profile == BALL else 0


def check_names(terms: Terms, roster: Collection[Sheet]) -> None:
    """Raises `Flaw` if two sides, zones or units share a name, or one has none."""
    for kind, names in (
        ("side", [side.name for side in terms.sides.values()]),
        ("zone", [zone.name for zone in terms.zones]),
        ("unit", [sheet.name for sheet in roster]),
    ):
        counts = Counter(name.casefold() for name in names)
        for name in names:
            if not name.strip():
                raise Flaw(f"a {kind} needs a name")
            if counts[name.casefold()] > 1:
                raise Flaw(f"two {kind}s are called {name}")


def unfit_to_lead(sheet: Sheet) -> str:
    """SK-34."""
    if sheet.leader and sheet.nerve < LEADERS_NERVE:
        return f"{sheet.name} needs NERVE {LEADERS_NERVE} or more to be Squad Leader"
    return ""


def unready(terms: Terms, roster: Collection[Sheet]) -> str:
    """Why the battle cannot begin, if it cannot."""
    if not terms.objective:
        return "An objective is needed"
    for key, side in terms.sides.items():
        sheets = [sheet for sheet in roster if sheet.side == key]
        if not 1 <= len(sheets) <= LARGEST_ROSTER:
            return f"{side.name} needs 1 to {LARGEST_ROSTER} units, not {len(sheets)}"
        if sum(sheet.leader for sheet in sheets) > 1:
            return f"{side.name} can have only one Squad Leader"
        if side.budget and (points := spent(terms, sheets)) > side.budget:
            return f"{side.name} has spent {points:g} points of {side.budget}"
    return next(filter(None, map(unfit_to_lead, roster)), "")


def spent(terms: Terms, sheets: Collection[Sheet]) -> float:
    """SK-5. A profile with no cost of its own costs what a regular unit does."""
    costs, regular = terms.costs, terms.costs.get("regular", 0)

    def suit(sheet: Sheet) -> float:
        if regular and "cannon_fodder" in sheet.keywords:
            return regular / 2
        return costs.get(sheet.profile) or regular

    return sum(suit(sheet) + sum(costs.get(gear, 0) for gear in sheet.gear) for sheet in sheets)
