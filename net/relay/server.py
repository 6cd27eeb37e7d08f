"""The relay's front door: HTTP, the first message, and who is let in."""

import asyncio
import hmac
import logging
import socket
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import cast
from urllib.parse import unquote

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request, Response

from blackbox.engine.clock import Millis
from blackbox.engine.refusal import Common, Refusal
from net import protocol as p
from net.invite import read_code
from net.relay.connection import Connection
from net.relay.limits import Limits
from net.relay.peer import holder_of
from net.relay.quotas import Network, Quotas, client_address
from net.relay.room import Room
from net.relay.rooms import BEAT, Rooms
from net.relay.seat_handler import SeatHandler, read_hello
from net.relay.site import ROOM_PATH, Site, SiteServer

log = logging.getLogger(__name__)

EXPIRY: Millis = 3_600_000
"""How often idle rooms are looked for."""
SPARE_CONNECTIONS = 8
"""Connections that a crowded address may hold while they show a seated token."""

_DEFLATE = ServerPerMessageDeflateFactory(
    server_no_context_takeover=True, client_no_context_takeover=True
)
"""It keeps nothing from one message to the next, so an idle connection costs no more memory."""
_CLOSE_CODES = {
    p.RelayReason.NO_SUCH_ROOM.code: p.Close.NO_SUCH_ROOM,
    p.RelayReason.CANNOT_OPEN.code: p.Close.NO_SUCH_ROOM,
    Common.ROOM_FULL.code: p.Close.NO_SEAT,
    Common.SEAT_TAKEN.code: p.Close.NO_SEAT,
    Common.NO_SUCH_SEAT.code: p.Close.NO_SEAT,
    p.RelayReason.ROOM_EXISTS.code: p.Close.NO_SEAT,
    p.RelayReason.HOST_ONLY.code: p.Close.NO_SEAT,
    p.RelayReason.BUSY.code: p.Close.BUSY,
    p.RelayReason.TOO_MANY_TRIES.code: p.Close.BUSY,
    p.RelayReason.TOO_MANY_ROOMS.code: p.Close.BUSY,
    p.RelayReason.CANNOT_SAVE.code: p.Close.BUSY,
}


@dataclass(frozen=True)
class Policy:
    limits: Limits = Limits()  # noqa: RUF009
    proxies: Collection[Network] = ()
    """Peers whose word is taken for a client's address."""
    forwarded_header: str = "X-Forwarded-For"
    host_token: str | None = None
    """Makes this a desktop's relay: only that token opens rooms, and none expires."""
    site: Callable[[], Site] | None = None
    """Makes the browser page, which `net` cannot import."""


class Relay:
    def __init__(self, rooms: Rooms, policy: Policy) -> None:
        self.rooms = rooms
        self._policy, self._limits = policy, policy.limits
        self._quotas = Quotas(policy.limits)
        self._site = SiteServer(policy.site)
        self._spare = defaultdict[str, deque[Connection]](deque)

    @asynccontextmanager
    async def serving(self, listener: socket.socket) -> AsyncIterator[None]:
        """Serves until the block ends, then pauses every game and closes the store."""
        # asyncio sets this only on sockets of its own. Without it an ack waits 40 ms for its view.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        server = await serve(
            self._converse,
            sock=listener,
            create_connection=Connection,
            process_request=self._answer_http,
            compression=None,  # At its defaults it would triple the memory of a room.
            server_header=None,
            open_timeout=self._limits.hello_seconds,
            close_timeout=1,
            ping_interval=None,  # A connection pings for itself, at a fraction of the cost.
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
            self._quotas.forget_the_quiet(self.rooms.now())
            if self._policy.host_token is None:
                self.rooms.expire()
            waited, gap = 0, BEAT
            while waited < EXPIRY:
                await asyncio.sleep(gap / 1000)
                waited, gap = waited + gap, self.rooms.beat()

    async def _answer_http(self, opened: ServerConnection, request: Request) -> Response | None:
        connection = cast(Connection, opened)
        connection.attend(self._limits, self.rooms.clock)
        path = unquote(request.path.partition("?")[0])
        found = ROOM_PATH.search(path)
        if not found or "websocket" not in ",".join(request.headers.get_all("Upgrade")).lower():
            # The socket is dropped a moment after the buffer drains, so let it drain wholly.
            connection.transport.set_write_buffer_limits(0)
            return await self._site.answer(request, path)

        if "Origin" in request.headers:  # A browser, which may be on a phone's data plan.
            connection.protocol.available_extensions = [_DEFLATE]
        forwarded = request.headers.get_all(self._policy.forwarded_header)
        connection.address = client_address(
            connection.remote_address[0], forwarded, self._policy.proxies
        )
        connection.code = read_code(found[1])
        # A room that exists may hold this caller's seat, so they must be heard out. Saying which
        # rooms exist is what a failed join does, and is rationed with those.
        if (
            (self.rooms.full or self._quotas.crowded(connection.address))
            and not self.rooms.store.has(connection.code or "")
            and self._quotas.failed_joins[connection.address].take(self.rooms.now())
        ):
            return connection.respond(
                HTTPStatus.SERVICE_UNAVAILABLE, f"{p.RelayReason.BUSY.value}\n"
            )
        return None

    async def _converse(self, opened: ServerConnection) -> None:
        connection = cast(Connection, opened)
        crowded = self._quotas.crowded(connection.address)
        self._quotas.enter(connection.address)
        connection.keep_pinging()
        try:
            hello = await self._hello(connection, crowded)
            connection.understands = frozenset(hello.understands)
            connection.is_host = self._is_host(hello.token)
            room = self._admit(connection, hello, crowded)
            shared = self._policy.host_token is None
            await SeatHandler(
                connection, room, hello.token, self.rooms, self._limits, shared
            ).play()
        except Refusal as refusal:
            log.info("Turned away %s: %s", connection.address, refusal.code)
            connection.dismiss(refusal, _CLOSE_CODES.get(refusal.code, p.Close.NOT_THIS_PROTOCOL))
        except ConnectionClosed:
            pass
        except Exception:
            log.exception("A player could not be seated")
            connection.dismiss(Refusal(p.RelayReason.RELAY_FAULT), p.Close.FAULT)
        finally:
            self._quotas.leave(connection.address)
        if connection.dismissal:
            await connection.dismissal

    async def _hello(self, connection: Connection, crowded: bool) -> p.Hello:
        if crowded:
            spare = self._spare[connection.address]
            spare.append(connection)
            if len(spare) > SPARE_CONNECTIONS:
                spare[-SPARE_CONNECTIONS - 1].dismiss(Refusal(p.RelayReason.BUSY), p.Close.BUSY)
        try:
            async with asyncio.timeout(self._limits.hello_seconds):
                frame = await connection.recv()
        except TimeoutError:
            raise Refusal(p.RelayReason.NO_HELLO) from None
        finally:
            if crowded:
                spare.remove(connection)
                if not spare:
                    del self._spare[connection.address]
        if connection.dismissal:
            raise Refusal(p.RelayReason.BUSY)
        return read_hello(frame)

    def _admit(self, connection: Connection, hello: p.Hello, crowded: bool) -> Room:
        now, holder = self.rooms.now(), holder_of(hello.token)
        room = self.rooms.find(connection.code) if connection.code else None
        if room and holder in room.holders:  # A seated token always gets back in.
            return room
        if room and connection.is_host and hello.seat:  # And so does the host, whoever sits there.
            room.seat(hello, now, by_right=True)
            return room
        if crowded:
            raise Refusal(p.RelayReason.BUSY)
        failures = self._quotas.failed_joins[connection.address]
        if failures.level(now) < 1:
            raise Refusal(p.RelayReason.TOO_MANY_TRIES)
        try:
            if isinstance(hello, p.Create) and connection.code:
                room = self._create(connection.code, room, hello, connection)
            elif room and isinstance(hello, p.Join) and hello.knock:
                failures.take(now)  # So that nobody can pester a table.
                room.knock(hello, connection, now)
            elif room:
                room.seat(hello, now)
            else:
                raise Refusal(p.RelayReason.NO_SUCH_ROOM)
        except Refusal as refusal:
            if _CLOSE_CODES.get(refusal.code) in (p.Close.NO_SUCH_ROOM, p.Close.NO_SEAT):
                failures.take(now)
            raise
        return room

    def _is_host(self, token: str) -> bool:
        host = self._policy.host_token
        return host is not None and hmac.compare_digest(holder_of(host), holder_of(token))

    def _create(self, code: str, existing: Room | None, hello: p.Create, by: Connection) -> Room:
        if self._policy.host_token is not None and not by.is_host:
            raise Refusal(p.RelayReason.HOST_ONLY)
        if existing:
            raise Refusal(p.RelayReason.ROOM_EXISTS)
        if self.rooms.full:
            raise Refusal(p.RelayReason.BUSY)
        if not self._quotas.new_rooms[by.address].take(self.rooms.now()):
            raise Refusal(p.RelayReason.TOO_MANY_ROOMS)
        return self.rooms.create(code, hello)
