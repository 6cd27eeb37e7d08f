"""By voice alone: where the mech enters the pilot's calls and rolls (BB-23)."""

from functools import partial

from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.view import View
from ui.blackbox.actions import HATCHES
from ui.blackbox.roll_entry import RollEntry
from ui.seats.seat import Seat
from ui.widgets.button import Button
from ui.widgets.label import caption
from ui.widgets.layout import Column, Grow, Pane, Plate, Row


class CallsCard(Plate):
    def __init__(self, seat: Seat) -> None:
        view: View = seat.view
        reachable = [each for each in view.subsystems if each.reachable]
        self.hatches = {
            c.StartRepair(each.id): Button(
                _short(each.name), partial(seat.send, c.StartRepair(each.id)), action
            )
            for each, action in zip(reachable, HATCHES, strict=False)
        }
        buttons = list(self.hatches.values())
        columns = (Column(*buttons[first::2], Grow(), gap=5) for first in (0, 1))
        self._choice = Pane(Row(*map(Grow, columns), gap=5))
        self.roll = RollEntry(seat, "The number that they say")
        self._caption = caption()
        body = Column(self._caption, self._choice, self.roll, Grow(), gap=8, margin=(18, 12))
        super().__init__(body)

    def refresh(self, view: View) -> bool:
        """Whether there is anything to enter."""
        rolling = c.Roll() in view.offers
        choosing = any(command in view.offers for command in self.hatches)
        self._caption.set("THEY ROLL" if rolling else "THEY START REPAIRS ON")
        self._choice.setVisible(choosing)
        self.roll.want(rolling)
        for command, button in self.hatches.items():
            button.setEnabled(command in view.offers)
        return view.by_voice and (rolling or choosing)


def _short(name: str) -> str:
    """The last word is the telling one: Camera, Seat, Door."""
    last = name.rpartition(" ")[2]
    return last if len(name) > 13 and len(last) > 3 else name
