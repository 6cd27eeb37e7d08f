"""From starting the process to the start screen's pixels, in turns with an empty window."""

import time
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure
from benchmarks.glass import BLACKBOX, EMPTY_WINDOW, Glass, glass
from tests.packaging.desktop import started, until

TURNS = 15


async def launch(command: Sequence, folder: Path, display: Glass) -> float:
    blank, began = display.look(), time.perf_counter()
    async with started(command, folder, display.environment):
        shown = await display.change(blank)
    await until(lambda: display.look() == blank)
    return (shown - began) * 1000


async def figures(folder: Path) -> AsyncIterator[Figure]:
    commands = (BLACKBOX, EMPTY_WINDOW, (*EMPTY_WINDOW, "libraries"))
    with glass() as display:
        turns = [[await launch(each, folder, display) for each in commands] for _ in range(TURNS)]
    ours, empty, libraries = map(median, zip(*turns, strict=True))
    yield Figure("Launch to the start screen", "ms", ours, empty)
    yield Figure("  an empty window that loads our libraries", "ms", libraries, empty)
