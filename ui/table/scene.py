"""The scene, large above the field."""

from PySide6.QtGui import QPixmap

from blackbox.engine.table.view import Scene
from ui.look import theme
from ui.look.theme import Type
from ui.table.pictures import Framed
from ui.widgets.label import Prose
from ui.widgets.layout import Column, Grow, Plate, Row, Scroll


class ScenePlate(Plate):
    def __init__(self) -> None:
        self.picture = Framed()
        self.title, self.text = Prose(kind=Type.FIGURE, ink=theme.AMBER), Prose(kind=Type.LEAD)
        told = Scroll(Column(Grow(), self.title, self.text, Grow(), gap=10))
        super().__init__(Row(Grow(self.picture), Grow(told), gap=18, margin=(18, 12)))
        self.light(theme.AMBER)
        self._scene: Scene | None = None

    def set(self, scene: Scene | None, picture: QPixmap | None) -> None:
        self.setVisible(scene is not None)
        self.picture.set(picture)
        if scene and scene != self._scene:
            self.title.set(scene.title)
            self.text.tell(scene.text)
        self._scene = scene
