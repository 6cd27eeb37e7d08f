"""What the pilot's hands do during a repair. None of it touches the time or the odds."""

import random

from ui.blackbox.panels.base import RepairPanel
from ui.blackbox.panels.breakers import Breakers
from ui.blackbox.panels.cables import Cables
from ui.blackbox.panels.dials import Dials

__all__ = ["KINDS", "RepairPanel", "make_panel"]

_PANELS: dict[str, type[RepairPanel]] = {"cables": Cables, "dials": Dials, "breakers": Breakers}
KINDS = tuple(_PANELS)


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
