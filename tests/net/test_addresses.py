import socket
from ipaddress import ip_address

import pytest

from net.addresses import Interface, likeliest_first, own_adapters

REAL = "3C-22-FB-01-02-03"
HOME = Interface("Wi-Fi", ["fe80::1%12", "2001:db8::5", "10.0.0.20"], REAL)


@pytest.mark.parametrize(
    "other",
    [
        Interface("vEthernet (WSL)", ["192.168.0.1"], "00-15-5D-01-02-03"),
        Interface("vEthernet (Default Switch)", ["172.29.112.1"], "00-15-5D-01-02-03"),
        Interface("Ethernet 2", ["192.168.56.1"], "0A-00-27-00-00-0C"),  # VirtualBox.
        Interface("Ethernet 3", ["192.168.200.6"], "00-FF-1A-2B-3C-4D"),  # OpenVPN.
        Interface("Radmin VPN", ["26.1.2.3"], "02-50-11-22-33-44"),
        Interface("My office", ["192.168.2.2"]),  # WireGuard takes any name, and has no hardware.
        Interface("utun4", ["192.168.9.2"]),
        Interface("tailscale0", ["100.64.0.7"]),
        Interface("docker0", ["172.17.0.1"], "02:42:01:02:03:04"),
        Interface("eth1", ["169.254.3.4"], REAL),
    ],
    ids=lambda interface: interface.name,
)
@pytest.mark.parametrize("name", ["Wi-Fi", "WLAN", "wlp3s0", "en0", "Ethernet", "イーサネット"])
def test_the_real_adapter_comes_first_and_the_other_keeps_its_name(name, other):
    ranked = likeliest_first([other, HOME._replace(name=name)])
    assert ranked == [(name, "10.0.0.20"), (other.name, *other.addresses)]


def test_a_hyper_v_switch_that_holds_the_real_address_comes_before_a_vpn():
    bridged = Interface("vEthernet (External)", ["10.0.0.20"], REAL)
    assert likeliest_first([Interface("wg0", ["10.8.0.2"]), bridged])[0].name == bridged.name


@pytest.mark.parametrize("leftover", [[], ["169.254.3.4"], ["192.0.0.2"]])
def test_a_network_with_no_ipv4(leftover):
    wifi = Interface("en0", [*leftover, "fe80::1%en0", "fd00::5"], REAL)
    assert likeliest_first([wifi]) == [("en0", "fd00::5")]


def test_with_no_network_there_is_loopback():
    [only] = likeliest_first([Interface("lo", ["127.0.0.1", "::1"]), Interface("eth0", [])])
    assert only.address == "127.0.0.1"


def test_our_addresses_are_found_without_a_socket_or_a_lookup(monkeypatch):
    for name in ("socket", "getaddrinfo", "gethostbyname"):
        monkeypatch.delattr(socket, name)
    assert [ip_address(each.address) for each in own_adapters()]
