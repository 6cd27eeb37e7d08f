"""What a visitor meets first: HTTP, the look-up of a room's door, and the first message."""

import asyncio
import hmac
import logging
import socket
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import cast
from urllib.parse import unquote
from weakref import WeakSet

from msgspec import json
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request, Response

from blackbox.engine.clock import Millis
from blackbox.engine.refusal import Common, Refusal
from net import protocol as p
from net.invite import read_code
from net.relay.connection import Connection
from net.relay.ice import Ice
from net.relay.limits import Limits
from net.relay.people import hash_of
from net.relay.quotas import Network, Quotas, client_address
from net.relay.room import Room
from net.relay.rooms import BEAT, Rooms
from net.relay.seat_handler import SeatHandler, read_hello
from net.relay.site import ROOM_PATH, Site, SiteServer, send_json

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
    p.RelayReason.ROOM_EXPIRED.code: p.Close.NO_SUCH_ROOM,
    p.RelayReason.CANNOT_OPEN.code: p.Close.NO_SUCH_ROOM,
    p.RelayReason.TAKEN_OVER.code: p.Close.TAKEN_OVER,
    p.RelayReason.SEAT_LOST.code: p.Close.TAKEN_OVER,
    p.RelayReason.UNKNOWN_TOKEN.code: p.Close.NO_SEAT,
    p.RelayReason.UNKNOWN_HEADSET.code: p.Close.NO_SEAT,
    p.RelayReason.NO_AUDIENCE.code: p.Close.NO_SEAT,
    p.RelayReason.AUDIENCE_FULL.code: p.Close.BUSY,
    p.RelayReason.WATCH_ONLY.code: p.Close.NO_SEAT,
    Common.SEATS_KEPT.code: p.Close.NO_SEAT,
    Common.ROOM_FULL.code: p.Close.NO_SEAT,
    Common.SEAT_TAKEN.code: p.Close.NO_SEAT,
    Common.NO_SUCH_SEAT.code: p.Close.NO_SEAT,
    p.RelayReason.ROOM_EXISTS.code: p.Close.NO_SEAT,
    p.RelayReason.HOST_ONLY.code: p.Close.NO_SEAT,
    p.RelayReason.BUSY.code: p.Close.BUSY,
    p.RelayReason.TOO_MANY_TRIES.code: p.Close.BUSY,
    p.RelayReason.TOO_MANY_ROOMS.code: p.Close.BUSY,
    p.RelayReason.NO_SPACE.code: p.Close.BUSY,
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
    ice: Ice = Ice()  # noqa: RUF009


class Relay:
    def __init__(self, rooms: Rooms, policy: Policy) -> None:
        self.rooms = rooms
        self._policy, self._limits = policy, policy.limits
        self._quotas = Quotas(policy.limits)
        self._site = SiteServer(policy.site, rooms.can_store)
        self._spare = defaultdict[str, deque[Connection]](deque)

    @asynccontextmanager
    async def serving(self, listener: socket.socket) -> AsyncIterator[None]:
        """Serves until the block ends, then pauses every game and closes the store."""
        # asyncio sets this only on sockets of its own. Without it an ack waits 40 ms for its view.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        connections = WeakSet[Connection]()

        class Counted(Connection):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                connections.add(self)

        server = await serve(
            self._converse,
            sock=listener,
            create_connection=Counted,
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
            await self.rooms.flush()
            server.close(code=p.Close.RESTARTING)
            for connection in connections:
                if connection.request is None:  # A browser opens spare sockets that it never uses.
                    connection.transport.abort()
            with suppress(TimeoutError):  # A slow download is not waited for.
                await asyncio.wait_for(server.wait_closed(), 2)
            for task in server.handler_tasks:
                task.cancel()
            await asyncio.gather(*server.handler_tasks, return_exceptions=True)
            self._expire()  # It counts the time since the last sweep.
            self.rooms.close()

    async def _keep_time(self) -> None:
        while True:
            self._quotas.forget_the_quiet(self.rooms.now())
            self._expire()
            waited, gap = 0, BEAT
            while waited < EXPIRY:
                await asyncio.sleep(gap / 1000)
                waited, gap = waited + gap, self.rooms.beat()

    def _expire(self) -> None:
        if self._policy.host_token is None:
            self.rooms.expire()

    async def _answer_http(self, opened: ServerConnection, request: Request) -> Response | None:
        connection = cast(Connection, opened)
        connection.attend(self._limits, self.rooms.clock)
        address, _, query = request.path.partition("?")
        path = unquote(address)
        found = ROOM_PATH.search(path)
        forwarded = request.headers.get_all(self._policy.forwarded_header)
        connection.address = client_address(
            connection.remote_address[0], forwarded, self._policy.proxies
        )
        connection.code = read_code(found[1]) if found else None
        if found and query == "door":
            return send_json(json.encode(self._door(connection)))
        if not found or "websocket" not in ",".join(request.headers.get_all("Upgrade")).lower():
            # The socket is dropped a moment after the buffer drains, so let it drain wholly.
            connection.transport.set_write_buffer_limits(0)
            return await self._site.answer(request, path)

        if _wants_deflate(request):
            connection.protocol.available_extensions = [_DEFLATE]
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

    def _door(self, connection: Connection) -> p.Door | p.Refused:
        try:
            with self._guessing(connection):
                room = self.rooms.find(connection.code or "")
                if room is None:
                    raise self.rooms.missing(connection.code or "")
        except Refusal as refusal:
            return p.Refused(None, refusal.code, refusal.message)
        return room.seating(self.rooms.now()).door(watch_only=connection.code != room.code)

    async def _converse(self, opened: ServerConnection) -> None:
        connection, room = cast(Connection, opened), None
        crowded = self._quotas.crowded(connection.address)
        self._quotas.enter(connection.address)
        connection.keep_pinging()
        try:
            hello = await self._hello(connection, crowded)
            connection.understands = frozenset(hello.understands)
            room = self.rooms.find(connection.code or "")
            if room is None or isinstance(hello, p.Create):
                room = self._create(room, hello, connection, crowded)
            connection.wait_for_disk(self.rooms.disk, room.code)
            self._admit(room, hello, connection, crowded)
            shared = self._policy.host_token is None
            await SeatHandler(
                connection, room, hello.token, self.rooms, self._limits, self._policy.ice, shared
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
            if room:
                room.disconnect(connection, self.rooms.now())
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

    def _admit(self, room: Room, hello: p.Hello, connection: Connection, crowded: bool) -> None:
        now, token_hash = self.rooms.now(), hash_of(hello.token)
        if p.HEADSET in hello.understands:
            with self._guessing(connection, crowded):
                room.admit_headset(hello.token, connection, now)
            return
        if p.AUDIENCE in hello.understands:
            with self._guessing(connection, crowded):
                room.admit_audience(connection.code or "", connection)
            return
        pressed = isinstance(hello, p.Join) and hello.only_from is None
        if self._is_host(hello.token) and pressed:
            room.use_key(hello, hosted=True, now=now)
        elif self.rooms.store.is_key(room.code, token_hash):
            room.use_key(hello, room.people.hosted, now)
            self.rooms.store.forget_key(room.code)
        person, watch_only = room.people.with_token(token_hash), connection.code != room.code
        knocks = room.seating(now).knocks(hello, person)
        if person and person.seat and not knocks:  # No limit keeps anybody from their own seat.
            room.admit(hello, connection, watch_only, now)
            return
        with self._guessing(connection, crowded):
            room.admit(hello, connection, watch_only, now)
        if knocks:  # So that nobody can pester a table.
            self._quotas.failed_joins[connection.address].take(now)

    def _create(self, existing: Room | None, hello: p.Hello, by: Connection, crowded: bool) -> Room:
        person = existing and existing.people.with_token(hash_of(hello.token))
        if existing and person:  # They did not hear their welcome, and are asking again.
            return existing
        with self._guessing(by, crowded):
            if isinstance(hello, p.Join) or by.code is None:
                raise self.rooms.missing(by.code or "")
            if self._policy.host_token is not None and not self._is_host(hello.token):
                raise Refusal(p.RelayReason.HOST_ONLY)
            if existing:
                raise Refusal(p.RelayReason.ROOM_EXISTS)
            if self.rooms.full:
                raise Refusal(p.RelayReason.BUSY)
            if not self._quotas.new_rooms[by.address].take(self.rooms.now()):
                raise Refusal(p.RelayReason.TOO_MANY_ROOMS)
            return self.rooms.create(by.code, hello, hosted=self._is_host(hello.token))

    @contextmanager
    def _guessing(self, connection: Connection, crowded: bool = False) -> Iterator[None]:
        """Goes around whatever tells a stranger if a code is right, and counts each failure."""
        failures, now = self._quotas.failed_joins[connection.address], self.rooms.now()
        if crowded:
            raise Refusal(p.RelayReason.BUSY)
        if failures.level(now) < 1:
            raise Refusal(p.RelayReason.TOO_MANY_TRIES)
        try:
            yield
        except Refusal as refusal:
            if _CLOSE_CODES.get(refusal.code) in (p.Close.NO_SUCH_ROOM, p.Close.NO_SEAT):
                failures.take(now)
            raise

    def _is_host(self, token: str) -> bool:
        host = self._policy.host_token
        return host is not None and hmac.compare_digest(hash_of(host), hash_of(token))


def _wants_deflate(request: Request) -> bool:
    """A browser may be on a phone's data plan. But Safari has had faults with compressed frames,
    and every browser on an iPhone is Safari underneath."""
    agent = " ".join(request.headers.get_all("User-Agent"))
    safari = "AppleWebKit" in agent and "Chrome/" not in agent
    return "Origin" in request.headers and not safari
