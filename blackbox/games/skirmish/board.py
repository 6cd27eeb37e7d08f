"""The battle in words and cards. Nothing is hidden from anybody (SK-1)."""

from collections.abc import Iterator

from blackbox.engine.table.actions import Viewer
from blackbox.engine.table.campaign.history import history_pages
from blackbox.engine.table.view import Board, Card, Download, Group, Meter, Page, Track
from blackbox.games.skirmish import prose, report, scenario_file
from blackbox.games.skirmish.activations import is_on_trial
from blackbox.games.skirmish.faces import face, terrain
from blackbox.games.skirmish.muster import as_scenario
from blackbox.games.skirmish.odds import bonus, working
from blackbox.games.skirmish.pressure import threat
from blackbox.games.skirmish.report import history, verdict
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
from blackbox.games.skirmish.turns import the_line

_EFFECTS = {
    Condition.MINOVSKY: "PILOT -1",
    Condition.SOLAR_FLARE: "every roll -1",
    Condition.EVACUATION: "NERVE -1",
}


def board(game: Battle, viewer: Viewer) -> Board:
    fighting = game.phase == "battle"
    heading = ["Skirmish", game.title]
    heading += [f"Mission {game.missions + 1}"] if game.campaign else []
    heading += [f"Turn {game.turn} of {game.turns}"] if fighting else []
    return Board(
        phase="running" if fighting else "lobby" if game.phase == "muster" else "ended",
        heading=tuple(heading),
        cue=_cue(game, viewer),
        alarm=fighting and game.alarm,
        track=_track(game) if fighting else None,
        meters=tuple(_meters(game)),
        groups=tuple(_groups(game, viewer)),
        notice=None
        if fighting
        else _briefing(game)
        if game.phase == "muster"
        else report.report(game),
        pages=(*_pages(game), *history_pages(history(game))),
        downloads=tuple(_downloads(game)),
    )


def _cue(game: Battle, viewer: Viewer) -> str:
    if game.phase == "report":
        return f"{verdict(game)}. Read out the names."
    if game.phase == "muster":
        return _muster_cue(game, viewer)
    news, side = f"{game.news} " if game.news else "", game.sides[game.acting].name
    if not game.ready:
        return f"{news}Every unit has gone. Now the war has its turn."
    if viewer.holds(game.acting):
        return (
            f"{news}{side}: {'pick a unit and its' if len(game.ready) > 1 else 'pick an'} action."
        )
    return f"{news}Waiting for {side}."


def _muster_cue(game: Battle, viewer: Viewer) -> str:
    held = [game.sides[side].name for side in SIDES if viewer.holds(side)]
    if objection := unready(game, game.units.values()):
        return f"{objection}."
    if len(held) == 1:
        return f"You command {held[0]}. Begin when you are both ready."
    return "You command both sides until somebody joins." if held else "The sides are mustering."


def _track(game: Battle) -> Track:
    caption = f"event {threat(game).ways} in 6"
    return Track("Turn", game.turn, max(game.turns, game.turn), caption=caption)


def _meters(game: Battle) -> Iterator[Meter]:
    if game.phase == "battle":
        left = (f"{game.sides[side].name} {len(game.waiting(side))}" for side in SIDES)
        yield Meter("Yet to go", ", ".join(left))
        if game.victory == "hold_the_line":
            holds = the_line(game).winner == "federation"
            yield Meter("The line", "holds, for now" if holds else "is broken, for now")
        else:
            yield Meter("Objective", "see More, The mission")
    if game.phase != "report":
        for condition in game.environment:
            yield Meter(CONDITIONS[condition], f"{_EFFECTS[condition]}, to the end", tone="bad")


def _groups(game: Battle, viewer: Viewer) -> Iterator[Group]:
    ready = {unit.id for unit in game.ready}

    def cards(units: list[Unit]) -> tuple[Card, ...]:
        return tuple(_card(game, viewer, unit, unit.id in ready) for unit in units)

    if game.phase != "battle":
        for side in SIDES:
            yield Group(_roster_title(game, side), cards(game.roster(side)))
        return
    on_the_map = [unit for unit in game.units.values() if unit.status in ("active", "destroyed")]
    on_the_map.sort(key=lambda unit: unit.side)
    for index, zone in enumerate(game.zones):
        here = [unit for unit in on_the_map if unit.zone == index]
        id, marks = str(index + 1), tuple(terrain(zone))
        yield Group(f"{id} {_terrain(zone)}", cards(here), id, f"{id} {zone.name}", marks)


def _roster_title(game: Battle, key: SideId) -> str:
    side, points = game.sides[key], spent(game, game.roster(key))
    if game.phase == "report" or not (points or side.budget):
        return side.name
    return f"{side.name}: {points:g}{f' of {side.budget}' if side.budget else ''} points"


def _terrain(zone: Zone) -> str:
    traits = [zone.band.upper()]
    if zone.cover != "none":
        traits.append(COVERS[zone.cover])
    if zone.debris:
        traits.append("debris")
    return f"{zone.name}: {', '.join(traits)}"


def _card(game: Battle, viewer: Viewer, unit: Unit, ready: bool) -> Card:
    own = viewer.seat if viewer.playing else "federation"
    ratings = " ".join(f"{each[0].upper()}{unit.rating(each)}" for each in ATTRIBUTES)
    return Card(
        unit.id,
        unit.name,
        "ally" if unit.side == own else "foe",
        "ready" if ready else "idle" if unit.active else "out",
        mine=viewer.holds(unit.side),
        meters=(Meter(ratings),) if unit.active else (),
        tags=tuple(_tags(game, unit)),
        sheet=tuple(_sheet(game, unit)),
        face=face(game, unit, ready),
    )


def _tags(game: Battle, unit: Unit) -> Iterator[str]:
    """The most pressing first, as a card may have no room for all."""
    fighting = game.phase == "battle"
    if not unit.active:
        yield f"{game.sides[unit.side].name} wreck" if unit.status == "destroyed" else unit.status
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
        (is_on_trial(game, unit), "Experimental"),
    ):
        if applies:
            yield tag
    yield from (GEAR[gear] for gear in unit.gear)


def _sheet(game: Battle, unit: Unit) -> Iterator[str]:
    ratings = ", ".join(f"{each.upper()} {unit.rating(each)}" for each in ATTRIBUTES)
    burnt = f" ({unit.burnout} PILOT burnt out)" if unit.burnout else ""
    yield f"{ratings}{burnt}"
    traits = [game.sides[unit.side].name]
    traits += [KEYWORDS[each] for each in unit.keywords if each != "ace"]
    if unit.newtype:
        traits.append("Newtype")
    if unit.ace:
        traits.append("Priority target")
    if game.phase == "battle" and unit.active:
        if unit.ace:
            traits.append(f"Ace's reroll {'used' if unit.ace_rerolled else 'ready'}")
        if unit.leader:
            traits.append(f"Leader's reroll {'used' if unit.leader_rerolled else 'ready'}")
    yield f"{'. '.join(traits)}."
    if not unit.active and unit.fate:
        yield f"It was {unit.fate}."
    elif game.phase == "battle":
        yield f"NERVE check: {working(bonus(game, unit, 'nerve'), ROUTINE)}."


def _orders(game: Battle) -> Iterator[str]:
    return filter(None, (game.briefing, game.objective))


def _ground(game: Battle) -> Iterator[str]:
    zones = []
    for index, zone in enumerate(game.zones):
        starters = " and ".join(side.name for side in game.sides.values() if side.deploy == index)
        deploys = f" Deploys here: {starters}." if starters else ""
        zones.append(f"{index + 1} {_terrain(zone)}.{deploys}")
    yield "\n".join(zones)
    igloo = " IGLOO mode." if game.igloo else ""
    campaign = " Relentless campaign." if game.campaign else ""
    yield f"Turns: {game.turns}.{igloo}{campaign}"


def _briefing(game: Battle) -> Page:
    return Page(game.title, (*_orders(game), prose.WARNINGS, *_ground(game), prose.CREDIT))


def _pages(game: Battle) -> Iterator[Page]:
    yield Page("The mission", (*_orders(game), *_ground(game)))
    yield Page("The rules in brief", prose.IN_BRIEF)
    if game.phase != "muster":
        gone = (unit for unit in game.units.values() if not unit.active)
        if losses := tuple(f"{unit.name}, {unit.status}: {unit.fate}" for unit in gone):
            yield Page("Losses", losses)
    if game.fallen:
        yield Page("The campaign's dead", tuple(game.fallen))
    yield Page("About the game", prose.ABOUT)


def _downloads(game: Battle) -> Iterator[Download]:
    if game.phase == "muster" and not unready(game, game.units.values()):
        yield Download("Save the scenario", "skirmish.toml", scenario_file.write(as_scenario(game)))
    elif game.phase == "report":
        yield Download("Save the casualty report", "casualty-report.txt", report.as_text(game))
