"""What surrounds the game: the header, the invite, and word of whoever is away."""

from collections.abc import Callable
from functools import partial

from blackbox.engine.table.screen.script import Script
from blackbox.engine.table.view import View
from ui.desktop.announcer import announce
from ui.look import theme
from ui.look.theme import Type
from ui.seats.invite_box import InviteBox, NewAddressBox
from ui.seats.live import LiveSeat
from ui.seats.table_links import TableLinks
from ui.seats.tickets import Reach
from ui.table.keys import FIND, MORE
from ui.table.layer import x_card
from ui.table.undo import UndoButton
from ui.widgets.button import Button, Look
from ui.widgets.header import Header, LinkMark
from ui.widgets.label import Prose
from ui.widgets.layout import Plate, Row

OUT_OF_REACH = (
    "The table is out of reach. If its host has closed it, the game is kept, and this screen "
    "carries on by itself when they are back."
)

Do = Callable[[], object]


class Frame:
    """Makes the header, the absence line, the invite and the lost link's box."""

    def __init__(self, seat: LiveSeat, *, invite: Do, find: Do, more: Do) -> None:
        self._seat, bare = seat, partial(Button, look=Look.BARE)
        self._link, self._words = LinkMark(), Prose(kind=Type.SMALL)
        self._invite = bare("Invite", invite)
        self._undo = UndoButton(seat)
        buttons = (self._invite, self._undo, bare("Find", find, FIND), bare("More", more, MORE))
        self.header = Header("", self._link, *buttons, x_card(seat), fold=700)
        self.absence = Plate(Row(self._words, margin=(14, 6)))
        self.absence.light(theme.BLUE)
        self.invite_box, self.lost = InviteBox(seat.hosting, TableLinks(seat)), NewAddressBox(seat)

    def set(self, view: View, script: Script) -> None:
        seat, hosting = self._seat, self._seat.hosting
        self.header.title.setText(" // ".join(view.board.heading).upper())
        away = [each.name or each.title for each in view.players if each.taken and not each.present]
        self._link.mark(bool(seat.trouble), f"{away[0][:12]} away" if away else "")
        small = script.inviting and script.gathered  # The box has shrunk to this button.
        self._invite.setVisible(small or (view.gm and not view.board.groups))
        self._undo.offer(script.undo, view.gm)
        inviting = script.inviting and hosting.reach is not Reach.HERE
        self.invite_box.setVisible(hosting.stuck or (inviting and not script.gathered))
        lost = bool(seat.trouble) and not hosting.reach.runs_a_relay
        self.lost.setVisible(lost)
        absence = OUT_OF_REACH if lost else script.absence
        if absence != self._words.text():
            self._words.set(absence)
            announce(self._words, absence)
        self.absence.setVisible(bool(absence))
