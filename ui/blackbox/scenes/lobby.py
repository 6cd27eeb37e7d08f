"""Before the dark: who is here, who is who, and all that a newcomer needs to know (BB-1)."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from blackbox.engine.names import read_name
from blackbox.engine.refusal import Refusal
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.prose import CONTENT_WARNINGS, CREDIT, spoken
from blackbox.games.blackbox.scenario import STANDARD
from blackbox.games.blackbox.scenario_file import read_scenario
from blackbox.games.blackbox.state import MECH, OTHER
from net.protocol import FreeSeat, TakeSeat
from ui.blackbox.rehearsal import Rehearsal
from ui.blackbox.scene import Scene
from ui.desktop import keys
from ui.look import theme
from ui.look.theme import Type
from ui.menus.preferences import sound_check
from ui.seats.invite_box import InviteBox
from ui.seats.live import LiveSeat
from ui.seats.tickets import Reach
from ui.widgets.button import Button
from ui.widgets.cue import Act, CueLine
from ui.widgets.field import Field
from ui.widgets.label import Label, Prose, caption, heading
from ui.widgets.layout import Column, Grow, Plate, Row, Scroll
from ui.window.main import Window
from ui.window.saving import ask_to_open

PREPARATION = (
    "Get on a voice call. Sit alone, somewhere dark and cramped.\n"
    "The blast comes in {countdown}. A repair takes {repair}, and running clear takes {run}. "
    "The repair panel is only for the hands: it changes no odds.\n"
    "{pause} pauses at any time, and nobody owes a reason."
)


class Lobby(Scene):
    heading = "{unit} // Before the dark"
    seat: LiveSeat

    def __init__(self, seat: LiveSeat, desk: Window) -> None:
        super().__init__(seat, desk)
        self._role = Label(kind=Type.TITLE, ink=theme.AMBER)
        self.swap = Button("Swap seats", lambda: seat.send(TakeSeat(OTHER[seat.name])))
        self.introduction = Prose(kind=Type.LEAD)
        self._preparation = Prose(kind=Type.SMALL, ink=theme.DIM)
        warnings = Prose(f"Content warnings: {CONTENT_WARNINGS}.", Type.SMALL, theme.RED)
        before = Column(heading("Before you begin"), self._preparation, warnings, gap=10)
        reading = Column(self.introduction, Grow(), before, gap=20)
        left = Column(Row(Grow(self._role), self.swap), Grow(Scroll(reading)))

        self.invite = InviteBox(seat.hosting)
        self.company = Prose()
        self.by_voice = Button("They have no program", lambda: seat.send(c.PlayByVoice()))
        self.briefing = Button("Copy the pilot's briefing", self._copy_briefing, lit=True)
        self.free = Button("Free their seat", lambda: seat.send(FreeSeat(OTHER[seat.name])))
        self._who = caption()
        company = Column(
            self._who, self.company, self.by_voice, self.briefing, self.free, gap=7, margin=(18, 14)
        )

        self.name = Field(
            "Your name for them", "Their name, if you like (a secret, for now)", Type.SMALL
        )
        self.name.editingFinished.connect(self._send_name)
        self.name.returnPressed.connect(self.setFocus)
        self.name.focus_changed.connect(self.stirred, Qt.ConnectionType.QueuedConnection)
        self._named_as = ""
        self.scenario = Button("", self._choose_scenario)
        self._standard = Button("Standard", lambda: seat.send(c.SetScenario(STANDARD)))
        self.rehearse = Button("Rehearse", lambda: desk.open_over(Rehearsal(seat.name, desk)))
        right = Column(
            self.invite,
            self.name,
            Row(
                Grow(Button("Sound check", lambda: desk.say(sound_check(desk)))),
                Grow(self.rehearse),
                gap=8,
            ),
            Row(Grow(self.scenario), self._standard, gap=8),
            Plate(company),  # Last, since it changes size when the friend arrives.
            Grow(),
            Prose(CREDIT, Type.SMALL, theme.DIM),
            gap=10,
        )
        self.setLayout(Row(Grow(left, 13), Grow(right, 10), gap=30))
        if seat.hosting.reach is Reach.HERE and c.PlayByVoice() in self.view.offers:
            seat.send(c.PlayByVoice())

    def refresh(self) -> None:
        view, seat, reach = self.view, self.seat.name, self.seat.hosting.reach
        assert view.times
        other = view.players.get(OTHER[seat])
        self._role.set(f"You are the {seat}")
        self.introduction.set(view.passage)
        self._preparation.set(
            PREPARATION.format(
                countdown=spoken(view.times.countdown_ms),
                repair=spoken(view.times.repair_ms),
                run=spoken(view.times.run_ms),
                pause=keys.PAUSE.key,
            )
        )
        self._who.set(f"Your {OTHER[seat]}".upper())
        here = other and other.present and not self.seat.trouble
        self.company.set(self._company(), theme.GREEN if here else theme.BONE)
        self.swap.setHidden(reach is Reach.HERE)
        self.invite.setHidden(reach in (Reach.HERE, Reach.GUEST))
        self.by_voice.setVisible(c.PlayByVoice() in view.offers and other is None)
        self.briefing.setVisible(bool(view.briefing))
        self.free.setVisible(other is not None and not other.present)
        untitled = "custom" if view.custom else "standard"
        self.scenario.set(f"Scenario: {untitled if view.title == STANDARD.title else view.title}")
        self.scenario.setEnabled(reach is not Reach.GUEST)
        self._standard.setVisible(view.custom and reach is not Reach.GUEST)
        if seat != self._named_as:  # A swap clears the names.
            self._named_as = seat
            self.name.setText(view.calls_other)

    def cue(self) -> CueLine:
        view, seat = self.view, self.seat.name
        if seat in view.waiting_for:
            text = "Read your part, and invent a name for them. Do not say it yet."
            if self.name.hasFocus():
                text = "Type their name, then press Enter."
            return CueLine(text, [Act("I am ready", keys.ACT, self._ready)])
        acts = self.offer(c.NotReady(), "Not yet", None)
        if view.waiting_for:
            return CueLine(f"You are ready. Waiting for the {OTHER[seat]}.", acts)
        if seat == MECH:
            acts += self.offer(c.Start(), "Begin", keys.ACT)
            return CueLine("Lights out. Tell them to close their eyes, then begin.", acts)
        return CueLine("Lights out. Close your eyes: the mech will begin.", acts)

    def _company(self) -> str:
        other = self.view.players.get(OTHER[self.seat.name])
        if self.seat.trouble:
            return self.seat.trouble
        if other and other.present:
            return f"{other.name or 'Your friend'} is here{', and ready' if other.ready else ''}."
        if self.view.by_voice:
            return "They play by voice, and you enter their calls. Send them the briefing."
        return "They were here, but their link is down." if other else "Nobody is here yet."

    def _ready(self) -> None:
        if self._send_name():
            self.seat.send(c.Ready())

    def _send_name(self) -> bool:
        try:
            name = read_name(self.name.text())
        except Refusal as refusal:
            self.desk.say(refusal.message)
            return False
        if name != self.view.calls_other and self.view.phase == "lobby":
            self.seat.send(c.NameOther(name))
        return True

    def _copy_briefing(self) -> None:
        QGuiApplication.clipboard().setText(self.view.briefing)
        self.desk.say("Copied. Paste it into your chat with them.")

    def _choose_scenario(self) -> None:
        def use(path: Path) -> None:
            self.seat.send(c.SetScenario(read_scenario(path)))

        ask_to_open(self.desk, "Choose a scenario", "Scenarios (*.toml)", use)
