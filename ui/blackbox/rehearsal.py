"""One untimed repair and roll, on the real screens and by the real rules, with a stand-in."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from blackbox.engine.dice import secure_dice
from blackbox.engine.refusal import Refusal
from blackbox.engine.rules import Entry, Moment
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox import play
from blackbox.games.blackbox.scenario import HUD, STANDARD
from blackbox.games.blackbox.state import MECH, OTHER, State, apply
from ui.blackbox import actions
from ui.blackbox.scene import Stage
from ui.blackbox.scenes.cockpit import Cockpit
from ui.blackbox.scenes.console import Console
from ui.blackbox.soundtrack import Soundtrack
from ui.blackbox.still import StillSeat
from ui.desktop import keys
from ui.widgets.button import Button, Look
from ui.widgets.cue import Act, CueBar, CueLine
from ui.widgets.header import Header, page
from ui.widgets.layout import Grow, Pane
from ui.window.main import Window

# Even odds all round: seats can still be swapped, so a rehearsal must not teach the real ones.
_PRACTICE = replace(
    STANDARD,
    subsystems=tuple(
        replace(each, probability=50) if each.probability else each for each in STANDARD.subsystems
    ),
)


class _Step(NamedTuple):
    text: str
    label: str = ""
    stand_in: c.Command | None = None
    """What the other seat does when the player moves on. With no label, the move is their own."""


class _Practice(StillSeat):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.state, self.at = State(_PRACTICE, "running", awake=frozenset(OTHER)), 0
        self.put(self.state, self.at)

    def send(self, command: Struct) -> None:
        assert isinstance(command, c.Command)
        self.act(self.name, command)

    def act(self, seat: str, command: c.Command | None) -> None:
        """Before the stand-in moves, any repair under way has its time."""
        if self.state.repair and self.state.repair.stage == "working" and seat != self.name:
            self.at = self.state.repair.ends_at
            self.state = replace(self.state, repair=replace(self.state.repair, stage="due"))
        try:
            moment = Moment(self.at, frozenset(OTHER), secure_dice)
            for event in play.decide(self.state, seat, command, moment) if command else ():
                self.state = apply(self.state, Entry(self.at, event))
        except Refusal:
            return
        self.put(self.state, self.at)


class Rehearsal(Pane):
    def __init__(self, seat: str, desk: Window) -> None:
        self._desk = desk
        self._seat = _Practice(seat)
        self._soundtrack = Soundtrack(self._seat, desk.speaker)
        self.stage = Stage(self._seat, desk, lambda: Console if seat == MECH else Cockpit)
        self.cue = CueBar()
        back = Button("Back to the lobby", self._finish, keys.PAUSE, look=Look.BARE)
        header = Header("Rehearsal // Untimed, with made-up odds", back)
        super().__init__(page(header, Grow(self.stage), self.cue))
        self._seat.setParent(self)
        self.setFocusProxy(self.stage)
        self.stage.shown.connect(self._coach)
        self.stage.refresh()

    def _coach(self) -> None:
        seat, state = self._seat, self._seat.state
        self._soundtrack.follow(hum=False)
        if state.attempts and (state.attempts[0].reported or state.repair or state.on):
            text = "That is all there is to operate. The rest is the two of you, talking."
            self.cue.set(CueLine(text, [Act("Back to the lobby", keys.ACT, self._finish)]))
            return
        step = _mech_step(state) if seat.name == MECH else _pilot_step(state)
        own = self.stage.scene.cue()
        if step.label:
            acts = [Act(step.label, keys.ACT, lambda: seat.act(OTHER[seat.name], step.stand_in))]
            self.cue.set(CueLine(step.text, acts))
        else:
            self.cue.set(own._replace(text=step.text or own.text))

    def _finish(self) -> None:
        self._desk.close_over(self)


def _mech_step(state: State) -> _Step:
    if state.attempts:
        key = actions.REPORT.key
        return _Step(
            f"Only you see the verdict. Tell them aloud, or lie. {key} shows them the truth."
        )
    if state.repair is None:
        text = "You see all this, and they see none of it. They choose what to repair."
        return _Step(text, "They start one", c.StartRepair(HUD))
    return {
        "working": _Step(
            "While they work, you talk. A sound tells you when it is done.", "Skip ahead"
        ),
        "due": _Step(""),
        "diagnosed": _Step("Now they roll from 1 to 100. Low is good.", "They roll", c.Roll(21)),
    }[state.repair.stage]


def _pilot_step(state: State) -> _Step:
    if state.attempts:
        text = "Say the number aloud. Only the mech knows what it means, until it tells you."
        return _Step(text, "They tell you", c.Report())
    if state.repair and state.repair.stage == "working":
        text = (
            "Try the panel: it is only for your hands. Work until you hear “running diagnostics”."
        )
        return _Step(text, "They say it", c.RunDiagnostics())
    return _Step("")
