"""What an audience is shown: both sides of the game at once, and none of what is private.

Each field is picked for it by name, so last words and the line cannot come along unnoticed. The
mech holds the link, so the audience learns nothing during play that the mech may not know.
"""

from msgspec.structs import replace

from blackbox.engine.clock import Clock, Millis
from blackbox.games.blackbox.chronicle import in_brief
from blackbox.games.blackbox.prose import CREDIT
from blackbox.games.blackbox.scenario import HUD, VITALS
from blackbox.games.blackbox.scenarios import content_warnings
from blackbox.games.blackbox.script import repair_timer
from blackbox.games.blackbox.script.console import repair_card
from blackbox.games.blackbox.script.diagnostic import diagnostic
from blackbox.games.blackbox.script.ending import QUIET_MS
from blackbox.games.blackbox.script.happenings import happenings
from blackbox.games.blackbox.script.hatches import VERDICTS, panel_behind, short_name
from blackbox.games.blackbox.script.parts import (
    Happening,
    Panel,
    Part,
    RepairCard,
    RepairTimer,
    Row,
    Tone,
)
from blackbox.games.blackbox.script.seat import Seat
from blackbox.games.blackbox.state import MECH, OTHER, PILOT, Phase, State
from blackbox.games.blackbox.view import View, view_for

_PREMISE = "A wrecked mech and its pilot wake in the dark. The reactor is failing."
_PARTINGS = {
    "ejected": "The seat has fired.",
    "ran": "The pilot has gone out through the door.",
    "uploaded": "The mech has sent its mind home.",
}


class Side(Part, frozen=True):
    caption: str
    name: str
    note: str


class Roll(Part, frozen=True):
    name: str
    number: str
    verdict: str
    tone: Tone


class Interval(Part, frozen=True):
    """Words that stand in place of the instruments."""

    title: str
    words: tuple[str, ...] = ()
    small_print: tuple[str, ...] = ()
    after_ms: Millis = 0
    """The words wait this long, while the players sit in the quiet."""


class Spectacle(Part, frozen=True):
    phase: Phase
    heading: str
    mech: Side
    pilot: Side
    interval: Interval | None = None
    news: str = ""
    deadline: Millis | None = None
    left_ms: Millis | None = None
    repair: RepairTimer | None = None
    card: RepairCard | None = None
    diagnostic: tuple[Row, ...] = ()
    panel: Panel | None = None
    pulse: bool = False
    rolls: tuple[Roll, ...] = ()
    happenings: tuple[Happening, ...] = ()


def spectacle(state: State, clock: Clock) -> Spectacle:
    view = _known(state, clock)
    seat, running, times = Seat(MECH, view), view.phase == "running", view.times
    assert times
    return Spectacle(
        phase=view.phase,
        heading=f"{view.unit} // {view.title}",
        mech=_side(state, MECH),
        pilot=_side(state, PILOT),
        interval=_interval(state),
        news="Paused" if view.paused else "",
        deadline=view.deadline,
        left_ms={"lobby": times.countdown_ms, "running": view.left_ms}.get(
            view.phase, 0 if view.outcome else None
        ),
        repair=repair_timer(view),
        card=_card(seat) if running and not view.parting else None,
        diagnostic=tuple(diagnostic(seat)) if running else (),
        panel=panel_behind(view.repair.subsystem) if view.repair and not state.by_voice else None,
        pulse=VITALS in view.on,
        rolls=tuple(
            Roll(
                short_name(view.subsystem(each.subsystem).name),
                f"{each.roll:02}",
                *VERDICTS[each.verdict or "failed"],
            )
            for each in view.attempts
        ),
        happenings=tuple(
            Happening(e.id, e.sound, e.picture) for e in happenings(seat) if e.picture
        ),
    )


def _known(state: State, clock: Clock) -> View:
    """The instruments' readings, with nothing to press."""
    mech = view_for(state, MECH, clock, frozenset())
    return View(
        phase=mech.phase,
        paused=mech.paused,
        title=mech.title,
        unit=mech.unit,
        players={},
        subsystems=mech.subsystems,
        offers=[],
        times=mech.times,
        deadline=mech.deadline,
        left_ms=mech.left_ms,
        warnings=mech.warnings,
        landscape=mech.landscape,
        repair=mech.repair,
        attempts=mech.attempts,
        on=mech.on,
        parting=mech.parting,
        outcome=mech.outcome,
    )


def _card(seat: Seat) -> RepairCard:
    """The mech's own, but for the notes that speak to the mech."""
    view = seat.view
    assert view.times
    card = repair_card(seat, view.times)
    if view.repair and view.repair.stage != "working":
        note = "Diagnostics come next." if view.repair.stage == "due" else "The pilot rolls next."
        return replace(card, note=note)
    return card


def _side(state: State, seat: str) -> Side:
    """Each player's name for the other is a secret until they have woken to say it."""
    player, namer = state.players.get(seat), OTHER[seat]
    name = state.calls_other.get(namer) if namer in state.awake else None
    caption = f"{seat}, played by {player}" if player and name else seat
    return Side(caption, name or player or "· · ·", _note(state, seat))


def _note(state: State, seat: str) -> str:
    if state.phase != "running" or state.departures:
        return ""
    if seat not in state.awake and seat in state.players:
        return "Eyes closed."
    if seat == MECH:
        return "Sees everything, and cannot move."
    return "Can see the clock now." if HUD in state.on else "Cannot see the clock, or the odds."


def _interval(state: State) -> Interval | None:
    if state.phase == "lobby":
        warnings = f"Content warnings: {content_warnings(state.scenario)}."
        wait = "The pilot cannot see the clock or the odds. Do not tell them."
        return Interval("Before the dark", (_PREMISE, wait), (warnings, CREDIT))
    if state.phase == "running":
        return Interval(_PARTINGS[state.departures[0]]) if state.departures else None
    if not (outcome := state.outcome):
        return Interval(in_brief(None))
    ending = state.scenario.passage(f"ending_{outcome.pilot}_{outcome.mech}")
    quiet = 0 if state.unsealed else QUIET_MS
    return Interval(in_brief(outcome), tuple(ending.split("\n\n")), (CREDIT,), quiet)
