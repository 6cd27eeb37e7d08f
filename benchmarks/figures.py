"""A figure beside its baseline and its target, and the ways of taking one."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

FRAME_MS = 1000 / 60
SLOWEST_FRAME_MS = 17
"""On average, for 60 frames a second: it allows one in fifty to be dropped."""


class Figure(NamedTuple):
    name: str
    unit: str
    value: float
    baseline: float
    at_most: float | None = None
    """The target, in the unit."""
    times: float | None = None
    """The target, as a multiple of the baseline."""

    @property
    def met(self) -> bool:
        limit = self.times * self.baseline if self.times else self.at_most
        return limit is None or self.value <= limit

    def __str__(self) -> str:
        line = f"  {self.name:<58}{self.value:8.2f} {self.unit:<4} baseline {self.baseline:7.2f}"
        verdict = "met" if self.met else "MISSED"
        if self.times:
            return f"{line}  {self.value / self.baseline:.2f} times, for {self.times}: {verdict}"
        return line if self.at_most is None else f"{line}  for {self.at_most}: {verdict}"


def p99(values: Sequence[float]) -> float:
    return sorted(values)[int(0.99 * len(values))]


def cpu_s(pid: int) -> float:
    """All that a process has used, on every thread and in the kernel, to the nanosecond."""
    return time.clock_gettime((~pid << 3) | 2)  # What Linux's clock_getcpuclockid gives.


def resident(pid: int) -> int:
    return psutil.Process(pid).memory_info().rss


def peak_resident(pid: int) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024
