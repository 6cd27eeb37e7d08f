"""A heart and a chest, as the monitor's leads would read them."""

import math
from bisect import bisect_right
from dataclasses import dataclass

SPIKE = 0.2
WAVES = (
    (0.07, 0.022, 0.13),
    (SPIKE - 0.028, 0.008, -0.14),
    (SPIKE, 0.011, 1.0),
    (SPIKE + 0.03, 0.01, -0.3),
    (0.42, 0.042, 0.24),
)
"""The P, Q, R, S and T of a heartbeat: when and how wide, in seconds, and how high."""
EASE_SECONDS = 1.5

# Straight lines through these few moments of a beat give its whole shape.
TIMES = [
    ms / 1000
    for ms in (0, 25, 55, 70, 85, 115, 150, 170, 180, 200, 229, 255, 320, 395, 420, 445, 520)
]
HEIGHTS = [
    sum(high * math.exp(-(((time - at) / wide) ** 2) / 2) for at, wide, high in WAVES)
    for time in TIMES
]


@dataclass
class Body:
    bpm: float = 72
    breaths: float = 14
    strength: float = 1
    beat: float = 0
    breath: float = 0
    """Those two are shares of the way through the present one."""

    @property
    def chest(self) -> float:
        return -math.cos(math.tau * self.breath) * (0.4 + 0.6 * self.strength)

    def live(self, seconds: float) -> tuple[list[tuple[float, float]], bool]:
        """The heart's line over that time, and whether it reached its spike.

        Each corner of the line is a share of the time, and a height. The last is at its end.
        """
        period = max(60 / max(self.bpm, 1), 0.6)  # A racing heart squeezes its waves.
        start, length = self.beat * period, seconds * self.bpm / 60 * period
        self.beat = (start + length) / period % 1
        self.breath = (self.breath + seconds * self.breaths / 60) % 1

        def corner(n: int) -> tuple[float, float]:
            beats, n = divmod(n, len(TIMES))
            return beats * period + TIMES[n] - start, HEIGHTS[n] * self.strength

        n, line, spiked = bisect_right(TIMES, start), [], False
        last, ahead = corner(n - 1), corner(n)
        while ahead[0] <= length:
            line.append((ahead[0] / length, ahead[1]))
            spiked |= TIMES[n % len(TIMES)] == SPIKE
            n += 1
            last, ahead = ahead, corner(n)
        share = (length - last[0]) / (ahead[0] - last[0])
        return [*line, (1, last[1] + (ahead[1] - last[1]) * share)], spiked

    def approach(self, wanted: "Body", seconds: float) -> None:
        share = 1 - math.exp(-seconds / EASE_SECONDS)
        self.bpm += (wanted.bpm - self.bpm) * share
        self.breaths += (wanted.breaths - self.breaths) * share
        self.strength += (wanted.strength - self.strength) * share
