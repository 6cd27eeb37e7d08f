"""From closed eyes to the first word (BB-3, BB-4). Only opening the eyes needs a key."""

from msgspec.structs import replace

from blackbox.games.blackbox.commands import Wake
from blackbox.games.blackbox.script.parts import FIRST, Act, Cue, Scene, Script
from blackbox.games.blackbox.script.seat import ACT, Seat

WAKING = "waking"
_LETTER_MS = 60
"""How long a slow reader takes over one letter of the passage."""
_PRINTING_MS = 5000
_DARING_MS = 12_000


def before(play: Script, seat: Seat) -> Script:
    """The script of play, with the silence and the waking in place of its scenes."""
    view, waking = seat.view, _waking(seat)
    if view.repair or view.attempts:  # The two are already talking, whatever keys they forgot.
        return replace(play, scenes={FIRST: waking, WAKING: waking}, topic=WAKING)
    return replace(play, scenes={FIRST: _silence(seat), WAKING: waking}, topic="silence")


def _silence(seat: Seat) -> Scene:
    text = "It has begun. Close your eyes, and be silent for as long as you need."
    acts = [Act("Open your eyes", ACT, choose=WAKING)]
    if seat.view.their_waking:
        text = "It has begun. Paste their waking into your chat, then close your eyes."
        acts.insert(0, Act("Copy their waking", copy=seat.view.their_waking))
    return Scene("silence", (Cue(text, "dim"),), tuple(acts), dark=True)


def _waking(seat: Seat) -> Scene:
    view = seat.view
    read_ms = max(len(view.passage) * _LETTER_MS, _PRINTING_MS)
    in_a_hurry = view.repair and view.repair.stage != "working"
    return Scene(
        "reboot" if seat.mech else "coming_to",
        (Cue("", "dim", until_ms=read_ms), seat.first_word),
        (Act("Skip" if seat.mech else "Look around", ACT, Wake()),),
        heading=f"{view.unit} // Rebooting" if seat.mech else "",
        dark=not seat.mech,
        hum=True,
        words=tuple(view.passage.split("\n\n")),
        lasts_ms=0 if in_a_hurry else read_ms + _DARING_MS,
    )
