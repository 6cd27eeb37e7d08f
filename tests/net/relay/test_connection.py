"""The WebSocket pings, by which a relay knows who is still there."""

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
