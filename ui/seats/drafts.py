"""Writing that the relay has not taken yet. It waits beside the ticket, and outlasts the window."""

import logging
from pathlib import Path

import msgspec

from blackbox.engine.files import blaming
from blackbox.engine.files.json_file import read_versioned
from ui.desktop.refusals import refusal_to
from ui.window.saving import save

log = logging.getLogger(__name__)

VERSION = 1
FILE_NAME = "drafts.json"


class Unsent(msgspec.Struct, frozen=True):
    text: str
    was: str
    """What the relay had when the writer began."""


class _File(msgspec.Struct, kw_only=True):
    format: str = "blackbox-drafts"
    version: int = VERSION
    drafts: dict[str, Unsent]


class Drafts:
    """A failure to read or save them is only logged. With no folder, they are kept in memory."""

    def __init__(self, folder: Path | None = None) -> None:
        self._path = folder and folder / FILE_NAME
        self._drafts: dict[str, Unsent] = {}
        if self._path and self._path.exists():
            with refusal_to(log.warning), blaming(self._path):
                written = self._path.read_bytes()
                self._drafts = read_versioned(written, "drafts", VERSION, _File).drafts

    def get(self, name: str) -> Unsent | None:
        return self._drafts.get(name)

    @property
    def notes(self) -> dict[str, Unsent]:
        """Those of a table game, by the note's id."""
        return {id: each for id, each in self._drafts.items() if id.startswith("notes.")}

    def keep(self, name: str, text: str, was: str) -> None:
        """Once the two are the same, there is nothing left to keep."""
        drafts = {**self._drafts, name: Unsent(text, was)}
        drafts = {each: draft for each, draft in drafts.items() if draft.text != draft.was}
        changed, self._drafts = drafts != self._drafts, drafts
        if changed and self._path:
            with refusal_to(log.warning):
                save(self._path, msgspec.json.encode(_File(drafts=drafts)))
