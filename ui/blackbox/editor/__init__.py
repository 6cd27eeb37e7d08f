"""The scenario editor: a form, with what it comes to beside it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent

from blackbox import folders
from blackbox.engine.files import Flaw
from blackbox.engine.refusal import Refusal
from blackbox.games.blackbox import scenario_file
from blackbox.games.blackbox.scenario import Scenario
from blackbox.games.blackbox.scenarios import shipped
from blackbox.games.blackbox.scenarios.chances import figures
from blackbox.games.blackbox.scenarios.draft import Draft, read_draft
from ui.blackbox.editor import sheets
from ui.look import theme
from ui.look.theme import Type
from ui.menus.form import Complaint, Form
from ui.widgets.button import Button
from ui.widgets.label import Label, Prose, caption
from ui.widgets.layout import Column, Grow, Item, Pane, Plate, Row, Scroll
from ui.window.main import Window
from ui.window.saving import ask_to_open, ask_to_save, save

KEEP_AFTER_MS = 1000


class Editor(Form):
    def __init__(self, window: Window, start: Scenario, play: Callable[[Scenario], None]) -> None:
        """It opens on the last draft, or else on `start`."""
        self._window, self._play = window, play
        self._draft = _last_draft() or Draft.of(start)
        self._scenario: Scenario | None = None
        self._sheets: dict[str, Callable[[], list[Item]]] = {
            "Times": lambda: sheets.terms(self._draft, self._changed),
            "Subsystems": lambda: sheets.subsystems(self._draft, self._changed),
            "Words": lambda: sheets.words(self._draft, self._changed),
            "Start afresh": self._starts,
        }
        self._tabs = [Button(name, partial(self._turn_to, name)) for name in self._sheets]
        self._sheet = Column(gap=8, margin=(0, 6))
        self._scroll = Scroll(Row(Grow(self._sheet), Pane(width=4)))
        left = Column(Row(*map(Grow, self._tabs), gap=8), Grow(self._scroll))

        self._figures, self._complaint = Column(gap=4, margin=18), Complaint()
        self._outlets = Button("Save a file", self._save), Button("Play it", self._use, lit=True)
        right = Column(Plate(self._figures), self._complaint, Grow(), *self._outlets)
        body = Row(Grow(left), Pane(right, width=250), gap=14, fold=900)
        super().__init__("Scenario editor", lambda: window.close_over(self), body, width=940)

        self._keeping = QTimer(self, singleShot=True, interval=KEEP_AFTER_MS)
        self._keeping.timeout.connect(self._keep)
        self._turn_to("Times")
        self._work_out()

    def _turn_to(self, name: str) -> None:
        for tab in self._tabs:
            tab.set(lit=tab.label == name)
        self._sheet.refill([*self._sheets[name](), Grow()])
        self._scroll.verticalScrollBar().setValue(0)

    def _starts(self) -> list[Item]:
        def read(path: Path) -> None:
            self._start_from(scenario_file.read_scenario(path))

        ask = partial(ask_to_open, self._window, "Edit a scenario", "Scenarios (*.toml)", read)
        return [
            Prose("Each of these replaces all that is in the form.", Type.SMALL, theme.DIM),
            *(
                Button(each.scenario.title, partial(self._start_from, each.scenario), hold=True)
                for each in shipped().values()
            ),
            Button("A file", ask),
        ]

    def _start_from(self, scenario: Scenario) -> None:
        self._draft = Draft.of(scenario)
        self._turn_to("Times")
        self._changed()

    def _changed(self) -> None:
        self._keeping.start()
        self._work_out()

    def _work_out(self) -> None:
        """While something is amiss, the figures stay as they last were, dimmed."""
        complaint = ""
        try:
            self._scenario = self._draft.scenario()
        except Flaw as flaw:
            complaint = f"{flaw}."
        if complaint != self._complaint.text():
            self._complaint.complain(complaint)
        for outlet in self._outlets:
            outlet.setEnabled(not complaint)
        self._outlets[-1].set(lit=not complaint)
        self._figures.refill(
            item
            for name, figure, note in (figures(self._scenario) if self._scenario else ())
            for item in (
                caption(name),
                Label(figure, Type.FIGURE, theme.DIM if complaint else theme.AMBER),
                Prose(f"{note}\n", Type.SMALL, theme.DIM),
            )
        )

    def _save(self) -> None:
        scenario = self._draft.scenario()
        text = scenario_file.write(scenario)
        ask_to_save(self._window, scenario_file.name_for(scenario), text.encode())

    def _use(self) -> None:
        self._play(self._draft.scenario())

    def _keep(self) -> None:
        self._keeping.stop()
        try:
            save(_draft_path(), msgspec.json.encode(self._draft))
        except Refusal as refusal:
            self._window.say(refusal.message)

    def hideEvent(self, event: QHideEvent) -> None:
        if self._keeping.isActive():
            self._keep()


def _draft_path() -> Path:
    return folders.data() / "scenario-draft.json"


def _last_draft() -> Draft | None:
    with suppress(OSError, Flaw):
        return read_draft(_draft_path().read_bytes())
    return None
