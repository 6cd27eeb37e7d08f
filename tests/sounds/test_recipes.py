import math
import wave
from array import array
from itertools import pairwise

import pytest

from sounds.cues import Cue
from sounds.recipes import render
from sounds.synth import FULL_SCALE, RATE

ENDINGS = {Cue.ZERO, Cue.SKY_FALLS}
HANDS = {Cue.CLICK, Cue.PLUG, Cue.UNPLUG, Cue.DIAL, Cue.BREAKER, Cue.TRIP, Cue.SETTLE}


def shipped(cue):
    with wave.open(str(cue.path)) as file:
        assert file.getparams()[:3] == (1, 2, RATE)
        return array("h", file.readframes(file.getnframes()))


def level(samples):
    return 20 * math.log10(math.hypot(1, *samples) / math.sqrt(len(samples)) / FULL_SCALE)


def loudest(cue):
    """The level of the cue's loudest fifth of a second."""
    samples, window = shipped(cue), RATE // 5
    samples.extend([0] * window)
    starts = range(0, len(samples) - window, window // 2)
    return max(level(samples[start : start + window]) for start in starts)


@pytest.mark.parametrize("cue", Cue)
def test_the_file_is_what_the_recipe_makes(cue):
    """If this fails, run `python -m sounds`. Maths libraries differ by a step or two."""
    assert max(abs(a - b) for a, b in zip(shipped(cue), render(cue), strict=True)) <= 2


@pytest.mark.parametrize("cue", [cue for cue in Cue if cue is not Cue.HUM])
def test_a_cue_starts_and_ends_in_silence(cue):
    samples = shipped(cue)
    assert samples[0] == samples[-1] == 0
    assert max(map(abs, samples[-RATE // 1000 :])) < FULL_SCALE / 1000


def test_the_hum_has_no_seam():
    hum = shipped(Cue.HUM)
    across = hum[-2:] + hum[:2]

    def sharpest_bend(samples):
        slopes = [b - a for a, b in pairwise(samples)]
        return max(abs(b - a) for a, b in pairwise(slopes))

    assert sharpest_bend(across) <= sharpest_bend(hum)
    assert level(hum[: RATE // 4]) == pytest.approx(level(hum[-RATE // 4 :]), abs=1.5)


@pytest.mark.parametrize("cue", [cue for cue in Cue if cue not in ENDINGS])
def test_a_cue_is_audible_and_leaves_room_for_speech(cue):
    ceiling = -37 if cue is Cue.HUM else -30 if cue in HANDS else -19
    assert -55 < loudest(cue) < ceiling


def test_zero_is_at_once_far_louder_than_anything_else_in_its_game():
    zero = shipped(Cue.ZERO)
    others = max(loudest(cue) for cue in Cue if cue not in (Cue.ZERO, Cue.SKY_FALLS))
    assert level(zero[: RATE // 20]) > others + 9
    assert max(map(abs, zero)) < FULL_SCALE


def test_the_folder_holds_the_cues_and_stays_small():
    files = set(Cue.ZERO.path.parent.iterdir())
    assert files == {cue.path for cue in Cue}
    assert sum(file.stat().st_size for file in files) < 2_200_000
