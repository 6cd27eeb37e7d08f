"""Work that the player waits for. It owns the window until it is over."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any, Generic, TypeVar

from blackbox.engine.refusal import Reason, Refusal
from ui.menus.waiting import WaitingPage
from ui.window.main import UNEXPECTED, Window

log = logging.getLogger(__name__)

T = TypeVar("T")


class Fault(Reason):
    OUR_FAULT = UNEXPECTED


class Job(Generic[T]):
    def __init__(
        self,
        window: Window,
        doing: str,
        work: Coroutine[Any, Any, T],
        then: Callable[[T], object],
        retreat: Callable[[Refusal | None], object],
    ) -> None:
        """Ends in `then` with the result, or in `retreat` with the reason."""
        self._then, self._retreat, self._cancelled = then, retreat, False
        self._task = asyncio.create_task(work)
        self._task.add_done_callback(self._move_on)
        self._waiting = WaitingPage(self.cancel, doing)
        window.show_page(self._waiting)

    def cancel(self) -> None:
        # A second cancellation would cut the tidying short. The task's own count of them is no
        # guide, because each timeout inside it adds one.
        if not self._cancelled:
            self._cancelled = True
            self._stop()

    async def end(self) -> None:
        """The program is closing."""
        self._task.remove_done_callback(self._move_on)
        self.cancel()
        await asyncio.wait([self._task])

    def _stop(self) -> None:
        self._task.cancel()

    def _move_on(self, task: asyncio.Task[T]) -> None:
        if task.cancelled():
            self._retreat(None)
        elif isinstance(error := task.exception(), Refusal):
            self._retreat(error)
        elif error:
            log.error("A job failed", exc_info=error)
            self._retreat(Refusal(Fault.OUR_FAULT))
        else:
            self._then(task.result())
