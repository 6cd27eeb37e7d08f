"""After one of them has left (BB-20). Neither is told what the other does next."""

from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.scenario import UPLINK
from blackbox.games.blackbox.state import MECH, PILOT
from ui.blackbox import actions
from ui.blackbox.countdown import Countdown
from ui.blackbox.hud import Hud
from ui.blackbox.scene import Scene
from ui.desktop.announcer import announce
from ui.look import theme
from ui.look.theme import Type
from ui.seats.seat import Seat
from ui.widgets.cue import CueLine
from ui.widgets.label import Prose
from ui.widgets.layout import Column, Grow, Row, centred
from ui.widgets.paint import CENTRE
from ui.window.main import Window

# By seat, and by the last departure that it knows of.
_WORDS = {
    (MECH, "ejected"): "The seat is gone. The cockpit is full of wind.",
    (MECH, "ran"): "They have gone out through the door. You cannot turn your head to watch.",
    (MECH, "uploaded"): "You are on your way home, at the speed of light, alone.",
    (PILOT, "ejected"): "A blow from below, and then sky. Your helmet is silent.",
    (PILOT, "ran"): "You are out, and running. Do not look back.",
    (PILOT, "uploaded"): "The voice has gone out of the walls. It is only a machine now.",
}


class Parting(Scene):
    dark = True

    def __init__(self, seat: Seat, desk: Window) -> None:
        super().__init__(seat, desk)
        self.hud, self.countdown = Hud(seat), Countdown(CENTRE, height=230)
        self.words = Prose(kind=Type.LEAD, ink=theme.DIM, align=CENTRE)
        words = centred(Row(self.words), 700)
        self.setLayout(Column(self.hud, Grow(), self.countdown, words, Grow(), gap=36))

    def refresh(self) -> None:
        view, mech = self.view, self.seat.name == MECH
        self.countdown.read(self.left if mech else None)
        if mech:
            self.hud.hide()
        else:
            self.hud.refresh()
        words = _WORDS[self.seat.name, view.departed or view.parting or ""]
        if words != self.words.text():
            self.words.set(words)
            announce(self, words)

    def cue(self) -> CueLine:
        run = "They run" if self.seat.name == MECH else "Run"
        acts = [
            *self.offer(c.LeaveCockpit(), run, actions.LEAVE, hold=True),
            *self.offer(c.Activate(UPLINK), "Upload", actions.OPERATE[UPLINK], hold=True),
        ]
        text = "Mute your call. Think about what you did not say."
        if self.view.by_voice and self.seat.name == MECH:
            text = "Tell them to keep silent until zero. Think about what you did not say."
        return CueLine(text, acts, theme.DIM)
