"""A recording of a table, one step at a time."""

from collections.abc import Callable

from msgspec.structs import replace

from blackbox.engine.clock import Clock
from blackbox.engine.recording import Opened
from blackbox.engine.table.messages import Began, Changed
from blackbox.engine.table.rules import TableRules
from blackbox.engine.table.screen.choices import Choice
from blackbox.engine.table.screen.faces import with_faces
from blackbox.engine.table.view import View
from ui.desktop import keys
from ui.table.bar import Bar
from ui.table.hand import Hand, Keyed
from ui.table.keys import CHOICES
from ui.table.scrolling import WhenEnlarged
from ui.table.tabletop import Tabletop
from ui.widgets.header import FullPage, Header, back_button
from ui.widgets.layout import Grow
from ui.widgets.slider import Slider


class ReplayPage(FullPage):
    def __init__(self, opened: Opened, back: Callable[[], None]) -> None:
        rules, types = opened.rules, opened.event_types
        assert isinstance(rules, TableRules)
        self._opened = opened
        changes = (number for number, kind in enumerate(types, 1) if kind is Changed)
        self._steps = [*changes, len(types)]
        # Only the GM's recording holds the actions, and only that one has secrets to show.
        whole, seats = Began in types, rules.seats(opened.state_after(len(types)))
        self._seats = [seats[0], seats[-1]] if whole and rules.seating.gm else [seats[-1]]
        self._picked = ""

        self.tabletop, self.bar = Tabletop(), Bar()
        self.slider = Slider("Step", top=len(self._steps) - 1, step=1)
        self.header = Header("", back_button(back))
        super().__init__(self.header, Grow(self.tabletop), self.slider, self.bar)
        WhenEnlarged(self, self.slider, self.bar, self.tabletop)
        self.slider.valueChanged.connect(self._draw)
        self.tabletop.pressed.connect(self._look_at)
        self.bar.taken.connect(self._take)
        self.setFocusProxy(self.slider)
        self._draw()

    def _draw(self) -> None:
        step = self.slider.value()
        state = self._opened.state_after(self._steps[step])
        view = self._opened.rules.view(state, self._seats[0], Clock(), frozenset())
        assert isinstance(view, View)
        self.header.title.setText(" // ".join(("Replay", *view.board.heading)).upper())
        hand = Hand(with_faces(replace(view, offers=())))  # Nothing can be done in a replay.
        hand.script = replace(hand.script, display=False)
        hand.pick(self._picked)
        self.tabletop.set(hand)
        labels = ["Next", "Previous"]
        if len(self._seats) > 1:
            labels.append("Hide the secrets" if view.gm else "Show the secrets")
        choices = (Choice(label, label, "open", "bar") for label in labels)
        keyed = list(map(Keyed, choices, (keys.ACT, *CHOICES)))
        self.bar.set(f"Step {step + 1} of {len(self._steps)}. The arrow keys move too.", keyed)

    def _take(self, choice: Choice) -> None:
        if by := {"Next": 1, "Previous": -1}.get(choice.id):
            self.slider.setValue(self.slider.value() + by)
        else:
            self._seats.reverse()
            self._draw()

    def _look_at(self, id: str) -> None:
        self._picked = id
        self._draw()
