"""What can be heard, and what is staged. Each is listed for as long as it stays true."""

from collections.abc import Iterator

from blackbox.games.blackbox.effects import SWITCHES, Picture
from blackbox.games.blackbox.scenario import HUD
from blackbox.games.blackbox.script.parts import Happening
from blackbox.games.blackbox.script.seat import LAST_MINUTE, Seat

_SOUND_AND_PICTURE: dict[str, tuple[str, Picture]] = {
    "ejected": ("seat", "ejection"),
    "ran": ("run", "run"),
    "uploaded": ("uplink", "upload"),
}
_IN_THE_VALLEY = ("door", "ejection", "run", "upload")


def happenings(seat: Seat) -> Iterator[Happening]:
    view = seat.view
    if view.phase == "ended":
        if view.outcome:
            yield Happening("zero", "zero", "blast", late=True)
        return
    for id, switch in SWITCHES.items():
        if id in view.on:
            words = switch.to_mech if seat.mech else switch.to_pilot or seat.worded(id)
            yield _moment(seat, id, switch.sound, switch.picture, words)
        else:
            yield Happening(f"{id} off", switch.off_sound)
    for how in filter(None, dict.fromkeys((view.parting, view.departed))):
        yield departure(seat, how)
    yield from (Happening(f"roll {n}", "roll") for n in range(len(view.attempts)))
    if view.repair and view.repair.stage != "working":
        stage = view.repair.stage
        yield Happening(stage, "repair_due" if stage == "due" else "switch")
    if view.paused:
        yield Happening("pause", "pause")
    # The mech's microphone would carry this sound to a pilot who may not know the time (BB-6).
    overheard = seat.my_end.open and HUD not in view.on
    if (view.deadline is not None or view.left_ms is not None) and not overheard:
        yield Happening("last minute", "last_minute", at_left_ms=LAST_MINUTE)


def departure(seat: Seat, how: str) -> Happening:
    return _moment(seat, how, *_SOUND_AND_PICTURE[how])


def _moment(seat: Seat, id: str, sound: str, picture: Picture, words: str = "") -> Happening:
    no_valley = picture in _IN_THE_VALLEY and not seat.view.landscape
    return Happening(id, sound, "light" if no_valley else picture, words)
