"""The dark scenes: the parting, zero, the ending and what lies beyond it."""

from PySide6.QtWidgets import QWidget

from blackbox.engine.clock import Millis
from blackbox.games.blackbox.script.parts import Letter, Scene, Script
from ui.blackbox.instruments.countdown import Countdown
from ui.blackbox.instruments.hud import Hud
from ui.blackbox.instruments.last_words import LastWordsBox
from ui.blackbox.scene import ActButtons, Props, SceneWidget
from ui.desktop.announcer import announce
from ui.look import theme
from ui.look.theme import Type
from ui.widgets.label import Prose, caption, small_print
from ui.widgets.layout import Column, Grow, Pane, Plate, Scroll, centred
from ui.widgets.paint import CENTRE, LEFT


class Aftermath(SceneWidget):
    def __init__(self, props: Props, script: Script) -> None:
        super().__init__(props, script)
        self.hud, self.countdown = Hud(), Countdown(CENTRE, height=206)
        self._title = Prose(kind=Type.LEAD)
        self._letters: tuple[Letter, ...] = ()
        self._shelf = Column()
        self._reading = Pane(self._shelf)
        self.words, self._credit = Prose(kind=Type.LEAD), small_print()
        self._extras = ActButtons(props.press, per_row=2)
        self.last_words = LastWordsBox(props)
        parts = (self._reading, self._title, self.words, self._extras, self.last_words)
        self._sky, self._ground = QWidget(), QWidget()
        rows = (self.countdown, Grow(self._sky, 3), *parts, self._credit, Grow(self._ground))
        body = centred(Column(Grow(), *rows, gap=28), 700)
        self.setLayout(Column(self.hud, Grow(Scroll(body)), fold=900, last_first=True))

    def draw(self, script: Script, scene: Scene) -> None:
        parting, words = scene.kind == "parting", "\n\n".join(scene.words)
        self._clock = scene.clock
        self.hud.draw(None if scene.clock else script)
        if words != self.words.text():
            announce(self, words)
        self.words.tell(words, theme.DIM if parting else theme.BONE)
        self.words.setAlignment(CENTRE if parting else LEFT)
        # A parting's film lies across the middle, with the words on its ground.
        self._sky.setVisible(parting)
        self._ground.setVisible(not parting)
        self._title.tell(scene.title)
        self._credit.tell(scene.credit)
        self._extras.set(scene.extras)
        self.last_words.draw(script.last_words if scene.writing else None, not scene.hushed)
        self._lay_out(script.last_words.letters if script.last_words and scene.reading else ())

    def tick(self, left: Millis | None) -> None:
        self.countdown.read(left if self._clock else None)
        self.hud.tick(left)

    def canvas(self) -> QWidget:
        return self

    def keyboard(self) -> QWidget:
        return self.last_words.editor if self.last_words.open else self

    def hand_in(self) -> bool:
        return self.last_words.seal()

    def _lay_out(self, letters: tuple[Letter, ...]) -> None:
        if letters != self._letters:
            new = (each for each in letters if each not in self._letters)
            announce(self, " ".join(f"{each.caption}: {each.text}" for each in new))
            self._letters = letters
            self._shelf.refill(map(_letter, letters))
        self._reading.setVisible(bool(letters))


def _letter(letter: Letter) -> Plate:
    text = Prose(letter.text, Type.LEAD, theme.AMBER)
    return Plate(Column(caption(letter.caption), text, gap=8, margin=(22, 16)))
