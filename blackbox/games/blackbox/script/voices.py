"""The recording of the two voices: who has agreed, when it runs, and what must be erased.

It is made by the page that carries each seat's call, and no relay ever holds any of it.
"""

from collections.abc import Iterator

from blackbox.engine.line import StoreTrouble
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.script.parts import Act, Control, Take, Voices
from blackbox.games.blackbox.script.seat import Seat
from blackbox.games.blackbox.tape import tape_name
from blackbox.games.blackbox.view import SeenVoices

_KEEP_THEM = (
    "Only your two devices have your voices, and a browser may clear them: save the keepsake."
)
_WHAT_IS_KEPT = "Each device keeps both voices, from Begin to zero. Either of you can erase them."
_TROUBLES: dict[StoreTrouble, tuple[str, str]] = {
    "full": (
        "This browser has no room for your voices. Free some space, or only they will have them.",
        "Their browser has no room for your voices, so only you will have them.",
    ),
    "blocked": (
        "This browser's storage is blocked, so it cannot keep your voices. Only they can.",
        "Their browser's storage is blocked, so only you will have your voices.",
    ),
}
"""What is said to whoever has it, and to the other."""


def voices(seat: Seat) -> Voices | None:
    seen, running = seat.view.voices, seat.view.phase == "running"
    if seen is None:
        return None
    tape = tape_name(seen.played) if seen.played else ""
    return Voices(
        agreed=len(seen.agreed) if tape or seat.view.phase == "lobby" else 0,
        tape=tape,
        light=bool(tape) and running and not seat.view.paused,
        take=None if seen.since is None else Take(seat.name, seat.other, seen.run, seen.since),
        erase=tuple(map(tape_name, seen.withdrawn)),
    )


def controls(seat: Seat) -> Iterator[Control]:
    if seat.view.phase != "lobby" or seat.by_voice:
        return
    agreed = _seen(seat).agreed
    if seat.name in agreed:
        yield Control("Do not record", send=c.WithdrawVoices())
    else:
        yield Control(
            "Record our voices", None, ("open", "muted"), send=c.RecordVoices(), lit=bool(agreed)
        )


def note(seat: Seat) -> str:
    """For the lobby, once either has asked."""
    agreed = _seen(seat).agreed
    if not agreed:
        return ""
    if seat.my_end.store:
        return _TROUBLES[seat.my_end.store][0]
    if seat.name not in agreed:
        return f"They would like to record this game. {_WHAT_IS_KEPT}"
    if seat.their_end.store:
        return _TROUBLES[seat.their_end.store][1]
    if seat.other not in agreed:
        return f"Nothing is recorded unless they agree too. {_WHAT_IS_KEPT}"
    return f"This game will be recorded. {_WHAT_IS_KEPT}"


def way_out(seat: Seat) -> tuple[Act, ...]:
    erase = Act("Erase our voices", send=c.WithdrawVoices(), hold=True, tone="red")
    return (erase,) if _seen(seat).played else ()


def for_a_podcast(seat: Seat) -> tuple[Act, ...]:
    act = Act("Save for a podcast", errand="podcast", game=seat.view.earlier_games + 1)
    return (act,) if _seen(seat).played else ()


def at_the_ending(seat: Seat) -> tuple[str, ...]:
    seen = _seen(seat)
    if seen.erased and seat.friend_away:
        return ("Your voices are erased here, and on their device once it has opened this room.",)
    if seen.erased:
        return ("Your voices have been erased.",)
    return (_KEEP_THEM,) if seen.played else ()


def _seen(seat: Seat) -> SeenVoices:
    return seat.view.voices or SeenVoices()
