"""Before the dark: who is here, who is who, and all that a newcomer needs to know (BB-1)."""

from blackbox.engine.seats import FreeSeat, TakeSeat
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.prose import CREDIT, spoken
from blackbox.games.blackbox.scenario import DOOR, STANDARD
from blackbox.games.blackbox.scenario_file import LARGEST_SENT
from blackbox.games.blackbox.scenarios import shipped
from blackbox.games.blackbox.script import earlier
from blackbox.games.blackbox.script.parts import (
    FIRST,
    Act,
    Choice,
    Cue,
    Lobby,
    Picker,
    Scene,
    Script,
)
from blackbox.games.blackbox.script.seat import ACT, Seat


def script(seat: Seat) -> Script:
    view = seat.view
    cue, acts = _cue(seat)
    keepsake = [
        Act("The last game's keepsake", errand="keepsake", game=last.number)
        for last in view.games[-1:]
    ]
    scene = Scene(
        "lobby",
        (Cue(cue),),
        acts,
        heading=f"{view.unit} // Before the dark",
        words=tuple(view.passage.split("\n\n")),
        extras=(*keepsake, *earlier.way_in(seat)),
        invite=True,
    )
    scenes = {FIRST: scene, **earlier.scenes(seat, back=FIRST)}
    return Script(scenes, "lobby", "lobby", needed=_needed(seat), lobby=_lobby(seat))


def _cue(seat: Seat) -> tuple[str, tuple[Act, ...]]:
    view = seat.view
    if seat.name in view.waiting_for:
        swap = "Only one of you asked to swap, so you keep your seats. " if view.lone_swap else ""
        # The cue is pinned with its button, so nobody is ready without these in view (BB-22).
        return swap + _safety(seat), (Act("I am ready", ACT, c.Ready()),)
    not_yet = seat.offer(c.NotReady(), "Not yet")
    if view.waiting_for and seat.friend_quiet:
        return "You are ready. Their screen is off: ask them aloud whether they are.", not_yet
    if view.waiting_for:
        return f"You are ready. Waiting for the {seat.other}.", not_yet
    if begin := seat.offer(c.Start(), "Begin", ACT):
        return "Lights out. Tell them to close their eyes, then begin.", not_yet + begin
    if seat.friend_quiet:
        return "Lights out. Their screen is off: ask them aloud to begin.", not_yet
    return "Lights out. Close your eyes: the mech will begin.", not_yet


def _safety(seat: Seat) -> str:
    warnings = seat.view.content_warnings
    return f"Content warnings: {warnings}. You can pause at any time, and owe no reason."


def _needed(seat: Seat) -> str:
    if seat.by_voice:
        return ""
    if seat.view.waiting_for == (seat.name,):
        return "They are ready"
    return "Ready to begin" if c.Start() in seat.view.offers else ""


def _lobby(seat: Seat) -> Lobby:
    view, friend = seat.view, seat.friend
    assert view.times
    countdown, repair, run = map(
        spoken, (view.times.countdown_ms, view.times.repair_ms, view.times.run_ms)
    )
    alone = c.PlayByVoice() if seat.mech else c.MechByVoice()
    by_voice = () if friend else seat.offer(alone, "Play by voice alone")
    briefing = Act(f"Copy the {seat.other}'s briefing", copy=view.briefing, lit=True)
    free = Act("Free their seat", send=FreeSeat(seat.other), hold=True)
    untitled = "custom" if view.custom else "standard"
    has_door = any(each.id == DOOR for each in view.subsystems)
    on_foot = f", running clear {run}" if has_door else ""
    return Lobby(
        role=f"You are the {seat.name}",
        preparation=(
            "Sit alone, somewhere dark and cramped. Invent their name, and keep it secret.",
            f"The blast comes in {countdown}. A repair takes {repair}{on_foot}. "
            "Its panel changes no odds.",
        ),
        warnings="" if seat.name in view.waiting_for else _safety(seat),
        credit=CREDIT,
        name=view.calls_other,
        company=f"Your {seat.other}",
        presence=_presence(seat),
        here=bool(friend and friend.present),
        acts=(
            *by_voice,
            *([briefing] if view.briefing else []),
            *([free] if view.may_free else []),
        ),
        swap=Act("Swap seats", send=TakeSeat(seat.other)),
        by_voice=by_voice[0] if by_voice else None,
        scenario=untitled if view.title == STANDARD.title else view.title,
        picker=_picker(seat),
    )


def _picker(seat: Seat) -> Picker:
    choices = (
        Choice(
            Act(each.title, send=c.ChooseScenario(id), lit=id == seat.view.shipped),
            spoken(each.countdown),
            each.pitch or "The author's own times and odds. Play this first.",
        )
        for id, each in shipped().items()
    )
    note = "It is for both of you. Whoever has read a scenario's file had better play the mech."
    return Picker(tuple(choices), note, LARGEST_SENT, editor=seat.mech)


def _presence(seat: Seat) -> str:
    friend = seat.friend
    if friend and friend.present:
        return f"{friend.name or 'Your friend'} is here{', and ready' if friend.ready else ''}."
    if seat.by_voice:
        unread = "" if seat.mech else " It holds the odds, so paste it without reading."
        return f"They play by voice, and you enter their calls. Send them the briefing.{unread}"
    return "They were here, but their link is down." if friend else "Nobody is here yet."
