"""What a rule is handed: the state to change, the dice, the players' answers and the log.

A rule is a plain function. A question that has no answer yet stops it; when the answer comes,
the whole action runs again from its start on a fresh copy of the state, and finds its earlier
dice and answers waiting. So a rule must be deterministic, and must never catch `Stop`.
"""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, NoReturn, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from blackbox.engine.dice import Dice
from blackbox.engine.refusal import Refusal
from blackbox.engine.table.fields import Field, Option, pick
from blackbox.engine.table.messages import Answered, Edited, Input, Question, Rolled, Said
from blackbox.engine.table.view import Roll, Sound, Tone

Game = TypeVar("Game", bound=Struct)


class Played(Protocol):
    id: str
    seat: str


class Stop(BaseException):
    def __init__(self, question: Question) -> None:
        self.question = question


class Abandoned(BaseException):
    """The rest of the action is dropped. The game's `settle` still runs."""


class Disagreement(BaseException):
    """The rules no longer lead to the dice and answers that were logged."""


class Table(Generic[Game]):
    def __init__(
        self,
        state: Game,
        *,
        care: int,
        inputs: Iterable[Input],
        dice: Dice,
        asks_for_dice: Callable[[str, bool], bool],
        edit: Callable[["Table[Game]", Edited], None],
        when: Callable[[Game], str],
    ) -> None:
        self.state = state
        self.care = care
        """How often a safety tool has been used so far, for games that reward it."""
        self.said: list[Said] = []
        self.rolled: list[Rolled] = []
        self.unused = deque(inputs)
        self._dice, self._asks_for_dice, self._edit, self._when = dice, asks_for_dice, edit, when

    def tell(
        self,
        text: str,
        tone: Tone = "plain",
        *,
        secret: str = "",
        sound: Sound = "",
        moment: bool = False,
    ) -> None:
        """Opens a paragraph of the log. The GM reads `secret` instead, if there is one.

        A `moment` is shown large on every screen, with the sentences that follow it.
        """
        when = self._when(self.state)
        self.said.append(Said(text, secret, True, when, tone, sound, moment=moment))

    def say(
        self,
        text: str,
        tone: Tone = "plain",
        *,
        secret: str = "",
        sound: Sound = "",
        moment: bool = False,
        roll: Roll | None = None,
        secret_roll: Roll | None = None,
    ) -> None:
        """Adds a sentence to the paragraph, and with it a roll to be shown large."""
        said = Said(text, secret, tone=tone, sound=sound, moment=moment)
        self.said.append(replace(said, roll=roll, secret_roll=secret_roll))

    def roll(
        self,
        sides: int,
        why: str,
        seat: str | None = "",
        *,
        secret: bool = False,
        test: bool = False,
    ) -> int:
        return self.roll_many(1, sides, why, seat, secret=secret, test=test)[0]

    def roll_many(
        self,
        count: int,
        sides: int,
        why: str,
        seat: str | None = "",
        *,
        secret: bool = False,
        unit: str = "",
        test: bool = False,
    ) -> list[int]:
        """The faces of that seat's dice, or of the GM's. With `None`, the relay always rolls.

        A `test` passes or fails. It waits for a player who throws their own dice with a tap.
        """
        topic = f"{count if count > 1 else ''}d{sides}"
        if self.unused and isinstance(logged := self.unused[0], Rolled):
            if logged.topic != topic:
                raise Disagreement
            self.unused.popleft()
            return list(logged.faces)
        if not self.unused and (seat is None or not self._asks_for_dice(seat, test)):
            self.rolled.append(Rolled(topic, [self._dice(sides) for _ in range(count)]))
            return list(self.rolled[-1].faces)
        field = Field(topic, topic, "dice", low=count, high=sides)
        text = f"{why}: roll {topic}."
        faces: list[int] = self.ask(text, field, seat or "", unit=unit, secret=secret)
        return faces

    def choose(
        self,
        topic: str,
        text: str,
        among: Iterable[Option],
        *seats: str,
        of: Played | None = None,
        default: str | None = None,
        unit: str = "",
        only_while: Mapping[str, Callable[[], bool]] | None = None,
    ) -> str:
        """The id of one option, from those seats or the player `of` a unit. Nobody is asked if
        there is only one.

        An option that `only_while` names is withdrawn when its test fails, at once or after an
        edit. At least one option must stand whatever happens.
        """
        among, tests = tuple(among), only_while or {}
        if of:
            seats, unit = (of.seat,), of.id
        while True:
            left = [each for each in among if each.id not in tests or tests[each.id]()]
            if len(left) == 1:
                return left[0].id
            withdrawn = default is not None and all(each.id != default for each in left)
            field = pick(topic, text, left, left[-1].id if withdrawn else default)
            if answered := self._next(Question(topic, text, field, seats, unit)):
                return str(answered.value)

    def ask(
        self, text: str, field: Field, *seats: str, unit: str = "", secret: bool = False
    ) -> Any:
        """The value of any kind of field, from one of those seats or from the GM."""
        while True:
            if answered := self._next(Question(field.name, text, field, seats, unit, secret)):
                return answered.value

    def abandon(self) -> NoReturn:
        raise Abandoned

    def _next(self, question: Question) -> Answered | None:
        """The logged answer, or None if the next input is an edit."""
        if not self.unused:
            raise Stop(question)
        match given := self.unused.popleft():
            case Edited():
                self._edit(self, given)
                return None
            case Answered() if given.topic == question.topic:
                self.care = given.care
                try:
                    return replace(given, value=question.field.read(given.value))
                except Refusal:
                    raise Disagreement from None
        raise Disagreement
