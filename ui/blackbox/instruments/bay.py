"""What is in front of the pilot: the dark, a hatch, the panel behind it, or the dice."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from blackbox.games.blackbox.script import parts
from sounds.speaker import Speaker
from ui.blackbox.instruments.roll_entry import RollEntry
from ui.blackbox.panels import RepairPanel, make_panel
from ui.blackbox.scene import INKS
from ui.desktop.announcer import announce, interrupt
from ui.desktop.settings import settings
from ui.look import theme
from ui.look.theme import Type, around_text
from ui.seats.seat import Seat
from ui.widgets.digits import Digits
from ui.widgets.label import Label, Prose
from ui.widgets.layout import Column, Grow, Pane, Picture, Row, centred
from ui.widgets.paint import CENTRE


class _OpenHatch(Pane):
    def _rescale(self) -> None:
        """It grows with the text, so that a panel has room for larger lettering."""
        self.setMinimumHeight(around_text(260, lines=7))


class Bay(QWidget):
    worked = Signal()

    def __init__(self, seat: Seat, speaker: Speaker) -> None:
        super().__init__()
        self._speaker = speaker
        self.panel: RepairPanel | None = None
        self._fitted: parts.Panel | None = None
        self._caption = Label(kind=Type.CAPTION, ink=theme.DIM, align=CENTRE)
        self._title = Prose(kind=Type.FIGURE, ink=theme.AMBER, align=CENTRE)
        self._words = Prose(kind=Type.LEAD, ink=theme.DIM, align=CENTRE)
        lines = self._caption, self._title, self._words
        self._face = Pane(Column(Grow(), *lines, Grow(), margin=(70, 12)))

        self._subject = Label(kind=Type.CAPTION, ink=theme.DIM, align=CENTRE)
        self.number = Digits(align=CENTRE)
        self.verdict = Label(kind=Type.FIGURE, align=CENTRE)
        self.roll = RollEntry(seat)
        figures = Picture(Row(Grow(), Grow(self.number, 1), Grow()), height=70)
        rows = (self._subject, Grow(figures, 2), self.verdict, centred(Row(self.roll), 340))
        self._dice = Pane(Column(Grow(share=2), *rows, Grow(share=2), gap=14, margin=(20, 12)))

        self._socket = Row()
        self._open_hatch = _OpenHatch(self._socket)
        self._stack = QStackedLayout(self)
        for each in (self._face, self._open_hatch, self._dice):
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
            self._caption.tell(bay.caption.upper())
            self._title.tell(bay.title)
            self._words.tell(bay.words)
            self._stack.setCurrentWidget(self._face)

    def panel_in_view(self) -> RepairPanel | None:
        return self.panel if self._stack.currentWidget() is self._open_hatch else None

    def keyboard(self) -> QWidget:
        return self.panel_in_view() or (self if self.roll.isHidden() else self.roll.field)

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
        interrupt(self)
        announce(self, text)
