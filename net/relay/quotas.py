"""What one network address may do to a relay."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import TypeAlias

from blackbox.engine.clock import Millis
from net.relay.limits import Limits

Network: TypeAlias = IPv4Network | IPv6Network


class Bucket:
    """Allows `burst` at once, and refills at a steady rate."""

    __slots__ = ("_burst", "_filled", "_level", "_per_milli")

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst = self._level = burst
        self._per_milli = per_second / 1000
        self._filled: Millis | None = None

    def level(self, now: Millis) -> float:
        if self._filled is not None:
            self._level = min(self._burst, self._level + (now - self._filled) * self._per_milli)
        self._filled = now
        return self._level

    def take(self, now: Millis, cost: float = 1) -> bool:
        """A cost above 1 is allowed on credit, and paid off before anything else passes."""
        if self.level(now) < 1:
            return False
        self._level -= cost
        return True

    def full(self, now: Millis) -> bool:
        return self.level(now) >= self._burst


class Quotas:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._connections: Counter[str] = Counter()
        joins, rooms = limits.failed_joins_per_minute, limits.new_rooms_per_hour
        self.failed_joins = defaultdict[str, Bucket](lambda: Bucket(joins, joins / 60))
        self.new_rooms = defaultdict[str, Bucket](lambda: Bucket(rooms, rooms / 3600))

    def crowded(self, address: str) -> bool:
        return self._connections[address] >= self._limits.address_connections

    def enter(self, address: str) -> None:
        self._connections[address] += 1

    def leave(self, address: str) -> None:
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    def forget_the_quiet(self, now: Millis) -> None:
        for buckets in (self.failed_joins, self.new_rooms):
            for address in [address for address, bucket in buckets.items() if bucket.full(now)]:
                del buckets[address]


def client_address(peer: str, forwarded: Iterable[str], proxies: Collection[Network]) -> str:
    """The nearest hop that is not a trusted proxy. Anything beyond it could be made up."""
    hops = [hop.strip() for header in forwarded for hop in header.split(",")]
    address = ip_address(peer.partition("%")[0])
    while True:
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        if not hops or not any(address in proxy for proxy in proxies):
            break
        try:
            address = ip_address(hops.pop())
        except ValueError:
            break
    # One home has a whole /64.
    return str(IPv6Network((int(address), 64), strict=False) if address.version == 6 else address)
