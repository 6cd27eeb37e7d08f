"""A table of games that imports each on first use, so that Blackbox pays nothing for the others."""

from collections.abc import Iterator, Mapping
from pkgutil import resolve_name
from typing import TypeVar

T = TypeVar("T")


class Registry(Mapping[str, T]):
    def __init__(self, classes: Mapping[str, str]) -> None:
        """`classes` gives each name a `module:Class`, of which one instance is made."""
        self._classes = classes
        self._made: dict[str, T] = {}

    def __getitem__(self, name: str) -> T:
        if name not in self._made:
            self._made[name] = resolve_name(self._classes[name])()
        return self._made[name]

    def __contains__(self, name: object) -> bool:
        return name in self._classes

    def __iter__(self) -> Iterator[str]:
        return iter(self._classes)

    def __len__(self) -> int:
        return len(self._classes)
