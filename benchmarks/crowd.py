"""Thousands of players on one core. Each speaks just enough WebSocket, so as to time the relay
and not itself."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from itertools import count, cycle

from net import instants
from net.client.offset import ClockOffset
from net.invite import new_code, new_token

TEXT, PING, PONG = 1, 9, 10
VIEW, ACK, REFUSED = (b'{"type":"%s"' % kind for kind in (b"view", b"ack", b"refused"))
TIME = b'{"type":"pong"'
PATIENCE_S = 20
AT_ONCE = 20

_UPGRADE = (
    "GET /rooms/{} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


class Seat(asyncio.Protocol):
    def __init__(self, done_at: bytes) -> None:
        """A command is done when a message starts with `done_at`."""
        self.done, self.clock = 0, ClockOffset()
        self._done_at, self._ids = done_at, count()
        self._unread, self._upgraded = b"", False
        self._awaited, self._arrival = b"", asyncio.Future[float]()

    async def sit(self, port: int, code: str, **hello: object) -> None:
        loop = asyncio.get_running_loop()
        self.transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)
        self.transport.write(_UPGRADE.format(code).encode())
        await asyncio.wait_for(self._arrival, PATIENCE_S)
        await self._ask(VIEW, **{"protocol": 1, "token": new_token()} | hello)

    async def do(self, **command: object) -> float:
        """Returns the seconds that it took."""
        began = time.perf_counter()
        ended = await self._ask(
            self._done_at, type="command", id=f"{next(self._ids):012}", command=command
        )
        self.done += 1
        return ended - began

    async def do_at_once(self, commands: list[dict]) -> None:
        for number, command in enumerate(commands[:-1]):
            message = {"type": "command", "id": f"burst {number}", "command": command}
            self._send(TEXT, json.dumps(message).encode())
        await self._ask(b'%b,"id":"last"' % ACK, type="command", id="last", command=commands[-1])

    def ask_the_time(self) -> None:
        self._send(TEXT, b'{"type":"ping","sent":%d}' % instants.now())

    def data_received(self, data: bytes) -> None:
        if not self._upgraded:
            assert data.startswith(b"HTTP/1.1 101"), data
            self._upgraded, data = True, data.partition(b"\r\n\r\n")[2]
            self._arrival.set_result(0)
        data = self._unread + data
        while len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            size = int.from_bytes(data[2:start]) if start > 2 else data[1]
            if len(data) < start + size:
                break
            kind, body, data = data[0] & 15, data[start : start + size], data[start + size :]
            if kind == PING:
                self._send(PONG, body)
            elif body.startswith(TIME):
                pong = json.loads(body)
                self.clock.sample(pong["sent"], pong["now"], instants.now())
            elif self._arrival.done():
                continue
            elif body.startswith(REFUSED):
                self._arrival.set_exception(RuntimeError(body.decode()))
            elif body.startswith(self._awaited):
                self._arrival.set_result(time.perf_counter())
        self._unread = data

    async def _ask(self, awaited: bytes, **message: object) -> float:
        self._awaited, self._arrival = awaited, asyncio.Future()
        self._send(TEXT, json.dumps(message).encode())
        async with asyncio.timeout(PATIENCE_S):
            return await self._arrival

    def _send(self, kind: int, body: bytes) -> None:
        size = bytes([0x80 | len(body)]) if len(body) < 126 else b"\xfe" + len(body).to_bytes(2)
        self.transport.write(bytes([0x80 | kind]) + size + bytes(4) + body)  # A mask of zeros.


class Room:
    """A standard game under way. Its pilot starts and aborts repairs, which both seats see."""

    def __init__(self, done_at: bytes) -> None:
        self.code = new_code()
        self.seats = self.mech, self.pilot = Seat(done_at), Seat(done_at)
        self._moves = cycle(
            [{"type": "start_repair", "subsystem": "hud"}, {"type": "abort_repair"}]
        )
        self._turn = asyncio.Lock()

    async def open(self, port: int) -> None:
        code, mech, pilot = self.code, self.mech, self.pilot
        await mech.sit(port, code, type="create", game="blackbox", seat="mech")
        await pilot.sit(port, code, type="join")
        for seat, command in zip(cycle(self.seats), ("ready", "ready", "start", "wake", "wake")):
            await seat.do(type=command)

    async def move(self) -> float:
        async with self._turn:
            return await self.pilot.do(**next(self._moves))


@asynccontextmanager
async def crowd(port: int, size: int, done_at: bytes) -> AsyncIterator[list[Room]]:
    rooms = [Room(done_at) for _ in range(size)]
    for first in range(0, size, AT_ONCE):
        await asyncio.gather(*(room.open(port) for room in rooms[first : first + AT_ONCE]))
    try:
        yield rooms
    finally:
        for seat in (seat for room in rooms for seat in room.seats):
            seat.transport.abort()


async def steadily(act: Callable[[], Awaitable[float] | None], rate: int, seconds: float) -> list:
    """Acts at that rate whether or not answers come, so that a stall delays many. Gives them."""
    began, answers = time.perf_counter(), []
    for number in range(int(rate * seconds)):
        if (early := began + number / rate - time.perf_counter()) > 0:
            await asyncio.sleep(early)
        if answer := act():
            answers.append(asyncio.ensure_future(answer))
    return await asyncio.gather(*answers)
