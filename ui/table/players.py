"""Who is at the table, and the invite that brings the rest."""

from functools import partial

from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.messages import SetName
from blackbox.engine.table.screen.players import SeatRow, seat_rows
from ui.look import theme
from ui.look.theme import Type
from ui.seats.invite_box import InviteBox
from ui.seats.live import LiveSeat
from ui.seats.table_links import TableLinks
from ui.table import words
from ui.table.layer import Layer
from ui.widgets.button import Button
from ui.widgets.field import Field
from ui.widgets.label import Label, Prose, heading
from ui.widgets.layout import Column, Grow, Pane, Row, Scroll
from ui.window.main import Window


class PlayersLayer(Layer):
    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self._list = Column(gap=4)
        self._shown: object = None
        self.name = Field("Your name", words.YOUR_NAME)
        self.name.setMaxLength(LONGEST_NAME)
        self.name.returnPressed.connect(self._rename)
        naming = Row(Grow(self.name), Button("Set my name", self._rename))
        invite = InviteBox(seat.hosting, TableLinks(seat))
        body = Column(Grow(Scroll(Column(invite, naming, heading("Seats"), self._list, Grow()))))
        super().__init__(seat, window, "Players and invite", body, 800)
        seat.changed.connect(self._refresh)
        self._refresh()

    def _rename(self) -> None:
        self._seat.send(SetName(self.name.text()))

    def _refresh(self) -> None:
        view = self._seat.view
        rows = tuple(seat_rows(view))
        if (rows, view.seats_note) != self._shown:  # Otherwise a held button stays held.
            self._shown = (rows, view.seats_note)
            note = [Prose(view.seats_note, Type.SMALL, theme.AMBER)] if view.seats_note else []
            self._list.refill([*note, *map(self._row, rows)])

    def _row(self, seat: SeatRow) -> Row:
        ink = theme.AMBER if seat.state == "you" else theme.BONE
        buttons = (
            Button(act.label, partial(self._seat.send, act.command), hold=act.grave)
            for act in seat.acts
        )
        who = Column(Prose(seat.title, ink=ink), Prose(seat.name), Grow(), gap=0)
        state = Column(Label(seat.state, Type.SMALL, theme.DIM), Grow())
        return Row(Pane(who, width=220), Pane(state, width=60), Grow(Column(*buttons, gap=4)))
