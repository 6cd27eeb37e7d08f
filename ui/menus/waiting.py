"""Shown while a table is being opened or found."""

from collections.abc import Callable

from ui.desktop.announcer import announce
from ui.look import theme
from ui.look.theme import Type
from ui.menus.form import Form
from ui.widgets.label import Prose
from ui.widgets.layout import Column, Grow


class WaitingPage(Form):
    def __init__(self, cancel: Callable[[], None], doing: str) -> None:
        self._done = Prose(ink=theme.DIM)
        self.step = Prose(doing, Type.LEAD, theme.AMBER)
        super().__init__("Connecting", cancel, Column(Grow(), self._done, self.step, Grow()))

    def report(self, step: str) -> None:
        self._done.setText(f"{self._done.text()}\n{self.step.text()}")
        self.step.setText(step)
        announce(self, step)
