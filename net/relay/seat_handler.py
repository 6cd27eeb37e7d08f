"""A player's messages, from their admission until the connection closes."""

import logging
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec
from msgspec import Struct, json

from blackbox.engine.clock import Millis
from blackbox.engine.refusal import Common, Refusal
from net import protocol as p
from net.relay.connection import Connection
from net.relay.ice import Ice
from net.relay.limits import Limits
from net.relay.quotas import Bucket
from net.relay.room import Room
from net.relay.rooms import Rooms
from net.relay.transfers import Transfers

log = logging.getLogger(__name__)

_TO_RELAY = json.Decoder(p.ToRelay)


class _Versioned(Struct):
    """All that the first message of another protocol can be expected to share with ours."""

    protocol: int = p.PROTOCOL


class SeatHandler:
    def __init__(
        self,
        connection: Connection,
        room: Room,
        token: str,
        rooms: Rooms,
        limits: Limits,
        ice: Ice,
        shared: bool,
    ) -> None:
        self._connection, self._room, self._rooms = connection, room, rooms
        self._token, self._ice = token, ice
        self._messages = Bucket(limits.message_burst, limits.messages_per_second)
        self._excess = Bucket(limits.message_burst, limits.messages_per_second)
        self._transfers = Transfers(connection, room, rooms, limits, shared, self._refusing)
        self._signals = deque[Millis](maxlen=p.SIGNALS_A_SECOND)

    @property
    def _seat(self) -> str:
        """Empty for a headset, for an audience, and for a caller who has not been let in."""
        return self._room.people.seats.get(self._connection.person or 0, "")

    async def play(self) -> None:
        connection, room = self._connection, self._room
        # A whole code is an invite, so the log gets only enough to tell rooms apart.
        who = f"{self._seat or 'a caller'} of {room.match.rules.name} {room.code[:3]}"
        log.info("Seated %s from %s", who, connection.address)
        try:
            while True:
                frame = await connection.recv()
                if connection.dismissal is None:
                    await self._receive(frame, self._rooms.now())
        finally:
            self._transfers.close()
            log.info("Lost %s", who)

    async def _receive(self, frame: str | bytes, now: Millis) -> None:
        with self._refusing(None):
            try:
                message = _decode(frame)
            except Refusal:
                self._count(self._messages, now)
                raise
            with self._refusing(message):
                transfer = isinstance(message, p.Transfer)
                self._count(self._transfers.allowance if transfer else self._messages, now)
                await self._answer(message, now)

    def _count(self, allowance: Bucket, now: Millis) -> None:
        if not allowance.take(now):
            if not self._excess.take(now):
                self._connection.dismiss(Refusal(p.RelayReason.TOO_FAST), p.Close.BUSY)
            raise Refusal(p.RelayReason.TOO_FAST)

    @contextmanager
    def _refusing(self, message: p.ToRelay | None) -> Iterator[None]:
        """Whatever goes wrong inside is the answer to that message."""
        try:
            yield
        except Refusal as refusal:
            self._refuse(message, refusal)
        except (msgspec.DecodeError, RecursionError) as error:
            unknown = isinstance(message, p.Command) and str(error).endswith("`$.type`")
            why = Refusal(p.RelayReason.UNKNOWN_COMMAND) if unknown else _malformed(error)
            self._refuse(message, why)
        except Exception:
            log.exception("A message could not be handled")
            self._refuse(message, Refusal(p.RelayReason.RELAY_FAULT))

    def _refuse(self, message: p.ToRelay | None, refusal: Refusal) -> None:
        """A command that is in the store was done, whatever has gone wrong since."""
        if isinstance(message, p.Command) and self._room.journal.has_done(self._token, message.id):
            self._connection.post(p.Ack(message.id))
        elif self._connection.dismissal is None:
            self._connection.refuse(refusal, getattr(message, "id", None))

    async def _answer(self, message: p.ToRelay, now: Millis) -> None:
        match message:
            case p.Ping(sent):
                self._connection.post(p.Pong(sent, now))
            case p.Line() | p.Introduce() | p.Aside():
                self._room.on_the_line(self._connection, message, self._ice, now)
            case _ if not self._seat:
                raise Refusal(p.RelayReason.NOT_SEATED)
            case p.Signal(signal):
                if len(self._signals) < p.SIGNALS_A_SECOND or now - self._signals[0] >= 1000:
                    self._signals.append(now)
                    self._room.signal(self._seat, signal)
            case _ if isinstance(message, p.Transfer):
                self._transfers.add(message, now)
            case p.Create() | p.Join():
                raise Refusal(p.RelayReason.ALREADY_SEATED)
            case _:
                async with self._rooms.turn(self._room):
                    if self._connection.dismissal is None:
                        self._change(message, self._rooms.now())

    def _change(self, message: p.Command | p.Quiet | p.Awake, now: Millis) -> None:
        if isinstance(message, p.Command):
            self._room.command(self._token, self._seat, message, now)
            self._rooms.set_alarm(self._room)
            self._connection.post(p.Ack(message.id))
        elif person := self._connection.person:
            self._room.set_quiet(person, isinstance(message, p.Quiet), now)


def read_hello(frame: str | bytes) -> p.Hello:
    with suppress(msgspec.DecodeError, RecursionError, UnicodeDecodeError):
        if json.decode(frame, type=_Versioned).protocol != p.PROTOCOL:
            raise Refusal(p.RelayReason.WRONG_PROTOCOL)
    message = _decode(frame)
    if not isinstance(message, p.Hello):
        raise Refusal(p.RelayReason.HELLO_FIRST)
    return message


def _decode(frame: str | bytes) -> p.ToRelay:
    if isinstance(frame, bytes):
        raise Refusal(Common.MALFORMED, cause="messages go in text frames")
    try:
        message: p.ToRelay = _TO_RELAY.decode(frame)
    except (msgspec.DecodeError, RecursionError) as error:
        raise _malformed(error) from error
    return message


def _malformed(error: Exception) -> Refusal:
    return Refusal(Common.MALFORMED, cause=f"{error!s:.200}")
