"""One seat at one table, kept through a bad line.

`run` connects, and reconnects with the same token until it is cancelled or told not to. A request
waits here until the relay answers it, and is sent again on each new connection: the relay acts on
an id once, and not at all after it expires.
"""

import asyncio
import logging
import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NoReturn, TypeVar

import msgspec
from msgspec import Raw, Struct, json
from websockets.asyncio.client import ClientConnection
from websockets.asyncio.server import broadcast
from websockets.exceptions import ConnectionClosed, WebSocketException

from blackbox.engine.clock import Millis
from blackbox.engine.refusal import Refusal
from blackbox.games import GAMES
from net import instants
from net import protocol as p
from net.client import dial
from net.client.backoff import Backoff
from net.client.failures import LinkProblem, explain
from net.client.offset import ClockOffset
from net.invite import Invite

log = logging.getLogger(__name__)

T = TypeVar("T")

SHELF_LIFE: Millis = 5000
"""How long a command is worth delivering."""

MOST_TRIES = 5
"""A recording that has been cut off this often will not get through."""
BETWEEN_PARTS_S = 0.07
"""Slow enough for a relay's limit on messages."""
AFTER_TOO_FAST_S = 1.5

_FROM_RELAY: json.Decoder[p.FromRelay] = json.Decoder(p.FromRelay)


@dataclass(frozen=True)
class Pace:
    first_pings_s: float = 0.1
    """While the relay's clock is still in doubt."""
    ping_s: float = 2.4
    """Two of these mark a dead link within 5 s, and one spares the relay a ping of its own."""
    unsteady: Millis = 2000
    """How long a ping goes unanswered before the link is marked."""
    dead: Millis = 6000
    connect_s: float = 8.0
    first_retry_s: float = 0.5
    longest_retry_s: float = 5.0
    signal_s: float = 1.1 / p.SIGNALS_A_SECOND


AT_HOME = Pace(ping_s=5.0, unsteady=8000, dead=15_000)
"""For a relay in this process. It shares our clock, and the line to it cannot die unnoticed."""


class RelayRefusal(Refusal):
    """A refusal that came over the wire, perhaps with a code newer than this program."""

    def __init__(self, refused: p.Refused) -> None:
        Exception.__init__(self, refused.message)
        self.reason, self.code, self.message = None, refused.code, refused.message


@dataclass
class _Request:
    message: p.Request
    expires: Millis | None
    answer: asyncio.Future[p.Reply] = field(default_factory=asyncio.Future)
    posted: int = 0
    """How many times."""

    def fail(self, refusal: Refusal) -> None:
        if not self.answer.done():
            self.answer.set_exception(refusal)


@dataclass
class _Connection:
    """What is good for one connection only, instants included."""

    socket: ClientConnection
    waiting: Millis | None = None
    """Since when a ping has gone unanswered."""
    offset: ClockOffset = field(default_factory=ClockOffset)
    welcome: p.Welcome | None = None
    unshown: Any = None
    """A view whose instants cannot be read until the first pong."""
    warning: str = ""
    refused: p.Refused | None = None
    signal: Struct | None = None
    """The newest that has yet to go."""
    next_signal: float = 0
    """When one may, on the loop's clock."""

    def send(self, message: Struct) -> None:
        broadcast([self.socket], json.encode(message), text=True)


class Client:
    def __init__(
        self,
        invite: Invite,
        hello: p.Hello,
        on_change: Callable[[], None] = lambda: None,
        on_signal: Callable[[Any], None] = lambda signal: None,
        on_warning: Callable[[str], None] = lambda message: None,
        now: instants.Now = instants.now,
        pace: Pace = Pace(),
    ) -> None:
        self.invite = invite
        """May be changed to a new address for the same room. The next try uses it."""
        self.game = ""
        self.seat = ""
        self.view: Any = None
        self.trouble: str | None = None
        """What is wrong with the link, if anything."""
        self.knocking: p.Knocking | None = None
        """While this player waits at the door."""
        self.knocks: list[p.Knock] = []
        """Those whom this player may let in."""
        self.on_aside: Callable[[Raw], None] = lambda aside: None
        """Hears this seat's headset."""

        understands, device = (*hello.understands, p.KNOCK), p.new_id()
        self._hello = msgspec.structs.replace(hello, understands=understands, device=device)
        self._on_change, self._on_signal, self._on_warning = on_change, on_signal, on_warning
        self._now, self._pace = now, pace
        self._requests: dict[str, _Request] = {}
        self._live: _Connection | None = None
        self._offset = ClockOffset()
        self._given_up: Refusal | None = None

    def until(self, instant: Millis) -> Millis:
        """The time from now to an instant of the current view."""
        return instant - self._offset.millis - self._now()

    async def command(self, command: Struct, shelf_life: Millis | None = SHELF_LIFE) -> None:
        """Returns once the relay has stored it. Raises `Refusal`."""
        message = p.Command(p.new_id(), Raw(json.encode(command)))
        if len(json.encode(message)) > p.LARGEST_MESSAGE - 64:
            raise Refusal(LinkProblem.MESSAGE_TOO_LARGE)
        expires = None if shelf_life is None else self._now() + shelf_life
        await self._request(_Request(message, expires))

    async def ask(self, question: Struct, answer_type: type[T]) -> T:
        """A question that changes nothing. Raises `Refusal`."""
        message = p.Ask(p.new_id(), Raw(json.encode(question)))
        return await self.request(message, answer_type)

    async def request(self, message: p.Request, answer_type: type[T]) -> T:
        """A message that the relay replies to with an `answer`. Raises `Refusal`."""
        match await self._request(_Request(message, None)):
            case p.Answer(_, body):
                return _decode(body, answer_type)
        raise Refusal(LinkProblem.UNREADABLE_VIEW)

    async def fetch_recording(self, game: int | None = None) -> bytes:
        """In parts, each of which survives a cut, and waits for the relay's limit."""
        entries: list[Raw] = []
        while True:
            message = p.FetchRecording(p.new_id(), len(entries), game)
            try:
                part = await self._request(_Request(message, None))
            except Refusal as refusal:
                if refusal.code != p.RelayReason.TOO_FAST.code:
                    raise
                await asyncio.sleep(AFTER_TOO_FAST_S)
                continue
            if not isinstance(part, p.Recording):
                raise Refusal(LinkProblem.UNREADABLE_VIEW)
            fields = json.decode(part.recording, type=dict[str, Raw])
            entries += json.decode(fields["log"], type=list[Raw])
            if not part.more:
                return json.encode({**fields, "log": entries})
            await asyncio.sleep(BETWEEN_PARTS_S)

    def signal(self, signal: Struct) -> None:
        """Passing state. Call it at any rate: the newest is sent. With no link it is lost."""
        if connection := self._live:
            waiting, connection.signal = connection.signal, signal
            loop = asyncio.get_running_loop()
            if waiting is not None:
                return
            if loop.time() < connection.next_signal:
                loop.call_at(connection.next_signal, self._pass_signal, connection)
            else:
                self._pass_signal(connection)

    def post(self, message: p.OnTheLine) -> None:
        """Nothing answers it. With no link it is lost."""
        if self._live:
            self._live.send(message)

    async def run(self) -> NoReturn:
        """Raises `Refusal` if the first try fails, or a later one fails for good."""
        self._given_up = None
        try:
            await self._keep_connected()
        except Refusal as refusal:
            self._given_up = refusal
            for request in self._requests.values():
                request.fail(refusal)
            raise

    async def _keep_connected(self) -> NoReturn:
        backoff = Backoff(self._pace.first_retry_s, self._pace.longest_retry_s)
        while True:
            began = self._now()
            try:
                await self._connect()
            except (OSError, WebSocketException, ImportError) as error:
                failure = explain(error, self.invite)
                log.info("%s (%s)", failure.message, type(error).__name__)
                if self.view is None or failure.reason is LinkProblem.UNTRUSTED:
                    raise failure from error
                self._set_trouble(failure.message)
            await asyncio.sleep(backoff.wait((self._now() - began) / 1000, random.random()))

    async def _connect(self) -> None:
        async with dial.dial(self.invite, self._pace.connect_s) as socket:
            connection = _Connection(socket)
            connection.send(self._hello)
            pinging = asyncio.create_task(self._ping(connection))
            try:
                while True:
                    self._receive(connection, await socket.recv(decode=False))
            except ConnectionClosed as closed:
                code = closed.rcvd.code if closed.rcvd else None
                if connection.refused and (code in p.FINAL or self.view is None):
                    raise RelayRefusal(connection.refused) from closed
                if code == p.Close.TOO_LARGE:
                    self._drop_the_largest()
                raise
            finally:
                self._live = None
                pinging.cancel()

    def _drop_the_largest(self) -> None:
        """This relay takes less than most. Sent again, the message would cut every new link."""
        if self._live is None:
            raise Refusal(LinkProblem.MESSAGE_TOO_LARGE)
        if waiting := self._requests.values():
            largest = max(waiting, key=lambda request: len(json.encode(request.message)))
            largest.fail(Refusal(LinkProblem.MESSAGE_TOO_LARGE))

    async def _ping(self, connection: _Connection) -> None:
        """Keeps the offset fresh, and notices a link that has died without closing."""
        pace = self._pace
        while True:
            now = self._now()
            if connection.waiting is None:
                connection.waiting = now
            elif now - connection.waiting >= pace.dead:
                connection.socket.transport.abort()
                return
            elif now - connection.waiting >= pace.unsteady:
                self._set_trouble(explain(ConnectionError(), self.invite).message)
            connection.send(p.Ping(now))
            await asyncio.sleep(pace.ping_s if connection.offset.settled else pace.first_pings_s)

    def _pass_signal(self, connection: _Connection) -> None:
        connection.send(p.Signal(Raw(json.encode(connection.signal))))
        connection.signal = None
        connection.next_signal = asyncio.get_running_loop().time() + self._pace.signal_s

    def _receive(self, connection: _Connection, frame: bytes) -> None:
        try:
            message = _FROM_RELAY.decode(frame)
        except msgspec.DecodeError:
            return  # A later relay may have more to say than we can read.
        connection.waiting = None
        match message:
            case p.Welcome():
                self._welcomed(connection, message)
            case p.View(view) if connection.welcome:
                connection.unshown = _decode(view, GAMES[connection.welcome.game].view_type)
            case p.Pong(sent, now):
                connection.offset.sample(sent, now, self._now())
            case p.Signal(signal) if self._live:
                with suppress(msgspec.DecodeError):
                    self._on_signal(json.decode(signal, type=GAMES[self.game].signal_type))
            case p.Aside(aside):
                self.on_aside(aside)
            case p.Warned(_, text):
                connection.warning = text
            case p.Knocking():
                self.knocking = message
                self._on_change()
            case p.Knocks(knocks) if knocks != self.knocks:
                self.knocks = knocks
                self._on_change()
            case p.Refused(None):
                connection.refused = message
            case p.Ack() | p.Answer() | p.Recording() | p.Refused():
                self._answer(message)
        if connection.unshown is not None and connection.offset:
            self._show(connection)
        elif self._live:
            self._set_trouble(None)
        if connection.warning and self._live:  # Until then, there is no screen to show it on.
            self._on_warning(connection.warning)
            connection.warning = ""

    def _welcomed(self, connection: _Connection, welcome: p.Welcome) -> None:
        # From now on nobody presses anything to connect, so no seat is taken from another device.
        token, understands, device = self._hello.token, self._hello.understands, self._hello.device
        self._hello = p.Join(
            p.PROTOCOL, token, understands=understands, device=device, only_from=device
        )
        self.knocking = None
        if self.view is None:  # The seat is held, and worth a ticket, whatever comes next.
            self.game, self.seat = welcome.game, welcome.seat
        if welcome.game not in GAMES:
            raise Refusal(LinkProblem.UNREADABLE_VIEW)
        connection.welcome = welcome

    def _show(self, connection: _Connection) -> None:
        assert connection.welcome
        self.game, self.seat = connection.welcome.game, connection.welcome.seat
        self.view, connection.unshown = connection.unshown, None
        self._offset, self.trouble = connection.offset, None
        if self._live is None:
            self._live = connection
            for request in self._requests.values():
                self._post(connection, request)
        self._on_change()

    async def _request(self, request: _Request) -> p.Reply:
        if self._given_up:
            raise self._given_up
        self._requests[request.message.id] = request
        if self._live:
            self._post(self._live, request)
        try:
            if request.expires is not None and not request.posted:
                await asyncio.wait([request.answer], timeout=(request.expires - self._now()) / 1000)
                if not request.posted:  # Once it has left, only the relay can say what it did.
                    request.fail(Refusal(p.RelayReason.STALE))
            return await request.answer
        finally:
            del self._requests[request.message.id]

    def _post(self, connection: _Connection, request: _Request) -> None:
        message = request.message
        if isinstance(message, p.FetchRecording) and request.posted >= MOST_TRIES:
            request.fail(Refusal(LinkProblem.RECORDING_CUT_OFF))
            return
        if request.expires is not None:
            expires = request.expires + connection.offset.millis
            message = msgspec.structs.replace(message, expires=expires)
        connection.send(message)
        request.posted += 1

    def _answer(self, reply: p.Reply) -> None:
        request = self._requests.get(reply.id or "")
        if request is None or request.answer.done():
            return
        if isinstance(reply, p.Refused):
            request.fail(RelayRefusal(reply))
        else:
            request.answer.set_result(reply)

    def _set_trouble(self, trouble: str | None) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self._on_change()


def _decode(data: Raw, kind: type[T]) -> T:
    try:
        return json.decode(data, type=kind)
    except msgspec.DecodeError as error:
        raise Refusal(LinkProblem.UNREADABLE_VIEW) from error
