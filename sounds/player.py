"""The speaker's child process. It takes orders as lines of JSON, and ends with its output.

It also ends when its standard input closes, so it never outlives the window.
"""

from __future__ import annotations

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
    from PySide6.QtMultimedia import QMediaDevices

    from sounds.deck import Deck

NO_LIBRARY = "A sound library is missing: on Linux, install libpulse0, libva2 and libva-drm2."
NO_OUTPUT = "No speakers or headphones were found."


class Player(QObject):
    ordered = Signal(str)

    def __init__(self, audio: QMediaDevices) -> None:
        super().__init__()
        self._audio = audio
        self._gain, self._device = 0.0, ""
        self._deck: Deck | None = None
        self._prepared: set[Cue] = set()
        self._loops: set[Cue] = set()
        self.ordered.connect(self._obey)
        audio.audioOutputsChanged.connect(self._reopen)
        self._reopen()

    def listen(self) -> NoReturn:
        for line in sys.stdin:
            self.ordered.emit(line)
        os._exit(0)

    def _obey(self, line: str) -> None:
        match json.loads(line):
            case ["configure", gain, device]:
                same = device == self._device
                self._gain, self._device = gain, device
                if self._deck and gain and same:
                    self._deck.set_gain(gain)
                else:
                    self._reopen()
            case ["report"]:
                failed = self._deck and self._deck.has_failed()
                devices = [output.description() for output in self._audio.audioOutputs()]
                _report(devices, UNPLAYABLE if failed else None)
            case [verb, name]:
                self._cue(verb, Cue[name])

    def _cue(self, verb: str, cue: Cue) -> None:
        if verb == "prepare":
            self._prepared.add(cue)
        elif verb == "loop":
            self._loops.add(cue)
        elif verb == "stop":
            self._loops.discard(cue)
        if self._deck:
            getattr(self._deck, verb)(cue)

    def _reopen(self) -> None:
        """On the output that is now the right one. While muted, on none."""
        from sounds.deck import Deck

        outputs = {output.description(): output for output in self._audio.audioOutputs()}
        if not outputs:
            _give_up(NO_OUTPUT)
        if self._deck:
            self._deck.close()
            self._deck = None
        if self._gain:
            output = outputs.get(self._device, self._audio.defaultAudioOutput())
            self._deck = Deck(output, self._gain, on_lost=lambda: os._exit(1))
            for cue in self._prepared:
                self._deck.prepare(cue)
            for cue in self._loops:
                self._deck.loop(cue)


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
        from PySide6.QtMultimedia import QMediaDevices
    except ImportError:
        _give_up(NO_LIBRARY)
    player = Player(QMediaDevices())
    Thread(target=player.listen, daemon=True).start()
    return application.exec()


if __name__ == "__main__":
    sys.exit(main())
