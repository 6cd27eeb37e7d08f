"""The mech's cards: the repair's timer, roll and verdict, and what time still allows."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPaintEvent

from blackbox.engine.clock import Millis, minutes
from blackbox.games.blackbox.scenario import HUD
from blackbox.games.blackbox.view import SeenAttempt, SeenRepair, Times, View
from ui.blackbox.bay import VERDICTS
from ui.look import theme
from ui.look.theme import Type, px
from ui.widgets.label import Label, Prose, TickingLabel, caption
from ui.widgets.layout import Column, Grow, Pane, Plate, Row
from ui.widgets.paint import RIGHT, painting


class _Bars(Pane):
    def __init__(self) -> None:
        super().__init__(height=14)
        self._share, self._ink = 0.0, theme.AMBER

    def fill(self, share: float, ink: QColor) -> None:
        before = self._lit, self._ink
        self._share, self._ink = share, ink
        if (self._lit, ink) != before:
            self.update()

    @property
    def _count(self) -> int:
        return (self.width() + px(3)) // px(10)

    @property
    def _lit(self) -> int:
        return int(self._share * self._count)

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch, lit, unlit = px(10), self._lit, theme.tint(self._ink, 0.14)
        with painting(self) as painter:
            for index in range(self._count):
                bar = QRect(index * pitch, 0, pitch - px(3), self.height())
                painter.fillRect(bar, self._ink if index < lit else unlit)


class RepairCard(Plate):
    def __init__(self) -> None:
        self._caption = caption()
        self._name = Label(kind=Type.LEAD)
        self.figure = TickingLabel(kind=Type.FIGURE, align=RIGHT)
        self._bars = _Bars()
        self.note = Prose(kind=Type.SMALL, ink=theme.DIM)
        title = Row(Grow(self._name), self.figure)
        body = Column(self._caption, title, self._bars, Grow(self.note), gap=4, margin=(18, 12))
        super().__init__(body, height=146)

    def refresh(self, view: View) -> None:
        assert view.times
        if view.repair:
            self._show_repair(view, view.repair, view.times)
        elif view.attempts:
            self._show_verdict(view, view.attempts[-1])
        else:
            note = "Only the pilot can start one."
            self._show("No repair under way", "Hatches shut", note, theme.DIM)
            self._gauge("-:--", 0)

    def count_down(self, left: Millis, whole: Millis) -> None:
        self._gauge(minutes(left), 1 - left / whole)

    def _show_repair(self, view: View, repair: SeenRepair, times: Times) -> None:
        name, spare = view.subsystem(repair.subsystem).name, repair.spare_ms or 0
        if repair.stage != "working":
            note = "Waiting for your call." if repair.stage == "due" else "Waiting for their roll."
            self._show("Repair finished", name, note, theme.AMBER, lit=True)
            self._gauge("0:00", 1)
            return
        if spare <= 0:
            note = "It will not finish before zero. The pilot is not told."
        else:
            another = "Time for another." if spare > times.repair_ms else "No time for another."
            note = f"Finishes with {minutes(spare)} to spare. {another}"
        self._show("Repair under way", name, note, theme.AMBER if spare > 0 else theme.RED)

    def _show_verdict(self, view: View, attempt: SeenAttempt) -> None:
        subsystem = view.subsystem(attempt.subsystem)
        note = f"It needed {subsystem.probability or 0} or less."
        if not view.by_voice:
            told = attempt.reported or HUD in view.on
            note += " They can see this." if told else " They see only the number."
        verdict, ink = VERDICTS[attempt.verdict or "failed"]
        self._show(subsystem.name, f"Rolled {attempt.roll}", note, ink, lit=True)
        self._gauge(verdict, attempt.roll / 100)

    def _show(self, title: str, name: str, note: str, ink: QColor, lit: bool = False) -> None:
        self._caption.set(title.upper())
        self._name.set(name, ink)
        self.note.set(note)
        self.light(ink if lit else None)

    def _gauge(self, figure: str, share: float) -> None:
        self.figure.set(figure, self._name.ink)
        self._bars.fill(share, self._name.ink)


class Outlook(Pane):
    """What time still allows (BB-12)."""

    def __init__(self) -> None:
        self.repair, self.run = (TickingLabel(kind=Type.SMALL, align=RIGHT) for _ in range(2))
        rows = [
            Row(Label(name, Type.SMALL, theme.DIM), Grow(label))
            for name, label in (("A new repair", self.repair), ("Running clear", self.run))
        ]
        super().__init__(Column(*rows, gap=2, margin=(18, 0)))

    def refresh(self, times: Times, left: Millis) -> None:
        for label, slack in (
            (self.repair, left - times.repair_ms - 1),
            (self.run, left - times.run_ms),
        ):
            if slack >= 0:
                label.set(f"if begun within {minutes(slack)}", theme.BONE)
            else:
                label.set("too late", theme.RED)
