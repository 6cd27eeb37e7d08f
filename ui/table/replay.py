"""A recording of a table, one step at a time."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate

from msgspec.structs import replace

from blackbox.engine.clock import Clock
from blackbox.engine.recording import Opened
from blackbox.engine.table.messages import Began, Changed
from blackbox.engine.table.rules import TableRules
from blackbox.engine.table.screen.faces import with_faces
from blackbox.engine.table.screen.script import script_of
from blackbox.engine.table.view import View
from ui.desktop import keys
from ui.table.bar import Bar, Pick
from ui.table.stage import Stage
from ui.widgets.button import Button, Look
from ui.widgets.header import Header, page
from ui.widgets.layout import Grow, Pane
from ui.widgets.slider import Slider


class ReplayPage(Pane):
    def __init__(self, opened: Opened, back: Callable[[], None]) -> None:
        rules, log = opened.rules, opened.recording.log
        assert isinstance(rules, TableRules)
        states = list(accumulate(log, rules.apply, initial=rules.empty))[1:]
        steps = zip(states, log, strict=True)
        self._rules = rules
        self._states = [state for state, entry in steps if isinstance(entry.event, Changed)]
        self._states.append(states[-1])
        # Only the GM's recording holds the actions, and only that one has secrets to show.
        whole = any(isinstance(entry.event, Began) for entry in log)
        seats = rules.seats(states[-1])
        self._seats = [seats[0], seats[-1]] if whole and rules.seating.gm else [seats[-1]]
        self._looking_at = ""

        self.stage, self.bar = Stage(), Bar()
        self.slider = Slider("Step", top=len(self._states) - 1, step=1)
        self.header = Header("", Button("Back", back, keys.PAUSE, look=Look.BARE))
        super().__init__(page(self.header, Grow(self.stage), self.slider, self.bar))
        self.slider.valueChanged.connect(self._draw)
        self.stage.pressed.connect(self._look_at)
        self.setFocusProxy(self.slider)
        self._draw()

    def _draw(self) -> None:
        step = self.slider.value()
        view = self._rules.view(self._states[step], self._seats[0], Clock(), frozenset())
        assert isinstance(view, View)
        self.header.title.setText(" // ".join(("Replay", *view.board.heading)).upper())
        view = with_faces(replace(view, offers=()))  # So that no sheet offers anything.
        script = replace(script_of(view), display=False)
        self.stage.set(view, script, self._looking_at or script.hand, bool(self._looking_at))
        picks = [
            Pick("Next", partial(self._step, 1), key=keys.ACT),
            Pick("Previous", partial(self._step, -1)),
        ]
        if len(self._seats) > 1:
            picks.append(Pick("Hide the secrets" if view.gm else "Show the secrets", self._swap))
        self.bar.set(f"Step {step + 1} of {len(self._states)}. The arrow keys move too.", picks)

    def _step(self, by: int) -> None:
        self.slider.setValue(self.slider.value() + by)

    def _swap(self) -> None:
        self._seats.reverse()
        self._draw()

    def _look_at(self, id: str) -> None:
        self._looking_at = id
        self._draw()
