"""The pilot in the cockpit. Without the HUD, nothing here depends on the game's time (BB-6)."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.scenario import CAMERA, DOOR, VITALS
from blackbox.games.blackbox.script import prompts
from blackbox.games.blackbox.script.diagnostic import switch
from blackbox.games.blackbox.script.hatches import VERDICTS, hatch_key, panel_behind, short_name
from blackbox.games.blackbox.script.parts import (
    FIRST,
    Act,
    Bay,
    Calls,
    Cockpit,
    Cue,
    Hatch,
    Scene,
    Script,
    Tone,
)
from blackbox.games.blackbox.script.seat import ACT, NEWS_MS, Seat, lull, news
from blackbox.games.blackbox.signals import Mood
from blackbox.games.blackbox.view import SeenAttempt, SeenSubsystem

_ROLL_SAID_MS = 12_000
"""By now a roll has been said, and it settles into the cockpit, on its hatch."""


def script(seat: Seat) -> Script:
    view, repair = seat.view, seat.view.repair
    reachable = [each for each in view.subsystems if each.reachable]
    verdict = seat.attempt and seat.attempt.verdict
    in_use = [each for each in view.on if each == DOOR or _just_mended(seat, each)]
    topic = f"{len(view.attempts)} {repair and repair.subsystem} {verdict} {' '.join(in_use)}"
    topic += " quiet" if seat.friend_quiet else ""
    scene = Scene(
        "cockpit",
        tuple(_cues(seat)),
        _acts(seat),
        heading="Cockpit // Emergency light",
        hum=True,
        bay=_bay(seat),
        deck=prompts.deck(seat),
    )
    looks = {} if repair else {_look(each): _at_hatch(seat, scene, each) for each in reachable}
    if seat.attempt and not in_use:
        scene = replace(scene, bay=_dice(seat, seat.attempt), then=scene, then_ms=_ROLL_SAID_MS)
    return Script(
        {FIRST: scene, **looks},
        topic,
        "running",
        needed="Roll" if c.Roll() in view.offers and not seat.by_voice else "",
        cockpit=Cockpit(
            tuple(_hatch(seat, each, n) for n, each in enumerate(reachable)),
            panel=panel_behind(repair.subsystem) if repair else None,
            moods=get_args(Mood) if VITALS in view.on and not seat.by_voice else (),
            on_camera=_on_camera(seat) if CAMERA in view.on else "",
            lights=view.on,
        ),
        calls=_calls(seat),
        roll_prompt="Or type a roll of real dice" if c.Roll() in view.offers else "",
    )


def _just_mended(seat: Seat, subsystem_id: str) -> bool:
    return bool(seat.attempt and seat.attempt.subsystem == subsystem_id)


def _on_camera(seat: Seat) -> str:
    if seat.on_comms and seat.my_end.camera != "on":
        return "They can see your hands, but not your face."
    if seat.on_comms or seat.by_voice:
        return "They can see you."
    return "They can see you. Turn on your video, if you like."


def _cues(seat: Seat) -> Iterator[Cue]:
    view, repair = seat.view, seat.view.repair
    if repair and repair.stage == "diagnosed":
        yield Cue("Diagnostics are running. Roll, and say the number aloud.")
        return
    if repair and repair.stage == "due":
        yield Cue("The timer has run out. Ask them to run diagnostics.")
        return
    yield from (news(text, n * NEWS_MS) for n, text in enumerate(_news(seat), 1))
    has_a_clock = view.times is not None
    last_minute = "The last minute. Tell them what happens next, all the same."
    yield from lull(last_minute if has_a_clock else "")


def _news(seat: Seat) -> Iterator[str]:
    view, attempt = seat.view, seat.attempt
    if DOOR in view.on:
        yield "The door is open. If you go, you will not hear them again."
    elif attempt:
        yield from _after_the_roll(seat, attempt)
    elif not (view.repair or view.on):
        yield seat.first_word.text
        yield "Ask them how bad it is. Then choose a hatch."
    if view.repair and seat.friend_quiet:
        yield "Their screen is off, and it keeps the time. Ask them aloud to look at it."


def _after_the_roll(seat: Seat, attempt: SeenAttempt) -> Iterator[str]:
    """BB-11: a verdict is mostly only spoken, so the cue leaves it behind without a key."""
    if attempt.subsystem in seat.view.on:
        yield "It is on. Keep talking, or choose another hatch."
    elif attempt.verdict is None:
        yield f"Say it aloud: “{attempt.roll}”. They will tell you how it went."
        yield "Whatever they said, there are more hatches. Choose one, or keep talking."
    elif attempt.verdict == "failed":
        yield "It did not take. You can try it again, or try another."
    else:
        yield "It works. Only they can use it, so you will have to ask."


def _acts(seat: Seat) -> tuple[Act, ...]:
    working = seat.view.repair and seat.view.repair.stage != "diagnosed"
    return (
        *([Act("Hide panel", "blackbox.panel", errand="hide_panel")] if working else []),
        *seat.offer(c.AbortRepair(), "Abort", "blackbox.abort", hold=True),
        *_run(seat),
        *seat.offer(c.Roll(), "Roll", ACT),
    )


def _run(seat: Seat) -> tuple[Act, ...]:
    return seat.offer(c.LeaveCockpit(), "Run", "blackbox.leave", hold=True)


def _calls(seat: Seat) -> Calls | None:
    """For a mech who has only a voice."""
    view = seat.view
    acts = [*seat.offer(c.RunDiagnostics(), "“Running diagnostics”", "blackbox.report", hold=True)]
    for each in view.subsystems:
        if act := switch(seat, each.id):
            acts.append(replace(act, label=f"{short_name(each.name)}: {act.label}"))
    return Calls("When they say so", tuple(acts)) if acts else None


def _bay(seat: Seat) -> Bay:
    view, repair = seat.view, seat.view.repair
    if repair:
        name = view.subsystem(repair.subsystem).name
        if repair.stage == "diagnosed":
            return Bay("dice", f"Diagnostics // {name}", "--", hatch=repair.subsystem)
        return Bay(
            "panel", "Under repair", name, "Your hands know the work.", hatch=repair.subsystem
        )
    return Bay("dark")


def _dice(seat: Seat, attempt: SeenAttempt) -> Bay:
    verdict, tone = VERDICTS[attempt.verdict] if attempt.verdict else ("", "dim")
    name = seat.view.subsystem(attempt.subsystem).name
    return Bay("dice", f"Diagnostics // {name}", f"{attempt.roll:02}", verdict, tone)


def _look(subsystem: SeenSubsystem) -> str:
    return f"hatch {subsystem.id}"


def _at_hatch(seat: Seat, cockpit: Scene, subsystem: SeenSubsystem) -> Scene:
    """Looking at a hatch is not starting its repair."""
    start = seat.offer(c.StartRepair(subsystem.id), "Start the repair", ACT)
    cues: tuple[Cue, ...] = (
        news(f"Say “starting repairs”, and name it: {subsystem.name}."),
        Cue("Nothing has begun yet. Start the repair, or choose another hatch."),
    )
    if not start:
        cues = (Cue(f"{subsystem.name} is already working."),)
    if DOOR in seat.view.on:  # The player chose this scene, and may be in it as the door opens.
        cues = tuple(replace(cue, text=f"The door is open. {cue.text}") for cue in cues)
    return replace(
        cockpit,
        cues=cues,
        acts=_run(seat) + start,
        bay=Bay("hatch", "Service hatch", subsystem.name, subsystem.purpose, hatch=subsystem.id),
    )


def _hatch(seat: Seat, subsystem: SeenSubsystem, index: int) -> Hatch:
    view, detail = seat.view, subsystem.purpose
    lamp: Tone = "dim"
    if attempts := [each for each in view.attempts if each.subsystem == subsystem.id]:
        detail = f"you rolled {attempts[-1].roll}"
        if verdict := attempts[-1].verdict:
            word, lamp = VERDICTS[verdict]
            detail += f": {word}"
    if subsystem.id in view.on:
        detail, lamp = "it is open" if subsystem.id == DOOR else "it is on", "green"
    look = Act(subsystem.name, hatch_key(index), choose=_look(subsystem))
    return Hatch(subsystem.id, subsystem.name, detail, None if view.repair else look, lamp)
