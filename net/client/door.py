"""Looking at a room's door, which takes no seat and sends no token."""

import logging
from contextlib import suppress

from msgspec import DecodeError, json
from websockets.exceptions import InvalidStatus, WebSocketException

from blackbox.engine.refusal import Refusal
from net import protocol as p
from net.client import Pace, RelayRefusal
from net.client.dial import dial
from net.client.failures import LinkProblem, explain
from net.invite import Invite

log = logging.getLogger(__name__)


async def look_at_door(invite: Invite) -> p.Door:
    """Raises `Refusal`. It is dialled as a room is, to get the same proxy and the same advice."""
    try:
        async with dial(invite, Pace.connect_s, "?door"):
            raise Refusal(LinkProblem.UNREADABLE_VIEW)
    except (OSError, WebSocketException, ImportError) as error:
        if isinstance(error, InvalidStatus):  # The answer is plain HTTP, and no WebSocket opens.
            with suppress(DecodeError):
                return _read(bytes(error.response.body))
        failure = explain(error, invite)
        log.info("%s (%s)", failure.message, type(error).__name__)
        raise failure from error


def _read(answer: bytes) -> p.Door:
    door: p.Door | p.Refused = json.decode(answer, type=p.Door | p.Refused)
    if isinstance(door, p.Refused):
        raise RelayRefusal(door)
    return door
