"""A button that puts a text on the clipboard."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication

from ui.desktop.announcer import announce
from ui.widgets.button import Button


class CopyButton(Button):
    def __init__(self, label: str, text: Callable[[], str], lit: bool = False) -> None:
        def copy() -> None:
            QGuiApplication.clipboard().setText(text())
            self.set("Copied", lit=False)
            announce(self, "Copied")

        super().__init__(label, copy, lit=lit)
