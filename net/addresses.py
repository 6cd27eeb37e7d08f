"""This computer's own addresses, read from its interfaces. Nothing is contacted to find them."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import psutil

LOOPBACK = "127.0.0.1"

# Bridges to containers and virtual machines, which a friend is never on.
_INTERNAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "lxc",
    "lxd",
)


def own_addresses() -> list[str]:
    """Those that a friend might reach, the likeliest first; loopback if there is no network."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    return likeliest_first(
        (name, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    )


def likeliest_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    ranked = sorted(
        (name.lower().startswith(_INTERNAL), ip.is_link_local, not text.startswith("192.168."), ip)
        for name, text in interfaces
        if not (ip := IPv4Address(text)).is_loopback
    )
    return [str(ip) for *_, ip in ranked] or [LOOPBACK]
