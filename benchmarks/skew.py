"""How far apart two players' countdowns are, over a slow and unsteady line."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, suppress
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.figures import Figure, p99
from benchmarks.glass import BLACKBOX, Glass, glass
from net.client import Pace
from net.client.offset import SAMPLES, ClockOffset
from net.invite import Invite, relay_at
from tests.net.process import RelayProcess
from tests.net.proxy import LOOPBACK, Proxy
from tests.net.wire import CODE, Door, all_working
from tests.packaging.desktop import started
from tests.ui.web.browser import Chromium

DELAY_MS, JITTER_MS = 75, 50
DRIFT = 50e-6
GAMES, GAME_S = 200, 600
SETTLE_S, WATCH_S = 35, 40
"""By then the first prompt has faded, and only the digits change."""


def trip_ms(rng: Random) -> float:
    return DELAY_MS + rng.uniform(0, JITTER_MS)


def errors(rng: Random) -> Iterator[float]:
    """How wrong one client is about the relay's clock, at each ping of a game."""
    offset, ahead, rate = ClockOffset(), rng.uniform(0, 1e6), 1 + rng.uniform(-DRIFT, DRIFT)
    gaps = [Pace.first_pings_s] * SAMPLES + [Pace.ping_s] * int(GAME_S / Pace.ping_s)
    for number, sent in enumerate(accumulate(gap * 1000 for gap in gaps)):
        arrived = sent + trip_ms(rng)
        back = arrived + trip_ms(rng)
        offset.sample(int(sent * rate + ahead), int(arrived), int(back * rate + ahead))
        if number >= SAMPLES:
            yield back * rate + ahead + offset.millis - back


def simulated() -> Figure:
    rng = Random(1)
    ours = [abs(a - b) for _ in range(GAMES) for a, b in zip(errors(rng), errors(rng), strict=True)]
    told_what_is_left = [abs(trip_ms(rng) - trip_ms(rng)) for _ in ours]
    return Figure("Simulated, p99", "ms", p99(ours), p99(told_what_is_left), at_most=10)


class SlowLine(Proxy):
    """Delays each packet by itself, as a route does, and keeps their order."""

    async def _carry(self, reader, writer, losing) -> None:
        loop, rng, due = asyncio.get_running_loop(), Random(), 0.0
        with suppress(OSError):
            while data := await reader.read(65536):
                due = max(due + 1e-6, loop.time() + trip_ms(rng) / 1000)
                loop.call_at(due, lambda data=data: writer.is_closing() or writer.write(data))


async def ticks(display: Glass) -> list[float]:
    seen = []
    for _ in range(WATCH_S):
        seen.append(await display.change())
        await asyncio.sleep(0.9)
    return seen


async def watched(folder: Path, line: type[Proxy], page: bool = False) -> list[float]:
    """The gap between two screens' digits at each second. Both take over a game with its HUD on."""
    async with AsyncExitStack() as stack:
        relay = await stack.enter_async_context(RelayProcess(folder))
        mech, pilot = await stack.enter_context(Door(relay.port)).game(scenario=all_working("hud"))
        await mech.do("activate", subsystem="hud")
        displays = []
        for seat in (mech, pilot):
            await seat.do("wake")
            proxy = await stack.enter_async_context(line(relay.port))
            link = Invite(relay_at(LOOPBACK, proxy.port), CODE, seat.token).link
            displays.append(display := stack.enter_context(glass()))
            if page and seat is mech:
                chromium = Chromium(headless=False, env=os.environ | display.environment)
                await (await stack.enter_context(chromium).phone("small")).open(link)
            else:
                window = started([*BLACKBOX, "join", link], folder / seat.seat, display.environment)
                await stack.enter_async_context(window)
        await asyncio.sleep(SETTLE_S)
        await displays[0].change()
        await asyncio.sleep(0.5)  # So that both watches begin with the same second.
        first, second = await asyncio.gather(*map(ticks, displays))
    assert abs(first[-1] - first[0] - (WATCH_S - 1)) < 0.5, "that was not the countdown"
    return [abs(a - b) * 1000 for a, b in zip(first, second, strict=True)]


async def figures(folder: Path) -> AsyncIterator[Figure]:
    yield simulated()
    for name, page in {"Two real windows": False, "A page and a window": True}.items():
        slow = await watched(folder / f"{name}, slow", SlowLine, page)
        direct = await watched(folder / f"{name}, direct", Proxy, page)
        yield Figure(f"{name}, median", "ms", median(slow), median(direct), at_most=25)
        yield Figure(f"{name}, worst of {WATCH_S}", "ms", max(slow), max(direct), at_most=25)
