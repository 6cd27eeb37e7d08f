"""What a host's process costs in play: the window, its sound and its relay together.

The host is the real program, worked by real keys and a real pointer. Its friend is our client with
no window.
"""

import asyncio
import cmath
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.figures import FRAME_MS, SLOWEST_FRAME_MS, Figure, cpu_s, resident
from benchmarks.glass import BLACKBOX, EMPTY_WINDOW, Glass, glass
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.signals import Glimpse, visible
from net import protocol as p
from net.client import Client
from net.invite import Invite, new_token, relay_at
from tests.net.proxy import LOOPBACK
from tests.packaging.desktop import Program, speakers, started, until

SETTLE_S, SPELL_S, FRAMES_S = 3, 12, 3
CALM_S = 8
"""For a pilot's pulse to settle, which is sent while it changes."""
MOMENT_S = 5
"""For the film that greets a subsystem to end."""
STILL, MOVING, MOST_MIB = 1.5, 15, 125
MOUSE_HZ = 125

SMALL_REPAIRS = ("hud", "camera", "vitals")
SCENARIO = "".join(f'[subsystems.{each}]\nstatus = "WORKING"\n' for each in SMALL_REPAIRS)


class Table(NamedTuple):
    host: Program
    friend: Client
    glimpses: list[Glimpse]

    async def press_until(self, key: str, done) -> None:
        for _ in range(20):
            await self.host.press(key)
            await asyncio.sleep(0.6)
            if done(self.friend.view):
                return
        raise AssertionError(f"{key} never did it. {self.host.log}")


@asynccontextmanager
async def table(folder: Path, seat: str, desk: dict[str, str]) -> AsyncIterator[Table]:
    """A game under way, with both players awake."""
    (folder / "scenario.toml").write_text(SCENARIO)
    command = [*BLACKBOX, "host", "--seat", seat, "--scenario", folder / "scenario.toml"]
    async with started(command, folder / seat, desk) as host:
        port, code = await host.table()
        invite, glimpses = Invite(relay_at(LOOPBACK, port), code), []
        friend = Client(invite, p.Join(p.PROTOCOL, new_token()), on_signal=glimpses.append)
        connected, both = asyncio.create_task(friend.run()), Table(host, friend, glimpses)
        await friend.command(c.Ready())
        await both.press_until("space", lambda view: not view.waiting_for)
        await (host.press("space") if seat == "mech" else friend.command(c.Start()))
        await until(lambda: friend.view.phase == "running")
        await friend.command(c.Wake())
        for _ in ("open your eyes", "skip"):
            await asyncio.sleep(0.6)
            await host.press("space")
        await asyncio.sleep(0.6)
        yield both
        connected.cancel()


async def hands(host: Program, script: str) -> None:
    while True:
        await host.xdotool(*script.split())


def drag(centre: complex, radius: float, seconds: int = 3) -> str:
    """Takes hold of something, and goes round once a second."""
    steps = range(seconds * MOUSE_HZ)
    path = [centre + cmath.rect(radius, cmath.tau * step / MOUSE_HZ) for step in steps]
    return " ".join([move(centre), "mousedown 1", *map(move, path), "mouseup 1"])


def move(point: complex) -> str:
    return f"mousemove {point.real:.0f} {point.imag:.0f} sleep {1 / MOUSE_HZ}"


async def replay(friend: Client, glimpses: list[Glimpse]) -> None:
    """Sends again what changed in a real pilot's window, as fast as the protocol allows."""
    sent = None
    for glimpse in cycle(glimpses):
        if (seen := visible(glimpse, friend.view.on)) != sent:
            friend.signal(sent := seen)
        await asyncio.sleep(1 / p.SIGNALS_A_SECOND)


def family_cpu_s(pid: int) -> float:
    """With the child that plays its sound."""
    return cpu_s(pid) + sum(cpu_s(child.pid) for child in psutil.Process(pid).children())


def family_resident(pid: int) -> int:
    """A child shares the libraries, so it adds only what is its own."""
    children = psutil.Process(pid).children()
    return resident(pid) + sum(child.memory_full_info().uss for child in children)


class Meter(NamedTuple):
    display: Glass
    baseline: Program

    async def cpu(
        self, name: str, host: Program, work: Awaitable | None = None, fluid: bool = False
    ) -> list[Figure]:
        """With what is `fluid`, it then counts the frames."""
        working = asyncio.ensure_future(work or asyncio.Event().wait())
        await asyncio.sleep(SETTLE_S)
        pids, pictures = (host.process.pid, self.baseline.process.pid), set()
        before, began = [*map(family_cpu_s, pids)], asyncio.get_running_loop().time()
        for _ in range(SPELL_S * 4):
            await asyncio.sleep(0.25)
            pictures.add(hash(tuple(self.display.look())))
        spell = asyncio.get_running_loop().time() - began
        used = [family_cpu_s(pid) - was for pid, was in zip(pids, before, strict=True)]
        shares = [each / spell * 100 for each in used]
        figures = [Figure(name, "%", *shares, at_most=MOVING if work else STILL)]
        if fluid:
            length = await self.display.frame_ms(FRAMES_S)
            figures.append(Figure("  a frame", "ms", length, FRAME_MS, at_most=SLOWEST_FRAME_MS))
        assert working.cancel(), working.exception()
        assert len(pictures) > SPELL_S / 3, "the picture stood still"
        return figures

    def memory(self, name: str, host: Program) -> Figure:
        mib = (family_resident(each.process.pid) / (1 << 20) for each in (host, self.baseline))
        return Figure(name, "MiB", *mib, at_most=MOST_MIB)


def hold(key: str) -> str:
    return f"mouseup 1 keydown {key} sleep 2 keyup {key}"


SENSES = (("v", "vitals", "Mech, the trace"), ("c", "camera", "  with the camera on that cable"))
PANELS = (
    ("turning a dial", "5", "uplink", drag(553 + 543j, 45)),
    ("throwing breakers", "4", "door", "key Right sleep 0.15 key Return sleep 0.2 " * 8),
    ("dragging a cable", "3", "ejection_seat", "key Left Return " + drag(850 + 450j, 120)),
)
"""Each with its hatch's key and name, and what the hands do in a window of the first size."""


async def each_panel(meter: Meter, pilot: Table, aside: str = "") -> AsyncIterator[Figure]:
    host = pilot.host
    for name, hatch, subsystem, script in PANELS:
        while pilot.friend.view.repair:
            await host.xdotool(*hold("x").split())
        await asyncio.sleep(0.6)
        await host.press(hatch)
        await pilot.press_until("space", lambda view: view.repair)
        assert pilot.friend.view.repair.subsystem == subsystem
        pilot.glimpses.clear()
        work, fluid = hands(host, script), "mousemove" in script
        for figure in await meter.cpu(f"Pilot, {name}{aside}", host, work, fluid):
            yield figure


async def figures(folder: Path) -> AsyncIterator[Figure]:
    with glass() as display, glass() as other, speakers() as sound:
        desk = display.environment | sound
        async with started([*EMPTY_WINDOW, "ticking"], folder, other.environment) as baseline:
            meter = Meter(display, baseline)
            async with table(folder, "pilot", desk) as pilot:
                async for figure in each_panel(meter, pilot):
                    yield figure
                for each in SMALL_REPAIRS:
                    await pilot.friend.command(c.Activate(each))
                await asyncio.sleep(CALM_S)
                for figure in await meter.cpu("Pilot, the countdown alone, all on", pilot.host):
                    yield figure
                async for figure in each_panel(meter, pilot, ", all on"):
                    yield figure
                yield meter.memory("Pilot, resident", pilot.host)

            async with table(folder, "mech", desk) as mech:
                host, friend = mech.host, mech.friend
                await friend.command(c.StartRepair("ejection_seat"))
                for figure in await meter.cpu("Mech, the countdown alone", host):
                    yield figure
                for key, subsystem, name in SENSES:
                    await host.xdotool(*hold(key).split())
                    await until(lambda wanted=subsystem: wanted in friend.view.on)
                    await asyncio.sleep(MOMENT_S)
                    for figure in await meter.cpu(name, host, replay(friend, pilot.glimpses), True):
                        yield figure
                yield meter.memory("Mech, resident", host)
