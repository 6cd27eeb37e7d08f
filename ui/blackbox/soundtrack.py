"""Plays what the script says has happened."""

from sounds.cues import Cue
from sounds.speaker import Speaker
from ui.blackbox.stage import Stage
from ui.seats.seat import Seat


class Soundtrack:
    def __init__(self, stage: Stage, seat: Seat, speaker: Speaker) -> None:
        self._stage, self._seat, self._speaker = stage, seat, speaker
        self._linked = True
        self._humming = False

    def follow(self) -> None:
        prompt, speaker = self._stage.prompt, self._speaker
        for happening in prompt.happenings:
            if self._linked or happening.late:  # What was missed while away is not played.
                speaker.play(Cue[happening.sound.upper()])
        if prompt.scene.hum != self._humming:
            speaker.prepare([Cue.ZERO])
            (speaker.loop if prompt.scene.hum else speaker.stop)(Cue.HUM)
        self._humming, self._linked = prompt.scene.hum, self._seat.trouble is None
