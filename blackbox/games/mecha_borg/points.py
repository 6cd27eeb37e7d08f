"""Named places in the rules where house rules plug in. With nothing plugged, play is as written."""

from collections.abc import Callable, Iterable, Iterator
from typing import Concatenate, Generic, ParamSpec, TypeVar

from blackbox.games.mecha_borg.state import Squad, T

P = ParamSpec("P")
R = TypeVar("R")
First = TypeVar("First", Squad, T)

SWITCHES = {"enemy_deaths": ("Enemy deaths", "a d4 for how each enemy dies")}
"""What the GM can turn on, one by one, with its name and its gist. House rules add their own."""


class Point(Generic[First, P, R]):
    """A rule that a switch can replace or extend. With no switch named, a plug always runs."""

    def __init__(self, written: Callable[Concatenate[First, P], R]) -> None:
        self._rules: list[tuple[str, Callable[Concatenate[First, P], R]]] = [("", written)]
        self._extras: list[tuple[str, Callable[Concatenate[First, P], None]]] = []

    def instead(self, switch: str) -> Callable[[Callable[Concatenate[First, P], R]], None]:
        return lambda rule: self._rules.insert(0, (switch, rule))

    def then(self, switch: str = "") -> Callable[[Callable[Concatenate[First, P], None]], None]:
        return lambda rule: self._extras.append((switch, rule))

    def __call__(self, first: First, /, *args: P.args, **named: P.kwargs) -> R:
        on = {"", *(first if isinstance(first, Squad) else first.state).switches}
        result = next(rule for switch, rule in self._rules if switch in on)(first, *args, **named)
        for switch, extra in self._extras:
            if switch in on:
                extra(first, *args, **named)
        return result


class Listing(Generic[P, R]):
    """A list, such as of offers, that house rules add to."""

    def __init__(self, written: Callable[P, Iterable[R]]) -> None:
        self._sources = [written]

    def add(self, source: Callable[P, Iterable[R]]) -> None:
        self._sources.append(source)

    def __call__(self, *args: P.args, **named: P.kwargs) -> Iterator[R]:
        for source in self._sources:
            yield from source(*args, **named)
