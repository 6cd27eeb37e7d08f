"""The version, the credits, and where things are kept."""

from pathlib import Path

from PySide6.QtCore import QUrl, qVersion
from PySide6.QtGui import QDesktopServices

from blackbox import __version__, folders
from ui.look import theme
from ui.look.theme import Type
from ui.menus.form import Form
from ui.menus.navigation import Navigation
from ui.widgets.button import Button
from ui.widgets.label import Prose, heading, headline
from ui.widgets.layout import Column, Grow, Row

CREDITS = (
    "Blackbox is a game by Finbah Neill, made for the Emotional Mecha Jam. This console is an "
    "unofficial companion. Each of the other games names its authors at its own table."
)
LICENCES = (
    "The console is free software under the MIT licence. It is drawn with Qt {qt} and PySide6, "
    "under the GNU LGPL version 3, in JetBrains Mono, under the SIL Open Font License."
)


class AboutPage(Form):
    def __init__(self, shell: Navigation) -> None:
        body = Column(
            Grow(),
            headline(f"Blackbox console {__version__}"),
            Prose(CREDITS),
            Prose(LICENCES.format(qt=qVersion()), ink=theme.DIM),
            heading("Games, recordings and settings"),
            _folder("Open the data folder", folders.data()),
            heading("Logs"),
            _folder("Open the log folder", folders.logs()),
            heading("If something does not work"),
            Row(
                Grow(Prose("Tries each step of hosting, and writes a report.", Type.SMALL)),
                Button("Check this computer", shell.doctor),
            ),
            Grow(share=2),
            gap=18,
        )
        super().__init__("About", shell.start, body, width=820)


def _folder(label: str, path: Path) -> Row:
    def show() -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(path))

    return Row(Grow(Prose(str(path), Type.SMALL)), Button(label, show))
