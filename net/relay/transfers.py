"""What a seat fetches or sends beside play: answers, recordings, pictures and backups.

Any of these may take long. So they wait in a queue of their own, with a rate limit of their own,
and what reads a whole log runs on a thread. A pause never waits for one, and nor does another room.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial

from msgspec import Raw, Struct, ValidationError, json

from blackbox.engine.clock import Millis
from blackbox.engine.refusal import Common, Refusal
from blackbox.engine.table.messages import ReadLog
from blackbox.engine.table.rules import TableRules
from net import protocol as p
from net.relay.backups.handler import BackupHandler
from net.relay.connection import Connection
from net.relay.limits import Limits
from net.relay.pictures import Pictures
from net.relay.quotas import Bucket
from net.relay.recording_parts import RecordingParts
from net.relay.room import Room
from net.relay.rooms import Rooms
from net.relay.storage.chapters import Damaged
from net.relay.storage.search import read_log

RECORDING_COST = 20
"""A whole log is dear to send, so asking for it counts as this many more messages."""
QUESTION_COST = 4
PART_BYTES = 128 * 1024
MOST_WAITING = 64


class Transfers:
    """One connection's, which are answered in the order of asking."""

    def __init__(
        self,
        connection: Connection,
        room: Room,
        rooms: Rooms,
        limits: Limits,
        shared: bool,
        refusing: Callable[[p.Transfer], AbstractContextManager[None]],
    ) -> None:
        self.allowance = Bucket(limits.message_burst, limits.messages_per_second)
        self._connection, self._room, self._rooms = connection, room, rooms
        self._refusing = refusing
        self._pictures = Pictures(room, rooms, limits.picture_bytes)
        self._backups = BackupHandler(connection, room, rooms, limits, shared)
        self._parts: RecordingParts | None = None
        self._waiting: deque[p.Transfer] | None = None
        self._working: asyncio.Task[None] | None = None

    def add(self, message: p.Transfer, now: Millis) -> None:
        if self._waiting is None:
            self._waiting = deque()
            self._working = asyncio.create_task(self._work_through(self._waiting))
        if len(self._waiting) >= MOST_WAITING:
            raise Refusal(p.RelayReason.TOO_FAST)
        if isinstance(message, p.Ask):
            self.allowance.take(now, QUESTION_COST)
        elif isinstance(message, p.FetchBackup) and not message.offset:
            self.allowance.take(now, RECORDING_COST)
        self._waiting.append(message)

    def close(self) -> None:
        """One under way is left to end, since its thread cannot be stopped."""
        if self._working and self._waiting is not None:
            self._waiting.clear()
            self._working.add_done_callback(lambda _: self._backups.close())
        else:
            self._backups.close()

    async def _work_through(self, waiting: deque[p.Transfer]) -> None:
        while waiting and self._connection.dismissal is None:
            with self._refusing(message := waiting.popleft()):
                try:
                    await self._transfer(message)
                except Damaged:
                    await self._rooms.upkeep.mend(self._room)
                    await self._transfer(message)
        self._waiting = None

    async def _transfer(self, message: p.Transfer) -> None:
        seat = self._room.people.seats.get(self._connection.person or 0)
        if not seat:  # It was lost while this waited.
            raise Refusal(p.RelayReason.NOT_SEATED)
        self._room.catch_up(self._rooms.now())
        match message:
            case p.FetchRecording():
                self._connection.post(await self._record(seat, message))
            case p.Ask():
                work = self._answering(seat, message.question)
                answer = await asyncio.to_thread(lambda: json.encode(work()))
                self._connection.post(p.Answer(message.id, Raw(answer)))
            case p.PutPicture() | p.FetchPicture():
                self._connection.post(self._pictures.answer(seat, message))
            case _:
                await self._backups.answer(seat, message)

    def _answering(self, seat: str, data: Raw) -> Callable[[], Struct]:
        """What works out the answer. It needs nothing more of the room."""
        rules, state = self._room.match.rules, self._room.match.state
        try:
            question = json.decode(data, type=rules.question_type)
        except ValidationError as error:
            if rules.question_type is None or str(error).endswith("`$.type`"):
                raise Refusal(Common.NO_SUCH_QUESTION) from error
            raise
        history = self._room.journal.history()
        if isinstance(question, ReadLog) and isinstance(rules, TableRules):
            index = self._rooms.store.index_file(self._room.code)
            listener, gm = rules.listener(state, seat), seat in rules.keepers(state)
            return partial(read_log, index, history, question, listener, gm)
        return partial(rules.answer, state, history, seat, question)

    async def _record(self, seat: str, wanted: p.FetchRecording) -> p.Recording:
        parts, self._parts = self._parts, None
        if parts is None or not parts.leads_to(wanted):
            self.allowance.take(self._rooms.now(), RECORDING_COST)
            journal, rules = self._room.journal, self._room.match.rules
            state, history = journal.match.state, journal.history()
            record = partial(rules.record_of, state, history, seat, wanted.game)
            parts = RecordingParts(rules.name, journal.played, record, wanted)
        part, more = await asyncio.to_thread(parts.read, PART_BYTES)
        self._parts = parts if more else None
        return p.Recording(wanted.id, Raw(part), more)
