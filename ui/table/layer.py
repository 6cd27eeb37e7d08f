"""What opens over the table. The X-Card stays within reach on all of it."""

from blackbox.engine.table.messages import Pause
from ui.look import theme
from ui.seats.live import LiveSeat
from ui.table.keys import X_CARD
from ui.widgets.button import Button, Look
from ui.widgets.header import FullPage, Header, back_button
from ui.widgets.layout import Column, Grow, Item, centred
from ui.window.main import Window


def x_card(seat: LiveSeat) -> Button:
    return Button(
        "X-Card", lambda: seat.insist(Pause()), X_CARD, look=Look.BARE, ink=theme.RED, lit=True
    )


class Layer(FullPage):
    def __init__(self, seat: LiveSeat, window: Window, title: str, *body: Item) -> None:
        self._seat = seat
        header = Header(title, back_button(lambda: window.close_over(self)), x_card(seat))
        super().__init__(header, Grow(centred(Column(*body), 800)))
        self.setAccessibleName(title)
