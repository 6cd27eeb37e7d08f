"""Starting and stopping a relay: as a process of its own, or on a thread of the desktop program."""

import asyncio
import errno
import gc
import signal
import socket
import sys
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from enum import unique
from pathlib import Path
from typing import Any
from weakref import WeakSet

from blackbox.engine.dice import Dice, secure_dice
from blackbox.engine.refusal import Reason, Refusal
from net.addresses import LOOPBACK
from net.relay.rooms import Rooms
from net.relay.server import Policy, Relay
from net.relay.storage.store import Store, StoreError

EVERYWHERE = "::" if socket.has_dualstack_ipv6() else "0.0.0.0"
"""Every address of this computer, in both families if it has both."""

MOST_SOCKETS = 500 if sys.platform == "win32" else None
"""Windows' `select` fails past 512, and would take the whole loop with it."""


@unique
class StartProblem(Reason):
    CANNOT_LISTEN = "The relay cannot listen on {host} port {port}: {cause}."
    CANNOT_STORE = "The relay cannot keep its rooms in {folder}: {cause}."


def listen(host: str, port: int, *, or_any: bool) -> socket.socket:
    """A listening socket; with `or_any`, on a free port if that one is taken."""
    try:
        if host in ("0.0.0.0", "::") and port:
            # Windows and macOS would share the port with a narrower listener, and send us there.
            for narrower in (LOOPBACK, "0.0.0.0"):
                socket.create_server((narrower, port)).close()
        listener = socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            dualstack_ipv6=host == "::" == EVERYWHERE,
        )
    except OSError as error:
        # Windows says EACCES of a port that it has reserved.
        if or_any and port and error.errno in (errno.EADDRINUSE, errno.EACCES):
            return listen(host, 0, or_any=False)
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise Refusal(StartProblem.CANNOT_LISTEN, host=host, port=port, cause=cause) from error
    return _Bounded(listener, MOST_SOCKETS) if MOST_SOCKETS else listener


def run_loop(serving: Coroutine[Any, Any, None]) -> None:
    """As `asyncio.run`. Windows' usual loop stops accepting for good if one caller resets early."""
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(serving)


class _Bounded(socket.socket):
    """A listener that hangs up on callers while it has too many."""

    def __init__(self, listener: socket.socket, most: int) -> None:
        super().__init__(listener.family, listener.type, fileno=listener.detach())
        self._most, self._accepted = most, WeakSet[socket.socket]()

    def accept(self) -> tuple[socket.socket, Any]:
        caller, address = super().accept()
        if sum(each.fileno() != -1 for each in self._accepted) >= self._most:
            caller.close()
            raise ConnectionAbortedError  # Which asyncio takes for a caller who gave up.
        self._accepted.add(caller)
        return caller, address


def _open(folder: Path, policy: Policy, dice: Dice = secure_dice) -> Relay:
    try:
        return Relay(Rooms(Store(folder), policy.limits, dice=dice), policy)
    except StoreError as error:
        raise Refusal(StartProblem.CANNOT_STORE, folder=folder, cause=error) from error


async def run_until_signalled(
    listener: socket.socket, folder: Path, policy: Policy, on_ready: Callable[[], None]
) -> None:
    gc.set_threshold(250_000)  # Even a young collection walks every connection: make them rare.
    sys.setswitchinterval(0.0005)  # A thread that reads a long log must give way to play at once.
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # On Windows, Ctrl+C cancels this task instead.
            loop.add_signal_handler(number, stop.set)
    async with _open(folder, policy).serving(listener):
        on_ready()
        await stop.wait()


class RelayThread:
    """A relay with a loop of its own, so that a busy window never delays the other player."""

    def __init__(
        self, listener: socket.socket, folder: Path, policy: Policy, dice: Dice = secure_dice
    ) -> None:
        self.port: int = listener.getsockname()[1]
        self._started, self._stop, self._stopped = Future[None](), Future[None](), Future[None]()
        for future in (self._started, self._stopped):
            future.set_running_or_notify_cancel()  # So that a cancelled waiter leaves them be.
        serving = self._serve(listener, folder, policy, dice)
        threading.Thread(target=run_loop, args=[serving], name="relay", daemon=True).start()

    async def started(self) -> None:
        await asyncio.wrap_future(self._started)

    async def stop(self) -> None:
        if not self._stop.done():
            self._stop.set_result(None)
        await asyncio.wrap_future(self._stopped)

    async def _serve(
        self, listener: socket.socket, folder: Path, policy: Policy, dice: Dice
    ) -> None:
        try:
            async with _open(folder, policy, dice).serving(listener):
                self._started.set_result(None)
                await asyncio.wrap_future(self._stop)
        except Exception as error:
            if self._started.done():
                raise
            self._started.set_exception(error)
        finally:
            listener.close()
            self._stopped.set_result(None)
