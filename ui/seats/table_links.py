"""The links that a table has besides its invite: the owner's key, and one for watchers."""

from typing import cast

from net.invite import Invite
from ui.look import theme
from ui.look.theme import Type
from ui.seats import words
from ui.seats.live import LiveSeat
from ui.widgets.button import Button
from ui.widgets.header import FullPage, Header, back_button
from ui.widgets.label import Prose, small_print
from ui.widgets.layout import Column, Grow, Pane, Row, Scroll, centred
from ui.window.main import Window


class TableLinks(Pane):
    def __init__(self, seat: LiveSeat) -> None:
        self._seat = seat
        self._advice = small_print(words.SAVE_THE_KEY)
        self._key = Button(words.KEY, self._show_the_key)
        self._watch = Button(words.COPY_WATCHERS_LINK, self._copy_the_watchers_link)
        super().__init__(Column(self._advice, Row(self._key, self._watch, Grow(), fold=500), gap=7))
        seat.changed.connect(self._refresh)
        seat.hosting.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        view, hosting = self._seat.view, self._seat.hosting
        # The computer that hosts a table is its owner whatever happens, and needs no key.
        needs_a_key = view.listing.owner and not hosting.reach.runs_a_relay
        self._advice.setVisible(needs_a_key)
        self._key.setVisible(needs_a_key)
        self._watch.setVisible(bool(view.watch_code and hosting.invites))

    def _show_the_key(self) -> None:
        show_the_key(cast(Window, self.window()), self._seat.seat_link)

    def _copy_the_watchers_link(self) -> None:
        link = Invite(self._seat.hosting.invites[0].relay, self._seat.view.watch_code)
        cast(Window, self.window()).copy(str(link))


def show_the_key(window: Window, link: str) -> None:
    body = Column(
        Grow(),
        Prose(words.KEY_OPENS, Type.LEAD, theme.AMBER),
        Prose(words.KEY_IS_PRIVATE),
        Row(Button(words.COPY_KEY_LINK, lambda: window.copy(link), lit=True), Grow()),
        Grow(),
        gap=18,
    )
    back = back_button(window.close_over)
    window.open_over(FullPage(Header(words.KEY, back), Grow(Scroll(centred(body, 720)))))
