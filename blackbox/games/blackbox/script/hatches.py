"""What both seats' scripts say of a hatch."""

import zlib

from blackbox.games.blackbox.effects import EFFECTS
from blackbox.games.blackbox.script.parts import Panel, Tone

VERDICTS: dict[str, tuple[str, Tone]] = {
    "working": ("WORKING", "green"),
    "failed": ("FAILED", "red"),
}

_OTHER_PANELS = (
    Panel("cables", "SERVICE HATCH // PATCH BAY"),
    Panel("dials", "SERVICE HATCH // SIGNAL TRIM"),
    Panel("breakers", "SERVICE HATCH // POWER BUS"),
)


def panel_behind(subsystem_id: str) -> Panel:
    """The same on every computer, and in every release, or the camera would show nothing."""
    if subsystem_id in EFFECTS:
        return Panel(*EFFECTS[subsystem_id].panel)
    return _OTHER_PANELS[zlib.crc32(subsystem_id.encode()) % len(_OTHER_PANELS)]


def hatch_key(index: int) -> str:
    return f"blackbox.hatch_{index + 1}"


def short_name(name: str) -> str:
    """The last word is the telling one: Camera, Seat, Door."""
    last = name.rpartition(" ")[2]
    return last if len(name) > 13 and len(last) > 3 else name
