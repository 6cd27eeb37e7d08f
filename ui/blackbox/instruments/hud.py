"""The pilot's HUD (BB-14). While it is off, its widgets do not exist."""

from PySide6.QtCore import QPropertyAnimation
from PySide6.QtWidgets import QGraphicsOpacityEffect

from blackbox.engine.clock import Millis, minutes
from blackbox.games.blackbox.script.parts import Script
from blackbox.games.blackbox.script.prompter import repair_left
from ui.blackbox import words
from ui.blackbox.instruments.countdown import Countdown, spoken_time
from ui.blackbox.instruments.diagnostic import Diagnostic
from ui.desktop.announcer import announce
from ui.desktop.settings import settings
from ui.look import theme
from ui.look.theme import Type
from ui.widgets.label import TickingLabel
from ui.widgets.layout import Column, Grow, Pane, Plate, Row

# It catches, fails, and catches again: twice in 1.4 s, well under the 3 Hz that is safe.
_FLICKER = ((0.0, 0.0), (0.15, 0.7), (0.4, 0.15), (0.6, 0.9), (0.75, 0.5), (1.0, 1.0))
_FLICKER_MS = 1400


class _Readout(Plate):
    def __init__(self, script: Script) -> None:
        self.countdown = Countdown()
        self.countdown.title.set("REACTOR")
        self.repair = TickingLabel(kind=Type.BODY, ink=theme.AMBER)
        self.diagnostic = Diagnostic(script.diagnostic, press=None)
        clock = Column(Grow(), self.countdown, self.repair, Grow(), gap=6)
        super().__init__(
            Row(Grow(clock, 1), Grow(self.diagnostic, 5), gap=8, margin=(14, 10), fold=900)
        )
        self.light(theme.AMBER)
        if not settings.calm:
            glow = QGraphicsOpacityEffect(self, opacity=0)
            self.setGraphicsEffect(glow)
            flicker = QPropertyAnimation(glow, b"opacity", self)
            flicker.setDuration(_FLICKER_MS)
            flicker.setKeyValues(list(_FLICKER))
            flicker.finished.connect(self._steady)
            flicker.start()

    def _steady(self) -> None:
        self.setGraphicsEffect(None)  # type: ignore[arg-type]


class Hud(Pane):
    def __init__(self) -> None:
        self._frame = Row()
        self._script: Script | None = None
        self.readout: _Readout | None = None
        self._announced = False
        super().__init__(self._frame)

    def draw(self, script: Script | None) -> None:
        self._script = script
        self.setVisible(bool(script and script.diagnostic))
        if not (script and script.diagnostic):
            self.readout, self._announced = None, False
            self._frame.refill([])
            return
        if self.readout is None:
            self.readout = _Readout(script)
            self._frame.add(self.readout)
        self.readout.diagnostic.draw(script.diagnostic)

    def tick(self, left: Millis | None) -> None:
        if not (self.readout and self._script) or left is None:
            return
        if not self._announced:
            self._announced = True
            announce(self, words.HUD_ON.format(time=spoken_time(left)))
        timer = self._script.repair
        self.readout.countdown.read(left)
        self.readout.repair.set(f"Repair {minutes(repair_left(timer, left))}" if timer else "")
