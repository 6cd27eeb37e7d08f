"""The battle in words and cards. Nothing is hidden from anybody (SK-1)."""

from collections.abc import Iterator

from blackbox.engine.table.actions import Viewer
from blackbox.engine.table.campaign.history import history_pages
from blackbox.engine.table.view import Board, Card, Download, Fact, Group, Page, Track
from blackbox.games.skirmish import prose, report, scenario_file
from blackbox.games.skirmish.faces import card, terrain
from blackbox.games.skirmish.muster import as_scenario
from blackbox.games.skirmish.pressure import threat
from blackbox.games.skirmish.report import history, verdict
from blackbox.games.skirmish.scenario import spent, unready
from blackbox.games.skirmish.state import Battle, Unit, Zone
from blackbox.games.skirmish.tables import CONDITIONS, COVERS, SIDES, Condition, SideId
from blackbox.games.skirmish.turns import the_line

_EFFECTS = {
    Condition.MINOVSKY: "PILOT -1",
    Condition.SOLAR_FLARE: "every roll -1",
    Condition.EVACUATION: "NERVE -1",
}


def board(game: Battle, viewer: Viewer) -> Board:
    fighting = game.phase == "battle"
    notice = _briefing if game.phase == "muster" else report.report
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
        notice=None if fighting else notice(game),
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
        return f"{news}{side}: pick {'a unit and its' if len(game.ready) > 1 else 'an'} action."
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


def _meters(game: Battle) -> Iterator[Fact]:
    if game.phase == "battle":
        left = (f"{game.sides[side].name} {len(game.waiting(side))}" for side in SIDES)
        yield Fact("Yet to go", ", ".join(left))
        if game.victory == "hold_the_line":
            holds = the_line(game).winner == "federation"
            yield Fact("The line", "holds, for now" if holds else "is broken, for now")
        else:
            yield Fact("Objective", "see More, The mission")
    if game.phase != "report":
        for condition in game.environment:
            yield Fact(CONDITIONS[condition], f"{_EFFECTS[condition]}, to the end", tone="bad")


def _groups(game: Battle, viewer: Viewer) -> Iterator[Group]:
    ready = {unit.id for unit in game.ready}

    def cards(units: list[Unit]) -> tuple[Card, ...]:
        return tuple(card(game, viewer, unit, unit.id in ready) for unit in units)

    if game.phase != "battle":
        for side in SIDES:
            yield Group(_roster_title(game, side), cards(game.roster(side)))
        return
    on_the_map = [unit for unit in game.units.values() if unit.status in ("active", "destroyed")]
    on_the_map.sort(key=lambda unit: unit.side)
    for index, zone in enumerate(game.zones):
        here = [unit for unit in on_the_map if unit.zone == index]
        id, marks = str(index + 1), tuple(terrain(zone))
        yield Group(f"{id} {zone.name}", cards(here), id, marks)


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
