"""House rules as values. They change nothing until `rules` lists them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

ALWAYS = ""
"""A plug with this for its switch always runs. It may check a switch for itself."""


class Switch(NamedTuple):
    """What the GM can turn on."""

    label: str
    gist: str


class Plug(NamedTuple):
    """One house rule, attached to a place in the rules. The classes in `points` make these."""

    point: object
    rule: Callable[..., Any]
    switch: str = ALWAYS
    replaces: bool = False


class HouseRules:
    def __init__(self, switches: Mapping[str, Switch], plugs: Iterable[Plug]) -> None:
        self.switches, self.plugs = switches, tuple(plugs)

    def at(self, point: object, on: list[str]) -> Iterator[Plug]:
        """What is plugged in there and switched on, in the order that it was listed."""
        here = (plug for plug in self.plugs if plug.point is point)
        return (plug for plug in here if plug.switch == ALWAYS or plug.switch in on)


def combined(*sets: HouseRules) -> HouseRules:
    switches = {key: switch for each in sets for key, switch in each.switches.items()}
    return HouseRules(switches, (plug for each in sets for plug in each.plugs))
