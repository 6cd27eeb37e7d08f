"""Short games through the real client, while lines are cut and the relay is killed.

    python -m benchmarks.soak [--games 200] [--seed 1]

A game is sound if its recording holds exactly the commands that were acknowledged, and both seats
saw the ending that it records. The seed fixes each player's and each line's choices; how they
interleave is up to the machine.
"""

import argparse
import asyncio
import json
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import msgspec

from blackbox.engine.refusal import Refusal
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.scenario import SUBSYSTEMS
from net import protocol as p
from net.client import Client, Pace
from net.invite import Invite, new_code, new_token, relay_at
from tests.net.process import RelayProcess
from tests.net.proxy import LOOPBACK, Proxy

PACE = Pace(ping_s=0.3, first_retry_s=0.05, longest_retry_s=0.3)
ONE_HOME = ("--new-rooms-per-hour", "1000000", "--address-connections", "10000")
GAME_LIMIT_S = 75
OPTIONS = {
    "countdown_s": 2,
    "repair_s": 0.15,
    "run_s": 0.8,
    "scenario": {"subsystems": [msgspec.structs.replace(s, probability=70) for s in SUBSYSTEMS]},
}

# Each command leaves exactly one of these events, and nothing else leaves any.
TRACES = {
    c.Ready: ["readiness_changed"],
    c.Start: ["countdown_started"],
    c.Pause: ["paused"],
    c.Resume: ["resume_agreed", "resumed"],
    c.StartRepair: ["repair_started"],
    c.AbortRepair: ["repair_aborted"],
    c.RunDiagnostics: ["diagnostics_called"],
    c.Roll: ["rolled"],
    c.Report: ["reported"],
    c.Deactivate: ["switched"],
    c.Activate: ["switched", "pilot_ejected", "mech_uploaded"],
    c.LeaveCockpit: ["pilot_ran"],
}
CAUSES = {event: command for command, events in TRACES.items() for event in events}
RARE = (c.Pause, c.AbortRepair, c.Deactivate)


@dataclass
class Tally:
    acknowledged: int = 0
    kills: int = 0
    faults: Counter[str] = field(default_factory=Counter)
    refusals: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)


class Player:
    def __init__(self, invite: Invite, hello: p.Hello, rng: Random, tally: Tally) -> None:
        self.client = Client(invite, hello, pace=PACE)
        self.acknowledged = Counter[type]()
        self._rng, self._tally = rng, tally

    async def stay_connected(self) -> None:
        """The client gives up on a first try that fails. A player would try again."""
        while True:
            try:
                await self.client.run()
            except Refusal:
                if self.client.view:
                    raise
            await asyncio.sleep(PACE.first_retry_s)

    async def seated(self) -> None:
        while self.client.view is None:
            await asyncio.sleep(0.01)

    async def play(self) -> None:
        await self.seated()
        while self.client.view.phase != "ended":
            if command := self._choose():
                try:
                    await self.client.command(command, self._rng.choice([100, 5000]))
                except Refusal as refusal:
                    self._tally.refusals[refusal.code] += 1
                else:
                    self.acknowledged[type(command)] += 1
                    self._tally.acknowledged += 1
            await asyncio.sleep(self._rng.uniform(0.03, 0.12))

    def _choose(self) -> c.Command | None:
        view = self.client.view
        owed = self.client.seat in view.waiting_for
        choices = [
            offer
            for offer in view.offers
            if type(offer) in TRACES
            and (owed or not isinstance(offer, c.Ready | c.Resume))
            and (not isinstance(offer, RARE) or self._rng.random() < 0.05)
        ]
        return self._rng.choice(choices) if choices else None


async def spoil(line: Proxy, rng: Random, tally: Tally) -> None:
    while True:
        await asyncio.sleep(rng.uniform(0.2, 1.5))
        fault = rng.choice(["delay", "cut", "lost replies", "lost requests"])
        tally.faults[fault] += 1
        line.delay_s = rng.uniform(0.02, 0.12) if fault == "delay" else 0
        line.lose_replies, line.lose_requests = fault == "lost replies", fault == "lost requests"
        if fault != "delay":
            await asyncio.sleep(rng.uniform(0, 0.3))
            line.cut()


async def play_game(port: int, seed: str, tally: Tally) -> None:
    code = new_code()
    hellos = (p.Create(1, new_token(), "blackbox", options=OPTIONS), p.Join(1, new_token()))
    async with Proxy(port) as first, Proxy(port) as second, asyncio.TaskGroup() as group:
        players, chores = [], []
        for number, (hello, line) in enumerate(zip(hellos, (first, second), strict=True)):
            invite = Invite(relay_at(LOOPBACK, line.port), code)
            players.append(player := Player(invite, hello, Random(f"{seed} {number}"), tally))
            chores += map(
                group.create_task,
                (player.stay_connected(), spoil(line, Random(f"{seed} line {number}"), tally)),
            )
            await player.seated()
        await asyncio.gather(*(player.play() for player in players))
        recordings = [json.loads(await player.client.fetch_recording()) for player in players]
        for chore in chores:
            chore.cancel()
    tally.problems += [f"{seed}: {problem}" for problem in audit(players, recordings)]
    tally.endings[" and ".join(msgspec.structs.astuple(players[0].client.view.outcome))] += 1


def audit(players: list[Player], recordings: list[dict]) -> list[str]:
    events = [entry["event"] for entry in recordings[0]["log"]]
    recorded = Counter(
        c.Deactivate if event.get("on") is False else CAUSES[event["type"]]
        for event in events
        if event["type"] in CAUSES and event.get("cause", "player") == "player"
    )
    acknowledged = sum((player.acknowledged for player in players), Counter())
    endings = [msgspec.to_builtins(player.client.view.outcome) for player in players]
    ending = {seat: events[-1].get(seat) for seat in ("pilot", "mech")}
    checks = {
        f"lost {acknowledged - recorded}": not acknowledged - recorded,
        f"doubled, or done though refused: {recorded - acknowledged}": not recorded - acknowledged,
        f"the seats saw {endings}, not {ending}": endings == [ending, ending],
        "the two recordings differ": recordings[0] == recordings[1],
    }
    return [problem for problem, sound in checks.items() if not sound]


async def soak(folder: Path, games: int, seed: int, at_once: int = 10) -> Tally:
    tally, places, rng = Tally(), asyncio.Semaphore(at_once), Random(seed)

    async def take_a_turn(number: int) -> None:
        async with places:
            try:
                async with asyncio.timeout(GAME_LIMIT_S):
                    await play_game(relay.port, f"{seed}/{number}", tally)
            except (TimeoutError, ExceptionGroup) as error:
                tally.problems.append(f"{seed}/{number}: never finished: {error!r}")

    async with RelayProcess(folder, *ONE_HOME) as relay:
        playing = asyncio.gather(*map(take_a_turn, range(games)))
        while not playing.done():
            # By progress rather than by time, so that a slow machine sees as many kills.
            due = tally.acknowledged + rng.randint(2, 12) * min(at_once, games)
            while tally.acknowledged < due and not playing.done():
                await asyncio.sleep(0.002)
            if not playing.done():
                await relay.kill()
                tally.kills += 1
                await relay.start()
        await playing
    if "Traceback" in relay.log:
        tally.problems.append(f"the relay logged a fault:\n{relay.log}")
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    given, began = parser.parse_args(), time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        tally = asyncio.run(soak(Path(folder), given.games, given.seed))
    print(f"{tally.endings.total()} games finished in {time.monotonic() - began:.0f} s")
    print(f"{tally.acknowledged} commands acknowledged; the relay was killed {tally.kills} times")
    for name in ("faults", "refusals", "endings"):
        print(f"{name}: {dict(getattr(tally, name).most_common())}")
    print(
        *tally.problems or ["Nothing was lost or doubled, and the seats always agreed."], sep="\n"
    )
    return bool(tally.problems)


if __name__ == "__main__":
    sys.exit(main())
