"""A client's end of backups and pictures, which travel in pieces. Each raises `Refusal`."""

import asyncio
from collections.abc import Callable, Iterator

from blackbox.engine import picture
from net import protocol as p
from net.client import Client


async def fetch_backup(
    client: Client,
    moving: bool = False,
    pause_s: float = p.PIECE_PAUSE_S,
    on_warning: Callable[[str], object] = lambda message: None,
) -> bytes:
    whole = bytearray()
    while True:
        piece = await client.request(p.FetchBackup(p.new_id(), len(whole), moving), p.BackupPiece)
        whole += piece.data
        if not piece.data or len(whole) >= piece.size:
            if piece.warning:
                on_warning(piece.warning)
            return bytes(whole)
        await asyncio.sleep(pause_s)


async def put_backup(
    client: Client, name: str, whole: bytes, pause_s: float = p.PIECE_PAUSE_S
) -> None:
    """In the place of the room that the client has just created."""
    for offset, data in _pieces(whole):
        await asyncio.sleep(pause_s if offset else 0)
        await client.request(p.PutBackup(p.new_id(), name, len(whole), offset, data), p.Done)


async def delete_room(client: Client) -> None:
    await client.request(p.DeleteRoom(p.new_id()), p.Done)


async def send_picture(client: Client, whole: bytes, pause_s: float = p.PIECE_PAUSE_S) -> str:
    """Gives its id, once the relay has stored it."""
    picture.check(whole)
    for offset, data in _pieces(whole):
        await asyncio.sleep(pause_s if offset else 0)
        piece = p.PutPicture(p.new_id(), len(whole), offset, data)
        taken = await client.request(piece, p.PictureTaken)
    return taken.picture


async def fetch_picture(client: Client, id: str) -> bytes:
    whole = b""
    while True:
        piece = await client.request(p.FetchPicture(p.new_id(), id, len(whole)), p.PicturePiece)
        whole += piece.data
        if not piece.data or len(whole) >= min(piece.size, picture.LARGEST):
            picture.check(whole)  # Before a screen decodes it: the relay may be a stranger's.
            return whole


def _pieces(whole: bytes) -> Iterator[tuple[int, bytes]]:
    for offset in range(0, len(whole) or 1, p.PIECE_BYTES):
        yield offset, whole[offset : offset + p.PIECE_BYTES]
