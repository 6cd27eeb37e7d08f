"""What a GM has made or changed. An entry under a printed one's key takes its place."""

from msgspec import Struct

from blackbox.games.mecha_borg.flavour import HISTORIES, LAST_TRANSMISSIONS
from blackbox.games.mecha_borg.tables import (
    CATASTROPHES,
    TEMPLATES,
    WEAPONS,
    Catastrophe,
    Template,
    Weapon,
)


class Operation(Struct, frozen=True):
    """A mission prepared ahead, of one of the six printed kinds. What is blank is as printed."""

    name: str
    kind: str = "hold"
    goal: str = ""
    enemies: dict[str, int] = {}
    complication: str = "none"
    hold: int = 6
    fuse: int = 4
    task: str = ""
    stat: str = "usual"
    dr: int = 0


class RandomTable(Struct, frozen=True):
    """Its die has a side for each row."""

    name: str
    rows: tuple[str, ...] = ()
    hidden: bool = False


PRINTED_TABLES = {
    "histories": RandomTable("The mecha's history", HISTORIES),
    "last_transmissions": RandomTable("Last transmissions", LAST_TRANSMISSIONS),
}
PRINTED_CATASTROPHES = {str(face): row for face, row in CATASTROPHES.items()}


class Content(Struct, omit_defaults=True):
    weapons: dict[str, Weapon] = {}
    enemies: dict[str, Template] = {}
    missions: dict[str, Operation] = {}
    tables: dict[str, RandomTable] = {}
    catastrophes: dict[str, Catastrophe] = {}

    @property
    def all_weapons(self) -> dict[str, Weapon]:
        return WEAPONS | self.weapons

    @property
    def all_enemies(self) -> dict[str, Template]:
        return TEMPLATES | self.enemies

    @property
    def all_tables(self) -> dict[str, RandomTable]:
        return PRINTED_TABLES | self.tables

    def catastrophe(self, face: int) -> Catastrophe:
        return self.catastrophes.get(str(face), CATASTROPHES[face])

    def is_automatic(self, face: int) -> bool:
        """The console applies only a printed effect. One that is rewritten is the GM's to apply."""
        return self.catastrophe(face).effect == CATASTROPHES[face].effect


def count_field(enemy: str) -> str:
    """The form's field for that enemy. A GM's own has a prefix, so it can be called `clock`."""
    return enemy if enemy in TEMPLATES else f"enemies.{enemy}"


def counts(values: dict[str, int]) -> dict[str, int]:
    return {name.removeprefix("enemies."): count for name, count in values.items()}
