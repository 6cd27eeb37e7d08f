"""A way out of the scene, for those who want one, and what each did not know at the time."""

from blackbox.engine.recording import Opened
from blackbox.games.blackbox.commands import KeepLine
from blackbox.games.blackbox.script.parts import Scene, Script
from ui.blackbox.keepsakes import keepsake_of, with_recording
from ui.blackbox.scene import Props, SceneWidget
from ui.desktop.announcer import announce
from ui.look.theme import Type
from ui.seats.live import LiveSeat
from ui.widgets.field import Field
from ui.widgets.label import Prose, heading, headline
from ui.widgets.layout import Column, Grow, Row, Scroll, centred


class Debrief(SceneWidget):
    def __init__(self, props: Props, script: Script) -> None:
        super().__init__(props, script)
        self._title, self._questions = headline(), Prose()
        self._hindsight = Column(gap=8)
        assert script.kept_line
        self._kept, self._sent = script.kept_line, script.kept_line.written
        self.line, self._theirs = Field(self._kept.label, self._kept.hint), Prose()
        self.line.setText(self._sent)
        self.line.editingFinished.connect(self.hand_in)
        self.line.returnPressed.connect(self.setFocus)
        props.seat.last_call.connect(self.hand_in)
        keeping = Column(heading(self._kept.label), self.line, self._theirs, gap=8)
        parts = self._title, self._questions, keeping, self._hindsight
        body = Column(Grow(), *parts, Grow(), gap=22)
        self.setLayout(Row(Scroll(centred(body, 760))))
        assert isinstance(props.seat, LiveSeat)
        with_recording(props.seat, props.seat.view.games[-1].number, self._look_back)

    def draw(self, script: Script, scene: Scene) -> None:
        if not self._title.text():
            announce(self.props.window, " ".join(scene.words))
        self._title.set(scene.title)
        self._questions.set("\n\n".join(scene.words))
        self._theirs.tell(script.kept_line.theirs if script.kept_line else "")

    def hand_in(self) -> bool:
        text = self.line.text().strip()
        if len(text) > self._kept.longest:
            self.props.window.say(self._kept.too_long)
            return False
        if text != self._sent:
            self._sent = text
            self.props.seat.insist(KeepLine(text))
        return True

    def _look_back(self, opened: Opened) -> None:
        for each in keepsake_of(opened).hindsight:
            self._hindsight.add(heading(each.caption), Prose("\n".join(each.lines), Type.SMALL))
