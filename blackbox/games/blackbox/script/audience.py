"""How the players let an audience in, and shut it out. What it sees is in ../audience.py."""

from msgspec.structs import replace

from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.script.parts import FIRST, Act, Cue, Scene, Script
from blackbox.games.blackbox.script.seat import BACK, Seat

AUDIENCE = "audience"

_TERMS = (
    "Friends can watch by a private link, which the mech is given. They see the countdown, the "
    "odds and the repairs. They get no voices, camera or last words, and cannot play."
)
_SHUT_OUT = Act("Shut the audience out", send=c.ShutOutAudience(), hold=True)


def added_to(script: Script, seat: Seat) -> Script:
    """It is arranged in the lobby, and can be ended wherever nobody is in mid-scene."""
    audience, scenes = seat.view.audience, dict(script.scenes)
    if script.phase == "lobby" and not seat.view.mech_by_voice:
        scenes[FIRST] = replace(scenes[FIRST], extras=(*scenes[FIRST].extras, _way_in(seat)))
        scenes[AUDIENCE] = _scene(seat)
    elif audience.admitted:
        for name, scene in script.scenes.items():
            if scene.kind == "pause" or scene.reading:
                scenes[name] = replace(scene, extras=(*scene.extras, *_links(seat)[:1], _SHUT_OUT))
    watching = f"{audience.watching} watching" if audience.admitted else ""
    return replace(script, scenes=scenes, watching=watching)


def _way_in(seat: Seat) -> Act:
    audience = seat.view.audience
    if audience.admitted:
        return Act("The audience", choose=AUDIENCE)
    if seat.other in audience.agreed:
        return Act("They ask for an audience", choose=AUDIENCE, lit=True)
    return Act("An audience", choose=AUDIENCE)


def _scene(seat: Seat) -> Scene:
    cue, extras = _state_of_it(seat)
    back = Act("Back", BACK, choose=FIRST)
    return Scene(
        "ending", (Cue(cue, "dim"),), (back,), title="An audience", words=(_TERMS,), extras=extras
    )


def _state_of_it(seat: Seat) -> tuple[str, tuple[Act, ...]]:
    audience = seat.view.audience
    if audience.admitted:
        keep = "Keep the link from the pilot: it shows the clock."
        return keep if seat.mech else "The mech has the link.", (*_links(seat), _SHUT_OUT)
    agree = Act("Let an audience watch", send=c.AdmitAudience())
    refuse = Act("No audience", send=c.ShutOutAudience())
    if seat.by_voice:
        return "Ask them aloud first.", (agree,)
    if seat.name in audience.agreed:
        return f"You have agreed. Waiting for the {seat.other}.", (refuse,)
    if seat.other in audience.agreed:
        return "They would like one. You owe no reason for saying no.", (refuse, agree)
    return "It takes both of you, and either can shut them out.", (agree,)


def _links(seat: Seat) -> tuple[Act, ...]:
    audience = Act("Copy the audience's link", errand="audience_link", lit=True)
    stream = Act("Copy the link for streaming", errand="stream_link")
    return (audience, stream) if seat.view.audience.code else ()
