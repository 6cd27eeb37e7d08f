"""What opens over the table. The X-Card stays within reach on all of it."""

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QLayout

from blackbox.engine.table.messages import Pause
from ui.look import theme
from ui.seats.live import LiveSeat
from ui.table.keys import X_CARD
from ui.widgets.button import Button, Look
from ui.widgets.header import FullPage, Header, back_button
from ui.widgets.layout import Grow, centred
from ui.window.main import Window


def x_card(seat: LiveSeat) -> Button:
    return Button(
        "X-Card", lambda: seat.insist(Pause()), X_CARD, look=Look.BARE, ink=theme.RED, lit=True
    )


class Overlay(FullPage):
    """A page over the table. Another may lie over it in turn when its time comes to close."""

    _window: Window
    _done = False

    def finish(self) -> None:
        """Closes it now if it is on top, and otherwise when it is uncovered."""
        self._done = True
        if self._window.top is self:
            self._window.close_over(self)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if self._done and event.type() == QEvent.Type.EnabledChange:
            QTimer.singleShot(0, self, self.finish)


class Layer(Overlay):
    def __init__(
        self, seat: LiveSeat, window: Window, title: str, body: QLayout, width: int = 940
    ) -> None:
        self._seat, self._window = seat, window
        back = back_button(self.leave)
        super().__init__(Header(title, back, x_card(seat)), Grow(centred(body, width)))
        self.setAccessibleName(title)

    def leave(self) -> None:
        self._window.close_over(self)
