"""The one place that reads the time of play."""

import sys
import time
from collections.abc import Callable
from typing import TypeAlias

from blackbox.engine.clock import Millis

Now: TypeAlias = Callable[[], Millis]

# Each of these ignores changes to the date and goes on counting through sleep, which is how a
# relay finds out that it slept. `time.monotonic` stops in sleep, and is coarse on Windows.
if sys.platform == "win32":

    def now() -> Millis:
        return time.perf_counter_ns() // 1_000_000

else:
    _CLOCK = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)

    def now() -> Millis:
        return time.clock_gettime_ns(_CLOCK) // 1_000_000
