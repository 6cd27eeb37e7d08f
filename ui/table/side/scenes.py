"""Where the GM writes a scene, and shows it or keeps it for later.

ui/web/table/side/scenes.js is its twin.
"""

from functools import partial
from pathlib import Path

from shiboken6 import isValid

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


class SceneDraft:
    """What is being written. It outlasts the panel, which anything else may displace."""

    def __init__(self) -> None:
        self.begin(Scene(""))

    def begin(self, scene: Scene, replaces: str = "") -> None:
        self.title, self.text, self.replaces = scene.title, scene.text, replaces
        self.picture: str | bytes = scene.picture
        """An id, or a file. That is sent only with the scene, since a room drops unused ones."""


class ScenesPanel(Panel):
    holds_typing = True

    def __init__(self, seat: LiveSeat, window: Window, draft: SceneDraft) -> None:
        self._seat, self._window, self._draft = seat, window, draft
        self.name = Field(words.SCENE_TITLE, words.SCENE_TITLE, Type.SMALL)
        self.lines = TextBox(words.SCENE_TEXT, 5, Type.SMALL)
        self.lines.setPlaceholderText(words.SCENE_TEXT)
        self._picture = Button("", self._change_picture)
        show = Button(words.SHOW_SCENE, partial(self._send, secret=False), lit=True)
        keep = Button(words.KEEP_SCENE, partial(self._send, secret=True), ink=theme.BLUE)
        self._edit_shown = Button(words.EDIT_SHOWN, lambda: self._begin(seat.view.scene))
        self._about, self._prepared = Prose(kind=Type.TAG, ink=theme.DIM), Column(gap=4)
        sending, kept = Row(show, keep, gap=6), Column(self._about, self._prepared, gap=4)
        parts = (self.name, self.lines, self._picture, sending, self._edit_shown, kept)
        super().__init__(words.SET_A_SCENE, Grow(Scroll(Column(*parts, Grow(), gap=8))))
        self.setFocusProxy(self.name)
        self._draw()
        self.name.textChanged.connect(partial(setattr, draft, "title"))
        self.lines.textChanged.connect(lambda: setattr(draft, "text", self.lines.toPlainText()))

    def follow(self, view: View, script: Script) -> None:
        self._edit_shown.setHidden(not view.scene or view.scene.ruled)
        self._about.tell(words.PREPARED if view.prepared else "")
        self._prepared.refill_for(view.prepared, map(self._row, view.prepared))

    def _row(self, scene: Scene) -> Item:
        showing = SetScene(scene.title, scene.text, scene.picture)
        show = Button(scene.title, partial(self._seat.submit, showing, self.leave))
        edit = Button("Edit", partial(self._begin, scene, scene.title), look=Look.BARE)
        dropping = partial(self._seat.send, DropScene(scene.title))
        return Row(Grow(show), edit, Button("Remove", dropping, look=Look.BARE, hold=True), gap=2)

    def _begin(self, scene: Scene, replaces: str = "") -> None:
        self._draft.begin(scene, replaces)
        self._draw()

    def _draw(self) -> None:
        self.name.setText(self._draft.title)
        self.lines.setPlainText(self._draft.text)
        self._picture.set(words.REMOVE_PICTURE if self._draft.picture else words.CHOOSE_PICTURE)

    def _change_picture(self) -> None:
        if self._draft.picture:
            self._draft.picture = ""
            self._draw()
        else:
            ask_for_picture(self._window, self.take_picture)

    def take_picture(self, path: Path) -> None:
        self._draft.picture = shrunk(path, SCENE_SIDE)
        if isValid(self):
            self._draw()

    def _send(self, secret: bool) -> None:
        draft = self._draft

        def send(picture: str) -> None:
            command = SetScene(draft.title, draft.text, picture, secret, draft.replaces)
            self._seat.submit(command, taken)

        def taken() -> None:
            draft.begin(Scene(""))
            if isValid(self):
                (self._draw if secret else self.leave)()

        if isinstance(draft.picture, bytes):
            self._seat.send_picture(draft.picture, send)
        else:
            send(draft.picture)
