"""What stops the eye: a band across the table, which waits to be read aloud."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QPaintEvent

from blackbox.engine.table.screen.script import Moment
from ui.desktop import keys
from ui.look import theme
from ui.look.theme import Type, px
from ui.widgets.button import Button
from ui.widgets.label import Prose
from ui.widgets.layout import Column, Grow, Pane, Row
from ui.widgets.paint import CENTRE, painting

ON_A_DISPLAY_MS = 15_000


class MomentBand(Pane):
    passed = Signal()

    def __init__(self) -> None:
        self.title = Prose(kind=Type.FIGURE, ink=theme.RED, align=CENTRE)
        self.text = Prose(kind=Type.LEAD, align=CENTRE)
        self._button = Button("Go on", self.pass_one, keys.ACT, ink=theme.RED, lit=True)
        foot = Row(Grow(), self._button, Grow())
        super().__init__(Column(Grow(), self.title, self.text, foot, Grow(), margin=(30, 24)))
        self.waiting: list[Moment] = []
        self._unattended = False
        self._timer = QTimer(self, singleShot=True, interval=ON_A_DISPLAY_MS)
        self._timer.timeout.connect(self.pass_one)
        self.hide()

    def set(self, moments: Sequence[Moment], since: int, unattended: bool) -> None:
        """Adds those numbered above `since`, and drops any that were taken back."""
        waiting = {each.number for each in self.waiting}
        self.waiting = [each for each in moments if each.number in waiting or each.number > since]
        self._unattended = unattended
        self._show()

    def pass_one(self) -> None:
        del self.waiting[:1]
        self._timer.stop()
        self._show()
        self.passed.emit()

    def pass_all(self) -> None:
        del self.waiting[1:]
        if self.waiting:
            self.pass_one()

    def _show(self) -> None:
        if self.waiting:
            more = len(self.waiting) - 1
            self.title.set(self.waiting[0].title.upper())
            self.text.tell(self.waiting[0].text)
            self._button.set(f"Go on ({more} more)" if more else "Go on")
            if self._unattended and not self._timer.isActive():
                self._timer.start()
        self.setVisible(bool(self.waiting))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            painter.fillRect(self.rect(), theme.tint(theme.RED, 0.13, theme.BLACK))
            for top in (0, self.height() - px(4)):
                painter.fillRect(0, top, self.width(), px(4), theme.RED)
