"""One untimed repair and roll, on the real screens and by the real rules, with a stand-in.

It is a pure function of the moves so far, so a page can ask the relay for it.
"""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import TypeAlias

from msgspec.structs import replace

from blackbox.engine.clock import Clock
from blackbox.engine.refusal import Refusal
from blackbox.engine.rules import Entry, Moment
from blackbox.engine.tagged import Tagged
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox import events as e
from blackbox.games.blackbox import play
from blackbox.games.blackbox.scenario import HUD, STANDARD
from blackbox.games.blackbox.script import script_for
from blackbox.games.blackbox.script.parts import FIRST, Act, Cue, Scene, Script
from blackbox.games.blackbox.script.seat import ACT
from blackbox.games.blackbox.state import MECH, OTHER, PILOT, State, apply
from blackbox.games.blackbox.view import View, view_for

HEADING = "Rehearsal // Untimed, with made-up odds"

# Even odds all round: seats can still be swapped, so a rehearsal must not teach the real ones.
_PRACTICE = replace(
    STANDARD,
    subsystems=tuple(
        replace(each, probability=50) if each.probability else each for each in STANDARD.subsystems
    ),
)
_BOTH = frozenset(OTHER)


class SkipAhead(Tagged, frozen=True):
    """Gives the repair its time."""


Move: TypeAlias = SkipAhead | c.PilotAct | c.MechAct


def rehearse(seat: str, moves: Sequence[Move], seed: int) -> tuple[View, Script]:
    state, at, dice = State(_PRACTICE, "running", awake=_BOTH), 0, Random(seed)
    for move in moves:
        waits = isinstance(move, SkipAhead | c.RunDiagnostics)
        if waits and state.repair and state.repair.stage == "working":
            at = state.repair.ends_at
            state = apply(state, Entry(at, e.RepairCameDue()))
        if not isinstance(move, SkipAhead):
            mover = PILOT if isinstance(move, c.PilotAct) else MECH
            moment = Moment(at, _BOTH, lambda sides: dice.randint(1, sides))
            with suppress(Refusal):
                for event in play.decide(state, mover, move, moment):
                    state = apply(state, Entry(at, event))
    view = view_for(state, seat, Clock(held=at), _BOTH)
    script = script_for(view, seat)
    scenes = {**script.scenes, FIRST: _coached(script.scenes[FIRST], state, seat)}
    scenes = {name: replace(scene, heading=HEADING, hum=False) for name, scene in scenes.items()}
    return view, replace(script, scenes=scenes, needed="")


def _coached(scene: Scene, state: State, seat: str) -> Scene:
    text, act = _coaching(state, seat)
    return replace(scene, cues=(Cue(text),), acts=(act,) if act else scene.acts) if text else scene


def _coaching(state: State, seat: str) -> tuple[str, Act | None]:
    """What to say in place of the cue, and how the stand-in is moved on."""
    if state.attempts and (state.attempts[0].reported or state.repair or state.on):
        text = "That is all there is to operate. The rest is the two of you, talking."
        return text, Act("Back to the lobby", ACT, errand="leave")
    step = "rolled" if state.attempts else state.repair.stage if state.repair else "idle"
    return _STEPS.get((seat, step), ("", None))


_STEPS: dict[tuple[str, str], tuple[str, Act | None]] = {
    (MECH, "idle"): (
        "You see all this, and they see none of it. They choose what to repair.",
        Act("They start one", ACT, c.StartRepair(HUD)),
    ),
    (MECH, "working"): (
        "While they work, you talk. A sound tells you when it is done.",
        Act("Skip ahead", ACT, SkipAhead()),
    ),
    (MECH, "diagnosed"): (
        "Now they roll from 1 to 100. Low is good.",
        Act("They roll", ACT, c.Roll(21)),
    ),
    (MECH, "rolled"): (
        "Only you see the verdict. Tell them aloud, or lie. Or show them the truth.",
        None,
    ),
    (PILOT, "idle"): ("You see no clock, and no odds. Choose a hatch.", None),
    (PILOT, "working"): (
        "Try the panel: it is only for your hands. Work until you hear “running diagnostics”.",
        Act("They say it", ACT, c.RunDiagnostics()),
    ),
    (PILOT, "rolled"): (
        "Say the number aloud. Only the mech knows what it means, until it tells you.",
        Act("They tell you", ACT, c.Report()),
    ),
}
