"""What is in front of the pilot: the dark, a hatch, the panel behind it, or the dice."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from blackbox.games.blackbox.script import parts
from sounds.speaker import Speaker
from ui.blackbox.instruments.hatch import Hatch
from ui.blackbox.instruments.roll_entry import RollEntry
from ui.blackbox.panels import RepairPanel, make_panel
from ui.blackbox.scene import INKS
from ui.desktop.announcer import announce
from ui.desktop.settings import settings
from ui.look import theme
from ui.look.theme import Type
from ui.seats.seat import Seat
from ui.widgets.digits import Digits
from ui.widgets.label import Label
from ui.widgets.layout import Column, Grow, Picture, Plate, Row, centred
from ui.widgets.paint import CENTRE


class Bay(QWidget):
    worked = Signal()

    def __init__(self, seat: Seat, speaker: Speaker) -> None:
        super().__init__()
        self._speaker = speaker
        self.panel: RepairPanel | None = None
        self._fitted: parts.Panel | None = None
        self.hatch = Hatch()

        self._subject = Label(kind=Type.CAPTION, ink=theme.DIM, align=CENTRE)
        self.number = Digits(align=CENTRE)
        self.verdict = Label(kind=Type.FIGURE, align=CENTRE)
        self.roll = RollEntry(seat)
        figures = Picture(Row(Grow(), Grow(self.number, 2), Grow()), height=70)
        rows = (self._subject, Grow(figures, 5), self.verdict, centred(Row(self.roll), 340))
        self._dice = Plate(Column(Grow(), *rows, Grow(), gap=14, margin=(20, 12)))

        self._socket = Row()
        self._open_hatch = Picture(self._socket, height=260)
        self._stack = QStackedLayout(self)
        for each in (self.hatch, self._open_hatch, self._dice):
            self._stack.addWidget(each)

    def draw(self, bay: parts.Bay, panel: parts.Panel | None, roll_prompt: str) -> None:
        self._fit_panel(panel)
        self.roll.want(roll_prompt)
        if bay.kind == "panel":
            self._stack.setCurrentWidget(self._open_hatch)
        elif bay.kind == "dice":
            self._subject.set(bay.caption.upper())
            self.number.set(bay.title)
            self.verdict.set(bay.words, INKS[bay.tone])
            self.verdict.setHidden(bool(roll_prompt))
            self._stack.setCurrentWidget(self._dice)
        else:
            self.hatch.read(bay.caption, bay.title, bay.words, lit=bay.kind == "hatch")
            self._stack.setCurrentWidget(self.hatch)

    def keyboard(self) -> QWidget:
        if self.panel and self._stack.currentWidget() is self._open_hatch:
            return self.panel
        return self if self.roll.isHidden() else self.roll.field

    def _fit_panel(self, panel: parts.Panel | None) -> None:
        if panel != self._fitted:
            self._fitted = panel
            self.panel = make_panel(panel.kind, panel.title) if panel else None
            self._socket.refill([self.panel] if self.panel else [])
            if self.panel:
                self.panel.sounded.connect(self._speaker.play)
                self.panel.stirred.connect(self.worked)
                self.panel.told.connect(self._tell)
        if self.panel:
            self.panel.calm = settings.calm

    def _tell(self, text: str) -> None:
        announce(self, text)
