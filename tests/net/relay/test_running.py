import asyncio
import socket
import struct
import sys
from contextlib import ExitStack, asynccontextmanager

import pytest

from blackbox.engine.refusal import Refusal
from net.client.dial import dial
from net.invite import read_invite
from net.relay.running import EVERYWHERE, RelayThread, listen
from net.relay.server import Policy
from tests.net.process import RelayProcess
from tests.net.wire import CODE, get


@asynccontextmanager
async def serving(folder):
    relay = RelayThread(listen("127.0.0.1", 0, or_any=False), folder, Policy())
    await relay.started()
    try:
        yield relay.port
    finally:
        await relay.stop()


def has_ipv6_loopback():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return EVERYWHERE == "::"


@pytest.mark.parametrize("second_host", ["127.0.0.1", "0.0.0.0", EVERYWHERE])
@pytest.mark.parametrize("first_host", ["127.0.0.1", "0.0.0.0"])
def test_a_busy_port_gives_way_only_when_it_may(first_host, second_host):
    if (first_host, second_host) == ("0.0.0.0", "127.0.0.1") and sys.platform != "linux":
        pytest.skip("here the narrower listener may share the port, and gets its own callers")
    with listen(first_host, 0, or_any=False) as first:
        port = first.getsockname()[1]
        with listen(second_host, port, or_any=True) as second:
            assert second.getsockname()[1] != port
        with pytest.raises(Refusal, match=f"port {port}"):
            listen(second_host, port, or_any=False)


@pytest.mark.skipif(not has_ipv6_loopback(), reason="this computer has no IPv6")
async def test_both_families_are_served_and_the_address_has_brackets(tmp_path):
    async with RelayProcess(tmp_path, "--host", "::") as relay:
        assert relay.announced.strip() == f"listening on ws://[::]:{relay.port}"
        for host in ("127.0.0.1", "[::1]"):
            async with dial(read_invite(f"{host}:{relay.port}/rooms/{CODE}"), 10) as link:
                await (await link.ping())


async def test_callers_who_reset_at_once_do_not_stop_it_accepting(tmp_path):
    linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    async with serving(tmp_path) as port:
        for _ in range(30):
            with socket.create_connection(("127.0.0.1", port)) as caller:
                caller.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        assert (await get(port, "/healthz")).body == "ok\n"


async def test_past_the_most_sockets_it_hangs_up_and_later_serves_again(tmp_path, monkeypatch):
    monkeypatch.setattr("net.relay.running.MOST_SOCKETS", 3)
    async with serving(tmp_path) as port:
        with ExitStack() as held:
            *_, one_too_many = [
                held.enter_context(socket.create_connection(("127.0.0.1", port), 5))
                for _ in range(4)
            ]
            assert one_too_many.recv(1) == b""
        async with asyncio.timeout(10):
            while not await answers(port):
                await asyncio.sleep(0.01)


async def answers(port):
    try:
        return (await get(port, "/healthz")).body == "ok\n"
    except OSError:
        return False
