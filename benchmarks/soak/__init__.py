"""Short games from consoles and browsers, while lines fail, the disk fills and the relay is killed.

    python -m benchmarks.soak [--games 200] [--seed 1]

A game is sound if its recording holds exactly the commands that were acknowledged, and every seat
saw the ending that it records. The seed fixes each player's and each line's choices; how they
interleave is up to the machine.
"""

import asyncio
import sys
from collections import Counter
from contextlib import AsyncExitStack, nullcontext, suppress
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from random import Random

from benchmarks.soak.games import Blackbox, Table
from benchmarks.soak.seats import at_a_console, in_a_browser
from blackbox.engine.refusal import Refusal
from net import protocol as p
from net.invite import Invite, new_code, new_token, relay_at
from tests.net.process import RelayProcess
from tests.net.proxy import LOOPBACK, Proxy

ONE_HOME = ("--new-rooms-per-hour", "1000000", "--address-connections", "10000")
SMALL_ROOMS = ("--room-bytes", "80000")
"""So that even these games are sealed into chapters, and opened from snapshots."""
GAME_LIMIT_S = 240
TABLES = {"mecha-borg": 2, "skirmish": 1, "breach": 2}
"""Each with its number of guests."""
LINE_FAULTS = {"delay": 4, "cut": 4, "lost replies": 4, "lost requests": 4, "silence": 1}


@dataclass
class Tally:
    acknowledged: int = 0
    games: Counter[str] = field(default_factory=Counter)
    seats: Counter[str] = field(default_factory=Counter)
    faults: Counter[str] = field(default_factory=Counter)
    refusals: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)


async def play(game, seat, rng: Random, tally: Tally) -> Counter[str]:
    """Gives the traces that its acknowledged commands should have left."""
    done = []
    while True:
        name, view = await seat.look()
        if game.over(view, len(done)):
            return Counter(filter(None, map(game.trace, done)))
        if command := game.choose(name, view, rng):
            answer = await seat.command(command, rng.choice([100, 5000]))
            if answer == "ack":
                done.append(command)
                tally.acknowledged += 1
            else:
                tally.refusals[answer] += 1
        await asyncio.sleep(rng.uniform(0.03, 0.12))


async def spoil(line: Proxy, rng: Random, tally: Tally, gap_s: float) -> None:
    while True:
        await asyncio.sleep(rng.uniform(0.15, 1) * gap_s)
        [fault] = rng.choices(list(LINE_FAULTS), list(LINE_FAULTS.values()))
        tally.faults[fault] += 1
        line.delay_s = rng.uniform(0.02, 0.12) if fault == "delay" else 0
        line.lose_replies, line.lose_requests = fault == "lost replies", fault == "lost requests"
        if fault == "silence":  # Nothing is closed, so the client must notice for itself.
            await line.silence()
        elif fault != "delay":
            await asyncio.sleep(rng.uniform(0, 0.3))
            line.cut()


async def play_game(
    game, port: int, seed: str, tally: Tally, chromium, steady: asyncio.Lock
) -> None:
    """With `chromium`, the first guest is a page."""
    code, seats = new_code(), []
    async with AsyncExitStack() as stack:
        for number in range(1 + game.guests):
            line = await stack.enter_async_context(Proxy(port))
            invite, page = Invite(relay_at(LOOPBACK, line.port), code), chromium and number == 1
            hello = p.Join(1, new_token())
            if number == 0:
                hello = p.Create(1, hello.token, game.name, options=game.options)
            sitting = in_a_browser(invite, chromium) if page else at_a_console(invite, hello)
            async with steady if page else nullcontext():
                seats.append(await stack.enter_async_context(sitting))
            tally.seats["pages" if page else "consoles"] += 1
            # A page backs off at its real pace, so it needs longer between faults.
            faults = spoil(line, Random(f"{seed} line {number}"), tally, 8 if page else 1.5)
            stack.callback(asyncio.create_task(faults).cancel)
        parts = [play(game, seat, Random(f"{seed} {n}"), tally) for n, seat in enumerate(seats)]
        acknowledged = sum(await asyncio.gather(*parts), Counter())
        # Each seat's view comes before its recording, so by then it has seen everything.
        recordings = [await recording_of(seat) for seat in seats]
        endings = [game.ending((await seat.look())[1]) for seat in seats]
    events = [entry["event"] for entry in recordings[0]["log"]]
    recorded, ending = game.traces(events), game.recorded_ending(events)
    checks = {
        f"lost {acknowledged - recorded}": not acknowledged - recorded,
        f"doubled, or done though refused: {recorded - acknowledged}": not recorded - acknowledged,
        f"the seats saw {endings}, not {ending}": all(each == ending for each in endings),
        "two players' recordings differ": recordings[-2]["log"] == recordings[-1]["log"],
    }
    tally.problems += [f"{seed}: {problem}" for problem, sound in checks.items() if not sound]
    tally.games[game.name] += 1


async def recording_of(seat) -> dict:
    while True:
        with suppress(Refusal):  # After several cuts, the player is told to try again.
            return await seat.recording()


async def fill_the_disk(relay: RelayProcess, seconds: float) -> None:
    """The relay can write nothing, to its rooms or its log."""
    import resource

    before = resource.prlimit(relay.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(relay.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    await asyncio.sleep(seconds)
    resource.prlimit(relay.process.pid, resource.RLIMIT_FSIZE, before)


async def soak(folder: Path, games: int, seed: int, at_once: int = 10, chromium=None) -> Tally:
    """Every fourth game is a table's, and with `chromium` every fifth has a page."""
    tally, places, rng = Tally(), asyncio.Semaphore(at_once), Random(seed)

    tables = cycle(TABLES.items())
    steady = asyncio.Lock()  # A page cannot load between kills that come this fast.

    async def take_a_turn(number: int) -> None:
        game = Table(*next(tables)) if number % 4 == 3 else Blackbox()
        browser = chromium if number % 5 == 2 else None
        async with places:
            try:
                async with asyncio.timeout(GAME_LIMIT_S):
                    await play_game(game, relay.port, f"{seed}/{number}", tally, browser, steady)
            except Exception as error:
                tally.problems.append(f"{seed}/{number}: never finished: {error!r}")

    async with RelayProcess(folder, *ONE_HOME, *SMALL_ROOMS) as relay:
        playing = asyncio.gather(*map(take_a_turn, range(games)))
        while True:
            # By progress rather than by time, so that a slow machine sees as many faults.
            due = tally.acknowledged + rng.randint(2, 12) * min(at_once, games)
            while tally.acknowledged < due and not playing.done():
                await asyncio.sleep(0.002)
            if playing.done():
                break
            async with steady:
                if sys.platform == "linux" and tally.faults["full disk"] < tally.faults["kill"]:
                    tally.faults["full disk"] += 1
                    await fill_the_disk(relay, rng.uniform(0.2, 1.2))
                else:
                    tally.faults["kill"] += 1
                    await relay.kill()
                    await relay.start()
        await playing
    if "Traceback" in relay.log:
        tally.problems.append(
            f"the relay logged a fault:\n{relay.log.partition('Traceback')[2]:.3000}"
        )
    return tally
