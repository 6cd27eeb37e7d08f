"""The pilot's cockpit."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QWidget

from blackbox.engine.clock import Millis
from blackbox.games.blackbox.script.parts import Hatch, Scene, Script
from blackbox.games.blackbox.signals import Mood
from sounds.cues import Cue
from ui.blackbox import actions, words
from ui.blackbox.feed import PilotFeed
from ui.blackbox.instruments.bay import Bay
from ui.blackbox.instruments.calls_card import CallsCard
from ui.blackbox.instruments.hatch import HatchDoor, Walls
from ui.blackbox.instruments.hud import Hud
from ui.blackbox.scene import Props, SceneWidget, recall, remember
from ui.desktop.announcer import announce
from ui.look import theme
from ui.look.theme import Type
from ui.widgets.button import Button, Hotkey
from ui.widgets.label import Label, caption
from ui.widgets.layout import Column, Grow, Pane, Row

MOODS: tuple[Mood, ...] = get_args(Mood)


class Cockpit(SceneWidget):
    def __init__(self, props: Props, script: Script) -> None:
        super().__init__(props, script)
        assert script.cockpit
        self._hatches: tuple[Hatch, ...] = script.cockpit.hatches
        self.hud, self.bay = Hud(), Bay(props.seat, props.window.speaker)
        self.calls = CallsCard(props)
        self.feed = PilotFeed(self, props.seat, self.bay.panel_in_view)
        self.bay.worked.connect(self.feed.rouse)

        self.tiles = [
            HatchDoor(hatch.name, partial(self._look_at, n), actions.HATCHES[n])
            for n, hatch in enumerate(self._hatches)
        ]
        self.moods = {mood: Button(mood, partial(self._feel, mood)) for mood in MOODS}
        moods = Row(*map(Grow, self.moods.values()), gap=5)
        self._monitor = Pane(Row(caption(words.MOODS), moods, fold=750))
        Hotkey(self._monitor, actions.MOOD, self._next_mood)
        if (mood := recall(props.seat, "mood")) in MOODS:
            self._feel(mood)
        self.on_camera = Label(kind=Type.SMALL, ink=theme.GREEN)

        half = (len(self.tiles) + 1) // 2
        self._sides = [
            (
                Pane(Column(Grow(), *(Grow(tile, 2) for tile in tiles), Grow(), gap=18), width=236),
                tiles,
            )
            for tiles in (self.tiles[:half], self.tiles[half:])
        ]
        (left, _), (right, _) = self._sides
        self.walls = Walls(Row(left, Grow(self.bay), right, gap=10, margin=10, fold=900), self.bay)
        foot = Row(self._monitor, Grow(self.on_camera), gap=22, fold=900)
        room = Column(Grow(self.walls), self.calls, foot, gap=6)
        self.setLayout(Column(self.hud, Grow(room), fold=900, last_first=True))

    def draw(self, script: Script, scene: Scene) -> None:
        cockpit = script.cockpit
        assert cockpit and scene.bay
        self._hatches = cockpit.hatches
        for tile, hatch in zip(self.tiles, cockpit.hatches, strict=True):
            tile.draw(hatch, lit=hatch.id == scene.bay.hatch)
        at_one = any(tile.lit for tile in self.tiles)
        for side, tiles in self._sides:  # A repair needs the room, so only its own wall stays.
            side.setVisible(not at_one or any(tile.lit or tile.isEnabled() for tile in tiles))
        self.walls.light(cockpit.lights, at_a_hatch=scene.bay.kind == "hatch")
        self._monitor.setVisible(bool(cockpit.moods))
        if not self.on_camera.text():
            announce(self, cockpit.on_camera)
        self.on_camera.tell(cockpit.on_camera and f"● {cockpit.on_camera}")
        self.hud.draw(script)
        self.calls.draw(script, roll_prompt="")
        self.bay.draw(scene.bay, cockpit.panel, script.roll_prompt)
        self.feed.rouse()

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
