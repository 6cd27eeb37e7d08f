"""Two browsers, in our lobby or joined by a bare pair of peer connections."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import msgspec

from benchmarks.page import ROUND_TRIP_S
from net.invite import Invite, new_code, relay_at
from net.relay.ice import Ice
from tests.net.proxy import LOOPBACK
from tests.ui.web.browser import Chromium, Phone
from tests.ui.web.call.voices import EAR
from tests.ui.web.served import ServingBench

Pair: TypeAlias = tuple[Phone, Phone]

BARE = (Path(__file__).parents[1] / "baselines/pair.js").read_text(encoding="utf-8")
# On one machine there is always a direct path, and it has no delay.
ONLY_RELAYED = """globalThis.RTCPeerConnection = class extends RTCPeerConnection {
  constructor(given) { super({ ...given, iceTransportPolicy: "relay" }); }
};"""


@dataclass
class Studio:
    relay: ServingBench
    mechs: Chromium
    pilots: Chromium

    @asynccontextmanager
    async def ours(self, slow_port: int = 0, **options: Any) -> AsyncIterator[Pair]:
        """With that port, the pilot is on the slow line."""
        host = await self.relay.create(code := new_code(), options=options)
        async with self._phones(slow=bool(slow_port)) as (mech, pilot):
            await mech.open(Invite(self.relay.address, code, host.token).link)
            await pilot.sit(Invite(relay_at(LOOPBACK, slow_port or self.relay.port), code))
            yield mech, pilot

    @asynccontextmanager
    async def bare(self, ice: Ice | None = None) -> AsyncIterator[tuple[Pair, float]]:
        """With the instant of the second's press. With `ice`, they are on the slow line."""
        servers = msgspec.to_builtins(ice.servers(time.time())) if ice else []
        async with self._phones(slow=bool(ice)) as (first, second):
            for each in (first, second):
                await each.open(f"{self.relay.address}/healthz")
            await first.run("(servers) => bare.open(servers)", list(servers))
            pressed = time.time()
            await second.run("(servers) => bare.open(servers)", list(servers))
            for speaker, listener in ((second, first), (first, second)):
                description = await speaker.run("bare.describe()")
                await asyncio.sleep(ROUND_TRIP_S / 2 if ice else 0)
                await listener.run("(description) => bare.take(description)", description)
            yield (first, second), pressed

    @asynccontextmanager
    async def _phones(self, slow: bool) -> AsyncIterator[Pair]:
        mech = await self.mechs.phone(before=EAR + BARE)
        pilot = await self.pilots.phone(before=EAR + BARE + ONLY_RELAYED * slow)
        try:
            yield mech, pilot
        finally:
            await mech.close()
            await pilot.close()
