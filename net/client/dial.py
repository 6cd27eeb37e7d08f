"""Opening a WebSocket to a room, with the system's certificates and proxy."""

import asyncio
import errno
import os
import ssl
import sys
import time
import urllib.request
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import truststore
from websockets.asyncio.client import ClientConnection, connect

from blackbox.engine import recording
from net.invite import Invite

ASKS_ABOUT_THE_NETWORK = sys.platform == "darwin"
"""macOS asks before a program first reaches its own network, and fails each try meanwhile."""
TIME_TO_ANSWER_S = 20.0


class _Unredirected(connect):
    """A token goes to the relay that the invite names, and nowhere else."""

    def process_redirect(self, exc: Exception) -> Exception:
        return exc


@asynccontextmanager
async def dial(
    invite: Invite, timeout_s: float, query: str = ""
) -> AsyncIterator[ClientConnection]:
    async with await _connect_once_allowed(invite, timeout_s, query) as link:
        yield link


async def _connect_once_allowed(invite: Invite, timeout_s: float, query: str) -> ClientConnection:
    give_up_at = time.monotonic() + TIME_TO_ANSWER_S
    while True:
        try:
            return await _connect(invite, timeout_s, query)
        except OSError as error:
            if not may_be_forbidden(error, invite) or time.monotonic() > give_up_at:
                raise
        await asyncio.sleep(TIME_TO_ANSWER_S / 40)


def _connect(invite: Invite, timeout_s: float, query: str) -> connect:
    return _Unredirected(
        invite.socket_url + query,
        ssl=trusting() if invite.secure else None,
        proxy=proxy_for(invite),
        compression=None,
        open_timeout=timeout_s,
        close_timeout=0.5,
        ping_interval=None,  # The client's own pings do that work, and tell the time too.
        max_size=recording.LARGEST,
    )


def may_be_forbidden(error: Exception, invite: Invite) -> bool:
    """Whether this is how the system says that we have no leave to use the local network."""
    no_route = f"[Errno {errno.EHOSTUNREACH}]" in str(error)  # Perhaps one of several tried.
    return ASKS_ABOUT_THE_NETWORK and invite.nearby and no_route


def trusting() -> ssl.SSLContext:
    """The system judges certificates, unless SSL_CERT_FILE asks for OpenSSL's way."""
    if authorities := os.environ.get("SSL_CERT_FILE"):
        with suppress(OSError):  # OpenSSL, too, passes over a file that it cannot read.
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            context.load_verify_locations(authorities)
            context.load_default_certs()
            return context
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def proxy_for(invite: Invite) -> str | None:
    """None for this computer, its network or its VPN, which a proxy cannot see."""
    return None if invite.nearby else system_proxy(invite.relay)


def system_proxy(url: str) -> str | None:
    """As websockets would choose, but SOCKS comes last, since it needs a package of its own."""
    parts = urlsplit(url)
    if urllib.request.proxy_bypass(parts.netloc):
        return None
    proxies = urllib.request.getproxies()
    if "socks" in proxies:  # A system's settings give it with the wrong scheme.
        proxies["socks"] = proxies["socks"].replace("http://", "socks5h://")
    kinds = ("wss", "https") if parts.scheme == "https" else ("ws", "https", "http")
    offered = (proxies[kind] for kind in (*kinds, "socks") if kind in proxies)
    return min(offered, key=lambda proxy: proxy.startswith("socks"), default=None)
