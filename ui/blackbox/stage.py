"""Shows the scene that a script calls for, keeps it in step with time, and carries out its acts."""

from collections.abc import Callable
from functools import partial

from msgspec import json
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from blackbox.engine.clock import Millis
from blackbox.games.blackbox.script.dealer import Dealer
from blackbox.games.blackbox.script.parts import Act, Deck, Scene, SceneKind, Script
from blackbox.games.blackbox.script.prompter import Place, Prompt, Prompter
from net import instants
from sounds.cues import Cue
from ui.blackbox import words
from ui.blackbox.actions import BY_ID
from ui.blackbox.instruments.countdown import Countdown
from ui.blackbox.scene import INKS, Props, SceneWidget, recall, remember
from ui.blackbox.scenes.aftermath import Aftermath
from ui.blackbox.scenes.cockpit import Cockpit
from ui.blackbox.scenes.console import Console
from ui.blackbox.scenes.debrief import Debrief
from ui.blackbox.scenes.waking import ComingTo, Reboot
from ui.desktop.announcer import interrupt
from ui.desktop.settings import settings
from ui.seats.seat import Seat
from ui.widgets import cue
from ui.widgets.digits import Digits
from ui.widgets.layout import Row, Scroll, scrolls_around
from ui.window.main import Window

Widgets = dict[SceneKind, type[SceneWidget]]

WIDGETS: Widgets = {
    "silence": SceneWidget,
    "reboot": Reboot,
    "coming_to": ComingTo,
    "console": Console,
    "cockpit": Cockpit,
    "parting": Aftermath,
    "ending": Aftermath,  # The same widget, so that last words can be typed across zero.
    "debrief": Debrief,
}


class Stage(QWidget):
    prompted = Signal()
    """`script` and `prompt` are up to date."""
    errand = Signal(Act)
    scrolled = Signal()

    now: instants.Now = staticmethod(instants.now)

    def __init__(
        self,
        seat: Seat,
        window: Window,
        script: Callable[[], Script],
        widgets: Widgets = WIDGETS,
        prompting: bool = False,
    ) -> None:
        super().__init__()
        self.unlinked, self._prompting = False, prompting
        self._props, self._script, self._kinds = Props(seat, window, self.press), script, widgets
        place = recall(seat, "place")
        self._prompter = Prompter(json.decode(place, type=Place) if place else None)
        self._dealer = Dealer(settings.prompts_seen.splitlines())
        self._deck: Deck | None = None
        """While the cue line is free, for a player who wants prompts."""
        self._widgets: dict[type[SceneWidget], SceneWidget] = {}
        self._drawn: Scene | None = None
        self._keyboard: QWidget | None = None
        self._panel_hidden = self._humming = self._was_away = False
        self._stack = QStackedLayout(self)
        self._alarm = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._alarm.timeout.connect(self.follow)
        self.script = script()
        self.prompt: Prompt
        seat.changed.connect(self.refresh)
        seat.last_call.connect(self._remember_the_place)

    @property
    def scene(self) -> SceneWidget:
        return self._widgets[self._kinds[self.prompt.scene.kind]]

    @property
    def clock_out_of_view(self) -> Digits | None:
        """The scene's countdown, while it is scrolled away."""
        for countdown in self.scene.findChildren(Countdown):
            digits = countdown.digits
            box = QRect(digits.mapTo(self, QPoint()), digits.size())
            if digits.isVisible() and not self.rect().contains(box):
                return digits
        return None

    @property
    def left(self) -> Millis | None:
        """The countdown, if this seat may know it."""
        return self._props.seat.left(self.script.deadline, self.script.left_ms)

    def perform(self, cue_bar: cue.CueBar) -> None:
        """Gives the prompt's cue and plays its sounds, as a replay does not."""
        prompt, speaker = self.prompt, self._props.window.speaker
        acts = [
            cue.CueAct(self._label(act), BY_ID.get(act.key), partial(self.press, act), act.hold)
            for act in (*([self._deck.ask] if self._deck else []), *prompt.acts)
        ]
        cue_bar.set(cue.CueLine(prompt.cue.text, acts, INKS[prompt.cue.tone], self._dealer.showing))
        for happening in prompt.happenings:
            speaker.play(Cue[happening.sound.upper()])
        if prompt.scene.hum != self._humming:
            self._humming = prompt.scene.hum
            speaker.prepare([Cue.ZERO])
            (speaker.loop if self._humming else speaker.stop)(Cue.HUM)

    def refresh(self) -> None:
        before, self.script = self.script, self._script()
        if (before.phase, self.script.phase) == ("ended", "lobby"):
            self._discard_scenes()
            self._dealer = Dealer(self._dealer.seen)
        self._drawn = None
        self.follow()

    def follow(self) -> None:
        left = self.left
        self.prompt = self._prompter.prompt(
            self.script, self.now(), left, self.unlinked, self._was_away
        )
        self._was_away = self._props.seat.trouble is not None
        # Set before drawing, or a second that turns during the drawing would never be shown.
        self._set_alarm(left, self._deal())
        if self.prompt.scene is not self._drawn:
            self._draw(self.prompt.scene)
        self.scene.tick(left)
        self.prompted.emit()
        if self.prompt.overdue and self.prompt.overdue.send:
            self._props.seat.insist(self.prompt.overdue.send)

    def press(self, act: Act) -> None:
        if not self.scene.hand_in():
            return
        interrupt(self)
        if act.send:
            self._props.seat.send(act.send)
        if act.copy:
            self._props.window.copy(act.copy, words.COPIED)
        if act.choose is not None:
            self._prompter.choose(act.choose)
            self.follow()
            self._remember_the_place()
        if act.errand == "hide_panel":
            self._panel_hidden = not self._panel_hidden
            self.refresh()
        elif act.errand == "prompt":
            self._dealer.ask()
            self.follow()
        elif act.errand:
            self.errand.emit(act)

    def hear_speech(self) -> None:
        self._dealer.hear_speech(self.now())

    def _deal(self) -> Millis | None:
        """Gives the wait until the dealer has something new."""
        deck, seen = self.prompt.scene.deck, self._dealer.seen
        wanted = self._prompting and deck and not self.prompt.cue.text and settings.prompts
        self._deck = deck if wanted else None
        wait = self._dealer.follow(self._deck, self.now())
        if self._dealer.seen != seen:
            settings.prompts_seen = "\n".join(self._dealer.seen)
        return wait

    def _remember_the_place(self) -> None:
        if self.script.phase == "ended":
            self.follow()  # Brings the stopwatch up to date.
            remember(self._props.seat, "place", json.encode(self._prompter.place).decode())

    def _label(self, act: Act) -> str:
        return "Show panel" if act.errand == "hide_panel" and self._panel_hidden else act.label

    def _draw(self, scene: Scene) -> None:
        self._drawn, kind = scene, self._kinds[scene.kind]
        if self._panel_hidden and scene.bay and scene.bay.kind == "panel":
            scene = replace(scene, bay=replace(scene.bay, kind="dark"))
        if kind not in self._widgets:
            self._widgets[kind] = kind(self._props, self.script)
            scroll = Scroll(Row(self._widgets[kind]))
            scroll.verticalScrollBar().valueChanged.connect(self.scrolled)
            scroll.verticalScrollBar().rangeChanged.connect(self.scrolled)
            self._stack.addWidget(scroll)
        widget = self._widgets[kind]
        widget.draw(self.script, scene)
        self._stack.setCurrentWidget(next(scrolls_around(widget)))
        if (keyboard := widget.keyboard()) is not self._keyboard:
            self._keyboard = keyboard
            self.setFocusProxy(keyboard)
            if self.isVisible() and self.isEnabled():
                keyboard.setFocus()

    def _discard_scenes(self) -> None:
        """So that nothing of one game shows in the next."""
        self.setFocusProxy(None)  # type: ignore[arg-type]
        for widget in self._widgets.values():
            scroll = next(scrolls_around(widget))
            self._stack.removeWidget(scroll)
            scroll.hide()
            scroll.deleteLater()
        self._widgets.clear()

    def _set_alarm(self, left: Millis | None, dealer_ms: Millis | None) -> None:
        """For when the digits next turn. Nothing ticks for a seat with no deadline (BB-6)."""
        turn = (left - 1) % 1000 + 1 if left and self.script.deadline is not None else None
        if waits := [wait for wait in (turn, self.prompt.wait_ms, dealer_ms) if wait]:
            self._alarm.start(min(waits))
        else:
            self._alarm.stop()
