"""How far the relay's clock is from ours.

Queues only ever add delay, so the quickest trip out and the quickest trip back are the truest,
even when they belong to different pings. Half of any asymmetry of the route cannot be seen.
"""

from collections import deque

from blackbox.engine.clock import Millis

SAMPLES = 24
"""Enough to find a quick trip each way, and few enough to follow drift."""
CLOSE: Millis = 4
"""A round trip this quick leaves no doubt worth more samples."""


class ClockOffset:
    def __init__(self) -> None:
        self._trips: deque[tuple[float, float]] = deque(maxlen=SAMPLES)
        self.millis = 0
        """Add this to our clock to get the relay's."""
        self.settled = False
        """Until it is, ask the time often."""

    def __bool__(self) -> bool:
        return bool(self._trips)

    def sample(self, sent: float, relay_now: Millis, received: Millis) -> None:
        if received < sent:  # Our clock stepped back while the ping was out.
            return
        newest = (relay_now - sent, received - relay_now)
        self._trips.append(newest)
        out, back = map(min, zip(*self._trips, strict=True))
        if out + back < -2:  # No trip takes less than no time: one of the clocks has jumped.
            self._trips = deque([newest], maxlen=SAMPLES)
            out, back = newest
        self.millis = round((out - back) / 2)
        self.settled = len(self._trips) == SAMPLES or out + back <= CLOSE
