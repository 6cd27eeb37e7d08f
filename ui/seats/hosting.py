"""Where a table is served from: a relay somewhere else, or one that this program runs."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from enum import unique

from PySide6.QtCore import QObject, Signal

from blackbox.engine.dice import Dice, secure_dice
from blackbox.engine.refusal import Reason, Refusal
from net import tunnel
from net.addresses import LOOPBACK, own_adapters
from net.invite import DEFAULT_PORT, Invite, relay_at
from net.relay.running import EVERYWHERE, RelayThread, listen
from net.relay.server import Policy
from ui.seats.tickets import Reach, Ticket
from ui.web import desktop_site


@unique
class HostingProblem(Reason):
    NO_CLOUDFLARED = "Far away needs the cloudflared program, which is not on this computer."


class Hosting(QObject):
    changed = Signal()
    dice: Dice = staticmethod(secure_dice)

    def __init__(self, ticket: Ticket) -> None:
        super().__init__()
        self._ticket = ticket
        self.reach = ticket.data.reach
        self.address = Invite(ticket.data.relay, ticket.data.code)
        """The address that this window connects to."""
        self.invites = [self.address]
        """Those to give a friend, the likeliest first. None, if no friend could get here."""
        self.tunnel_down = False
        self._status = ""
        self._reopen = asyncio.Event()

    @property
    def audience(self) -> str:
        """Who can use the invite, or why there is none."""
        if not self.invites:
            return self._status
        if self.invites[0].on_loopback and self.reach is Reach.NETWORK:
            return "No network was found, so this invite works only on this computer."
        return {
            Reach.NETWORK: "Works only for someone on your network or VPN.",
            Reach.FAR: "Works from anywhere, for whoever has it, while this window is open.",
        }.get(self.reach, "Works for whoever has it and can reach that relay.")

    def next_address(self) -> None:
        self.invites.append(self.invites.pop(0))
        self.changed.emit()

    def reopen_tunnel(self) -> None:
        self._reopen.set()

    @asynccontextmanager
    async def open(self, on_progress: Callable[[str], None]) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            if self.reach.runs_a_relay:
                port = await self._start_relay(stack)
                if self.reach is Reach.FAR:
                    first = await self._dig(port, on_progress)
                    tending = asyncio.create_task(self._tend(first, port))
                    stack.push_async_callback(first.stop)
                    stack.push_async_callback(asyncio.wait, [tending])
                    stack.callback(tending.cancel)
            yield

    async def _start_relay(self, stack: AsyncExitStack) -> int:
        data, on_network = self._ticket.data, self.reach is Reach.NETWORK
        policy = Policy(
            host_token=data.token,
            site=desktop_site,
            proxies=tunnel.PROXIES if self.reach is Reach.FAR else (),
            forwarded_header=tunnel.FORWARDED_HEADER,
        )
        host, port = (EVERYWHERE, data.port or DEFAULT_PORT) if on_network else (LOOPBACK, 0)
        relay = RelayThread(listen(host, port, or_any=True), self._ticket.folder, policy, self.dice)
        stack.push_async_callback(relay.stop)
        await relay.started()
        self._ticket.note(port=relay.port)
        self.address = Invite(relay_at(LOOPBACK, relay.port), data.code)
        addresses = [each.address for each in own_adapters()] if on_network else []
        self.invites = [Invite(relay_at(each, relay.port), data.code) for each in addresses]
        self._status = "This table is on this computer alone."
        return relay.port

    async def _dig(self, port: int, on_progress: Callable[[str], None]) -> tunnel.Tunnel:
        program = tunnel.find_cloudflared()
        if program is None:
            raise Refusal(HostingProblem.NO_CLOUDFLARED)
        dug = tunnel.Tunnel(program, port, self._ticket.folder)
        self.invites = [Invite(await dug.start(on_progress), self.address.code)]
        self.changed.emit()
        return dug

    async def _tend(self, current: tunnel.Tunnel, port: int) -> None:
        """A new tunnel has a new address, so one is opened only when the host asks."""
        try:
            while True:
                await current.died()
                self._report("The tunnel has closed. A new one will have a new invite.", down=True)
                while not self.invites:
                    self._reopen.clear()
                    await self._reopen.wait()
                    try:
                        current = await self._dig(port, self._report)
                    except Refusal as refusal:
                        self._report(refusal.message, down=True)
        finally:
            await current.stop()

    def _report(self, status: str, down: bool = False) -> None:
        self.invites, self._status, self.tunnel_down = [], status, down
        self.changed.emit()
