"""The countdown to the blast."""

from math import ceil

from PySide6.QtCore import Qt

from blackbox.engine.clock import Millis, minutes
from blackbox.games.blackbox.view import View
from ui.look import theme
from ui.widgets.digits import Digits
from ui.widgets.label import caption
from ui.widgets.layout import Column, Grow, Pane, Row
from ui.widgets.paint import LEFT

LAST_MINUTE: Millis = 60_000


class Countdown(Pane):
    def __init__(self, align: Qt.AlignmentFlag = LEFT, *, width: int = 0, height: int = 0) -> None:
        self.digits = Digits(align=align)
        self.title = caption("Reactor failure in", theme.RED)
        self.title.setAlignment(align)
        self.aside = caption(ink=theme.GREEN)
        titles = Row(Grow(self.title), self.aside, gap=0)
        super().__init__(Column(titles, Grow(self.digits), gap=6), width=width, height=height)

    def read(self, left: Millis | None) -> None:
        """With None it holds no time at all, not even out of sight."""
        self.setHidden(left is None)
        ink = theme.RED if left is not None and left <= LAST_MINUTE else theme.AMBER
        self.digits.set("" if left is None else minutes(left).zfill(5), ink)


def repair_left(view: View, left: Millis) -> Millis:
    """The repair's timer, in step with a countdown that reads `left`.

    On its own it turns at some other moment of the second, so two seats would often disagree.
    """
    assert view.repair
    blast, finish = (timer.deadline or timer.left_ms or 0 for timer in (view, view.repair))
    spare = blast - finish  # Not `spare_ms`, which a pilot with the HUD is not sent.
    if left <= spare:
        return 0
    return max(ceil(left / 1000) - ceil(spare / 1000), 1) * 1000


def spoken_time(left: Millis) -> str:
    whole, seconds = map(int, minutes(left).split(":"))
    parts = [
        f"{n} {unit}{'s' * (n != 1)}" for n, unit in ((whole, "minute"), (seconds, "second")) if n
    ]
    return " ".join(parts) or "no time"
