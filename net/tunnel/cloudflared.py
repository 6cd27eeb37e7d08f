"""One run of cloudflared. Each run gets a new name.

It prints its address before that works, and when its tunnel dies it does not exit but tries again
for ever. So its name, and whether it has connected, are read from its metrics port.
Threads do the waiting, because Qt's event loop has no subprocesses on Windows.
"""

import asyncio
import logging
import os
import re
import socket
import threading
from concurrent.futures import Future
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Self

import msgspec

from blackbox.engine.refusal import Refusal
from net.addresses import LOOPBACK
from net.client.dial import system_proxy
from net.tunnel import child_process
from net.tunnel.problems import TunnelProblem, writing_in

log = logging.getLogger(__name__)

STOP_S = 3.0

_API = "https://api.trycloudflare.com"
_RATIONED = re.compile(r'status(?: |_code=")429\b|error code: 1015')
_UNREACHED = re.compile(r"failed to request quick Tunnel")
_FILTERED = re.compile(
    r"request quick Tunnel.*(?:x509|tls:|TLS handshake|reset by peer|forcibly closed|EOF)"
    r"|TLS handshake with edge"
)
"""The connection was made, so this computer is online, and then TLS was broken off or forged."""
_ITS_OWN_VOICE = re.compile(r"\b(?:INF|ERR)\b")


class _Named(msgspec.Struct):
    hostname: str


class Cloudflared:
    """Runs for as long as its `async with` block. Its methods raise `Refusal` once it has ended."""

    def __init__(self, program: Path, origin: str, folder: Path) -> None:
        """`origin` is the relay's address on this computer."""
        self._program, self._origin, self._folder = program, origin, folder
        self.failure = TunnelProblem.TUNNEL_WONT_RUN
        """The problem to report if cloudflared exits now, going by its output so far."""
        self._was_ready = False
        self._ended = Future[None]()
        self._ended.set_running_or_notify_cancel()  # So that a cancelled waiter leaves it be.

    async def __aenter__(self) -> Self:
        config = self._folder / "cloudflared.yml"  # Or the user's own would override --url.
        with writing_in(self._folder):
            config.write_text("no-autoupdate: true\n", encoding="utf-8")
        with socket.create_server((LOOPBACK, 0)) as free:
            self._metrics: int = free.getsockname()[1]
        command = [
            *(str(self._program), "tunnel", "--no-autoupdate"),
            *("--config", str(config)),
            *("--protocol", "http2"),  # The default, QUIC, has no fallback where UDP is shut.
            *("--grace-period", "1s"),
            *("--metrics", f"{LOOPBACK}:{self._metrics}"),
            *("--url", self._origin),
        ]
        environment = {k: v for k, v in os.environ.items() if not k.startswith("TUNNEL_")}
        try:
            self._process = child_process.spawn(command, environment)
        except OSError as error:
            log.info("cloudflared did not start: %s", error)
            raise Refusal(TunnelProblem.TUNNEL_WONT_RUN) from error
        threading.Thread(target=self._drain, daemon=True).start()
        return self

    async def __aexit__(self, *error: object) -> None:
        for stop in (self._process.terminate, self._process.kill):
            stop()
            if await self._ends_within(STOP_S):
                break

    async def name(self) -> str:
        """Empty until Cloudflare has given it one."""
        body = await asyncio.to_thread(self._get, "/quicktunnel")
        try:
            return msgspec.json.decode(body or b"", type=_Named).hostname
        except msgspec.DecodeError:
            return ""

    async def ready(self) -> bool:
        """Whether it believes that it is connected to Cloudflare."""
        ready = await asyncio.to_thread(self._get, "/ready") is not None
        self._was_ready |= ready
        return ready

    async def wait(self, seconds: float) -> None:
        if await self._ends_within(seconds):
            raise Refusal(TunnelProblem.TUNNEL_CLOSED if self._was_ready else self.failure)

    async def _ends_within(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.wrap_future(self._ended)
        return self._ended.done()

    def _drain(self) -> None:
        """Reads its output to the end: a full pipe would freeze it."""
        assert self._process.stdout
        with self._process:
            for raw in self._process.stdout:
                line = raw.decode(errors="replace").rstrip()
                # It quotes the address of any request that fails, and a room's is its invite.
                log.info("cloudflared: %s", re.sub(r"(?i)/rooms/\S+", "/rooms/…", line))
                self._hear(line)
        self._ended.set_result(None)

    def _hear(self, line: str) -> None:
        if _RATIONED.search(line):
            self.failure = TunnelProblem.TUNNEL_RATIONED
        elif _FILTERED.search(line):
            self.failure = TunnelProblem.FILTERED
        elif _UNREACHED.search(line):  # It never uses a proxy, so where one is needed it fails.
            proxied = system_proxy(_API)
            self.failure = TunnelProblem.PROXY_IN_THE_WAY if proxied else TunnelProblem.OFFLINE
        elif self.failure is TunnelProblem.TUNNEL_WONT_RUN and _ITS_OWN_VOICE.search(line):
            self.failure = TunnelProblem.TUNNEL_FAILED

    def _get(self, path: str) -> bytes | None:
        """The body of a 200. Unlike urllib, http.client never goes through a proxy."""
        connection = HTTPConnection(LOOPBACK, self._metrics, timeout=2)
        with suppress(OSError, HTTPException), closing(connection):
            connection.request("GET", path)
            response = connection.getresponse()
            return response.read() if response.status == HTTPStatus.OK else None
        return None
