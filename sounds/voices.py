"""A game's recorded voices, played or made into WAV files. `sounds.clips` does the work."""

import io
import os
import subprocess
import sys
import time
import wave
from pathlib import Path

from msgspec import Struct, json
from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, Signal

RATE = 24_000
SAMPLE_BYTES = 2
_CHILD = ["-m", "sounds.clips"]
_ROOT = Path(__file__).parents[1]
_AFRESH = "PYINSTALLER_RESET_ENVIRONMENT"


class Sound(Struct, frozen=True):
    """It starts `at`, and is heard from `begins` until `ends`. Those are in milliseconds."""

    at: int
    begins: int
    ends: int
    sound: bytes


class Soundtrack(Struct, frozen=True):
    tracks: list[list[Sound]]
    length_ms: int
    device: str | None = None
    """To play on. With none, the child writes out each track's samples, and ends."""


class Order(Struct, frozen=True):
    number: int = 0
    play_from: int | None = None
    gain: float = 1


class Report(Struct, frozen=True):
    order: int
    played_ms: int
    when: float
    """By `time.monotonic`, which all processes share."""


def bytes_in(millis: int) -> int:
    return millis * RATE // 1000 * SAMPLE_BYTES


def as_wavs(soundtrack: Soundtrack) -> list[bytes]:
    """One for each track, all of the same length. It blocks, and raises `OSError`."""
    child = subprocess.run(
        [sys.executable, *_CHILD],
        input=json.encode(soundtrack) + b"\n",
        capture_output=True,
        cwd=_ROOT,
        env=os.environ | {_AFRESH: "1"},
    )
    size = bytes_in(soundtrack.length_ms)
    if len(child.stdout) != size * len(soundtrack.tracks):
        raise OSError(child.stderr.decode(errors="replace"))
    return [_wav(child.stdout[n * size : (n + 1) * size]) for n in range(len(soundtrack.tracks))]


def _wav(samples: bytes) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, SAMPLE_BYTES, RATE, 0, "NONE", ""))
        writer.writeframes(samples)
    return file.getvalue()


class VoicePlayer(QObject):
    """Its clock follows the sound that has really been played. Its child ends with it."""

    changed = Signal()
    """It has become `ready`, or `failed`."""

    def __init__(self, soundtrack: Soundtrack, parent: QObject) -> None:
        super().__init__(parent)
        self.ready = self.failed = False
        self._order = Order()
        self._began: float | None = None
        self._child = child = QProcess(self)
        child.setWorkingDirectory(str(_ROOT))
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert(_AFRESH, "1")
        child.setProcessEnvironment(environment)
        child.setStandardErrorFile(QProcess.nullDevice())
        child.readyReadStandardOutput.connect(self._read)
        child.finished.connect(self._fail)
        child.start(sys.executable, _CHILD)
        child.write(json.encode(soundtrack) + b"\n")

    @property
    def position(self) -> int:
        """In milliseconds. It waits where it was told to play from, until the sound starts."""
        played = 0 if self._began is None else time.monotonic() - self._began
        return (self._order.play_from or 0) + round(played * 1000)

    def play(self, at: int | None, gain: float = 1) -> None:
        """With no time, it stops."""
        self._order, self._began = Order(self._order.number + 1, at, gain), None
        if not self.failed:
            self._child.write(json.encode(self._order) + b"\n")

    def close(self) -> None:
        self._child.blockSignals(True)
        self._child.kill()
        self._child.waitForFinished()

    def _read(self) -> None:
        while self._child.canReadLine():
            report = json.decode(bytes(self._child.readLine().data()), type=Report)
            if report.order == self._order.number and report.played_ms:
                self._began = report.when - report.played_ms / 1000
        if not self.ready:
            self.ready = True
            self.changed.emit()

    def _fail(self) -> None:
        self.failed = True
        self.changed.emit()
