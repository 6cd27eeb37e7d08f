"""A seat at a real table: the Qt face of `net.client.Client`."""

import asyncio
import hashlib
import logging
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct
from PySide6.QtCore import Signal

from blackbox import folders
from blackbox.engine.clock import Millis
from blackbox.engine.recording import named_as
from blackbox.engine.refusal import Refusal
from net.client import AT_HOME, Client, Pace
from net.client.transfers import fetch_backup, fetch_picture, send_picture
from net.headset import headset_link
from net.invite import Invite
from net.protocol import Hello, Knock, OnTheLine
from net.relay.people import hash_of
from ui.desktop.refusals import refusal_to
from ui.seats.drafts import Drafts
from ui.seats.hosting import Hosting
from ui.seats.seat import Seat
from ui.seats.tickets import Ticket
from ui.window.saving import save

log = logging.getLogger(__name__)

T = TypeVar("T")

LAST_CALL_S = 2


class LiveSeat(Seat):
    seated = Signal()
    """The first view has come."""
    refused = Signal(str)
    waiting = Signal(str)
    """Why there is no view yet."""
    aside_heard = Signal(object)
    """From this seat's headset."""
    recording_kept = Signal()
    leaving = Signal()
    """Emit it to go back to the start screen."""

    def __init__(self, ticket: Ticket, hosting: Hosting, hello: Hello) -> None:
        super().__init__(Drafts(ticket.folder))
        self.hosting = hosting
        self.finished = False
        """Set when there is nothing to come back to. The ticket is then torn up on leaving."""
        self.recordings: dict[int, Path] = {}
        """Where each of the room's games has been saved, by its number."""
        self._ticket = ticket
        self._tasks: set[asyncio.Task[None]] = set()
        pace = AT_HOME if hosting.reach.runs_a_relay else Pace()
        self._client = Client(
            hosting.address,
            hello,
            self._on_change,
            self.glimpsed.emit,
            self.refused.emit,
            pace=pace,
        )
        self._client.on_aside = self.aside_heard.emit

    @property
    def game(self) -> str:
        return self._client.game

    @property
    def seat_link(self) -> str:
        """Whoever opens it takes this seat over. Empty while there is no invite."""
        invites, token = self.hosting.invites, self._ticket.data.token
        return Invite(invites[0].relay, invites[0].code, token).link if invites else ""

    @property
    def knocks(self) -> list[Knock]:
        return self._client.knocks

    async def run(self) -> None:
        try:
            await self._client.run()
        finally:
            self._note_seat()
            for task in self._tasks:
                task.cancel()

    def hand_in(self, then: Callable[[], object]) -> None:
        """Makes the last call, and gives the relay a moment to take what is still on its way."""
        self.last_call.emit()
        if self._tasks and not self.trouble:
            waiting = asyncio.ensure_future(asyncio.wait({*self._tasks}, timeout=LAST_CALL_S))
            waiting.add_done_callback(lambda _: then())
        else:
            then()

    def send(self, command: Struct) -> None:
        self.spawn(self._client.command(command))

    def submit(self, command: Struct, taken: Callable[[], object]) -> None:
        """As `send`, and calls `taken` once the relay has stored it."""
        self.spawn(_then(self._client.command(command), lambda _: taken()))

    def insist(self, command: Struct, then: Callable[[bool], object] = lambda taken: None) -> None:
        """As `send`, but it never goes stale: a safety tool must arrive however late."""

        async def insisting() -> None:
            try:
                await self._client.command(command, shelf_life=None)
            except Refusal:
                then(False)
                raise
            then(True)

        self.spawn(insisting())

    def fetch_backup(self, then: Callable[[bytes, str], object]) -> None:
        """Gives the file, and the relay's warning about it if there is one."""
        warnings: list[str] = []
        backup = fetch_backup(self._client, on_warning=warnings.append)
        self.spawn(_then(backup, lambda data: then(data, "".join(warnings))))

    def ask(self, question: Struct, answer_type: type[T], then: Callable[[T], object]) -> None:
        """Calls `then` with the game's answer. A refusal is shown to the player instead."""
        self.spawn(_then(self._client.ask(question, answer_type), then))

    def send_picture(self, data: bytes, then: Callable[[str], object]) -> None:
        """Calls `then` with its id, once the relay has stored it."""
        self.spawn(_then(send_picture(self._client, data), then))

    def fetch_picture(self, id: str, then: Callable[[bytes], object]) -> None:
        self.spawn(_then(fetch_picture(self._client, id), then))

    def share(self, signal: Struct) -> None:
        self._client.signal(signal)

    def headset_link(self, invite: Invite) -> str:
        return headset_link(invite, hash_of(self._ticket.data.token))

    def post(self, message: OnTheLine) -> None:
        """Nothing answers it. With no link it is lost."""
        self._client.post(message)

    def until(self, instant: Millis) -> Millis:
        return self._client.until(instant)

    def keep_recording(
        self, then: Callable[[], object] = lambda: None, number: int = 1, seat: str = ""
    ) -> None:
        """Saves one of the room's games over any earlier copy. `seat` is where this player sat."""
        self.spawn(self._keep_recording(then, number, seat or self.name))

    def move(self, invite: Invite) -> None:
        """Looks for the same table at a new address, which the player has agreed to."""
        self._client.invite = self.hosting.address = invite
        self.hosting.invites = [invite]

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """It runs until the seat is left. A `Refusal` from it is shown to the player."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._done)

    async def _keep_recording(self, then: Callable[[], object], number: int, seat: str) -> None:
        # Named after the room, but not by its code, which would let the reader in.
        room = hashlib.sha256(self.hosting.address.code.encode()).hexdigest()[:6]
        game = room if number == 1 else f"{room}-{number}"
        path = folders.recordings() / f"{self.game}-{game}-{seat}.json"
        save(path, named_as(await self._client.fetch_recording(number), path))
        self.recordings[number] = path
        self.recording_kept.emit()
        then()

    def _on_change(self) -> None:
        client, first = self._client, self.view is None
        self.name, self.view, self.trouble = client.seat, client.view, client.trouble
        self._note_seat()
        with refusal_to(log.warning):
            self._ticket.note_listing(getattr(self.view, "listing", None))
        if self.view is not None:
            (self.seated if first else self.changed).emit()
        elif why := client.knocking.text if client.knocking else client.trouble:
            self.waiting.emit(why)

    def _note_seat(self) -> None:
        """The seat is noted even before the first view, which this window may fail to read."""
        client, data = self._client, self._ticket.data
        relay = "" if self.hosting.reach.runs_a_relay else client.invite.relay
        if client.seat and (client.seat, relay) != (data.seat, data.relay):
            with refusal_to(log.warning):  # The token is already on disk, so play can go on.
                self._ticket.note(game=client.game, seat=client.seat, relay=relay)

    def _done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled():
            with refusal_to(self.refused.emit):
                task.result()


async def _then(work: Coroutine[Any, Any, T], then: Callable[[T], object]) -> None:
    then(await work)
