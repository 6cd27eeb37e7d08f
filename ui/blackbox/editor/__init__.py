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
from blackbox.games.blackbox import scenario_file
from blackbox.games.blackbox.editor import form
from blackbox.games.blackbox.editor.desk import check
from blackbox.games.blackbox.scenario import STANDARD, Scenario
from blackbox.games.blackbox.scenarios import shipped
from blackbox.games.blackbox.scenarios.draft import Draft, read_draft
from ui.blackbox import shelf, words
from ui.blackbox.editor.sheets import SheetPane
from ui.blackbox.rehearsal import Preview
from ui.desktop.refusals import refusal_to
from ui.look import theme
from ui.look.theme import Type
from ui.menus.form import Complaint, Form
from ui.widgets.button import Button
from ui.widgets.label import Label, Prose, caption, small_print
from ui.widgets.layout import Column, Grow, Item, Pane, Plate, Row, Scroll
from ui.window.main import Window
from ui.window.saving import ask_to_open, ask_to_save, save

KEEP_AFTER_MS = 1000


class Editor(Form):
    def __init__(
        self, window: Window, play: Callable[[Scenario], None], start: Scenario = STANDARD
    ) -> None:
        """It opens on the last draft, or else on `start`."""
        self._window, self._play = window, play
        self._draft = _last_draft() or Draft.of(start)
        self._last_figures: list[tuple[str, str, str]] = []
        names = [*(sheet.name for sheet in form.sheets(self._draft)), words.START_AFRESH]
        self._tabs = [Button(name, partial(self._turn_to, n)) for n, name in enumerate(names)]
        self._sheet = Column(gap=8, margin=(0, 6))
        self._scroll = Scroll(Row(Grow(self._sheet), Pane(width=4)))
        left = Column(Row(*map(Grow, self._tabs), gap=6, fold=700), Grow(self._scroll))

        self._figures, self._complaint = Column(gap=4, margin=(18, 14)), Complaint()
        self._outlets = (
            *(
                Button(label, partial(self._preview, seat))
                for seat, label in words.PREVIEWS.items()
            ),
            Button(words.KEEP, self._keep_in_the_list),
            Button(words.SAVE, self._save),
            Button(words.PLAY, lambda: self._play(self._shelve()), lit=True),
        )
        right = Column(Plate(self._figures), self._complaint, Grow(), *self._outlets, gap=8)
        body = Row(Grow(left), Pane(right, width=250), gap=14, fold=900)
        super().__init__(words.EDITOR, lambda: window.close_over(self), body, width=940)

        self._keeping = QTimer(self, singleShot=True, interval=KEEP_AFTER_MS)
        self._keeping.timeout.connect(self._keep_the_draft)
        self._turn_to(0)
        self._work_out()

    def start_from(self, scenario: Scenario, shelved_as: str = "") -> None:
        self._draft = Draft.of(scenario)
        self._draft.shelved_as = shelved_as
        self._turn_to(0)
        self._changed()

    def _turn_to(self, number: int) -> None:
        def add() -> None:
            self._draft.add_subsystem()
            self._turn_to(number)
            self._changed()

        for n, tab in enumerate(self._tabs):
            tab.set(lit=n == number)
        chosen = form.sheets(self._draft)[number : number + 1]
        panes = [SheetPane(sheet, self._draft, self._changed, add) for sheet in chosen]
        self._sheet.refill([*(panes or self._starts()), Grow()])
        self._scroll.verticalScrollBar().setValue(0)

    def _starts(self) -> list[Item]:
        def read(path: Path) -> None:
            self.start_from(scenario_file.read_scenario(path))

        ask = partial(ask_to_open, self._window, "Edit a scenario", "Scenarios (*.toml)", read)
        own = ((each, name) for name, each in shelf.contents().items())
        return [
            small_print(words.REPLACES_THE_FORM),
            *(
                Button(each.title, partial(self.start_from, each, name), hold=True)
                for each, name in (*own, *((each, "") for each in shipped().values()))
                if isinstance(each, Scenario)
            ),
            Button(words.A_FILE, ask),
        ]

    def _changed(self) -> None:
        self._keeping.start()
        self._work_out()

    def _work_out(self) -> None:
        """While something is amiss, the figures stay as they last were, dimmed."""
        checked = check(self._draft)
        complaint, self._last_figures = checked.complaint, checked.figures or self._last_figures
        if complaint != self._complaint.text():
            self._complaint.complain(complaint)
        for outlet in self._outlets:
            outlet.setEnabled(not complaint)
        self._outlets[-1].set(lit=not complaint)
        self._figures.refill(
            item
            for name, figure, remark in self._last_figures
            for item in (
                caption(name),
                Label(figure, Type.FIGURE, theme.DIM if complaint else theme.AMBER),
                Prose(f"{remark}\n", Type.TAG, theme.DIM),
            )
        )

    def _preview(self, seat: str) -> None:
        self._window.open_over(Preview(self._draft.scenario(), seat, self._window))

    def _shelve(self) -> Scenario:
        """A scenario that cannot be kept can still be played, or saved elsewhere."""
        scenario = self._draft.scenario()
        with refusal_to(self._window.say):
            self._draft.shelved_as = shelf.put(scenario, self._draft.shelved_as)
        self._keep_the_draft()
        return scenario

    def _keep_in_the_list(self) -> None:
        self._window.say(words.KEPT)  # First, so that a refusal takes its place.
        self._shelve()

    def _save(self) -> None:
        scenario = self._shelve()
        text = scenario_file.write(scenario)
        ask_to_save(self._window, scenario_file.name_for(scenario), text.encode())

    def _keep_the_draft(self) -> None:
        self._keeping.stop()
        with refusal_to(self._window.say):
            save(_draft_path(), msgspec.json.encode(self._draft))

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if self._keeping.isActive():
            self._keep_the_draft()


def _draft_path() -> Path:
    return folders.data() / "scenario-draft.json"


def _last_draft() -> Draft | None:
    with suppress(OSError, Flaw):
        return read_draft(_draft_path().read_bytes())
    return None
