"""The mech's console."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from blackbox.engine.clock import Millis
from blackbox.games.blackbox.script.parts import Scene, Script
from ui.blackbox.instruments.calls_card import CallsCard
from ui.blackbox.instruments.countdown import Countdown
from ui.blackbox.instruments.diagnostic import Diagnostic
from ui.blackbox.instruments.pilot_card import PilotCard
from ui.blackbox.instruments.repair_card import Outlook, RepairCard
from ui.blackbox.scene import Props, SceneWidget
from ui.widgets.layout import Column, Grow, Row, scrolls_around


class Console(SceneWidget):
    def __init__(self, props: Props, script: Script) -> None:
        super().__init__(props, script)
        assert script.console
        self.diagnostic = Diagnostic(script.diagnostic, props.press)
        self.countdown = Countdown(grows=True)
        self.repair, self.outlook = RepairCard(), Outlook(script.console.prospects)
        self.pilot, self.calls = PilotCard(props.window.speaker), CallsCard(props)
        right = Column(
            Grow(self.countdown, 10),
            self.repair,
            self.outlook,
            Grow(self.pilot, 10),
            Grow(self.calls, 10),
            gap=10,
        )
        self.setLayout(
            Row(Grow(self.diagnostic, 13), Grow(right, 10), gap=28, fold=900, last_first=True)
        )
        props.seat.glimpsed.connect(self.pilot.glimpse)

    def draw(self, script: Script, scene: Scene) -> None:
        assert script.console
        self.diagnostic.draw(script.diagnostic)
        self.countdown.aside.set(script.console.aside.upper())
        self.repair.draw(script.console.repair, script.repair)
        if script.console.senses.camera and script.console.senses != self.pilot.senses:
            QTimer.singleShot(0, self, self._show_the_picture)  # Once it has been laid out.
        self.pilot.draw(script.console.senses)
        self.calls.draw(script, script.roll_prompt)
        self.pilot.setVisible(self.calls.isHidden())

    def _show_the_picture(self) -> None:
        for scroll in scrolls_around(self):
            scroll.ensureWidgetVisible(self.pilot, 0, 0)

    def tick(self, left: Millis | None) -> None:
        self.countdown.read(left)
        self.outlook.tick(left or 0)
        self.repair.tick(left or 0)
        self.pilot.tick()

    def canvas(self) -> QWidget:
        return self.diagnostic

    def keyboard(self) -> QWidget:
        return self if self.calls.roll.isHidden() else self.calls.roll.field
