"""The cue line: the one obvious next thing to say or do, with its key."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QVariantAnimation
from PySide6.QtGui import QColor, QPaintEvent

from ui.desktop.announcer import announce
from ui.desktop.keys import KeyAction
from ui.look import theme
from ui.look.theme import Type, around_text
from ui.widgets.button import Button, Look
from ui.widgets.label import Prose
from ui.widgets.layout import Grow, Plate, Row

FADE_MS = 1500


class CueAct(NamedTuple):
    label: str
    action: KeyAction | None
    do: Callable[[], object]
    hold: bool = False


class CueLine(NamedTuple):
    text: str
    acts: Sequence[CueAct] = ()
    ink: QColor = theme.AMBER
    """DIM is for the dark scenes: it has no frame, and its buttons are only words."""
    prompt: str = ""
    """A suggestion, where there is no text. It fades in and out, in a colour of its own."""


class CueBar(Plate):
    def __init__(self) -> None:
        super().__init__()
        self._line = CueLine("", ink=theme.CLEAR)
        self.text = Prose(kind=Type.LEAD)
        self._buttons = Row(gap=8)
        self.setLayout(Row(Grow(self.text), self._buttons, gap=20, margin=(22, 8), fold=900))
        self.setAccessibleName("Cue line")
        self._fade = QVariantAnimation(self, duration=FADE_MS)
        self._fade.valueChanged.connect(lambda ink: self.text.set(self.text.text(), ink))
        self._fade.finished.connect(lambda: self.text.set(self._line.prompt))

    def set(self, line: CueLine) -> None:
        before, self._line = self._line, line
        same_buttons = _faces(line) == _faces(before)
        if same_buttons and (line.text, line.prompt) == (before.text, before.prompt):
            return
        self._show_words(before)
        self.light(line.ink)
        if not same_buttons:  # Otherwise a key that is being held stays held.
            self._buttons.refill(self._button(index, act) for index, act in enumerate(line.acts))
        spoken = list(map(_spoken, line.acts))
        if line.prompt != before.prompt:
            announce(self, line.prompt)
        if line.text and line.text != before.text:
            announce(self, " ".join([line.text, *spoken]))
        else:
            known = list(map(_spoken, before.acts))
            announce(self, " ".join(act for act in spoken if act not in known))

    def _show_words(self, before: CueLine) -> None:
        line = self._line
        if line.text or not (line.prompt or before.prompt):
            self._fade.stop()
            self.text.set(line.text, line.ink)
        elif line.prompt != before.prompt:
            unseen, seen = theme.GROUND, theme.BLUE
            self._fade.stop()
            self._fade.setStartValue(unseen if line.prompt else seen)
            self._fade.setEndValue(seen if line.prompt else unseen)
            self.text.set(line.prompt or before.prompt, self._fade.startValue())
            self._fade.start()

    def _button(self, index: int, act: CueAct) -> Button:
        dark = self._line.ink == theme.DIM
        return Button(
            act.label,
            partial(self._do, index),
            act.action,
            look=Look.BARE if dark else Look.BOXED,
            ink=theme.RED if act.hold else theme.AMBER,
            lit=not dark and not act.hold and index == len(self._line.acts) - 1,
            hold=act.hold,
        )

    def _do(self, index: int) -> None:
        self._line.acts[index].do()

    def _rescale(self) -> None:
        self.setMinimumHeight(around_text(70))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._line.ink != theme.DIM:
            super().paintEvent(event)


def _faces(line: CueLine) -> object:
    return line.ink, [(act.label, act.action, act.hold) for act in line.acts]


def _spoken(act: CueAct) -> str:
    key = f": {'hold ' if act.hold else ''}{act.action.key}" if act.action else ""
    return f"{act.label}{key}."
