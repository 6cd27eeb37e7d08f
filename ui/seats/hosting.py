"""Where a table is served from: a relay somewhere else, or one that this program runs."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from ipaddress import ip_network
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from blackbox import folders
from blackbox.engine.dice import Dice, secure_dice
from blackbox.engine.refusal import Refusal
from net import tunnel
from net.addresses import LOOPBACK, Adapter, own_adapters
from net.invite import DEFAULT_PORT, Invite, relay_at
from net.relay.ice import Ice
from net.relay.running import EVERYWHERE, RelayThread, listen
from net.relay.server import Policy
from net.tunnel.lifetime import TunnelNews, TunnelState, keep_open
from ui.desktop.awake import display_awake
from ui.desktop.settings import settings
from ui.seats.tickets import Reach, Ticket
from ui.web import desktop_site
from ui.window.main import UNEXPECTED

log = logging.getLogger(__name__)

CANCELLED = "No tunnel was opened, so nobody can join yet."


class Remedy(NamedTuple):
    """Something that the host can do about the invite."""

    label: str
    take: Callable[[], None]


class Hosting(QObject):
    changed = Signal()
    progressed = Signal()
    """Only `progress` has changed."""
    dice: Dice = staticmethod(secure_dice)

    def __init__(self, ticket: Ticket) -> None:
        super().__init__()
        self._ticket = ticket
        self.reach = ticket.data.reach
        self.address = Invite(ticket.data.relay, ticket.data.code)
        """The address that this window connects to."""
        self.invites = [self.address]
        """Those to give a friend, the likeliest first. None, if no friend could get here."""
        self.audience = "Works for whoever has it and can reach that relay."
        """Who can use the invite, or why there is none."""
        self.steps: list[Remedy] = []
        self.progress: float | None = None
        """How far along the work is that `audience` tells of, from 0 to 1."""
        self.stuck = False
        """Whether friends are shut out until the host takes a step."""
        self._relay: RelayThread | None = None
        self._work: asyncio.Task[None] | None = None
        self._dropped: list[asyncio.Task[None]] = []
        """Work that was cancelled, and may still be tidying up."""

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        """The table is there at once. A tunnel comes up while the host sits at it."""
        async with AsyncExitStack() as stack:
            if self.reach.runs_a_relay:
                stack.enter_context(display_awake())
                stack.push_async_callback(self._close)
                port = self._ticket.data.port or DEFAULT_PORT
                await self._start_relay(port if self.reach is Reach.NETWORK else 0, or_any=True)
                self._invite()
            yield

    async def _close(self) -> None:
        self._drop_work()
        await asyncio.gather(*self._dropped, return_exceptions=True)
        if self._relay:
            await self._relay.stop()

    async def _start_relay(self, port: int, or_any: bool) -> None:
        data = self._ticket.data
        policy = Policy(
            host_token=data.token,
            site=desktop_site,
            proxies=[ip_network(LOOPBACK)] if self.reach is Reach.FAR else [],
            forwarded_header=tunnel.FORWARDED_HEADER,
            ice=Ice(tunnel.STUN if self.reach is Reach.FAR else ()),
        )
        host = EVERYWHERE if self.reach is Reach.NETWORK else LOOPBACK
        listener = listen(host, port, or_any=or_any)
        self._relay = RelayThread(listener, self._ticket.folder, policy, self.dice)
        await self._relay.started()
        self._ticket.note(port=self._relay.port, reach=self.reach)
        self.address = Invite(relay_at(LOOPBACK, self._relay.port), data.code)

    def _invite(self) -> None:
        if self.reach is Reach.NETWORK:
            self._offer(own_adapters())
        elif self.reach is Reach.HERE:
            self._show("This table is on this computer alone.")
        elif settings.tunnel_agreed:
            self._open_tunnel()
        else:  # A saved game, whose host has not agreed to the present terms.
            self._get_stuck(tunnel.TERMS, Remedy("I agree", self._agree))

    def _offer(self, adapters: list[Adapter]) -> None:
        """Shows the invite for the first adapter, with a button that turns to the next."""
        (first, *others), port = adapters, self._ticket.data.port
        invites = [Invite(relay_at(each.address, port), self.address.code) for each in adapters]
        audience = f"Works only for someone on your network or VPN ({first.name})."
        if invites[0].on_loopback:
            audience = "No network was found, so this invite works only on this computer."
        turn = [Remedy(f"Use {o.name}", lambda: self._offer([*others, first])) for o in others[:1]]
        self._show(audience, *turn, invites=invites)

    def _agree(self) -> None:
        settings.tunnel_agreed = True
        self._open_tunnel()

    def _open_tunnel(self) -> None:
        self._hear(TunnelNews(TunnelState.ASKING))
        self._begin(lambda: keep_open(self.address.relay, folders.data(), self._hear))

    def _hear(self, news: TunnelNews) -> None:
        anew = Remedy("Open a new tunnel", self._open_tunnel)
        match news.state:
            case TunnelState.OPEN:
                self._give_out(news.address)
            case TunnelState.UNPROVEN:
                anyway = Remedy("Show it anyway", lambda: self._give_out(news.address))
                self._get_stuck(news.state.value, anyway, anew)
            case TunnelState.ADRIFT:
                self._get_stuck(news.state.value, anew)
            case state if state.value != self.audience:
                self._show(state.value, Remedy("Cancel", self._cancel), progress=news.share)
            case _:
                self.progress = news.share
                self.progressed.emit()

    def _give_out(self, address: str) -> None:
        audience = "Works from anywhere, while this window is open."
        self._show(audience, invites=[Invite(address, self.address.code)])

    def _cancel(self) -> None:
        self._drop_work()
        self._get_stuck(CANCELLED, Remedy("Open a tunnel", self._open_tunnel))

    def _use_the_network(self) -> None:
        self._show("Moving the table to your network…")
        self._begin(self._move_to_the_network)

    async def _move_to_the_network(self) -> None:
        """On the same port, where this window's own link finds it again."""
        assert self._relay
        port = self._relay.port
        await self._relay.stop()
        try:
            self.reach = Reach.NETWORK
            await self._start_relay(port, or_any=False)
        except Refusal:
            self.reach = Reach.FAR
            await self._start_relay(port, or_any=False)
            raise
        self._invite()

    def _begin(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Does that in place of whatever was under way."""

        async def after(earlier: list[asyncio.Task[None]]) -> None:
            if earlier:
                await asyncio.wait(earlier)
            try:
                await work()
            except Refusal as refusal:
                log.info("%s", refusal.message)
                self._get_stuck(refusal.message, Remedy("Try again", self._open_tunnel))
            except Exception:
                log.exception("The tunnel failed")
                self._get_stuck(UNEXPECTED, Remedy("Try again", self._open_tunnel))

        self._drop_work()
        self._work = asyncio.create_task(after([*self._dropped]))

    def _drop_work(self) -> None:
        if self._work:
            self._work.cancel()
            self._dropped.append(self._work)
            self._work = None

    def _get_stuck(self, why: str, *steps: Remedy) -> None:
        self._show(why, *steps, Remedy("Use my network", self._use_the_network), stuck=True)

    def _show(
        self,
        audience: str,
        *steps: Remedy,
        invites: list[Invite] | None = None,
        progress: float | None = None,
        stuck: bool = False,
    ) -> None:
        self.audience, self.steps, self.invites = audience, [*steps], invites or []
        self.progress, self.stuck = progress, stuck
        self.changed.emit()
