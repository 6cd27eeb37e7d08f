"""Follows a script through time. ui/web/blackbox/prompter.js is its twin."""

from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from blackbox.engine.clock import Millis
from blackbox.games.blackbox.script.parts import (
    FIRST,
    UNLINKED,
    Act,
    Cue,
    Happening,
    RepairTimer,
    Scene,
    Script,
)


class Prompt(NamedTuple):
    """What a screen shows at one instant."""

    scene: Scene
    cue: Cue
    acts: tuple[Act, ...]
    happenings: tuple[Happening, ...]
    """Those that are new since the last prompt."""
    overdue: Act | None
    """To press on the player's behalf. It is given once."""
    wait_ms: Millis | None
    """Until the stopwatch changes the prompt. The countdown's own seconds come on top."""


class Place(NamedTuple):
    """Where the player is in the script. A new prompter can carry on from there."""

    topic: str | None = None
    chosen: str = FIRST
    stopwatch: Millis = 0


class Prompter:
    def __init__(self, place: Place | None = None) -> None:
        self._topic, self.chosen, self._stopwatch = place or Place()
        self._running_since: Millis | None = None
        self._known: set[str] | None = None
        self._staged: set[str] = set()
        self._pressed = False

    @property
    def place(self) -> Place:
        return Place(self._topic, self.chosen, self._stopwatch)

    def choose(self, scene: str) -> None:
        self.chosen = scene
        self._start_again()

    def prompt(
        self,
        script: Script,
        now: Millis,
        left: Millis | None,
        unlinked: bool = False,
        missed: bool = False,
    ) -> Prompt:
        """With `missed`, the screen has been away, and only a `late` happening is still news."""
        if self.chosen not in script.scenes and not script.paused:
            self.chosen = FIRST
        if script.topic != self._topic:
            self._topic = script.topic
            self._start_again()
        if self._running_since is not None:
            self._stopwatch += now - self._running_since
        stopped = unlinked and UNLINKED in script.scenes
        self._running_since = None if script.paused or stopped else now

        scene = script.scenes.get(UNLINKED if stopped else self.chosen) or script.scenes[FIRST]
        time = self._stopwatch
        while scene.then and time >= scene.then_ms:
            scene = scene.then
        cue = next((each for each in scene.cues if _due(each, time, left)), scene.cues[-1])
        overdue = scene.lasts_ms is not None and time >= scene.lasts_ms and not self._pressed
        self._pressed |= overdue
        changes = (
            cue.until_ms,
            scene.lasts_ms,
            scene.then_ms,
            *(act.after_ms for act in scene.acts),
        )
        return Prompt(
            scene,
            cue,
            tuple(act for act in scene.acts if act.after_ms <= time),
            tuple(each for each in self._new_happenings(script, left) if each.late or not missed),
            scene.acts[-1] if overdue else None,
            min((at - time for at in changes if at and at > time), default=None),
        )

    def _start_again(self) -> None:
        self._stopwatch, self._running_since, self._pressed = 0, None, False

    def _new_happenings(self, script: Script, left: Millis | None) -> tuple[Happening, ...]:
        """What had happened before the first prompt is not news, and a film plays once a game."""
        if script.phase == "lobby":
            self._known, self._staged = None, set()
        so_far = [
            each
            for each in script.happenings
            if each.at_left_ms is None or (left is not None and left <= each.at_left_ms)
        ]
        news = tuple(
            replace(each, picture=None, words="") if each.id in self._staged else each
            for each in so_far
            if self._known is not None and each.id not in self._known
        )
        self._known = {each.id for each in so_far}
        self._staged |= self._known
        return news


def _due(cue: Cue, stopwatch: Millis, left: Millis | None) -> bool:
    if cue.until_ms is not None and stopwatch >= cue.until_ms:
        return False
    return cue.above_ms is None or left is None or left > cue.above_ms


def repair_left(timer: RepairTimer, left: Millis) -> Millis:
    """The repair's timer, in step with a countdown that reads `left`.

    On its own it turns at some other moment of the second, so two seats would often disagree.
    """
    if left <= timer.spare_ms:
        return 0
    return max(ceil(left / 1000) - ceil(timer.spare_ms / 1000), 1) * 1000
