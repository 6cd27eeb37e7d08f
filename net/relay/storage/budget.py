"""How much of its disk a relay may use. Games under way come before new ones."""

import shutil
from contextlib import suppress

from net.relay.limits import MIB
from net.relay.storage.store import Store, StoreError

NEAR = 0.8
"""From this share of the budget, nothing new is taken."""
LEFT_FREE = 64 * MIB
"""For the write-ahead log and the rest of the system. On a small disk, it is a tenth."""


class Budget:
    def __init__(self, store: Store, most_bytes: int | None) -> None:
        self.used, self.bytes = 0, most_bytes or 2**63
        self._store, self._most_bytes = store, self.bytes
        self.measure()

    def admits(self, more_bytes: int = 0) -> bool:
        """Whether a new room, a restored one or a picture would leave enough for play."""
        self.measure()
        return self.used + more_bytes < NEAR * self.bytes

    def measure(self) -> None:
        """The disk's other users come and go, so the budget is worked out afresh."""
        with suppress(OSError, StoreError):
            self.used, reusable = self._store.size()
            within_reach = self.used + reusable + shutil.disk_usage(self._store.folder).free
            self.bytes = min(within_reach - min(LEFT_FREE, within_reach // 10), self._most_bytes)
            self._store.spent = self.used >= self.bytes
