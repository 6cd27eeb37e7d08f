"""Where one player enters what the other says aloud (BB-23)."""

from blackbox.games.blackbox.script.parts import Script
from ui.blackbox.instruments.roll_entry import RollEntry
from ui.blackbox.scene import ActButtons, Props
from ui.widgets.label import caption
from ui.widgets.layout import Column, Grow, Plate


class CallsCard(Plate):
    def __init__(self, props: Props) -> None:
        self._caption, self._acts = caption(), ActButtons(props.press, per_row=2, gap=5)
        self.roll = RollEntry(props.seat)
        body = Column(self._caption, self._acts, self.roll, Grow(), gap=8, margin=(18, 12))
        super().__init__(body)

    def draw(self, script: Script, roll_prompt: str) -> None:
        self._caption.set(script.calls.caption.upper() if script.calls else "THEY ROLL")
        self._acts.set(script.calls.acts if script.calls else ())
        self.roll.want(roll_prompt)
        self.setVisible(bool(script.calls or roll_prompt))
