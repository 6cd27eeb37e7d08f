"""All that the mech can sense of its pilot: nothing, a pulse (BB-16), a picture (BB-15)."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from blackbox.games.blackbox.scenario import CAMERA, VITALS
from blackbox.games.blackbox.signals import Glimpse, pulse_of
from blackbox.games.blackbox.view import View
from sounds.cues import Cue
from sounds.speaker import Speaker
from ui.blackbox.panels import RepairPanel, make_panel, panel_for
from ui.blackbox.trace import Trace
from ui.desktop.settings import settings
from ui.look import theme
from ui.look.theme import Type
from ui.widgets.label import Label, TickingLabel, caption
from ui.widgets.layout import Column, Grow, Pane, Plate, Row
from ui.widgets.paint import RIGHT, painting


class _Flatline(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        y = self.height() / 2
        with painting(self) as painter:
            painter.setPen(QPen(theme.tint(theme.RED, 0.55), 1.5))
            painter.drawLine(QPointF(0, y), QPointF(self.width(), y))


class PilotCard(Plate):
    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._pulse = pulse_of(Glimpse())
        self._view: View | None = None
        self._watching: str | None = None
        self.mirror: RepairPanel | None = None

        self._caption = caption()
        self.rate = TickingLabel(kind=Type.STATUS, align=RIGHT)
        self.trace, self._flatline = Trace(), _Flatline()
        self._picture = Pane(frame := Row())
        self._frame = frame
        self.note = Label(kind=Type.SMALL, ink=theme.DIM)
        senses = Row(Grow(self._picture, 3), Grow(self.trace, 2), Grow(self._flatline))
        title = Row(Grow(self._caption), self.rate)
        super().__init__(Column(title, Grow(senses), self.note, gap=6, margin=(18, 12)))
        self.trace.beat.connect(self._beat)

    def refresh(self, view: View) -> None:
        self._view = view
        watching = view.repair.subsystem if view.repair and CAMERA in view.on else None
        if watching != self._watching:
            self._watching = watching
            self.mirror = make_panel(*panel_for(watching), mirror=True) if watching else None
            self._frame.refill([self.mirror] if self.mirror else [])
        self._caption.set(" // ".join(filter(None, ("PILOT", view.calls_other))))
        self.trace.setVisible(VITALS in view.on)
        self._picture.setVisible(self.mirror is not None)
        self._flatline.setVisible(VITALS not in view.on and not self.mirror)
        self.trace.calm = settings.calm
        if self.mirror:
            self.mirror.calm = self.trace.calm
        self._sense(view)

    def tick(self) -> None:
        if self._view and VITALS in self._view.on:
            self.rate.set(f"{self.trace.bpm} BPM", theme.GREEN)

    def glimpse(self, glimpse: Glimpse) -> None:
        if self.mirror:
            self.mirror.show_snapshot(glimpse.panel)
        before, self._pulse = self._pulse, pulse_of(glimpse)
        if self._view and self._pulse != before:
            self._sense(self._view)

    def _sense(self, view: View) -> None:
        if VITALS in view.on:
            pulse = self._pulse
            self.trace.set_pulse(pulse.beats, pulse.breaths, pulse.strength)
            self.note.set(pulse.breathing)
        elif CAMERA in view.on:
            self.rate.set("ON CAMERA", theme.GREEN)
            self.note.set(
                "Their hands, working" if self.mirror else "You can see them, sitting still"
            )
        else:
            self.rate.set("NO SIGNAL", theme.RED)
            self.note.set("You have only their voice")

    def _beat(self) -> None:
        self._speaker.play(Cue.HEARTBEAT)
