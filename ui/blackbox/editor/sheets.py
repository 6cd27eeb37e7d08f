"""The editor's three sheets. Each widget writes to the draft as it is typed in."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from blackbox.games.blackbox import prose
from blackbox.games.blackbox.scenario import Group, Status
from blackbox.games.blackbox.scenarios.draft import NAMES, PASSAGES, TIMES, Draft, Line
from ui.look import theme
from ui.look.theme import Type
from ui.widgets.button import Button
from ui.widgets.field import Field
from ui.widgets.label import Label, Prose
from ui.widgets.layout import Column, Grow, Item, Pane, Plate, Row
from ui.widgets.text_box import TextBox

Changed = Callable[[], None]
_FILMS = {True: "Outside is a valley at dusk", False: "Outside is left to the imagination"}


def terms(draft: Draft, changed: Changed) -> list[Item]:
    rows: list[Item] = []
    for key, label in (NAMES | TIMES).items():
        field = _field(label, draft.terms[key], partial(draft.terms.__setitem__, key), changed)
        rows.append(Row(Pane(Row(Label(label)), width=200), Grow(field)))

    def switch() -> None:
        draft.landscape = not draft.landscape
        films.set(_FILMS[draft.landscape])
        changed()

    films = Button(_FILMS[draft.landscape], switch, repeatable=True)
    return [*rows, _note("A time is minutes and seconds, such as 4:30."), films]


def subsystems(draft: Draft, changed: Changed) -> list[Item]:
    """Those in reach come first, since they are what a game turns on."""
    lines = sorted(draft.subsystems.values(), key=lambda line: not line.reachable)
    cards = Column(*(_card(line, changed) for line in lines), gap=8)

    def add() -> None:
        card = _card(draft.add_subsystem(), changed)
        cards.insertWidget(0, card)
        card.show()
        card.setFocus()
        changed()

    note = _note(
        "Mending one that you add does whatever you two say. {run} is the time to run clear."
    )
    return [Row(Grow(note), Button("Add a subsystem", add)), cards]


def _card(line: Line, changed: Changed) -> Plate:
    def field(key: str, label: str) -> Field:
        put = partial(setattr, line, key)
        typed = _field(f"{line.name}: {label}", getattr(line, key), put, changed)
        typed.setPlaceholderText(label)
        return typed

    def switch(key: str, labels: dict[Any, str]) -> Button:
        """Each press is the next value."""

        def turn() -> None:
            values = list(labels)
            setattr(line, key, values[(values.index(getattr(line, key)) + 1) % len(values)])
            button.set(labels[getattr(line, key)])
            dress()
            changed()

        button = Button(labels[getattr(line, key)], turn, repeatable=True)
        button.setAccessibleDescription(line.name)
        return button

    def dress() -> None:
        details.setHidden(line.removed)
        purpose.setHidden(not line.reachable)
        name.setEnabled(not line.removed)

    name, purpose = field("name", "name"), field("purpose", "what the pilot knows it is for")
    settings = Row(
        Pane(Row(field("probability", "odds")), width=80),
        Label("%"),
        Grow(switch("status", {each: each for each in get_args(Status)})),
        Grow(switch("group", {each: each.title() for each in get_args(Group)})),
        Grow(switch("reachable", {True: "In reach", False: "Out of reach"})),
        gap=8,
    )
    details = Pane(Column(settings, purpose, gap=6))
    removal = Pane(Row(switch("removed", {False: "Remove", True: "Put back"})), width=120)
    card = Plate(Column(Row(Grow(name), removal, gap=8), details, gap=6, margin=12))
    card.setFocusProxy(name)
    dress()
    return card


def words(draft: Draft, changed: Changed) -> list[Item]:
    items: list[Item] = []
    for key, label in PASSAGES.items():
        put = partial(draft.text.__setitem__, key)
        one_line = key in (*prose.WARNINGS, *prose.MOMENTS)
        items += [
            _note(label),
            (_field if one_line else _box)(label, draft.text[key], put, changed),
        ]
    return items


def _field(label: str, text: str, put: Callable[[str], None], changed: Changed) -> Field:
    field = Field(label, kind=Type.SMALL)
    field.setText(text)
    field.setCursorPosition(0)
    field.textChanged.connect(put)
    field.textChanged.connect(lambda: changed())
    return field


def _box(label: str, text: str, put: Callable[[str], None], changed: Changed) -> TextBox:
    box = TextBox(label, 11 if "introduction" in label else 7, Type.SMALL)
    box.setPlainText(text)
    box.textChanged.connect(lambda: put(box.toPlainText()))
    box.textChanged.connect(changed)
    return box


def _note(text: str) -> Prose:
    return Prose(text, Type.SMALL, theme.DIM)
