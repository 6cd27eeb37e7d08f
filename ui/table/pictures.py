"""A table's pictures, on their way from a file and to the screen.

ui/web/table/pictures.js is its twin.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QObject, QRect, QSize, Qt, Signal
from PySide6.QtGui import QImage, QImageReader, QPainter, QPaintEvent, QPixmap

from blackbox.engine.picture import LONGEST_SIDE, PictureReason
from blackbox.engine.refusal import Refusal
from blackbox.engine.table.view import View
from ui.look import theme
from ui.seats.live import LiveSeat
from ui.table import words
from ui.widgets.layout import Pane
from ui.widgets.paint import painting
from ui.window.main import Window
from ui.window.saving import ask_to_open

SCENE_SIDE, PORTRAIT_SIDE = 1600, 512
"""In pixels. Those pictures are shrunk to this before they are sent."""
QUALITY = 85


class Gallery(QObject):
    """The pictures that a view names. Each is fetched once, and kept while it is shown."""

    changed = Signal()

    def __init__(self, seat: LiveSeat, parent: QObject) -> None:
        super().__init__(parent)
        self._seat = seat
        self.pixmaps: dict[str, QPixmap | None] = {}

    def follow(self, view: View) -> None:
        sides = {card.face.picture: PORTRAIT_SIDE for card in view.board.cards.values()}
        sides |= {view.scene.picture: SCENE_SIDE} if view.scene else {}
        sides |= {view.board.map.picture: LONGEST_SIDE} if view.board.map else {}
        sides.pop("", None)
        for id in sides.keys() - self.pixmaps.keys():
            self._seat.fetch_picture(id, partial(self._fetched, id, sides[id]))
        self.pixmaps = {id: self.pixmaps.get(id) for id in sides}

    def _fetched(self, id: str, side: int, data: bytes) -> None:
        if id in self.pixmaps:
            self.pixmaps[id] = QPixmap.fromImage(_within(decode(data), side))
            self.changed.emit()


class Framed(Pane):
    """A picture, as large as will fit. With none, it is hidden."""

    def __init__(self, side: int = 0) -> None:
        """With a `side`, it is a square that the picture is cut to fill."""
        super().__init__(width=side, height=side)
        self.pixmap: QPixmap | None = None
        self._square = bool(side)

    def set(self, pixmap: QPixmap | None) -> None:
        self.pixmap = pixmap
        self.setHidden(pixmap is None)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.pixmap:
            with painting(self) as painter:
                paint_picture(painter, self.rect(), self.pixmap, fill=self._square)


def paint_picture(painter: QPainter, box: QRect, pixmap: QPixmap, fill: bool) -> None:
    """In the middle of the box: whole, or else cut to `fill` it."""
    fits = Qt.AspectRatioMode
    fit = fits.KeepAspectRatioByExpanding if fill else fits.KeepAspectRatio
    place = QRect(box.topLeft(), pixmap.size().scaled(box.size(), fit))
    place.moveCenter(box.center())
    painter.save()
    painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawPixmap(place, pixmap)
    painter.restore()


def ask_for_picture(window: Window, then: Callable[[Path], object]) -> None:
    ask_to_open(window, words.CHOOSE_PICTURE, "Pictures (*.png *.jpg *.jpeg *.webp)", then)


def shrunk(path: Path, side: int) -> bytes:
    """As a small JPEG, which no longer says where a photograph was taken. Raises `Refusal`."""
    image = _within(_read(QImageReader(str(path))), side)
    flat = QImage(image.size(), QImage.Format.Format_RGB32)
    flat.fill(theme.BLACK)
    with QPainter(flat) as painter:
        painter.drawImage(flat.rect(), image)
    file = QBuffer()
    flat.save(file, "jpeg", QUALITY)  # type: ignore[call-overload]
    return bytes(file.data().data())


def decode(data: bytes) -> QImage:
    """Raises `Refusal`."""
    file = QBuffer()
    file.setData(QByteArray(data))
    return _read(QImageReader(file))


def _read(reader: QImageReader) -> QImage:
    """A photograph is turned the way that its camera says, as a browser would."""
    reader.setAutoTransform(True)
    if (image := reader.read()).isNull():
        raise Refusal(PictureReason.NOT_A_PICTURE)
    return image


def _within(image: QImage, side: int) -> QImage:
    fit, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    return image.scaled(image.size().boundedTo(QSize(side, side)), fit, smooth)
