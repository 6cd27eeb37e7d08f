"""How the map looks. The sides differ in shape, and the covers in texture, as well as in colour."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from blackbox.engine.table.map import HEAVY, LIGHT, Square, Token, column_name
from ui.look import theme
from ui.look.theme import Type, px
from ui.table.map.camera import Camera
from ui.table.map.pointer import Pointer
from ui.table.pictures import paint_picture
from ui.table.text import ink_of
from ui.widgets.paint import CENTRE

RULER = 20


class Drawing:
    def __init__(self, painter: QPainter, camera: Camera, pointer: Pointer) -> None:
        self._painter, self._camera, self._pointer = painter, camera, pointer

    def draw(
        self, picture: QPixmap | None, portraits: Mapping[str, QPixmap | None], selected: str
    ) -> None:
        painter, camera, pointer = self._painter, self._camera, self._pointer
        painter.translate(px(RULER), px(RULER))
        self._rulers()
        painter.setClipRect(QRectF(0, 0, camera.width, camera.height))
        self._ground(picture)
        for band in (reach := pointer.aim.reach if pointer.aim else ()):
            self._wash(band.squares, theme.AMBER if band.risky else theme.GREEN, 0.2)
        reached = {Square.named(name) for band in reach for name in band.squares}
        self._outline(reached, QPen(theme.GREEN, 1))
        if surveyed := pointer.surveyed:
            self._wash(surveyed.squares, theme.DIM if surveyed.barred else theme.RED, 0.35)
        for token in pointer.map.tokens:
            self._token(token, portraits.get(token.id), token.id in (selected, pointer.held))
        if pointer.cursor:
            painter.setPen(QPen(theme.BONE, 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(self._box(pointer.cursor))
        for token in pointer.map.tokens:
            if (target := pointer.targets.get(token.id)) and (odds := target.odds):
                self._badge(Square.named(token.square), odds)
        for thumb in camera.thumbs():
            painter.fillRect(QRectF(*thumb), theme.DIM)

    def _box(self, square: Square) -> QRectF:
        camera, cell = self._camera, self._camera.cell
        return QRectF(camera.left + square.x * cell, camera.top + square.y * cell, cell, cell)

    def _rulers(self) -> None:
        camera, painter, thick = self._camera, self._painter, px(RULER)
        every = 1 + int(px(19) / camera.cell)
        painter.setFont(_font(px(12)))
        painter.setPen(theme.DIM)
        for x in range(0, camera.columns, every):
            if 0 < (middle := self._box(Square(x, 0)).center().x()) < camera.width:
                box = QRectF(middle - thick, max(camera.top, 0) - thick, 2 * thick, thick)
                painter.drawText(box, CENTRE, column_name(x))
        for y in range(0, camera.rows, every):
            if 0 < (middle := self._box(Square(0, y)).center().y()) < camera.height:
                box = QRectF(max(camera.left, 0) - thick, middle - thick, thick, 2 * thick)
                painter.drawText(box, CENTRE, str(y + 1))

    def _ground(self, picture: QPixmap | None) -> None:
        painter, camera = self._painter, self._camera
        whole = self._box(Square(0, 0)) | self._box(Square(camera.columns - 1, camera.rows - 1))
        painter.fillRect(whole, theme.PLATE)
        if picture:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawPixmap(whole, picture, QRectF(picture.rect()))
            painter.fillRect(whole, _faint(theme.GROUND, 0.5))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        across = (camera.top + y * camera.cell for y in range(camera.rows + 1))
        down = (camera.left + x * camera.cell for x in range(camera.columns + 1))
        grid = [QLineF(whole.left(), at, whole.right(), at) for at in across]
        grid += [QLineF(at, whole.top(), at, whole.bottom()) for at in down]
        # A dark line under a light one can be read on any picture, however pale.
        for pen in (QPen(_faint(theme.GROUND, 0.5), 3), QPen(_faint(theme.DIM, 0.35), 1)):
            painter.setPen(pen)
            painter.drawLines(grid)
        for square in self._covered(LIGHT):
            painter.fillRect(self._box(square), _faint(theme.GROUND, 0.6))
            painter.fillRect(self._box(square), QBrush(theme.BLUE, Qt.BrushStyle.BDiagPattern))
        for square in (walls := self._covered(HEAVY)):
            painter.fillRect(self._box(square), theme.METAL)
        self._outline(walls, QPen(theme.DIM, 2))

    def _covered(self, kind: str) -> set[Square]:
        pointer = self._pointer
        return {
            Square(x, y)
            for y, row in enumerate(pointer.map.ground)
            for x, ground in enumerate(row)
            if (pointer.brush if (x, y) in pointer.stroke else ground) == kind
        }

    def _wash(self, names: Iterable[str], ink: QColor, strength: float) -> None:
        for name in names:
            self._painter.fillRect(self._box(Square.named(name)), _faint(ink, strength))

    def _outline(self, squares: set[Square], pen: QPen) -> None:
        """Draws the edge around those squares, since a tint alone can be lost on a picture."""
        self._painter.setPen(pen)
        for x, y in squares:
            box = self._box(Square(x, y))
            sides = {
                (x, y - 1): (box.topLeft(), box.topRight()),
                (x + 1, y): (box.topRight(), box.bottomRight()),
                (x, y + 1): (box.bottomLeft(), box.bottomRight()),
                (x - 1, y): (box.topLeft(), box.bottomLeft()),
            }
            outer = [QLineF(*ends) for by, ends in sides.items() if by not in squares]
            self._painter.drawLines(outer)

    def _token(self, token: Token, portrait: QPixmap | None, chosen: bool) -> None:
        painter, pointer, cell = self._painter, self._pointer, self._camera.cell
        carried = pointer.cursor if pointer.carrying and token.id == pointer.held else None
        box = self._box(carried or Square.named(token.square))
        caught = pointer.surveyed and token.id in pointer.surveyed.units
        ink = ink_of(token)
        solid = token.state == "ready"
        pen = QPen(theme.BONE if chosen else ink, max(cell * 0.055, 1))
        if token.hidden:
            pen.setDashPattern([2, 2])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if caught or token.id in pointer.targets:
            painter.fillRect(box, _faint(theme.AMBER, 0.75))
        painter.setPen(pen)
        painter.setBrush(ink if solid else theme.tint(ink, 0 if token.hidden else 0.2))
        self._shape(token.side, box.center(), cell)
        painter.setFont(_font(cell * (0.38 if len(token.mark) < 3 else 0.3), bold=True))
        painter.setPen(theme.BLACK if solid else ink)
        painter.drawText(box, CENTRE, "×" if token.state == "out" else token.mark)  # noqa: RUF001
        if portrait and token.state != "out":
            self._portrait(portrait, box, cell * 0.33)
        if token.health is not None:
            bar = QRectF(box.left() + cell * 0.1, box.top() + cell * 0.88, cell * 0.8, cell * 0.1)
            painter.fillRect(bar, theme.BLACK)
            bar.setWidth(bar.width() * token.health / 100)
            painter.fillRect(bar, theme.GREEN)

    def _portrait(self, portrait: QPixmap, box: QRectF, radius: float) -> None:
        """It covers the token's letters, and leaves its rim."""
        disc = QPainterPath()
        disc.addEllipse(box.center(), radius, radius)
        self._painter.save()
        self._painter.setClipPath(disc, Qt.ClipOperation.IntersectClip)
        paint_picture(self._painter, disc.boundingRect().toAlignedRect(), portrait, fill=True)
        self._painter.restore()

    def _shape(self, side: str, centre: QPointF, cell: float) -> None:
        if side == "ally":
            self._painter.drawEllipse(centre, cell * 0.41, cell * 0.41)
            return
        corners = [(-0.37, -0.37), (0.37, -0.37), (0.37, 0.37), (-0.37, 0.37)]
        if side == "foe":
            corners = [(0, -0.5), (0.5, 0), (0, 0.5), (-0.5, 0)]
        self._painter.drawPolygon(QPolygonF([centre + QPointF(*each) * cell for each in corners]))

    def _badge(self, square: Square, text: str) -> None:
        box = QRectF(0, 0, px(8 * len(text) + 6), px(16))
        box.moveCenter(self._box(square).center() - QPointF(0, self._camera.cell / 2 + px(7)))
        box.moveTop(max(box.top(), 0))
        self._painter.fillRect(box, theme.AMBER)
        self._painter.setFont(_font(px(13), bold=True))
        self._painter.setPen(theme.BLACK)
        self._painter.drawText(box, CENTRE, text)


def _faint(ink: QColor, share: float) -> QColor:
    return QColor(ink.red(), ink.green(), ink.blue(), round(255 * share))


def _font(size: float, bold: bool = False) -> QFont:
    font = QFont(theme.font(Type.SMALL))
    font.setPixelSize(max(round(size), 1))
    font.setBold(bold)
    return font
