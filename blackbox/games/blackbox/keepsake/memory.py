"""A finished game, gathered into the few things that are worth remembering."""

from collections.abc import Sequence
from dataclasses import dataclass, field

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
        """What the roll needed, and whether it succeeded."""
        if self.needless:
            return "It was already working."
        outcome = "It worked." if self.verdict == "working" else "It failed."
        return f"It needed {self.subsystem.probability or 0} or less. {outcome}"


@dataclass
class Instant:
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
    moments: list[Instant] = field(default_factory=list)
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
    memory = Memory(State(), story.lines, story.closing)
    for entry in log:
        before, memory.state = memory.state, apply(memory.state, entry)
        _note_work_and_marks(memory, before, entry)
        if before.phase != "ended" and memory.state.phase != "lobby":
            if not memory.moments or memory.end != entry.at:
                memory.moments.append(Instant(entry.at, before, []))
            memory.moments[-1].state = before if memory.state.phase == "ended" else memory.state
            memory.moments[-1].said += narrate(before, entry)
    return memory


def _note_work_and_marks(memory: Memory, before: State, entry: Entry[e.Event]) -> None:
    if before.repair:
        memory.work[-1].ended = entry.at
    match entry.event:
        case e.RepairStarted(id):
            needless = before.status(before.scenario[id]) == "WORKING"
            memory.work.append(Work(before.scenario[id], entry.at, entry.at, needless))
        case e.Rolled() as rolled if before.repair:
            memory.work[-1].rolled = rolled
        case e.Switched(subsystem, True):
            if SWITCHES[subsystem].mark not in (word for _, word in memory.marks):
                memory.marks.append((entry.at, SWITCHES[subsystem].mark))
        case e.PilotEjected() | e.PilotRan() | e.MechUploaded():
            memory.marks.append((entry.at, _DEPARTURES[type(entry.event)]))
        case e.GameStopped():
            memory.marks.append((entry.at, "ended"))
