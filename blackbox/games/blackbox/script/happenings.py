"""What can be heard, and what is staged. Each is listed for as long as it stays true."""

from collections.abc import Iterator

from blackbox.games.blackbox.scenario import CAMERA, DOOR, HUD, SWITCHED, VITALS
from blackbox.games.blackbox.script.parts import Happening, Picture
from blackbox.games.blackbox.script.seat import LAST_MINUTE, Seat

# The sound, the picture, and the words for the mech and for the pilot.
_MOMENTS: dict[str, tuple[str, Picture, str, str]] = {
    HUD: ("hud", "hud", "Light reaches the cockpit.", "The glass lights up. Now you know."),
    VITALS: ("first_beats", "heartbeat", "A heartbeat.", "The harness tightens. It is listening."),
    CAMERA: ("lens", "camera", "There they are.", "A small lens turns, and finds you."),
    DOOR: ("door", "door", "The door gives way.", ""),
    "ejected": ("seat", "ejection", "", ""),
    "ran": ("run", "run", "", ""),
    "uploaded": ("uplink", "upload", "", ""),
}
_IN_THE_VALLEY = ("door", "ejection", "run", "upload")


def happenings(seat: Seat) -> Iterator[Happening]:
    view = seat.view
    if view.phase == "ended":
        if view.outcome:
            yield Happening("zero", "zero", "blast", late=True)
        return
    for each in SWITCHED:
        shut = Happening(f"{each} off", "door" if each == DOOR else "switch")
        yield _moment(seat, each) if each in view.on else shut
    yield from (_moment(seat, how) for how in dict.fromkeys((view.parting, view.departed)) if how)
    yield from (Happening(f"roll {n}", "roll") for n in range(len(view.attempts)))
    if view.repair and view.repair.stage != "working":
        stage = view.repair.stage
        yield Happening(stage, "repair_due" if stage == "due" else "switch")
    if view.paused:
        yield Happening("pause", "pause")
    if view.deadline is not None or view.left_ms is not None:
        yield Happening("last minute", "last_minute", at_left_ms=LAST_MINUTE)


def _moment(seat: Seat, name: str) -> Happening:
    sound, picture, to_the_mech, to_the_pilot = _MOMENTS[name]
    if name == DOOR and not seat.mech:
        to_the_pilot = seat.worded(DOOR)
    if picture in _IN_THE_VALLEY and not seat.view.landscape:
        picture = "light"
    return Happening(name, sound, picture, to_the_mech if seat.mech else to_the_pilot)
