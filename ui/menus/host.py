"""The one question that hosting asks: where is the friend?"""

from collections.abc import Callable
from functools import partial

from net.invite import read_relay
from net.tunnel import TERMS
from ui.desktop.announcer import announce
from ui.desktop.refusals import refusal_to
from ui.desktop.settings import settings
from ui.games import BLACKBOX, Opening
from ui.look.theme import Type
from ui.menus.form import Complaint, Form
from ui.menus.navigation import Navigation
from ui.seats.tickets import Reach
from ui.widgets.button import Button, Look
from ui.widgets.field import Field
from ui.widgets.label import Prose, headline
from ui.widgets.layout import Column, Grow, Item, Row

_CHOICES = {
    Reach.FAR: ("Far away", "the invite works from anywhere, through a Cloudflare tunnel"),
    Reach.NETWORK: ("Same network or VPN", "the invite works only on your own network"),
    Reach.RELAY: ("A relay of mine", "the invite works for anyone who can reach that relay"),
    Reach.HERE: ("Nobody else", "everyone plays at this computer"),
}


class HostPage(Form):
    def __init__(
        self, shell: Navigation, opening: Opening, complaint: str, chosen: Callable[[Reach], object]
    ) -> None:
        self._chosen = chosen
        self._tiles = {
            reach: Button(label, partial(self._choose, reach), look=Look.TILE, detail=detail)
            for reach, (label, detail) in _CHOICES.items()
            if reach is not Reach.HERE or opening.game != BLACKBOX.game  # It is on the start page.
        }
        self._details = {reach: Column(margin=(18, 0)) for reach in self._tiles}
        self._next: Button | Field | None = None
        """The control that must be used before the chosen way can open a table."""
        self.complaint = Complaint(complaint)
        body = Column(
            Grow(),
            headline(f"{opening.title}: where is everyone else?"),
            *(part for each in self._tiles for part in (self._tiles[each], self._details[each])),
            self.complaint,
            Grow(share=2),
            gap=10,
        )
        super().__init__("Host", shell.start, body, width=780)
        remembered = next((reach for reach in self._tiles if reach == settings.reach), Reach.FAR)
        self._explain(remembered)
        self.setFocusProxy(self._tiles[remembered])

    def _choose(self, reach: Reach) -> None:
        self.complaint.complain("")
        self._explain(reach)
        if self._next:
            self._next.setFocus()
        else:
            self._open(reach)

    def _explain(self, reach: Reach) -> None:
        self._next = None
        for each, tile in self._tiles.items():
            tile.set(lit=each is reach)
            self._details[each].refill([])
        if reach is Reach.RELAY:
            self._details[reach].refill(self._ask_for_relay())
        elif reach is Reach.FAR and not settings.tunnel_agreed:
            self._details[reach].refill(self._ask_for_consent())
        if self._next:
            self.setTabOrder(self._tiles[reach], self._next)

    def _ask_for_consent(self) -> list[Item]:
        def agree() -> None:
            settings.tunnel_agreed = True
            self._open(Reach.FAR)

        self._next = Button("I agree: open the table", agree, lit=True)
        announce(self, TERMS)
        return [Prose(TERMS, Type.SMALL), Row(self._next, Grow())]

    def _ask_for_relay(self) -> list[Item]:
        def use() -> None:
            with refusal_to(self.complaint.complain):
                settings.relay = read_relay(field.text())
                self._open(Reach.RELAY)

        self._next = field = Field("Relay address", "https://relay.example.org")
        field.setText(settings.relay)
        field.returnPressed.connect(use)
        return [Row(Grow(field), Button("Open the table", use, lit=True))]

    def _open(self, reach: Reach) -> None:
        settings.reach = reach.value
        self._chosen(reach)
