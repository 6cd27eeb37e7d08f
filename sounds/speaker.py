"""Plays cues. With no audio library or device, the game goes on in silence."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QLoggingCategory, QtMsgType

from sounds.cues import Cue

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QAudioDevice, QMediaDevices

    from sounds.deck import Deck


def _open_audio() -> QMediaDevices | None:
    try:
        from PySide6.QtMultimedia import QMediaDevices
    except ImportError:
        return None
    # On first use Qt loads FFmpeg, which WAV files don't need and no setting turns off.
    # So it finds no plugins just then, and its warning about that goes unprinted.
    paths, log = QCoreApplication.libraryPaths(), QLoggingCategory.defaultCategory()
    QCoreApplication.setLibraryPaths([])
    log.setEnabled(QtMsgType.QtWarningMsg, False)
    QMediaDevices.audioOutputs()
    log.setEnabled(QtMsgType.QtWarningMsg, True)
    QCoreApplication.setLibraryPaths(paths)
    return QMediaDevices()


class Speaker:
    """Loads nothing until something is to be heard."""

    def __init__(self) -> None:
        self._volume = 100
        self._muted = False
        self._device = ""
        self._deck: Deck | None = None
        self._prepared: set[Cue] = set()
        self._loops: set[Cue] = set()

    def play(self, cue: Cue) -> None:
        if deck := self._open_deck():
            deck.play(cue)

    def loop(self, cue: Cue) -> None:
        self._loops.add(cue)
        if deck := self._open_deck():
            deck.loop(cue)

    def stop(self, cue: Cue) -> None:
        self._loops.discard(cue)
        if self._deck:
            self._deck.stop(cue)

    def stop_all(self) -> None:
        for cue in Cue:
            self.stop(cue)

    def prepare(self, cues: Iterable[Cue]) -> None:
        """Loads cues that must not be late."""
        for cue in cues:
            self._prepared.add(cue)
            if deck := self._open_deck():
                deck.prepare(cue)

    def configure(self, volume: int, muted: bool, device: str) -> None:
        """The volume is 0-100. The device is one of `devices()`, or else the system's default."""
        self._volume, self._muted, self._device = min(max(volume, 0), 100), muted, device
        self._refresh()

    def devices(self) -> list[str]:
        return list(self._outputs())

    def trouble(self) -> str | None:
        """Why nothing can be heard, if that is so."""
        if self._audio is None:
            return "A sound library is missing: on Linux, install libpulse0, libva2 and libva-drm2."
        if not self._outputs():
            return "No speakers or headphones were found."
        if self._muted:
            return "The sound is muted."
        if self._volume == 0:
            return "The volume is at zero."
        if self._deck and self._deck.has_failed():
            return "A sound could not be played on this output."
        return None

    @cached_property
    def _audio(self) -> QMediaDevices | None:
        if audio := _open_audio():
            audio.audioOutputsChanged.connect(self._refresh)
        return audio

    @property
    def _gain(self) -> float:
        return 0 if self._muted else (self._volume / 100) ** 2  # Even steps, to the ear.

    def _outputs(self) -> dict[str, QAudioDevice]:
        found = self._audio.audioOutputs() if self._audio else []
        return {output.description(): output for output in found}

    def _output(self) -> QAudioDevice | None:
        if self._audio is None or not (outputs := self._outputs()):
            return None
        return outputs.get(self._device, self._audio.defaultAudioOutput())

    def _open_deck(self) -> Deck | None:
        if self._deck is None and self._gain and (output := self._output()):
            from sounds.deck import Deck

            self._deck = Deck(output, self._gain)
        return self._deck

    def _refresh(self) -> None:
        """Brings what is loaded and looping into line with the settings and the devices."""
        if self._deck and self._gain and self._deck.device == self._output():
            self._deck.set_gain(self._gain)
        elif self._deck:
            self._deck.close()
            self._deck = None
        self.prepare(list(self._prepared))
        for cue in list(self._loops):
            self.loop(cue)
