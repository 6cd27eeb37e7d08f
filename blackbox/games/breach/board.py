"""The campaign in words, gauges and cards. A player's is drawn from a state with no secrets."""

from collections import Counter
from collections.abc import Iterator

from blackbox.engine.table.actions import Viewer
from blackbox.engine.table.campaign.history import history_pages
from blackbox.engine.table.map import Map
from blackbox.engine.table.view import LONGEST_TRACK, Board, Fact, Group, Page, Track
from blackbox.games.breach import reputation, tables
from blackbox.games.breach.combat import encounter
from blackbox.games.breach.combat.pointing import aims
from blackbox.games.breach.content import SHELVES
from blackbox.games.breach.faces import card
from blackbox.games.breach.gm import campaign_file
from blackbox.games.breach.map.editing import BRUSHES
from blackbox.games.breach.map.tokens import tokens
from blackbox.games.breach.shelves.editing import facts
from blackbox.games.breach.shelves.entries import effect_of, name_of
from blackbox.games.breach.state import Campaign, Unit
from blackbox.games.breach.units import derived

_ALERT = "Alert Level"
_LONGEST_DIAL = 30


def board(game: Campaign, viewer: Viewer) -> Board:
    lobby = game.phase in ("new", "hideout") and not game.encounters
    track = None if lobby else _track(game, viewer)
    scene = {"new": "A new campaign", "hideout": "In hiding", "downtime": "Downtime"}
    has_one = any(unit.seat == viewer.seat for unit in game.party)
    saves = viewer.gm and game.phase in ("hideout", "downtime")
    return Board(
        phase="lobby" if lobby else "running",
        heading=("Tactical Breach", scene.get(game.phase, f"Round {game.round}")),
        cue=_cue(game, viewer),
        track=track,
        meters=tuple(_meters(game, track)) if game.phase != "new" else (),
        groups=tuple(_groups(game, viewer)),
        map=_map(game, viewer),
        notice=_introduction(game) if lobby and not (game.current_grid or has_one) else None,
        pages=(*_pages(game), *history_pages(game.history)),
        downloads=(campaign_file.download(game, viewer),) if saves else (),
    )


def _cue(game: Campaign, viewer: Viewer) -> str:
    mine = any(unit.seat == viewer.seat and unit.status != "dead" for unit in game.party)
    match game.phase:
        case "new" if viewer.gm:
            return (
                "The rulebook supplies no weapons, enemies or prices. Where will yours come from?"
            )
        case "new":
            return "The GM is setting up the campaign."
        case _ if viewer.playing and not viewer.gm and not mine:
            return "Choose your character."
        case "hideout" if viewer.gm and not game.party:
            return "Gather the party, and agree on Lines and Veils."
        case "hideout" if viewer.gm:
            return "Set the scene."
        case "hideout":
            return "The Exiles are in hiding. The GM sets the scene."
        case "downtime":
            waiting = ", ".join(unit.name for unit in game.party if unit.active and not unit.picked)
            return f"Downtime, one action each: {waiting}." if waiting else "Everybody has acted."
    if not game.fighters:
        return "Nobody is left standing."
    if encounter.stalled(game):
        return "One side is down. The GM ends the encounter, or plays on."
    unit, turn = game.units[game.turn.unit or game.fighters[0].id], game.turn
    if not unit.known:
        return f"{unit.name}'s turn."
    left = ["Action"] if turn.action else []
    left += ["extra attack" for _ in range(turn.extra_attacks)]
    if turn.bonus_action:
        left.append("Bonus Action")
    if squares := derived.squares_left(game, unit):
        left.append(f"Move {squares}")
    return f"{unit.name}'s turn: {', '.join(left) or 'nothing'} left."


def _track(game: Campaign, viewer: Viewer) -> Track:
    """In a suit the pressure is Heat: one's own, or else the acting suit's. On foot it is Alert."""
    watched: list[Unit] = [unit for unit in game.fighters if unit.seat == viewer.seat]
    watched = watched or [unit for unit in game.fighters if game.acting(unit)]
    for unit in watched:
        if unit.in_suit and unit.known:
            name, limit = derived.gauge_name(unit), min(derived.capacity(game, unit), LONGEST_TRACK)
            caption = f"{unit.name}: {name}" if len(unit.name) < 9 else name
            return Track(f"{unit.name}'s {name}", unit.numbers.heat, limit, (limit,), caption)
    limit = min(max(game.alert, tables.HEAVY_UNITS_AT), _LONGEST_DIAL)
    return Track(_ALERT, game.alert, limit, (tables.HEAVY_UNITS_AT,), _ALERT)


def _meters(game: Campaign, track: Track | None) -> Iterator[Fact]:
    hunted = game.alert >= tables.HEAVY_UNITS_AT
    alert = f"{game.alert}: heavy units" if hunted else str(game.alert)
    if not (track and track.label == _ALERT):
        yield Fact(_ALERT, alert, tone="bad" if hunted else "plain")
    if derived.terrorists(game):
        yield Fact("Exoneration", f"{game.tracks['exoneration']}: Terrorists, -1 COM", tone="bad")
    for key, label in tables.TRACKS.items():
        if game.phase != "encounter" and not (key == "exoneration" and derived.terrorists(game)):
            yield Fact(label, str(game.tracks.get(key, "not set")))
    if lurking := Counter(name_of(game.content, "enemies", kind) for kind in game.secret.lurking):
        yield Fact("Unrevealed", ", ".join(f"{count} {name}" for name, count in lurking.items()))


def _groups(game: Campaign, viewer: Viewer) -> Iterator[Group]:
    if game.order:
        yield Group("Turn order", tuple(card(game, viewer, game.units[id]) for id in game.order))
    rest = tuple(card(game, viewer, unit) for unit in game.party if unit.id not in game.order)
    if rest or not game.order:
        yield Group("Elsewhere" if game.order else "The Exiles", rest)


def _map(game: Campaign, viewer: Viewer) -> Map | None:
    if not (grid := game.current_grid):
        return None
    if not game.grid:
        hint = "Only you see this map until an encounter starts. Paint cover, and drag units."
    else:
        hint = "Drag any unit to put it elsewhere." if viewer.gm else "Press a unit to look at it."
    standing, pointable = tuple(tokens(game, grid)), tuple(aims(game, viewer))
    return Map(tuple(grid.rows.values()), hint, BRUSHES, standing, pointable, grid.picture)


def _introduction(game: Campaign) -> Page:
    about = game.content.campaign.about
    words = (about, *tables.PREMISE) if about else (*tables.PREMISE, tables.CREDIT)
    return Page("The Hellas Exodus", words)


def _pages(game: Campaign) -> Iterator[Page]:
    overlays = (f"{name}. {words}" for name, words in tables.OVERLAYS_IN_BRIEF.items())
    yield Page("The rules in brief", (*tables.IN_BRIEF, *overlays))
    for shelf in ("map", "stock", "chassis", "weapons", "payloads", "sub_skills"):
        if entries := game.published.shelf(shelf):
            yield Page(SHELVES[shelf].title, tuple(_described(game, shelf, key) for key in entries))
    if rows := sorted(game.published.diagnostics, key=int):
        lines = (f"{row}. {effect_of(game.published, 'diagnostics', row)}" for row in rows)
        yield Page(SHELVES["diagnostics"].title, tuple(lines))
    if notes := [words for key in tables.TRACKS for words in reputation.reminders(game, key)]:
        yield Page("Thresholds reached", tuple(notes))
    about = filter(None, (*tables.PREMISE, game.content.campaign.about, tables.CREDIT))
    yield Page("About the game", tuple(about))


def _described(game: Campaign, shelf: str, key: str) -> str:
    known, entry = game.published, game.published.shelf(shelf)[key]
    lines = [entry.text] if shelf in ("map", "stock") else facts(known, entry)
    filled = (line for line in lines if not line.endswith(": blank"))
    return f"{name_of(known, shelf, key)}. {'; '.join(filled)}"
