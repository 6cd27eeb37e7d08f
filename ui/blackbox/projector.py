"""Plays each moment's film over the scene. ui/web/blackbox/moments/index.js is its twin.

The film's light is added to what is there, so nothing under it is hidden. A busy part of the scene
is dimmed to make room, except for whatever can be pressed or typed in. A scene that has a
picture keeps that film's last frame.
"""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QWidget

from blackbox.engine.clock import Millis
from ui.blackbox.moments import FILMS
from ui.blackbox.moments.film import Film, value
from ui.blackbox.moments.painter import paint_frame
from ui.blackbox.stage import Stage
from ui.desktop.announcer import announce
from ui.desktop.settings import settings
from ui.look import theme
from ui.look.frames import Motion
from ui.look.theme import Type, px
from ui.widgets.paint import chamfered, painting

VEIL = 0.92
MOST_PIXELS = 1_500_000
"""A larger screen gets a softer picture, at the same pace."""
_AT_FOOT = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap


class Projector(QWidget):
    def __init__(self, house: QWidget, stage: Stage) -> None:
        """A dark scene's film fills the `house`, down to the cue line."""
        super().__init__(house)
        self._house, self._stage = house, stage
        self.film: Film | None = None
        self._words = self._scene = ""
        self._canvas = house
        self._now: Millis = 0
        self._calm = False
        self._image = QImage()
        self._painted: object = None
        self.motion = Motion(self, self._advance)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        stage.installEventFilter(self)

    def follow(self) -> None:
        scene, canvas = self._stage.prompt.scene, self._stage.scene.canvas()
        if scene.kind != self._scene:  # A pause, for one, ends the film.
            self._scene = scene.kind
            self._stop()
        for each in self._stage.prompt.happenings:
            if each.picture and canvas:
                announce(self._stage, each.words)
                self._load(FILMS[each.picture](), self._house if scene.dark else canvas, each.words)
                self.motion.start()
        if scene.picture and not self.film:  # The film was missed, or a pause has ended.
            self._load(FILMS[scene.picture](), self._house)
            self._advance(FILMS[scene.picture]().lasts_ms)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.film and event.type() == QEvent.Type.Resize:
            self._advance(0)
        return False

    def _load(self, film: Film, canvas: QWidget, words: str = "") -> None:
        self.film, self._canvas, self._words, self._now = film, canvas, words, 0
        self._calm = settings.calm
        self._advance(0)
        self.show()
        self.raise_()

    def _advance(self, length: Millis) -> None:
        self._now += length
        over = not self.film or self._now >= self.film.lasts_ms
        if over and not self._stage.prompt.scene.picture:
            self._stop()
            return
        if over:
            self.motion.stop()
        in_view = self._box_of(self._stage)
        if self._canvas is self._house:
            in_view = QRect(0, 0, self._house.width(), in_view.bottom())
        self.setGeometry(self._box_of(self._canvas) & in_view)
        if over or not (self._calm and length):
            self.update()

    def _stop(self) -> None:
        self.film, self._image, self._painted = None, QImage(), None
        self.motion.stop()
        self.hide()

    def _box_of(self, widget: QWidget) -> QRect:
        return QRect(widget.mapTo(self._house, QPoint()), widget.size())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (film := self.film):
            return
        now = film.still_ms if self._calm else min(self._now, film.lasts_ms)
        fade = value(film.fade, now if self._now < film.lasts_ms else film.lasts_ms)
        density = min(self.devicePixelRatioF(), (MOST_PIXELS / self.width() / self.height()) ** 0.5)
        if self._image.size() != self.size() * density:
            self._image = QImage(self.size() * density, QImage.Format.Format_RGB32)
        if (frame := (film, now, self._image.size())) != self._painted:
            self._painted = frame
            paint_frame(self._image, film.shape, now)
        with painting(self) as painter:
            if self._canvas is not self._house:
                painter.setClipRegion(self._busy())
                painter.setOpacity(VEIL * fade)
                painter.fillRect(self.rect(), theme.GROUND)
            painter.setOpacity(fade)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Plus)
            painter.drawImage(self.rect(), self._image)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            painter.setFont(theme.font(Type.LEAD))
            painter.setPen(theme.BONE)
            painter.drawText(self.rect().adjusted(0, 0, 0, -px(14)), _AT_FOOT, self._words)

    def _busy(self) -> QRegion:
        region = QRegion(chamfered(self.rect()).toPolygon())
        for each in self._canvas.findChildren(QWidget):
            if isinstance(each, QAbstractButton | QLineEdit) and each.isVisible():
                region -= self._box_of(each).translated(-self.pos())
        return region
