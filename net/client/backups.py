"""A client's end of backing a table up, restoring it and deleting it. Each raises `Refusal`."""

import asyncio
from collections.abc import Callable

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
        wanted = p.FetchBackup(p.new_id(), len(whole), moving)
        piece = await client.request(wanted, p.BackupPiece)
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
    for offset in range(0, len(whole) or 1, p.PIECE_BYTES):
        await asyncio.sleep(pause_s if offset else 0)
        data = whole[offset : offset + p.PIECE_BYTES]
        piece = p.PutBackup(p.new_id(), name, len(whole), offset, data)
        await client.request(piece, p.Done)


async def delete_room(client: Client) -> None:
    await client.request(p.DeleteRoom(p.new_id()), p.Done)
