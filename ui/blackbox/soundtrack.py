"""Which sounds a change of view makes. Made from the view alone, they can give nothing away."""

from collections.abc import Iterator

from blackbox.games.blackbox.scenario import DOOR, HUD
from blackbox.games.blackbox.view import View
from sounds.cues import Cue
from sounds.speaker import Speaker
from ui.blackbox.countdown import LAST_MINUTE
from ui.seats.seat import Seat

_DEPARTURES = {"ejected": Cue.SEAT, "ran": Cue.DOOR, "uploaded": Cue.UPLINK}


def cues_between(before: View, after: View) -> Iterator[Cue]:
    if after.phase == "ended":
        if after.outcome and not before.outcome:
            yield Cue.ZERO
        return
    if after.paused and not before.paused:
        yield Cue.PAUSE
    stages = [view.repair and view.repair.stage for view in (before, after)]
    if stages[0] != stages[1] and stages[1] in ("due", "diagnosed"):
        yield Cue.REPAIR_DUE if stages[1] == "due" else Cue.SWITCH
    if len(after.attempts) > len(before.attempts):
        yield Cue.ROLL
    for subsystem in set(before.on) ^ set(after.on):
        lit = subsystem == HUD and HUD in after.on
        yield Cue.HUD if lit else Cue.DOOR if subsystem == DOOR else Cue.SWITCH
    if (before.parting, before.departed) != (after.parting, after.departed):
        yield _DEPARTURES[after.departed or after.parting or ""]


class Soundtrack:
    def __init__(self, seat: Seat, speaker: Speaker) -> None:
        self._seat, self._speaker = seat, speaker
        self._view: View = seat.view
        self._linked = True
        self._left: int | None = None
        self._humming = False

    def follow(self, hum: bool) -> None:
        before, view, speaker = self._view, self._seat.view, self._speaker
        for cue in cues_between(before, view):
            if self._linked or cue is Cue.ZERO:  # What was missed while away is not played late.
                speaker.play(cue)
        self.keep_time()
        if hum != self._humming:
            speaker.prepare([Cue.ZERO])
            (speaker.loop if hum else speaker.stop)(Cue.HUM)
        self._view, self._humming = view, hum
        self._linked = self._seat.trouble is None

    def keep_time(self) -> None:
        view = self._seat.view
        before, self._left = self._left, self._seat.left(view.deadline, view.left_ms)
        if before is not None and self._left is not None and self._left <= LAST_MINUTE < before:
            self._speaker.play(Cue.LAST_MINUTE)
