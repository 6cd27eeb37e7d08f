"""Opening a WebSocket to a room, with the system's certificates and proxy."""

import ssl

import truststore
from websockets.asyncio.client import connect
from websockets.proxy import get_proxy
from websockets.uri import parse_uri

from blackbox.engine import recording
from net.invite import Invite


class _Unredirected(connect):
    """A token goes to the relay that the invite names, and nowhere else."""

    def process_redirect(self, exc: Exception) -> Exception:
        return exc


def dial(invite: Invite, timeout_s: float) -> connect:
    return _Unredirected(
        invite.socket_url,
        ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if invite.secure else None,
        proxy=proxy_for(invite),
        compression=None,
        open_timeout=timeout_s,
        close_timeout=0.5,
        ping_interval=None,  # The client's own pings do that work, and tell the time too.
        max_size=recording.LARGEST,
    )


def proxy_for(invite: Invite) -> str | None:
    """None for this computer, its network or its VPN, which a proxy cannot see."""
    return None if invite.nearby else get_proxy(parse_uri(invite.socket_url))
