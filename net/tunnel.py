"""A Cloudflare quick tunnel: a public https address for the relay on this computer.

cloudflared prints its address before that works, and its errors hold a look-alike, so the name
and the readiness are read from its metrics port instead. Threads do the waiting, because Qt's
event loop has no subprocesses on Windows.
"""

import asyncio
import logging
import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from enum import unique
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_network
from pathlib import Path

import msgspec

from blackbox.engine.refusal import Reason, Refusal
from net import child_process
from net.addresses import LOOPBACK

log = logging.getLogger(__name__)

# For the `Policy` of a tunnelled relay: guests arrive from loopback, and Cloudflare names them.
PROXIES = (ip_network(LOOPBACK),)
FORWARDED_HEADER = "CF-Connecting-IP"

# A program that was double-clicked, or started before the install, lacks these on its PATH.
_INSTALL_FOLDERS = (
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/opt/local/bin",
    "/home/linuxbrew/.linuxbrew/bin",
    "~/.local/bin",
    r"${ProgramFiles(x86)}\cloudflared",
    r"${ProgramFiles}\cloudflared",
    r"${LOCALAPPDATA}\Microsoft\WinGet\Links",
    "~/scoop/shims",
)
_DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases/latest/download"
_LINUX_BUILDS = {"x86_64": "amd64", "aarch64": "arm64"}


@unique
class TunnelProblem(Reason):
    TUNNEL_WONT_RUN = "cloudflared could not be started ({cause}); install it again."
    TUNNEL_FAILED = (
        "Cloudflare would not open a tunnel: check your internet connection, or host another way."
    )
    TUNNEL_RATIONED = (
        "Cloudflare has had too many requests for tunnels from your address: wait a few minutes, "
        "or host another way."
    )
    TUNNEL_NEVER_READY = (
        "The tunnel did not come up in time: a firewall may be blocking outgoing port 7844, so "
        "try another network, or host another way."
    )


class _Named(msgspec.Struct):
    hostname: str


def find_cloudflared() -> str | None:
    usual = (Path(os.path.expandvars(folder)).expanduser() for folder in _INSTALL_FOLDERS)
    folders = [*os.get_exec_path(), *(str(folder) for folder in usual if folder.is_absolute())]
    return shutil.which("cloudflared", path=os.pathsep.join(folders))


def install_line() -> str:
    """What to type in a terminal to get cloudflared on this system."""
    if sys.platform == "win32":
        return "winget install --id Cloudflare.cloudflared"
    if sys.platform == "darwin":
        return "brew install cloudflared"
    build, target = _LINUX_BUILDS.get(os.uname().machine, "amd64"), "~/.local/bin/cloudflared"
    download = f"{_DOWNLOADS}/cloudflared-linux-{build}"
    return f"curl -fL --create-dirs -o {target} {download} && chmod +x {target}"


class Tunnel:
    """One run of cloudflared, in front of a port on loopback. Each run gets a new name."""

    poll_s = 0.25
    give_up_s = 45.0
    settle_s = 10.0
    """A name that is looked up too early can be remembered as missing."""
    stop_s = 3.0

    def __init__(self, program: str, port: int, folder: Path) -> None:
        self._program, self._port, self._folder = program, port, folder
        self._process: subprocess.Popen[bytes] | None = None
        self._stopping = False
        self._failure = TunnelProblem.TUNNEL_FAILED
        self._ended = Future[None]()
        self._ended.set_running_or_notify_cancel()  # So that a cancelled waiter leaves it be.

    async def start(self, on_progress: Callable[[str], None]) -> str:
        """The relay's public address, `https://NAME`, once it works. Raises `Refusal`."""
        try:
            on_progress("Asking Cloudflare for an address…")
            metrics = self._launch()
            async with asyncio.timeout(self.give_up_s):
                while not (name := _hostname(await self._poll(metrics, "/quicktunnel"))):
                    pass
                on_progress("Connecting the tunnel…")
                while await self._poll(metrics, "/ready") is None:
                    pass
            on_progress("Waiting for the address to be known everywhere…")
            await self._survive(self.settle_s)
        except BaseException as error:
            await self.stop()
            if isinstance(error, TimeoutError):
                raise Refusal(TunnelProblem.TUNNEL_NEVER_READY) from None
            raise
        return f"https://{name}"

    async def died(self) -> None:
        """Returns when cloudflared ends by itself. After `stop`, it never returns."""
        await asyncio.wrap_future(self._ended)
        if self._stopping:
            await asyncio.Event().wait()

    async def stop(self) -> None:
        if self._process is None or self._ended.done():
            return
        self._stopping = True
        self._process.terminate()
        if not await self._ends_within(self.stop_s):
            self._process.kill()
            await self._ends_within(self.stop_s)

    def _launch(self) -> int:
        """Returns the port of its metrics."""
        environment = {k: v for k, v in os.environ.items() if not k.startswith("TUNNEL_")}
        config = self._folder / "cloudflared.yml"  # Or the user's own would override --url.
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            config.write_text("no-autoupdate: true\n", encoding="utf-8")
            with socket.create_server((LOOPBACK, 0)) as free:
                metrics: int = free.getsockname()[1]
            command = [
                *(self._program, "tunnel", "--no-autoupdate"),
                *("--config", str(config)),
                *("--protocol", "http2"),  # The default, QUIC, has no fallback where UDP is shut.
                *("--grace-period", "1s"),
                *("--metrics", f"{LOOPBACK}:{metrics}"),
                *("--url", f"http://{LOOPBACK}:{self._port}"),
            ]
            self._process = child_process.spawn(command, environment)
        except OSError as error:
            raise Refusal(TunnelProblem.TUNNEL_WONT_RUN, cause=error.strerror) from error
        threading.Thread(target=self._drain, args=[self._process], daemon=True).start()
        return metrics

    def _drain(self, process: subprocess.Popen[bytes]) -> None:
        """Reads its output to the end: a full pipe would freeze it."""
        assert process.stdout
        with process:
            for line in process.stdout:
                log.info("cloudflared: %s", line.decode(errors="replace").rstrip())
                if re.search(rb"\b429\b", line):
                    self._failure = TunnelProblem.TUNNEL_RATIONED
        if process.returncode in (126, 127):  # A shell's word for "cannot run that".
            self._failure = TunnelProblem.TUNNEL_WONT_RUN
        self._ended.set_result(None)

    async def _poll(self, port: int, path: str) -> bytes | None:
        await self._survive(self.poll_s)
        return await asyncio.to_thread(_get, port, path)

    async def _survive(self, seconds: float) -> None:
        if await self._ends_within(seconds):
            raise Refusal(self._failure, cause="it is not a program for this computer")

    async def _ends_within(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.wrap_future(self._ended)
        return self._ended.done()


def _get(port: int, path: str) -> bytes | None:
    """The body of a 200. Unlike urllib, http.client never goes through a proxy."""
    with suppress(OSError, HTTPException), closing(HTTPConnection(LOOPBACK, port, 2)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.read() if response.status == HTTPStatus.OK else None
    return None


def _hostname(body: bytes | None) -> str:
    try:
        return msgspec.json.decode(body or b"", type=_Named).hostname
    except msgspec.DecodeError:
        return ""
