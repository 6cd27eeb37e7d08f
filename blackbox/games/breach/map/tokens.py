"""The units as tokens, and for the GM the unrevealed too."""

import re
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from blackbox.engine.table.map import Token
from blackbox.games.breach.map.facts import battlefield
from blackbox.games.breach.map.placing import on_the_map
from blackbox.games.breach.shelves.entries import name_of
from blackbox.games.breach.state import Campaign, Grid, Unit
from blackbox.games.breach.units.derived import max_hp


class Lurker(NamedTuple):
    """One unrevealed enemy. A player's state has none."""

    kind: str
    nth: int
    name: str
    post: str

    @property
    def id(self) -> str:
        return f"hidden.{self.kind}.{self.nth + 1}"


def lurkers(game: Campaign) -> Iterator[Lurker]:
    for kind, posts in game.secret.posts.items():
        for nth, post in enumerate(posts):
            yield Lurker(kind, nth, f"Unrevealed {name_of(game.content, 'enemies', kind)}", post)


def tokens(game: Campaign, grid: Grid) -> Iterator[Token]:
    """An opponent's token notes its distance and cover from the unit whose turn it is."""
    field, mover = battlefield(game), game.units.get(game.turn.unit)
    for unit in (each for each in on_the_map(game) if each.id in grid.squares):
        note = ""
        if field and mover and unit.active and unit.foe != mover.foe:
            note = f"{field.bearing(mover, unit)} from {mover.name}"
        yield Token(
            unit.id,
            unit.name,
            _mark(unit.name),
            grid.squares[unit.id],
            "foe" if unit.foe else "ally" if unit.archetype else "neutral",
            "out" if not unit.active else "ready" if unit is mover else "idle",
            note=note,
            health=_health(game, unit) if unit.known and unit.active else None,
        )
    for lurker in lurkers(game):
        foe = game.content.enemies[lurker.kind].side == "enemy"
        mark = f"{name_of(game.content, 'enemies', lurker.kind)[:1]}?"
        yield Token(
            lurker.id, lurker.name, mark, lurker.post, "foe" if foe else "neutral", hidden=True
        )


def _health(game: Campaign, unit: Unit) -> int:
    return min(ceil(100 * unit.body.hp / max_hp(game, unit, unit.in_suit)), 100)


def _mark(name: str) -> str:
    """`Trooper 12` as `T12`, and `Wren` as `Wr`."""
    serial = re.search(r" (\d\d?)$", name)
    return name[0] + serial[1] if serial else name[:2]
