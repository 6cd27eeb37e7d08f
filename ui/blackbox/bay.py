"""What is in front of the pilot: the dark, a hatch, the panel behind it, or the dice."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from blackbox.games.blackbox.view import SeenAttempt, View
from sounds.speaker import Speaker
from ui.blackbox.hatch import Hatch
from ui.blackbox.panels import RepairPanel, make_panel, panel_for
from ui.blackbox.roll_entry import RollEntry
from ui.desktop.announcer import announce
from ui.desktop.settings import settings
from ui.look import theme
from ui.look.theme import Type
from ui.seats.seat import Seat
from ui.widgets.digits import Digits
from ui.widgets.label import Label
from ui.widgets.layout import Column, Grow, Pane, Plate, Row, centred
from ui.widgets.paint import CENTRE

VERDICTS = {"working": ("WORKING", theme.GREEN), "failed": ("FAILED", theme.RED)}


class Bay(QWidget):
    worked = Signal()

    def __init__(self, seat: Seat, speaker: Speaker) -> None:
        super().__init__()
        self._speaker = speaker
        self.panel: RepairPanel | None = None
        self._working_on: str | None = None
        self.hatch = Hatch()

        self._subject = Label(kind=Type.CAPTION, ink=theme.DIM, align=CENTRE)
        self.number = Digits(align=CENTRE)
        self.verdict = Label(kind=Type.FIGURE, align=CENTRE)
        self.roll = RollEntry(seat, "Or type a real roll, then Enter")
        figures = Row(Grow(), Grow(self.number, 2), Grow())
        rows = (self._subject, Grow(figures, 5), self.verdict, centred(Row(self.roll), 340))
        self._dice = Plate(Column(Grow(), *rows, Grow(), gap=14, margin=(20, 12)))

        self._socket = Row()
        self._open_hatch = Pane(self._socket)
        self._stack = QStackedLayout(self)
        for each in (self.hatch, self._open_hatch, self._dice):
            self._stack.addWidget(each)

    def refresh(self, view: View, looking_at: str | None, hands_free: bool) -> None:
        """`hands_free` hides the panel, for a player who holds a real object."""
        repair = view.repair
        self._fit_panel(repair.subsystem if repair else None)
        self.roll.want(bool(repair and repair.stage == "diagnosed"))
        if repair and repair.stage == "diagnosed":
            self._show_dice(view.subsystem(repair.subsystem).name, None)
        elif repair and not hands_free:
            self._stack.setCurrentWidget(self._open_hatch)
        elif repair:
            words = "Your hands know the work."
            self._show_hatch(
                "Under repair", view.subsystem(repair.subsystem).name, words, lit=False
            )
        elif looking_at:
            subsystem = view.subsystem(looking_at)
            self._show_hatch("Service hatch", subsystem.name, subsystem.purpose, lit=True)
        elif view.attempts:
            self._show_dice(view.subsystem(view.attempts[-1].subsystem).name, view.attempts[-1])
        else:
            words = "One red lamp still burns. A few hatches are within reach."
            self._show_hatch("", "", words, lit=False)

    def keyboard(self) -> QWidget:
        if self.panel and self._stack.currentWidget() is self._open_hatch:
            return self.panel
        return self if self.roll.isHidden() else self.roll.field

    def _fit_panel(self, subsystem: str | None) -> None:
        if subsystem != self._working_on:
            self._working_on = subsystem
            self.panel = make_panel(*panel_for(subsystem)) if subsystem else None
            self._socket.refill([self.panel] if self.panel else [])
            if self.panel:
                self.panel.sounded.connect(self._speaker.play)
                self.panel.stirred.connect(self.worked)
                self.panel.told.connect(self._tell)
        if self.panel:
            self.panel.calm = settings.calm

    def _show_hatch(self, number: str, title: str, words: str, lit: bool) -> None:
        self.hatch.read(number, title, words, lit)
        self._stack.setCurrentWidget(self.hatch)

    def _show_dice(self, name: str, attempt: SeenAttempt | None) -> None:
        self._subject.set(f"Diagnostics // {name}".upper())
        self.number.set(f"{attempt.roll:02}" if attempt else "--")
        self.verdict.setVisible(attempt is not None)
        self.verdict.set(*VERDICTS[attempt.verdict] if attempt and attempt.verdict else ("",))
        self._stack.setCurrentWidget(self._dice)

    def _tell(self, text: str) -> None:
        announce(self, text)
