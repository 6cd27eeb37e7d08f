"""The waits between a client's tries. They differ by chance, so that a crowd returns in turn."""


class Backoff:
    def __init__(self, first_s: float, longest_s: float) -> None:
        self._first, self._longest, self._delay = first_s, longest_s, 0.0

    def wait(self, lasted_s: float, chance: float) -> float:
        """A relay that accepts and hangs up at once is backed off from like any other."""
        afresh = self._delay == 0 or lasted_s > self._longest
        self._delay = self._first if afresh else min(self._delay * 1.6, self._longest)
        return self._delay * (0.7 + 0.3 * chance)
