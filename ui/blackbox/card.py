"""Paints the picture card: the twin of card-painter.js. keepsake/card.py lays it out."""

from PySide6.QtCore import QBuffer, QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QGuiApplication, QImage, QPainter, QPen

from blackbox.games.blackbox.keepsake import Keepsake
from blackbox.games.blackbox.keepsake.card import Card, Lettering, Stroke
from ui.blackbox.scene import INKS
from ui.look import theme
from ui.look.theme import Type
from ui.widgets.paint import fill_polygon, painting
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
            _stroke(painter, stroke)
        painter.setOpacity(1)
        for lettering in card.letterings:
            _letter(painter, lettering)
    return image


def _stroke(painter: QPainter, stroke: Stroke) -> None:
    painter.setOpacity(stroke.light)
    if stroke.width:
        painter.setPen(QPen(INKS[stroke.ink], stroke.width, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline([QPointF(*each) for each in stroke.points])
    else:
        fill_polygon(painter, INKS[stroke.ink], stroke.points)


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
