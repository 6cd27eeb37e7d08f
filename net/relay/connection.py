"""The relay's end of one connection.

Sending never waits, so a stalled player cannot stall a room. What a slow reader cannot take yet
is held here, where a newer view replaces an older one, until they catch up or are cut off.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import ceil

from msgspec import Raw, Struct, json
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from blackbox.engine.clock import Millis
from blackbox.engine.refusal import Refusal
from net import instants
from net import protocol as p
from net.relay.limits import Limits
from net.relay.patch import patch
from net.relay.storage.disk import Disk

READ_BYTES = 16 * 1024
WORTH_A_PATCH = 4096
PING_SECONDS = 3.0
MOST_UNANSWERED = 7
PING_BATCHES_A_SECOND = 32
"""Pings fall due together, so that a full relay wakes for a batch and not for each."""


class _Backlog:
    """What has piled up since a socket stopped taking more."""

    def __init__(self, buffered: int, patience: asyncio.TimerHandle) -> None:
        self.buffered, self.patience = buffered, patience
        self.frames: list[bytes] = []
        self._view: int | None = None

    def add(self, message: Struct) -> None:
        frame = json.encode(message)
        match message:
            case p.Signal():
                return
            case p.View() if self._view is not None:
                self.frames[self._view] = frame  # In its place, so it still comes before its ack.
                return
            case p.View():
                self._view = len(self.frames)
            case p.Welcome():  # The views that follow are another seat's.
                self._view = None
        self.frames.append(frame)

    def take(self) -> list[bytes]:
        frames, self.frames, self._view = self.frames, [], None
        return frames


class Connection(ServerConnection):
    address = ""
    code: str | None = None
    heard: Millis = 0
    """When anything last arrived, the answer to a WebSocket ping included."""
    understands: frozenset[str] = frozenset()
    person: int | None = None
    dismissal: asyncio.Task[None] | None = None

    _limits = Limits()
    _clock: instants.Now | None = None
    _shown: p.View | None = None
    _told: p.Knocking | p.Knocks | None = None
    _warned = ""
    _after_sync: Callable[[Callable[[], object]], None] | None = None
    _backlog: _Backlog | None = None
    _pinger: asyncio.TimerHandle | None = None
    _probing: asyncio.Task[None] | None = None
    _last_data = 0.0
    _unanswered = 0

    def attend(self, limits: Limits, clock: instants.Now) -> None:
        self._limits, self._clock = limits, clock
        self.heard = clock()

    def wait_for_disk(self, disk: Disk, code: str) -> None:
        """From now on, nothing is sent until all that this room has stored is on the disk."""
        self._after_sync = partial(disk.after_sync, code)

    def keep_pinging(self) -> None:
        """Only while it is silent: a client that asks the time needs no other ping."""
        self._wake_after(self.loop.time(), self._last_data)

    def probe(self) -> None:
        if self._probing is None or self._probing.done():
            self._probing = asyncio.create_task(self._probe())

    def post(self, message: Struct) -> None:
        if self._backlog:
            self._backlog.add(message)
            self._limit_backlog()
        else:
            self._write([json.encode(message)])

    def refuse(self, refusal: Refusal, request: str | None = None) -> None:
        self.post(p.Refused(request, refusal.code, refusal.message))

    def welcome(self, game: str, seat: str) -> None:
        self._shown, self._told, self._warned = None, None, ""
        self.post(p.Welcome(game, seat, p.RELAY_UNDERSTANDS if self.understands else ()))

    def show(self, view: bytes, script: Struct | None) -> None:
        last = self._shown
        if last and view == bytes(last.view):
            return
        self._shown = p.View(Raw(view), p.NOTHING if script is None else Raw(json.encode(script)))
        # A backlog keeps only the newest view, so what goes there must stand alone.
        if last and p.PATCH in self.understands and len(view) > WORTH_A_PATCH and not self._backlog:
            old, new = (Raw(json.encode(each)) for each in (last, self._shown))
            self.post(p.Patch(list(patch(old, new))))
        else:
            self.post(self._shown)

    def keep_told(self, news: p.Knocking | p.Knocks) -> None:
        if news != self._told:
            self._told = news
            self.post(news)

    def warn(self, warning: Refusal) -> None:
        if self._warned != warning.code:
            self._warned = warning.code
            self.post(p.Warned(warning.code, warning.message))

    def glimpse(self, signal: bytes) -> None:
        self.post(p.Signal(Raw(signal)))

    def dismiss(self, refusal: Refusal, code: p.Close) -> None:
        if self.dismissal is None:
            self.refuse(refusal)
            if self._backlog:  # Or the close would overtake its reason.
                self._write(self._backlog.take())
            self.dismissal = asyncio.create_task(self._close_when_sent(code, refusal.code))

    async def _close_when_sent(self, code: p.Close, reason: str) -> None:
        if self._after_sync:
            sent = asyncio.Event()
            self._after_sync(sent.set)
            await sent.wait()
        await self.close(code, reason)

    # What follows is asyncio's `Protocol`.

    def data_received(self, data: bytes) -> None:
        if self._clock:
            self.heard = self._clock()
        self._last_data, self._unanswered = self.loop.time(), 0
        super().data_received(data)
        self._limit_backlog()  # The library answers WebSocket pings, however many go unread.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # asyncio would map and unmap 256 KiB of memory for every read.
        transport.max_size = READ_BYTES  # type: ignore[attr-defined]

    def connection_lost(self, exc: Exception | None) -> None:
        if self._pinger:
            self._pinger.cancel()
        super().connection_lost(exc)

    def pause_writing(self) -> None:
        super().pause_writing()
        buffered = self.transport.get_write_buffer_size()
        self._backlog = _Backlog(buffered, self._wait_for_reader(buffered))

    def resume_writing(self) -> None:
        super().resume_writing()
        backlog, self._backlog = self._backlog, None
        assert backlog
        backlog.patience.cancel()
        self._write(backlog.take())

    def _write(self, frames: list[bytes]) -> None:
        if self._after_sync:
            self._after_sync(partial(self._send, frames))
        else:
            self._send(frames)

    def _send(self, frames: list[bytes]) -> None:
        for frame in frames:
            broadcast([self], frame, text=True)  # The library's way to send without waiting.

    def _wake_after(self, since: float, last_data: float) -> None:
        due = ceil((since + PING_SECONDS) * PING_BATCHES_A_SECOND) / PING_BATCHES_A_SECOND
        self._pinger = self.loop.call_at(due, self._ping_if_silent, last_data)

    def _ping_if_silent(self, last_data: float) -> None:
        if self._last_data != last_data:
            self._wake_after(self._last_data, self._last_data)
        elif self._unanswered < MOST_UNANSWERED:
            self._unanswered += 1
            self.probe()
            self.keep_pinging()
        elif self.dismissal is None:
            self.dismissal = asyncio.create_task(self.close(p.Close.FAULT, "pings unanswered"))

    async def _probe(self) -> None:
        with suppress(ConnectionClosed):
            await self.ping()  # Its answer is heard like anything else.

    def _wait_for_reader(self, buffered: int) -> asyncio.TimerHandle:
        return self.loop.call_later(self._limits.unsent_seconds, self._judge_reader, buffered)

    def _judge_reader(self, before: int) -> None:
        """One that is getting through a long message is slow, and not gone."""
        buffered = self.transport.get_write_buffer_size()
        if self._backlog and 0 < buffered < before:
            self._backlog.patience, self._unanswered = self._wait_for_reader(buffered), 0
        else:
            self.transport.abort()

    def _limit_backlog(self) -> None:
        if backlog := self._backlog:
            grown = max(self.transport.get_write_buffer_size() - backlog.buffered, 0)
            if grown + sum(map(len, backlog.frames)) > self._limits.unsent_bytes:
                self.transport.abort()
