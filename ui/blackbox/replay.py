"""A recording, scrubbed along its timeline and seen from either seat."""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer

from blackbox.engine.clock import Clock, Millis, minutes
from blackbox.engine.recording import Opened
from blackbox.games.blackbox.keepsake.memory import remember
from blackbox.games.blackbox.keepsake.player import SILENT_SPEED
from blackbox.games.blackbox.script import script_for
from blackbox.games.blackbox.script.seat import NEWS_MS
from blackbox.games.blackbox.state import MECH, OTHER, State
from blackbox.games.blackbox.view import view_for
from sounds.voices import VoicePlayer
from ui.blackbox.podcast import voices_of
from ui.blackbox.stage import Stage
from ui.desktop import keys
from ui.desktop.refusals import refusal_to
from ui.desktop.settings import settings
from ui.look import theme
from ui.look.theme import Type
from ui.seats.seat import Seat
from ui.widgets.button import Button, Look
from ui.widgets.cue import CueAct, CueBar, CueLine
from ui.widgets.header import FullPage, Header, MuteButton, back_button
from ui.widgets.label import Label
from ui.widgets.layout import Grow, Pane, Row
from ui.widgets.slider import Slider
from ui.window.main import Window

_FRAME_MS = 50
NO_SOUND = "The voices cannot be played here, so the replay is silent. The keepsake has them."


class _StillSeat(Seat):
    """Its clock stands wherever it is put."""

    def put(self, state: State, at: Millis) -> None:
        shown = replace(state, phase="running", pause=None, awake=frozenset(OTHER))
        view = view_for(shown, self.name, Clock(held=at), frozenset(OTHER))
        self.view = replace(view, offers=[], afterword=None)
        self.changed.emit()


class Replay(FullPage):
    def __init__(self, opened: Opened, window: Window, back: Callable[[], None]) -> None:
        memory = remember(opened.recording.log)
        self._window, self._moments = window, memory.moments
        self._times = [each.at for each in memory.moments]
        self.voices: VoicePlayer | None = None

        self.seat = seat = _StillSeat()
        seat.name = MECH
        seat.put(self._moments[0].state, 0)
        self.stage, self.cue = (
            Stage(seat, window, lambda: script_for(seat.view, seat.name)),
            CueBar(),
        )
        self.stage.setEnabled(False)
        self.timeline = Slider("Timeline", max(self._times[-1], 1), step=5000, marks=self._times)
        self.timeline.valueChanged.connect(self._moved)
        self._clock = Label(kind=Type.STATUS, ink=theme.AMBER)
        self.seats = {
            seat: Button(f"As the {seat}", partial(self._sit, seat), look=Look.BARE)
            for seat in OTHER
        }
        mute, leave = MuteButton(), back_button(back)
        header = Header("", *self.seats.values(), mute, leave, fold=900)
        header.title.set(opened.chronicle.title)
        earlier = Button("Earlier", partial(self._skip, -1), look=Look.BARE, repeatable=True)
        later = Button("Later", partial(self._skip, 1), look=Look.BARE, repeatable=True)
        controls = Row(Pane(Row(self._clock), width=56), Grow(self.timeline), earlier, later, gap=6)
        super().__init__(header, Grow(self.stage), controls, self.cue)
        self.seat.setParent(self)
        self.setFocusProxy(self.timeline)

        self._player = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._player.timeout.connect(self._advance)
        self._advancing = False
        with refusal_to(window.say):
            if soundtrack := voices_of(opened, memory, settings.device):
                self.voices = VoicePlayer(soundtrack, self)
                self.voices.changed.connect(self._hear_from_the_voices)
                self.dismissed.connect(self.voices.close)
                settings.changed.connect(self._sound)
        mute.setVisible(self.voices is not None)
        self._show()

    def _show(self) -> None:
        at = self.timeline.value()
        moment = self._moments[max(bisect_right(self._times, at) - 1, 0)]
        state, caption = moment.state, moment.caption if at - moment.at < NEWS_MS else ""
        self.seat.put(state, at)
        self._clock.set(minutes(state.scenario.countdown - at))
        for seat, button in self.seats.items():
            button.set(lit=seat == self.seat.name)
        play = CueAct("Stop" if self._player.isActive() else "Play", keys.ACT, self._toggle)
        meanwhile = "They cannot hear each other." if state.departures else "They talk."
        if self.voices and not self.voices.ready:
            caption = "Loading the voices…"
        self.cue.set(CueLine(caption or meanwhile, [play]))

    def _moved(self) -> None:
        if not self._advancing:
            self._sound()
        self._show()

    def _sound(self) -> None:
        if self.voices:
            at = self.timeline.value() if self._player.isActive() else None
            self.voices.play(at, gain=0 if settings.muted else settings.volume / 100)

    def _hear_from_the_voices(self) -> None:
        if self.voices and self.voices.failed:
            self.voices = None
            self._window.say(NO_SOUND)
        self._show()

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
        self._moved()

    def _advance(self) -> None:
        """With voices, it is they that keep the time."""
        at = (
            self.voices.position
            if self.voices
            else self.timeline.value() + _FRAME_MS * SILENT_SPEED
        )
        if at >= self.timeline.maximum():
            self._player.stop()
        self._advancing = self._player.isActive()
        self.timeline.setValue(at)
        self._advancing = False
