"""What the pilot's hands do during a repair. None of it touches the time or the odds."""

import random
import zlib

from ui.blackbox.panels.base import RepairPanel
from ui.blackbox.panels.breakers import Breakers
from ui.blackbox.panels.cables import Cables
from ui.blackbox.panels.dials import Dials

__all__ = ["KINDS", "RepairPanel", "make_panel", "panel_for"]

_PANELS: dict[str, type[RepairPanel]] = {panel.kind: panel for panel in (Cables, Dials, Breakers)}
KINDS = tuple(_PANELS)

_HATCHES = {
    "camera": ("cables", "CAMERA FEED // PATCH BAY"),
    "hud": ("dials", "HUD PROJECTOR // SWEEP TRIM"),
    "ejection_seat": ("cables", "SEAT CHARGE // FIRING LOOM"),
    "door": ("breakers", "DOOR RAMS // POWER BUS"),
    "uplink": ("dials", "UPLINK DISH // CARRIER LOCK"),
    "vitals": ("breakers", "HARNESS SENSORS // ISOLATORS"),
}
_OTHER_HATCHES = (
    ("cables", "SERVICE HATCH // PATCH BAY"),
    ("dials", "SERVICE HATCH // SIGNAL TRIM"),
    ("breakers", "SERVICE HATCH // POWER BUS"),
)


def panel_for(subsystem_id: str) -> tuple[str, str]:
    """The kind and title of the panel behind a hatch: the same on every computer."""
    other = _OTHER_HATCHES[zlib.crc32(subsystem_id.encode()) % len(_OTHER_HATCHES)]
    return _HATCHES.get(subsystem_id, other)


def make_panel(
    kind: str,
    title: str,
    *,
    mirror: bool = False,
    calm: bool = False,
    rng: random.Random | None = None,
) -> RepairPanel:
    panel = _PANELS[kind](title, mirror, rng or random.Random())
    panel.calm = calm
    return panel
