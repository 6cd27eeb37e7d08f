"""Work that may take seconds. It runs on another thread, shows its progress and can be stopped."""

import asyncio
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any, TypeVar

from PySide6.QtCore import QTimer

from blackbox.engine.recording import OnProgress
from ui.desktop.announcer import announce
from ui.desktop.refusals import refusal_to
from ui.widgets.button import Button
from ui.widgets.label import Prose
from ui.widgets.layout import Grow, Plate, Row
from ui.widgets.progress import Progress
from ui.window.main import Window

T = TypeVar("T")


class LongWork(Plate):
    """One job at a time. It stays hidden through one that is over in a moment."""

    def __init__(self, window: Window) -> None:
        self._window, self._doing, self._bar = window, Prose(), Progress("Progress")
        super().__init__(
            Row(Grow(self._doing), Grow(self._bar), Button("Stop", self.stop), margin=12)
        )
        self._job: asyncio.Future[Any] | None = None
        self._done = 0.0
        self._ticker = QTimer(self, interval=150)
        self._ticker.timeout.connect(self._draw)

    def start(
        self,
        doing: str,
        work: Callable[[OnProgress], T],
        then: Callable[[T], object],
        passes: int = 1,
    ) -> None:
        """`passes` is how often the work goes from no progress to all of it."""

        def on_progress(share: float) -> None:
            if job.cancelling():
                raise CancelledError  # Unlike asyncio's, this one does not end the thread.
            self._done += share / passes

        def finish(_: object) -> None:
            if job is self._job:
                self.stop()
                with refusal_to(self._window.say):
                    then(job.result())

        self.stop()
        job = self._job = asyncio.create_task(asyncio.to_thread(work, on_progress))
        job.add_done_callback(finish)
        self._done = 0
        self._doing.set(f"{doing}…")
        self._ticker.start()

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None
        self._ticker.stop()
        self.hide()

    def _draw(self) -> None:
        self._bar.set(min(self._done, 1))
        if self.isHidden():
            self.show()
            announce(self, self._doing.text())
