"""What the mech is cued to say. The software never says it for them."""

from blackbox.engine.clock import Millis
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.scenario import CAMERA, DOOR, HUD, SEAT, UPLINK, VITALS
from blackbox.games.blackbox.view import View
from ui.blackbox.countdown import LAST_MINUTE

_MEMORIES = (
    "Find out how they are. Decide how much to tell them.",
    "Tell them something you remember.",
    "Tell them about the first moment you knew them.",
    "Ask whether they remember it the way that you do.",
    "Tell them what you never had a reason to say.",
    "Tell them what you are grateful for.",
)

_WITHIN_REACH = {
    SEAT: "The seat will fire. They would live, and you could not speak again.",
    DOOR: "The door will open, if you open it.",
    UPLINK: "The uplink is ready. It has room for one of you.",
    HUD: "The HUD works. Switch it on, and they will know what you know.",
    CAMERA: "The camera works. You could see them.",
    VITALS: "The monitor works. You could feel their heart.",
}


def mech_cue(view: View, left: Millis) -> str:
    """The most pressing thing first."""
    assert view.times
    repair, attempt = view.repair, view.attempts[-1] if view.attempts else None
    if repair and repair.stage == "due":
        return "The repair is finished. Say “running diagnostics”."
    if repair and repair.stage == "diagnosed":
        return "Ask them to roll." if view.by_voice else "Wait for them to say the number."
    if attempt and not (
        repair or attempt.reported or HUD in view.on or attempt.subsystem in view.on
    ):
        verdict = "It worked" if attempt.verdict == "working" else "It failed"
        return f"They rolled {attempt.roll}. {verdict}. Tell them, when you can."
    if DOOR in view.on:
        if left < view.times.run_ms:
            return "The door is open, but it is too late to run. They may not know that."
        return "The door is open. Whether they go is up to them."
    for subsystem, line in _WITHIN_REACH.items():
        if c.Activate(subsystem) in view.offers and (not repair or subsystem in (SEAT, UPLINK)):
            return line
    if left <= LAST_MINUTE:
        return "The last minute. Say what must be said."
    if view.by_voice and HUD in view.on:
        return "Their HUD is on. Read them whatever they look at, truthfully."
    spent = 1 - left / view.times.countdown_ms
    return _MEMORIES[int(max(spent, 0) * len(_MEMORIES))]
