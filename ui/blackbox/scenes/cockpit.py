"""The pilot's cockpit. Without the HUD, nothing here depends on the time (BB-6)."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QSizePolicy, QWidget

from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.scenario import CAMERA, DOOR, VITALS
from blackbox.games.blackbox.signals import Mood
from blackbox.games.blackbox.view import SeenSubsystem
from sounds.cues import Cue
from ui.blackbox import actions
from ui.blackbox.bay import VERDICTS, Bay
from ui.blackbox.feed import Feed
from ui.blackbox.hud import Hud
from ui.blackbox.scene import Scene
from ui.desktop import keys
from ui.desktop.announcer import announce
from ui.look import theme
from ui.look.theme import Type
from ui.seats.seat import Seat
from ui.widgets.button import Button, Hotkey, Look
from ui.widgets.cue import Act, CueLine
from ui.widgets.label import Label, caption
from ui.widgets.layout import Column, Grow, Pane, Row
from ui.window.main import Window

MOODS: tuple[Mood, ...] = get_args(Mood)
_HOPES = (
    "Keep your hands busy. Tell them what you will do when you get home.",
    "Keep working. Tell them where you will take them, after the war.",
    "Keep going. Make them a promise.",
)


class Cockpit(Scene):
    heading = "Cockpit // Emergency light"

    def __init__(self, seat: Seat, desk: Window) -> None:
        super().__init__(seat, desk)
        self._looking_at: str | None = None
        self._hands_free = False
        self.hud, self.bay = Hud(seat), Bay(seat, desk.speaker)
        self.feed = Feed(self, seat, lambda: self.bay.panel)
        self.bay.worked.connect(self.feed.rouse)

        reachable = [each for each in self.view.subsystems if each.reachable]
        self.hatches = {
            each.id: Button(each.name, partial(self._look_at, each), action, look=Look.TILE)
            for each, action in zip(reachable, actions.HATCHES, strict=False)
        }
        for hatch in self.hatches.values():
            hatch.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.moods = {mood: Button(mood, partial(self._feel, mood)) for mood in MOODS}
        moods = Row(*map(Grow, self.moods.values()), gap=5)
        self._monitor = Pane(Column(caption("How you are"), moods, gap=4))
        Hotkey(self._monitor, actions.MOOD, self._next_mood)
        self.on_camera = Label(
            "● They can see you. Turn on your video, if you like.", Type.SMALL, theme.GREEN
        )

        left = Pane(Column(*map(Grow, self.hatches.values()), self._monitor, gap=8), width=350)
        right = Column(Grow(self.bay), self.on_camera, gap=6)
        self.setLayout(Column(self.hud, Grow(Row(left, Grow(right), gap=22))))

    def refresh(self) -> None:
        view = self.view
        if view.repair:
            self._looking_at = None
        chosen = view.repair.subsystem if view.repair else self._looking_at
        for subsystem_id, hatch in self.hatches.items():
            hatch.set(
                detail=self._known_of(view.subsystem(subsystem_id)), lit=subsystem_id == chosen
            )
            hatch.setEnabled(view.repair is None)
        for mood, button in self.moods.items():
            button.set(lit=mood == self.feed.mood)
        self._monitor.setVisible(VITALS in view.on)
        if CAMERA in view.on and self.on_camera.isHidden():
            announce(self, self.on_camera.text().removeprefix("● "))
        self.on_camera.setVisible(CAMERA in view.on)
        self.hud.refresh()
        self.bay.refresh(view, self._looking_at, self._hands_free)

    def tick(self) -> None:
        self.hud.tick()

    def cue(self) -> CueLine:
        leave = self.offer(c.LeaveCockpit(), "Run", actions.LEAVE, hold=True)
        abort = self.offer(c.AbortRepair(), "Abort", actions.ABORT, hold=True)
        view, repair = self.view, self.view.repair
        if repair and repair.stage == "diagnosed":
            acts = [*leave, *abort, *self.offer(c.Roll(), "Roll", keys.ACT)]
            return CueLine("Diagnostics are running. Roll, and say the number aloud.", acts)
        if self._looking_at:
            start = self.offer(c.StartRepair(self._looking_at), "Start the repair", keys.ACT)
            name = view.subsystem(self._looking_at).name
            text = f"Say “starting repairs”, and name it: {name}."
            return CueLine(text if start else f"{name} is already working.", [*leave, *start])
        panel = Act("Show panel" if self._hands_free else "Hide panel", actions.PANEL, self._flip)
        acts = [*([panel] if repair else []), *abort, *leave]
        if DOOR in view.on:
            return CueLine("The door is open. If you go, you will not hear them again.", acts)
        if repair:
            return CueLine(_HOPES[len(view.attempts) % len(_HOPES)], acts)
        if not view.attempts:
            return CueLine("Ask them how bad it is. Then choose a hatch.")
        attempt = view.attempts[-1]
        if attempt.verdict is None:
            return CueLine(f"Say it aloud: “{attempt.roll}”. They will tell you how it went.")
        if attempt.verdict == "failed":
            return CueLine("It did not take. You can try it again, or try another.")
        if attempt.subsystem in view.on:
            return CueLine("It is on. Keep talking, or choose another hatch.")
        return CueLine("It works. Only they can use it, so you will have to ask.")

    def keyboard(self) -> QWidget:
        return self.bay.keyboard()

    def _known_of(self, subsystem: SeenSubsystem) -> str:
        attempts = [each for each in self.view.attempts if each.subsystem == subsystem.id]
        if not attempts:
            return subsystem.purpose
        verdict = VERDICTS[attempts[-1].verdict][0] if attempts[-1].verdict else ""
        return f"you rolled {attempts[-1].roll}{': ' if verdict else ''}{verdict}"

    def _look_at(self, subsystem: SeenSubsystem) -> None:
        self._looking_at = subsystem.id
        self.desk.speaker.play(Cue.CLICK)
        self.bay.setFocus()
        self.stirred.emit()

    def _flip(self) -> None:
        self._hands_free = not self._hands_free
        self.stirred.emit()

    def _feel(self, mood: Mood) -> None:
        self.feed.mood = mood
        self.feed.rouse()
        announce(self, mood)
        self.stirred.emit()

    def _next_mood(self) -> None:
        self._feel(MOODS[(MOODS.index(self.feed.mood or "steady") + 1) % len(MOODS)])
