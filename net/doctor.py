"""Tries each thing that hosting needs, on the player's own computer, for a bug report.

The report is written from fixed sentences, so no invite, token or tunnel's name can get into it.
"""

import asyncio
import platform
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import psutil

from blackbox import __version__, folders
from blackbox.engine.refusal import Reason, Refusal
from net.addresses import LOOPBACK, own_adapters
from net.client.dial import system_proxy
from net.invite import DEFAULT_PORT, new_token, relay_at
from net.relay.running import EVERYWHERE, RelayThread, listen
from net.relay.server import Policy
from net.tunnel import releases
from net.tunnel.lifetime import TunnelNews, TunnelState, keep_open, round_trip


class Check(StrEnum):
    SOUND = "Sound"
    DATA = "Data folder"
    PORT = "Port"
    FETCH = "Fetch"
    TUNNEL = "Tunnel"
    ROUND_TRIP = "Round trip"


class Verdict(StrEnum):
    OK = "ok"
    FAILED = "FAILED"
    NOT_TRIED = "not tried"


class Finding(NamedTuple):
    check: Check
    verdict: Verdict
    detail: str

    def __str__(self) -> str:
        detail = self.detail.replace(str(Path.home()), "~")  # It would give the player's name.
        return f"{self.check:<12} {self.verdict:<10} {detail}"


class DoctorProblem(Reason):
    CANNOT_WRITE = "Nothing can be kept in {folder}: {cause}."


def preamble() -> str:
    kind = "download" if getattr(sys, "frozen", False) else "from source"
    proxy = "a proxy is set" if system_proxy(releases.SERVICE) else "no proxy"
    return (
        f"Blackbox {__version__} ({kind}), Python {platform.python_version()}, "
        f"{platform.system()} {platform.release()} on {platform.machine()}, {proxy}"
    )


class Examination:
    def __init__(
        self,
        on_finding: Callable[[Finding], None],
        on_news: Callable[[TunnelNews], None] = lambda news: None,
    ) -> None:
        self.findings: dict[Check, Finding] = {}
        self._on_finding, self._on_news = on_finding, on_news

    async def run(self, sound_trouble: str | None, far_away: bool) -> None:
        """Without `far_away`, nothing leaves this computer."""
        verdict = Verdict.FAILED if sound_trouble else Verdict.OK
        self._find(Check.SOUND, verdict, sound_trouble or "There is something to play it on.")
        why_not = "It needs your leave to contact Cloudflare."
        try:
            async with AsyncExitStack() as stack:
                port = await self._try_a_relay(stack, self._try_the_data_folder(stack))
                if far_away:
                    await self._try_a_tunnel(port)
        except Refusal as refusal:
            self._find(self._remaining[0], Verdict.FAILED, refusal.message)
            why_not = "It needs the step above."
        for check in self._remaining:
            self._find(check, Verdict.NOT_TRIED, why_not)

    @property
    def _remaining(self) -> list[Check]:
        return [check for check in Check if check not in self.findings]

    def _find(self, check: Check, verdict: Verdict, detail: str) -> None:
        if check not in self.findings:
            self.findings[check] = Finding(check, verdict, detail)
            self._on_finding(self.findings[check])

    def _try_the_data_folder(self, stack: AsyncExitStack) -> Path:
        folder = folders.data()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=folder)))
            (scratch / "trial").write_bytes(bytes(4096))
        except OSError as error:
            cause = error.strerror
            raise Refusal(DoctorProblem.CANNOT_WRITE, folder=folder, cause=cause) from error
        free = psutil.disk_usage(str(folder)).free
        self._find(Check.DATA, Verdict.OK, f"{folder}, with {free // 10**6:,} MB free.")
        return scratch

    async def _try_a_relay(self, stack: AsyncExitStack, folder: Path) -> int:
        """Nobody holds its host's token, so no table can be opened on it."""
        listener = listen(EVERYWHERE, DEFAULT_PORT, or_any=True)
        relay = RelayThread(listener, folder, Policy(host_token=new_token()))
        stack.push_async_callback(relay.stop)
        await relay.started()
        await round_trip(relay_at(LOOPBACK, relay.port))
        adapters = ", ".join(each.name for each in own_adapters())
        detail = f"A relay answers on port {relay.port}. Adapters: {adapters}."
        self._find(Check.PORT, Verdict.OK, detail)
        return relay.port

    async def _try_a_tunnel(self, port: int) -> None:
        began, how = time.monotonic(), "cloudflared is already on this computer."

        def hear(news: TunnelNews) -> None:
            nonlocal how
            self._on_news(news)
            match news.state:
                case TunnelState.FETCHING:
                    how = "cloudflared was fetched, and has its published checksum."
                case TunnelState.ASKING:
                    self._find(Check.FETCH, Verdict.OK, how)
                case TunnelState.SETTLING:
                    took = time.monotonic() - began
                    self._find(Check.TUNNEL, Verdict.OK, f"Connected after {took:.0f} s.")
                case TunnelState.OPEN:
                    took = (news.round_trip_s or 0) * 1000
                    self._find(Check.ROUND_TRIP, Verdict.OK, f"{took:.0f} ms through the tunnel.")
                case TunnelState.UNPROVEN | TunnelState.ADRIFT:
                    why = f"{news.state.value} ({news.cause or 'not_ready'})"
                    self._find(Check.ROUND_TRIP, Verdict.FAILED, why)
            if not self._remaining:
                done.reschedule(0)

        with suppress(TimeoutError):
            async with asyncio.timeout(None) as done:
                await keep_open(relay_at(LOOPBACK, port), folders.data(), hear)
