"""The choice of scenario, over the lobby: the shipped ones, and the player's own."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent

from blackbox.engine.refusal import Refusal
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.editor.desk import Shelved, renamed
from blackbox.games.blackbox.scenario import STANDARD, Scenario
from blackbox.games.blackbox.scenario_file import read_scenario
from blackbox.games.blackbox.scenarios import shipped
from blackbox.games.blackbox.script.parts import Act, Choice, Picker
from ui.blackbox import shelf, words
from ui.blackbox.editor import Editor
from ui.blackbox.scene import Props
from ui.desktop.refusals import refusal_to
from ui.look import theme
from ui.look.theme import Type
from ui.menus.form import Form
from ui.widgets.button import Button, Look
from ui.widgets.field import Field
from ui.widgets.label import Prose, heading, small_print
from ui.widgets.layout import Column, Grow, Item, Pane, Plate, Row, Scroll
from ui.window.saving import ask_to_open, ask_to_save


class Scenarios(Form):
    def __init__(self, props: Props, picker: Picker) -> None:
        self._props, self._own = props, Column(gap=8)
        load = partial(
            ask_to_open, props.window, "Choose a scenario", "Scenarios (*.toml)", self._load
        )
        more = Row(Button(words.LOAD_A_FILE, load), gap=8)
        if picker.editor:
            more.add(Button(words.MAKE_YOUR_OWN, self._edit))
        cards = Column(self._own, *map(self._card, picker.choices), Grow(), gap=8)
        body = Column(Grow(Scroll(cards)), Row(Grow(small_print(picker.note)), more, gap=20))
        super().__init__("Scenarios", self._close, body, width=900)
        self._list_own()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.EnabledChange and self.isEnabled():  # The editor has closed.
            self._list_own()
        super().changeEvent(event)

    def _list_own(self) -> None:
        cards = [self._own_card(name, each) for name, each in shelf.contents().items()]
        self._own.refill([heading(words.YOUR_OWN), *cards, heading(words.SHIPPED)] if cards else [])

    def _card(self, choice: Choice, *more: Item) -> Plate:
        act = choice.act
        button = Button(act.label, partial(self._choose, act), lit=act.lit)
        button.setAccessibleDescription(f"{choice.length}. {choice.pitch}")
        length = Prose(choice.length.upper(), Type.CAPTION, theme.AMBER if act.lit else theme.DIM)
        about = Column(length, Prose(choice.pitch, Type.SMALL), *more, gap=4)
        return Plate(Row(Pane(Row(button), width=200), Grow(about), gap=20, margin=(16, 14)))

    def _own_card(self, name: str, scenario: Scenario | Refusal) -> Plate:
        remove = partial(self._change, partial(shelf.delete, name))
        delete = Button(words.DELETE, remove, look=Look.BARE, ink=theme.RED, hold=True)
        if isinstance(scenario, Refusal):
            return Plate(Row(Grow(small_print(scenario.message, theme.RED)), delete, margin=14))
        own, window = Shelved.of(scenario), self._props.window

        def ask_for_a_title() -> None:
            title.show()
            title.setFocus()
            title.selectAll()

        def rename() -> None:
            self._change(lambda: shelf.rewrite(name, renamed(scenario, title.text())))

        title = Field(words.NEW_TITLE, kind=Type.SMALL)
        title.setText(own.title)
        title.hide()
        title.returnPressed.connect(rename)
        save = partial(ask_to_save, window, own.file_name, own.text.encode())
        tools = [
            Button(
                words.RENAME,
                lambda: rename() if title.isVisible() else ask_for_a_title(),
                look=Look.BARE,
            ),
            Button(words.SAVE, save, look=Look.BARE),
            delete,
        ]
        act = Act(own.title, send=c.SetScenario(scenario))
        return self._card(Choice(act, own.length, own.pitch), title, Row(*tools, Grow(), fold=700))

    def _change(self, change: Callable[[], object]) -> None:
        with refusal_to(self._props.window.say):
            change()
            self._list_own()
            self.setFocus()

    def _choose(self, act: Act) -> None:
        if not act.lit:  # Choosing it again would have both say again that they are ready.
            self._props.press(act)
        self._close()

    def _load(self, path: Path) -> None:
        scenario = read_scenario(path)
        self._play(scenario)
        shelf.put(scenario)

    def _play(self, scenario: Scenario) -> None:
        self._props.seat.send(c.SetScenario(scenario))
        self._close()

    def _edit(self) -> None:
        seat, window, _ = self._props
        window.open_over(Editor(window, self._play, shipped().get(seat.view.shipped, STANDARD)))

    def _close(self) -> None:
        self._props.window.close_over(self)
