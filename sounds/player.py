"""The speaker's child process. It takes orders as lines of JSON, and ends with its output.

It plays on one output for as long as it lives. When another becomes the right one it ends, and the
speaker starts a new player. It also ends when its standard input closes, with the window.
"""

import json
import os
import signal
import sys
from threading import Thread
from typing import TYPE_CHECKING, NoReturn

from PySide6.QtCore import QCoreApplication, QLoggingCategory, QObject, Signal

from sounds.cues import Cue
from sounds.speaker import UNPLAYABLE

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QAudioDevice

NO_LIBRARY = "A sound library is missing: on Linux, install libpulse0, libva2 and libva-drm2."
NO_OUTPUT = "No speakers or headphones were found."


class CuePlayer(QObject):
    ordered = Signal(str)

    def __init__(self, device: str) -> None:
        """Raises `ImportError` where a sound library is missing."""
        from PySide6.QtMultimedia import QMediaDevices

        from sounds.mixer import Mixer

        super().__init__()
        self._audio, self._device = QMediaDevices(), device
        if not self._audio.audioOutputs():
            _give_up(NO_OUTPUT)
        self._output = self._right_output()
        self._mixer = Mixer(self._output, on_lost=lambda: os._exit(1))
        self.ordered.connect(self._obey)
        self._audio.audioOutputsChanged.connect(self._check_the_output)

    def listen(self) -> NoReturn:
        for line in sys.stdin:
            self.ordered.emit(line)
        os._exit(0)

    def _obey(self, line: str) -> None:
        match json.loads(line):
            case ["report"]:
                devices = [output.description() for output in self._audio.audioOutputs()]
                _report(devices, UNPLAYABLE if self._mixer.has_failed() else None)
            case ["gain", gain]:
                self._mixer.set_gain(gain)
            case [verb, name]:
                self._mixer.order(verb, Cue[name])

    def _right_output(self) -> "QAudioDevice":
        outputs = {output.description(): output for output in self._audio.audioOutputs()}
        return outputs.get(self._device, self._audio.defaultAudioOutput())

    def _check_the_output(self) -> None:
        if self._right_output().id() != self._output.id():
            os._exit(0)


def _report(devices: list[str], trouble: str | None) -> None:
    os.write(1, f"{json.dumps([devices, trouble])}\n".encode())  # In one piece.


def _give_up(trouble: str) -> NoReturn:
    print(trouble, file=sys.stderr, flush=True)
    _report([], trouble)
    os._exit(1)


def main() -> int:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the window to answer.
    application = QCoreApplication()
    # On first use Qt loads FFmpeg, which WAV files don't need and no setting turns off.
    # So it finds no plugins, and its warning about that goes unprinted.
    application.setLibraryPaths([])
    QLoggingCategory.setFilterRules("default.warning=false\nqt.multimedia.symbolsresolver=false")
    try:
        player = CuePlayer(device=json.loads(sys.stdin.readline())[0])
    except ImportError:
        _give_up(NO_LIBRARY)
    Thread(target=player.listen, daemon=True).start()
    return application.exec()


if __name__ == "__main__":
    sys.exit(main())
