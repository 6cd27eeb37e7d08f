"""The least that a relay could do: for any message, send both seats a view of 1.5 KB."""

import asyncio
import json
from collections import defaultdict
from contextlib import suppress

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

VIEW = json.dumps({"type": "view", "view": "x" * 1500}, separators=(",", ":"))
rooms = defaultdict(list)


async def forward(socket):
    room = rooms[socket.request.path]
    room.append(socket)
    with suppress(ConnectionClosed):
        async for _ in socket:
            for seat in room:
                await seat.send(VIEW)


async def main():
    async with serve(forward, "127.0.0.1", 0, compression=None, backlog=1024) as server:
        print(f"listening on ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


asyncio.run(main())
