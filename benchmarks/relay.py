"""What a command and a room cost the relay, beside a forwarder; then at ten times the rooms.

Two servers take turns under the same load. Each also has a turn with no commands, which shows what
it spends on keeping connections alive.
"""

import asyncio
import gc
import resource
import sqlite3
import sys
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from itertools import cycle
from pathlib import Path
from statistics import median
from subprocess import DEVNULL, PIPE

from benchmarks.crowd import ACK, VIEW, Room, crowd, steadily
from benchmarks.figures import Figure, cpu_s, p99, resident
from net.client import Pace
from net.relay.storage.store import FILE_NAME
from tests.packaging.desktop import running

ROOMS, MANY_ROOMS = 500, 5000
RATE = 500
TURNS, TURN_S = 5, 3
"""A turn is one round of the relay's pings."""
FORWARDER = Path(__file__).with_name("baselines") / "forwarder.py"


class Load:
    def __init__(self, pid: int, rooms: list[Room], empty: int) -> None:
        self.rooms, self.delays = rooms, list[float]()
        self._pid, self._empty, self._next = pid, empty, cycle(rooms)
        self._shares = defaultdict[str, list[float]](list)

    async def take_a_turn(self) -> None:
        for name, work in (("idle", lambda: asyncio.sleep(TURN_S)), ("busy", self.command)):
            before = cpu_s(self._pid)
            await work()
            self._shares[name].append((cpu_s(self._pid) - before) / TURN_S)

    async def command(self) -> None:
        self.delays += await steadily(lambda: next(self._next).move(), RATE, TURN_S)

    async def as_consoles(self) -> tuple[float, float]:
        """The share of a core, and the p99 of the skew between a room's two clocks."""
        seats = [seat for room in self.rooms for seat in room.seats]
        asking, seconds, before = cycle(seats), TURNS * TURN_S, cpu_s(self._pid)
        await asyncio.gather(
            steadily(lambda: next(self._next).move(), RATE, seconds),
            steadily(lambda: next(asking).ask_the_time(), int(len(seats) / Pace.ping_s), seconds),
        )
        skews = [abs(room.mech.clock.millis - room.pilot.clock.millis) for room in self.rooms]
        return (cpu_s(self._pid) - before) / seconds * 100, p99(skews)

    @property
    def gross_ms(self) -> float:
        return median(self._shares["busy"]) / RATE * 1000

    @property
    def net_ms(self) -> float:
        return self.gross_ms - median(self._shares["idle"]) / RATE * 1000

    @property
    def p99_ms(self) -> float:
        return p99(self.delays) * 1000

    @property
    def room_kib(self) -> float:
        return (resident(self._pid) - self._empty) / len(self.rooms) / 1024


@asynccontextmanager
async def loaded(command: list, size: int, done_at: bytes) -> AsyncIterator[Load]:
    with running(sys.executable, *command, stdout=PIPE, stderr=DEVNULL) as server:
        port = int(server.stdout.readline().rpartition(b":")[2])
        async with crowd(port, 1, done_at):  # So that loading the game is not counted as memory.
            empty = resident(server.pid)
            async with crowd(port, size, done_at) as rooms:
                yield Load(server.pid, rooms, empty)
                server.kill()  # What it acknowledged must be stored already.


def relay(folder: Path, size: int):
    one_home = ["--new-rooms-per-hour", "100000", "--address-connections", "100000"]
    return loaded(
        ["-m", "blackbox", "relay", "--port", "0", "--data", folder, *one_home], size, ACK
    )


def lost(folder: Path, load: Load) -> int:
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        stored = dict(db.execute("SELECT code, count(receipt) FROM batches GROUP BY code"))
    return sum(abs(room.mech.done + room.pilot.done - stored[room.code]) for room in load.rooms)


async def take_turns(*loads: Load) -> None:
    for _ in range(TURNS):
        for load in loads:
            await load.take_a_turn()


async def figures(folder: Path) -> AsyncIterator[Figure]:
    resource.setrlimit(resource.RLIMIT_NOFILE, [resource.getrlimit(resource.RLIMIT_NOFILE)[1]] * 2)
    gc.disable()  # Or the crowd's own pauses would be timed as the relay's.

    forwarder = loaded([FORWARDER, folder / "forwarded.sqlite3"], ROOMS, VIEW)
    async with forwarder as bare, relay(folder / "ours", ROOMS) as ours:
        await take_turns(bare, ours)
        yield Figure("CPU a command", "ms", ours.gross_ms, bare.gross_ms, times=2)
        yield Figure("  less keeping connections alive", "ms", ours.net_ms, bare.net_ms, times=2)
        yield Figure("Until it is synced and answered, p99", "ms", ours.p99_ms, bare.p99_ms, 50)
        yield Figure("Memory a room", "KiB", ours.room_kib, bare.room_kib, times=2)

    async with relay(folder / "few", ROOMS) as few, relay(folder / "many", MANY_ROOMS) as many:
        await take_turns(few, many)
        name = f"{MANY_ROOMS:,} rooms"
        yield Figure(f"{name}: CPU a command", "ms", many.gross_ms, few.gross_ms)
        yield Figure("  less keeping connections alive", "ms", many.net_ms, few.net_ms, times=1.3)
        yield Figure(f"{name}: p99", "ms", many.p99_ms, few.p99_ms, 50)
        (little, near), (share, skew) = await few.as_consoles(), await many.as_consoles()
        yield Figure(f"{name} of consoles, asking the time: a core", "%", share, little, 100)
        yield Figure("  skew, p99", "ms", skew, near, at_most=10)
    yield Figure(f"{name}: lost", "", lost(folder / "many", many), lost(folder / "few", few), 0)
    gc.enable()
