"""Before the dark (BB-1)."""

from blackbox.engine.names import read_name
from blackbox.engine.refusal import Refusal
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.script.parts import Scene, Script
from ui.blackbox import words
from ui.blackbox.rehearsal import Rehearsal
from ui.blackbox.scenarios import Scenarios
from ui.blackbox.scene import ActButtons, Props, SceneWidget
from ui.look import theme
from ui.look.theme import Type
from ui.menus.preferences import sound_check
from ui.seats.invite_box import InviteBox, NewAddressBox
from ui.seats.live import LiveSeat
from ui.seats.move_to_phone import MoveToPhone
from ui.seats.own_name import OwnName
from ui.seats.tickets import Reach
from ui.widgets.button import Button
from ui.widgets.field import Field
from ui.widgets.label import Prose, caption, heading, headline, small_print
from ui.widgets.layout import Column, Grow, Plate, Row, Scroll


class Lobby(SceneWidget):
    def __init__(self, props: Props, script: Script) -> None:
        super().__init__(props, script)
        seat, window, press = props
        assert isinstance(seat, LiveSeat) and script.lobby
        self._reach, self._lobby = seat.hosting.reach, script.lobby
        self._role = headline()
        self.swap = Button(self._lobby.swap.label, lambda: press(self._lobby.swap))
        self.introduction = Prose(kind=Type.LEAD)
        self._preparation = small_print()
        self._warnings = small_print(ink=theme.RED)
        credit = small_print(self._lobby.credit)
        before = Column(
            heading(words.BEFORE_YOU_BEGIN), self._preparation, self._warnings, credit, gap=10
        )
        reading = Column(self.introduction, Grow(), before, gap=20)
        left = Column(Row(Grow(self._role), self.swap), Grow(Scroll(reading)))

        self.invite, self.new_address = InviteBox(seat.hosting), NewAddressBox(seat)
        self._company, self.presence = caption(), Prose()
        self._acts, self._extras = ActButtons(press, per_row=1), ActButtons(press, per_row=1)
        company = Column(self._company, self.presence, self._acts, gap=7, margin=(18, 14))

        self.name = Field(words.THEIR_NAME, words.THEIR_NAME_HINT, Type.SMALL)
        self.name.editingFinished.connect(self.hand_in)
        self.name.returnPressed.connect(self.setFocus)
        self.own_name = OwnName(Type.SMALL)
        self.own_name.setText(seat.view.players[seat.name].name)
        self.own_name.editingFinished.connect(self.hand_in)
        self.own_name.returnPressed.connect(self.setFocus)
        self.scenario = Button("", lambda: window.open_over(Scenarios(props, self._lobby.picker)))
        check = Button("Sound check", lambda: window.say(sound_check(window)))
        self.rehearse = Button("Rehearse", lambda: window.open_over(Rehearsal(seat.name, window)))
        self._move = MoveToPhone(seat, window)
        right = Column(
            self.new_address,
            self.invite,
            self.own_name,
            self.name,
            Row(Grow(check), Grow(self.rehearse), gap=8),
            self.scenario,
            self._move,
            self._extras,
            Plate(company),  # Last, since it changes size when the friend arrives.
            Grow(),
            gap=10,
        )
        self.setLayout(Row(Grow(left, 13), Grow(Scroll(right), 10), gap=30, fold=900))

    def draw(self, script: Script, scene: Scene) -> None:
        assert script.lobby
        lobby, trouble = script.lobby, self.props.seat.trouble
        self._lobby = lobby
        if lobby.role != self._role.text():  # A swap clears the names, and playing by voice.
            self.name.setText(lobby.name)
            if self._reach is Reach.HERE and lobby.by_voice and lobby.by_voice.send:
                self.props.seat.send(lobby.by_voice.send)
        self._role.set(lobby.role)
        self.introduction.set("\n\n".join(scene.words))
        self._preparation.set("\n".join(lobby.preparation))
        self._warnings.tell(lobby.warnings)
        self._company.set(lobby.company.upper())
        here = lobby.here and not trouble
        self.presence.set(trouble or lobby.presence, theme.GREEN if here else theme.BONE)
        self.new_address.setVisible(bool(trouble) and not self._reach.runs_a_relay)
        self._acts.set(lobby.acts)
        self._extras.set(scene.extras)
        self._move.setHidden(self._reach is Reach.HERE)  # No phone can reach that table.
        self.invite.setHidden(self._reach in (Reach.HERE, Reach.GUEST))
        self.scenario.set(f"Scenario: {lobby.scenario}")

    def hand_in(self) -> bool:
        seat = self.props.seat
        try:
            name, own = read_name(self.name.text()), read_name(self.own_name.text())
        except Refusal as refusal:
            self.props.window.say(refusal.message)
            return False
        if seat.view.phase == "lobby" and name != self._lobby.name:
            seat.send(c.NameOther(name))
        if seat.view.phase == "lobby" and own != seat.view.players[seat.name].name:
            seat.send(c.NameSelf(own))
        return True
