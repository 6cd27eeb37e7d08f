import socket
from ipaddress import IPv4Address

import pytest

from blackbox.engine.refusal import Refusal
from net.addresses import likeliest_first, own_addresses
from net.relay.running import listen


def test_a_home_network_comes_before_a_vpn_and_that_before_a_bridge():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("eth1", "169.254.3.4"),
        ("tailscale0", "100.64.0.7"),
        ("Wi-Fi", "192.168.1.20"),
        ("vEthernet (WSL)", "192.168.0.1"),
    ]
    assert likeliest_first(interfaces)[:3] == ["192.168.1.20", "100.64.0.7", "169.254.3.4"]
    assert likeliest_first(interfaces[:1]) == ["127.0.0.1"]


def test_our_addresses_are_found_without_a_socket_or_a_lookup(monkeypatch):
    for name in ("socket", "getaddrinfo", "gethostbyname"):
        monkeypatch.delattr(socket, name)
    assert [IPv4Address(each) for each in own_addresses()]


def test_a_busy_port_gives_way_only_when_it_may():
    with listen("127.0.0.1", 0, or_any=False) as first:
        port = first.getsockname()[1]
        with listen("127.0.0.1", port, or_any=True) as second:
            assert second.getsockname()[1] != port
        with pytest.raises(Refusal, match=f"port {port}"):
            listen("127.0.0.1", port, or_any=False)
