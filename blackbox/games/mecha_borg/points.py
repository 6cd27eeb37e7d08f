"""Named places in the rules where house rules plug in. With nothing plugged, play is as written."""

from collections.abc import Callable, Iterable, Iterator
from typing import Concatenate, Generic, ParamSpec, TypeVar

from blackbox.games.mecha_borg.house_rules import ALWAYS, Plug
from blackbox.games.mecha_borg.state import Squad, SquadTable

First = TypeVar("First", Squad, SquadTable)
Rest = ParamSpec("Rest")
Result = TypeVar("Result")
Item = TypeVar("Item")


class Point(Generic[First, Rest, Result]):
    """A rule that a house rule can replace or follow. Of two replacements, the later stands."""

    def __init__(self, written: Callable[Concatenate[First, Rest], Result]) -> None:
        self._written: Callable[Concatenate[First, Rest], Result] = written

    def instead(
        self, rule: Callable[Concatenate[First, Rest], Result], switch: str = ALWAYS
    ) -> Plug:
        return Plug(self, rule, switch, replaces=True)

    def then(self, rule: Callable[Concatenate[First, Rest], None], switch: str = ALWAYS) -> Plug:
        return Plug(self, rule, switch)

    def __call__(self, first: First, /, *args: Rest.args, **named: Rest.kwargs) -> Result:
        game = first if isinstance(first, Squad) else first.state
        plugs = game.house_rules.at(self, game.switches)
        rule = next((plug.rule for plug in reversed(plugs) if plug.replaces), self._written)
        result: Result = rule(first, *args, **named)
        for plug in plugs:
            if not plug.replaces:
                plug.rule(first, *args, **named)
        return result


class ListPoint(Generic[Rest, Item]):
    """A list, such as of offers, that house rules add to."""

    def __init__(self, written: Callable[Concatenate[Squad, Rest], Iterable[Item]]) -> None:
        self._written = written

    def add(self, source: Callable[Concatenate[Squad, Rest], Iterable[Item]]) -> Plug:
        return Plug(self, source)

    def __call__(self, game: Squad, /, *args: Rest.args, **named: Rest.kwargs) -> Iterator[Item]:
        yield from self._written(game, *args, **named)
        for plug in game.house_rules.at(self, game.switches):
            yield from plug.rule(game, *args, **named)
