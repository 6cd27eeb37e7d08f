"""More, and the finder: two ways to whatever is not in the bar."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from blackbox.engine.table.screen.choices import Choice
from blackbox.engine.table.screen.script import Script
from blackbox.engine.table.view import View
from ui.look import theme
from ui.look.theme import Type
from ui.table import words
from ui.table.choice import ListedChoice
from ui.table.flow import Flow
from ui.table.side.finding import find
from ui.table.side.panel import Panel
from ui.widgets.button import Button, Look
from ui.widgets.field import Field
from ui.widgets.label import Prose
from ui.widgets.layout import Column, Grow, Rule, Scroll

Take = Callable[[Choice], object]


class _List(Scroll):
    def __init__(self, take: Take) -> None:
        self._column, self._take = Column(gap=5), take
        super().__init__(self._column)
        self.buttons: list[ListedChoice] = []
        self._shown: object = None

    def set(self, choices: Iterable[Choice], grouped: bool) -> None:
        """Unless they are `grouped` under a tab, each names its group."""
        listed = [replace(each, detail=_detail(each, grouped), aims=()) for each in choices]
        if listed != self._shown:  # Remaking the buttons would end a hold.
            self._shown = listed
            self.buttons = [ListedChoice.of(each, self._take) for each in listed]
            self._column.refill([*self.buttons, Grow()])


def _detail(choice: Choice, grouped: bool) -> str:
    parts = "" if grouped else choice.group, choice.barred or choice.detail
    return " · ".join(filter(None, parts))


class Menu(Panel):
    """It shows one group at a time, and opens at the unit's or the game's."""

    def __init__(self, unit: str, own: Sequence[Choice], take: Take) -> None:
        """`own` are this console's choices, which are in no script."""
        self._unit, self._own, self._open = unit, own, ""
        self._groups: dict[str, list[Choice]] = {}
        self._tabs, self._list = Flow(gap=2), _List(take)
        super().__init__("More", self._tabs, Rule(), Grow(self._list))

    def follow(self, view: View, script: Script) -> None:
        groups: dict[str, list[Choice]] = {}
        for choice in (*script.choices, *self._own):
            if choice.place == "menu" and choice.unit in ("", self._unit):
                groups.setdefault(choice.group, []).append(choice)
        if list(groups) != list(self._groups):
            tab = partial(Button, look=Look.BARE)
            self._tabs.fill(tab(name, partial(self.show_group, name)) for name in groups)
        self._groups = groups
        self.show_group(self._open if self._open in groups else next(iter(groups)))

    def show_group(self, name: str) -> None:
        self._open = name
        for tab, group in zip(self._tabs.widgets, self._groups, strict=True):
            assert isinstance(tab, Button)
            tab.set(lit=group == name)
        self._list.set(self._groups[name], grouped=True)


class _Query(Field):
    def __init__(self, step: Callable[[int], object]) -> None:
        super().__init__("Find", words.FIND)
        self._step = step

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._step(1 if event.key() == Qt.Key.Key_Down else -1)
        else:
            super().keyPressEvent(event)


class Finder(Panel):
    def __init__(self, unit: str, own: Sequence[Choice], take: Take) -> None:
        self._unit, self._own, self._lit = unit, own, 0
        self._choices: Sequence[Choice] = ()
        self.query, self._list = _Query(self._step), _List(take)
        self._count = Prose(kind=Type.TAG, ink=theme.DIM)
        super().__init__("Find", self.query, Grow(self._list), self._count)
        self.setFocusProxy(self.query)
        self.query.textChanged.connect(self._search_anew)
        self.query.returnPressed.connect(self._take_lit)

    def follow(self, view: View, script: Script) -> None:
        self._choices = (*script.choices, *self._own)
        self._search()

    def _search_anew(self) -> None:
        self._lit = 0
        self._search()

    def _search(self) -> None:
        found, rest = find(self._choices, self.query.text(), self._unit)
        self._list.set(found, grouped=False)
        self._count.set(rest)
        self._step(0)

    def _step(self, by: int) -> None:
        buttons = self._list.buttons
        self._lit = (self._lit + by) % max(len(buttons), 1)
        for index, button in enumerate(buttons):
            button.set(lit=index == self._lit)
        if buttons and by:
            self._list.ensureWidgetVisible(buttons[self._lit])

    def _take_lit(self) -> None:
        """One that must be held only gets the focus."""
        for button in self._list.buttons[self._lit : self._lit + 1]:
            (button.setFocus if button.hold else button.click)()
