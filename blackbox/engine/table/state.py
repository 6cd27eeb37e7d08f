"""What a table's events fold to. Every part is bounded, so no step slows as the log grows."""

from msgspec import Struct
from msgspec.structs import replace

from blackbox.engine.table.changes import Document, changed
from blackbox.engine.table.messages import (
    Answered,
    Asked,
    Began,
    Changed,
    Edited,
    Event,
    Finished,
    Input,
    LimitsSet,
    ListenersSet,
    Noted,
    Paused,
    PlayersSet,
    PortraitsSet,
    Restated,
    Resumed,
    Rolled,
    Said,
    SceneShown,
    ScenesPrepared,
    TableNamed,
    Undone,
)
from blackbox.engine.table.view import RECENT_LINES, Limit, LogLine, Scene, Tool
from blackbox.engine.table.whispers import Heard, Whispers

UNDO_DEPTH = 100


def line_of(said: Said, number: int, gm: bool) -> LogLine | None:
    """As the GM reads it, or the players, or a whisper's listeners. Nothing if it is not told."""
    text, roll = said.text, said.roll
    if gm or said.between:
        text, roll = said.secret or text, said.secret_roll or roll
    if not text:
        return None
    return LogLine(
        number,
        text,
        said.heading,
        said.tone,
        said.sound,
        secret=not said.text,
        lasting=said.lasting,
        when=said.when,
        roll=roll,
        moment=said.moment,
        whisper=bool(said.between),
    )


class Feed(Struct, frozen=True):
    """The recent log. The players have their own, where a secret leaves not even a gap."""

    lines: tuple[LogLine, ...] = ()
    standing: int = 0
    """How many lines, recent or not, undo could still strike."""

    @property
    def count(self) -> int:
        return self.lines[-1].number if self.lines else 0

    def add(self, said: Said, gm: bool) -> "Feed":
        line = line_of(said, self.count + 1, gm)
        if line is None:
            return self
        return Feed((*self.lines, line)[-RECENT_LINES:], self.standing + (not said.lasting))

    def strike(self, count: int) -> "Feed":
        live = [line.number for line in self.lines if not (line.lasting or line.struck)]
        struck = live[::-1][:count]
        lines = (
            replace(each, struck=True) if each.number in struck else each for each in self.lines
        )
        return Feed(tuple(lines), self.standing - count)


class Open(Struct, frozen=True):
    """The action in progress: enough to run it again from its start."""

    began: Began
    before: Document
    inputs: tuple[Input, ...] = ()
    said: int = 0
    asked: Asked | None = None


class Checkpoint(Struct, frozen=True):
    """The table as it was before a step, for undo to go back to."""

    game: Document
    open: Open | None
    standing: int
    gm_standing: int
    step: int
    told: str = ""
    """The first line that the players saw of the step. Undo names the step by it."""
    gm_told: str = ""


class TableState(Struct, frozen=True):
    game: Document = {}
    open: Open | None = None
    history: tuple[Checkpoint, ...] = ()
    questions: int = 0
    steps: int = 0
    """How many there have been, undone or not, so that no two share a number."""
    feed: Feed = Feed()
    gm_feed: Feed = Feed()
    whispers: Whispers = Whispers()
    begun: bool = False

    # Undo does not change the fields below.
    names: dict[str, str] = {}
    typing: tuple[str, ...] = ()
    tapping: tuple[str, ...] = ()
    pause: Tool | None = None
    care: int = 0
    """How often a safety tool has been used."""
    limits: tuple[Limit, ...] = ()
    name: str = ""
    notes: dict[str, Noted] = {}
    scene: Scene | None = None
    prepared: tuple[Scene, ...] = ()
    portraits: dict[str, str] = {}

    @property
    def players(self) -> PlayersSet:
        return PlayersSet(self.names, self.typing, self.tapping)

    @property
    def asked(self) -> Asked | None:
        return self.open.asked if self.open else None


def fold(state: TableState, event: Event) -> TableState:
    match event:
        case Changed():
            return replace(state, game=changed(state.game, event.changes))
        case Said() if event.between:
            return _whispered(state, event, event.between)
        case Said():
            return _said(state, event)
        case Began():
            return replace(_marked(state), open=Open(event, state.game), begun=True)
        case Rolled():
            return _given(state, event)
        case Edited():
            return _given(_marked(state), event)
        case Answered():
            # Once a question is answered, edits made during it are undone with the whole action.
            history = tuple(point for point in state.history if point.open is None)
            return _given(replace(state, history=history), event)
        case Asked():
            action = replace(_action(state), asked=event)
            return replace(state, open=action, questions=max(state.questions, event.id))
        case Finished():
            return replace(state, open=None)
        case Undone():
            return replace(
                state,
                open=state.history[-1].open if state.history else None,
                history=state.history[:-1],
                feed=state.feed.strike(event.lines),
                gm_feed=state.gm_feed.strike(event.lines + event.secret_lines),
            )
        case Paused():
            return replace(state, pause=event.tool, care=state.care + (event.tool != "break"))
        case Resumed():
            return replace(state, pause=None)
        case LimitsSet():
            return replace(state, limits=event.limits)
        case PlayersSet():
            return replace(state, names=event.names, typing=event.typing, tapping=event.tapping)
        case ListenersSet():
            return replace(state, whispers=state.whispers.among(event))
        case SceneShown():
            return replace(state, scene=event.scene)
        case ScenesPrepared():
            return replace(state, prepared=event.scenes)
        case PortraitsSet():
            return replace(state, portraits=event.pictures)
        case TableNamed():
            return replace(state, name=event.name)
        case Noted():
            notes = {**state.notes, event.subject: event}
            if not (event.text or event.jotted):
                del notes[event.subject]
            return replace(state, notes=notes)
        case Restated(questions, care, pause):
            kept = TableState(state.game, feed=state.feed, gm_feed=state.gm_feed, begun=True)
            return replace(
                kept, whispers=state.whispers, questions=questions, care=care, pause=pause
            )


def _action(state: TableState) -> Open:
    if state.open is None:
        raise LookupError("no action is open")
    return state.open


def _marked(state: TableState) -> TableState:
    step = state.steps + 1
    point = Checkpoint(state.game, state.open, state.feed.standing, state.gm_feed.standing, step)
    return replace(state, steps=step, history=(*state.history, point)[-UNDO_DEPTH:])


def _given(state: TableState, given: Input) -> TableState:
    action = _action(state)
    return replace(state, open=replace(action, inputs=(*action.inputs, given)))


def _whispered(state: TableState, said: Said, between: tuple[int, int]) -> TableState:
    if (line := line_of(said, 0, gm=False)) is None:
        return state
    heard = Heard(line, state.feed.count, state.gm_feed.count)
    return replace(state, whispers=state.whispers.add(heard, between))


def _said(state: TableState, said: Said) -> TableState:
    full = said.secret or said.text
    feed, gm_feed = state.feed.add(said, gm=False), state.gm_feed.add(said, gm=True)
    state = replace(state, feed=feed, gm_feed=gm_feed)
    if said.lasting or state.open is None:
        return state
    latest = tuple(
        replace(point, told=point.told or said.text, gm_told=point.gm_told or full)
        for point in state.history[-1:]
    )
    action = replace(state.open, said=state.open.said + 1)
    return replace(state, open=action, history=state.history[:-1] + latest)
