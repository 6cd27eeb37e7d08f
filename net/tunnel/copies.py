"""The copies of cloudflared on this computer: one that its owner installed, or one that we keep.

Ours lies in a folder named after its SHA-256. So it can be checked again before each run, and a
newer one can be put beside it while it runs, which Windows would not allow in its place.
"""

import asyncio
import hashlib
import logging
import os
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from blackbox.engine.refusal import Refusal
from net.tunnel import releases
from net.tunnel.problems import writing_in

log = logging.getLogger(__name__)

T = TypeVar("T")

SOURCE = "BLACKBOX_CLOUDFLARED"
"""The variable that names the only place to get it: a program, or a mirror of the service."""
NAME = "cloudflared.exe" if sys.platform == "win32" else "cloudflared"
FRESH_FOR_S = 30 * 86_400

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


def installed() -> Path | None:
    if source := os.environ.get(SOURCE):
        return None if "://" in source else Path(source)
    folders = [*os.get_exec_path(), *map(os.path.expandvars, _INSTALL_FOLDERS)]
    # Not `shutil.which`, which on Windows looks first in whatever folder we were started from.
    programs = (Path(folder, NAME).expanduser() for folder in folders)
    return next((each for each in programs if each.is_absolute() and _runnable(each)), None)


def may_fetch() -> bool:
    return _service() is not None


class OwnCopies:
    """The folder where we keep ours."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    async def kept(self) -> Path | None:
        """The newest copy that is whole. The others are thrown away."""
        return await _in_thread(self._sweep)

    async def fetch(self, on_progress: Callable[[float], None]) -> Path:
        """Raises `Refusal`. Failing or cancelled, it leaves nothing behind."""
        loop, cancelled = asyncio.get_running_loop(), threading.Event()

        def tell(share: float) -> None:
            if not cancelled.is_set():
                on_progress(share)

        def from_thread(share: float) -> None:
            if cancelled.is_set():
                raise asyncio.CancelledError
            loop.call_soon_threadsafe(tell, share)

        try:
            return await _in_thread(lambda: self._fetch(from_thread))
        finally:
            cancelled.set()

    async def refresh(self, program: Path) -> None:
        """If that copy is old, fetches the one to use next time. A failure can wait till then."""
        try:
            if time.time() - program.parent.stat().st_mtime > FRESH_FOR_S:
                await self.fetch(lambda share: None)
        except (Refusal, OSError) as error:
            log.info("cloudflared was not refreshed: %s", error)

    def discard(self, program: Path) -> None:
        shutil.rmtree(program.parent, ignore_errors=True)

    def _fetch(self, on_progress: Callable[[float], None]) -> Path:
        release = releases.latest(_service() or releases.SERVICE)
        program = next(
            (each for each in self._copies() if each.parent.name == release.checksum.lower()), None
        )
        if program is None or not _whole(program):
            program = self._keep(releases.download(release, on_progress))
            log.info("Fetched cloudflared %s", release.version)
        with writing_in(self._folder):
            os.utime(program.parent)  # When it was last known to be the newest.
        return program

    def _keep(self, content: bytes) -> Path:
        program = self._folder / hashlib.sha256(content).hexdigest() / NAME
        with writing_in(self._folder), tempfile.TemporaryDirectory(dir=self._folder) as scratch:
            draft = Path(scratch, "draft")
            draft.write_bytes(content)
            draft.chmod(0o755)
            program.parent.mkdir(exist_ok=True)
            if not _whole(program):  # Another window may have got there first, and be running it.
                draft.replace(program)
        return program

    def _copies(self) -> list[Path]:
        """The newest first."""
        copies = self._folder.glob(f"*/{NAME}")
        return sorted(copies, key=lambda each: each.parent.stat().st_mtime, reverse=True)

    def _sweep(self) -> Path | None:
        with suppress(OSError):
            newest = next(filter(_whole, self._copies()), None)
            for folder in self._folder.iterdir():
                # A recent draft is another window's download. An old one was left by a crash.
                in_use = (folder / "draft").exists() and time.time() - folder.stat().st_mtime < 60
                if folder / NAME != newest and not in_use:
                    shutil.rmtree(folder, ignore_errors=True)
            return newest
        return None


def _service() -> str | None:
    source = os.environ.get(SOURCE) or releases.SERVICE
    return source if "://" in source else None


def _runnable(program: Path) -> bool:
    return os.access(program, os.X_OK) and program.is_file()


def _whole(program: Path) -> bool:
    try:
        with program.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == program.parent.name
    except OSError:
        return False


async def _in_thread(work: Callable[[], T]) -> T:
    """As `asyncio.to_thread`, but a stalled download does not keep the program from closing."""
    outcome = Future[T]()
    outcome.set_running_or_notify_cancel()  # So that a cancelled waiter leaves it be.

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(outcome)
