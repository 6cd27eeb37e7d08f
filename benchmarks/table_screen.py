"""What one change costs a player at a table of 32 units: on the wire, and from view to pixels.

python -m benchmarks.table_screen

Bots play each game. The wire is a real relay's socket, opened as a browser opens it, and counted
below the WebSocket layer. The window is a real one, drawn off screen at 1920x1080. The baseline
of a size is the whole view, and that of a time is its median.
"""

import asyncio
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from msgspec import json
from PySide6.QtWidgets import QApplication
from websockets.asyncio.client import ClientConnection, connect

from benchmarks import offscreen
from benchmarks.figures import Figure
from blackbox.engine.table.view import View
from blackbox.games import GAMES
from net.invite import new_token
from tests.games.breach.bots import ExileBot
from tests.games.mecha_borg.field import launched
from tests.games.skirmish.bots import Commander
from tests.net.bench import Bench
from tests.net.wire import CODE
from tests.tables import Bot, PlayedTable
from tests.ui.player import Player, until
from tests.ui.web.browser import Chromium
from tests.ui.web.served import ServingBench

STEPS = 80
UNDERSTANDS = ["script", "patch"]


def mecha_borg() -> tuple[Bot, str]:
    table = launched(grunt=12, elite=12, behemoth=4)
    table.rng = random.Random(1)
    with table.rigged() as game:
        for pilot in game.squad:  # So that they outlast 28 enemies.
            pilot.vitals.hp = pilot.vitals.max_hp = 99
            pilot.vitals.stats["TOU"], pilot.rerolls = 9, "failures"
    return Bot(table.act("start_combat"), 1, meddling=0), "pilot-1"


def skirmish() -> tuple[Bot, str]:
    table = PlayedTable(GAMES["skirmish"], "zeon", rng=random.Random(1))
    table.act("terms", wave=6).act("begin").act("event", event="3").act("event", event="3")
    with table.rigged() as game:
        for unit in game.units.values():
            unit.activated = False
    return Commander(table, 1, meddling=0), "zeon"


def falling_star() -> tuple[Bot, str]:
    """Skirmish as it is usually played, with eight units."""
    table = PlayedTable(GAMES["skirmish"], "zeon", rng=random.Random(1))
    return Commander(table.act("begin"), 1, meddling=0), "zeon"


def breach() -> tuple[Bot, str]:
    table = PlayedTable(GAMES["breach"], "player-1", rng=random.Random(1)).act("starter")
    bot = ExileBot(table, 1, meddling=0)
    table.act("pick_up", by="player-1", character="juno")
    for number in range(7):
        table.act("make", name=f"Exile {number}")
    table.act("start", **{"count.picket": 12, "count.trooper": 12})
    return bot, "player-1"


def play(bot: Bot) -> Iterator[PlayedTable]:
    for _ in range(STEPS):
        yield bot.table
        bot.step()
        if bot.table.view().phase != "running":
            return


class Counted(ClientConnection):
    received = 0

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        super().data_received(data)


async def on_the_wire(bot: Bot, seat: str) -> tuple[list[float], list[float]]:
    """The KiB of each change, and of the whole view."""
    sizes, whole = [], []
    with tempfile.TemporaryDirectory() as folder:
        async with Bench(Path(folder)) as relay:
            await relay.create(game=bot.table.rules.name, seat=bot.table.gm)
            url = f"ws://127.0.0.1:{relay.port}/rooms/{CODE}"
            async with connect(url, origin="http://127.0.0.1", create_connection=Counted) as page:
                hello = {"protocol": 1, "token": new_token(), "understands": UNDERSTANDS}
                await page.send(json.encode({"type": "join", "seat": seat, **hello}), text=True)
                await page.recv()
                for table in play(bot):
                    before, room = page.received, relay.rooms.find(CODE)
                    room.match.state = table.state
                    for message in ("awake", "ping"):  # The first has the room publish.
                        await page.send(json.encode({"type": message, "sent": 0}), text=True)
                    while json.decode(await page.recv())["type"] != "pong":
                        pass
                    sizes.append((page.received - before) / 1024)
                    whole.append(len(json.encode(table.view(seat))) / 1024)
    return sizes[1:], whole[1:]


async def to_pixels(bot: Bot, seat: str) -> list[float]:
    """From a view's bytes to the end of its painting, in milliseconds of this thread's time."""
    player, invites, spent = Player((1920, 1080)), [], []
    player.shell.host(bot.table.rules.name, None, {}, invites.append)
    await until(lambda: invites)
    await player.button("X-Card")
    live = player.shell.seat
    for table in play(bot):
        arrived = json.encode(table.view(seat))
        began = time.thread_time()
        live.view = json.decode(arrived, type=View)
        live.changed.emit()
        for _ in range(3):  # Layouts, and then the painting that they cause.
            QApplication.sendPostedEvents()
        spent.append((time.thread_time() - began) * 1000)
        await asyncio.sleep(0.01)
    await player.close()
    return spent[1:]


# From a message's arrival to the end of the frame that shows it.
TIME_EACH_VIEW = """
globalThis.spent = [];
WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      const began = performance.now();
      if (!/^{"type":"(view|patch)"/.test(data)) return;
      requestAnimationFrame(() => setTimeout(() => spent.push(performance.now() - began)));
    });
  }
};"""


async def to_a_page(chromium: Chromium, bot: Bot) -> list[float]:
    """As `to_pixels`, but by the clock, and with the wait for the display's next frame."""
    with tempfile.TemporaryDirectory() as folder:
        async with ServingBench(Path(folder)) as relay:
            other = await relay.create(game=bot.table.rules.name, seat=bot.table.gm)
            page = await (await chromium.phone("desk", before=TIME_EACH_VIEW)).sit(relay.invite)
            for table in play(bot):
                relay.rooms.find(CODE).match.state = table.state
                await other.send("awake")
                await asyncio.sleep(0.15)
            spent = await page.run("spent")
            await page.close()
    return spent[2:]


def p95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20)[-1]


async def main(chromium: Chromium) -> bool:
    met = True
    for game in (mecha_borg, breach, skirmish, falling_star):
        bot, seat, figures = *game(), []
        name = f"{game.__name__}, {len(bot.table.view().board.cards)} units"
        sizes, whole = await on_the_wire(bot, seat)
        for what, of, most in (("median", statistics.median, None), ("largest", max, 4)):
            figures += [Figure(f"{name}: {what} change", "KiB", of(sizes), of(whole), most)]
        for who in (seat, bot.table.gm):
            spent = await to_pixels(game()[0], who)
            label = f"{name}: {who}'s pixels, 95th percentile"
            figures += [Figure(label, "ms", p95(spent), statistics.median(spent), at_most=50)]
        spent = await to_a_page(chromium, game()[0])
        label = f"{name}: a player's page, 95th percentile"
        figures += [Figure(label, "ms", p95(spent), statistics.median(spent), at_most=50)]
        print(*figures, sep="\n", flush=True)
        met &= all(figure.met for figure in figures)
    return met


if __name__ == "__main__":
    with Chromium() as chromium:
        sys.exit(not offscreen.run(main(chromium)))
