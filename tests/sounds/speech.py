"""Where there is speech in a sound."""

import wave
from array import array

LOUD = 1500
BREATH_S = 1.0


def spoken_in(file):
    """When each utterance of a WAV file begins and ends, and the file's length. All in seconds."""
    with wave.open(file if hasattr(file, "read") else str(file)) as sound:
        rate, samples = sound.getframerate(), array("h", sound.readframes(sound.getnframes()))
    step = rate // 100
    loud = (n / rate for n in range(0, len(samples), step) if max(samples[n : n + step]) > LOUD)
    return utterances(loud), len(samples) / rate


def utterances(loud_times):
    spans = []
    for at in sorted(loud_times):
        if spans and at - spans[-1][1] < BREATH_S:
            spans[-1][1] = at
        else:
            spans.append([at, at])
    return spans
