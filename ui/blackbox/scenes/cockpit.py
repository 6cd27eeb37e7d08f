"""The pilot's cockpit."""

from functools import partial
from typing import get_args

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from blackbox.engine.clock import Millis
from blackbox.games.blackbox.script.parts import Hatch, Scene, Script
from blackbox.games.blackbox.signals import Mood
from sounds.cues import Cue
from ui.blackbox import actions, words
from ui.blackbox.feed import Feed
from ui.blackbox.instruments.bay import Bay
from ui.blackbox.instruments.calls_card import CallsCard
from ui.blackbox.instruments.hud import Hud
from ui.blackbox.scene import Props, SceneWidget, recall, remember
from ui.desktop.announcer import announce
from ui.look import theme
from ui.look.theme import Type
from ui.widgets.button import Button, Hotkey, Look
from ui.widgets.label import Label, caption
from ui.widgets.layout import Column, Grow, Pane, Row

MOODS: tuple[Mood, ...] = get_args(Mood)


class _Tile(Button):
    """It asks only for what its words need, and takes its share of the rest."""

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()


class Cockpit(SceneWidget):
    def __init__(self, props: Props, script: Script) -> None:
        super().__init__(props, script)
        assert script.cockpit
        self._hatches: tuple[Hatch, ...] = script.cockpit.hatches
        self.hud, self.bay = Hud(), Bay(props.seat, props.window.speaker)
        self.calls = CallsCard(props)
        self.feed = Feed(self, props.seat, lambda: self.bay.panel)
        self.bay.worked.connect(self.feed.rouse)

        self.tiles = [
            _Tile(hatch.name, partial(self._look_at, n), actions.HATCHES[n], look=Look.TILE)
            for n, hatch in enumerate(self._hatches)
        ]
        for tile in self.tiles:
            tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.moods = {mood: Button(mood, partial(self._feel, mood)) for mood in MOODS}
        moods = Row(*map(Grow, self.moods.values()), gap=5)
        self._monitor = Pane(Column(caption(words.MOODS), moods, gap=4))
        Hotkey(self._monitor, actions.MOOD, self._next_mood)
        if (mood := recall(props.seat, "mood")) in MOODS:
            self._feel(mood)
        self.on_camera = Label(kind=Type.SMALL, ink=theme.GREEN)

        left = Pane(Column(*map(Grow, self.tiles), self._monitor, gap=6), width=350)
        right = Column(Grow(self.bay), self.calls, self.on_camera, gap=6)
        self.setLayout(
            Column(
                self.hud, Grow(Row(left, Grow(right), gap=22, fold=750)), fold=900, last_first=True
            )
        )

    def draw(self, script: Script, scene: Scene) -> None:
        cockpit = script.cockpit
        assert cockpit and scene.bay
        self._hatches = cockpit.hatches
        for tile, hatch in zip(self.tiles, cockpit.hatches, strict=True):
            tile.set(detail=hatch.detail, lit=hatch.id == scene.bay.hatch)
            tile.setEnabled(hatch.look is not None)
        self._monitor.setVisible(bool(cockpit.moods))
        if not self.on_camera.text():
            announce(self, cockpit.on_camera)
        self.on_camera.tell(cockpit.on_camera and f"● {cockpit.on_camera}")
        self.hud.draw(script)
        self.calls.draw(script, roll_prompt="")
        self.bay.draw(scene.bay, cockpit.panel, script.roll_prompt)

    def tick(self, left: Millis | None) -> None:
        self.hud.tick(left)

    def canvas(self) -> QWidget:
        return self.bay

    def keyboard(self) -> QWidget:
        return self.bay.keyboard()

    def _look_at(self, index: int) -> None:
        if look := self._hatches[index].look:
            self.props.window.speaker.play(Cue.CLICK)
            self.bay.setFocus()
            self.props.press(look)

    def _feel(self, mood: Mood) -> None:
        self.feed.mood = mood
        self.feed.rouse()
        remember(self.props.seat, "mood", mood)
        announce(self, mood)
        for each, button in self.moods.items():
            button.set(lit=each == mood)

    def _next_mood(self) -> None:
        self._feel(MOODS[(MOODS.index(self.feed.mood or "steady") + 1) % len(MOODS)])
