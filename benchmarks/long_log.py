"""A long campaign searched, backed up and restored, beside a tenth of it. Then hostile backups."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

from benchmarks.campaign import eight_missions, store, token
from benchmarks.crowd import ACK, crowd
from benchmarks.figures import Figure, peak_resident
from blackbox.engine.refusal import Refusal
from blackbox.engine.table.messages import Answered, Began, LogPage, Pause, ReadLog, Resume, Write
from net import protocol as p
from net.client.transfers import fetch_backup, put_backup
from net.invite import new_token
from tests.net.bench import Bench
from tests.net.process import RelayProcess
from tests.net.relay.bombs import BOMBS, backup_of

USUAL, LONG = 5000, 50_000
SEARCHES = {
    "the last page": "",
    "a name on the first page": "soren",
    "common words": "clock round",
    "words that never meet": "destroyed launch",
    "two letters that are nowhere": "zq",
    "the commonest letters": "e t a",
}


def campaign(commands: int):
    """Eight missions of Mecha Borg, over and over, after one line that is never repeated."""
    table = eight_missions().table
    missions = list(table.match.log)
    remark = table.send(Write("Søren was here.")).match.log[-1]
    each = sum(isinstance(entry.event, Began | Answered) for entry in missions)
    return table.rules, [remark, *missions * (commands // each + 1)]


async def timed(work: Awaitable) -> float:
    began = time.perf_counter()
    await work
    return (time.perf_counter() - began) * 1000


@asynccontextmanager
async def relay_in(folder: Path):
    async with RelayProcess(folder, "--message-burst", "100000") as relay:
        bench = Bench(folder)
        bench.port, bench.pid = relay.port, relay.process.pid
        try:
            yield bench
        finally:
            await bench.__aexit__()


async def reading(folder: Path, commands: int) -> tuple[dict[str, float], bytes]:
    store(folder, *campaign(commands), ["gm"])
    async with relay_in(folder) as bench:
        gm = await bench.player(p.Join(1, token("gm"))).seated()

        def search(words: str) -> Awaitable:
            return gm.ask(ReadLog(search=words), LogPage)

        times = {"Indexing it all, once": await timed(search(""))}
        for name, words in SEARCHES.items():
            times[f"A search: {name}"] = median([await timed(search(words)) for _ in range(5)])
        waits = []
        for _ in range(5):
            questions = asyncio.gather(*(search("zq") for _ in range(4)))
            await asyncio.sleep(0.002)
            waits.append(await timed(gm.command(Pause())))
            await asyncio.gather(questions, gm.command(Resume()))
        times["An X-Card behind four searches"] = median(waits)
        backup = asyncio.ensure_future(fetch_backup(gm, pause_s=0))
        times["Making and checking a backup"] = await timed(backup)
    return times, backup.result()


async def restoring(folder: Path, backup: bytes, refused: bool) -> tuple[float, float, float]:
    """Its milliseconds, the relay's peak in MB, and a neighbour's worst wait meanwhile."""

    async def put() -> None:
        try:
            await put_backup(gm, "backup", backup, pause_s=0)
        except Refusal:
            assert refused
        else:
            assert not refused

    async with relay_in(folder) as bench, crowd(bench.port, 1, ACK) as [neighbour]:
        gm = await bench.player(p.Create(1, new_token(), "mecha-borg")).seated()
        work, waits = asyncio.ensure_future(timed(put())), []
        while not work.done():
            waits.append(await neighbour.move())
            await asyncio.sleep(0.05)
        return work.result(), peak_resident(bench.pid) / 1e6, max(waits) * 1000


async def figures(folder: Path) -> AsyncIterator[Figure]:
    usual, small = await reading(folder / "usual", USUAL)
    long, large = await reading(folder / "long", LONG)
    for name in long:
        target = 100 if name.startswith("A") else None
        yield Figure(f"{LONG:,} commands. {name}", "ms", long[name], usual[name], target)

    little = await restoring(folder / "small", small, refused=False)
    much = await restoring(folder / "large", large, refused=False)
    yield Figure("Restoring it", "ms", much[0], little[0], times=12)
    yield Figure("  the relay's peak", "MB", much[1], little[1], at_most=150)
    yield Figure("  a neighbour's worst wait", "ms", much[2], little[2], at_most=150)

    empty = await restoring(folder / "empty", backup_of(), refused=False)
    bombs = [await restoring(folder / kind, make(), refused=True) for kind, make in BOMBS.items()]
    worst = [max(each) for each in zip(*bombs, strict=True)]
    yield Figure(f"Refusing the worst of {len(BOMBS)} backups", "ms", worst[0], empty[0], 1000)
    yield Figure("  the relay's peak", "MB", worst[1], empty[1], at_most=150)
    yield Figure("  a neighbour's worst wait", "ms", worst[2], empty[2], at_most=150)
