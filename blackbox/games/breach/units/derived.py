"""What follows from a unit's numbers (TB-5, TB-6). Nothing here rolls or asks."""

from collections.abc import Iterator
from contextlib import contextmanager

from blackbox.games.breach.content import Effect, Weapon
from blackbox.games.breach.shelves.entries import entry_of, name_of
from blackbox.games.breach.state import Campaign, ConditionKind, Unit
from blackbox.games.breach.tables import HIGHEST_ATTRIBUTE, PSYCHO_FRAME, TERRORIST_BELOW


def modifiers(
    game: Campaign, unit: Unit, what: str, in_suit: bool | None = None
) -> Iterator[tuple[int, str]]:
    """From Sub-Skills, and from the malfunctions of a suit that the unit is in."""
    sources = [("sub_skills", key) for key in unit.sub_skills]
    if unit.suit and (unit.in_suit if in_suit is None else in_suit):
        sources += [("diagnostics", str(row)) for row in unit.suit.malfunctions]
    for shelf, key in sources:
        effect: Effect = entry_of(game.content, shelf, key)
        if effect.modifies == what and effect.amount:
            yield effect.amount, name_of(game.content, shelf, key)


def shift(game: Campaign, unit: Unit, what: str, in_suit: bool | None = None) -> int:
    return sum(amount for amount, _ in modifiers(game, unit, what, in_suit))


def attribute(game: Campaign, unit: Unit, name: str, in_suit: bool | None = None) -> int:
    value = unit.numbers.attributes[name] + shift(game, unit, name, in_suit)
    return min(max(value - (unit.com_lost if name == "COM" else 0), 0), HIGHEST_ATTRIBUTE)


def max_hp(game: Campaign, unit: Unit, in_suit: bool) -> int:
    base = (unit.numbers.suit if in_suit else unit.numbers.person).max_hp
    if base is None:
        base = 20 + attribute(game, unit, "FOR", in_suit=False)
    return max(base + shift(game, unit, "max_hp", in_suit), 1)


@contextmanager
def growing(game: Campaign, unit: Unit) -> Iterator[None]:
    """Whatever raises the greatest On-Foot HP raises the present HP with it."""
    before, person = max_hp(game, unit, in_suit=False), unit.numbers.person
    yield
    if person.hp:
        person.hp += max(max_hp(game, unit, in_suit=False) - before, 0)


def quickness(unit: Unit) -> str:
    """TB-34: the attribute behind Defense and initiative."""
    return "SYN" if unit.overlay == PSYCHO_FRAME else "REF"


def defense(game: Campaign, unit: Unit, in_suit: bool) -> int:
    """It does not include cover."""
    body = unit.numbers.suit if in_suit else unit.numbers.person
    if in_suit and unit.has(ConditionKind.SHUTDOWN):
        return 10
    base = body.defense
    if base is None:
        quick = attribute(game, unit, quickness(unit) if in_suit else "REF", in_suit)
        base = 10 + quick + body.armor_bonus
    return base + shift(game, unit, "defense", in_suit)


def capacity(game: Campaign, unit: Unit) -> int:
    """The most Heat that the suit holds, or the top of its Resonance Gauge (TB-35)."""
    base = 15 if unit.overlay == PSYCHO_FRAME else 10
    added = attribute(game, unit, "SYN", True) + shift(game, unit, "heat_capacity", True)
    return max(base + added, 1)


def gauge_name(unit: Unit) -> str:
    return "Gauge" if unit.overlay == PSYCHO_FRAME else "Heat"


def speed(game: Campaign, unit: Unit) -> int:
    return max(unit.body.move + shift(game, unit, "move"), 0)


def squares_left(game: Campaign, unit: Unit) -> int:
    turn = game.turn
    return 0 if turn.move_spent else max(speed(game, unit) + turn.boost - turn.squares, 0)


def arms(game: Campaign, unit: Unit) -> dict[str, Weapon]:
    """The weapons at hand: the suit's in a suit, and otherwise the unit's own."""
    keys = unit.suit.weapons if unit.suit and unit.in_suit else unit.weapons
    return {key: game.content.weapons[key] for key in keys if key in game.content.weapons}


def helpless(unit: Unit) -> bool:
    return not unit.active or unit.has(ConditionKind.SHUTDOWN, ConditionKind.PARALYZED)


def can_react(unit: Unit) -> bool:
    return unit.reaction and not (helpless(unit) or unit.has(ConditionKind.STAGGERED))


def operators(game: Campaign, unit: Unit) -> list[Unit]:
    """TB-42: whose Command Datalinks this suit is part of."""
    return [each for each in game.fighters if unit.id in each.links]


def terrorists(game: Campaign) -> bool:
    return game.tracks.get("exoneration", TERRORIST_BELOW) < TERRORIST_BELOW
