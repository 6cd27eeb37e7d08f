"""Writing a file whole or not at all, erasing one, and asking the player which file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSaveFile, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog

from blackbox.engine.files import Flaw, blaming
from ui.desktop.refusals import refusal_to
from ui.window.main import Window


def save(path: Path, data: bytes) -> None:
    """Raises a `Refusal` that names the file."""
    with blaming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        file = QSaveFile(str(path))
        if not (
            file.open(QSaveFile.OpenModeFlag.WriteOnly) and file.write(data) >= 0 and file.commit()
        ):
            raise Flaw(f"it could not be saved ({file.errorString()})")


def erase(path: Path) -> None:
    """Raises a `Refusal` that names the file."""
    with blaming(path):
        path.unlink(missing_ok=True)


def ask_to_open(window: Window, title: str, kinds: str, then: Callable[[Path], object]) -> None:
    """`kinds` is as Qt spells it: `Scenarios (*.toml)`. A `Refusal` from `then` is shown."""
    dialog = _dialog(window, title, then)
    dialog.setNameFilters([kinds, "All files (*)"])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_to_save(window: Window, name: str, data: bytes, note: str = "") -> None:
    def write(path: Path) -> None:
        save(path, data)
        window.say(f"Saved {path.name}. {note}".strip())

    dialog = _dialog(window, "Save as", write)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    dialog.open()


def _dialog(window: Window, title: str, then: Callable[[Path], object]) -> QFileDialog:
    """Never run with `exec`, which would freeze the game behind it."""

    def chosen(name: str) -> None:
        window.unsay()  # Whatever was wrong with the last file.
        with refusal_to(window.say):
            then(Path(name))

    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = QFileDialog(window, title, documents if Path(documents).is_dir() else str(Path.home()))
    dialog.setMaximumSize(window.screen().availableSize())
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(chosen)
    return dialog
