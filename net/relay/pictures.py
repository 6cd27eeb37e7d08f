"""A room's pictures, which travel in pieces and are stored beside its log, never in it."""

from msgspec import Raw, json

from blackbox.engine import picture
from blackbox.engine.picture import PictureReason
from blackbox.engine.refusal import Refusal
from net import protocol as p
from net.relay.room import Room
from net.relay.rooms import Rooms
from net.relay.store import StoreError

SPARE = 2
"""How many a room keeps besides those in use: the one just sent, and one for undo."""
PIECE_OUT = 128 * 1024


class Pictures:
    """One connection's traffic in them."""

    def __init__(self, room: Room, rooms: Rooms, most_bytes: int) -> None:
        self._room, self._store, self._most_bytes = room, rooms.store, most_bytes
        self._budget = rooms.budget
        self._arriving = bytearray()

    def answer(self, seat: str, message: p.PutPicture | p.FetchPicture) -> p.Answer:
        reply = (
            self._put(seat, message) if isinstance(message, p.PutPicture) else self._get(message)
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
            self._store.add_picture(self._room.code, id, whole, in_use, SPARE)
        except StoreError as error:
            raise Refusal(p.RelayReason.CANNOT_SAVE) from error
        return p.PictureTaken(id)

    def _get(self, wanted: p.FetchPicture) -> p.PicturePiece:
        if not (whole := self._store.picture(self._room.code, wanted.picture)):
            raise Refusal(PictureReason.NO_SUCH_PICTURE)
        return p.PicturePiece(len(whole), whole[wanted.offset : wanted.offset + PIECE_OUT])
