"""Reads a window's announcements aloud, by the system's own speech, for play with closed eyes."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from ui.desktop.announcer import announcer
from ui.desktop.settings import settings

if TYPE_CHECKING:
    from PySide6.QtTextToSpeech import QTextToSpeech

ENGINE = ""
"""Qt's name for one. With none, it is the system's own."""
_SILENT = "mock"
"""Qt falls back on this engine, which only pretends."""
ECHO_MS = 300
"""The room rings for this long after the last word."""
NO_SPEECH = "This computer has no speech. On Linux, install speech-dispatcher."


class Narrator(QObject):
    busy_changed = Signal()
    failed = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__()
        self.busy = False
        """It is speaking, or has something to say."""
        self._window, self._held = window, False
        self._waiting: list[str] = []
        self._speech: QTextToSpeech | None = None
        self._echo = QTimer(self, singleShot=True, interval=ECHO_MS)
        self._echo.timeout.connect(lambda: self._set_busy(False))
        announcer.said.connect(self._say)
        announcer.interrupted.connect(self._stop)

    def hold(self, held: bool) -> None:
        """While it is held, as for a microphone that is not yet silent, nothing is begun."""
        self._held = held
        self._go_on()

    def _say(self, window: QWidget, text: str) -> None:
        if window is self._window and settings.speech:
            self._waiting.append(text)
            self._echo.stop()
            self._set_busy(True)
            self._go_on()

    def _stop(self, window: QWidget) -> None:
        if window is self._window and self.busy:
            self._waiting.clear()
            if self._speech:
                self._speech.stop()
            self._go_on()

    def _go_on(self) -> None:
        if not self.busy:
            return
        speech = self._speech = self._speech or self._start()
        if speech.state() == speech.State.Speaking:
            return
        if not self._waiting:
            if not self._echo.isActive():
                self._echo.start()
        elif speech.state() == speech.State.Error or speech.engine() == _SILENT != ENGINE:
            self._waiting.clear()
            self._speech, settings.speech, settings.headphones = None, False, False
            self._set_busy(False)
            self.failed.emit(NO_SPEECH)
        elif not self._held:
            text, self._waiting = " ".join(self._waiting), []
            speech.say(text)

    def _start(self) -> "QTextToSpeech":
        from PySide6.QtTextToSpeech import QTextToSpeech  # Few players need its libraries loaded.

        speech = QTextToSpeech(ENGINE, self)
        speech.stateChanged.connect(self._go_on)
        return speech

    def _set_busy(self, busy: bool) -> None:
        if busy != self.busy:
            self.busy = busy
            self.busy_changed.emit()
