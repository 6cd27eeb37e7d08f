"""The choice of scenario, over the lobby."""

from functools import partial
from pathlib import Path

from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.scenario import STANDARD, Scenario
from blackbox.games.blackbox.scenario_file import read_scenario
from blackbox.games.blackbox.scenarios import shipped
from blackbox.games.blackbox.script.parts import Act, Choice, Picker
from ui.blackbox import words
from ui.blackbox.editor import Editor
from ui.blackbox.scene import Props
from ui.look import theme
from ui.look.theme import Type
from ui.menus.form import Form
from ui.widgets.button import Button
from ui.widgets.label import Prose
from ui.widgets.layout import Column, Grow, Pane, Plate, Row, Scroll
from ui.window.saving import ask_to_open


class Scenarios(Form):
    def __init__(self, props: Props, picker: Picker) -> None:
        self._props = props
        load = partial(
            ask_to_open, props.window, "Choose a scenario", "Scenarios (*.toml)", self._load
        )
        own = Row(Button(words.LOAD_A_FILE, load), gap=8)
        if picker.editor:
            own.add(Button("Make your own", self._edit))
        body = Column(
            Grow(Scroll(Column(*map(self._card, picker.choices), Grow(), gap=8))),
            Row(Grow(Prose(picker.note, Type.SMALL, theme.DIM)), own, gap=20),
        )
        super().__init__("Scenarios", self._close, body, width=900)

    def _card(self, choice: Choice) -> Plate:
        act = choice.act
        button = Button(act.label, partial(self._choose, act), lit=act.lit)
        button.setAccessibleDescription(f"{choice.length}. {choice.pitch}")
        length = Prose(choice.length.upper(), Type.CAPTION, theme.AMBER if act.lit else theme.DIM)
        about = Column(length, Prose(choice.pitch, Type.SMALL), gap=4)
        return Plate(Row(Pane(Row(button), width=200), Grow(about), gap=20, margin=(16, 14)))

    def _choose(self, act: Act) -> None:
        if not act.lit:  # Choosing it again would have both say again that they are ready.
            self._props.press(act)
        self._close()

    def _load(self, path: Path) -> None:
        self._props.seat.send(c.SetScenario(read_scenario(path)))
        self._close()

    def _edit(self) -> None:
        seat, window, _ = self._props
        on_the_table = shipped().get(seat.view.shipped)

        def play(scenario: Scenario) -> None:
            seat.send(c.SetScenario(scenario))
            self._close()

        window.open_over(Editor(window, on_the_table.scenario if on_the_table else STANDARD, play))

    def _close(self) -> None:
        self._props.window.close_over(self)
