"""A crowded table, what its burst does to a neighbour, and a long campaign."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, closing
from itertools import cycle, islice
from pathlib import Path
from random import Random, uniform
from statistics import median

from msgspec import json

from benchmarks.crowd import ACK, Seat, crowd
from benchmarks.figures import Figure, cpu_s
from blackbox.engine.match import Match
from blackbox.engine.notices import Seated
from net.relay.limits import Limits
from net.relay.people import People, hash_of
from net.relay.storage.journal import Journal
from net.relay.storage.store import Store
from tests.games.mecha_borg.bots import fly, new_bot
from tests.games.mecha_borg.field import launched, rig
from tests.net.process import RelayProcess
from tests.net.wire import CODE

CONSOLE = ["knock"]
PAGE = [*CONSOLE, "script", "patch"]
ATTACK = {"type": "act", "offer": "p1.attack.machinegun", "values": {"target": "grunt-1"}}
BURST, COMMANDS = 55, 40
LONG_BYTES = 20 << 20


def token(seat: str) -> str:
    return seat.rjust(32, "-")


def store(folder: Path, rules, log, seats) -> None:
    """As a relay would have, in batches the size of an action."""
    with closing(Store(folder / "data")) as kept:
        journal = Journal(CODE, rules, kept, Limits().room_bytes)
        people = People.in_seats(
            {seat: hash_of(token(seat)) for seat in seats}, rules.seats(rules.empty)[0]
        )
        for first in range(0, len(log), 8):
            step = journal.match.step([entry.event for entry in log[first : first + 8]], 0, 0)
            journal.commit(step, 0, f"{first:016}", people)


def crowded():
    """Four pilots against 28 enemies, with every seat taken."""
    table = launched(grunt=12, elite=12, behemoth=4)
    table.rng = Random(1)
    rig(table.act("start_combat"), turn="pilots")
    for seat in table.rules.seats(table.state):
        table.notice(Seated(seat, ""))
    return table


def eight_missions():
    """Their bot, whose table's log is repeated to make a long campaign."""
    bot = new_bot(1, meddling=0)
    for number in range(8):
        fly(bot, number)
    return bot


async def at_a_crowded_table(folder: Path, name: str, understands: list[str]) -> list[Figure]:
    """A command's CPU beside that for the GM alone, and a neighbour's wait beside a calm one."""
    table = crowded()
    names = table.rules.seats(table.state)
    store(folder, table.rules, table.match.log, names)
    moves = cycle([ATTACK, {"type": "undo"}])
    async with AsyncExitStack() as stack:
        relay = await stack.enter_async_context(RelayProcess(folder))

        async def sit(at: str) -> Seat:
            seat = Seat(ACK)
            await seat.sit(relay.port, CODE, type="join", token=token(at), understands=understands)
            stack.callback(seat.transport.abort)
            return seat

        async def cost() -> float:
            before = cpu_s(relay.process.pid)
            for move in islice(moves, COMMANDS):
                await gm.do(**move)
            return (cpu_s(relay.process.pid) - before) / COMMANDS * 1000

        gm = await sit(names[0])
        alone = await cost()
        for other in names[1:]:
            await sit(other)
        together = await cost()

        [neighbour] = await stack.enter_async_context(crowd(relay.port, 1, ACK))

        async def worst_wait(busy: asyncio.Future) -> float:
            waits = []
            while not busy.done():
                waits.append(await neighbour.move())
                await asyncio.sleep(uniform(0.04, 0.1))  # Or it would fall into step.
            await busy
            return max(waits) * 1000

        calm = await worst_wait(asyncio.ensure_future(asyncio.sleep(3)))
        wait = await worst_wait(asyncio.ensure_future(gm.do_at_once(list(islice(moves, BURST)))))
    target = 25 if "script" in understands else 15
    return [
        Figure(f"CPU a command, with 32 units and 15 {name}", "ms", together, alone, target),
        Figure(f"  a neighbour's worst wait in a burst of {BURST}", "ms", wait, calm, at_most=150),
    ]


async def reopening(folder: Path) -> tuple[float, float]:
    """To the first view, beside folding the whole log."""
    match = eight_missions().table.match
    rules, log = match.rules, match.log * (LONG_BYTES // len(json.encode(match.log)))
    store(folder, rules, log, ["gm"])
    began = time.perf_counter()
    Match(rules, json.decode(json.encode(log), type=list[type(log[0])[rules.event_type]]))
    folding, waits = time.perf_counter() - began, []
    for _ in range(3):
        async with RelayProcess(folder) as relay:
            # A room of the same game first, so that importing its rules is not timed.
            other, gm = Seat(ACK), Seat(ACK)
            await other.sit(relay.port, f"{len(waits):08}", type="create", game=rules.name)
            began = time.perf_counter()
            await gm.sit(relay.port, CODE, type="join", token=token("gm"))
            waits.append(time.perf_counter() - began)
    return median(waits) * 1000, folding * 1000


async def figures(folder: Path) -> AsyncIterator[Figure]:
    for name, understands in (("windows", CONSOLE), ("pages", PAGE)):
        for figure in await at_a_crowded_table(folder / name, name, understands):
            yield figure
    yield Figure("Reopening a room of 20 MiB", "ms", *await reopening(folder / "long"), at_most=100)
