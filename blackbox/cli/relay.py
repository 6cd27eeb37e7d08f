"""`blackbox relay`. Every flag has a twin in the environment: `--rooms` is BLACKBOX_ROOMS."""

import argparse
import dataclasses
import logging
import os
from collections.abc import Callable
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import TYPE_CHECKING, Any

from blackbox import folders
from net.invite import DEFAULT_PORT, relay_at
from net.relay.ice import Ice, read_addresses
from net.relay.limits import Limits
from net.relay.quotas import Network

if TYPE_CHECKING:
    from net.relay.server import Policy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Each flag can also be set in the environment: --rooms as BLACKBOX_ROOMS."

    def flag(name: str, read: Callable[[str], Any], default: Any, value: str, meaning: str) -> None:
        parser.add_argument(
            f"--{name.replace('_', '-')}",
            type=read,
            default=os.environ.get(f"BLACKBOX_{name.upper()}") or default,
            metavar=value,
            help=meaning if default is None else f"{meaning} (default {default})",
        )

    flag("host", str, "127.0.0.1", "ADDR", "address to listen on; :: is every one")
    flag("port", port, None, "N", f"0 picks a free one (default {DEFAULT_PORT}, if it is free)")
    flag("data", Path, None, "DIR", "folder for the rooms (default: the user's data folder)")
    flag("trusted_proxies", networks, None, "ADDRS", "addresses or networks, with commas")
    flag("forwarded_header", str, "X-Forwarded-For", "NAME", "where those name the client")
    flag("stun", stun, None, "URLS", "STUN servers for the call, such as stun:example.org:3478")
    flag("turn", turn, None, "URLS", "TURN servers, for players with no direct path")
    flag("turn_secret", str, None, "TEXT", "the TURN servers' shared secret")
    parser.add_argument(
        "--tunnel",
        action="store_true",
        default=os.environ.get("BLACKBOX_TUNNEL", "").lower() in ("1", "true", "yes"),
        help="fetch cloudflared, open a tunnel under Cloudflare's terms, and print its address",
    )
    for limit in dataclasses.fields(Limits):
        read = count if limit.type in (int, int | None) else amount
        flag(limit.name, read, limit.default, "N", limit.metadata["help"])


def policy_of(arguments: argparse.Namespace) -> "Policy":
    from net.relay.server import Policy
    from ui.web import public_site

    limits = Limits(**{f.name: getattr(arguments, f.name) for f in dataclasses.fields(Limits)})
    proxies = arguments.trusted_proxies or ()
    ice = Ice(arguments.stun or (), arguments.turn or (), arguments.turn_secret or "")
    site = public_site()  # Now, before there is a game for it to hold up.
    return Policy(limits, proxies, arguments.forwarded_header, site=lambda: site, ice=ice)


def run(arguments: argparse.Namespace) -> None:
    from net.addresses import own_adapters
    from net.relay.running import listen, run_loop, run_until_signalled

    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    logging.raiseExceptions = False  # A full disk is no reason to print tracebacks.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)  # It logs every stray probe.
    chosen = arguments.port is not None
    listener = listen(arguments.host, arguments.port if chosen else DEFAULT_PORT, or_any=not chosen)
    bound, port = listener.getsockname()[:2]
    lines = [f"listening on {relay_at(arguments.host, port).replace('http', 'ws', 1)}\n"]
    if not arguments.tunnel:  # A tunnel prints an address of its own.
        host = own_adapters()[0].address if ip_address(bound).is_unspecified else arguments.host
        lines.append(f"open {relay_at(host, port)}/ in a browser\n")

    def announce() -> None:
        print("".join(lines), end="", flush=True)  # In one write: `head -1` closes the pipe.

    folder = arguments.data or folders.data()
    policy = policy_of(arguments)
    if arguments.tunnel:
        from blackbox.cli import tunnel

        policy = tunnel.trusted_by(policy, listener)
        serving = run_until_signalled(listener, folder, policy, announce)
        run_loop(tunnel.beside(serving, listener, folder))
    else:
        run_loop(run_until_signalled(listener, folder, policy, announce))
    logging.info("Stopped")


# argparse names these in its complaints: "invalid port value".


def port(text: str) -> int:
    return range(65536).index(int(text))


def count(text: str) -> int:
    return int(amount(str(int(text))))


def amount(text: str) -> float:
    if not float(text) > 0:
        raise argparse.ArgumentTypeError(f"must be more than 0, not {text}")
    return float(text)


def stun(text: str) -> tuple[str, ...]:
    return read_addresses(text, "stun")


def turn(text: str) -> tuple[str, ...]:
    return read_addresses(text, "turn")


def networks(text: str) -> list[Network]:
    return [ip_network(each, strict=False) for each in text.replace(",", " ").split()]
