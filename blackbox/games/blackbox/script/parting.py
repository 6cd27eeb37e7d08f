"""After one of them has left (BB-20). Neither is told what the other does next."""

from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.effects import EFFECTS
from blackbox.games.blackbox.scenario import UPLINK
from blackbox.games.blackbox.script.ending import last_words
from blackbox.games.blackbox.script.happenings import departure
from blackbox.games.blackbox.script.parts import FIRST, Cue, Scene, Script
from blackbox.games.blackbox.script.seat import Seat
from blackbox.games.blackbox.state import MECH, PILOT

# By seat, and by the last departure that it knows of. The others are among `prose.MOMENTS`.
_WORDS = {
    (MECH, "ran"): "They have gone out through the door. You cannot turn your head to watch.",
    (MECH, "uploaded"): "You are on your way home, at the speed of light, alone.",
    (PILOT, "uploaded"): "The voice has gone out of the walls. It is only a machine now.",
}

DEAD_LINE = "The line is dead."


def script(seat: Seat) -> Script:
    view = seat.view
    silence = "Tell them to keep silent until zero." if seat.by_voice else "Mute your call."
    if seat.on_comms:
        silence = DEAD_LINE
    run, upload = ("They run", "Upload") if seat.mech else ("Run", "They upload")
    how = view.departed or view.parting or ""
    scene = Scene(
        "parting",
        (Cue(f"{silence} Think about what you did not say.", "dim"),),
        seat.offer(c.LeaveCockpit(), run, "blackbox.leave", hold=True)
        + seat.offer(c.Activate(UPLINK), upload, EFFECTS[UPLINK].key[0], hold=True),
        dark=True,
        words=(_WORDS.get((seat.name, how)) or seat.worded(how),),
        picture=departure(seat, how).picture,
        clock=seat.mech,
        writing=True,
    )
    return Script({FIRST: scene}, "parted", "running", last_words=last_words(seat))
