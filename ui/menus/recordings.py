"""The list of recordings. It reads only their headings, and long work runs on another thread."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer

from blackbox import folders
from blackbox.engine.files import blaming
from blackbox.engine.names import read_name
from blackbox.engine.recording import OnProgress, open_recording, read_heading, renamed
from blackbox.engine.refusal import Refusal
from blackbox.games import GAMES
from ui.desktop.refusals import refusal_to
from ui.games import SCREENS, Screens, title_of
from ui.look import theme
from ui.look.theme import Type
from ui.menus.form import Form
from ui.menus.long_work import LongWork
from ui.menus.navigation import Navigation
from ui.seats import tapes, words
from ui.widgets.button import Button, Look
from ui.widgets.field import Field
from ui.widgets.label import Prose, small_print
from ui.widgets.layout import Column, Grow, Pane, Plate, Row, Scroll
from ui.window.main import Window
from ui.window.saving import ask_to_open, ask_to_save, erase, save

NOTHING_YET = "When a game ends, its recording is kept here. It has voices only if you both agreed."
AT_A_TIME = 8
SHORT_BYTES = 256 * 1024
"""A recording up to this size is read as soon as it is listed, to say who played."""
EXPORT_PASSES = 3
"""An export reads the log to open it, again for how it ended, and once more to tell it."""


class RecordingsPage(Form):
    def __init__(self, shell: Navigation) -> None:
        paths = list(folders.recordings().glob("*.json"))
        paths = sorted(paths + tapes.without(paths), key=lambda path: -path.stat().st_mtime)
        self._shell, self._unlisted, self._work = shell, paths, LongWork(shell.window)
        self._cards, self._older = Column(), Button("", self._list_more)
        kinds = f"Recordings and voices (*.json *{tapes.SUFFIX})"
        ask = partial(ask_to_open, shell.window, "Open a recording", kinds, self._open)
        body = Column(
            Row(Grow(small_print(NOTHING_YET)), Button("Open a file", ask)),
            self._work,
            Grow(Scroll(Column(self._cards, self._older, Grow()))),
        )
        super().__init__("Recordings", shell.start, body, width=900)
        self._work.hide()
        self.dismissed.connect(self._work.stop)
        self._list_more()

    def _list_more(self) -> None:
        for number, path in enumerate(self._unlisted[:AT_A_TIME], 1):
            if path.suffix == tapes.SUFFIX:
                self._cards.add(_LoneVoices(self._shell.window, path))
                continue
            self._cards.add(card := _Card(self._shell.window, path, self._work, self._replay))
            QTimer.singleShot(20 * number, card, card.read_if_short)
        del self._unlisted[:AT_A_TIME]
        self._older.set(f"Show older ones ({len(self._unlisted)} more)")
        self._older.setVisible(bool(self._unlisted))

    def _open(self, path: Path) -> None:
        if not tapes.is_one(path):
            self._replay(path)
            return
        tapes.take_in(path)
        self._shell.window.show_page(RecordingsPage(self._shell))
        self._shell.window.say("The voices have been added to their game's recording.")

    def _replay(self, path: Path) -> None:
        self._work.start("Opening", partial(open_recording, path, GAMES), self._shell.replay)


class _LoneVoices(Plate):
    def __init__(self, window: Window, path: Path) -> None:
        self._window, self._path = window, path
        told = Prose(f"{path.name}: the voices of a game that has not ended on this computer.")
        delete = Button("Delete", self._delete, ink=theme.RED, hold=True)
        super().__init__(Row(Grow(told), delete, margin=(18, 14)))

    def _delete(self) -> None:
        with refusal_to(self._window.say):
            erase(self._path)
            self.hide()


class _Card(Plate):
    def __init__(
        self, window: Window, path: Path, work: LongWork, replay: Callable[[Path], object]
    ) -> None:
        self._window, self._path, self._work = window, path, work
        heading, self._size = read_heading(path), path.stat().st_size
        self._given_name = heading.name if heading else ""
        self._usual_name = title_of(heading.game) if heading else path.name
        self._title = Prose(self._given_name or self._usual_name, Type.LEAD, theme.AMBER)
        self._subtitle = Prose(f"{heading.date}." if heading else "", Type.SMALL)
        self._name = Field("The recording's name", "A name of your own")
        self._name.editingFinished.connect(self._trying(self._rename))
        self._save_page = Button(Screens.page_label, partial(self._export, ".html"))
        rename = Button("Name it", self._ask_for_a_name, look=Look.BARE)
        buttons = (
            Button("Replay", partial(replay, path), lit=True),
            self._save_page,
            Button("Save as Markdown", partial(self._export, ".md")),
            Button("Save a copy", self._trying(self._save_a_copy)),
        )
        self._tape = tapes.beside(heading)
        podcast = Button(words.PODCAST, partial(self._export, ".zip"))
        silence = Button("Delete the voices", self._trying(self._erase), ink=theme.RED, hold=True)
        self._voices = Pane(Row(Grow(Prose("It has your voices.", Type.SMALL)), podcast, silence))
        self._if_whole = (self._title, rename, podcast, *buttons)
        delete = Button("Delete", self._trying(self._delete), ink=theme.RED, hold=True)
        title = Row(Grow(self._title), Grow(self._name), rename)
        foot = Row(*buttons, Grow(), delete, gap=8)
        super().__init__(Column(title, self._subtitle, foot, self._voices, gap=8, margin=(18, 14)))
        self._voices.setVisible(self._tape is not None)
        self._name.hide()

    def read_if_short(self) -> None:
        if self._size > SHORT_BYTES:
            return
        try:
            opened = open_recording(self._path, GAMES)
            self._usual_name = opened.chronicle.title
        except Refusal as refusal:
            self._subtitle.set(refusal.message, theme.RED)
            for widget in self._if_whole:
                widget.hide()
            return
        self._show_name(opened.recording.name)
        self._subtitle.set(opened.chronicle.subtitle)
        self._save_page.set(SCREENS[opened.rules.name].page_label)

    def _show_name(self, name: str) -> None:
        self._given_name = name
        self._title.set(name or self._usual_name)

    def _ask_for_a_name(self) -> None:
        self._name.setText(self._given_name)
        self._title.hide()
        self._name.show()
        self._name.setFocus()

    def _trying(self, change: Callable[[], None]) -> Callable[[], None]:
        def attempt() -> None:
            with refusal_to(self._window.say), blaming(self._path):
                change()

        return attempt

    def _rename(self) -> None:
        if (name := read_name(self._name.text())) != self._given_name:
            before = self._path.stat()
            save(self._path, renamed(self._path.read_bytes(), name))
            os.utime(self._path, (before.st_atime, before.st_mtime))  # It keeps its place.
        self._show_name(name)
        self._title.show()
        self._name.hide()

    def _erase(self) -> None:
        if self._tape:
            erase(self._tape)
        self._voices.hide()

    def _delete(self) -> None:
        self._erase()
        erase(self._path)
        self.hide()

    def _export(self, suffix: str) -> None:
        def job(on_progress: OnProgress) -> bytes:
            opened = open_recording(self._path, GAMES, on_progress)
            return SCREENS[opened.rules.name].export(opened, suffix)

        self._work.start("Writing it out", job, partial(self._save, suffix), EXPORT_PASSES)

    def _save_a_copy(self) -> None:
        self._save(".json", self._path.read_bytes())

    def _save(self, suffix: str, data: bytes) -> None:
        ask_to_save(self._window, self._path.stem + suffix, data)
