"""The picture under the grid: chosen and sent by the GM, and fetched once by every seat."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPixmap

from blackbox.engine import picture
from blackbox.engine.files import blaming
from blackbox.engine.table.map import LAY_PICTURE
from blackbox.engine.table.messages import Act
from ui.seats.live import LiveSeat
from ui.table import words
from ui.table.pictures import ask_for_picture, decode
from ui.window.main import Window


class Picture(QObject):
    changed = Signal()

    def __init__(self, seat: LiveSeat, window: Window, parent: QObject) -> None:
        super().__init__(parent)
        self._seat, self._window = seat, window
        self.pixmap: QPixmap | None = None
        self._id = ""

    def want(self, id: str) -> None:
        if id != self._id:
            self._show(id, None)
            if id:
                self._seat.fetch_picture(id, lambda data: self._fetched(id, data))

    def choose(self) -> None:
        ask_for_picture(self._window, self.send)

    def send(self, path: Path) -> None:
        """Raises `Refusal`."""
        with blaming(path), path.open("rb") as file:
            data = file.read(picture.LARGEST + 1)
        picture.check(data)
        decode(data)
        self._window.say(words.SENDING_PICTURE)
        self._seat.send_picture(data, self._sent)

    def _sent(self, id: str) -> None:
        self._seat.submit(Act(LAY_PICTURE, {"picture": id}), self._window.unsay)

    def _fetched(self, id: str, data: bytes) -> None:
        if id == self._id:
            self._show(id, QPixmap.fromImage(decode(data)))

    def _show(self, id: str, pixmap: QPixmap | None) -> None:
        self._id, self.pixmap = id, pixmap
        self.changed.emit()
