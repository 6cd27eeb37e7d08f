"""What a page asks the relay in order to edit and keep scenarios, since it cannot read one itself.

The relay stores none of it. The draft and the shelf are in the player's browser.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from blackbox.engine.files import Flaw, refusing
from blackbox.engine.names import read_name
from blackbox.engine.tagged import Tagged
from blackbox.games.blackbox.editor.form import Sheet, sheets
from blackbox.games.blackbox.editor.preview import preview
from blackbox.games.blackbox.prose import spoken
from blackbox.games.blackbox.scenario import STANDARD, Scenario
from blackbox.games.blackbox.scenario_file import name_for, read_scenario_data, write
from blackbox.games.blackbox.scenarios import shipped
from blackbox.games.blackbox.scenarios.chances import figures
from blackbox.games.blackbox.scenarios.draft import Draft
from blackbox.games.blackbox.script.parts import Script


class SentFile(Struct, frozen=True):
    name: Annotated[str, Meta(max_length=255)]
    data: bytes


class Shelve(Tagged, frozen=True):
    file: SentFile
    title: str = ""
    """A new one for it."""


class OpenDraft(Tagged, frozen=True):
    """From the first of these that is given."""

    draft: Draft | None = None
    file: SentFile | None = None
    shipped: str = ""
    add_subsystem: bool = False


class CheckDraft(Tagged, frozen=True):
    draft: Draft


class PreviewDraft(Tagged, frozen=True):
    draft: Draft
    seat: Literal["mech", "pilot"]


Question: TypeAlias = Shelve | OpenDraft | CheckDraft | PreviewDraft


class Shelved(Struct, frozen=True):
    """A scenario of the player's own, as their list shows it and as a file."""

    title: str
    length: str
    pitch: str
    file_name: str
    text: str

    @classmethod
    def of(cls, scenario: Scenario) -> "Shelved":
        length = spoken(scenario.countdown)
        return cls(scenario.title, length, scenario.pitch, name_for(scenario), write(scenario))


class OpenedDraft(Struct, frozen=True):
    draft: Draft
    sheets: tuple[Sheet, ...]


class Checked(Struct, frozen=True):
    complaint: str = ""
    figures: list[tuple[str, str, str]] = []
    shelved: Shelved | None = None


class Previewed(Struct, frozen=True):
    scripts: tuple[Script, ...]


def answer(question: Question) -> Struct:
    match question:
        case Shelve(file, title):
            return Shelved.of(renamed(read_scenario_data(file.name, file.data), title))
        case OpenDraft(draft, file, id, add_subsystem):
            start = read_scenario_data(file.name, file.data) if file else shipped().get(id)
            draft = draft.completed() if draft else Draft.of(start or STANDARD)
            if add_subsystem:
                draft.add_subsystem()
            return OpenedDraft(draft, sheets(draft))
        case CheckDraft(draft):
            return check(draft.completed())
        case PreviewDraft(draft, seat):
            with refusing("The scenario"):
                return Previewed(preview(draft.completed().scenario(), seat)[1])


def check(draft: Draft) -> Checked:
    try:
        scenario = draft.scenario()
    except Flaw as flaw:
        return Checked(f"{flaw}.")
    return Checked("", figures(scenario), Shelved.of(scenario))


def renamed(scenario: Scenario, title: str) -> Scenario:
    return replace(scenario, title=read_name(title) or scenario.title)
