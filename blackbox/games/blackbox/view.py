"""All that one seat may know. A field at its default is left off the wire."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from msgspec import Struct

from blackbox.engine.clock import Clock, Millis
from blackbox.engine.line import DEAD, LineEnd
from blackbox.engine.presence import MOST_LOST, Presence
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox import prose
from blackbox.games.blackbox.afterword import may_open, still_writing
from blackbox.games.blackbox.briefing import briefing
from blackbox.games.blackbox.effects import EFFECTS, SWITCHES
from blackbox.games.blackbox.events import PauseCause
from blackbox.games.blackbox.objections import Objection, objection
from blackbox.games.blackbox.scenario import STANDARD, Group, Status, Subsystem
from blackbox.games.blackbox.scenarios import content_warnings, shipped_as
from blackbox.games.blackbox.state import (
    MECH,
    OTHER,
    PILOT,
    Departure,
    Outcome,
    Phase,
    Repair,
    RepairStage,
    State,
)


class Seen(Struct, frozen=True, omit_defaults=True): ...


class SeenSubsystem(Seen, frozen=True):
    id: str
    name: str
    group: Group | None = None
    status: Status | None = None
    probability: int | None = None
    reachable: bool = False
    purpose: str = ""


class SeenRepair(Seen, frozen=True):
    subsystem: str
    stage: RepairStage
    deadline: Millis | None = None
    left_ms: Millis | None = None
    spare_ms: Millis | None = None
    """What the countdown will read when the repair is done. Above 0, or it cannot finish."""


class SeenAttempt(Seen, frozen=True):
    subsystem: str
    roll: int
    typed: bool
    reported: bool
    verdict: Literal["working", "failed"] | None = None


class SeenPlayer(Seen, frozen=True):
    name: str
    present: bool
    ready: bool
    quiet: bool = False
    """Their screen is off."""


class Times(Seen, frozen=True):
    countdown_ms: Millis
    repair_ms: Millis
    run_ms: Millis


class Afterword(Seen, frozen=True):
    """What follows `unsealed` is withheld until this seat has gone beyond the ending."""

    written: str = ""
    final: bool = False
    """This seat can write no more."""
    unsealed: bool = False
    theirs: str = ""
    awaited: bool = False
    """The other has last words that are not final yet."""
    lingering: bool = False
    """The other is here, and has yet to go beyond the ending."""
    again: dict[str, bool] = {}
    kept: dict[str, str] = {}
    sharing: tuple[str, ...] = ()
    """The seats that allow last words on the picture card."""


class SeenAudience(Seen, frozen=True):
    agreed: tuple[str, ...] = ()
    admitted: bool = False
    watching: int = 0
    code: str = ""
    """Of the audience's link. It shows the clock, so only the mech is given it."""


_NO_AUDIENCE = SeenAudience()


class SeenGame(Seen, frozen=True):
    """A finished game that this seat's person played."""

    number: int
    seat: str
    title: str
    outcome: Outcome | None = None


class SeenVoices(Seen, frozen=True):
    agreed: tuple[str, ...] = ()
    played: datetime | None = None
    """The game's date, if its voices are recorded."""
    run: int = 0
    """How many pauses have ended."""
    since: Millis | None = None
    """The instant of Begin or of the last Go on, which the pilot saw. None on a stopped clock."""
    erased: bool = False
    withdrawn: tuple[datetime, ...] = ()


class View(Seen, frozen=True):
    phase: Phase
    paused: bool
    title: str
    unit: str
    players: dict[str, SeenPlayer]
    subsystems: list[SeenSubsystem]
    offers: list[c.Command]
    """Commands that would be accepted now, leaving out those that need typing."""

    calls_other: str = ""
    by_voice: bool = False
    mech_by_voice: bool = False
    awake: bool = False
    passage: str = ""
    """What there is to read: the introduction, the waking, or the epilogue."""
    custom: bool = False
    """In the lobby: this is not the standard game."""
    shipped: str = ""
    """In the lobby: the id of the scenario, if it comes with the program."""
    lone_swap: bool = False
    """In the lobby: only one player asked for this game to be swapped, so it was not."""
    content_warnings: str = ""
    """In the lobby."""
    may_free: bool = False
    """In the lobby: the other player is away, and does not own the room."""
    briefing: str = ""
    """In the lobby, by voice: all that a player with no screen needs, to paste into a chat."""
    their_waking: str = ""
    """In the silence, by voice: theirs to read, now that it has begun."""
    pause_cause: PauseCause | None = None
    lost_ms: Millis = 0
    waiting_for: tuple[str, ...] = ()
    line: dict[str, LineEnd] | None = None
    """Each seat's end of the call. None where no relay can carry one."""
    voices: SeenVoices | None = None

    times: Times | None = None
    deadline: Millis | None = None
    left_ms: Millis | None = None
    """The countdown while it stands still. While it runs, there is `deadline`."""
    warnings: tuple[str, ...] = ()
    landscape: bool = True
    moments: dict[str, str] = {}
    """This seat's lines of `prose.MOMENTS`, where the scenario has its own."""
    prompts: tuple[str, ...] = ()
    """In play: the scenario's own, for this seat."""
    repair: SeenRepair | None = None
    attempts: tuple[SeenAttempt, ...] = ()
    on: tuple[str, ...] = ()

    parting: Departure | None = None
    departed: Departure | None = None
    """How this seat left, if it has."""
    outcome: Outcome | None = None
    afterword: Afterword | None = None
    earlier_games: int = 0
    games: tuple[SeenGame, ...] = ()
    audience: SeenAudience = _NO_AUDIENCE

    def subsystem(self, subsystem_id: str) -> SeenSubsystem:
        return next(each for each in self.subsystems if each.id == subsystem_id)


def view_for(state: State, seat: str, clock: Clock, present: frozenset[str]) -> View:
    scenario = state.scenario
    informed = state.sees_diagnostic(seat)
    lobby, running = state.phase == "lobby", state.phase == "running"
    deadline, left = _timer(clock, scenario.countdown) if informed and running else (None, None)
    agreed = state.would_resume if state.pause else state.ready
    presence, other = Presence.of(present), OTHER[seat]
    alone = state.by_voice if seat == MECH else state.mech_by_voice
    asleep = running and seat not in state.awake
    undecided = state.pause or lobby
    known = (each for each in scenario.subsystems if informed or each.reachable)
    return View(
        phase=state.phase,
        paused=state.pause is not None,
        title=scenario.title,
        unit=scenario.unit,
        players={
            each: SeenPlayer(
                name, each in present, ready=each in state.ready, quiet=each in presence.quiet
            )
            for each, name in state.players.items()
        },
        subsystems=[_subsystem(state, seat, each, informed) for each in known],
        offers=_offers(state, seat, present),
        calls_other=state.calls_other.get(seat, ""),
        by_voice=state.by_voice,
        mech_by_voice=state.mech_by_voice,
        awake=seat in state.awake,
        passage=_passage(state, seat),
        custom=lobby and scenario != STANDARD,
        shipped=shipped_as(scenario) if lobby else "",
        lone_swap=lobby and state.lone_swap,
        content_warnings=content_warnings(scenario) if lobby else "",
        may_free=lobby and other in state.players.keys() - present - {presence.plan.owner},
        briefing=briefing(scenario, other) if lobby and alone else "",
        their_waking=scenario.passage(f"{other}_waking") if asleep and alone else "",
        pause_cause=state.pause,
        lost_ms=_lost(state, informed),
        waiting_for=tuple(sorted(state.must_agree(present) - agreed)) if undecided else (),
        line=None if presence.ends is None else dict(sorted(presence.ends.items())),
        voices=_voices(state, clock) if state.voices or state.withdrawn else None,
        times=Times(countdown_ms=scenario.countdown, repair_ms=scenario.repair, run_ms=scenario.run)
        if informed or lobby
        else None,
        deadline=deadline,
        left_ms=left,
        warnings=tuple(map(scenario.passage, prose.WARNINGS)) if informed else (),
        landscape=scenario.landscape,
        moments={
            key: scenario.text[key]
            for key in prose.MOMENTS
            if running and key in scenario.text and key.startswith(seat)
        },
        prompts=getattr(scenario.prompts, seat) if running else (),
        repair=_repair(state, seat, state.repair, clock) if state.repair else None,
        attempts=tuple(
            SeenAttempt(
                subsystem=each.subsystem,
                roll=each.roll,
                typed=each.typed,
                reported=each.reported,
                verdict=("working" if each.working else "failed")
                if informed or each.reported
                else None,
            )
            for each in state.attempts
        ),
        on=tuple(each for each in SWITCHES if each in state.on),
        parting=state.departures[0] if state.departures else None,
        departed=next(
            (how for how in state.departures if (how == "uploaded") == (seat == MECH)), None
        ),
        outcome=state.outcome,
        afterword=_afterword(state, seat, present),
        earlier_games=state.earlier_games,
        games=() if running else tuple(_games(state, seat)),
        audience=_audience(state, seat, presence),
    )


def _audience(state: State, seat: str, presence: Presence) -> SeenAudience:
    if not state.would_admit:
        return _NO_AUDIENCE
    code = presence.plan.watch_code if state.audience and seat == MECH else ""
    return SeenAudience(tuple(sorted(state.would_admit)), state.audience, presence.audience, code)


def _voices(state: State, clock: Clock) -> SeenVoices:
    run_began = state.resumes[-1] if state.resumes else 0
    return SeenVoices(
        agreed=tuple(sorted(state.voices)),
        played=state.played if state.recorded else None,
        run=len(state.resumes),
        since=clock.instant_of(run_began) if state.recorded else None,
        erased=state.played in state.withdrawn,
        withdrawn=state.withdrawn,
    )


def _games(state: State, seat: str) -> Iterator[SeenGame]:
    for number, game in enumerate(state.finished, 1):
        if then := state.seat_in(game, seat):
            yield SeenGame(number, then, game.title, game.outcome)


def _afterword(state: State, seat: str, present: frozenset[str]) -> Afterword | None:
    if state.phase != "ended" and not state.departures:
        return None
    newcomer, other = state.newcomer(seat), OTHER[seat]
    words = {} if newcomer else state.last_words
    if seat not in state.unsealed:
        return Afterword(words.get(seat, ""), final=newcomer or seat in state.final)
    return Afterword(
        words.get(seat, ""),
        final=True,
        unsealed=True,
        theirs=words.get(other, "") if state.may_read_theirs(seat) else "",
        awaited=still_writing(state, other) and not newcomer,
        lingering=other in present and other not in state.unsealed and other not in state.again,
        again=state.again,
        kept={} if newcomer else state.kept,
        sharing=tuple(sorted(state.would_share)),
    )


def _lost(state: State, informed: bool) -> Millis:
    """Time is lost only to a repair that came due, which the pilot must not learn (BB-9)."""
    if state.pause not in ("link", "line"):
        return 0
    most = MOST_LOST if state.pause == "link" else MOST_LOST + DEAD
    return state.lost_ms if informed or state.repair is None else most


def _timer(clock: Clock, ends_at: Millis) -> tuple[Millis | None, Millis | None]:
    """The instant at which it ends or, on a stopped clock, the time that is left."""
    deadline = clock.instant_of(ends_at)
    return deadline, max(ends_at - clock.held, 0) if deadline is None else None


def _subsystem(state: State, seat: str, subsystem: Subsystem, informed: bool) -> SeenSubsystem:
    return SeenSubsystem(
        id=subsystem.id,
        name=subsystem.name,
        reachable=subsystem.reachable,
        purpose=state.scenario.purpose(subsystem) if seat == PILOT else "",
        group=subsystem.group if informed else None,
        status=state.status(subsystem) if informed else None,
        probability=subsystem.probability if informed else None,
    )


def _repair(state: State, seat: str, repair: Repair, clock: Clock) -> SeenRepair:
    if not state.sees_diagnostic(seat):  # BB-9: the pilot learns nothing until the call.
        stage: RepairStage = "diagnosed" if repair.stage == "diagnosed" else "working"
        return SeenRepair(subsystem=repair.subsystem, stage=stage)
    deadline, left = _timer(clock, repair.ends_at)
    return SeenRepair(
        subsystem=repair.subsystem,
        stage=repair.stage,
        deadline=deadline,
        left_ms=left,
        spare_ms=state.scenario.countdown - repair.ends_at if seat == MECH else None,  # BB-12
    )


def _passage(state: State, seat: str) -> str:
    if state.outcome:
        return state.scenario.passage(f"ending_{state.outcome.pilot}_{state.outcome.mech}")
    if state.phase == "lobby":
        return state.scenario.passage(f"{seat}_introduction")
    if state.phase == "running" and seat not in state.awake:
        return state.scenario.passage(f"{seat}_waking")
    return ""


def _offers(state: State, seat: str, present: frozenset[str]) -> list[c.Command]:
    if state.phase == "ended":
        return list(_after_the_end(state, seat, present))
    candidates: list[c.Command] = [
        c.Ready(),
        c.NotReady(),
        c.Start(),
        c.PlayByVoice(),
        c.MechByVoice(),
    ]
    if state.phase == "running":
        candidates = [c.Pause(), c.Resume(), c.End(), c.PlayByVoice()]
        candidates += () if state.pause else _acts(state, seat)
    # By voice, the pilot enters what the mech does, and must not learn from an offer what works.
    allowed = (None, Objection.NOT_WORKING) if state.mech_by_voice else (None,)
    return [each for each in candidates if objection(state, seat, each, present) in allowed]


def _acts(state: State, seat: str) -> Iterator[c.Command]:
    subsystems = state.scenario.subsystems
    if seat == MECH or state.mech_by_voice:
        yield c.RunDiagnostics()
        if seat == MECH:
            yield c.Report()
        tried = {attempt.subsystem for attempt in state.attempts}
        for each in subsystems:
            if each.id in EFFECTS and (each.id in tried or each.status == "WORKING"):
                yield c.Deactivate(each.id) if each.id in state.on else c.Activate(each.id)
    yield from (c.AbortRepair(), c.Roll(), c.LeaveCockpit())
    if state.repair is None and (seat == PILOT or state.by_voice):
        yield from (c.StartRepair(each.id) for each in subsystems if each.reachable)


def _after_the_end(state: State, seat: str, present: frozenset[str]) -> Iterator[c.Command]:
    """Another game is offered only beyond the ending, though it is accepted from zero on."""
    if seat not in state.unsealed or may_open(state, seat, present):
        yield c.Unseal()
    if seat in state.unsealed:
        yield from [c.NotAgain()] if seat in state.again else (c.Again(), c.Again(swap=True))
