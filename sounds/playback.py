"""One cue on one device. Its times are seconds on the mixer's clock.

QSoundEffect would be shorter, but on a busy machine Qt 6.12 can free a finished effect on the
audio thread, and the event loop then spins for ever on its dead socket notifier.
"""

import wave
from math import inf

from PySide6.QtCore import QIODevice
from PySide6.QtMultimedia import QAudioDevice, QAudioFormat, QAudioSink

from sounds.cues import Cue

FADE_S = 0.8
FADE_STEP_S = 0.02
LINGER_S = 2.0
"""The stream outlasts its sound, for a slow output to finish and for a run of clicks to share."""
BLUR_S = 0.04
"""A repeat sooner than this is heard as the same sound, so it is not worth cutting that for."""
STALL_S = 1.5
PERIOD, HUM_PERIOD = 2048, 4096
"""Frames that the system holds. Fewer would start a click sooner, and wake us more often."""


class Playback:
    def __init__(self, cue: Cue, device: QAudioDevice, gain: float) -> None:
        self.failed = False
        form = QAudioFormat()
        form.setSampleFormat(QAudioFormat.SampleFormat.Int16)
        with wave.open(str(cue.path)) as file:
            form.setSampleRate(file.getframerate())
            form.setChannelCount(file.getnchannels())
            self._length = file.getnframes() / file.getframerate()
            self._samples = file.readframes(file.getnframes())
        self._sink = QAudioSink(device, form)
        self._sink.setBufferSize(2 * len(self._samples) + form.bytesForFrames(HUM_PERIOD))
        self._sink.setNativePeriodFrameCount(HUM_PERIOD if cue is Cue.HUM else PERIOD)
        self._stream: QIODevice | None = None
        self._looping = False
        self._began = self._closes = -inf
        self._gain = gain
        self._level = self._wanted = 1.0
        self._faded = 0.0
        """When the level was last moved."""
        self._played, self._advanced = 0, 0.0

    def play(self, now: float) -> None:
        if now < self._began + BLUR_S:
            return
        if self._looping or now < self._began + self._length or not self._sink.bytesFree():
            self.close()
        if stream := self._open(level=1.0):
            stream.write(self._samples)
        self._began, self._closes = now, now + self._length + LINGER_S

    def loop(self, now: float) -> None:
        if not self._looping:
            self.close()
            self._open(level=0.0)
        self._looping, self._wanted, self._faded, self._closes = True, 1.0, now, inf

    def stop(self, now: float) -> None:
        """Fades out, since a cut would click."""
        self._wanted, self._faded, self._closes = 0.0, now, now + 2 * FADE_S

    def close(self) -> None:
        if self._stream is not None:
            self._sink.reset()  # Or `stop` would play out the buffer.
            self._sink.stop()
        self._stream, self._looping = None, False

    def set_gain(self, gain: float) -> None:
        self._gain = gain
        self._sink.setVolume(gain * self._level)

    def tend(self, now: float) -> float:
        """Feeds, fades or closes the stream. Returns how long it can now be left."""
        if now >= self._closes:
            self.close()
        if self._stream is None:
            return inf
        if self._looping:
            self._watch(now)
        # A sink that has lost its device has no room, and its stream is gone.
        if self._looping and self._sink.bytesFree() >= len(self._samples):
            self._stream.write(self._samples)
        if self._level != self._wanted:
            most, self._faded = (now - self._faded) / FADE_S, now
            self._level = min(max(self._wanted, self._level - most), self._level + most)
            self.set_gain(self._gain)
            return FADE_STEP_S
        return min(self._closes - now, self._length / 2 if self._looping else inf)

    def _watch(self, now: float) -> None:
        """A stream whose server has died reports no error. It only stands still."""
        if (played := self._sink.processedUSecs()) != self._played or not played:
            self._played, self._advanced = played, now
        elif now > self._advanced + STALL_S:
            self.failed = True

    def _open(self, level: float) -> QIODevice | None:
        self._level = self._wanted = level
        self.set_gain(self._gain)
        if self._stream is None:
            self._stream = self._sink.start()
        self.failed = self._stream is None
        return self._stream
