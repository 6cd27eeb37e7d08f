"""Renders every recipe into sounds/wav/."""

import wave
from array import array

from sounds.cues import Cue
from sounds.recipes import render
from sounds.synth import RATE


def main() -> None:
    for cue in Cue:
        with wave.open(str(cue.path), "wb") as file:
            file.setnchannels(1)
            file.setsampwidth(2)
            file.setframerate(RATE)
            file.writeframes(array("h", render(cue)).tobytes())


if __name__ == "__main__":
    main()
