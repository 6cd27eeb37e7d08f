"""The picture card, as it will be sent."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent

from blackbox.engine.recording import Opened
from blackbox.games.blackbox.script.parts import Scene, Script
from ui.blackbox.card import paint_card
from ui.blackbox.keepsakes import keepsake_of, with_recording
from ui.blackbox.scene import Props, SceneWidget
from ui.seats.live import LiveSeat
from ui.widgets.paint import painting


class CardScene(SceneWidget):
    def __init__(self, props: Props, script: Script) -> None:
        super().__init__(props, script)
        self.image = QImage()
        self._asked: object = None

    def draw(self, script: Script, scene: Scene) -> None:
        seat = self.props.seat
        assert isinstance(seat, LiveSeat)
        if seat.view.afterword != self._asked:
            self._asked = seat.view.afterword
            with_recording(seat, seat.view.games[-1].number, self._show, fresh=True)

    def _show(self, opened: Opened) -> None:
        card = keepsake_of(opened).card
        self.image = paint_card(card)
        self.setAccessibleName(card.description)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRect()
        box.setSize(self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
        box.moveCenter(self.rect().center())
        with painting(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(box, self.image)
