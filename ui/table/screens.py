"""How the window finds the table's pages. Every table game registers this one class."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from blackbox.engine.recording import Opened
from ui.games import Screens
from ui.seats.live import LiveSeat
from ui.table.keys import ALL
from ui.table.page import TablePage
from ui.table.replay import ReplayPage
from ui.window.main import Window


class TableScreens(Screens):
    keys = ALL

    def table(self, seat: LiveSeat, window: Window) -> QWidget:
        return TablePage(seat, window)

    def replay(self, opened: Opened, window: Window, back: Callable[[], None]) -> QWidget:
        return ReplayPage(opened, back)
