"""The WebSocket pings, by which a relay knows who is still there."""

import asyncio

import pytest

from tests.net.wire import CODE, until


@pytest.fixture(autouse=True)
def quick_pings(monkeypatch):
    monkeypatch.setattr("net.relay.connection.PING_SECONDS", 0.1)


async def test_a_seat_that_only_answers_pings_is_heard_and_kept(bench):
    mech = await bench.create()
    [line] = bench.rooms.find(CODE).peers.values()
    for _ in range(10):
        bench.now += 1
        await until(lambda: line.heard == bench.now)
    await mech.do("ready")


async def test_a_seat_that_answers_none_is_closed(bench):
    mech = await bench.create()
    room = bench.rooms.find(CODE)
    mech.socket.transport.pause_reading()
    await until(lambda: not room.peers)
    mech.socket.transport.resume_reading()
    assert await mech.closed() == (1011, None)


async def test_a_socket_that_never_asked_for_anything_does_not_outlive_the_relay(bench):
    reader, writer = await asyncio.open_connection("127.0.0.1", bench.port)
    await bench.create()  # By now the first has been accepted too.
    await bench.stop()
    assert not [task for task in asyncio.all_tasks() if "protocol_handler" in repr(task)]
    assert await reader.read() == b""
    writer.close()
