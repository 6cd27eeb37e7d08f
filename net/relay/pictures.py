"""A room's pictures, which travel in pieces and are stored beside its log, never in it."""

from collections.abc import Collection

from msgspec import Raw, json

from blackbox.engine import picture
from blackbox.engine.picture import PictureReason
from blackbox.engine.refusal import Refusal
from blackbox.engine.table.rules import TableRules
from blackbox.engine.table.story.portraits import MOST_PORTRAITS
from blackbox.engine.table.story.scenes import MOST_PREPARED
from net import protocol as p
from net.relay.limits import MIB
from net.relay.room import Room
from net.relay.rooms import Rooms
from net.relay.storage.store import StoreError

SPARE = 2
"""How many a room keeps besides those in use: the one just sent, and one for undo."""
MOST_PICTURES = MOST_PORTRAITS + MOST_PREPARED + 2 + SPARE
"""The two are the map's, and that of the scene on show."""
SHARES = 3
"""Together, a room's pictures may be as large as this many of the largest."""
PIECE_OUT = 128 * 1024


class Pictures:
    """One connection's traffic in them."""

    def __init__(self, room: Room, rooms: Rooms, most_bytes: int) -> None:
        self._room, self._store, self._most_bytes = room, rooms.store, most_bytes
        self._budget = rooms.budget
        self._arriving = bytearray()

    def answer(self, seat: str, message: p.PutPicture | p.FetchPicture) -> p.Answer:
        reply = (
            self._put(seat, message)
            if isinstance(message, p.PutPicture)
            else self._get(seat, message)
        )
        return p.Answer(message.id, Raw(json.encode(reply)))

    def _put(self, seat: str, piece: p.PutPicture) -> p.PictureTaken:
        arrived, self._arriving = self._arriving if piece.offset else bytearray(), bytearray()
        match = self._room.match
        in_use = match.rules.pictures_in_use(match.state, seat)
        if in_use is None:
            raise Refusal(PictureReason.NO_PICTURES)
        picture.check_length(piece.size, self._most_bytes)
        if not (piece.offset or self._budget.admits(piece.size)):
            raise Refusal(p.RelayReason.NO_SPACE)
        if piece.offset != len(arrived) or piece.offset + len(piece.data) > piece.size:
            raise Refusal(PictureReason.PIECE_MISSING)
        arrived += piece.data
        if len(arrived) < piece.size:
            self._arriving = arrived
            return p.PictureTaken()
        picture.check(whole := bytes(arrived))
        id = picture.id_of(whole)
        try:
            self._store.add_picture(self._room.code, id, whole, self._kept(id, len(whole), in_use))
        except StoreError as error:
            raise Refusal(p.RelayReason.CANNOT_SAVE) from error
        return p.PictureTaken(id)

    def _kept(self, new: str, size: int, in_use: Collection[str]) -> set[str]:
        """The new picture, those in use, and the newest others that there is room for."""
        sizes = self._store.picture_sizes(self._room.code) | {new: size}
        kept = {new, *sizes.keys() & in_use}
        most = SHARES * min(self._most_bytes, picture.LARGEST)
        if (room := most - sum(sizes[id] for id in kept)) < 0:
            raise Refusal(PictureReason.PICTURES_FULL, mebibytes=most / MIB)
        for id in [id for id in sizes if id not in kept][: SPARE - 1]:
            if (room := room - sizes[id]) >= 0:
                kept.add(id)
        return kept

    def _get(self, seat: str, wanted: p.FetchPicture) -> p.PicturePiece:
        rules, state = self._room.match.rules, self._room.match.state
        hidden = isinstance(rules, TableRules) and rules.hides_picture(state, seat, wanted.picture)
        if hidden or not (whole := self._store.picture(self._room.code, wanted.picture)):
            raise Refusal(PictureReason.NO_SUCH_PICTURE)
        return p.PicturePiece(len(whole), whole[wanted.offset : wanted.offset + PIECE_OUT])
