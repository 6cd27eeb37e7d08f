"""A finished game, gathered into the few things that are worth remembering."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import accumulate, pairwise

from blackbox.engine.chronicle import Line
from blackbox.engine.clock import Millis
from blackbox.engine.rules import Entry
from blackbox.games.blackbox import events as e
from blackbox.games.blackbox.chronicle import BOTH, narrate, tell
from blackbox.games.blackbox.effects import SWITCHES
from blackbox.games.blackbox.scenario import Subsystem
from blackbox.games.blackbox.state import OTHER, State, apply

_DEPARTURES = {e.PilotEjected: "ejected", e.PilotRan: "ran", e.MechUploaded: "uploaded"}
_TABLE_TALK = (e.Paused, e.WentByVoice, e.MechWentByVoice, e.LastWordsSealed, e.LineKept)
"""True of the evening, but no part of the story."""


@dataclass
class Work:
    """The time that went into one repair."""

    subsystem: Subsystem
    begun: Millis
    ended: Millis
    needless: bool
    """The subsystem was working already."""
    rolled: e.Rolled | None = None

    @property
    def verdict(self) -> str:
        if self.rolled is None:
            return "unfinished"
        return "working" if self.rolled.working else "failed"

    @property
    def result(self) -> str:
        """Of its roll."""
        if self.needless:
            return "It was already working."
        outcome = "It worked." if self.verdict == "working" else "It failed."
        return f"It needed {self.subsystem.probability or 0} or less. {outcome}"


@dataclass
class Moment:
    """An instant of play at which something happened."""

    at: Millis
    state: State
    """Just after it. The last moment keeps the state from just before the end."""
    said: list[tuple[str, str]]
    """Sentences, each with who knew it at the time."""

    @property
    def caption(self) -> str:
        return " ".join(
            words if known_to == BOTH else f"{words[:-1]} ({known_to} only)."
            for words, known_to in self.said
        )


@dataclass
class Memory:
    state: State
    lines: Sequence[Line]
    ending: Sequence[str]
    moments: list[Moment]
    work: list[Work] = field(default_factory=list)
    marks: list[tuple[Millis, str]] = field(default_factory=list)

    @property
    def end(self) -> Millis:
        return self.moments[-1].at if self.moments else 0

    @property
    def runs(self) -> tuple[Millis, ...]:
        """When each run of play began, and then the end. Empty unless its voices were recorded."""
        return (0, *self.state.resumes, self.end) if self.state.recorded else ()

    def name(self, seat: str) -> str:
        """What the other called them."""
        return self.state.calls_other.get(OTHER[seat]) or f"the {seat}"

    def player(self, seat: str) -> str:
        return self.state.players.get(seat) or f"the {seat}'s player"


def remember(log: Sequence[Entry[e.Event]]) -> Memory:
    story = tell([entry for entry in log if not isinstance(entry.event, _TABLE_TALK)])
    memory = Memory(reduce(apply, log, State()), story.lines, story.closing, _moments(log))
    state = State()
    for entry in log:
        if state.repair:
            memory.work[-1].ended = entry.at
        match entry.event:
            case e.RepairStarted(id):
                needless = state.status(state.scenario[id]) == "WORKING"
                memory.work.append(Work(state.scenario[id], entry.at, entry.at, needless))
            case e.Rolled() as rolled if state.repair:
                memory.work[-1].rolled = rolled
            case e.Switched(subsystem, True):
                if SWITCHES[subsystem].mark not in (word for _, word in memory.marks):
                    memory.marks.append((entry.at, SWITCHES[subsystem].mark))
            case e.PilotEjected() | e.PilotRan() | e.MechUploaded():
                memory.marks.append((entry.at, _DEPARTURES[type(entry.event)]))
            case e.GameStopped():
                memory.marks.append((entry.at, "ended"))
        state = apply(state, entry)
    return memory


def _moments(log: Sequence[Entry[e.Event]]) -> list[Moment]:
    moments: dict[Millis, Moment] = {}
    states = accumulate(log, apply, initial=State())
    for entry, (before, after) in zip(log, pairwise(states), strict=True):
        if before.phase != "ended" and after.phase != "lobby":
            moment = moments.setdefault(entry.at, Moment(entry.at, before, []))
            moment.state = before if after.phase == "ended" else after
            moment.said += narrate(before, entry)
    return list(moments.values())
