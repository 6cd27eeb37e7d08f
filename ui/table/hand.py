"""What a player is in the middle of: the unit in hand, and the offer being aimed. It has no Qt."""

from blackbox.engine.table.fields import Field
from blackbox.engine.table.screen.choices import MOST_IN_THE_BAR, Choice, aims_of
from blackbox.engine.table.screen.script import script_of
from blackbox.engine.table.view import Offer, View

TARGETS_AT_ONCE = 5
"""In the bar, when there are too many for it. All of them light up on the field."""


class Hand:
    def __init__(self, view: View) -> None:
        self.view = view
        self.script = script_of(self.view)
        self.picked = ""
        """The unit that the player pressed."""
        self.aiming = ""
        self.pointed = ""
        """The option under the mouse or the focus."""
        self._aims: list[Choice] = []
        self._page = 0

    def follow(self, view: View) -> None:
        """When the turn moves on, the hand goes with it."""
        before = (self.script.hand, _ready(self.view))
        self.view = view
        self.script = script_of(self.view)
        moved_on = before != (self.script.hand, _ready(view))
        if self.picked not in (_ready(view) if moved_on else view.board.cards):
            self.picked = ""
        offer = self.offer(self.aiming)
        self.aiming = offer.id if offer and not offer.barred else ""
        self._aims = aims_of(offer) if offer and self.aiming else []

    def pick(self, unit: str) -> None:
        self.aim("")
        self.picked = unit

    def aim(self, id: str) -> None:
        offer = self.offer(id)
        self.aiming, self._aims = (id, aims_of(offer)) if offer else ("", [])
        self.pointed, self._page = "", 0

    def turn_the_page(self) -> None:
        self._page += TARGETS_AT_ONCE
        if self._page >= len(self._aims):
            self._page = 0

    def offer(self, id: str) -> Offer | None:
        return next((each for each in self.view.offers if each.id == id), None)

    def choice(self, offer: str) -> Choice | None:
        return next((each for each in self.script.choices if each.id == offer), None)

    @property
    def unit(self) -> str:
        aimed = self.offer(self.aiming)
        return (aimed.unit if aimed else "") or self.picked or self.script.hand

    @property
    def next_unit(self) -> str:
        ids = list(self.view.board.cards)
        return ids[(ids.index(self.unit) + 1) % len(ids) if self.unit in ids else 0] if ids else ""

    @property
    def cue(self) -> str:
        choice = self.choice(self.aiming) if self.aiming else None
        return choice.prompt if choice else self.script.cue

    @property
    def more_targets(self) -> bool:
        return len(self._aims) > MOST_IN_THE_BAR

    @property
    def in_the_bar(self) -> list[Choice]:
        """A look at a unit that has no choices leaves those of the script's unit in the bar."""
        if self.more_targets:
            return self._aims[self._page : self._page + TARGETS_AT_ONCE]
        if self.aiming:
            return self._aims
        usual = [each for each in self.script.choices if each.place in ("first", "bar")]
        unit = self.unit if any(each.unit == self.unit for each in usual) else self.script.hand
        return [each for each in usual if each.unit in ("", unit)]

    @property
    def first(self) -> Choice | None:
        return next((each for each in self.in_the_bar if each.place == "first"), None)

    @property
    def subject(self) -> str:
        """The name of the unit whose choices are in the bar."""
        return next((each.group for each in self.in_the_bar if each.unit), "")

    @property
    def targets(self) -> dict[str, Choice]:
        """By the unit or place that stands for each."""
        question = self.view.question
        choices = self.script.choices if question and question.mine else self._aims
        return {each.target: each for each in choices if each.target}

    @property
    def odds(self) -> dict[str, str]:
        options = self._field.options if self._field else ()
        known = {each.id: f"{each.odds}%" for each in options if each.odds is not None}
        return {target: known.get(each.id, "") for target, each in self.targets.items()}

    @property
    def small_print(self) -> str:
        """The sum behind the odds of the option that is pointed at, or else the usual one's."""
        field = self._field
        if field is None or not (self.aiming and field.options):
            return ""
        pointed = [each for each in field.options if self.pointed in {each.id, each.unit} - {""}]
        usual = [each for each in field.options if each.id == field.default]
        option = (*pointed, *usual, *field.options)[0]
        return "\n".join(
            filter(None, (option.working and f"{option.label}: {option.working}", field.note))
        )

    @property
    def _field(self) -> Field | None:
        if offer := self.offer(self.aiming):
            return offer.fields[0]
        return self.view.question.field if self.view.question else None


def _ready(view: View) -> set[str]:
    return {id for id, card in view.board.cards.items() if card.state == "ready"}
