"""What a player is in the middle of: the unit in hand, and the offer being aimed.

It has no Qt. ui/web/table/hand.js is its twin, and both pass tests/ui/table/cases.json.
"""

from typing import NamedTuple

from msgspec.structs import replace

from blackbox.engine.table.messages import Act
from blackbox.engine.table.screen.choices import MOST_IN_THE_BAR, Choice
from blackbox.engine.table.screen.script import script_of
from blackbox.engine.table.view import Offer, Scene, View
from ui.desktop.actions import ACT, PAUSE, KeyAction
from ui.table import words
from ui.table.keys import CHOICES, NEXT_UNIT

TARGETS_AT_ONCE = 5
"""In the bar, when there are too many for it. All of them light up on the field."""
OTHERS = Choice("others", words.OTHER_TARGETS, "open", "bar")
BACK = Choice("", "Back", "aim", "bar")


class Keyed(NamedTuple):
    """A choice in the bar, and the key that takes it."""

    choice: Choice
    key: KeyAction | None = None


class Hand:
    def __init__(self, view: View) -> None:
        self.view, self.script = view, script_of(view)
        self.picked = ""
        """The unit that the player pressed."""
        self.aiming = ""
        self.pointed = ""
        """The option under the mouse or the focus."""
        self._first_target = 0

    def follow(self, view: View, typing: bool = False) -> None:
        """The hand goes with the turn, unless the player is `typing` on the unit's sheet."""
        unit, turn, same_seat = self.unit, self._turn, view.seat == self.view.seat
        self.view, self.script = view, script_of(view)
        still_wanted = view.board.cards if self._turn == turn else self._turn[1]
        if not (same_seat and self.picked in still_wanted):
            self.picked = ""
        if same_seat and typing and unit != self.unit and unit in view.board.cards:
            self.picked = unit
        if not (offer := self.offer(self.aiming)) or offer.barred:
            self.aim("")

    def pick(self, unit: str) -> None:
        self.aim("")
        self.picked = unit

    def aim(self, offer: str) -> None:
        self.aiming, self.pointed, self._first_target = offer, "", 0

    def list_other_targets(self) -> None:
        following = self._first_target + TARGETS_AT_ONCE
        self._first_target = following if following < len(self._aims) else 0

    def offer(self, id: str) -> Offer | None:
        return next((each for each in self.view.offers if each.id == id), None)

    def choice(self, id: str) -> Choice | None:
        return next((each for each in self.script.choices if id and each.id == id), None)

    @property
    def unit(self) -> str:
        aimed = self.offer(self.aiming)
        return (aimed.unit if aimed else "") or self.picked or self.script.hand

    @property
    def next_unit(self) -> str:
        ids = list(self.view.board.cards)
        return ids[(ids.index(self.unit) + 1) % len(ids) if self.unit in ids else 0] if ids else ""

    @property
    def scene(self) -> Scene | None:
        """It makes way while the field is needed."""
        view = self.view
        on_the_map = view.board.map and view.question and view.question.mine
        return None if self.aiming or self.targets or on_the_map or view.board.shelf else view.scene

    @property
    def cue(self) -> str:
        aimed = self.choice(self.aiming)
        return aimed.prompt if aimed else self.script.cue

    def bar(self, panel_open: bool, moment_showing: bool) -> list[Keyed]:
        """An open panel takes the bar's keys, a box for the answer its numbers, a moment Space."""
        question, choices = self.view.question, self._in_the_bar()
        first = next((each for each in choices if each.place == "first"), None)
        space = None if panel_open or moment_showing else ACT
        numbered = not (panel_open or self.script.blank or (question and not question.mine))
        numbers = iter(CHOICES if numbered else ())
        keyed = [Keyed(each, space if each is first else next(numbers, None)) for each in choices]
        if len(choices) < len(self._aims):
            keyed.append(Keyed(OTHERS, NEXT_UNIT))
        return [*keyed, Keyed(BACK, PAUSE)] if self.aiming else keyed

    def _in_the_bar(self) -> list[Choice]:
        """If the unit in hand has no choices, the bar keeps those of the script's unit."""
        if self.aiming:
            aims = self._aims
            first = self._first_target if self._first_target < len(aims) else 0
            return aims[first : first + TARGETS_AT_ONCE] if len(aims) > MOST_IN_THE_BAR else aims
        usual = [each for each in self.script.choices if each.place in ("first", "bar")]
        unit = self.unit if self.unit in {each.unit for each in usual} else self.script.hand
        return [each for each in usual if each.unit in ("", unit)]

    @property
    def targets(self) -> dict[str, Choice]:
        """By the unit or place that stands for each."""
        question = self.view.question
        choices = self.script.choices if question and question.mine else self._aims
        return {each.target: each for each in choices if each.target}

    @property
    def small_print(self) -> str:
        """The sum behind the odds of the option that is pointed at, or else the usual one's."""
        offer = self.offer(self.aiming)
        if not (offer and (field := offer.fields[0]).options):
            return ""
        pointed = [each for each in field.options if self.pointed in {each.id, each.unit} - {""}]
        usual = [each for each in field.options if each.id == field.default]
        option = (*pointed, *usual, *field.options)[0]
        working = option.working and f"{option.label}: {option.working}"
        return "\n".join(filter(None, (working, field.note)))

    @property
    def _aims(self) -> list[Choice]:
        aimed, offer = self.choice(self.aiming), self.offer(self.aiming)
        if not (aimed and offer):
            return []
        name = offer.fields[0].name
        return [replace(each, command=Act(offer.id, {name: each.id})) for each in aimed.aims]

    @property
    def _turn(self) -> tuple[str, list[str]]:
        ready = [id for id, card in self.view.board.cards.items() if card.state == "ready"]
        return self.script.hand, ready
