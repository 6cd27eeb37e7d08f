"""Plays cues. With no audio library or device, the game goes on in silence.

Qt aborts its process if a stream opens after the sound server has gone, and never finds that server
again. So the playing is done by a child process, which is replaced whenever it ends.
"""

import atexit
import json
import logging
import sys
import time
from collections.abc import Iterable
from math import inf
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, QTimer

from sounds import words
from sounds.cues import Cue

log = logging.getLogger(__name__)

PLAYER = "sounds.player"
PATIENCE_MS = 3000
RETRIES_MS = (0, 500, 1000, 2000, 2000, 4000, 4000, 8000, 15_000)
"""Between players that end at once, as they do while there is no output. The last one repeats."""
SETTLED_S = 5.0
"""A player that lasted this long had found an output."""
FRESH_S = 1.0
"""A cue that went down with its player is tried once more, if it is no older than this."""
DUCKED = 0.35
"""Of the gain, while somebody is speaking."""
UNPLAYABLE = "A sound could not be played on this output."


class Speaker(QObject):
    """Starts nothing until something is to be heard."""

    def __init__(self) -> None:
        super().__init__()
        self._volume, self._muted, self._device = 100, False, ""
        self._ducked = False
        self._prepared: set[Cue] = set()
        self._loops: set[Cue] = set()
        self._latest, self._latest_at = Cue.CHECK, -inf
        self._player: QProcess | None = None
        self._started_at, self._failures = 0.0, 0
        self._retry = QTimer(self, singleShot=True)
        self._retry.timeout.connect(self._resume)

    def play(self, cue: Cue) -> None:
        self._latest, self._latest_at = cue, time.monotonic()
        self._want(urgently=cue in self._prepared or cue is Cue.CHECK)
        self._order("play", cue.name)

    def loop(self, cue: Cue) -> None:
        self._want()
        self._loops.add(cue)
        self._order("loop", cue.name)

    def stop(self, cue: Cue) -> None:
        self._loops.discard(cue)
        self._order("stop", cue.name)

    def stop_all(self) -> None:
        for cue in Cue:
            self.stop(cue)

    def prepare(self, cues: Iterable[Cue]) -> None:
        """Loads cues that must not be late."""
        self._want()
        for cue in cues:
            self._prepared.add(cue)
            self._order("prepare", cue.name)

    def configure(self, volume: int, muted: bool, device: str) -> None:
        """The volume is 0-100. The device is one of `devices()`, or else the system's default."""
        self._volume, self._muted = min(max(volume, 0), 100), muted
        if device != self._device or not self._gain:
            self.close()
        self._device = device
        self._order("gain", self._gain)
        if self._loops or self._prepared:
            self._want()

    def duck(self, ducked: bool) -> None:
        """Makes way for speech."""
        if ducked != self._ducked:
            self._ducked = ducked
            self._order("gain", self._gain)

    def devices(self) -> list[str]:
        return self._report()[0]

    def trouble(self) -> str | None:
        """Why nothing can be heard, if that is so."""
        if self._muted:
            return words.MUTED
        if self._volume == 0:
            return words.SILENT
        return self._report()[1]

    def close(self) -> None:
        atexit.unregister(self.close)
        self._retry.stop()
        player, self._player = self._player, None
        if player:
            player.finished.disconnect(self._on_finished)
            player.kill()
            player.waitForFinished(PATIENCE_MS)
            player.deleteLater()

    @property
    def _gain(self) -> float:
        gain = 0 if self._muted else (self._volume / 100) ** 2  # Even steps, to the ear.
        return gain * DUCKED if self._ducked else gain

    def _want(self, urgently: bool = False) -> None:
        if self._gain and not self._player and (urgently or not self._retry.isActive()):
            self._start()

    def _order(self, *order: object) -> None:
        if self._player:
            self._player.write(f"{json.dumps(order)}\n".encode())

    def _report(self) -> tuple[list[str], str | None]:
        for _ in range(2):  # The first player may only now find that its output has gone.
            if not self._player:
                self._start()
            if player := self._player:
                player.readAllStandardOutput()
                self._order("report")
                while not player.canReadLine() and player.waitForReadyRead(PATIENCE_MS):
                    pass  # On Windows, a line on standard error ends the wait too.
                if player.canReadLine():
                    devices, trouble = json.loads(bytes(player.readLine().data()))
                    return devices, trouble
                self.close()
        return [], UNPLAYABLE

    def _start(self) -> None:
        self._player = player = QProcess(self)
        player.setWorkingDirectory(str(Path(__file__).parents[1]))
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("PYINSTALLER_RESET_ENVIRONMENT", "1")  # The download starts afresh.
        player.setProcessEnvironment(environment)
        player.finished.connect(self._on_finished)
        player.readyReadStandardError.connect(self._log_complaints)
        player.start(sys.executable, ["-m", PLAYER])
        atexit.register(self.close)
        self._started_at = time.monotonic()
        self._order(self._device)
        self._order("gain", self._gain)
        for cue in self._prepared:
            self._order("prepare", cue.name)
        for cue in self._loops:
            self._order("loop", cue.name)

    def _log_complaints(self) -> None:
        if self._player:
            said = bytes(self._player.readAllStandardError().data()).decode(errors="replace")
            log.log(logging.DEBUG if self._failures > 1 else logging.WARNING, "%s", said.strip())

    def _on_finished(self) -> None:
        if time.monotonic() - self._started_at > SETTLED_S:
            self._failures = 0
        self.close()
        self._retry.start(RETRIES_MS[min(self._failures, len(RETRIES_MS) - 1)])
        self._failures += 1

    def _resume(self) -> None:
        fresh = time.monotonic() - self._latest_at < FRESH_S
        self._latest_at = -inf
        first_try = self._prepared and self._failures == 1
        if not self._player and (self._loops or fresh or first_try):
            self._want()
            if fresh:
                self._order("play", self._latest.name)
