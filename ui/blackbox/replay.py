"""A recording, scrubbed along its timeline and seen from either seat."""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from itertools import accumulate

from msgspec.structs import replace
from PySide6.QtCore import QTimer

from blackbox.engine.clock import Clock, Millis, minutes
from blackbox.engine.recording import Opened
from blackbox.games.blackbox.chronicle import BOTH, narrate
from blackbox.games.blackbox.script import script_for
from blackbox.games.blackbox.state import MECH, OTHER, State, apply
from blackbox.games.blackbox.view import view_for
from ui.blackbox.stage import Stage
from ui.desktop import keys
from ui.look import theme
from ui.look.theme import Type
from ui.seats.seat import Seat
from ui.widgets.button import Button, Look
from ui.widgets.cue import Act, CueBar, CueLine
from ui.widgets.header import Header, page
from ui.widgets.label import Label
from ui.widgets.layout import Grow, Pane, Row
from ui.widgets.slider import Slider
from ui.window.main import Window

SPEED = 10
_FRAME_MS = 100
_CAPTION_MS = 20_000
"""Of the game's time: how long a moment is still worth a caption."""


class _StillSeat(Seat):
    """Its clock stands wherever it is put."""

    def put(self, state: State, at: Millis) -> None:
        shown = replace(state, phase="running", pause=None, awake=frozenset(OTHER))
        view = view_for(shown, self.name, Clock(held=at), frozenset(OTHER))
        self.view = replace(view, offers=[], afterword=None)
        self.changed.emit()


class Replay(Pane):
    def __init__(self, opened: Opened, window: Window, back: Callable[[], None]) -> None:
        log = opened.recording.log
        states = list(accumulate(log, apply, initial=State()))
        # Each moment worth a stop: its time, the state after it, and what there is to say of it.
        self._times: list[int] = []
        self._moments: list[tuple[State, list[tuple[str, str]]]] = []
        for entry, before, after in zip(log, states, states[1:], strict=False):
            if before.phase != "ended" and after.phase != "lobby":
                frozen = before if after.phase == "ended" else after
                said = self._moments.pop()[1] if self._times[-1:] == [entry.at] else []
                self._times[len(self._moments) :] = [entry.at]
                self._moments.append((frozen, [*said, *narrate(before, entry)]))

        self.seat = seat = _StillSeat()
        seat.name = MECH
        seat.put(self._moments[0][0], 0)
        self.stage, self.cue = (
            Stage(seat, window, lambda: script_for(seat.view, seat.name)),
            CueBar(),
        )
        self.stage.setEnabled(False)
        self.timeline = Slider("Timeline", max(self._times[-1], 1), step=5000, marks=self._times)
        self.timeline.valueChanged.connect(self._show)
        self._clock = Label(kind=Type.STATUS, ink=theme.AMBER)
        self.seats = {
            seat: Button(f"As the {seat}", partial(self._sit, seat), look=Look.BARE)
            for seat in OTHER
        }
        header = Header(
            "", *self.seats.values(), Button("Back", back, keys.PAUSE, look=Look.BARE), fold=900
        )
        header.title.set(opened.chronicle.title)
        earlier = Button("Earlier", partial(self._skip, -1), look=Look.BARE, repeatable=True)
        later = Button("Later", partial(self._skip, 1), look=Look.BARE, repeatable=True)
        controls = Row(Pane(Row(self._clock), width=56), Grow(self.timeline), earlier, later, gap=6)
        super().__init__(page(header, Grow(self.stage), controls, self.cue))
        self.seat.setParent(self)
        self.setFocusProxy(self.timeline)

        self._player = QTimer(self, interval=_FRAME_MS)
        self._player.timeout.connect(self._advance)
        self._show()

    def _show(self) -> None:
        at = self.timeline.value()
        latest = max(bisect_right(self._times, at) - 1, 0)
        state, said = self._moments[latest]
        said = said if at - self._times[latest] < _CAPTION_MS else []
        self.seat.put(state, at)
        self._clock.set(minutes(state.scenario.countdown - at))
        for seat, button in self.seats.items():
            button.set(lit=seat == self.seat.name)
        told = [text if who == BOTH else f"{text[:-1]} ({who} only)." for text, who in said]
        play = Act("Stop" if self._player.isActive() else "Play", keys.ACT, self._toggle)
        meanwhile = "They cannot hear each other." if state.departures else "They talk."
        self.cue.set(CueLine(" ".join(told) or meanwhile, [play]))

    def _sit(self, seat: str) -> None:
        self.seat.name = seat
        self._show()

    def _skip(self, direction: int) -> None:
        at = self.timeline.value()
        stops = [time for time in self._times if (time - at) * direction > 0]
        self.timeline.setValue(min(stops, key=lambda time: abs(time - at), default=at))

    def _toggle(self) -> None:
        if self._player.isActive():
            self._player.stop()
        else:
            if self.timeline.value() == self.timeline.maximum():
                self.timeline.setValue(0)
            self._player.start()
        self._show()

    def _advance(self) -> None:
        at = self.timeline.value() + _FRAME_MS * SPEED
        if at >= self.timeline.maximum():
            self._player.stop()
        self.timeline.setValue(at)
