"""What both seats' scripts say of a hatch."""

import zlib

from blackbox.games.blackbox.scenario import CAMERA, DOOR, HUD, SEAT, UPLINK, VITALS
from blackbox.games.blackbox.script.parts import Panel, Tone

VERDICTS: dict[str, tuple[str, Tone]] = {
    "working": ("WORKING", "green"),
    "failed": ("FAILED", "red"),
}

_PANELS = {
    CAMERA: Panel("cables", "CAMERA FEED // PATCH BAY"),
    HUD: Panel("dials", "HUD PROJECTOR // SWEEP TRIM"),
    SEAT: Panel("cables", "SEAT CHARGE // FIRING LOOM"),
    DOOR: Panel("breakers", "DOOR RAMS // POWER BUS"),
    UPLINK: Panel("dials", "UPLINK DISH // CARRIER LOCK"),
    VITALS: Panel("breakers", "HARNESS SENSORS // ISOLATORS"),
}
_OTHER_PANELS = (
    Panel("cables", "SERVICE HATCH // PATCH BAY"),
    Panel("dials", "SERVICE HATCH // SIGNAL TRIM"),
    Panel("breakers", "SERVICE HATCH // POWER BUS"),
)


def panel_behind(subsystem_id: str) -> Panel:
    """The same on every computer, and in every release, or the camera would show nothing."""
    other = _OTHER_PANELS[zlib.crc32(subsystem_id.encode()) % len(_OTHER_PANELS)]
    return _PANELS.get(subsystem_id, other)


def hatch_key(index: int) -> str:
    return f"blackbox.hatch_{index + 1}"


def short_name(name: str) -> str:
    """The last word is the telling one: Camera, Seat, Door."""
    last = name.rpartition(" ")[2]
    return last if len(name) > 13 and len(last) > 3 else name
