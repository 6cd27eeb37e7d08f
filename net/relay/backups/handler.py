"""Backing a table up, restoring it and deleting it."""

import asyncio
import tempfile
from functools import cached_property
from typing import IO

from msgspec import Raw, Struct, json

from blackbox.engine.files import Flaw, refusing
from blackbox.engine.refusal import Refusal
from net import protocol as p
from net.relay.backups import backup
from net.relay.connection import Connection
from net.relay.limits import MIB, Limits
from net.relay.pictures import PIECE_OUT
from net.relay.room import Room
from net.relay.rooms import Rooms
from net.relay.storage.store import StoreError


class BackupHandler:
    """One connection's. A backup on its way waits on disk, where many cannot fill the memory."""

    def __init__(
        self, connection: Connection, room: Room, rooms: Rooms, limits: Limits, shared: bool
    ) -> None:
        self._connection, self._room, self._rooms = connection, room, rooms
        self._limits, self._shared = limits, shared
        self._size = 0
        self._sealed, self._damaged = 0, False
        """As the room was when the backup that is being fetched was made."""

    @cached_property
    def _spool(self) -> IO[bytes]:
        return tempfile.TemporaryFile()

    def close(self) -> None:
        if "_spool" in vars(self):
            self._spool.close()

    async def answer(self, seat: str, message: p.BackupRequest) -> None:
        rules, owns = self._room.match.rules, seat == self._room.people.plan.owner
        keepers = rules.keepers(self._room.match.state)
        if not (keepers and (owns or seat in keepers)):
            raise Refusal(p.RelayReason.KEEPER_ONLY)
        if not (owns or isinstance(message, p.FetchBackup)):
            raise Refusal(p.RelayReason.OWNER_ONLY)
        try:
            if isinstance(message, p.FetchBackup):
                await self._give(seat, message)
            elif isinstance(message, p.PutBackup):
                await self._take(seat, message)
            else:
                self._delete(message)
        except (StoreError, OSError) as error:
            raise Refusal(p.RelayReason.CANNOT_SAVE) from error

    async def _give(self, seat: str, wanted: p.FetchBackup) -> None:
        journal = self._room.journal
        if not wanted.offset:
            self._begin_afresh()
            await self._rooms.upkeep.mend(self._room)
            self._sealed, self._damaged = journal.sealed_bytes, journal.damaged
            whole = self._backup(seat, wanted.moving)
            with refusing("The backup"):
                await asyncio.to_thread(backup.check, whole)
            self._size = await asyncio.to_thread(self._write, whole)
        if wanted.offset >= self._size:
            raise Refusal(p.RelayReason.BACKUP_CUT_OFF)
        self._spool.seek(wanted.offset)
        warning = p.RelayReason.DAMAGE_FOUND.value if self._damaged else ""
        self._reply(wanted, p.BackupPiece(self._size, self._spool.read(PIECE_OUT), warning))
        if self._spool.tell() == self._size and seat == self._room.people.plan.owner:
            self._room.space.backed_up = self._sealed
            if self._damaged:
                journal.mark_damage_told()

    def _backup(self, seat: str, moving: bool) -> backup.Backup:
        room, store = self._room, self._rooms.store
        chapters, recent = store.chapters(room.code), room.match.log
        return backup.Backup(
            game=room.match.rules.name,
            played=room.journal.played,
            seat=seat,
            seats={e.seat: e.token_hash if moving else "" for e in room.people.everybody if e.seat},
            entries=sum(chapter.length for chapter in chapters) + len(recent),
            log=[*(chapter.entries for chapter in chapters), backup.pack(recent)],
            pictures=store.pictures(room.code),
        )

    def _write(self, whole: backup.Backup) -> int:
        return self._spool.write(json.encode(whole) + b"\n")

    async def _take(self, seat: str, piece: p.PutBackup) -> None:
        self._require_unused()
        if not piece.offset:
            self._begin_afresh()
        if piece.size > backup.LARGEST:
            with refusing(piece.name):
                raise Flaw(f"the file is larger than {backup.LARGEST // MIB} MiB")
        if not (piece.offset or self._rooms.budget.admits(piece.size)):
            raise Refusal(p.RelayReason.NO_SPACE)
        if piece.offset != self._size or piece.offset + len(piece.data) > piece.size:
            raise Refusal(p.RelayReason.BACKUP_CUT_OFF)
        self._spool.seek(self._size)
        self._size += self._spool.write(piece.data)
        if self._size < piece.size:
            self._reply(piece, p.Done(False))
            return
        people = self._room.people
        async with self._rooms.restoring:
            self._spool.seek(0)
            with refusing(piece.name):
                whole = await asyncio.to_thread(
                    lambda: backup.unpack(self._spool.read(), people, self._limits)
                )
        if self._connection in self._room.peers.values() and self._connection.dismissal is None:
            self._require_unused()
            self._rooms.replace(self._room, whole)
            self._reply(piece, p.Done())
            self._room.show_out(p.RelayReason.RESTORED, p.Close.RESTARTING)

    def _require_unused(self) -> None:
        if self._room.journal.begun:
            raise Refusal(p.RelayReason.ROOM_IN_USE)

    def _delete(self, message: p.DeleteRoom) -> None:
        if not self._shared:
            raise Refusal(p.RelayReason.ON_A_DESKTOP)
        self._rooms.delete(self._room)
        self._reply(message, p.Done())
        self._room.show_out(p.RelayReason.ROOM_DELETED, p.Close.NO_SUCH_ROOM)

    def _begin_afresh(self) -> None:
        self._size = self._spool.truncate(self._spool.seek(0))

    def _reply(self, message: p.BackupRequest, answer: Struct) -> None:
        self._connection.post(p.Answer(message.id, Raw(json.encode(answer))))
