"""A Cloudflare quick tunnel: a public https address for a relay on this computer.

`lifetime.keep_open` is the whole of it. It gets the program from `copies`, which fetches one
through `releases`, and runs it with `cloudflared`.
"""

FORWARDED_HEADER = "CF-Connecting-IP"
"""Guests reach the relay from this computer, and Cloudflare names them here."""

STUN: tuple[str, ...] = ("stun:stun.cloudflare.com:3478",)
"""Tells each player's browser its public address, for the call. A tunnel cannot carry TURN."""

TERMS = (
    "Far away uses cloudflared, a free program by Cloudflare (Apache 2.0 licence). Unless it is "
    "installed already, Blackbox fetches it from Cloudflare's releases on GitHub, up to about "
    "60 MB, and keeps it up to date. It gives your table a public address until you close it.\n\n"
    "The game passes through Cloudflare, who can read it. Your voices do not: with "
    "Open comms, each browser only asks stun.cloudflare.com for its own address. Cloudflare offers "
    "these tunnels for testing, with no promise that they stay up, under its own terms: "
    "cloudflare.com/website-terms"
)
"""What a host is told before anything is fetched or opened."""
