"""A child process that decodes a game's recorded voices, and plays them or hands them back.

Only this process loads FFmpeg, so a damaged recording or a lost output cannot end the window. It
is given a `Soundtrack` as one line of JSON, and then an `Order` to a line. `sounds.voices` runs it.
"""

import os
import signal
import sys
import time
from threading import Thread
from typing import NoReturn

from msgspec import json
from PySide6.QtCore import (
    QBuffer,
    QCoreApplication,
    QEventLoop,
    QLoggingCategory,
    QObject,
    QTimer,
    Signal,
)
from PySide6.QtMultimedia import QAudioDecoder, QAudioFormat, QAudioSink, QMediaDevices

from sounds.voices import RATE, Order, Report, Sound, Soundtrack, bytes_in

REPORT_MS = 200


def _format() -> QAudioFormat:
    form = QAudioFormat()
    form.setSampleFormat(QAudioFormat.SampleFormat.Int16)
    form.setSampleRate(RATE)
    form.setChannelCount(1)
    return form


def _open(data: bytes) -> QBuffer:
    buffer = QBuffer()
    buffer.setData(data)
    buffer.open(QBuffer.OpenModeFlag.ReadOnly)
    return buffer


def _decode(encoded: bytes) -> bytes:
    """As much as can be read: a crash cuts a clip off anywhere."""
    source, decoder, loop, samples = _open(encoded), QAudioDecoder(), QEventLoop(), bytearray()
    decoder.setAudioFormat(_format())
    decoder.setSourceDevice(source)
    decoder.bufferReady.connect(lambda: samples.extend(decoder.read().constData()))
    decoder.isDecodingChanged.connect(lambda decoding: None if decoding else loop.quit())
    decoder.start()
    if decoder.isDecoding():
        loop.exec()
    return bytes(samples)


def _track(sounds: list[Sound], length_ms: int) -> bytes:
    track = bytearray(bytes_in(length_ms))
    for each in sounds:
        heard = _decode(each.sound)[bytes_in(each.begins - each.at) : bytes_in(each.ends - each.at)]
        track[bytes_in(each.begins) : bytes_in(each.begins) + len(heard)] = heard
    return bytes(track)


class ClipPlayer(QObject):
    ordered = Signal(str)

    def __init__(self, tracks: list[bytes], device: str) -> None:
        super().__init__()
        outputs = {output.description(): output for output in QMediaDevices.audioOutputs()}
        output = outputs.get(device, QMediaDevices.defaultAudioOutput())
        # The system mixes them.
        self._sinks = [(QAudioSink(output, _format()), _open(track)) for track in tracks]
        self._order = Order()
        self._reporter = QTimer(self, interval=REPORT_MS)
        self._reporter.timeout.connect(self._report)
        self.ordered.connect(self._obey)
        self._report()

    def listen(self) -> NoReturn:
        for line in sys.stdin.buffer:
            self.ordered.emit(line.decode())
        os._exit(0)

    def _obey(self, line: str) -> None:
        self._order = order = json.decode(line, type=Order)
        self._reporter.stop()
        for sink, track in self._sinks:
            sink.reset()
            sink.stop()
            if order.play_from is not None:
                track.seek(bytes_in(order.play_from))
                sink.setVolume(order.gain)
                sink.start(track)
                self._reporter.start()

    def _report(self) -> None:
        played = self._sinks[0][0].processedUSecs() // 1000 if self._order.number else 0
        report = Report(self._order.number, played, time.monotonic())
        os.write(1, json.encode(report) + b"\n")


def main() -> int:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the window to answer.
    application = QCoreApplication()
    QLoggingCategory.setFilterRules("qt.multimedia.*=false")
    soundtrack = json.decode(sys.stdin.buffer.readline(), type=Soundtrack)
    tracks = [_track(sounds, soundtrack.length_ms) for sounds in soundtrack.tracks]
    if soundtrack.device is None:
        sys.stdout.buffer.writelines(tracks)
        return 0
    if not QMediaDevices.audioOutputs():
        return 1
    player = ClipPlayer(tracks, soundtrack.device)
    Thread(target=player.listen, daemon=True).start()
    return application.exec()


if __name__ == "__main__":
    sys.exit(main())
