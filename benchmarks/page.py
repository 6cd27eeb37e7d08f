"""How soon a link becomes a lobby, and what a crowd of visitors costs a game under way."""

import asyncio
import time
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.crowd import ACK, crowd, steadily
from benchmarks.figures import Figure
from net.invite import Invite, new_code, relay_at
from tests.net.process import RelayProcess
from tests.net.proxy import LOOPBACK, Proxy
from tests.net.wire import Door, until
from tests.ui.web.browser import Chromium
from ui.web import public_site

ROUND_TRIP_S, BYTES_A_SECOND = 0.150, 1_600_000 / 8
LOADS, SOUNDS_S = 5, 3
VISITORS, SOCKETS_EACH = 50, 6
COMMANDS_A_SECOND = 15
PARTY = 6

# The page and its socket, and all else but the sounds, which follow one at a time.
REQUESTS = """2 + performance.getEntriesByType("resource")
  .filter(({ name }) => !name.includes("/sounds/")).length"""

# Presses the door's button the moment that it is there, and notes when the lobby's is.
HURRY = """new MutationObserver(() => {
  document.querySelector('[aria-label="Take your seat"]:enabled')?.click();
  if (document.querySelector('[aria-label="I am ready"]')) {
    requestAnimationFrame(() => (window.usable ??= Date.now()));
  }
}).observe(document, { childList: true, subtree: true });"""


class MobileLine(Proxy):
    """One narrow pipe for every connection, each of which begins with TCP's round trip."""

    def __init__(self, target: int) -> None:
        super().__init__(target)
        self.delivered: list[tuple[float, int]] = []
        self._free_at = 0.0

    async def _open(self, reader, writer):
        await asyncio.sleep(ROUND_TRIP_S)
        return await asyncio.open_connection(LOOPBACK, self.target)

    async def _carry(self, reader, writer, losing) -> None:
        loop, due = asyncio.get_running_loop(), 0.0
        downwards = writer.get_extra_info("sockname")[1] == self.port

        def deliver(data: bytes) -> None:
            if not writer.is_closing():
                writer.write(data)
                self.delivered.append((time.time(), len(data) if downwards else 0))

        with suppress(OSError):
            while data := await reader.read(1400):
                if downwards:
                    self._free_at = max(self._free_at, loop.time()) + len(data) / BYTES_A_SECOND
                    await asyncio.sleep(self._free_at - loop.time())
                due = max(due + 1e-6, loop.time() + ROUND_TRIP_S / 2)
                loop.call_at(due, deliver, data)
        await asyncio.sleep(due + 0.001 - loop.time())
        writer.close()


class Visit(NamedTuple):
    load_s: float
    downloaded: int
    waking_s: float


async def to_the_lobby(chromium: Chromium, door: Door, slow: bool) -> Visit:
    """With an empty cache. The phone then locks and wakes, while its sounds are still loading."""
    await door.create(code := new_code())
    phone = await chromium.phone(before=HURRY)
    async with MobileLine(door.port) as line:
        await phone.open(Invite(relay_at(LOOPBACK, line.port if slow else door.port), code))
        await phone.until("window.usable")
        began, usable = await phone.run("[performance.timeOrigin / 1000, usable / 1000]")
        await asyncio.sleep(SOUNDS_S)
        await phone.lock()
        woke = time.time()
        await phone.wake()
        await until(lambda: sum('"welcome"' in frame for frame in phone.received) == 2)
        waking = time.time() - woke
        await phone.close()
    return Visit(usable - began, sum(size for at, size in line.delivered if at <= usable), waking)


async def all_at_once(chromium: Chromium, door: Door) -> tuple[int, int]:
    """A party taps a table's invite together. Gives how many got no seat, and their requests."""
    await door.create(code := new_code(), game="mecha-borg", seat=None)
    phones = [await chromium.phone(before=HURRY) for _ in range(PARTY)]
    async with MobileLine(door.port) as line:
        invite = Invite(relay_at(LOOPBACK, line.port), code)
        await asyncio.gather(*(phone.open(invite) for phone in phones))
        seatings = (phone.sees("X-Card") for phone in phones)
        failures = await asyncio.gather(*seatings, return_exceptions=True)
        requests = sum([await phone.run(REQUESTS) for phone in phones])
        for phone in phones:
            await phone.close()
    return sum(map(bool, failures)), requests


def visit_at_once(port: int, paths: list[str]) -> None:
    """Each visitor takes the page and then every file, over as many sockets as a browser."""

    async def fetch(path: str, sockets: asyncio.Semaphore) -> None:
        async with sockets:
            reader, writer = await asyncio.open_connection(LOOPBACK, port)
            writer.write(
                f"GET {path} HTTP/1.1\r\nHost: a\r\nAccept-Encoding: gzip\r\n\r\n".encode()
            )
            assert (await reader.read()).startswith(b"HTTP/1.1 200")
            writer.close()

    async def visit() -> None:
        sockets = asyncio.Semaphore(SOCKETS_EACH)
        await fetch(f"/rooms/{new_code()}", sockets)
        await asyncio.gather(*(fetch(path, sockets) for path in paths))

    async def everyone() -> None:
        await asyncio.gather(*(visit() for _ in range(VISITORS)))

    asyncio.run(everyone())


async def beside_a_crowd(folder: Path) -> Figure:
    site = public_site()
    names = [name for name in site.files if not name.endswith(".js")]
    names += ["bundle.js", "blackbox/play/bundle.js"]
    paths = [f"/page/{site.version}/{name}" for name in names]
    async with RelayProcess(folder) as relay, crowd(relay.port, 4, ACK) as rooms:
        turns = cycle(rooms)

        async def second() -> list[float]:
            return await steadily(lambda: next(turns).move(), COMMANDS_A_SECOND * len(rooms), 1)

        alone, crowded = [*await second(), *await second(), *await second()], []
        with ProcessPoolExecutor(1) as elsewhere:
            visiting = elsewhere.submit(visit_at_once, relay.port, paths)
            while not visiting.done():
                crowded += await second()
            visiting.result()
    name = f"The slowest command while {VISITORS} pages load"
    return Figure(name, "ms", max(crowded) * 1000, max(alone) * 1000, at_most=50)


async def figures(folder: Path) -> AsyncIterator[Figure]:
    yield await beside_a_crowd(folder / "crowd")
    async with RelayProcess(folder / "load") as relay:
        with Chromium() as chromium, Door(relay.port) as door:
            direct = [await to_the_lobby(chromium, door, slow=False) for _ in range(LOADS)]
            slow = [await to_the_lobby(chromium, door, slow=True) for _ in range(LOADS)]
            unseated, requests = await all_at_once(chromium, door)
    ours, at_once = (Visit(*map(median, zip(*each, strict=True))) for each in (slow, direct))
    yield Figure("From the link to a usable lobby", "s", ours.load_s, at_once.load_s, at_most=1.5)
    yield Figure("Downloaded by then", "KB", ours.downloaded / 1000, 0, at_most=150)
    yield Figure("Back after waking", "s", ours.waking_s, at_once.waking_s, at_most=1.5)
    yield Figure(f"Of {PARTY} who come at once, left with no seat", "", unseated, 0, at_most=0)
    yield Figure("Requests that they make in all", "", requests, 0, at_most=200)
