"""tests/ui/web/client.test.js holds the page's link to the same cases."""

import json
from pathlib import Path

import pytest
from websockets.asyncio.server import serve

from net import protocol as p
from net.client.backoff import Backoff
from net.client.offset import ClockOffset
from net.invite import new_token
from tests.net.proxy import LOOPBACK
from tests.net.wire import until

VECTORS = json.loads((Path(__file__).parents[1] / "vectors.json").read_bytes())


def each(name):
    return pytest.mark.parametrize("case", VECTORS[name], ids=lambda case: case["name"])


@each("offset")
def test_offset(case):
    offset = ClockOffset()
    for pong, millis in zip(case["pongs"], case["offsets"], strict=True):
        offset.sample(*pong)
        assert offset.millis == millis


@each("settling")
def test_the_time_is_asked_often_until_it_is_settled(case):
    offset = ClockOffset()
    for pong, settled in zip(case["pongs"], case["settled"], strict=True):
        offset.sample(*pong)
        assert offset.settled == settled


@each("backoff")
def test_backoff(case):
    backoff = Backoff(case["first"] / 1000, case["longest"] / 1000)
    waits = [backoff.wait(lasted / 1000, case["chance"]) for lasted in case["lasted"]]
    assert [round(wait * 1000) for wait in waits] == case["waits"]


@each("closes")
async def test_closes(bench, case):
    seating, hellos = (await bench.create()).seen, []

    async def relay(socket):
        hellos.append(json.loads(await socket.recv()))
        if len(hellos) > 1:
            return
        if case["seated"]:
            for message in (*seating, {"type": "pong", "sent": bench.now, "now": 0}):
                await socket.send(json.dumps(message))
        if case["refused"]:
            refused = {"type": "refused", "id": None, "code": case["refused"], "message": "No."}
            await socket.send(json.dumps(refused))
        await socket.close(case["code"])

    async with serve(relay, LOOPBACK, 0) as server:
        port = server.sockets[0].getsockname()[1]
        player = bench.player(p.Create(1, new_token(), "blackbox"), port=port)
        await until(lambda: player.running.done() or len(hellos) > 1)
        assert ("gives up" if player.running.done() else "returns") == case["then"]
        if not player.running.done():
            assert (hellos[1]["type"], hellos[1]["token"]) == ("join", player.token)
        elif case["refused"]:
            assert (await player.turned_away()).code == case["refused"]
        await player.leave()
