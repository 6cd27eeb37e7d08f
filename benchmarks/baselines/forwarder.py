"""The least that a relay could do: sync any message to SQLite, and send both seats 1.5 KB."""

import asyncio
import json
import sqlite3
import sys
from collections import defaultdict
from contextlib import suppress

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

VIEW = json.dumps({"type": "view", "view": "x" * 1500}, separators=(",", ":"))
rooms = defaultdict(list)
db = sqlite3.connect(sys.argv[1])
db.executescript(
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (room, message)"
)


async def forward(socket):
    room = rooms[socket.request.path]
    room.append(socket)
    with suppress(ConnectionClosed):
        async for message in socket:
            with db:
                db.execute("INSERT INTO log VALUES (?, ?)", (socket.request.path, message))
            for seat in room:
                await seat.send(VIEW)


async def main():
    async with serve(forward, "127.0.0.1", 0, compression=None, backlog=1024) as server:
        print(f"listening on ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


asyncio.run(main())
