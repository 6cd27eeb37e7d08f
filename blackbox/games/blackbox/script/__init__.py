"""What a seat is shown, cued to say and made to hear: a pure function of its view.

The window and the page both draw this, and decide nothing. Being made from the view, it cannot
leak what the view withholds. What changes with time is a schedule, which a `Prompter` follows.
"""

from msgspec.structs import replace

from blackbox.games.blackbox.script import (
    audience,
    cockpit,
    console,
    ending,
    line,
    lobby,
    parting,
    pause,
    voices,
    waking,
)
from blackbox.games.blackbox.script.diagnostic import diagnostic
from blackbox.games.blackbox.script.happenings import happenings
from blackbox.games.blackbox.script.parts import UNLINKED, Headset, Listing, RepairTimer, Script
from blackbox.games.blackbox.script.seat import Seat
from blackbox.games.blackbox.view import View


def script_for(view: View, seat_name: str) -> Script:
    seat = Seat(seat_name, view)
    if view.phase == "running":
        script = _in_play(seat)
    else:
        script = lobby.script(seat) if view.phase == "lobby" else ending.script(seat)
    listing = None if view.phase == "ended" else _listing(seat)
    return replace(
        audience.added_to(script, seat),
        happenings=tuple(happenings(seat)),
        absence=_absence(seat),
        listing=listing,
        line=line.line(seat),
        voices=voices.voices(seat),
    )


def headset_for(view: View, seat_name: str) -> Headset:
    seat = Seat(seat_name, view)
    call = line.line(seat)
    errands = tuple(each for each in call.controls if each.errand) if call else ()
    return Headset(call and replace(call, controls=errands), voices.voices(seat))


def _in_play(seat: Seat) -> Script:
    view = seat.view
    if view.parting:
        script = parting.script(seat)
    else:
        script = console.script(seat) if seat.mech else cockpit.script(seat)
        if not view.awake:
            script = waking.before(script, seat)
    if view.paused:
        script = pause.during(script, seat)
    return replace(
        script,
        scenes={**script.scenes, UNLINKED: pause.unlinked(seat)},
        deadline=view.deadline,
        left_ms=view.left_ms,
        repair=repair_timer(view),
        diagnostic=tuple(diagnostic(seat)),
    )


def repair_timer(view: View) -> RepairTimer | None:
    if not (view.times and view.repair and view.repair.stage == "working"):
        return None
    # Not `spare_ms`, which a pilot with the HUD is not sent.
    blast, finish = (timer.deadline or timer.left_ms or 0 for timer in (view, view.repair))
    return RepairTimer(blast - finish, view.times.repair_ms)


def _listing(seat: Seat) -> Listing:
    friend = [f"{seat.friend.name} as the {seat.other}"] if seat.friend and seat.friend.name else []
    return Listing((f"You as the {seat.name}", *friend))


def _absence(seat: Seat) -> str:
    if seat.view.parting or seat.friend is None:
        return ""
    if seat.friend_quiet:
        return "their screen is off"
    return f"{seat.other} away" if seat.friend_away else line.absence(seat)
