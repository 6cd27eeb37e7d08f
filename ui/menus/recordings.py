"""The flight recorder's shelf."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from blackbox import folders
from blackbox.engine.export import FORMATS
from blackbox.engine.files import blaming
from blackbox.engine.names import read_name
from blackbox.engine.recording import open_recording
from blackbox.engine.refusal import Refusal
from blackbox.games import GAMES
from ui.games import SCREENS
from ui.look import theme
from ui.look.theme import Type
from ui.menus.form import Form
from ui.menus.navigation import Navigation
from ui.widgets.button import Button, Look
from ui.widgets.field import Field
from ui.widgets.label import Prose
from ui.widgets.layout import Column, Grow, Plate, Row, Scroll
from ui.window.saving import ask_to_open, ask_to_save, save

NOTHING_YET = "When a game ends, its recording is kept here. It holds events, never voices."
AT_A_TIME = 8
"""Each is read to its end before it is listed, so the older ones wait to be asked for."""


class RecordingsPage(Form):
    def __init__(self, shell: Navigation) -> None:
        def open_file(path: Path) -> None:
            shell.replay(open_recording(path, GAMES))

        paths = sorted(folders.recordings().glob("*.json"), key=lambda path: -path.stat().st_mtime)
        self._shell, self._unlisted = shell, paths
        self._cards, self._older = Column(), Button("", self._list_more)
        ask = partial(
            ask_to_open, shell.window, "Open a recording", "Recordings (*.json)", open_file
        )
        body = Column(
            Row(Grow(Prose(NOTHING_YET, Type.SMALL, theme.DIM)), Button("Open a file", ask)),
            Grow(Scroll(Column(self._cards, self._older, Grow()))),
        )
        super().__init__("Recordings", shell.start, body, width=900)
        self._list_more()

    def _list_more(self) -> None:
        self._cards.add(*(_Card(self._shell, path) for path in self._unlisted[:AT_A_TIME]))
        del self._unlisted[:AT_A_TIME]
        self._older.set(f"Show older ones ({len(self._unlisted)} more)")
        self._older.setVisible(bool(self._unlisted))


class _Card(Plate):
    def __init__(self, shell: Navigation, path: Path) -> None:
        self._shell, self._path = shell, path
        delete = Button("Delete", self._trying(self._delete), ink=theme.RED, hold=True)
        try:
            self._opened = opened = open_recording(path, GAMES)
        except Refusal as refusal:
            complaint = Prose(refusal.message, Type.SMALL, theme.RED)
            super().__init__(Row(Grow(complaint), delete, margin=18))
            return

        self._title = Prose(opened.recording.name or opened.chronicle.title, Type.LEAD, theme.AMBER)
        self._name = Field("The recording's name", opened.chronicle.title)
        self._name.editingFinished.connect(self._trying(self._rename))
        rename = Button("Name it", self._ask_for_a_name, look=Look.BARE)
        buttons = Row(
            Button("Replay", lambda: shell.replay(self._opened), lit=True),
            Button(SCREENS[opened.rules.name].page_label, self._save_page),
            Button("Save as Markdown", self._save_markdown),
            Button("Save a copy", lambda: self._save(".json", self._opened.recording.encode())),
            Grow(),
            delete,
            gap=8,
        )
        title = Row(Grow(self._title), Grow(self._name), rename)
        subtitle = Prose(opened.chronicle.subtitle, Type.SMALL)
        super().__init__(Column(title, subtitle, buttons, gap=8, margin=(18, 14)))
        self._name.hide()

    def _trying(self, change: Callable[[], None]) -> Callable[[], None]:
        def attempt() -> None:
            try:
                with blaming(self._path):
                    change()
            except Refusal as refusal:
                self._shell.window.say(refusal.message)

        return attempt

    def _ask_for_a_name(self) -> None:
        self._name.setText(self._opened.recording.name)
        self._title.hide()
        self._name.show()
        self._name.setFocus()

    def _rename(self) -> None:
        recording = replace(self._opened.recording, name=read_name(self._name.text()))
        if recording.name != self._opened.recording.name:
            before = self._path.stat()
            save(self._path, recording.encode())
            os.utime(self._path, (before.st_atime, before.st_mtime))  # It keeps its place.
            self._opened = replace(self._opened, recording=recording)
        self._title.set(recording.name or self._opened.chronicle.title)
        self._title.show()
        self._name.hide()

    def _delete(self) -> None:
        self._path.unlink(missing_ok=True)
        self.hide()

    def _save_page(self) -> None:
        self._save(".html", SCREENS[self._opened.rules.name].page(self._opened).encode())

    def _save_markdown(self) -> None:
        self._save(".md", FORMATS["md"](self._opened.chronicle).encode())

    def _save(self, suffix: str, data: bytes) -> None:
        ask_to_save(self._shell.window, self._path.stem + suffix, data)
