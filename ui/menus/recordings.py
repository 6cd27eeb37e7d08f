"""The flight recorder's shelf."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from blackbox import folders
from blackbox.engine.export import FORMATS
from blackbox.engine.recording import Opened, open_recording
from blackbox.engine.refusal import Refusal
from blackbox.games import GAMES
from ui.look import theme
from ui.look.theme import Type
from ui.menus.form import Form
from ui.menus.navigation import Navigation
from ui.widgets.button import Button
from ui.widgets.label import Label, Prose
from ui.widgets.layout import Column, Grow, Plate, Row, Scroll
from ui.window.main import Window
from ui.window.saving import ask_to_open, ask_to_save

NOTHING_YET = "When a game ends, its recording is kept here. It holds events, never voices."


class RecordingsPage(Form):
    def __init__(self, shell: Navigation) -> None:
        def open_file(path: Path) -> None:
            shell.replay(open_recording(path, GAMES))

        paths = sorted(folders.recordings().glob("*.json"), key=lambda path: -path.stat().st_mtime)
        cards = [_card(shell.window, path, shell.replay) for path in paths]
        ask = partial(
            ask_to_open, shell.window, "Open a recording", "Recordings (*.json)", open_file
        )
        body = Column(
            Row(Grow(Prose(NOTHING_YET, Type.SMALL, theme.DIM)), Button("Open a file", ask)),
            Grow(Scroll(Column(*cards, Grow()))),
        )
        super().__init__("Recordings", shell.start, body, width=900)


def _card(window: Window, path: Path, replay: Callable[[Opened], None]) -> Plate:
    try:
        opened = open_recording(path, GAMES)
    except Refusal as refusal:
        return Plate(Row(Prose(refusal.message, Type.SMALL, theme.RED), margin=18))

    def export(kind: str) -> None:
        ask_to_save(window, f"{path.stem}.{kind}", FORMATS[kind](opened.chronicle).encode())

    buttons = Row(
        Button("Replay", partial(replay, opened), lit=True),
        Button("Save as a web page", partial(export, "html")),
        Button("Save as Markdown", partial(export, "md")),
        Button("Save a copy", lambda: ask_to_save(window, path.name, opened.recording.encode())),
        Grow(),
        gap=8,
    )
    title = Label(opened.chronicle.title, Type.LEAD, theme.AMBER)
    subtitle = Prose(opened.chronicle.subtitle, Type.SMALL)
    return Plate(Column(title, subtitle, buttons, gap=8, margin=(18, 14)))
