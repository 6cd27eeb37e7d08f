"""Protocol 1 in plain JSON. It shares no code with our client, so it holds the wire format."""

import asyncio
import json
import secrets
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

CODE = "7K3M9QXZ"
PATIENCE_S = 15


async def until(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not condition():
            await asyncio.sleep(0.005)


async def get(port, path, headers=None, method="GET"):
    def fetch():
        with closing(HTTPConnection("127.0.0.1", port, PATIENCE_S)) as connection:
            connection.request(method, path, headers=headers or {})
            response = connection.getresponse()
            response.bytes = response.read()
            response.body = response.bytes.decode(errors="replace")
            return response

    return await asyncio.to_thread(fetch)


class Wire:
    def __init__(self, socket, token=None):
        self.socket = socket
        self.token = token or secrets.token_hex(16)
        self.seen = []
        self.seat = self.view = None

    async def send(self, type, **fields):
        await self.socket.send(json.dumps({"type": type, **fields}))

    async def next(self, *types):
        """The next message or, given types, the next of those."""
        async with asyncio.timeout(PATIENCE_S):
            while True:
                frame = await self.socket.recv()
                assert isinstance(frame, str)
                self.seen.append(message := json.loads(frame))
                if message["type"] == "welcome":
                    self.seat = message["seat"]
                if message["type"] == "view":
                    self.view = message["view"]
                if not types or message["type"] in types:
                    return message

    async def hello(self, type, **fields):
        await self.send(type, **{"protocol": 1, "token": self.token} | fields)
        self.answer = await self.next("view", "refused")
        return self

    async def command(self, type, id=None, expires=None, **fields):
        """Returns `ack`, or the code of the refusal."""
        id = id or secrets.token_hex(6)
        expiry = {} if expires is None else {"expires": expires}
        await self.send("command", id=id, command={"type": type, **fields}, **expiry)
        answer = await self.next("ack", "refused")
        assert answer["id"] == id
        return answer.get("code", "ack")

    async def do(self, type, **fields):
        assert await self.command(type, **fields) == "ack"

    async def ping(self):
        """Returns all that arrived before the pong."""
        before = len(self.seen)
        await self.send("ping", sent=0)
        self.now = (await self.next("pong"))["now"]
        return self.seen[before:-1]

    async def look(self):
        await self.ping()
        return self.view

    async def closed(self):
        """The close code, and the code of the refusal that came just before it."""
        with pytest.raises(ConnectionClosed):
            await self.next("nothing")
        return self.socket.close_code, self.seen[-1].get("code") if self.seen else None

    def drop(self):
        self.socket.transport.abort()


class Door:
    """Opens wires to a port, and drops them all at the end of a `with`."""

    def __init__(self, port):
        self.port = port
        self._wires = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for wire in self._wires:
            wire.drop()

    async def open(self, code=CODE, token=None, port=None, prefix="", **options):
        url = f"ws://127.0.0.1:{port or self.port}{prefix}/rooms/{code}"
        options = {"proxy": None, "ping_interval": None, "max_queue": None} | options
        self._wires.append(Wire(await connect(url, **options), token))
        return self._wires[-1]

    async def create(self, code=CODE, token=None, **fields):
        wire = await self.open(code, token)
        return await wire.hello("create", **{"game": "blackbox", "seat": "mech"} | fields)

    async def join(self, code=CODE, token=None, port=None, **fields):
        return await (await self.open(code, token, port)).hello("join", **fields)

    async def table(self, code=CODE, **options):
        return await self.create(code, options=options), await self.join(code)

    async def game(self, code=CODE, **options):
        mech, pilot = await self.table(code, **options)
        await begin(mech, pilot)
        return mech, pilot


async def begin(mech, pilot):
    await pilot.do("ready")
    await mech.do("ready")
    await mech.do("start")
    await pilot.ping()


def all_working(*ids):
    """A scenario in which these need no repair."""
    parts = [{"id": id, "name": id, "group": "cockpit", "status": "WORKING"} for id in ids]
    return {"subsystems": parts}
