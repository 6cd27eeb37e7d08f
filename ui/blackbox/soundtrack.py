"""Plays what the script says has happened."""

from blackbox.games.blackbox.script.parts import Happening
from sounds.cues import Cue
from sounds.speaker import Speaker
from ui.blackbox.stage import Stage
from ui.seats.seat import Seat


class Soundtrack:
    def __init__(self, stage: Stage, seat: Seat, speaker: Speaker) -> None:
        self._stage, self._seat, self._speaker = stage, seat, speaker
        self._linked = True
        self._humming = False

    def follow(self) -> list[Happening]:
        """Gives what it played, which leaves out what was missed while away."""
        prompt, speaker = self._stage.prompt, self._speaker
        news = [each for each in prompt.happenings if self._linked or each.late]
        for happening in news:
            speaker.play(Cue[happening.sound.upper()])
        if prompt.scene.hum != self._humming:
            speaker.prepare([Cue.ZERO])
            (speaker.loop if prompt.scene.hum else speaker.stop)(Cue.HUM)
        self._humming, self._linked = prompt.scene.hum, self._seat.trouble is None
        return news
