"""All that the mech can sense of its pilot: nothing, a pulse (BB-16), a picture (BB-15)."""

from PySide6.QtCore import QDeadlineTimer, QPointF
from PySide6.QtGui import QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from blackbox.games.blackbox.script.parts import Senses
from blackbox.games.blackbox.signals import Glimpse, pulse_of
from sounds.cues import Cue
from sounds.speaker import Speaker
from ui.blackbox.instruments.portrait import Portrait
from ui.blackbox.moments.inside import FIRST_BEATS_MS
from ui.blackbox.panels import RepairPanel, make_panel
from ui.blackbox.scene import INKS
from ui.blackbox.trace import Trace
from ui.desktop.settings import settings
from ui.look import theme
from ui.look.theme import Type, around_text
from ui.widgets.label import Label, TickingLabel, caption
from ui.widgets.layout import Column, Grow, Pane, Picture, Plate, Row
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
        self._felt = False
        """Whether the monitor has had any word from the pilot's screen."""
        self.senses: Senses | None = None
        self._first_beats = QDeadlineTimer()
        """Until it expires, beats are silent: the monitor's film has its own sound."""
        self.mirror: RepairPanel | None = None
        self._at_work = False
        """Whether the camera's last signal showed a panel."""

        self._caption = caption()
        self.rate = TickingLabel(kind=Type.STATUS, align=RIGHT)
        self.trace, self._flatline = Trace(), _Flatline()
        self._portrait, self._frame = Portrait(), Row()
        self._picture = Pane(Row(Grow(self._portrait), Grow(self._frame, 1000), gap=0))
        self.note = Label(kind=Type.SMALL, ink=theme.DIM)
        senses = Row(Grow(self._picture, 3), Grow(self.trace, 2), Grow(self._flatline))
        title = Row(Grow(self._caption), self.rate)
        super().__init__(
            Column(title, Grow(Picture(senses, height=40), 1), self.note, gap=6, margin=(18, 12))
        )
        self.trace.beat.connect(self._beat)

    def _rescale(self) -> None:
        """With enlarged text the console scrolls and has no spare room, so it asks for a height."""
        self.setMinimumHeight(around_text(230, lines=2) if theme.scale.enlarged else 0)

    def draw(self, senses: Senses) -> None:
        if senses.panel != (self.senses and self.senses.panel):
            panel = senses.panel
            self.mirror = make_panel(panel.kind, panel.title, mirror=True) if panel else None
            self._frame.refill([self.mirror] if self.mirror else [])
        if senses.trace and self.senses and not self.senses.trace:
            self._first_beats.setRemainingTime(FIRST_BEATS_MS)
        self.senses = senses
        self._caption.set(senses.caption)
        self.trace.setVisible(senses.trace)
        self._picture.setVisible(senses.camera)
        self._flatline.setHidden(senses.trace or senses.camera)
        self.trace.calm = settings.calm
        if self.mirror:
            self.mirror.calm = settings.calm
        self.rate.set(senses.status, INKS[senses.tone])
        self._feel()

    def tick(self) -> None:
        if self.senses and self.senses.trace and self._felt:
            self.rate.set(f"{self.trace.bpm} BPM")

    def glimpse(self, glimpse: Glimpse) -> None:
        if self.mirror:
            self.mirror.show_snapshot(glimpse.panel)
        self._pulse, self._felt = pulse_of(glimpse), glimpse.effort is not None
        self._at_work = bool(glimpse.panel)
        self._feel()

    def _feel(self) -> None:
        if not (senses := self.senses):
            return
        pulse, at_work = self._pulse, bool(self.mirror and self._at_work)
        self._portrait.setHidden(at_work)
        if self.mirror:
            self.mirror.setVisible(at_work)
        if senses.trace:
            self.trace.set_pulse(pulse.beats, pulse.breaths, pulse.strength)
            self.note.set(pulse.breathing if self._felt else senses.note)
        else:
            self.note.set((at_work and senses.working) or senses.note)

    def _beat(self) -> None:
        if self._first_beats.hasExpired():
            self._speaker.play(Cue.HEARTBEAT)
