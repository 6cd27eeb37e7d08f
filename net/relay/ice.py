"""The STUN and TURN servers that help two browsers find a path to each other."""

import hmac
import re
from base64 import b64encode
from dataclasses import dataclass, field

from blackbox.engine.refusal import Reason, Refusal
from net.protocol import IceServer

CREDENTIAL_LIFE_S = 2 * 60 * 60
"""Longer than any game. Each new try at the call is given a new one."""

_ADDRESS = re.compile(
    r"(?:(?P<scheme>stuns?|turns?):(?://)?)?"
    r"(?P<place>(?:[a-z\d.-]+|\[[\da-f:]+\])(?::(?P<port>\d{1,5}))?)(?P<query>\?transport=(?:udp|tcp))?"
)


class IceProblem(Reason):
    TURN_NEEDS_SECRET = "--turn and --turn-secret go together: give both, or neither."


@dataclass(frozen=True)
class Ice:
    """With no servers, the call finds only a path within one network."""

    stun: tuple[str, ...] = ()
    turn: tuple[str, ...] = ()
    secret: str = field(default="", repr=False)
    """Shared with the TURN server, as coturn's `static-auth-secret`."""

    def __post_init__(self) -> None:
        if bool(self.turn) != bool(self.secret):
            raise Refusal(IceProblem.TURN_NEEDS_SECRET)

    def servers(self, today: float) -> tuple[IceServer, ...]:
        """`today` is in seconds since 1970, as the TURN server counts."""
        servers = [IceServer(self.stun)] if self.stun else []
        if self.turn:
            username = f"{int(today) + CREDENTIAL_LIFE_S}:blackbox"
            signature = hmac.digest(self.secret.encode(), username.encode(), "sha1")
            servers.append(IceServer(self.turn, username, b64encode(signature).decode()))
        return tuple(servers)


def read_addresses(text: str, kind: str) -> tuple[str, ...]:
    """Such as `turn:example.org:3478`, with commas. `kind` is the scheme, which may be left out.

    Raises `ValueError`, since one bad address would stop every browser from calling.
    """
    urls = []
    for each in text.lower().replace(",", " ").split():
        found = _ADDRESS.fullmatch(each)
        scheme = (found and found["scheme"]) or kind
        if not found or not scheme.startswith(kind) or (found["query"] and kind == "stun"):
            raise ValueError(each)
        if int(found["port"] or 1) not in range(1, 65536):
            raise ValueError(each)
        urls.append(f"{scheme}:{found['place']}{found['query'] or ''}")
    return tuple(urls)
