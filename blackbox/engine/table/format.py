"""A game's state as a stored format: its version, and the way up from each earlier one.

Every document says its own version, and is brought up to date as it is read. So the log is never
rewritten, and an open action or an undo can reach back past an update.
"""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Generic, TypeAlias

import msgspec

from blackbox.engine.files import Flaw
from blackbox.engine.table.changes import Document
from blackbox.engine.table.play import Game
from blackbox.engine.table.secrecy import Secrecy

VERSION = "$version"
"""No field can have this name. A document without it is of version 1."""

Migration: TypeAlias = Callable[[Document], None]
"""Alters a document of one version into one of the next."""


class StateFormat(Generic[Game]):
    def __init__(self, state_type: type[Game], migrations: Sequence[Migration]) -> None:
        self._type, self._migrations = state_type, migrations
        self.version = len(migrations) + 1
        self.secrecy = Secrecy(state_type)

    def write(self, game: Game) -> Document:
        """It is encoded and decoded, so that it equals what a restart reads back."""
        fields = msgspec.json.decode(msgspec.json.encode(game))
        self.secrecy.check(fields)
        return {VERSION: self.version, **fields}

    def read(self, stored: Document) -> Game:
        return self._convert(self.upgraded(stored))

    def read_public(self, stored: Document) -> Game:
        """Upgraded first, since only today's fields say what is secret."""
        return self._convert(self.secrecy.public(self.upgraded(stored)))

    def is_current(self, stored: Document) -> bool:
        return not stored or self.version_of(stored) == self.version

    def version_of(self, stored: Document) -> int:
        """Raises `Flaw` for one that this program cannot read."""
        version = stored.get(VERSION, 1)
        if not isinstance(version, int) or not 1 <= version <= self.version:
            raise Flaw("this game was played in a newer Blackbox; update this one to open it")
        return version

    def upgraded(self, stored: Document) -> Document:
        if self.is_current(stored):
            return stored
        fields = deepcopy(_fields(stored))
        for migrate in self._migrations[self.version_of(stored) - 1 :]:
            migrate(fields)
        return {VERSION: self.version, **fields}

    def _convert(self, current: Document) -> Game:
        return msgspec.convert(_fields(current), self._type)


def _fields(stored: Document) -> Document:
    return {key: value for key, value in stored.items() if key != VERSION}
