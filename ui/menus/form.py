"""What the plain pages have in common."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLayout

from ui.desktop.announcer import announce
from ui.look import theme
from ui.widgets.header import FullPage, Header, back_button
from ui.widgets.label import Prose
from ui.widgets.layout import Grow, Scroll, centred


class Form(FullPage):
    """A header with a way back, over one column."""

    def __init__(
        self, title: str, back: Callable[[], object], body: QLayout, width: int = 720
    ) -> None:
        header = Header(f"Blackbox // {title}", back_button(back))
        super().__init__(header, Grow(Scroll(centred(body, width))))
        self.setAccessibleName(title)


class Complaint(Prose):
    """Why the last thing did not work."""

    def __init__(self, text: str = "") -> None:
        super().__init__(ink=theme.RED)
        self.complain(text)

    def complain(self, text: str) -> None:
        self.tell(text)
        QTimer.singleShot(0, self, self._announce)  # By then it is in a window.

    def _announce(self) -> None:
        announce(self, self.text())
