"""This computer's own addresses, read from its adapters. Nothing is contacted to find them."""

import re
import socket
from collections.abc import Iterable
from enum import IntEnum, auto
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

import psutil

LOOPBACK = "127.0.0.1"

_WIFI = re.compile(r"wl|wi-?fi|wireless|en0$", re.I)
_VPN = re.compile(
    r"u?tun|tap|wg|zt|ppp|ipsec|ham|.*(vpn|tailscale|zerotier|wireguard|nordlynx|mullvad|warp)",
    re.I,
)
_VIRTUAL = re.compile(r"docker|br-|bridge|veth|virbr|vmnet|vmware|vbox|virtualbox|lx[cd]", re.I)
# Windows calls any of them "Ethernet 2", and only the maker's part of the hardware address tells.
_VPN_MAKERS = ("00ff", "00059a", "00090f", "025041", "7a79")
_VIRTUAL_MAKERS = ("0a0027", "005056", "00155d", "001c42")
_CARRIER_NETWORK = ip_network("100.64.0.0/10")  # Tailscale's, whatever its adapter is called.
_TRANSLATED = ip_network("192.0.0.0/29")  # What a computer calls itself where there is no IPv4.


class Adapter(NamedTuple):
    name: str
    address: str


class Interface(NamedTuple):
    """An adapter as the system describes it."""

    name: str
    addresses: Iterable[str]
    hardware: str = ""


class _Kind(IntEnum):
    """In the order in which a friend is likely to be on one."""

    WIFI = auto()
    WIRED = auto()
    VPN = auto()
    UNCONFIGURED = auto()
    VIRTUAL = auto()


def own_adapters() -> list[Adapter]:
    """Those that a friend might reach, the likeliest first; loopback if there is no network."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    return likeliest_first(
        Interface(
            name,
            [each.address for each in found if each.family in (socket.AF_INET, socket.AF_INET6)],
            next((each.address for each in found if each.family == psutil.AF_LINK), ""),
        )
        for name, found in psutil.net_if_addrs().items()
        if name in up
    )


def likeliest_first(interfaces: Iterable[Interface]) -> list[Adapter]:
    ranked = sorted(
        (_kind(each, ip), not str(ip).startswith("192.168."), Adapter(each.name, str(ip)))
        for each in interfaces
        if (ip := _best_address(each))
    )
    return [adapter for *_, adapter in ranked] or [Adapter("this computer", LOOPBACK)]


def _best_address(interface: Interface) -> IPv4Address | IPv6Address | None:
    """A link-local IPv6 address is left out: it needs a zone, which differs on each computer."""
    usable = [
        ip
        for ip in map(ip_address, interface.addresses)
        if not (ip.is_loopback or ip in _TRANSLATED or (ip.version == 6 and ip.is_link_local))
    ]
    return min(usable, key=lambda ip: (ip.is_link_local, ip.version, ip.is_global), default=None)


def _kind(interface: Interface, ip: IPv4Address | IPv6Address) -> _Kind:
    hardware = re.sub(r"\W", "", interface.hardware).lower()
    if _VIRTUAL.match(interface.name) or hardware.startswith(_VIRTUAL_MAKERS):
        # This computer is the .1 of a network that it made. Otherwise it is bridged to a real one.
        made_here = ip.version == 6 or ip.is_link_local or ip.packed[-1] == 1
        return _Kind.VIRTUAL if made_here else _Kind.WIRED
    if ip.is_link_local:
        return _Kind.UNCONFIGURED
    if _WIFI.match(interface.name):
        return _Kind.WIFI
    vpn = _VPN.match(interface.name) or hardware.startswith(_VPN_MAKERS) or not hardware
    return _Kind.VPN if vpn or ip in _CARRIER_NETWORK else _Kind.WIRED
