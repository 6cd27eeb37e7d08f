"""A long campaign's recording: listing it, and opening its replay. Each runs in a new process."""

import asyncio
import os
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from pathlib import Path

from msgspec import json

from benchmarks.figures import Figure

USUAL_COMMANDS = 5000
SHORT_ONES = 499
SAMPLE = Path(__file__).parents[1] / "tests" / "samples" / "recording-1.json"


async def figures(folder: Path) -> AsyncIterator[Figure]:
    """The baseline is a list that holds only one game of Blackbox."""
    baseline = measured(folder / "one")
    for commands in (USUAL_COMMANDS, 10 * USUAL_COMMANDS):
        found = measured(folder / str(commands), commands)
        names = (
            (f"Listing {SHORT_ONES + 1} recordings, one of {commands} commands", "ms", 200),
            ("  opening its replay", "ms", None),
            ("  the window's longest stall meanwhile", "ms", None),
            ("  a jump along the replay", "ms", None),
            ("  the most memory", "MiB", None),
        )
        for (name, unit, target), value, usual in zip(names, found, baseline, strict=True):
            yield Figure(name, unit, value, usual, at_most=target)


def measured(data: Path, commands: int = 0) -> list[float]:
    (recordings := data / "recordings").mkdir(parents=True)
    for number in range(SHORT_ONES if commands else 1):
        shutil.copy(SAMPLE, recordings / f"{number}.json")
    run = [sys.executable, "-m", __name__]
    if commands:
        subprocess.run([*run, recordings / "campaign.json", str(commands)], check=True)
    environment = os.environ | {"BLACKBOX_DATA": str(data), "QT_QPA_PLATFORM": "offscreen"}
    return json.decode(subprocess.check_output(run, env=environment))


def write_campaign(path: Path, commands: int) -> None:
    from benchmarks.campaign import eight_missions
    from blackbox.engine.recording import Recording

    bot = eight_missions()
    log = bot.table.match.log * round(commands / bot.counts.total())
    path.write_bytes(Recording(game="mecha-borg", played=datetime.now(UTC), log=log).encode())


async def look() -> list[float]:
    from ui.shell.shell import Shell
    from ui.widgets.button import Button
    from ui.widgets.slider import Slider
    from ui.window.main import Window

    shell = Shell(window := Window())
    window.show()
    shell.start()
    window.grab()

    def timed(work) -> float:
        began = time.perf_counter()
        work()
        window.grab()
        return (time.perf_counter() - began) * 1000

    listing, page = timed(shell.recordings), window.top
    await asyncio.sleep(1)
    began, stall = time.perf_counter(), 0.0
    next(each for each in page.findChildren(Button) if each.label == "Replay").click()
    while window.top is page:
        before = time.perf_counter()
        await asyncio.sleep(0.01)
        stall = max(stall, time.perf_counter() - before)
    opening, slider = time.perf_counter() - began, window.top.findChild(Slider)
    stops = [slider.maximum() * tenth // 10 for tenth in range(10)]
    jump = sum(timed(lambda stop=stop: slider.setValue(stop)) for stop in stops) / len(stops)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return [listing, opening * 1000, stall * 1000, jump, memory]


if __name__ == "__main__" and sys.argv[1:]:
    write_campaign(Path(sys.argv[1]), int(sys.argv[2]))
elif __name__ == "__main__":
    import qasync
    from PySide6.QtWidgets import QApplication

    from ui import app

    app.dress(application := QApplication(["blackbox"]))
    with qasync.QEventLoop(application) as loop:
        print(loop.run_until_complete(look()))
