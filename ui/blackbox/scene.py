"""What the widgets of all scenes share: each draws its part of the script, and decides nothing."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from blackbox.engine.clock import Millis
from blackbox.games.blackbox.script.parts import Act, Scene, Script
from ui.blackbox.actions import BY_ID
from ui.look import theme
from ui.look.palette import COLOURS
from ui.seats.seat import Seat
from ui.widgets.button import Button
from ui.widgets.layout import Column, Grow, Pane, Row
from ui.window.main import Window

INKS = {name: QColor(colour) for name, colour in COLOURS.items()}

Press = Callable[[Act], None]


class Props(NamedTuple):
    seat: Seat
    window: Window
    press: Press


def remember(seat: Seat, name: str, value: str) -> None:
    """It outlasts the window, and the next game at this table starts without it."""
    seat.drafts.keep(f"{name}.{seat.view.earlier_games}", value, was="")


def recall(seat: Seat, name: str) -> str:
    kept = seat.drafts.get(f"{name}.{seat.view.earlier_games}")
    return kept.text if kept else ""


class SceneWidget(QWidget):
    def __init__(self, props: Props, script: Script) -> None:
        super().__init__()
        self.props = props

    def draw(self, script: Script, scene: Scene) -> None:
        """Called when either changes, and followed by `tick`."""

    def tick(self, left: Millis | None) -> None:
        """Called each second, for a seat that may know the countdown."""

    def keyboard(self) -> QWidget:
        """Where the focus belongs. It is moved there whenever the answer changes."""
        return self

    def canvas(self) -> QWidget | None:
        """Where a moment's film can play. It holds no clock, unless the scene is dark."""
        return None

    def hand_in(self) -> bool:
        """Sends whatever is typed and unsent, before an act. False if it needs mending first."""
        return True


class ActButtons(Pane):
    """A button for each act, so many to a row. With none, it takes no room."""

    def __init__(self, press: Press, per_row: int, gap: int = 8) -> None:
        self._press, self._per_row, self._gap = press, per_row, gap
        self._acts: Sequence[Act] = ()
        self._rows = Column(gap=gap)
        super().__init__(self._rows)

    def set(self, acts: Sequence[Act]) -> None:
        if acts != self._acts:  # Otherwise a key that is being held stays held.
            self._acts, buttons = acts, [Grow(self._button(act)) for act in acts]
            starts = range(0, len(buttons), self._per_row)
            self._rows.refill(Row(*buttons[n : n + self._per_row], gap=self._gap) for n in starts)
        self.setVisible(bool(acts))

    def _button(self, act: Act) -> Button:
        ink = theme.RED if act.hold else theme.AMBER
        do = partial(self._press, act)
        return Button(act.label, do, BY_ID.get(act.key), ink=ink, lit=act.lit, hold=act.hold)
