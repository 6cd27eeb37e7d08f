"""One cue on one device.

QSoundEffect would be shorter, but on a busy machine Qt 6.12 can free a finished effect on the
audio thread, and the event loop then spins for ever on its dead socket notifier.
"""

import wave

from PySide6.QtCore import QDeadlineTimer, QIODevice, QTimer, QVariantAnimation
from PySide6.QtMultimedia import QAudioDevice, QAudioFormat, QAudioSink

from sounds.cues import Cue

FADE_MS = 800
FEED_MS = 500
BUFFER_MS = 2000
"""A stall of the window shorter than this leaves no gap."""
PERIODS = {Cue.HUM: 4096, Cue.HEARTBEAT: 2048}
"""Frames sent at a time, for cues that go on and on. Waking seldom makes them cheap."""
LINGER_MS = 2000
"""The stream outlasts its sound, for a slow output to finish and for a run of clicks to share."""


class Voice:
    def __init__(self, cue: Cue, device: QAudioDevice, gain: float) -> None:
        self.device = device
        self.failed = False
        form = QAudioFormat()
        form.setSampleFormat(QAudioFormat.SampleFormat.Int16)
        with wave.open(str(cue.path)) as file:
            form.setSampleRate(file.getframerate())
            form.setChannelCount(file.getnchannels())
            self._samples = file.readframes(file.getnframes())
        self._length_ms = form.durationForBytes(len(self._samples)) // 1000
        self._sink = QAudioSink(device, form)
        self._sink.setBufferSize(form.bytesForDuration(BUFFER_MS * 1000))
        if cue in PERIODS:
            self._sink.setNativePeriodFrameCount(PERIODS[cue])
        self._stream: QIODevice | None = None
        self._unsent = b""
        self._looping = False
        self._sounding = QDeadlineTimer(0)
        self._gain = gain
        self._level = 1.0
        self._feeder = QTimer(interval=FEED_MS)
        self._feeder.timeout.connect(self._feed)
        self._closer = QTimer(singleShot=True)
        self._closer.timeout.connect(self.close)
        self._fade = QVariantAnimation()
        self._fade.setDuration(FADE_MS)
        self._fade.valueChanged.connect(self._set_level)

    def play(self) -> None:
        if self._looping or not self._sounding.hasExpired() or not self._sink.bytesFree():
            self.close()
        self._fade.stop()
        self._start(1.0)
        self._sounding = QDeadlineTimer(self._length_ms)
        self._closer.start(self._length_ms + LINGER_MS)

    def loop(self) -> None:
        if not self._looping:
            self.close()
            self._looping = True
            self._start(0.0)
        self._closer.stop()
        self._fade_to(1.0)

    def stop(self) -> None:
        """Fades out, since a cut would click."""
        if self._stream is not None:
            self._fade_to(0.0)
            self._closer.start(2 * FADE_MS)

    def close(self) -> None:
        for timer in (self._fade, self._feeder, self._closer):
            timer.stop()
        if self._stream is not None:
            self._sink.reset()  # Or `stop` would play out the buffer.
            self._sink.stop()
        self._stream, self._looping = None, False

    def set_gain(self, gain: float) -> None:
        self._gain = gain
        self._set_level(self._level)

    def _start(self, level: float) -> None:
        self._set_level(level)
        if self._stream is None:
            self._stream = self._sink.start()
        self.failed = self._stream is None
        self._unsent = self._samples
        self._feeder.start()
        self._feed()

    def _feed(self) -> None:
        # A sink that has lost its device has no room, and its stream is gone.
        if self._stream is None or not (room := self._sink.bytesFree()):
            return
        if self._looping and len(self._unsent) < room:
            self._unsent += self._samples
        if self._unsent:
            self._unsent = self._unsent[max(self._stream.write(self._unsent[:room]), 0) :]

    def _fade_to(self, level: float) -> None:
        start = self._level
        self._fade.stop()
        self._fade.blockSignals(True)
        self._fade.setKeyValues([(0.0, start), (1.0, level)])
        self._fade.start()
        self._fade.blockSignals(False)

    def _set_level(self, level: float) -> None:
        self._level = level
        self._sink.setVolume(self._gain * level)
