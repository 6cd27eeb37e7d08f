"""The whole truth about a game, as the fold of its events.

lobby ── start ──> running ── zero, or either player ends it ──> ended ── again ──> lobby
a repair:  working ── time ──> due ── "running diagnostics" ──> diagnosed ── roll ──> an attempt
"""

from datetime import datetime
from typing import Literal, TypeAlias, TypeVar, assert_never

from msgspec import Struct
from msgspec.structs import replace

from blackbox.engine.clock import Millis
from blackbox.engine.presence import Presence
from blackbox.engine.rules import Entry
from blackbox.games.blackbox import events as e
from blackbox.games.blackbox.scenario import HUD, STANDARD, Scenario, Status, Subsystem

MECH, PILOT = "mech", "pilot"
OTHER = {MECH: PILOT, PILOT: MECH}

Value = TypeVar("Value")
Phase: TypeAlias = Literal["lobby", "running", "ended"]
RepairStage: TypeAlias = Literal["working", "due", "diagnosed"]
Departure: TypeAlias = Literal["ejected", "ran", "uploaded"]


class Repair(Struct, frozen=True):
    subsystem: str
    ends_at: Millis
    stage: RepairStage = "working"


class Attempt(Struct, frozen=True):
    subsystem: str
    roll: int
    typed: bool
    working: bool
    reported: bool = False


class Outcome(Struct, frozen=True):
    pilot: e.PilotFate
    mech: e.MechFate


class Finished(Struct, frozen=True):
    """A game that has ended. It belongs to those who played it, wherever they sit later."""

    title: str
    played: datetime | None
    outcome: Outcome | None
    people: dict[str, str]


class State(Struct, frozen=True):
    scenario: Scenario = STANDARD
    phase: Phase = "lobby"
    played: datetime | None = None

    players: dict[str, str] = {}
    """The seats that are taken, each with its player's own name, which may be empty."""
    people: dict[str, str] = {}
    """The id of the person in each seat that is taken."""
    seatings: int = 0
    calls_other: dict[str, str] = {}
    ready: frozenset[str] = frozenset()
    awake: frozenset[str] = frozenset()
    by_voice: bool = False
    """The pilot has no screen."""
    mech_by_voice: bool = False

    would_admit: frozenset[str] = frozenset()
    audience: bool = False
    """It stays for the next game, and leaves when somebody who has not agreed to it sits down."""

    pause: e.PauseCause | None = None
    lost_ms: Millis = 0
    would_resume: frozenset[str] = frozenset()

    voices: frozenset[str] = frozenset()
    """The seats that agree to a recording of their voices."""
    resumes: tuple[Millis, ...] = ()
    """While the voices are recorded, the game time at which each pause ended."""
    withdrawn: tuple[datetime, ...] = ()
    """The dates of this room's games whose voices must be erased."""

    repair: Repair | None = None
    attempts: tuple[Attempt, ...] = ()
    repaired: frozenset[str] = frozenset()
    on: frozenset[str] = frozenset()

    departures: tuple[Departure, ...] = ()
    """In order. The first is the parting; a second is known only to whoever made it."""
    clear_at: Millis | None = None
    outcome: Outcome | None = None

    last_words: dict[str, str] = {}
    final: frozenset[str] = frozenset()
    """The seats whose last words can no longer be changed, and so may be read."""
    unsealed: frozenset[str] = frozenset()
    """The seats that have gone beyond the ending."""
    kept: dict[str, str] = {}
    """Each seat's line from the debrief."""
    would_share: frozenset[str] = frozenset()
    """The seats that allow last words on the picture card."""
    again: dict[str, bool] = {}
    """The seats that would play again, and whether each would swap."""
    lone_swap: bool = False
    """Only one of them asked for this game to be swapped, and the seats have not changed since."""
    finished: tuple[Finished, ...] = ()
    """Every game that has ended in this room, this one included."""

    @property
    def earlier_games(self) -> int:
        return len(self.finished) - (self.phase == "ended")

    @property
    def recorded(self) -> bool:
        """Whether the game began with both agreed to record their voices, and they still are."""
        return self.played is not None and self.voices == OTHER.keys()

    def seat_in(self, game: Finished, seat: str) -> str | None:
        """Where the person who is now in this seat sat in that game, if they played it."""
        person = self.people.get(seat)
        return next((then for then, each in game.people.items() if each == person), None)

    def newcomer(self, seat: str) -> bool:
        """Whether this seat's person sat down after the game had ended."""
        return self.phase == "ended" and self.seat_in(self.finished[-1], seat) != seat

    def may_read_theirs(self, seat: str) -> bool:
        return seat in self.unsealed and OTHER[seat] in self.final

    def status(self, subsystem: Subsystem) -> Status:
        return "WORKING" if subsystem.id in self.repaired else subsystem.status

    def gone(self, seat: str) -> bool:
        if seat == MECH:
            return "uploaded" in self.departures
        return "ejected" in self.departures or "ran" in self.departures

    def sees_diagnostic(self, seat: str) -> bool:
        """BB-5, BB-14."""
        return seat == MECH or (HUD in self.on and not self.gone(PILOT))

    def must_agree(self, present: frozenset[str]) -> frozenset[str]:
        """Whose word starts or resumes play. By voice, one player gives the other's."""
        if self.mech_by_voice:
            return frozenset({PILOT})
        spoken_for = self.by_voice and PILOT not in Presence.of(present).watching
        return frozenset({MECH} if spoken_for else OTHER)


def apply(state: State, entry: Entry[e.Event]) -> State:
    match entry.event:
        case e.ScenarioChosen(scenario):
            return replace(state, scenario=scenario, ready=frozenset())
        case e.SeatTaken(seat, name, person):
            # An event with no person is of whoever has the seat already, or else of a newcomer.
            person = person or state.people.get(seat) or f"#{state.seatings}"
            stranger = state.phase == "lobby" and person != state.people.get(seat)
            return replace(
                state,
                voices=frozenset() if stranger else state.voices,
                players={**state.players, seat: name},
                people={**state.people, seat: person},
                seatings=state.seatings + 1,
                audience=state.audience and person == state.people.get(seat),
                by_voice=state.by_voice and seat != PILOT,
                mech_by_voice=state.mech_by_voice and seat != MECH,
            )
        case e.SeatFreed(seat):
            return _vacate(state, seat)
        case e.SeatsSwapped():
            return _new_lobby(state, swapped=True)
        case e.OtherNamed(seat, name):
            return replace(state, calls_other={**state.calls_other, seat: name})
        case e.ReadinessChanged(seat, ready):
            return replace(state, ready=_with(state.ready, seat, ready))
        case e.VoicesAgreed(seat):
            return replace(state, voices=state.voices | {seat})
        case e.VoicesWithdrawn(seat):
            erased = (state.played,) if state.recorded and state.played else ()
            return replace(state, voices=state.voices - {seat}, withdrawn=state.withdrawn + erased)
        case e.WentByVoice():
            return replace(state, by_voice=True)
        case e.MechWentByVoice():
            return replace(state, mech_by_voice=True)
        case e.CountdownStarted(date):
            return replace(state, phase="running", played=date)
        case e.Woke(seat):
            return replace(state, awake=state.awake | {seat})
        case e.Paused(cause, lost_ms):
            return replace(state, pause=cause, lost_ms=lost_ms, would_resume=frozenset())
        case e.ResumeAgreed(seat):
            return replace(state, would_resume=state.would_resume | {seat})
        case e.Resumed():
            resumes = (*state.resumes, entry.at) if state.recorded else ()
            return replace(state, pause=None, would_resume=frozenset(), resumes=resumes)
        case e.RepairStarted(subsystem, ends_at):
            return replace(state, repair=Repair(subsystem, ends_at))
        case e.RepairAborted():
            return replace(state, repair=None)
        case e.RepairCameDue():
            return _at_stage(state, "due")
        case e.DiagnosticsCalled():
            return _at_stage(state, "diagnosed")
        case e.Rolled(subsystem, value, typed, working):
            attempts = (*state.attempts, Attempt(subsystem, value, typed, working))
            repaired = state.repaired | {subsystem} if working else state.repaired
            return replace(state, repair=None, attempts=attempts, repaired=repaired)
        case e.Reported():
            reported = replace(state.attempts[-1], reported=True)
            return replace(state, attempts=(*state.attempts[:-1], reported))
        case e.Switched(subsystem, on):
            return replace(state, on=_with(state.on, subsystem, on))
        case e.PilotEjected():
            return _depart(state, "ejected")
        case e.PilotRan(clear_at):
            return replace(_depart(state, "ran"), clear_at=clear_at)
        case e.MechUploaded():
            return _depart(state, "uploaded")
        case e.CoreExploded(pilot, mech):
            return _finish(state, Outcome(pilot, mech))
        case e.GameStopped():
            return _finish(state, None)
        case e.LastWordsSealed(seat, text):
            return replace(state, last_words={**state.last_words, seat: text})
        case e.LastWordsOpened(seat):
            return replace(state, final=state.final | {seat})
        case e.Unsealed(seat):
            return replace(state, unsealed=state.unsealed | {seat}, final=state.final | {seat})
        case e.LineKept(seat, text):
            return replace(state, kept={**state.kept, seat: text})
        case e.WordsShared(seat, agreed):
            return replace(state, would_share=_with(state.would_share, seat, agreed))
        case e.AudienceAgreed(seat, admitted):
            return replace(state, would_admit=state.would_admit | {seat}, audience=admitted)
        case e.AudienceShutOut():
            return replace(state, would_admit=frozenset(), audience=False)
        case e.AgainAsked(seat, swap):
            return replace(state, again={**state.again, seat: swap})
        case e.AgainWithdrawn(seat):
            return replace(state, again=_without(state.again, seat))
        case e.BeganAgain(swapped, lone_swap):
            return replace(_new_lobby(state, swapped), lone_swap=lone_swap)
        case _:
            assert_never(entry.event)


def _with(members: frozenset[str], member: str, included: bool) -> frozenset[str]:
    return members | {member} if included else members - {member}


def _without(by_seat: dict[str, Value], seat: str) -> dict[str, Value]:
    return {key: value for key, value in by_seat.items() if key != seat}


def _finish(state: State, outcome: Outcome | None) -> State:
    finished = (
        *state.finished,
        Finished(state.scenario.title, state.played, outcome, state.people),
    )
    return replace(
        state, phase="ended", repair=None, pause=None, outcome=outcome, finished=finished
    )


def _new_lobby(state: State, swapped: bool) -> State:
    players, people = (
        {OTHER[seat] if swapped else seat: value for seat, value in by_seat.items()}
        for by_seat in (state.players, state.people)
    )
    return State(
        state.scenario,
        players=players,
        people=people,
        seatings=state.seatings,
        finished=state.finished,
        withdrawn=state.withdrawn,
        would_admit=frozenset(OTHER[seat] if swapped else seat for seat in state.would_admit),
        audience=state.audience,
    )


def _vacate(state: State, seat: str) -> State:
    # In mid-game it is the same player who comes back, with a new token.
    names = _without(state.calls_other, seat) if state.phase == "lobby" else state.calls_other
    return replace(
        state,
        players=_without(state.players, seat),
        people=_without(state.people, seat),
        again=_without(state.again, seat),
        lone_swap=False,
        ready=state.ready - {seat},
        voices=frozenset() if state.phase == "lobby" else state.voices,
        would_admit=state.would_admit - {seat},
        audience=False,
        would_resume=state.would_resume - {seat},
        calls_other=names,
    )


def _at_stage(state: State, stage: RepairStage) -> State:
    return replace(state, repair=state.repair and replace(state.repair, stage=stage))


def _depart(state: State, how: Departure) -> State:
    return replace(state, departures=(*state.departures, how), repair=None)
