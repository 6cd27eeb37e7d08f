"""The relay's end of one connection.

Sending never waits, so a stalled player cannot stall a room. What a slow reader cannot take yet
is held here, where a newer view replaces an older one, until they catch up or are cut off.
"""

import asyncio

from msgspec import Raw, Struct, json
from websockets.asyncio.server import ServerConnection, broadcast

from blackbox.engine.clock import Millis
from blackbox.engine.refusal import Refusal
from net import instants
from net import protocol as p
from net.relay.limits import Limits


class Line(ServerConnection):
    address = ""
    code: str | None = None
    heard: Millis = 0
    """When anything last arrived, the answer to a WebSocket ping included."""
    dismissed = False

    _clock: instants.Now | None = None
    _shown = b""
    _held: list[bytes] | None = None
    _held_view: int | None = None

    def attend(self, limits: Limits, clock: instants.Now) -> None:
        self._limits, self._clock = limits, clock
        self.heard = clock()

    def post(self, message: Struct) -> None:
        frame = json.encode(message)
        if self._held is None:
            broadcast([self], frame, text=True)
            return
        if isinstance(message, p.View) and self._held_view is not None:
            self._held[self._held_view] = frame  # In its place, so it still comes before its ack.
        else:
            if isinstance(message, p.View):
                self._held_view = len(self._held)
            self._held.append(frame)
        if sum(map(len, self._held)) > self._limits.unsent_bytes:
            self.transport.abort()

    def refuse(self, refusal: Refusal, request: str | None = None) -> None:
        self.post(p.Refused(request, refusal.code, refusal.message))

    def welcome(self, game: str, seat: str) -> None:
        self._shown, self._held_view = b"", None
        self.post(p.Welcome(game, seat))

    def show(self, view: bytes) -> None:
        if view != self._shown:
            self._shown = view
            self.post(p.View(Raw(view)))

    def glimpse(self, signal: bytes) -> None:
        if self._held is None:
            self.post(p.Signal(Raw(signal)))

    def dismiss(self, refusal: Refusal, code: p.Close) -> None:
        if not self.dismissed:
            self.dismissed = True
            self.refuse(refusal)
            self.closing = asyncio.create_task(self.close(code, refusal.code))

    def data_received(self, data: bytes) -> None:
        if self._clock:
            self.heard = self._clock()
        super().data_received(data)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._held, self._held_view = [], None
        self._patience = self.loop.call_later(self._limits.unsent_seconds, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._patience.cancel()
        held, self._held = self._held or [], None
        for frame in held:
            broadcast([self], frame, text=True)
