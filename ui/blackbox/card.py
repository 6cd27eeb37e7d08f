"""Paints the picture card: the twin of card-painter.js. keepsake/card.py lays it out."""

from msgspec.structs import asdict
from PySide6.QtCore import QBuffer, QPointF
from PySide6.QtGui import QFont, QFontMetricsF, QGuiApplication, QImage, QPainter

from blackbox.games.blackbox.keepsake import Keepsake
from blackbox.games.blackbox.keepsake.card import Card, Lettering
from ui.blackbox.moments.film import Shape
from ui.blackbox.moments.painter import paint_shape
from ui.blackbox.scene import INKS
from ui.look import theme
from ui.look.theme import Type
from ui.widgets.paint import painting
from ui.window.main import Window
from ui.window.saving import ask_to_save

COPIED = "The card is copied: paste it into your chat."


def send_card(window: Window, keepsake: Keepsake) -> None:
    """A desktop has no share sheet, so the card is both copied and offered as a file."""
    image, png = paint_card(keepsake.card), QBuffer()
    QGuiApplication.clipboard().setImage(image)
    window.say(COPIED)
    image.save(png, "PNG")  # type: ignore[call-overload]
    name = f"{keepsake.file_name.removesuffix('.html')}.png"
    ask_to_save(window, name, bytes(png.data().data()), COPIED)


def paint_card(card: Card) -> QImage:
    image = QImage(card.width, card.height, QImage.Format.Format_RGB32)
    image.fill(INKS["ground"])
    with painting(image) as painter:
        for stroke in card.strokes:
            paint_shape(painter, Shape("line" if stroke.width else "fill", **asdict(stroke)))
        for lettering in card.letterings:
            _letter(painter, lettering)
    return image


def _letter(painter: QPainter, lettering: Lettering) -> None:
    font = QFont(theme.font(Type.BODY))
    font.setPixelSize(lettering.size)
    font.setBold(lettering.bold)
    width = QFontMetricsF(font).horizontalAdvance(lettering.text)
    painter.setFont(font)
    painter.setPen(INKS[lettering.ink])
    painter.resetTransform()
    painter.translate(lettering.x, lettering.y)
    painter.scale(min(lettering.room / max(width, 1), 1), 1)
    painter.drawText(QPointF(-width * lettering.align, 0), lettering.text)
