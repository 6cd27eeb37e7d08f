"""The voices of one output, on a thread of their own.

A stream wakes the event loop of its thread dozens of times a second, for nothing, and opening one
waits on the sound server. So this thread runs no event loop: it sleeps until it has an order, or a
playback needs it.
"""

import logging
import time
import wave
from collections.abc import Callable
from functools import partial
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Literal

from PySide6.QtCore import QEventLoop
from PySide6.QtMultimedia import QAudioDevice

from sounds.cues import Cue
from sounds.playback import Playback

log = logging.getLogger(__name__)

PATIENCE_S = 1.0
LONGEST_SLEEP_S = 3600.0


class Mixer:
    def __init__(self, device: QAudioDevice, on_lost: Callable[[], object]) -> None:
        self._device, self._on_lost = device, on_lost
        self._gain = 0.0
        self._playbacks: dict[Cue, Playback] = {}
        self._unreadable: set[Cue] = set()
        self._orders = SimpleQueue[Callable[[], object]]()
        Thread(target=self._run, name="sound", daemon=True).start()

    def order(self, verb: Literal["prepare", "play", "loop", "stop"], cue: Cue) -> None:
        self._orders.put(partial(self._obey, verb, cue))

    def set_gain(self, gain: float) -> None:
        self._orders.put(partial(self._set_gain, gain))

    def has_failed(self) -> bool:
        """Whether any cue ordered so far could not be played."""
        done = Event()
        self._orders.put(done.set)
        return not done.wait(PATIENCE_S) or bool(self._unreadable)

    # The rest runs on the mixer's thread.

    def _run(self) -> None:
        events = QEventLoop()
        while True:
            now = time.monotonic()
            spare = min(
                [LONGEST_SLEEP_S, *(playback.tend(now) for playback in self._playbacks.values())]
            )
            if any(playback.failed for playback in self._playbacks.values()):
                self._on_lost()
            try:
                order = self._orders.get(timeout=spare)
            except Empty:
                order = events.processEvents  # Such as news that the device has gone.
            order()

    def _obey(self, verb: str, cue: Cue) -> None:
        if verb != "stop" and cue not in self._playbacks and cue not in self._unreadable:
            try:
                self._playbacks[cue] = Playback(cue, self._device, self._gain)
            except (OSError, EOFError, wave.Error) as error:
                log.error("Cannot read %s: %r", cue.path.name, error)
                self._unreadable.add(cue)
        if verb != "prepare" and cue in self._playbacks:
            getattr(self._playbacks[cue], verb)(time.monotonic())

    def _set_gain(self, gain: float) -> None:
        self._gain = gain
        for playback in self._playbacks.values():
            playback.set_gain(gain)
