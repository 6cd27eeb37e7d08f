"""Why there is no tunnel, in a sentence that says what to do next."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from enum import unique
from pathlib import Path

from blackbox.engine.refusal import Reason, Refusal


@unique
class TunnelProblem(Reason):
    OFFLINE = "Cloudflare cannot be reached: check that this computer is online, and try again."
    PROXY_IN_THE_WAY = (
        "This computer's proxy does not let the tunnel through: try another network, such as a "
        "phone's hotspot."
    )
    FILTERED = (
        "This computer is online, but its network filters secure (TLS) connections to Cloudflare: "
        "sign in to this Wi-Fi and check the date, or try another, such as a phone's hotspot."
    )
    INTERCEPTED = (
        "Something other than Cloudflare answered, as on a network that filters secure (TLS) "
        "connections, so nothing was fetched: sign in to this Wi-Fi, check this computer's date, "
        "and try again."
    )
    NOT_OFFERED = (
        "Cloudflare is not offering cloudflared for this computer just now ({detail}): try again "
        "later, or host another way."
    )
    NOT_HTTPS = (
        "cloudflared was offered over a link that is not secure, so it was not fetched: try again "
        "later, or host another way."
    )
    CUT_SHORT = "The download of cloudflared was cut short, and nothing was kept: try again."
    WRONG_CHECKSUM = (
        "What arrived is not the cloudflared that Cloudflare published, so it was thrown away "
        "unopened: try again, on another network if you can."
    )
    DISK_FULL = "There is no room on this disk for cloudflared: free 100 MB, and try again."
    CANNOT_KEEP = (
        "cloudflared cannot be kept in {folder} ({cause}): check that you may write there, and "
        "try again."
    )
    TUNNEL_WONT_RUN = (
        "This computer would not run cloudflared: allow it in your antivirus or security "
        "settings (a Mac may also need Apple's Rosetta), and try again."
    )
    TUNNEL_RATIONED = (
        "Cloudflare has had too many requests from your address: wait a few minutes, and try again."
    )
    TUNNEL_FAILED = "Cloudflare would not open a tunnel: try again later, or host another way."
    TUNNEL_NEVER_READY = (
        "The tunnel did not connect, so this network may block it (outgoing port 7844): try "
        "another, such as a phone's hotspot."
    )
    TUNNEL_CLOSED = "The tunnel has closed. A new one will have a new invite."


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise Refusal(TunnelProblem.DISK_FULL) from error
        raise Refusal(TunnelProblem.CANNOT_KEEP, folder=folder, cause=error.strerror) from error
