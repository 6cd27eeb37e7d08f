"""Each way of not reaching a relay, and the sentence that it gets."""

import asyncio
import errno
import itertools
import socket
import ssl
import sys
from dataclasses import replace

import pytest
import trustme

from net.client.dial import proxy_for
from net.invite import Invite
from tests.net.bench import QUICK
from tests.net.proxy import SystemProxy, answering, free_port, serving
from tests.net.wire import CODE, until
from ui.web import public_site


@pytest.fixture
def certify(tmp_path, monkeypatch):
    """Makes the TLS context of a server, by an authority that the system trusts or another."""
    trusted = trustme.CA()
    trusted.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    def certify(name, authority=trusted):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(name).configure_cert(context)
        return context

    return certify


async def why(bench, **where):
    player = bench.player(**where)
    refusal = await player.turned_away()
    assert player.invite.place in refusal.message
    return refusal.code


def resolve_to(monkeypatch, *addresses):
    def getaddrinfo(host, port, *rest, **options):
        if not addresses:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (each, port)) for each in addresses]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)


async def test_an_unknown_name(bench, monkeypatch):
    resolve_to(monkeypatch)
    assert await why(bench, relay="http://relay.test") == "unknown_host"


@pytest.mark.parametrize("addresses", [["127.0.0.1"], ["127.0.0.1", "127.0.0.2"]])
async def test_a_closed_port(bench, monkeypatch, addresses):
    if sys.platform == "darwin" and addresses[1:]:
        pytest.skip("macOS has only one loopback address")
    resolve_to(monkeypatch, *addresses)
    assert await why(bench, relay=f"http://relay.test:{free_port()}") == "not_listening"


async def test_a_host_that_never_answers(bench):
    port = await bench.keep(serving(lambda reader, writer: reader.read()))
    assert await why(bench, port=port, pace=replace(QUICK, connect_s=0.1)) == "unreachable"


@pytest.mark.parametrize(
    ("response", "code"),
    [
        ("", "cut_off"),
        ("SSH-2.0-OpenSSH_9.2", "not_a_relay"),
        ("HTTP/1.1 404 Not Found", "not_a_relay"),
        ("HTTP/1.1 308 Moved\r\nLocation: https://127.0.0.1/", "redirected"),
        ("HTTP/1.1 302 Found\r\nLocation: /elsewhere", "redirected"),
        ("HTTP/1.1 429 Too Many Requests", "relay_busy"),
        ("HTTP/1.1 503 Service Unavailable", "relay_busy"),
        ("HTTP/1.1 502 Bad Gateway", "relay_down"),
        ("HTTP/1.1 530 Tunnel Error", "relay_down"),
    ],
)
async def test_an_answer_that_is_not_a_relays(bench, response, code):
    whole = response and f"{response}\r\nContent-Length: 0\r\n\r\n"
    assert await why(bench, port=await bench.keep(answering(whole.encode()))) == code


@pytest.mark.parametrize("header", [b"Upgrade: websocket\r\n", b"Connection: Upgrade\r\n"])
async def test_a_proxy_that_drops_the_upgrade(bench, header):
    await bench.start(site=public_site)
    proxy = await bench.proxy(rewrite=lambda head: head.replace(header, b""))
    assert await why(bench, port=proxy.port) == "no_upgrade"


@pytest.mark.parametrize("stripped", [b"/games/a", b"nothing"])
async def test_a_prefix_works_whether_or_not_the_proxy_strips_it(bench, stripped):
    proxy = await bench.proxy(rewrite=lambda head: head.replace(stripped, b""))
    mech = await bench.host(relay=f"http://127.0.0.1:{proxy.port}/games/a")
    assert mech.seat == "mech"
    assert proxy.heads[0].startswith(f"GET /games/a/rooms/{CODE} ".encode())


async def test_one_wrong_character_is_no_such_room_and_makes_none(bench):
    await bench.create()
    assert (await bench.player(code="7K3M9QXY").turned_away()).code == "no_such_room"
    assert bench.store.count() == 1


async def test_tls_with_a_certificate_that_the_system_trusts(bench, certify):
    proxy = await bench.proxy(tls=certify("localhost"))
    assert (await bench.host(relay=f"https://localhost:{proxy.port}")).seat == "mech"


@pytest.mark.parametrize("flaw", ["issuer", "mismatch"])
async def test_an_untrusted_certificate_is_refused_with_the_reason(bench, certify, flaw):
    tls = certify("localhost", trustme.CA()) if flaw == "issuer" else certify("another.test")
    proxy = await bench.proxy(tls=tls)
    refusal = await bench.player(relay=f"https://localhost:{proxy.port}").turned_away()
    assert refusal.code == "untrusted"
    assert flaw in refusal.message
    assert proxy.heads == []


async def test_a_certificate_that_turns_bad_in_mid_game_is_final(bench, certify):
    tls = certify("localhost")
    proxy = await bench.proxy(tls=tls)
    mech = await bench.host(relay=f"https://localhost:{proxy.port}")
    trustme.CA().issue_cert("localhost").configure_cert(tls)
    proxy.cut()
    assert (await mech.turned_away()).code == "untrusted"


async def test_https_to_a_relay_that_has_no_tls(bench):
    assert await why(bench, relay=f"https://127.0.0.1:{bench.port}") == "no_tls"


async def test_https_to_a_web_server_that_has_no_tls(bench):
    async def complain(reader, writer):
        await reader.read(1000)
        writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        await asyncio.sleep(1)

    port = await bench.keep(serving(complain))
    assert await why(bench, relay=f"https://127.0.0.1:{port}") == "no_tls"


async def test_wss_goes_through_the_system_proxy(bench, certify, monkeypatch):
    edge = await bench.proxy(tls=certify("relay.test"))
    office = await bench.keep(SystemProxy(edge.port))
    monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{office.port}")
    mech = await bench.host(relay="https://relay.test")
    office.cut()
    await until(lambda: len(edge.heads) == 2 and mech.trouble is None)
    assert [head.split(b"\r\n")[0] for head in office.heads] == [
        b"CONNECT relay.test:443 HTTP/1.1"
    ] * 2


@pytest.mark.parametrize("kind", ["refuses", "closed", "socks", "nonsense"])
async def test_a_system_proxy_that_fails_is_blamed(bench, monkeypatch, kind):
    refusing = await bench.keep(answering(b"HTTP/1.1 407 Who\r\nContent-Length: 0\r\n\r\n"))
    scheme = {"socks": "socks5", "nonsense": "gopher"}.get(kind, "http")
    port = refusing if kind == "refuses" else free_port()
    monkeypatch.setenv("https_proxy", f"{scheme}://me:hunter2@127.0.0.1:{port}")
    refusal = await bench.player(relay="https://relay.test").turned_away()
    assert refusal.code == "proxy_failed"
    assert "hunter2" not in refusal.message


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "localhost", "[::1]", "192.168.1.20", "100.64.0.7", "den", "den.local"]
)
def test_no_proxy_is_asked_for_what_it_cannot_see(monkeypatch, host):
    monkeypatch.setenv("https_proxy", "http://127.0.0.1:1")
    assert proxy_for(Invite(f"http://{host}:8309", CODE)) is None
    assert proxy_for(Invite("http://relay.test:8309", CODE)) == "http://127.0.0.1:1"


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_https_proxy_is_taken_over_a_socks_one(monkeypatch, scheme):
    proxies = {"socks": "http://127.0.0.1:1080", "https": "http://127.0.0.1:3128"}
    monkeypatch.setattr("urllib.request.getproxies", lambda: dict(proxies))
    assert proxy_for(Invite(f"{scheme}://relay.test", CODE)) == proxies["https"]


@pytest.fixture
def asking(monkeypatch):
    """As macOS does while it asks about the local network, fails that many connections."""
    monkeypatch.setattr("net.client.dial.ASKS_ABOUT_THE_NETWORK", True)
    connect = socket.socket.connect

    def asking(times):
        def forbid(self, address):
            if next(tries) < times:
                raise OSError(errno.EHOSTUNREACH, "No route to host")
            return connect(self, address)

        tries = itertools.count()
        monkeypatch.setattr(socket.socket, "connect", forbid)

    return asking


@pytest.mark.skipif(sys.platform == "win32", reason="it connects by another call")
async def test_macos_is_given_time_to_ask_about_the_local_network(bench, asking, monkeypatch):
    asking(times=1)
    assert (await bench.host()).seat == "mech"
    monkeypatch.setattr("net.client.dial.TIME_TO_ANSWER_S", 0.1)
    asking(times=10**6)
    assert await why(bench) == "network_forbidden"
