"""Time has stopped."""

from blackbox.games.blackbox.script.parts import Scene, Script
from ui.blackbox.instruments.countdown import Countdown
from ui.blackbox.scene import ActButtons, Props, SceneWidget
from ui.look import theme
from ui.look.theme import Type
from ui.seats.invite_box import InviteBox, NewAddressBox
from ui.seats.live import LiveSeat
from ui.seats.move_to_phone import MoveToPhone
from ui.seats.tickets import Reach
from ui.widgets.button import Look
from ui.widgets.label import Label, Prose
from ui.widgets.layout import Column, Grow, Row, Scroll, centred


class Pause(SceneWidget):
    def __init__(self, props: Props, script: Script) -> None:
        super().__init__(props, script)
        seat = props.seat
        assert isinstance(seat, LiveSeat)
        self._title, self.words = Label(kind=Type.DISPLAY, ink=theme.AMBER), Prose()
        self.countdown = Countdown(width=216)
        self.invite, self.new_address = InviteBox(seat.hosting), NewAddressBox(seat)
        self._extras = ActButtons(props.press, per_row=2)
        self._move = MoveToPhone(seat, props.window, Look.BARE)
        self._reachable = seat.hosting.reach is not Reach.HERE
        body = Column(
            Grow(),
            Row(Grow(self._title), self.countdown, fold=600),
            self.words,
            self.new_address,
            self.invite,
            self._extras,
            self._move,
            Grow(),
            gap=16,
        )
        self.setLayout(Row(Scroll(centred(body, 740))))

    def draw(self, script: Script, scene: Scene) -> None:
        self._title.set(scene.title.upper())
        self.words.set("\n".join(scene.words))
        self.countdown.read(script.left_ms)
        self.new_address.setVisible(self.props.seat.trouble is not None)
        self._move.setVisible(self._reachable and not self.props.seat.trouble)
        self.invite.setVisible(scene.invite)
        self._extras.set(scene.extras)
