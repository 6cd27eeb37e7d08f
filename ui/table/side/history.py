"""The whole log, searched as you type."""

from functools import partial

from PySide6.QtCore import QTimer
from shiboken6 import isValid

from blackbox.engine.table.log.history import LONGEST_SEARCH
from blackbox.engine.table.messages import LogPage, ReadLog
from blackbox.engine.table.screen.script import Script
from blackbox.engine.table.view import View
from ui.seats.live import LiveSeat
from ui.table import words
from ui.table.log import Log
from ui.table.side.panel import Panel
from ui.widgets.field import Field
from ui.widgets.layout import Grow

TYPING_MS = 300


def read_back(seat: LiveSeat, log: Log, search: str, before: int) -> None:
    def arrived(page: LogPage) -> None:
        if isValid(log) and log.lines and log.lines[0].number == before:
            log.prepend(page.lines)

    seat.ask(ReadLog(before, search), LogPage, arrived)


class LogPanel(Panel):
    def __init__(self, seat: LiveSeat) -> None:
        self._seat, self._searched = seat, ""
        self.query = Field(words.SEARCH_THE_LOG, "Search")
        self.log = Log("Found", words.EMPTY_SEARCH)
        super().__init__("The whole log", self.query, Grow(self.log))
        self.setFocusProxy(self.query)
        self.query.setMaxLength(LONGEST_SEARCH)
        self._typing = QTimer(self, singleShot=True, interval=TYPING_MS)
        self._typing.timeout.connect(self._search)
        self.query.textChanged.connect(lambda: self._typing.start())
        self.log.earlier_wanted.connect(lambda top: read_back(seat, self.log, self._searched, top))
        self._search()

    def follow(self, view: View, script: Script) -> None:
        if not self._searched and self.log.lines:
            self.log.follow(view.log)

    def _search(self) -> None:
        self._searched = search = self.query.text().strip()
        self._seat.ask(ReadLog(search=search), LogPage, partial(self._found, search))

    def _found(self, search: str, page: LogPage) -> None:
        if search == self._searched and isValid(self):
            self.log.replace(page.lines)
