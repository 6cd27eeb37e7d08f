"""The picture card, as it will be sent."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent

from blackbox.engine.recording import Opened
from blackbox.games.blackbox.script.parts import Script
from ui.blackbox.card import paint_card
from ui.blackbox.keepsakes import keepsake_of, with_recording
from ui.blackbox.scene import Props, SceneWidget
from ui.seats.live import LiveSeat
from ui.widgets.paint import painting


class CardScene(SceneWidget):
    def __init__(self, props: Props, script: Script) -> None:
        super().__init__(props, script)
        self.image = QImage()
        assert isinstance(props.seat, LiveSeat)
        self._seat, self._game = props.seat, props.seat.view.games[-1].number
        self._seat.recording_kept.connect(self._look_again)  # A player has added to it.
        self._look_again()

    def _look_again(self) -> None:
        if self._game in self._seat.recordings:
            with_recording(self._seat, self._game, self._show)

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
