"""Every limit of a relay. Each field is also a flag and an environment variable."""

from dataclasses import dataclass, field
from typing import Any

from blackbox.engine import picture
from net.protocol import LARGEST_MESSAGE

MIB = 1024 * 1024
DAY_S = 24 * 60 * 60
SPARE_BYTES = MIB
"""Past its limit, a room keeps this much for what must always work."""


def _limit(default: float | None, meaning: str) -> Any:
    return field(default=default, metadata={"help": meaning})


@dataclass(frozen=True)
class Limits:
    message_bytes: int = _limit(LARGEST_MESSAGE, "size of a message to the relay")
    messages_per_second: float = _limit(20, "sustained messages from a connection")
    message_burst: int = _limit(60, "messages from a connection at once")
    hello_seconds: float = _limit(10, "wait for the first message")
    unsent_bytes: int = _limit(2 * MIB, "data held for a slow reader")
    unsent_seconds: float = _limit(15, "wait for a slow reader")
    address_connections: int = _limit(64, "connections from one address")
    failed_joins_per_minute: int = _limit(10, "failed joins from one address")
    new_rooms_per_hour: int = _limit(60, "new rooms from one address")
    rooms: int = _limit(10_000, "rooms on the relay")
    disk_bytes: int | None = _limit(None, "stored size of all rooms (default: what the disk has)")
    room_bytes: int = _limit(20 * MIB, "stored size of a room")
    picture_bytes: int = _limit(picture.LARGEST, "size of a picture")
    idle_lobby_days: float = _limit(1, "life of an unused lobby")
    idle_blackbox_days: float | None = _limit(None, "life of an idle Blackbox room, if any")
    idle_table_days: float | None = _limit(None, "life of an idle table game, if any")

    def idle_seconds(self, game: str, begun: bool) -> float | None:
        """How long a room lasts without a visit, unless that is for ever."""
        days = self.idle_blackbox_days if game == "blackbox" else self.idle_table_days
        days = days if begun else self.idle_lobby_days
        return None if days is None else days * DAY_S
