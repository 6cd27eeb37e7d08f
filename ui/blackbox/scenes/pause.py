"""Time has stopped: because someone asked (BB-22), or because the line failed (BB-23)."""

from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.state import OTHER
from net.protocol import FreeSeat
from ui.blackbox import actions
from ui.blackbox.countdown import Countdown
from ui.blackbox.scene import Scene
from ui.desktop import keys
from ui.look import theme
from ui.look.theme import Type
from ui.seats.invite_box import InviteBox, NewAddressBox
from ui.seats.live import LiveSeat
from ui.widgets.button import Button
from ui.widgets.cue import Act, CueLine
from ui.widgets.label import Label, Prose
from ui.widgets.layout import Column, Grow, Row, centred
from ui.window.main import Window

_CAUSES = {
    "player": "Nobody owes a reason. Every timer has stopped.",
    "link": "The link dropped. No time was lost.",
    "relay": "The computer that keeps the time stopped. No time was lost.",
    "disk": "The computer that keeps the game cannot save it. Free some space on its disk.",
}


class Pause(Scene):
    heading = "{unit} // Holding"
    seat: LiveSeat

    def __init__(self, seat: LiveSeat, desk: Window) -> None:
        super().__init__(seat, desk)
        self.cause = Prose()
        self.countdown = Countdown(width=216, height=100)
        self.invite, self.new_address = InviteBox(seat.hosting), NewAddressBox(seat)
        self.by_voice = Button("Carry on by voice", lambda: seat.send(c.PlayByVoice()))
        self.free = Button("Free their seat", lambda: seat.send(FreeSeat(OTHER[seat.name])))
        self._help = Prose(kind=Type.SMALL, ink=theme.DIM)
        self.end = Button(
            "End the game", lambda: seat.send(c.End()), actions.END, ink=theme.RED, hold=True
        )
        body = Column(
            Grow(),
            Row(Grow(Label("PAUSED", Type.DISPLAY, theme.AMBER)), self.countdown),
            self.cause,
            self.new_address,
            self.invite,
            self._help,
            Row(self.by_voice, self.free, Grow(), gap=8),
            Row(Button("Leave for now", seat.leaving.emit), self.end, Grow(), gap=8),
            Grow(),
            gap=16,
        )
        self.setLayout(centred(body, 740))

    def refresh(self) -> None:
        view, linked = self.view, self.seat.trouble is None
        other = view.players.get(OTHER[self.seat.name])
        away = linked and not (other and other.present)
        self.countdown.read(self.left if view.paused else None)
        unconfirmed = "This screen has stopped. Tell the other player aloud."
        if view.parting:
            unconfirmed = "With no link, zero cannot reach you. Unmute your call, and tell them."
        self.cause.set(_CAUSES[view.pause_cause] if view.pause_cause else unconfirmed)
        self.new_address.setVisible(not linked)
        self.invite.setVisible(away and not view.by_voice)
        self.by_voice.setVisible(linked and c.PlayByVoice() in view.offers)
        self.free.setVisible(away and other is not None)
        self.end.setEnabled(linked)
        lost_token = "If they are told that the table is full, free their seat and they can join."
        self._help.tell(lost_token if away and other else "")

    def cue(self) -> CueLine:
        view, other = self.view, OTHER[self.seat.name]
        if self.seat.trouble or not view.paused:
            return CueLine("Waiting for the link.", ink=theme.RED)
        if view.waiting_for == (other,):
            stay = Act("Not yet", keys.PAUSE, lambda: self.seat.send(c.Pause()))
            return CueLine(f"You are ready. Play goes on when the {other} is too.", [stay])
        text = "Take as long as you need. Play goes on when you both agree."
        if other not in view.waiting_for and not view.by_voice:
            text = f"The {other} is ready to go on, whenever you are."
        return CueLine(text, self.offer(c.Resume(), "Go on", keys.ACT))
