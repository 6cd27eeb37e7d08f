"""A unit's sheet. A press uses a fact or edits it where it stands, and a hover explains it."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent

from blackbox.engine.table.fields import Field
from blackbox.engine.table.messages import Act
from blackbox.engine.table.view import Card, Face, Fact, View
from ui.look import theme
from ui.look.theme import Type, px
from ui.table import words
from ui.table.keys import EDIT
from ui.table.pictures import Framed
from ui.table.side.facts import FactButton, FactLine, FactNote, Gauge, Stat
from ui.table.side.panel import MARGIN
from ui.table.text import explained
from ui.widgets import field
from ui.widgets.button import Button, Look
from ui.widgets.label import Prose, caption
from ui.widgets.layout import Column, Grow, Item, Plate, Row, Scroll

_LOOKS: dict[str, type[FactButton]] = {"stats": Stat, "rows": FactLine, "notes": FactNote}


class InPlace(field.Field):
    """Lies over the fact that it edits. Enter sends it, and Esc or a click elsewhere does not."""

    def __init__(self, over: FactButton, wanted: Field, send: Callable[[str], object]) -> None:
        super().__init__(wanted.label, kind=Type.SMALL)
        self.edits = (over.fact.editor, over.fact.field)
        self.setParent(over)
        self.setTextMargins(px(6), 0, 0, 0)
        self.setText(str(wanted.default))
        self.returnPressed.connect(lambda: send(self.text()))
        self.setGeometry(over.rect())
        self.show()
        self.setFocus()
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.window().setFocus()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        # A pause, a menu or another program takes the focus only for a while.
        borrowed = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)
        if event.reason() not in borrowed and self.isEnabled():
            self.hide()


class Sheet(Plate):
    taking = Signal(str)
    """The id of the offer that a press takes."""
    editing = Signal(str, str)
    """An editor, and the one of its fields that needs more than a line."""
    submitting = Signal(object, object)
    """A command, and what to call once it is taken."""

    def __init__(self) -> None:
        self.name = Prose(kind=Type.LEAD, ink=theme.AMBER)
        self._about = Prose(kind=Type.TAG, ink=theme.DIM)
        self._edit = Button(
            "Edit", self._toggle, EDIT, look=Look.BARE, ink=theme.BLUE, repeatable=True
        )
        self.meaning = Prose(kind=Type.TAG, ink=theme.BLUE)
        self._body = Column(gap=4, margin=(3, 0))
        self.portrait = Framed(side=64)
        named = Column(Row(Grow(self.name), self._edit), self._about, gap=0)
        top = Row(self.portrait, Grow(named), gap=8)
        super().__init__(Column(top, Grow(Scroll(self._body)), self.meaning, gap=6, margin=MARGIN))
        self.card: Card | None = None
        self._view: View | None = None
        self._buttons: list[FactButton] = []
        self._box: InPlace | None = None
        self.explain("")

    def _rescale(self) -> None:
        self.meaning.setMinimumHeight(px(34))

    @property
    def typing(self) -> bool:
        """A value is being edited where it stands."""
        return self._box is not None and self._box.isVisible()

    def set(self, view: View, card: Card) -> None:
        if self.card and self.card.id != card.id:
            self._edit.set(lit=False)
            self.explain("")
        self._view, self.card = view, card
        face = card.face
        runs = [face.bars, *(section.facts for section in face.sections)]
        shape = len(face.bars), [(each.title, each.look, len(each.facts)) for each in face.sections]
        box = self._box if self.typing else None
        self._body.refill_for(shape, self._rows(face))
        self.name.set(card.name.upper(), theme.RED if card.side == "foe" else theme.AMBER)
        self._about.set(" · ".join(filter(None, (face.about, face.standing))))
        facts = [(fact, run) for run in runs for fact in run]
        for button, (fact, run) in zip(self._buttons, facts, strict=True):
            button.show_fact(fact, run, self._edit.lit)
            button.meaning = f"{card.id} {fact.label} {fact.offer} {self._edit.lit}"
        self._edit.setVisible(any(fact.editor for fact, _ in facts))
        self._move_box(box)

    def _move_box(self, box: InPlace | None) -> None:
        """An open box follows its fact with what was typed, and closes if the fact is gone."""
        edits = box and box.edits
        over = next((b for b in self._buttons if (b.fact.editor, b.fact.field) == edits), None)
        if not (box and over and (wanted := self._field(over.fact))):
            self._close_box()
            return
        current = box.isModified() or box.text() == str(wanted.default)
        if box.parent() is not over or not current:
            self._change(over, wanted)
            if self._box and box.isModified():
                self._box.insert(box.text())

    def _close_box(self) -> None:
        if box := self._box:
            self._box = None
            if box.hasFocus():
                self.window().setFocus()
            box.hide()
            box.deleteLater()

    def explain(self, meaning: str) -> None:
        ink = theme.BLUE if meaning else theme.DIM
        self.meaning.set(meaning or "Point at anything to have it explained.", ink)

    def _rows(self, face: Face) -> Iterator[Item]:
        self._buttons = []
        yield from (self._button(Gauge) for _ in face.bars)
        for section in face.sections:
            yield Column(caption(section.title), margin=(0, 3))
            buttons = [self._button(_LOOKS[section.look]) for _ in section.facts]
            yield from [Row(*map(Grow, buttons), gap=5)] if section.look == "stats" else buttons
        yield Grow()

    def _button(self, look: type[FactButton]) -> FactButton:
        button = look()
        button.triggered.connect(partial(self._press, button))
        button.pointed.connect(lambda: self.explain(explained(button.fact)))
        self._buttons.append(button)
        return button

    def _toggle(self) -> None:
        self._edit.set(lit=not self._edit.lit)
        self.explain(words.PRESS_TO_CHANGE if self._edit.lit else "")
        if self._view and self.card:
            self.set(self._view, self.card)

    def _press(self, button: FactButton) -> None:
        fact = button.fact
        self.explain(explained(fact))
        if fact.offer and not (self._edit.lit and fact.editor):
            self.taking.emit(fact.offer)
        elif wanted := self._field(fact):
            self._change(button, wanted)

    def _field(self, fact: Fact) -> Field | None:
        offers = self._view.offers if self._view else ()
        fields = (each for offer in offers if offer.id == fact.editor for each in offer.fields)
        return next((each for each in fields if each.name == fact.field), None)

    def _change(self, button: FactButton, wanted: Field) -> None:
        editor = button.fact.editor

        def send(value: object) -> None:
            self.submitting.emit(Act(editor, {wanted.name: value}), self._close_box)

        if wanted.kind == "flag":
            send(not wanted.default)
        elif wanted.kind in ("number", "text"):
            self._close_box()
            self._box = InPlace(button, wanted, send)
        else:
            self.editing.emit(editor, wanted.name)
