"""The battle in words and cards. Nothing is hidden from anybody (SK-1)."""

from collections.abc import Iterator

from blackbox.engine.table.actions import Viewer
from blackbox.engine.table.view import Board, Card, Download, Group, Meter, Page, Track
from blackbox.games.skirmish import prose, report, scenario_file
from blackbox.games.skirmish.activations import is_on_trial
from blackbox.games.skirmish.muster import as_scenario
from blackbox.games.skirmish.odds import bonus, working
from blackbox.games.skirmish.pressure import threat
from blackbox.games.skirmish.scenario import spent, unready
from blackbox.games.skirmish.state import Battle, Unit, Zone
from blackbox.games.skirmish.tables import (
    ATTRIBUTES,
    CONDITIONS,
    COVERS,
    GEAR,
    KEYWORDS,
    ROUTINE,
    SIDES,
    STRESS,
    Condition,
    SideId,
)
from blackbox.games.skirmish.turns import the_line, verdict

_EFFECTS = {
    Condition.MINOVSKY: "PILOT -1",
    Condition.SOLAR_FLARE: "every roll -1",
    Condition.EVACUATION: "NERVE -1",
}


def board(s: Battle, viewer: Viewer) -> Board:
    fighting = s.phase == "battle"
    heading = ["Skirmish", s.title]
    heading += [f"Mission {s.missions + 1}"] if s.campaign else []
    heading += [f"Turn {s.turn} of {s.turns}"] if fighting else []
    return Board(
        phase="running" if fighting else "lobby" if s.phase == "muster" else "ended",
        heading=tuple(heading),
        cue=_cue(s, viewer),
        alarm=fighting and s.alarm,
        track=_track(s) if fighting else None,
        meters=tuple(_meters(s)),
        groups=tuple(_groups(s, viewer)),
        notice=None if fighting else _briefing(s) if s.phase == "muster" else report.report(s),
        pages=tuple(_pages(s)),
        downloads=tuple(_downloads(s)),
    )


def _cue(s: Battle, viewer: Viewer) -> str:
    if s.phase == "report":
        return f"{verdict(s)}. Read out the names."
    if s.phase == "muster":
        return _muster_cue(s, viewer)
    news, side = f"{s.news} " if s.news else "", s.sides[s.acting].name
    if not s.ready:
        return f"{news}Every unit has gone. Now the war has its turn."
    if viewer.holds(s.acting):
        return f"{news}{side}: {'pick a unit and its' if len(s.ready) > 1 else 'pick an'} action."
    return f"{news}Waiting for {side}."


def _muster_cue(s: Battle, viewer: Viewer) -> str:
    held = [s.sides[side].name for side in SIDES if viewer.holds(side)]
    if objection := unready(s, s.units.values()):
        return f"{objection}."
    if len(held) == 1:
        return f"You command {held[0]}. Begin when you are both ready."
    return "You command both sides until somebody joins." if held else "The sides are mustering."


def _track(s: Battle) -> Track:
    caption = f"event {threat(s).ways} in 6"
    return Track("Turn", s.turn, max(s.turns, s.turn), caption=caption)


def _meters(s: Battle) -> Iterator[Meter]:
    if s.phase == "battle":
        left = (f"{s.sides[side].name} {len(s.waiting(side))}" for side in SIDES)
        yield Meter("Yet to go", ", ".join(left))
        if s.victory == "hold_the_line":
            holds = the_line(s).winner == "federation"
            yield Meter("The line", "holds, for now" if holds else "is broken, for now")
        else:
            yield Meter("Objective", "see More, The mission")
    if s.phase != "report":
        for condition in s.environment:
            yield Meter(CONDITIONS[condition], f"{_EFFECTS[condition]}, to the end", tone="bad")


def _groups(s: Battle, viewer: Viewer) -> Iterator[Group]:
    ready = {unit.id for unit in s.ready}

    def cards(units: list[Unit]) -> tuple[Card, ...]:
        return tuple(_card(s, viewer, unit, unit.id in ready) for unit in units)

    if s.phase != "battle":
        for side in SIDES:
            yield Group(_roster_title(s, side), cards(s.roster(side)))
        return
    on_the_map = [unit for unit in s.units.values() if unit.status in ("active", "destroyed")]
    on_the_map.sort(key=lambda unit: unit.side)
    for index, zone in enumerate(s.zones):
        here = [unit for unit in on_the_map if unit.zone == index]
        yield Group(f"{index + 1} {_terrain(zone)}", cards(here))


def _roster_title(s: Battle, key: SideId) -> str:
    side, points = s.sides[key], spent(s, s.roster(key))
    if s.phase == "report" or not (points or side.budget):
        return side.name
    return f"{side.name}: {points:g}{f' of {side.budget}' if side.budget else ''} points"


def _terrain(zone: Zone) -> str:
    traits = [zone.band.upper()]
    if zone.cover != "none":
        traits.append(COVERS[zone.cover])
    if zone.debris:
        traits.append("debris")
    return f"{zone.name}: {', '.join(traits)}"


def _card(s: Battle, viewer: Viewer, unit: Unit, ready: bool) -> Card:
    own = viewer.seat if viewer.playing else "federation"
    ratings = " ".join(f"{each[0].upper()}{unit.rating(each)}" for each in ATTRIBUTES)
    return Card(
        unit.id,
        unit.name,
        "ally" if unit.side == own else "foe",
        "ready" if ready else "idle" if unit.active else "out",
        mine=viewer.holds(unit.side),
        meters=(Meter(ratings),) if unit.active else (),
        tags=tuple(_tags(s, unit)),
        sheet=tuple(_sheet(s, unit)),
    )


def _tags(s: Battle, unit: Unit) -> Iterator[str]:
    """The most pressing first, as a card may have no room for all."""
    fighting = s.phase == "battle"
    if not unit.active:
        yield f"{s.sides[unit.side].name} wreck" if unit.status == "destroyed" else unit.status
        return
    for applies, tag in (
        (fighting and unit.activated, "done"),
        (unit.damaged, "Damaged"),
        (unit.stress, f"{STRESS[unit.stress]} -{unit.stress}"),
        (fighting and unit.malfunction, "Malfunction this turn"),
        (fighting and unit.malfunction_due, "Malfunction next turn"),
        (fighting and not unit.can_fight, "not set up"),
        (unit.modifier, f"ad hoc {unit.modifier:+}"),
        (unit.cover != "zone", "" if unit.cover == "zone" else COVERS[unit.cover]),
        (unit.ace, "Ace"),
        (unit.leader, "Leader"),
        (is_on_trial(s, unit), "Experimental"),
    ):
        if applies:
            yield tag
    yield from (GEAR[gear] for gear in unit.gear)


def _sheet(s: Battle, unit: Unit) -> Iterator[str]:
    ratings = ", ".join(f"{each.upper()} {unit.rating(each)}" for each in ATTRIBUTES)
    burnt = f" ({unit.burnout} PILOT burnt out)" if unit.burnout else ""
    yield f"{ratings}{burnt}"
    traits = [s.sides[unit.side].name]
    traits += [KEYWORDS[each] for each in unit.keywords if each != "ace"]
    if unit.newtype:
        traits.append("Newtype")
    if unit.ace:
        traits.append("Priority target")
    if s.phase == "battle" and unit.active:
        if unit.ace:
            traits.append(f"Ace's reroll {'used' if unit.ace_rerolled else 'ready'}")
        if unit.leader:
            traits.append(f"Leader's reroll {'used' if unit.leader_rerolled else 'ready'}")
    yield f"{'. '.join(traits)}."
    if not unit.active and unit.fate:
        yield f"It was {unit.fate}."
    elif s.phase == "battle":
        yield f"NERVE check: {working(bonus(s, unit, 'nerve'), ROUTINE)}."


def _orders(s: Battle) -> Iterator[str]:
    return filter(None, (s.briefing, s.objective))


def _ground(s: Battle) -> Iterator[str]:
    zones = []
    for index, zone in enumerate(s.zones):
        starters = " and ".join(side.name for side in s.sides.values() if side.deploy == index)
        deploys = f" Deploys here: {starters}." if starters else ""
        zones.append(f"{index + 1} {_terrain(zone)}.{deploys}")
    yield "\n".join(zones)
    igloo = " IGLOO mode." if s.igloo else ""
    campaign = " Relentless campaign." if s.campaign else ""
    yield f"Turns: {s.turns}.{igloo}{campaign}"


def _briefing(s: Battle) -> Page:
    return Page(s.title, (*_orders(s), prose.WARNINGS, *_ground(s), prose.CREDIT))


def _pages(s: Battle) -> Iterator[Page]:
    yield Page("The mission", (*_orders(s), *_ground(s)))
    yield Page("The rules in brief", prose.IN_BRIEF)
    if s.phase != "muster":
        gone = (unit for unit in s.units.values() if not unit.active)
        if losses := tuple(f"{unit.name}, {unit.status}: {unit.fate}" for unit in gone):
            yield Page("Losses", losses)
    if s.fallen:
        yield Page("The campaign's dead", tuple(s.fallen))
    yield Page("About the game", prose.ABOUT)


def _downloads(s: Battle) -> Iterator[Download]:
    if s.phase == "muster" and not unready(s, s.units.values()):
        yield Download("Save the scenario", "skirmish.toml", scenario_file.write(as_scenario(s)))
    elif s.phase == "report":
        yield Download("Save the casualty report", "casualty-report.txt", report.as_text(s))
