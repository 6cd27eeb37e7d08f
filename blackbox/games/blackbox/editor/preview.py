"""What a seat would see of a scenario: a few scripts, each leading to the next."""

from msgspec.structs import replace

from blackbox.engine.clock import Clock
from blackbox.games.blackbox.rehearsal import SkipAhead
from blackbox.games.blackbox.scenario import Scenario
from blackbox.games.blackbox.scenarios import content_warnings
from blackbox.games.blackbox.script import script_for
from blackbox.games.blackbox.script.parts import FIRST, Act, Cue, Scene, Script
from blackbox.games.blackbox.script.seat import ACT
from blackbox.games.blackbox.script.waking import WAKING
from blackbox.games.blackbox.state import OTHER, State
from blackbox.games.blackbox.view import View, view_for

_NEXT = Act("Next", ACT, SkipAhead())
_BOTH = frozenset(OTHER)


def preview(scenario: Scenario, seat: str) -> tuple[View, tuple[Script, ...]]:
    asleep = State(scenario, "running", players=dict.fromkeys(_BOTH, ""))
    waking = script_for(view_for(asleep, seat, Clock(), _BOTH), seat)
    view = view_for(replace(asleep, awake=_BOTH), seat, Clock(), _BOTH)
    warnings = f"Content warnings: {content_warnings(scenario)}."
    scripts = (
        _reading(
            scenario.passage(f"{seat}_introduction"), "They read this in the lobby.", warnings
        ),
        replace(waking, scenes={FIRST: waking.scenes[WAKING]}),
        script_for(view, seat),
    )
    ending = _reading(scenario.passage("ending_lost_lost"), "The ending, if neither gets out.")
    back = Act("Back to the editor", ACT, errand="leave")
    return view, (*(_with_only(_NEXT, each) for each in scripts), _with_only(back, ending))


def _reading(passage: str, cue: str, small_print: str = "") -> Script:
    scene = Scene("ending", (Cue(cue),), words=tuple(passage.split("\n\n")), credit=small_print)
    return Script({FIRST: scene}, cue, "running")


def _with_only(act: Act, script: Script) -> Script:
    scenes = {
        name: replace(scene, acts=(act,), hum=False, lasts_ms=None)
        for name, scene in script.scenes.items()
    }
    return replace(script, scenes=scenes, happenings=())
