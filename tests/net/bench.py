"""A real relay on a real socket, whose clock and calendar move only when a test moves them."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import replace

from blackbox.engine.clock import Clock
from blackbox.engine.refusal import Refusal
from blackbox.games.blackbox import commands as c
from net import protocol as p
from net.client import Client, Pace
from net.invite import Invite, new_token, relay_at
from net.relay.limits import Limits
from net.relay.rooms import STALL, Rooms
from net.relay.running import listen
from net.relay.server import Policy, Relay
from net.relay.storage.store import Store
from tests.net.proxy import LOOPBACK, Proxy
from tests.net.wire import CODE, Door, until

# On a clock that stands still, no allowance ever refills.
UNHURRIED = Limits(message_burst=10**6, failed_joins_per_minute=10**6, new_rooms_per_hour=10**6)
QUICK = Pace(first_pings_s=0.02, ping_s=0.02, first_retry_s=0.02, longest_retry_s=0.05)


class Bench(Door):
    def __init__(self, folder):
        super().__init__(0)
        self.folder = folder
        self.now = 5_000_000
        self.today = 1_800_000_000
        self.dice = lambda sides: min(34, sides - 1)
        self._relay, self._extras = AsyncExitStack(), AsyncExitStack()

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *error):
        await self._extras.aclose()
        self.__exit__()
        await self.stop()

    async def start(self, limits=UNHURRIED, **policy):
        """Stops the relay that is running, if one is, and starts another on the same port."""
        await self.stop()
        self.store = Store(self.folder, today=lambda: self.today)
        self.rooms = Rooms(
            self.store, limits, clock=lambda: self.now, dice=lambda sides: self.dice(sides)
        )
        listener = listen(LOOPBACK, self.port, or_any=False)
        self.port = listener.getsockname()[1]
        relay = Relay(self.rooms, Policy(limits, **policy))
        await self._relay.enter_async_context(relay.serving(listener))

    async def limit(self, **limits):
        await self.start(replace(UNHURRIED, **limits))

    async def stop(self):
        await self._relay.aclose()

    async def passes(self, millis, *heard):
        """Time goes by with the relay awake, and only these players heard."""
        while millis:
            step = min(millis, STALL)
            self.now, millis = self.now + step, millis - step
            for each in heard:
                await each.ping()
            self.rooms.beat()
        for each in heard:
            await each.ping()

    async def drop(self, wire, code=CODE):
        """Drops a wire, and waits until the relay has noticed."""
        peers = self.rooms.find(code).peers
        before = len(peers)
        wire.drop()
        await until(lambda: len(peers) < before)

    async def keep(self, context):
        return await self._extras.enter_async_context(context)

    async def proxy(self, **options):
        return await self.keep(Proxy(self.port, **options))

    def player(self, hello=None, port=None, relay=None, code=CODE, **options):
        """Our own client, running. With no hello, it joins."""
        invite = Invite(relay or relay_at(LOOPBACK, port or self.port), code)
        options = {"now": lambda: self.now, "pace": QUICK} | options
        player = Player(invite, hello or p.Join(1, new_token()), **options)
        self._extras.push_async_callback(player.leave)
        return player

    async def host(self, **options):
        return await self.player(p.Create(1, new_token(), "blackbox"), **options).seated()

    async def players(self, **pilot_options):
        """Two of our own clients, in a running game."""
        mech = await self.host()
        pilot = await self.player(**pilot_options).seated()
        await pilot.command(c.Ready())
        await mech.command(c.Ready())
        await mech.command(c.Start())
        await pilot.ping()
        return mech, pilot


class Player(Client):
    def __init__(self, invite, hello, **options):
        self.token, self.signals = hello.token, []
        super().__init__(invite, hello, on_signal=self.signals.append, **options)
        self.running = asyncio.create_task(self.run())

    async def seated(self):
        await until(lambda: self.view or self.running.done())
        if self.running.done():
            self.running.result()
        return self

    async def turned_away(self):
        await until(self.running.done)
        refusal = self.running.exception()
        assert isinstance(refusal, Refusal), refusal
        return refusal

    async def ping(self):
        """A round trip that changes nothing."""
        try:
            await self.command(c.Deactivate("nothing"), shelf_life=None)
        except Refusal:
            return

    async def leave(self):
        self.running.cancel()
        await asyncio.gather(self.running, return_exceptions=True)


def wind_on(room, ms):
    """So much of the countdown goes by at once. The screens learn of it with their next view."""
    room.match.clock = Clock(origin=room.match.clock.origin - ms)
    room.calm_until = 0


async def looked_after(bench):
    """Waits for what the relay does beside play: looking for damage, and indexing."""
    await until(lambda: not bench.rooms.upkeep.tasks)
