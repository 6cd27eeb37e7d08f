"""The rooms of one relay, and the time that they share.

A room is in memory while someone is connected or its clock runs, and otherwise only in the store.
A relay that stops, for any reason, gives its rooms back paused: if it froze or slept, `now` sees
the gap; if it died, the stored heartbeat says where each clock had got to.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Literal
from weakref import WeakKeyDictionary

import msgspec

from blackbox.engine.clock import Millis
from blackbox.engine.dice import Dice, secure_dice
from blackbox.engine.files import Flaw
from blackbox.engine.refusal import Refusal
from blackbox.games import GAMES
from net import instants
from net import protocol as p
from net.relay.limits import Limits
from net.relay.room import Room
from net.relay.storage import expiry
from net.relay.storage.budget import Budget
from net.relay.storage.chapters import Damaged
from net.relay.storage.disk import Disk
from net.relay.storage.store import FILE_NAME, NO_ROOM, Store, StoreError, WholeRoom
from net.relay.upkeep import Upkeep

log = logging.getLogger(__name__)

BEAT: Millis = 500
CALM_BEAT: Millis = 1000
"""While no room has anything to notice, only the heartbeat is due."""
STALL: Millis = 2000
PATIENCE_S = 2
"""A disk that takes longer to sync is not healthy."""
LONG_TURN_S = 0.002
"""After a turn longer than this, a room stands back for this long."""


class Rooms:
    def __init__(
        self,
        store: Store,
        limits: Limits,
        clock: instants.Now = instants.now,
        dice: Dice = secure_dice,
    ) -> None:
        self.store, self.clock = store, clock
        self._limits, self._dice = limits, dice
        self._loaded: dict[str, Room] = {}
        self._alarms: dict[str, tuple[Millis, asyncio.TimerHandle]] = {}
        self._turns = WeakKeyDictionary[Room, asyncio.Lock]()
        self.restoring = asyncio.Lock()
        """Backups are read one at a time, since each may take seconds."""
        self._count = store.count()
        self.disk = store.disk = Disk(store.folder / FILE_NAME)
        self.budget = Budget(store, limits.disk_bytes)
        self.upkeep = Upkeep(store, self._loaded, self.now)
        self._awake = self._aged = clock()
        self._probed: Millis | None = None

    @property
    def full(self) -> bool:
        return self._count >= self._limits.rooms

    def now(self) -> Millis:
        """The time, once any stall has been accounted for."""
        before, self._awake = self._awake, self.clock()
        if self._awake - before > STALL:
            log.warning("Stalled for %.1f s; pausing play", (self._awake - before) / 1000)
            self.interrupt("relay", since=before)
        return self._awake

    def find(self, code: str) -> Room | None:
        """By its own code, or by its watchers'."""
        if code in self._loaded:
            return self._loaded[code]
        try:
            code = self.store.watched_by(code) or code
            if code in self._loaded:
                return self._loaded[code]
            stored = self.store.load(code)
            if stored is None:
                return None
            room = self._new_room(code, stored.game)
            room.restore(stored, self.now())
        except (StoreError, msgspec.DecodeError, Damaged, LookupError, Flaw) as error:
            log.exception("Cannot open a stored room")
            raise Refusal(p.RelayReason.CANNOT_OPEN) from error
        self._loaded[code] = room
        with suppress(StoreError):  # The next sweep will find the room in use, or try again.
            expiry.renew(self.store, code)
        self.upkeep.begin(room, mend=True)
        return room

    def missing(self, code: str) -> Refusal:
        """Why `find` found nothing."""
        expired = expiry.has_expired(self.store, code)
        return Refusal(p.RelayReason.ROOM_EXPIRED if expired else p.RelayReason.NO_SUCH_ROOM)

    def create(self, code: str, hello: p.Create, hosted: bool) -> Room:
        if hello.game not in GAMES:
            raise Refusal(p.RelayReason.UNKNOWN_GAME, games=", ".join(GAMES))
        if not self.budget.admits():
            raise Refusal(p.RelayReason.NO_SPACE)
        room = self._new_room(code, hello.game)
        room.open(hello, hosted, self.now())
        self._loaded[code] = room
        self._count += 1
        return room

    def replace(self, room: Room, whole: WholeRoom) -> None:
        """Whoever is in the old room must then be shown out."""
        self.store.replace(room.code, whole)
        del self._loaded[room.code]

    def delete(self, room: Room) -> None:
        """The same."""
        self.store.delete(room.code)
        del self._loaded[room.code]
        self._count -= 1

    @asynccontextmanager
    async def turn(self, room: Room) -> AsyncIterator[None]:
        """A room's seats queue for the loop as one, so that its burst delays only itself."""
        if room not in self._turns:
            self._turns[room] = asyncio.Lock()
        async with self._turns[room]:
            began, sealed = time.perf_counter(), room.journal.sealed_bytes
            try:
                yield
            finally:
                if room.journal.sealed_bytes != sealed:
                    self.upkeep.begin(room, mend=False)
                if time.perf_counter() - began > LONG_TURN_S:
                    await asyncio.sleep(LONG_TURN_S)

    def set_alarm(self, room: Room) -> None:
        """Wakes the room at its next deadline, which the beat alone would be late for."""
        instant = room.match.next_instant()
        if instant is None:
            return
        if room.code in self._alarms:
            if self._alarms[room.code][0] <= instant:  # One that rings early sets the next.
                return
            self._alarms[room.code][1].cancel()
        delay = (instant - self.clock()) / 1000
        handle = asyncio.get_running_loop().call_later(delay, self._ring, room.code)
        self._alarms[room.code] = (instant, handle)

    def beat(self) -> Millis:
        """Returns the time to the next."""
        now = self.now()
        self.budget.measure()
        stirring = [room for room in self._loaded.values() if room.calm_until <= now]
        _each(stirring, lambda room: room.beat(now))
        for room in stirring:
            if room.at_rest:
                del self._loaded[room.code]
        # The heartbeat moves every clock that is stored as running, so it must wait for a pause
        # that is not stored yet.
        running = any(room.running for room in self._loaded.values())
        if running and all(room.journal.saved for room in stirring):
            try:
                self.store.heartbeat(now)
            except StoreError as error:
                log.error("Cannot save: %s", error)
                self.interrupt("disk", since=now)
        calm = min((room.calm_until - now for room in self._loaded.values()), default=CALM_BEAT)
        return min(max(calm, BEAT), CALM_BEAT)

    def interrupt(self, cause: Literal["relay", "disk"], since: Millis) -> None:
        running = [room for room in self._loaded.values() if room.running]
        _each(running, lambda room: room.interrupt(cause, since, self._awake))

    def expire(self) -> None:
        before, self._aged = self._aged, self.clock()
        try:
            idle = expiry.age(self.store, self._limits, (self._aged - before) / 1000, self._loaded)
            for code in idle:
                expiry.expire(self.store, code)
                self._count -= 1
            self.store.tidy_indexes()
        except StoreError as error:
            log.error("Cannot expire rooms: %s", error)
        else:
            counts = self._count, len(self._loaded), len(idle)
            sizes = self.budget.used >> 20, self.budget.bytes >> 20
            log.info("%d rooms, %d in use, %d expired; %d of %d MiB", *counts, *sizes)

    async def can_store(self) -> bool:
        """It tries to, though at most once a second, since anybody may ask."""
        now = self.clock()
        if self._probed is None or now - self._probed >= 1000:
            self.budget.measure()
            try:
                self.store.probe()
            except StoreError:
                return False
            self._probed = now
        return await self.disk.synced_within(NO_ROOM, PATIENCE_S) and not self.store.spent

    async def flush(self) -> None:
        """Waits until what has been held for the disk is sent."""
        self.disk.wrote(NO_ROOM)  # Its sync comes after every other.
        await self.disk.synced_within(NO_ROOM, PATIENCE_S)

    def close(self) -> None:
        for _, handle in self._alarms.values():
            handle.cancel()
        self.upkeep.close()
        self.disk.close()
        self.store.close()

    def _new_room(self, code: str, game: str) -> Room:
        return Room(code, GAMES[game], self.store, self._dice, self._limits, self.now())

    def _ring(self, code: str) -> None:
        del self._alarms[code]
        if room := self._loaded.get(code):
            room.catch_up(self.now())
            self.set_alarm(room)


def _each(rooms: list[Room], act: Callable[[Room], None]) -> None:
    for room in rooms:
        try:
            act(room)
        except Exception:  # One broken room never stops the others.
            log.exception("A room failed")
