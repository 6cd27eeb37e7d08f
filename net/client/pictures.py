"""A client's end of sending and fetching a picture, which is too large for one message."""

import asyncio

from blackbox.engine import picture
from net import protocol as p
from net.client import Client


async def send_picture(client: Client, whole: bytes, pause_s: float = p.PIECE_PAUSE_S) -> str:
    """Gives its id, once the relay has stored it. Raises `Refusal`."""
    picture.check(whole)
    for offset in range(0, len(whole), p.PIECE_BYTES):
        await asyncio.sleep(pause_s if offset else 0)
        data = whole[offset : offset + p.PIECE_BYTES]
        piece = p.PutPicture(p.new_id(), len(whole), offset, data)
        taken = await client.request(piece, p.PictureTaken)
    return taken.picture


async def fetch_picture(client: Client, id: str) -> bytes:
    """Raises `Refusal`."""
    whole = b""
    while True:
        wanted = p.FetchPicture(p.new_id(), id, len(whole))
        piece = await client.request(wanted, p.PicturePiece)
        whole += piece.data
        if not piece.data or len(whole) >= min(piece.size, picture.LARGEST):
            picture.check(whole)  # Before a screen decodes it: the relay may be a stranger's.
            return whole
