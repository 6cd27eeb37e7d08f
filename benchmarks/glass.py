"""A virtual screen whose pixels can be watched, so that timings end at what a player would see."""

import asyncio
import mmap
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import mean

from tests.packaging.desktop import PATIENCE_S, screen

BLACKBOX = (sys.executable, "-m", "blackbox")
EMPTY_WINDOW = (sys.executable, Path(__file__).with_name("baselines") / "window.py")

ROW_BYTES, ROWS = 1440 * 4, 900
EVERY = 9
"""Rows apart that are watched: close enough to cross every upright of a digit."""
ONE_FRAME_S, A_REST_S = 0.006, 0.1
"""Changes closer than the first are parts of a frame. Further than the second, nothing moved."""


class Glass:
    def __init__(self, environment: dict[str, str], pixels: mmap.mmap) -> None:
        self.environment, self._pixels = environment, pixels
        self._starts = range(len(pixels) - ROWS * ROW_BYTES, len(pixels), EVERY * ROW_BYTES)

    def look(self) -> list[bytes]:
        return [self._pixels[start : start + ROW_BYTES] for start in self._starts]

    async def change(self, before: list[bytes] | None = None) -> float:
        """Waits for the picture to differ, and gives the moment, to about a millisecond."""
        before = before or self.look()
        async with asyncio.timeout(PATIENCE_S):
            while self.look() == before:
                await asyncio.sleep(0.001)
        return time.perf_counter()

    async def frame_ms(self, seconds: float) -> float:
        """From one picture to the next while anything moves, on average. It reads every pixel."""
        moments, seen, end = [0.0], self._pixels[:], time.perf_counter() + seconds
        while (now := time.perf_counter()) < end:
            before, seen = seen, self._pixels[:]
            if seen != before and now - moments[-1] > ONE_FRAME_S:
                moments.append(now)
            await asyncio.sleep(0.001)
        return 1000 * mean(b - a for a, b in pairwise(moments) if b - a < A_REST_S)


@contextmanager
def glass() -> Iterator[Glass]:
    with (
        tempfile.TemporaryDirectory(dir="/dev/shm") as folder,
        screen("-fbdir", folder, "-nocursor") as environment,
        Path(folder, "Xvfb_screen0").open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as pixels,
    ):
        yield Glass(environment, pixels)
