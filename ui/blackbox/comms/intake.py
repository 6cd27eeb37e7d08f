"""Takes the recorded voices from this computer's headset, into Recordings.

An aside passes through the relay, which must never have them. So the window listens on loopback,
and the aside only says where. The other side is ui/web/blackbox/voices/courier.js.
"""

import asyncio
import secrets
import shutil
from contextlib import suppress

from msgspec import DecodeError, Raw, Struct, json
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from blackbox import folders
from blackbox.engine.files import blaming
from blackbox.engine.refusal import Refusal
from blackbox.games.blackbox.script.parts import Script, Voices
from blackbox.games.blackbox.tape import Piece
from net import protocol as p
from net.addresses import LOOPBACK
from ui.desktop.refusals import refusal_to
from ui.seats import tapes
from ui.seats.live import LiveSeat
from ui.window.main import Window
from ui.window.saving import erase

ROOM_BYTES = 24 * 1024 * 1024
LARGEST_PIECE = 8 * 1024 * 1024
"""A page that was frozen hands over all that it has at once."""
CANNOT_KEEP = "This computer cannot keep your voices."
NO_ROOM = "This computer's disk is too full to keep your voices. Free some space before you begin."


class _Address(Struct, frozen=True):
    port: int
    secret: str


class Intake:
    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self._seat, self._window = seat, window
        self._voices = Voices()
        self._secret = secrets.token_hex(16)
        self._listening = self._complained = False
        self._address: _Address | None = None
        self._told: object = None

    def follow(self, script: Script) -> None:
        before, self._voices = self._voices, script.voices or Voices()
        if self._voices.erase != before.erase:
            self._erase()
        if self._voices.agreed > before.agreed and script.phase == "lobby":
            self._check_the_disk()
        if self._voices.agreed and not self._listening:
            self._listening = True
            self._seat.spawn(self._listen())
        # A headset that has just come, or reloaded, shows as a change in this end of the line.
        if (headset := (script.line and script.line.mine, self._seat.trouble)) != self._told:
            self._told = headset
            self._say_where()

    async def _listen(self) -> None:
        async with serve(
            self._take, LOOPBACK, 0, max_size=LARGEST_PIECE, close_timeout=1
        ) as server:
            self._address = _Address(next(iter(server.sockets)).getsockname()[1], self._secret)
            self._say_where()
            await asyncio.Future()

    def _say_where(self) -> None:
        if self._address:
            self._seat.post(p.Aside(Raw(json.encode({"intake": self._address}))))

    async def _take(self, headset: ServerConnection) -> None:
        path = headset.request.path if headset.request else ""
        if not secrets.compare_digest(path.encode(), f"/{self._secret}".encode()):
            return
        with suppress(ConnectionClosed, DecodeError):
            async for message in headset:
                await headset.send(
                    "kept" if self._keep(json.decode(message, type=Piece)) else "not"
                )

    def _keep(self, piece: Piece) -> bool:
        """The headset goes on holding a piece that is not kept."""
        if piece.tape != self._voices.tape:
            return False
        try:
            tapes.add(piece.tape, [piece])
        except Refusal as refusal:
            if not self._complained:
                self._window.say(f"Your voices stay in the headset for now. {refusal.message}")
            self._complained = True
            return False
        return True

    def _erase(self) -> None:
        for path in map(tapes.path_of, self._voices.erase):
            with refusal_to(self._window.say, "Your voices could not be erased here."):
                erase(path)

    def _check_the_disk(self) -> None:
        folder = folders.recordings()
        with refusal_to(self._window.say, CANNOT_KEEP), blaming(folder):
            folder.mkdir(parents=True, exist_ok=True)
            if shutil.disk_usage(folder).free < ROOM_BYTES:
                self._window.say(NO_ROOM)
