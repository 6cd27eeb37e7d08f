"""Every modifier (SK-10), the cap (SK-8) and the exact odds. Nothing here changes the state."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from blackbox.games.skirmish.state import Battle, Unit
from blackbox.games.skirmish.tables import (
    CAP,
    CONDITIONS,
    COVERS,
    STRESS,
    Attribute,
    Condition,
    Purpose,
)

Modifier = tuple[int, str]

_ROLLED_ON: dict[Purpose, Attribute] = {
    "attack": "pilot",
    "defence": "pilot",
    "pilot": "pilot",
    "move": "thruster",
    "thruster": "thruster",
    "nerve": "nerve",
}
_COVER = {
    ("light", "defence"): +1,
    ("heavy", "defence"): +2,
    ("heavy", "attack"): -1,
    ("exposed", "defence"): -1,
    ("exposed", "nerve"): -1,
}
_TWO_DICE = Counter(map(sum, product(range(1, 7), repeat=2)))


class Bonus(NamedTuple):
    """All that is added to 2d6."""

    attribute: Attribute
    rating: int
    modifiers: tuple[Modifier, ...]
    stress: int

    @property
    def uncapped(self) -> int:
        return sum(size for size, _ in self.modifiers)

    @property
    def capped(self) -> int:
        return max(-CAP, min(self.uncapped, CAP))

    @property
    def net(self) -> int:
        return self.rating + self.capped - self.stress

    def __str__(self) -> str:
        """What stands in brackets is subject to the cap."""
        terms = [f"+{self.rating} {self.attribute.upper()}"]
        if self.modifiers:
            listed = " ".join(f"{size:+} {cause}" for size, cause in self.modifiers)
            capped = f", capped at {self.capped:+}" if self.capped != self.uncapped else ""
            terms.append(f"({listed}{capped})")
        if self.stress:
            terms.append(f"-{self.stress} {STRESS[self.stress]}")
        return " ".join(terms)


def bonus(game: Battle, unit: Unit, purpose: Purpose, foe: Unit | None = None) -> Bonus:
    """`foe` is the other unit in a fight or, for a NERVE check, the one that suppressed it."""
    attribute = _ROLLED_ON[purpose]
    modifiers = tuple(_modifiers(game, unit, purpose, foe))
    return Bonus(attribute, unit.rating(attribute), modifiers, unit.stress)


def _modifiers(game: Battle, unit: Unit, purpose: Purpose, foe: Unit | None) -> Iterator[Modifier]:
    zone, attribute = game.zones[unit.zone], _ROLLED_ON[purpose]
    pilot, attack = attribute == "pilot", purpose == "attack"
    artillery, psycommu = zone.band == "artillery", "psycommu" in unit.gear
    cover = zone.cover if unit.cover == "zone" else unit.cover
    heavy = "heavy_weapons" in unit.gear
    outclassed = foe and foe.ace and "mass_produced" in unit.keywords
    outclasses = foe and unit.ace and "mass_produced" in foe.keywords
    evacuating = Condition.EVACUATION in game.environment
    jammed = Condition.MINOVSKY in game.environment and not psycommu
    for applies, size, cause in (
        (pilot and artillery, -1, "ARTILLERY"),
        (True, _COVER.get((cover, purpose), 0), COVERS[cover]),
        (attribute == "thruster" and zone.debris, -1, "debris"),
        (pilot and jammed, -1, CONDITIONS[Condition.MINOVSKY]),
        (Condition.SOLAR_FLARE in game.environment, -1, CONDITIONS[Condition.SOLAR_FLARE]),
        (pilot and psycommu and unit.newtype, +1, "Newtype"),
        (attack and heavy, +2, "Heavy Weapons"),
        (purpose == "move" and heavy, -1, "Heavy Weapons"),
        (attack and artillery and "long_range" in unit.gear, +2, "Long-Range"),
        (unit.damaged, -1, "Damaged"),
        (purpose == "nerve" and foe, -1, "suppressed"),
        (outclassed, -1, "vs Ace"),
        (pilot and outclasses, +1, "Ace"),
        (purpose == "nerve" and evacuating, -1, CONDITIONS[Condition.EVACUATION]),
        (unit.malfunction, -2, "Malfunction"),
        (unit.modifier_on in ("all", purpose, attribute), unit.modifier, "ad hoc"),
    ):
        if applies and size:
            yield size, cause


class Chance(NamedTuple):
    """Not in lowest terms, since players think in 36ths."""

    ways: int
    out_of: int

    @property
    def percent(self) -> int:
        """It reads 0 or 100 only where that is certain."""
        rounded = round(100 * self.ways / self.out_of)
        return min(max(rounded, 1), 99) if 0 < self.ways < self.out_of else rounded

    def __str__(self) -> str:
        return f"{self.percent}%"

    @property
    def in_full(self) -> str:
        """Such as `42% (15/36)`."""
        return f"{self} ({self.ways}/{self.out_of})"


@cache
def to_pass(net: int, target: int) -> Chance:
    return Chance(sum(ways for dice, ways in _TWO_DICE.items() if dice + net >= target), 36)


@cache
def to_win(lead: int) -> Chance:
    """An attacker's chance, by its net bonus less the defender's. A tie is a loss."""
    beaten = (ways * to_pass(lead, dice + 1).ways for dice, ways in _TWO_DICE.items())
    return Chance(sum(beaten), 36 * 36)


def working(added: Bonus, target: int) -> str:
    return f"2d6 {added} vs {target}: {to_pass(added.net, target).in_full}"
