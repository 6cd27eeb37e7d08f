"""The mech's console."""

from PySide6.QtWidgets import QWidget

from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.scenario import HUD
from ui.blackbox import actions
from ui.blackbox.calls_card import CallsCard
from ui.blackbox.countdown import Countdown, repair_left
from ui.blackbox.diagnostic import Diagnostic
from ui.blackbox.mech_cues import mech_cue
from ui.blackbox.pilot_card import PilotCard
from ui.blackbox.repair_card import Outlook, RepairCard
from ui.blackbox.scene import Scene
from ui.desktop import keys
from ui.seats.seat import Seat
from ui.widgets.cue import CueLine
from ui.widgets.layout import Column, Grow, Row
from ui.window.main import Window


class Console(Scene):
    heading = "{unit} // System diagnostic"

    def __init__(self, seat: Seat, desk: Window) -> None:
        super().__init__(seat, desk)
        self.diagnostic = Diagnostic(self.view, seat.send)
        self.countdown = Countdown()
        self.repair, self.outlook = RepairCard(), Outlook()
        self.pilot, self.calls = PilotCard(desk.speaker), CallsCard(seat)
        right = Column(
            Grow(self.countdown, 10),
            self.repair,
            self.outlook,
            Grow(self.pilot, 10),
            Grow(self.calls, 10),
            gap=10,
        )
        self.setLayout(Row(Grow(self.diagnostic, 13), Grow(right, 10), gap=28))
        seat.glimpsed.connect(self.pilot.glimpse)

    def refresh(self) -> None:
        view = self.view
        self.diagnostic.refresh(view)
        self.countdown.aside.set("THEY SEE THIS" if HUD in view.on else "")
        self.pilot.refresh(view)
        entering = self.calls.refresh(view)
        self.calls.setVisible(entering)
        self.pilot.setVisible(not entering)
        self.repair.refresh(view)
        self.tick()

    def tick(self) -> None:
        view, left = self.view, self.left or 0
        assert view.times
        self.countdown.read(left)
        self.outlook.refresh(view.times, left)
        if view.repair and view.repair.stage == "working":
            self.repair.count_down(repair_left(view, left), view.times.repair_ms)
        self.pilot.tick()

    def cue(self) -> CueLine:
        view = self.view
        acts = [
            *self.offer(c.LeaveCockpit(), "They run", actions.LEAVE, hold=True),
            *self.offer(c.AbortRepair(), "They abort", actions.ABORT, hold=True),
            *self.offer(c.Roll(), "Roll for them", keys.ACT),
        ]
        if HUD not in view.on:
            acts += self.offer(
                c.Report(), "Told them" if view.by_voice else "Show the verdict", actions.REPORT
            )
        acts += self.offer(c.RunDiagnostics(), "Run diagnostics", keys.ACT)
        return CueLine(mech_cue(view, self.left or 0), acts)

    def keyboard(self) -> QWidget:
        return self.calls.roll.field if c.Roll() in self.view.offers else self
