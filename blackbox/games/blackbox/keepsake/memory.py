"""A finished game, gathered into the few things that are worth remembering."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce

from blackbox.engine.chronicle import Line
from blackbox.engine.clock import Millis
from blackbox.engine.rules import Entry
from blackbox.games.blackbox import events as e
from blackbox.games.blackbox.chronicle import tell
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


@dataclass
class Memory:
    state: State
    lines: Sequence[Line]
    ending: Sequence[str]
    work: list[Work] = field(default_factory=list)
    marks: list[tuple[Millis, str]] = field(default_factory=list)

    def name(self, seat: str) -> str:
        """What the other called them."""
        return self.state.calls_other.get(OTHER[seat]) or f"the {seat}"

    def player(self, seat: str) -> str:
        return self.state.players.get(seat) or f"the {seat}'s player"


def remember(log: Sequence[Entry[e.Event]]) -> Memory:
    story = tell([entry for entry in log if not isinstance(entry.event, _TABLE_TALK)])
    memory = Memory(reduce(apply, log, State()), story.lines, story.closing)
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
