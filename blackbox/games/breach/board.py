"""The campaign in words, gauges and cards. A player's is drawn from a state with no secrets."""

from collections import Counter
from collections.abc import Iterator

from blackbox.engine.table.actions import Viewer
from blackbox.engine.table.view import Board, Download, Group, Meter, Page, Track
from blackbox.games.breach import campaign_file, derived, reputation, tables
from blackbox.games.breach.cards import card
from blackbox.games.breach.content import SHELVES
from blackbox.games.breach.entries import effect_of, name_of
from blackbox.games.breach.library import facts
from blackbox.games.breach.state import Campaign, Unit

_ALERT = "Alert Level"
_LONGEST_DIAL = 30


def board(s: Campaign, viewer: Viewer) -> Board:
    lobby = s.phase in ("new", "hideout") and not s.encounters
    track = None if lobby else _track(s, viewer)
    scene = {"new": "A new campaign", "hideout": "In hiding", "downtime": "Downtime"}
    saves = viewer.gm and s.phase in ("hideout", "downtime")
    return Board(
        phase="lobby" if lobby else "running",
        heading=("Tactical Breach", scene.get(s.phase, f"Round {s.round}")),
        cue=_cue(s, viewer),
        track=track,
        meters=tuple(_meters(s, track)) if s.phase != "new" else (),
        groups=tuple(_groups(s, viewer)),
        notice=_introduction(s) if lobby else None,
        pages=tuple(_pages(s)),
        downloads=(Download("Save the campaign", "campaign.json", campaign_file.write(s)),)
        if saves
        else (),
    )


def _cue(s: Campaign, viewer: Viewer) -> str:
    mine = any(unit.seat == viewer.seat and unit.status != "dead" for unit in s.party)
    match s.phase:
        case "new" if viewer.gm:
            return (
                "The rulebook supplies no weapons, enemies or prices. Where will yours come from?"
            )
        case "new":
            return "The GM is setting up the campaign."
        case _ if viewer.playing and not viewer.gm and not mine:
            return "Choose your character."
        case "hideout" if viewer.gm:
            return (
                "Set the scene." if s.party else "Gather the party, and agree on Lines and Veils."
            )
        case "hideout":
            return "The Exiles are in hiding. The GM sets the scene."
        case "downtime":
            waiting = ", ".join(unit.name for unit in s.party if unit.active and not unit.picked)
            return f"Downtime, one action each: {waiting}." if waiting else "Everybody has acted."
    if not s.fighters:
        return "Nobody is left standing."
    unit, turn = s.units[s.turn.unit or s.fighters[0].id], s.turn
    if not unit.known:
        return f"{unit.name}'s turn."
    left = ["Action"] if turn.action else []
    left += ["extra attack" for _ in range(turn.extra_attacks)]
    if turn.bonus_action:
        left.append("Bonus Action")
    if squares := derived.squares_left(s, unit):
        left.append(f"Move {squares}")
    return f"{unit.name}'s turn: {', '.join(left) or 'nothing'} left."


def _track(s: Campaign, viewer: Viewer) -> Track:
    """In a suit the pressure is Heat: one's own, or else the acting suit's. On foot it is Alert."""
    watched: list[Unit] = [unit for unit in s.fighters if unit.seat == viewer.seat]
    watched = watched or [unit for unit in s.fighters if s.acting(unit)]
    for unit in watched:
        if unit.in_suit and unit.known:
            name, limit = derived.gauge_name(unit), derived.capacity(s, unit)
            caption = f"{unit.name}: {name}" if len(unit.name) < 9 else name
            return Track(f"{unit.name}'s {name}", unit.numbers.heat, limit, (limit,), caption)
    limit = min(max(s.alert, tables.HEAVY_UNITS_AT), _LONGEST_DIAL)
    return Track(_ALERT, s.alert, limit, (tables.HEAVY_UNITS_AT,), _ALERT)


def _meters(s: Campaign, track: Track | None) -> Iterator[Meter]:
    hunted = s.alert >= tables.HEAVY_UNITS_AT
    alert = f"{s.alert}: heavy units" if hunted else str(s.alert)
    if not (track and track.label == _ALERT):
        yield Meter(_ALERT, alert, tone="bad" if hunted else "plain")
    if derived.terrorists(s):
        yield Meter("Exoneration", f"{s.tracks['exoneration']}: Terrorists, -1 COM", tone="bad")
    for key, label in tables.TRACKS.items():
        if s.phase != "encounter" and not (key == "exoneration" and derived.terrorists(s)):
            yield Meter(label, str(s.tracks.get(key, "not set")))
    if lurking := Counter(s.secret.lurking):
        names = (f"{n} {name_of(s.content, 'enemies', kind)}" for kind, n in lurking.items())
        yield Meter("Unrevealed", ", ".join(names))


def _groups(s: Campaign, viewer: Viewer) -> Iterator[Group]:
    if s.order:
        yield Group("Turn order", tuple(card(s, viewer, s.units[id]) for id in s.order))
    rest = tuple(card(s, viewer, unit) for unit in s.party if unit.id not in s.order)
    if rest or not s.order:
        yield Group("Elsewhere" if s.order else "The Exiles", rest)


def _introduction(s: Campaign) -> Page:
    about = s.content.campaign.about
    words = (about, *tables.PREMISE) if about else (*tables.PREMISE, tables.CREDIT)
    return Page("The Hellas Exodus", words)


def _pages(s: Campaign) -> Iterator[Page]:
    content = s.content
    overlays = (f"{name}. {words}" for name, words in tables.OVERLAYS_IN_BRIEF.items())
    yield Page("The rules in brief", (*tables.IN_BRIEF, *overlays))
    for shelf in ("map", "stock", "chassis", "weapons", "payloads", "sub_skills"):
        if entries := s.published.shelf(shelf):
            yield Page(SHELVES[shelf].title, tuple(_described(s, shelf, key) for key in entries))
    if rows := sorted(s.published.diagnostics, key=int):
        lines = (f"{row}. {effect_of(s.published, 'diagnostics', row)}" for row in rows)
        yield Page(SHELVES["diagnostics"].title, tuple(lines))
    if notes := [words for key in tables.TRACKS for words in reputation.reminders(s, key)]:
        yield Page("Thresholds reached", tuple(notes))
    about = filter(None, (*tables.PREMISE, content.campaign.about, tables.CREDIT))
    yield Page("About the game", tuple(about))


def _described(s: Campaign, shelf: str, key: str) -> str:
    known, entry = s.published, s.published.shelf(shelf)[key]
    lines = [entry.text] if shelf in ("map", "stock") else facts(known, entry)
    return (
        f"{name_of(known, shelf, key)}. {'; '.join(x for x in lines if not x.endswith(': blank'))}"
    )
