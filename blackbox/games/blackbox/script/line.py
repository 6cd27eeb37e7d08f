"""The call that the console carries: when it may be open, what cuts it, and what to say of it.

The line is open through the lobby, play and pauses. The parting cuts it, and so does zero. The
script only ever closes a microphone: opening one takes its owner's press.
"""

from collections.abc import Iterator

from blackbox.engine.line import Camera, Microphone, Trouble
from blackbox.games.blackbox.scenario import CAMERA
from blackbox.games.blackbox.script import voices
from blackbox.games.blackbox.script.parts import Control, Line, Tone
from blackbox.games.blackbox.script.seat import Seat

_ADDRESS = "A direct line tells each of you the other's network address."
_CAMERA = "If you allow the camera, it stays off until the mech has mended it and switches it on."
_KEEP_IN_SIGHT = "Keep the headset's page in sight: the camera's picture would come there."
_NO_OTHER_CALL = "Leave any other call now, or you will hear each other twice."

_NO_PATH = "Your two networks give no path for the line. Try other Wi-Fi, or mobile data."
_NEEDS_HTTPS = "The host can choose Far away, which gives an https invite."
_TROUBLES: dict[Trouble, tuple[str, str]] = {
    "insecure": (
        f"A browser gives no microphone to a plain http address. {_NEEDS_HTTPS}",
        f"Their browser gives no microphone to a plain http address. {_NEEDS_HTTPS}",
    ),
    "unsupported": (
        "This browser cannot make calls. If it is a chat program's own, press Move to my phone, "
        "and open that link in Safari, Chrome or Firefox.",
        "Their browser cannot make calls.",
    ),
    "no_microphone": ("No microphone was found.", "Their device has no microphone."),
    "refused": (
        "The microphone was refused. Allow it in the browser's settings for this page.",
        "Their browser was refused the microphone.",
    ),
    "busy": (
        "The microphone would not start. Another call may have it.",
        "Their microphone would not start.",
    ),
    "no_path": (_NO_PATH, _NO_PATH),
}
"""What is said to whoever has it, and to the other."""

_OPEN, _COVER = "Open comms", "Cover the camera"
_LIVE: tuple[Microphone, ...] = ("open", "muted")
_UNCOVERED: tuple[Camera, ...] = ("allowed", "on", "failed")
_MUTE_KEY, _COVER_KEY = "blackbox.microphone", "blackbox.cover"


def line(seat: Seat) -> Line | None:
    view = seat.view
    if view.line is None or (seat.by_voice and not seat.on_comms):
        return None
    game, shut = view.earlier_games + 1, _shut(seat)
    cut = "zero" if view.outcome else "parting" if view.parting else ""
    status, tone = _status(seat)
    return Line(
        game=game,
        status=status,
        tone=tone,
        note=_note(seat),
        controls=() if shut else tuple(_controls(seat)),
        mine=seat.my_end,
        in_full=not shut and (view.phase != "running" or view.paused),
        shut=shut,
        cut=cut and f"{cut} {game}",
        cuts_at=view.deadline,
        begun=view.phase != "lobby",
        over=view.phase == "ended",
        filming=_camera_on(seat) and not seat.mech,
        face=face_in_view(seat),
    )


def face_in_view(seat: Seat) -> bool:
    return seat.mech and _camera_on(seat) and seat.my_end.hears and seat.their_end.camera == "on"


def absence(seat: Seat) -> str:
    """In play, all that is said of the line."""
    if not seat.on_comms or seat.view.phase != "running":
        return ""
    if not seat.my_end.hears:
        return "no line"
    return "they are muted" if seat.their_end.microphone == "muted" else ""


def _camera_on(seat: Seat) -> bool:
    view = seat.view
    return CAMERA in view.on and view.phase == "running" and not (view.paused or view.parting)


def _shut(seat: Seat) -> bool:
    view = seat.view
    if view.phase == "ended":
        return bool(view.outcome) and not seat.afterword.unsealed
    return bool(view.parting) and not view.paused


def _status(seat: Seat) -> tuple[str, Tone]:
    mine, theirs = seat.my_end, seat.their_end
    if mine.declined and not theirs.open:
        return "You are using a call of your own.", "dim"
    if theirs.declined:
        return "They would rather use a call of your own.", "bone"
    for end, whose in ((mine, 0), (theirs, 1)):
        if end.trouble and (end.trouble != "no_path" or (mine.open and theirs.open)):
            return _TROUBLES[end.trouble][whose], "red"
    if mine.microphone == "asking":
        return "Allow the microphone, when the browser asks.", "amber"
    if not mine.open and theirs.open:
        return "They have opened comms, and are waiting for you.", "amber"
    if not mine.open and (seat.on_comms or mine.headset):
        return "Comms are closed.", "dim"
    if not mine.open:
        return "Talk through the console, or stay on a call of your own.", "bone"
    if not (theirs.open or mine.hears):
        return "Waiting for them to open comms.", "amber"
    if not mine.hears or (theirs.open and not theirs.hears):
        return "Connecting…", "amber"
    if "muted" in (mine.microphone, theirs.microphone):
        return "You are muted." if mine.microphone == "muted" else "They are muted.", "amber"
    return "You can hear each other.", "green"


def _note(seat: Seat) -> str:
    if seat.view.phase != "lobby" or seat.my_end.trouble or seat.my_end.declined:
        return ""
    if not seat.my_end.open:
        return _ADDRESS
    if recording := voices.note(seat):
        return recording
    if seat.mech and seat.my_end.headset:
        return _KEEP_IN_SIGHT
    return _CAMERA if _may_allow_camera(seat) else _NO_OTHER_CALL


def _may_allow_camera(seat: Seat) -> bool:
    view = seat.view
    has_one = any(each.id == CAMERA for each in view.subsystems)
    return view.phase == "lobby" and has_one and not seat.mech


def _controls(seat: Seat) -> Iterator[Control]:
    mine, theirs = seat.my_end, seat.their_end
    wanted = (seat.on_comms or theirs.open) and not mine.declined
    yield Control(_OPEN, "open", ("closed",), brief=_OPEN if wanted else "", lit=wanted)
    yield Control("Mute me", "mute", ("open",), key=_MUTE_KEY, brief="Mute")
    yield Control("Unmute me", "unmute", ("muted",), key=_MUTE_KEY, brief="Muted", alarm=True)
    if _may_allow_camera(seat):
        yield Control("Allow the camera", "uncover", _LIVE, ("covered",))
        yield Control("Camera allowed", "cover", _LIVE, _UNCOVERED, lit=True)
    elif CAMERA in seat.view.on and seat.view.phase == "running" and not seat.mech:
        yield Control("Uncover the camera", "uncover", _LIVE, ("covered",), _COVER_KEY, "Uncover")
        yield Control("Try the camera again", "uncover", _LIVE, ("failed",), _COVER_KEY, "Camera")
        yield Control(_COVER, "cover", _LIVE, ("allowed",), _COVER_KEY, "Cover")
        yield Control(_COVER, "cover", _LIVE, ("on",), _COVER_KEY, "● Cover", alarm=True)
    yield from voices.controls(seat)
    trying = mine.microphone != "closed" or seat.on_comms
    failing = mine.trouble or theirs.trouble or (trying and not mine.hears)
    if failing and not mine.declined and seat.view.phase != "ended":
        yield Control("Use our own call", "decline")
