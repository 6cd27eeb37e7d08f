"""Starting and stopping a relay: as a process of its own, or on a thread of the desktop program."""

import asyncio
import errno
import gc
import signal
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from enum import unique
from pathlib import Path

from blackbox.engine.dice import Dice, secure_dice
from blackbox.engine.refusal import Reason, Refusal
from net.relay.rooms import Rooms
from net.relay.server import Policy, Relay
from net.relay.store import Store, StoreError


@unique
class StartProblem(Reason):
    CANNOT_LISTEN = "The relay cannot listen on {host} port {port}: {cause}."
    CANNOT_STORE = "The relay cannot keep its rooms in {folder}: {cause}."


def listen(host: str, port: int, *, or_any: bool) -> socket.socket:
    """A listening socket; with `or_any`, on a free port if that one is taken."""
    try:
        if host == "0.0.0.0" and port:
            # Windows and macOS would share the port with a relay on loopback, and send us there.
            socket.create_server(("127.0.0.1", port)).close()
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        # Windows says EACCES of a port that it has reserved.
        if or_any and port and error.errno in (errno.EADDRINUSE, errno.EACCES):
            return listen(host, 0, or_any=False)
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise Refusal(StartProblem.CANNOT_LISTEN, host=host, port=port, cause=cause) from error


def _open(folder: Path, policy: Policy, dice: Dice = secure_dice) -> Relay:
    try:
        return Relay(Rooms(Store(folder), policy.limits, dice=dice), policy)
    except StoreError as error:
        raise Refusal(StartProblem.CANNOT_STORE, folder=folder, cause=error) from error


async def run_until_signalled(
    listener: socket.socket, folder: Path, policy: Policy, on_ready: Callable[[], None]
) -> None:
    gc.set_threshold(250_000)  # Even a young collection walks every connection: make them rare.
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
        threading.Thread(target=asyncio.run, args=[serving], name="relay", daemon=True).start()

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
