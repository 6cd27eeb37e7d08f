"""Who is at the table, and the invite that brings the rest."""

from collections.abc import Iterator
from functools import partial

from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.messages import SetName
from blackbox.engine.table.view import Player, View
from net.protocol import FreeSeat, TakeSeat
from ui.look import theme
from ui.look.theme import Type
from ui.seats.invite_box import InviteBox
from ui.seats.live import LiveSeat
from ui.table.layer import Layer
from ui.widgets.button import Button, Look
from ui.widgets.field import Field
from ui.widgets.label import Label, Prose, heading
from ui.widgets.layout import Column, Grow, Item, Pane, Row, Scroll
from ui.window.main import Window


class PlayersLayer(Layer):
    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self._list = Column(gap=4)
        self._shown: object = None
        self.name = Field("Your name", "Your name, for the others to see")
        self.name.setMaxLength(LONGEST_NAME)
        self.name.returnPressed.connect(self._rename)
        naming = Row(Grow(self.name), Button("Set my name", self._rename))
        body = Column(InviteBox(seat.hosting), naming, heading("Seats"), Grow(Scroll(self._list)))
        super().__init__(seat, window, "Players and invite", body, 800)
        seat.changed.connect(self._refresh)
        self._refresh()

    def _rename(self) -> None:
        self._seat.send(SetName(self.name.text()))

    def _refresh(self) -> None:
        view = self._seat.view
        shown = (view.seat, view.players, view.may_take, view.may_free, view.seats_note)
        if shown != self._shown:  # Otherwise a held button stays held.
            self._shown = shown
            self._list.refill([*self._rows(view), Grow()])

    def _rows(self, view: View) -> Iterator[Item]:
        """Every seat that is taken, and the first free one of each kind."""
        offered = set()
        for player in view.players:
            kind = player.seat.rstrip("0123456789")
            if player.taken or kind not in offered:
                if not player.taken:
                    offered.add(kind)
                yield self._row(view, player)
            if view.seats_note and player is view.players[0]:
                yield Prose(view.seats_note, Type.SMALL, theme.AMBER)

    def _row(self, view: View, player: Player) -> Row:
        mine, send = player.seat == view.seat, self._seat.send
        state = "you" if mine else "here" if player.present else "away" if player.taken else "free"
        row = Row(
            Pane(Row(Label(player.title, ink=theme.AMBER if mine else theme.BONE)), width=130),
            Pane(Row(Label(state, Type.SMALL, theme.DIM)), width=60, height=34),
            Grow(Label(player.name)),
        )
        if not player.taken:
            row.add(Button("Sit here", partial(send, TakeSeat(player.seat)), look=Look.BARE))
        elif not mine and _allowed(player, view.may_take):
            swap = partial(send, TakeSeat(player.seat))
            row.add(Button("Swap seats", swap, look=Look.BARE, hold=True))
        if player.taken and not player.present and _allowed(player, view.may_free):
            free = partial(send, FreeSeat(player.seat))
            row.add(Button("Free the seat", free, look=Look.BARE, ink=theme.RED, hold=True))
        return row


def _allowed(player: Player, seats: tuple[str, ...] | None) -> bool:
    """A relay that gives no list is simply asked, and says why if it refuses."""
    return seats is None or player.seat in seats
