"""Every limit of docs/protocol.md, and whom it counts against."""

import asyncio
import json
import socket
from ipaddress import ip_network

import pytest
from websockets.exceptions import InvalidStatus

from net.relay.limits import Limits
from net.relay.quotas import client_address
from net.relay.server import SPARE_CONNECTIONS
from tests.net.wire import CODE, until

LOOPBACK = [ip_network("127.0.0.1")]


def numbered(number):
    return f"{number:08}"


async def status_of(opening):
    with pytest.raises(InvalidStatus) as refused:
        await opening
    return refused.value.response.status_code


async def test_a_message_may_be_64_kib(bench):
    mech = await bench.create()
    await mech.socket.send('{"type":"ping","sent":1}'.ljust(65_536))
    assert (await mech.next())["type"] == "pong"
    await mech.socket.send('{"type":"ping","sent":1}'.ljust(65_537))
    assert await mech.closed() == (1009, None)


async def test_messages_come_in_bursts_of_60_then_20_a_second(bench):
    await bench.start(Limits())
    mech = await bench.create()
    for allowed in (60, 20):
        answers = [await mech.command("ready") for _ in range(allowed + 1)]
        assert answers == ["ack"] * allowed + ["too_fast"]
        bench.now += 1000


async def test_a_flood_is_closed_and_may_come_back(bench):
    await bench.start(Limits())
    mech = await bench.create()
    for _ in range(130):
        await mech.send("ping", sent=0)
    assert await mech.closed() == (1013, "too_fast")
    assert (await bench.join(token=mech.token)).seat == "mech"


async def test_the_first_message_is_not_waited_for_long(bench):
    await bench.limit(hello_seconds=0.6)
    reader, writer = await asyncio.open_connection("127.0.0.1", bench.port)
    assert await (await bench.open()).closed() == (4004, "no_hello")
    assert await reader.read() == b""
    writer.close()


async def test_an_address_has_64_connections_and_a_seated_token_still_gets_in(bench):
    mech = await bench.create()
    for _ in range(63):
        await bench.open()
    assert await status_of(bench.open("00000000")) == 503
    assert await (await bench.join()).closed() == (1013, "busy")
    loiterers = [await bench.open() for _ in range(SPARE_CONNECTIONS)]
    assert (await bench.join(token=mech.token)).seat == "mech"
    assert await loiterers[0].closed() == (1013, "busy")


async def test_an_address_has_ten_failed_joins_a_minute(bench):
    await bench.start(Limits())
    mech = await bench.create()
    for number in range(10):
        assert await (await bench.join(numbered(number))).closed() == (4002, "no_such_room")
    for code in (numbered(10), CODE):  # A right guess looks like a wrong one.
        assert await (await bench.join(code)).closed() == (1013, "too_many_tries")
    assert (await bench.join(token=mech.token)).seat == "mech"
    await bench.passes(6100)
    assert (await bench.join()).seat == "pilot"


async def test_an_address_has_60_new_rooms_an_hour(bench):
    await bench.start(Limits())
    for number in range(60):
        (await bench.create(numbered(number))).drop()
    assert await (await bench.create()).closed() == (1013, "too_many_rooms")
    await bench.passes(61_000)
    assert (await bench.create()).seat == "mech"


async def test_a_full_relay_answers_503_and_its_rooms_play_on(bench):
    await bench.limit(rooms=1)
    early = await bench.open("00000000")
    await bench.create()
    assert await (await early.hello("create", game="blackbox")).closed() == (1013, "busy")
    assert await status_of(bench.open("00000000")) == 503
    assert (await bench.join()).seat == "pilot"


async def test_only_the_host_opens_rooms_on_a_desktop_even_from_loopback(bench):
    await bench.start(host_token="h" * 32)
    assert await (await bench.create()).closed() == (4003, "host_only")
    assert (await bench.create(token="h" * 32)).seat == "mech"
    assert (await bench.join()).seat == "pilot"


@pytest.mark.parametrize("header", ["X-Forwarded-For", "CF-Connecting-IP"])
@pytest.mark.parametrize(("proxies", "second"), [((), 1013), (LOOPBACK, 4002)])
async def test_a_forwarded_address_counts_only_from_a_trusted_proxy(bench, header, proxies, second):
    await bench.start(Limits(failed_joins_per_minute=1), proxies=proxies, forwarded_header=header)

    async def guess_from(address):
        wire = await bench.open(additional_headers={header: address})
        return (await (await wire.hello("join")).closed())[0]

    assert await guess_from("203.0.113.1") == 4002
    assert await guess_from("203.0.113.2") == second
    assert await guess_from("203.0.113.3, 203.0.113.1") == 1013


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("192.0.2.9", ["203.0.113.1"], "192.0.2.9"),
        ("127.0.0.1", [], "127.0.0.1"),
        ("127.0.0.1", ["nonsense"], "127.0.0.1"),
        ("127.0.0.1", ["192.0.2.1", "203.0.113.1, 127.0.0.1"], "203.0.113.1"),
        ("::ffff:127.0.0.1", ["203.0.113.1"], "203.0.113.1"),
        ("127.0.0.1", ["2001:db8:0:1:a:b:c:d"], "2001:db8:0:1::/64"),
        ("fe80::1%eth0", [], "fe80::/64"),
    ],
)
def test_the_client_is_the_nearest_untrusted_hop(peer, forwarded, address):
    assert client_address(peer, forwarded, LOOPBACK) == address


async def stalled_table(bench):
    """A pilot who has stopped reading, and whose socket on the relay will take no more."""
    mech = await bench.create()
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", bench.port))
    pilot = await (await bench.open(sock=narrow)).hello("join")
    pilot.socket.transport.pause_reading()
    line = list(bench.rooms.find(CODE).peers.values())[1]
    line.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    while not line.paused:
        await mech.do("ready")
        await mech.do("not_ready")
    return mech, pilot


async def pilot_is_cut_off(mech):
    while mech.view["players"]["pilot"]["present"]:
        await mech.next("view")
    return await mech.command("ready") == "ack"


async def test_a_reader_that_never_reads_stalls_nobody_and_is_kept_only_the_newest_view(bench):
    mech, pilot = await stalled_table(bench)
    shown = len(mech.seen)
    for _ in range(100):
        await mech.do("not_ready")
        await mech.do("ready")
    pilot.socket.transport.resume_reading()
    assert len(await pilot.ping()) <= shown
    assert pilot.view["players"]["mech"]["ready"]


async def test_a_slow_reader_is_told_why_it_is_closed(bench):
    _, pilot = await stalled_table(bench)
    await bench.join(token=pilot.token)
    pilot.socket.transport.resume_reading()
    assert await pilot.closed() == (4001, "taken_over")


async def test_a_slow_reader_is_not_waited_for_long(bench):
    await bench.limit(unsent_seconds=0.6)
    mech, _ = await stalled_table(bench)
    assert await pilot_is_cut_off(mech)


@pytest.mark.parametrize("kind", ["message", "websocket ping"])
async def test_unsent_data_is_bounded(bench, kind):
    await bench.limit(unsent_bytes=10_000, unsent_seconds=1000)
    mech, pilot = await stalled_table(bench)
    protocol = pilot.socket.protocol
    for _ in range(300):
        if kind == "message":
            protocol.send_text(json.dumps({"type": "ping", "sent": 10**15}).encode())
        else:
            protocol.send_ping(b"x" * 100)
    pilot.socket.transport.write(b"".join(protocol.data_to_send()))
    await until(lambda: len(bench.rooms.find(CODE).peers) == 1)
    assert await pilot_is_cut_off(mech)
