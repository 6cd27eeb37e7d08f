"""The one question that hosting asks: where is the friend?"""

from functools import partial

from PySide6.QtGui import QGuiApplication

from blackbox.engine.refusal import Refusal
from net.invite import read_relay
from ui.desktop.announcer import announce
from ui.desktop.settings import settings
from ui.games import BLACKBOX, Opening
from ui.look import theme
from ui.look.theme import Type
from ui.menus.form import Complaint, Form
from ui.menus.navigation import Navigation
from ui.seats.tickets import Reach
from ui.widgets.button import Button, Look
from ui.widgets.field import Field
from ui.widgets.label import Label, Prose
from ui.widgets.layout import Column, Grow, Item, Row

_CHOICES = {
    Reach.NETWORK: ("Same network or VPN", "the invite works only on your own network"),
    Reach.FAR: ("Far away", "the invite works from anywhere, through a Cloudflare tunnel"),
    Reach.RELAY: ("A relay of mine", "the invite works for anyone who can reach that relay"),
    Reach.HERE: ("Nobody else", "everyone plays at this computer"),
}

TUNNEL_TERMS = (
    "This runs cloudflared, which gives your table a public address until you close it. Whoever "
    "has the invite can take a free seat. Cloudflare carries the game and can read it, though "
    "never your call. It offers these tunnels free, for testing, with no promise that they stay up."
)
NO_CLOUDFLARED = (
    "This needs Cloudflare's free program, cloudflared, which is not on this computer. Install it "
    "with this line in a terminal. Or join a VPN such as Tailscale together and choose the first "
    "way, or use a relay."
)


class HostPage(Form):
    def __init__(self, shell: Navigation, opening: Opening, complaint: str) -> None:
        self._shell, self._opening = shell, opening
        self._tiles = {
            reach: Button(label, partial(self._choose, reach), look=Look.TILE, detail=detail)
            for reach, (label, detail) in _CHOICES.items()
            if reach is not Reach.HERE or opening.game != BLACKBOX.game  # It has its own way in.
        }
        self._details = Column()
        self.complaint = Complaint(complaint)
        body = Column(
            Grow(),
            Label(f"{opening.title}: where is everyone else?", Type.TITLE, theme.AMBER),
            *self._tiles.values(),
            Grow(Column(self._details, self.complaint, Grow(), margin=(0, 8)), share=4),
            gap=10,
        )
        super().__init__("Host", shell.start, body, width=780)
        remembered = next(
            (reach for reach in self._tiles if reach == settings.reach), Reach.NETWORK
        )
        self._explain(remembered)
        self.setFocusProxy(self._tiles[remembered])

    def _choose(self, reach: Reach) -> None:
        self.complaint.complain("")
        if reach in (Reach.NETWORK, Reach.HERE):
            self._open(reach)
        else:
            self._explain(reach)
            self._next.setFocus()

    def _explain(self, reach: Reach) -> None:
        for each, tile in self._tiles.items():
            tile.set(lit=each is reach)
        explain = {Reach.FAR: self._ask_for_consent, Reach.RELAY: self._ask_for_relay}.get(reach)
        self._details.refill(explain() if explain else [])

    def _ask_for_consent(self) -> list[Item]:
        from net import tunnel

        if tunnel.find_cloudflared():
            self._next: Button | Field = Button(
                "I agree: open the tunnel", partial(self._open, Reach.FAR), lit=True
            )
            announce(self, TUNNEL_TERMS)
            return [Prose(TUNNEL_TERMS), Row(self._next, Grow())]
        line = tunnel.install_line()
        self._next = Button("Copy the line", partial(QGuiApplication.clipboard().setText, line))
        again = Button("I have installed it", partial(self._choose, Reach.FAR))
        announce(self, NO_CLOUDFLARED)
        return [
            Prose(NO_CLOUDFLARED),
            Prose(line, Type.SMALL, theme.AMBER),
            Row(self._next, again, Grow()),
        ]

    def _ask_for_relay(self) -> list[Item]:
        def use() -> None:
            try:
                settings.relay = read_relay(field.text())
            except Refusal as refusal:
                self.complaint.complain(refusal.message)
            else:
                self._open(Reach.RELAY)

        self._next = field = Field("Relay address", "https://relay.example.org")
        field.setText(settings.relay)
        field.returnPressed.connect(use)
        return [Row(Grow(field), Button("Open the table", use, lit=True))]

    def _open(self, reach: Reach) -> None:
        settings.reach = reach.value
        self._shell.open(self._opening, reach)
