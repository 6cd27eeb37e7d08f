"""A TCP proxy on loopback that goes wrong on request, and servers that are not relays."""

import asyncio
import socket
from contextlib import asynccontextmanager, closing, suppress

LOOPBACK = "127.0.0.1"


def free_port():
    with socket.create_server((LOOPBACK, 0)) as taken:
        return taken.getsockname()[1]


@asynccontextmanager
async def serving(handle, **options):
    """Runs a stream handler on a free port, and ends its connections with the block."""
    tasks = set()

    async def guarded(reader, writer):
        tasks.add(asyncio.current_task())
        with suppress(OSError, EOFError, asyncio.CancelledError), closing(writer):
            await handle(reader, writer)

    server = await asyncio.start_server(guarded, LOOPBACK, 0, **options)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def answering(response):
    """A server that says the same to every request."""

    async def answer(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(response)

    return serving(answer)


class Proxy:
    def __init__(self, target, tls=None, rewrite=lambda head: head, idle_s=None):
        self.target = target
        self.delay_s = 0
        self.lose_requests = self.lose_replies = False
        self.heads = []
        """The HTTP request that opened each connection."""
        self._rewrite, self._idle_s = rewrite, idle_s
        self._writers, self._silenced = set(), set()
        self._serving = serving(self._join, ssl=tls)

    async def __aenter__(self):
        self.port = await self._serving.__aenter__()
        return self

    async def __aexit__(self, *error):
        await self._serving.__aexit__(*error)

    def swallow(self):
        """Carries nothing either way, not even a close."""
        self.lose_requests = self.lose_replies = True

    async def silence(self):
        """Swallows the connections that are open, and returns when another is made."""
        self._silenced |= self._writers
        made = len(self.heads)
        while len(self.heads) == made:
            await asyncio.sleep(0.05)

    def cut(self):
        """Resets every connection. New ones are carried faithfully."""
        self.lose_requests = self.lose_replies = False
        for writer in self._writers:
            writer.transport.abort()
        self._writers.clear()

    async def _open(self, reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        self.heads.append(head)
        far_reader, far_writer = await asyncio.open_connection(LOOPBACK, self.target)
        if not self.lose_requests:
            far_writer.write(self._rewrite(head))
        return far_reader, far_writer

    async def _join(self, reader, writer):
        far_reader, far_writer = await self._open(reader, writer)
        self._writers |= {writer, far_writer}

        def silenced():
            return writer in self._silenced

        with closing(far_writer):
            await asyncio.gather(
                self._carry(reader, far_writer, lambda: self.lose_requests or silenced()),
                self._carry(far_reader, writer, lambda: self.lose_replies or silenced()),
            )

    async def _read(self, reader):
        async with asyncio.timeout(self._idle_s):
            return await reader.read(65536)

    async def _carry(self, reader, writer, losing):
        with suppress(OSError):
            while data := await self._read(reader):
                await asyncio.sleep(self.delay_s)
                if not losing() and not writer.is_closing():
                    writer.write(data)
        if not losing():
            writer.close()


class SystemProxy(Proxy):
    """Takes CONNECT, and joins it to the target whatever it asks for."""

    async def _open(self, reader, writer):
        self.heads.append(await reader.readuntil(b"\r\n\r\n"))
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        return await asyncio.open_connection(LOOPBACK, self.target)
