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
from ui.widgets.label import Label, Prose, heading, small_print
from ui.widgets.layout import Column, Grow, Pane, Row, Scroll
from ui.window.main import Window


class PlayersLayer(Layer):
    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self._list, self._note = Column(gap=4), small_print(ink=theme.AMBER)
        self.name = Field("Your name", words.YOUR_NAME)
        self.name.setMaxLength(LONGEST_NAME)
        self.name.returnPressed.connect(self._rename)
        naming = Row(Grow(self.name), Button("Set my name", self._rename))
        invite = InviteBox(seat.hosting, TableLinks(seat))
        parts = Column(invite, naming, heading("Seats"), self._note, self._list, Grow())
        super().__init__(seat, window, "Players and invite", Grow(Scroll(parts)))
        seat.changed.connect(self._refresh)
        self._refresh()

    def _rename(self) -> None:
        self._seat.send(SetName(self.name.text()))

    def _refresh(self) -> None:
        rows = tuple(seat_rows(self._seat.view))
        self._list.refill_for(rows, map(self._row, rows))
        self._note.tell(self._seat.view.seats_note)

    def _row(self, seat: SeatRow) -> Row:
        ink = theme.AMBER if seat.state == "you" else theme.BONE
        buttons = (
            Button(act.label, partial(self._seat.send, act.command), hold=act.grave)
            for act in seat.acts
        )
        who = Column(Prose(seat.title, ink=ink), Prose(seat.name), Grow(), gap=0)
        state = Column(Label(seat.state, Type.SMALL, theme.DIM), Grow())
        return Row(Pane(who, width=220), Pane(state, width=60), Grow(Column(*buttons, gap=4)))
