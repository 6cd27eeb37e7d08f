"""Where the GM writes a scene, and shows it or keeps it for later.

ui/web/table/side/scenes.js is its twin.
"""

from functools import partial
from pathlib import Path

from blackbox.engine.table.messages import DropScene, SetScene
from blackbox.engine.table.screen.script import Script
from blackbox.engine.table.view import Scene, View
from ui.look import theme
from ui.look.theme import Type
from ui.seats.live import LiveSeat
from ui.table import words
from ui.table.pictures import SCENE_SIDE, ask_for_picture, shrunk
from ui.table.side.panel import Panel
from ui.widgets.button import Button, Look
from ui.widgets.field import Field
from ui.widgets.label import Prose
from ui.widgets.layout import Column, Grow, Item, Row, Scroll
from ui.widgets.text_box import TextBox
from ui.window.main import Window


class ScenesPanel(Panel):
    holds_typing = lasts = True

    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self._seat, self._window, self._replaces = seat, window, ""
        self._picture: str | bytes = ""
        """An id, or a file. That is sent only with the scene, since a room drops unused ones."""
        self.name = Field(words.SCENE_TITLE, words.SCENE_TITLE, Type.SMALL)
        self.lines = TextBox(words.SCENE_TEXT, 5, Type.SMALL)
        self.lines.setPlaceholderText(words.SCENE_TEXT)
        self._choose = Button(words.CHOOSE_PICTURE, self._change_picture)
        show = Button(words.SHOW_SCENE, partial(self._send, secret=False), lit=True)
        keep = Button(words.KEEP_SCENE, partial(self._send, secret=True), ink=theme.BLUE)
        self._edit_shown = Button(words.EDIT_SHOWN, lambda: self.begin(seat.view.scene))
        self._about, self._prepared = Prose(kind=Type.TAG, ink=theme.DIM), Column(gap=4)
        sending, kept = Row(show, keep, gap=6), Column(self._about, self._prepared, gap=4)
        parts = (self.name, self.lines, self._choose, sending, self._edit_shown, kept)
        super().__init__(words.SET_A_SCENE, Grow(Scroll(Column(*parts, Grow(), gap=8))))
        self.setFocusProxy(self.name)

    def follow(self, view: View, script: Script) -> None:
        self._edit_shown.setHidden(not view.scene or view.scene.ruled)
        self._about.tell(words.PREPARED if view.prepared else "")
        self._prepared.refill_for(view.prepared, map(self._row, view.prepared))

    def _row(self, scene: Scene) -> Item:
        showing = SetScene(scene.title, scene.text, scene.picture)
        show = Button(scene.title, partial(self._seat.submit, showing, self.leave))
        edit = Button("Edit", partial(self.begin, scene, scene.title), look=Look.BARE)
        dropping = partial(self._seat.send, DropScene(scene.title))
        return Row(Grow(show), edit, Button("Remove", dropping, look=Look.BARE, hold=True), gap=2)

    def begin(self, scene: Scene, replaces: str = "") -> None:
        self._replaces = replaces
        self.name.setText(scene.title)
        self.lines.setPlainText(scene.text)
        self._set_picture(scene.picture)

    def _set_picture(self, picture: str | bytes) -> None:
        self._picture = picture
        self._choose.set(words.REMOVE_PICTURE if picture else words.CHOOSE_PICTURE)

    def _change_picture(self) -> None:
        if self._picture:
            self._set_picture("")
        else:
            ask_for_picture(self._window, self.take_picture)

    def take_picture(self, path: Path) -> None:
        self._set_picture(shrunk(path, SCENE_SIDE))

    def _send(self, secret: bool) -> None:
        def send(picture: str) -> None:
            title, text = self.name.text(), self.lines.toPlainText()
            self._seat.submit(SetScene(title, text, picture, secret, self._replaces), taken)

        def taken() -> None:
            self.begin(Scene(""))
            if not secret:
                self.leave()

        if isinstance(self._picture, bytes):
            self._seat.send_picture(self._picture, send)
        else:
            send(self._picture)
