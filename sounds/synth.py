"""A small synthesiser. A sound is a list of samples; times are seconds and pitches are hertz."""

import math
import random
from collections.abc import Iterator
from itertools import accumulate, pairwise, repeat

RATE = 22050
FULL_SCALE = 32767

Sound = list[float]
Pitch = float | tuple[float, float]
"""A steady pitch, or a glide from one to another."""


def _count(seconds: float) -> int:
    return round(seconds * RATE)


def _glide(pitch: Pitch, count: int) -> Iterator[float]:
    """The pitch at each sample, in radians a sample."""
    if not isinstance(pitch, tuple):
        return repeat(math.tau / RATE * pitch, count)
    start, end = pitch
    return (math.tau / RATE * start * (end / start) ** (n / count) for n in range(count))


def _normal(sound: Sound) -> Sound:
    peak = max(map(abs, sound))
    return [sample / peak for sample in sound]


def tone(seconds: float, pitch: Pitch, *overtones: float) -> Sound:
    """A sine, with the strength of each harmonic from the second up."""
    phases = list(accumulate(_glide(pitch, _count(seconds))))
    sound = [math.sin(phase) for phase in phases]
    for harmonic, strength in enumerate(overtones, 2):
        sound = [
            sample + strength * math.sin(harmonic * phase)
            for sample, phase in zip(sound, phases, strict=True)
        ]
    return _normal(sound)


def noise(seconds: float, pitch: Pitch, width: float = 1.0, seed: int = 0) -> Sound:
    """A band of noise: a whistle at a width of 0.1, a roar at 1."""
    chance = random.Random(seed).random
    low = band = 0.0
    sound = []
    for step in _glide(pitch, _count(seconds)):  # A state-variable filter, stable to 3.5 kHz.
        low += step * band
        band += step * (chance() - 0.5 - low - width * band)
        sound.append(band)
    return _normal(sound)


def struck(sound: Sound, attack: float = 0.002) -> Sound:
    """Starts at once and dies away to nothing."""
    rise, count = _count(attack), len(sound)
    return [
        sample * (n / rise if n < rise else 1) * math.exp(-4 * n / count) * (1 - n / count)
        for n, sample in enumerate(sound)
    ]


def swell(sound: Sound, crest: float = 0.5) -> Sound:
    """Rises from nothing, is loudest that share of the way through, and sinks to nothing."""
    top, count = len(sound) * crest, len(sound)
    return [
        sample * math.sin(math.pi / 2 * (n / top if n < top else (count - n) / (count - top))) ** 2
        for n, sample in enumerate(sound)
    ]


def flutter(sound: Sound, rate: Pitch, depth: float = 1.0) -> Sound:
    phases = accumulate(_glide(rate, len(sound)))
    return [
        sample * (1 - depth * (1 + math.cos(phase)) / 2)
        for sample, phase in zip(sound, phases, strict=True)
    ]


def driven(sound: Sound, drive: float) -> Sound:
    """Overloaded. The harmonics let a laptop's speaker suggest a bass that it cannot play."""
    return _normal([math.tanh(sample * drive) for sample in _normal(sound)])


def mix(*parts: tuple[float, float, Sound]) -> Sound:
    """Each part is (when it starts, how strong it is, the sound)."""
    total = [0.0] * max(_count(start) + len(sound) for start, _, sound in parts)
    for start, strength, sound in parts:
        for n, sample in enumerate(sound, _count(start)):
            total[n] += strength * sample
    return _normal(total)


def hull(sound: Sound, tail: float = 0.3) -> Sound:
    """As heard inside a small steel room."""
    dry = sound + [0.0] * _count(tail)
    parts = [(0.0, 1.0, dry)]
    for bounce in (0.0231, 0.0313, 0.0419):
        delay, kept = _count(bounce), 0.01 ** (bounce / tail)
        wet = [0.0] * delay + dry[:-delay]
        for n in range(delay + 1, len(wet)):  # Averaging two samples dulls each echo.
            wet[n] += kept * (wet[n - delay] + wet[n - delay - 1]) / 2
        parts.append((0.0, 0.16, wet))
    return mix(*parts)


def looped(sound: Sound, overlap: float) -> Sound:
    """Noise whose end runs on into its start. It comes out shorter by the overlap."""
    count = _count(overlap)
    turns = (math.pi / 2 * n / count for n in range(count))
    seam = [
        head * math.sin(turn) + tail * math.cos(turn)
        for turn, head, tail in zip(turns, sound, sound[-count:], strict=False)
    ]
    return seam + sound[count:-count]


def trimmed(sound: Sound) -> Sound:
    """With no offset, and faded at both edges, so that it cannot click."""
    blocked = accumulate(
        (after - before for before, after in pairwise([0.0, *sound])),
        lambda held, change: 0.995 * held + change,
    )
    last, rise, fall = len(sound) - 1, _count(0.001), _count(0.01)
    return [sample * min(n / rise, (last - n) / fall, 1) for n, sample in enumerate(blocked)]


def quantised(sound: Sound, peak_db: float) -> list[int]:
    peak = FULL_SCALE * 10 ** (peak_db / 20)
    return [round(sample * peak) for sample in _normal(sound)]
