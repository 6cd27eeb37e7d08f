"""House rules as values. They change nothing until `rules` lists them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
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
        self._by_point = defaultdict[object, list[Plug]](list)
        for plug in self.plugs:
            self._by_point[plug.point].append(plug)

    def at(self, point: object, on: list[str]) -> list[Plug]:
        """What is plugged in there and switched on, in the order that it was listed."""
        return [e for e in self._by_point[point] if e.switch == ALWAYS or e.switch in on]


def combined(*sets: HouseRules) -> HouseRules:
    switches = {key: switch for each in sets for key, switch in each.switches.items()}
    return HouseRules(switches, (plug for each in sets for plug in each.plugs))
