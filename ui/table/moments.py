"""A death or the like, as a band across the table that waits to be read aloud."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QPaintEvent

from blackbox.engine.table.screen.script import GreatMoment
from ui.desktop import keys
from ui.look import theme
from ui.look.theme import Type, px
from ui.table import words
from ui.widgets.button import Button
from ui.widgets.label import Prose
from ui.widgets.layout import Column, Grow, Pane, Row
from ui.widgets.paint import CENTRE, painting

ON_A_DISPLAY_MS = 15_000


class MomentBand(Pane):
    passed = Signal()
    """The moment that is showing has been read."""

    def __init__(self) -> None:
        self.title = Prose(kind=Type.FIGURE, ink=theme.RED, align=CENTRE)
        self.text = Prose(kind=Type.LEAD, align=CENTRE)
        self._button = Button("", action=keys.ACT, ink=theme.RED, lit=True)
        foot = Row(Grow(), self._button, Grow())
        super().__init__(Column(Grow(), self.title, self.text, foot, Grow(), margin=(30, 24)))
        self._timer = QTimer(self, singleShot=True, interval=ON_A_DISPLAY_MS)
        self._timer.timeout.connect(self.passed)
        self._button.triggered.connect(self.passed)
        self._showing: Sequence[GreatMoment] = []

    def set(self, waiting: Sequence[GreatMoment], unattended: bool) -> None:
        self.setVisible(bool(waiting))
        if waiting:
            more = len(waiting) - 1
            self.title.set(waiting[0].title.upper())
            self.text.tell(waiting[0].text)
            self._button.set(words.GO_ON_TO_MORE.format(count=more) if more else words.GO_ON)
        if not (unattended and waiting):
            self._timer.stop()
        elif waiting[:1] != self._showing:
            self._timer.start()
        self._showing = waiting[:1]

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            painter.fillRect(self.rect(), theme.tint(theme.RED, 0.13, theme.BLACK))
            for top in (0, self.height() - px(4)):
                painter.fillRect(0, top, self.width(), px(4), theme.RED)
