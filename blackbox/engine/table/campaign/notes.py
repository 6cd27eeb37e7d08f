"""Notes in paragraphs. They stand outside the game, so undo never takes anybody's writing back."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from blackbox.engine.names import printable
from blackbox.engine.refusal import Common, Refusal
from blackbox.engine.table.actions import Viewer
from blackbox.engine.table.campaign.merge import merged
from blackbox.engine.table.fields import LARGEST_FILE
from blackbox.engine.table.messages import Noted, WriteNote
from blackbox.engine.table.reasons import TableReason
from blackbox.engine.table.view import Download, Note

LONGEST = 8000
LONGEST_OF_A_UNIT = 2000
MOST_NOTES = 100


class Subject(NamedTuple):
    """Something that notes can be kept on."""

    id: str
    """It must never come to mean another unit."""
    title: str
    unit: str = ""
    seat: str = ""
    """The player who may write them, beside the GM."""
    secret: bool = False
    jotted: str = ""
    """Notes that came in a file, and so are in the game's state. They join those at the table."""


TABLE_NOTES = Subject("table", "The table's notes")
SECRET_NOTES = Subject("secret", "Secret notes", secret=True)


def unit_subject(
    id: str, name: str, *, unit: str = "", seat: str = "", secret: bool = False, jotted: str = ""
) -> Subject:
    return Subject(f"unit.{id}", f"Notes on {name}", unit or id, seat, secret, jotted)


def text_of(subject: Subject, noted: Mapping[str, Noted]) -> str:
    """A file only ever adds to what was written at the table."""
    note = noted.get(subject.id)
    if note and note.jotted == subject.jotted:
        return note.text
    return merged("", subject.jotted, note.text if note else "")


def loadable_download(
    label: str, name: str, write: Callable[[bool], str], left_out: str
) -> Download:
    """A file that can always be loaded again. `write(False)` leaves out what grows with play."""
    if len((text := write(True)).encode()) > LARGEST_FILE:
        label, text = f"{label}, without its notes and history (a backup has all)", write(False)
    return Download(label, name, text, f"only a backup holds {left_out}")


class Notebook:
    """A table's notes, as one seat may read and write them."""

    def __init__(
        self, noted: Mapping[str, Noted], subjects: Iterable[Subject], viewer: Viewer, gm: bool
    ) -> None:
        """`gm` is for the one seat that keeps secrets. Notes outlast their unit, until emptied."""
        self._noted, self._viewer = noted, viewer
        known = {each.id: each for each in (TABLE_NOTES, SECRET_NOTES, *subjects)}
        for id, note in noted.items():
            gone = Subject(id, f"{note.title} (gone)", secret=note.secret, jotted=note.jotted)
            known.setdefault(id, gone)
        self._subjects = {id: each for id, each in known.items() if gm or not each.secret}

    def shown(self) -> Iterator[Note]:
        for subject in self._subjects.values():
            text, room = text_of(subject, self._noted), self._room(subject)
            if text or room:
                id = f"notes.{subject.id}"
                yield Note(id, subject.title, text, subject.unit, subject.secret, room)

    def write(self, command: WriteNote) -> list[Noted]:
        subject = self._subjects.get(command.note.removeprefix("notes."))
        if subject is None or not (room := self._room(subject)):
            raise Refusal(TableReason.NOT_YOUR_NOTES)
        stored, text = text_of(subject, self._noted), printable(command.text)
        if command.was is not None:
            text = merged(command.was, text, stored)
        if len(text) > room:
            raise Refusal(Common.TOO_LONG, what="Notes", limit=room)
        if text == stored:
            return []
        if subject.id not in self._noted and len(self._noted) >= MOST_NOTES:
            raise Refusal(TableReason.TOO_MANY_NOTES, limit=MOST_NOTES)
        title = subject.title.removesuffix(" (gone)")
        return [Noted(subject.id, title, text, subject.secret, subject.jotted)]

    def _room(self, subject: Subject) -> int:
        everybodys = subject.id == TABLE_NOTES.id and self._viewer.playing
        if not (everybodys or self._viewer.runs(subject.seat)):
            return 0
        return LONGEST_OF_A_UNIT if subject.id.startswith("unit.") else LONGEST
