"""What each subsystem does once it works, and all that is said and played of it (BB-13 to BB-19).

To give a subsystem an effect, add its record to `EFFECTS`. Its switch, key, cues, moment and lines
in the recording follow from that.
"""

from typing import Literal, NamedTuple, TypeAlias

from blackbox.games.blackbox.events import Event, MechUploaded, PilotEjected
from blackbox.games.blackbox.scenario import CAMERA, DOOR, HUD, SEAT, UPLINK, VITALS

PanelKind: TypeAlias = Literal["cables", "dials", "breakers"]
Picture: TypeAlias = Literal[
    "hud", "heartbeat", "camera", "door", "ejection", "run", "upload", "light", "blast"
]


class Switch(NamedTuple):
    """An effect that lasts until the mech turns it off."""

    sound: str
    picture: Picture
    to_mech: str
    to_pilot: str
    """Empty if a scenario can reword it. It is then the passage `pilot_` and the subsystem's id."""
    recorded_on: str
    recorded_off: str
    mark: str
    """Its word on the keepsake's line."""
    by_voice: str = ""
    """The mech's cue, where the pilot has no screen."""
    lit_label: str = "ON"
    off_sound: str = "switch"


class Effect(NamedTuple):
    key: tuple[str, str, str]
    """Its name in the settings, its usual letter, and what it does."""
    panel: tuple[PanelKind, str]
    """The kind and the title of the one behind its hatch."""
    ready: str
    """The mech's cue once it works."""
    label: str = "Turn on"
    switch: Switch | None = None
    parting: Event | None = None
    """What it causes, once and for all, in place of a switch."""


# Where several are ready, the mech is cued for the last.
EFFECTS = {
    CAMERA: Effect(
        key=("blackbox.camera", "C", "camera on or off"),
        panel=("cables", "CAMERA FEED // PATCH BAY"),
        ready="The camera works. You could see them.",
        switch=Switch(
            sound="lens",
            picture="camera",
            to_mech="There they are.",
            to_pilot="A small lens turns, and finds you.",
            recorded_on="The camera comes on. The mech can see the pilot.",
            recorded_off="The mech turns off the camera.",
            mark="camera",
            by_voice="You can see them now. Ask what you see.",
        ),
    ),
    HUD: Effect(
        key=("blackbox.hud", "H", "HUD on or off"),
        panel=("dials", "HUD PROJECTOR // SWEEP TRIM"),
        ready="The HUD works. Switch it on, and they will know what you know.",
        switch=Switch(
            sound="hud",
            picture="hud",
            to_mech="Light reaches the cockpit.",
            to_pilot="The glass lights up. Now you know.",
            recorded_on="The HUD comes on. The pilot can know the countdown and the odds.",
            recorded_off="The mech puts out the HUD.",
            mark="HUD",
            by_voice="Their HUD is on. Read them whatever they look at, truthfully.",
        ),
    ),
    VITALS: Effect(
        key=("blackbox.vitals", "V", "monitor on or off"),
        panel=("breakers", "HARNESS SENSORS // ISOLATORS"),
        ready="The monitor works. You could feel their heart.",
        switch=Switch(
            sound="first_beats",
            picture="heartbeat",
            to_mech="A heartbeat.",
            to_pilot="The harness tightens. It is listening.",
            recorded_on="The monitor comes on, and finds a pulse.",
            recorded_off="The mech turns off the monitor.",
            mark="heartbeat",
            by_voice="You can feel their heart now. Ask how it beats.",
        ),
    ),
    UPLINK: Effect(
        key=("blackbox.upload", "U", "upload yourself"),
        panel=("dials", "UPLINK DISH // CARRIER LOCK"),
        ready="The uplink is ready. It has room for one of you.",
        label="Upload",
        parting=MechUploaded(),
    ),
    DOOR: Effect(
        key=("blackbox.door", "D", "open or shut the door"),
        panel=("breakers", "DOOR RAMS // POWER BUS"),
        ready="The door will open, if you open it.",
        label="Open it",
        switch=Switch(
            sound="door",
            picture="door",
            to_mech="The door gives way.",
            to_pilot="",
            recorded_on="The mech opens the door.",
            recorded_off="The mech shuts the door.",
            mark="door",
            lit_label="OPEN",
            off_sound="door",
        ),
    ),
    SEAT: Effect(
        key=("blackbox.eject", "E", "eject the pilot"),
        panel=("cables", "SEAT CHARGE // FIRING LOOM"),
        ready="The seat will fire. They would live, and you could not speak again.",
        label="Eject",
        parting=PilotEjected(),
    ),
}
SWITCHES = {id: effect.switch for id, effect in EFFECTS.items() if effect.switch}
