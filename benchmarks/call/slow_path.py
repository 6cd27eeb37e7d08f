"""A path for the voices that is as slow as the slow line: coturn, behind a proxy that waits."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from benchmarks.page import ROUND_TRIP_S
from net.relay.ice import Ice
from tests.net.proxy import LOOPBACK
from tests.ui.web.call.coturn import SECRET, coturn

SETTINGS = "realm=blackbox\nuse-auth-secret\nallow-loopback-peers\nno-cli\nno-tls\nno-dtls\nsyslog"


@asynccontextmanager
async def slow_path(folder: Path) -> AsyncIterator[Ice]:
    loop, sockets = asyncio.get_running_loop(), ExitStack()
    inward: dict[Any, socket.socket] = {}

    def bound() -> socket.socket:
        made = sockets.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        made.bind((LOOPBACK, 0))
        return made

    def send_late(by: socket.socket, data: bytes, to: Any) -> None:
        def send() -> None:
            with suppress(OSError):
                by.sendto(data, to)

        loop.call_later(ROUND_TRIP_S / 2, send)

    def from_a_browser() -> None:
        data, browser = front.recvfrom(2048)
        if browser not in inward:
            back = inward[browser] = bound()
            loop.add_reader(back, lambda: send_late(front, back.recv(2048), browser))
            sockets.callback(loop.remove_reader, back)
        send_late(inward[browser], data, server)

    with bound() as spare:
        server = spare.getsockname()
    with sockets, coturn(folder, *server, settings=SETTINGS):
        front = bound()
        loop.add_reader(front, from_a_browser)
        sockets.callback(loop.remove_reader, front)
        yield Ice(turn=(f"turn:{LOOPBACK}:{front.getsockname()[1]}",), secret=SECRET)
