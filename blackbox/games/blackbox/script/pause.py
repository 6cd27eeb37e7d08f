"""Time has stopped: because someone asked (BB-22), or because the line failed (BB-23)."""

from math import ceil

from msgspec.structs import replace

from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.script import voices
from blackbox.games.blackbox.script.parts import FIRST, Act, Cue, Scene, Script
from blackbox.games.blackbox.script.seat import ACT, BACK, Seat

_CAUSES = {
    "player": "Nobody owes a reason. Every timer has stopped.",
    "link": "The link dropped. {lost}",
    "line": "The line went dead. {lost}",
    "relay": "The computer that keeps the time stopped. {lost}",
    "disk": "The computer that keeps the game cannot save it. Free some space on its disk.",
}
_LEAVE = Act("Leave for now", errand="leave")


def during(play: Script, seat: Seat) -> Script:
    """The topic is kept, so that the prompts go on from where they were."""
    view = seat.view
    cue, acts = _cue(seat)
    words = [_cause(seat)]
    extras = [*seat.offer(c.PlayByVoice(), "Carry on by voice"), *voices.way_out(seat)]
    if seat.friend and not seat.friend.present:
        words.append("If they have lost their seat, they can open the invite and ask for it.")
    extras += (_LEAVE, Act("End the game", "blackbox.end", c.End(), hold=True))
    scene = replace(
        _holding(seat, Cue(cue), *words), acts=acts, extras=tuple(extras), invite=seat.friend_away
    )
    waited_for = view.waiting_for == (seat.name,) and not seat.by_voice
    needed = "They are ready to go on" if waited_for else "Paused"
    return replace(play, scenes={FIRST: scene}, paused=True, needed=needed)


def unlinked(seat: Seat) -> Scene:
    title, words = "Paused", "This screen has stopped. Tell the other player aloud."
    if seat.view.paused:
        words = _cause(seat)
    elif seat.view.parting:  # From here on, a lost link stops no clock.
        title = "No link"
        way = "Reach them some other way" if seat.on_comms else "Unmute your call"
        words = f"With no link, zero cannot reach you. {way}, and tell them."
    scene = _holding(seat, Cue("Waiting for the link.", "red"), words)
    return replace(scene, title=title, extras=(_LEAVE,))


def _holding(seat: Seat, cue: Cue, *words: str) -> Scene:
    heading = f"{seat.view.unit} // Holding"
    return Scene("pause", (cue,), heading=heading, title="Paused", words=words)


def _cause(seat: Seat) -> str:
    seconds = ceil(seat.view.lost_ms / 1000)
    lost = f"Up to {seconds} s of the countdown went by first." if seconds else "No time was lost."
    return _CAUSES[seat.view.pause_cause or "player"].format(lost=lost)


def _cue(seat: Seat) -> tuple[str, tuple[Act, ...]]:
    if seat.view.waiting_for == (seat.other,):
        text = f"You are ready. Play goes on when the {seat.other} is too."
        if seat.friend_quiet:
            text = "You are ready. Their screen is off: ask them aloud to go on."
        return text, (Act("Not yet", BACK, c.Pause()),)
    text = "Take as long as you need. Play goes on when you both agree."
    if seat.other not in seat.view.waiting_for and not seat.by_voice:
        text = f"The {seat.other} is ready to go on, whenever you are."
    return text, seat.offer(c.Resume(), "Go on", ACT)
