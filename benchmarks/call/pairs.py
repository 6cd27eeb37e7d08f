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
    async def ours(
        self, port: int = 0, relayed: bool = False, **options: Any
    ) -> AsyncIterator[Pair]:
        invite = Invite(relay_at(LOOPBACK, port or self.relay.port), new_code())
        host = await self.relay.create(invite.code, options=options)
        async with self._phones(ONLY_RELAYED * relayed) as (mech, pilot):
            await mech.open(f"{invite}#seat={host.token}")
            yield mech, await pilot.sit(invite)

    @asynccontextmanager
    async def bare(self, ice: Ice | None = None) -> AsyncIterator[tuple[Pair, float]]:
        """With the instant of the second's press. With `ice`, the line is the slow one."""
        servers = msgspec.to_builtins(ice.servers(time.time())) if ice else []
        async with self._phones(BARE + ONLY_RELAYED * bool(ice)) as (first, second):
            for each in (first, second):
                await each.open(f"{self.relay.address}/healthz")
            await first.run("(servers) => bare.open(servers)", list(servers))
            pressed = time.time()
            await second.run("(servers) => bare.open(servers)", list(servers))
            for speaker, listener in ((second, first), (first, second)):
                description = await speaker.run("bare.describe()")
                await asyncio.sleep(ROUND_TRIP_S if ice else 0)
                await listener.run("(description) => bare.take(description)", description)
            yield (first, second), pressed

    @asynccontextmanager
    async def _phones(self, before: str) -> AsyncIterator[Pair]:
        mech = await self.mechs.phone(before=EAR + before)
        pilot = await self.pilots.phone(before=EAR + before)
        try:
            yield mech, pilot
        finally:
            await mech.close()
            await pilot.close()
