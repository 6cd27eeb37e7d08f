"""The relay's front door: HTTP, the first message, and who is let in."""

import asyncio
import hmac
import logging
import re
import socket
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import cast
from urllib.parse import unquote

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from blackbox.engine.clock import Millis
from blackbox.engine.refusal import Common, Refusal
from net import protocol as p
from net.invite import read_code
from net.relay import page
from net.relay.gate import Gate, Network, client_address
from net.relay.limits import Limits
from net.relay.line import Line
from net.relay.room import Room, holder_of
from net.relay.rooms import BEAT, Rooms
from net.relay.sitting import Sitting, read_hello

log = logging.getLogger(__name__)

EXPIRY: Millis = 3_600_000
"""How often idle rooms are looked for."""
SPARE_LINES = 8
"""Connections that a crowded address may hold while they show a seated token."""

_ROOM_PATH = re.compile(r"/rooms/([^/]*)/?$", re.I)
_CLOSE_CODES = {
    p.Why.NO_SUCH_ROOM.code: p.Close.NO_SUCH_ROOM,
    p.Why.CANNOT_OPEN.code: p.Close.NO_SUCH_ROOM,
    Common.ROOM_FULL.code: p.Close.NO_SEAT,
    Common.SEAT_TAKEN.code: p.Close.NO_SEAT,
    Common.NO_SUCH_SEAT.code: p.Close.NO_SEAT,
    p.Why.ROOM_EXISTS.code: p.Close.NO_SEAT,
    p.Why.HOST_ONLY.code: p.Close.NO_SEAT,
    p.Why.BUSY.code: p.Close.BUSY,
    p.Why.TOO_MANY_TRIES.code: p.Close.BUSY,
    p.Why.TOO_MANY_ROOMS.code: p.Close.BUSY,
    p.Why.CANNOT_SAVE.code: p.Close.BUSY,
}


@dataclass(frozen=True)
class Policy:
    limits: Limits = Limits()  # noqa: RUF009
    proxies: Collection[Network] = ()
    """Peers whose word is taken for a client's address."""
    forwarded_header: str = "X-Forwarded-For"
    host_token: str | None = None
    """Makes this a desktop's relay: only that token opens rooms, and none expires."""


class Relay:
    def __init__(self, rooms: Rooms, policy: Policy) -> None:
        self.rooms = rooms
        self._policy, self._limits = policy, policy.limits
        self._gate = Gate(policy.limits)
        self._spare = defaultdict[str, deque[Line]](deque)

    @asynccontextmanager
    async def serving(self, listener: socket.socket) -> AsyncIterator[None]:
        """Serves until the block ends, then pauses every game and closes the store."""
        # asyncio sets this only on sockets of its own. Without it an ack waits 40 ms for its view.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        server = await serve(
            self._converse,
            sock=listener,
            create_connection=Line,
            process_request=self._answer_http,
            compression=None,  # It would triple the memory of a room.
            server_header=None,
            open_timeout=self._limits.hello_seconds,
            close_timeout=1,
            ping_interval=None,  # A line pings for itself, at a fraction of the cost.
            max_size=self._limits.message_bytes,
            backlog=1024,
        )
        keeping_time = asyncio.create_task(self._keep_time())
        try:
            yield
        finally:
            keeping_time.cancel()
            self.rooms.interrupt("relay", since=self.rooms.now())
            server.close(code=p.Close.RESTARTING)
            with suppress(TimeoutError):  # A socket that never sent a request is not waited for.
                await asyncio.wait_for(server.wait_closed(), 2)
            self.rooms.close()

    async def _keep_time(self) -> None:
        while True:
            self._gate.forget_the_quiet(self.rooms.now())
            if self._policy.host_token is None:
                self.rooms.expire()
            waited, gap = 0, BEAT
            while waited < EXPIRY:
                await asyncio.sleep(gap / 1000)
                waited, gap = waited + gap, self.rooms.beat()

    def _answer_http(self, connection: ServerConnection, request: Request) -> Response | None:
        line = cast(Line, connection)
        line.attend(self._limits, self.rooms.clock)
        path = unquote(request.path.partition("?")[0])
        found = _ROOM_PATH.search(path)
        if found is None:
            if path.endswith("/healthz"):
                return line.respond(HTTPStatus.OK, "ok\n")
            return line.respond(HTTPStatus.NOT_FOUND, "This is a Blackbox relay.\n")
        if "websocket" not in ",".join(request.headers.get_all("Upgrade")).lower():
            response = line.respond(HTTPStatus.OK, page.PAGE)
            del response.headers["Content-Type"]
            response.headers.update(page.HEADERS)
            return response

        forwarded = request.headers.get_all(self._policy.forwarded_header)
        line.address = client_address(line.remote_address[0], forwarded, self._policy.proxies)
        line.code = read_code(found[1])
        # A room that exists may hold this caller's seat, so they must be heard out. Saying which
        # rooms exist is what a failed join does, and is rationed with those.
        if (
            (self.rooms.full or self._gate.crowded(line.address))
            and not self.rooms.store.has(line.code or "")
            and self._gate.failed_joins[line.address].take(self.rooms.now())
        ):
            return line.respond(HTTPStatus.SERVICE_UNAVAILABLE, f"{p.Why.BUSY.value}\n")
        return None

    async def _converse(self, connection: ServerConnection) -> None:
        line = cast(Line, connection)
        crowded = self._gate.crowded(line.address)
        self._gate.enter(line.address)
        line.keep_pinging()
        try:
            room, holder = self._admit(line, await self._hello(line, crowded), crowded)
            await Sitting(line, room, holder, self.rooms, self._limits).play()
        except Refusal as refusal:
            log.info("Turned away %s: %s", line.address, refusal.code)
            line.dismiss(refusal, _CLOSE_CODES.get(refusal.code, p.Close.NOT_THIS_PROTOCOL))
        except ConnectionClosed:
            pass
        except Exception:
            log.exception("A player could not be seated")
            line.dismiss(Refusal(p.Why.RELAY_FAULT), p.Close.FAULT)
        finally:
            self._gate.leave(line.address)
        if line.dismissal:
            await line.dismissal

    async def _hello(self, line: Line, crowded: bool) -> p.Hello:
        if crowded:
            spare = self._spare[line.address]
            spare.append(line)
            if len(spare) > SPARE_LINES:
                spare[-SPARE_LINES - 1].dismiss(Refusal(p.Why.BUSY), p.Close.BUSY)
        try:
            async with asyncio.timeout(self._limits.hello_seconds):
                frame = await line.recv()
        except TimeoutError:
            raise Refusal(p.Why.NO_HELLO) from None
        finally:
            if crowded:
                spare.remove(line)
                if not spare:
                    del self._spare[line.address]
        if line.dismissal:
            raise Refusal(p.Why.BUSY)
        return read_hello(frame)

    def _admit(self, line: Line, hello: p.Hello, crowded: bool) -> tuple[Room, str]:
        now, holder = self.rooms.now(), holder_of(hello.token)
        room = self.rooms.find(line.code) if line.code else None
        if room and holder in room.holders:  # A seated token always gets back in.
            return room, holder
        if crowded:
            raise Refusal(p.Why.BUSY)
        failures = self._gate.failed_joins[line.address]
        if failures.level(now) < 1:
            raise Refusal(p.Why.TOO_MANY_TRIES)
        try:
            if isinstance(hello, p.Create) and line.code:
                room = self._create(line.code, room, hello, line.address)
            elif room:
                room.seat(hello, now)
            else:
                raise Refusal(p.Why.NO_SUCH_ROOM)
        except Refusal as refusal:
            if _CLOSE_CODES.get(refusal.code) in (p.Close.NO_SUCH_ROOM, p.Close.NO_SEAT):
                failures.take(now)
            raise
        return room, holder

    def _create(self, code: str, existing: Room | None, hello: p.Create, address: str) -> Room:
        host = self._policy.host_token
        if host is not None and not hmac.compare_digest(holder_of(host), holder_of(hello.token)):
            raise Refusal(p.Why.HOST_ONLY)
        if existing:
            raise Refusal(p.Why.ROOM_EXISTS)
        if self.rooms.full:
            raise Refusal(p.Why.BUSY)
        if not self._gate.new_rooms[address].take(self.rooms.now()):
            raise Refusal(p.Why.TOO_MANY_ROOMS)
        return self.rooms.create(code, hello)
