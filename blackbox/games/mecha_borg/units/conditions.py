"""What can be wrong with a unit, and what that leaves it able to do."""

from collections.abc import Iterator
from typing import NamedTuple

from blackbox.games.mecha_borg.kinds import ConditionKind
from blackbox.games.mecha_borg.state import Condition, Enemy, Pilot, Squad, Unit
from blackbox.games.mecha_borg.tables import LIMBS


class Trait(NamedTuple):
    label: str
    on: tuple[str, ...] = ()
    """The stats and kinds of test that the next five apply to. `any` is all of them."""
    roll: int = 0
    dr: int = 0
    advantage: bool = False
    disadvantage: bool = False
    once: bool = False
    guard: int = 0
    """Added to the DR of attacks on the unit."""
    helpless: bool = False
    rooted: bool = False
    skips: bool = False
    """It uses up the next turn, and ends with that."""
    by_hand: bool = False
    """The GM's form offers it even where no rule has brought it on."""


TRAITS = {
    ConditionKind.STEADY: Trait("steady", ("any",), roll=2, once=True, by_hand=True),
    ConditionKind.COVERED: Trait("advantage", ("any",), advantage=True, once=True, by_hand=True),
    ConditionKind.LAST_POINT: Trait("the last Cohesion", ("any",), once=True),
    ConditionKind.HINDERED: Trait(
        "disadvantage", ("any",), disadvantage=True, once=True, by_hand=True
    ),
    ConditionKind.COMPROMISED: Trait("compromised", ("attack",), disadvantage=True, by_hand=True),
    ConditionKind.LAME: Trait("severed leg", ("move",), roll=-4, by_hand=True),
    ConditionKind.MAIMED: Trait("severed arm", ("attack",), roll=-4, by_hand=True),
    ConditionKind.FALLEN: Trait("fallen", rooted=True, by_hand=True),
    ConditionKind.GLITCH: Trait("sensor glitch"),
    ConditionKind.LEAK: Trait("coolant leak", ("defence",), dr=2, by_hand=True),
    ConditionKind.STABILISER: Trait("stabiliser", ("AGI",), dr=2),
    ConditionKind.COMMS: Trait("comms dead"),
    ConditionKind.SPIKE: Trait("reactor spike", ("attack",), roll=3),
    ConditionKind.SHUTDOWN: Trait("shut down", helpless=True),
    ConditionKind.PULSE: Trait("particle pulse", ("PRE",), roll=-2),
    ConditionKind.PRONE: Trait("prone", ("defence",), roll=-4, guard=-4),
    ConditionKind.LEARNING: Trait("Learning Core", guard=1),
    ConditionKind.STUNNED: Trait("loses next action", skips=True, by_hand=True),
    ConditionKind.RELOADING: Trait("reloading", skips=True),
    ConditionKind.JAMMED: Trait("jammed"),
    ConditionKind.LOST: Trait("lost"),
    ConditionKind.SHIELDLESS: Trait("shield destroyed"),
    ConditionKind.THRUSTERS: Trait("thrusters spent"),
    ConditionKind.EDGE: Trait("edge", ("attack",), roll=1, once=True),
    ConditionKind.HIGH_GROUND: Trait("edge: advantage", ("attack",), advantage=True, once=True),
    ConditionKind.OUT: Trait("out of the fight", helpless=True),
    ConditionKind.UNCONSCIOUS: Trait("unconscious", helpless=True),
    ConditionKind.KNOCKED_DOWN: Trait(
        "knocked down", ("attack", "defence"), disadvantage=True, rooted=True
    ),
    ConditionKind.SURGE: Trait("adrenaline"),
}


def in_force(game: Squad, unit: Unit) -> Iterator[tuple[Condition, Trait]]:
    return ((each, TRAITS[each.kind]) for each in unit.conditions if each.starts <= game.round)


def find(unit: Unit, kind: ConditionKind, weapon: str = "") -> Condition | None:
    found = (each for each in unit.conditions if each.kind == kind and each.weapon == weapon)
    return next(found, None)


def afflict(unit: Unit, new: Condition) -> None:
    """The same condition twice is only renewed."""
    old = find(unit, new.kind, new.weapon)
    if old is None:
        unit.conditions.append(new)
        return
    old.starts = min(old.starts, new.starts)
    old.ends = None if old.ends is None or new.ends is None else max(old.ends, new.ends)


def stack(unit: Unit, kind: ConditionKind, amount: int = 1) -> None:
    if old := find(unit, kind):
        old.amount += amount
    else:
        unit.conditions.append(Condition(kind, amount=amount))


def cure(unit: Unit, kind: ConditionKind, weapon: str = "") -> None:
    unit.conditions = [
        each for each in unit.conditions if (each.kind, each.weapon) != (kind, weapon)
    ]


def this_round(game: Squad, kind: ConditionKind) -> Condition:
    return Condition(kind, game.round, game.round)


def next_round(game: Squad, kind: ConditionKind) -> Condition:
    return Condition(kind, game.round + 1, game.round + 1)


def strain(pilot: Pilot, more: int = 0) -> int:
    """MB-22: how far Stress stands above TOU. Below zero, the pilot is Operational."""
    stress = pilot.stress + more
    return stress - pilot.vitals.stats["TOU"] if stress else -1


def ineffective(pilot: Pilot) -> bool:
    return strain(pilot) >= 3 and pilot.crisis != "burn"


def helpless(game: Squad, unit: Unit) -> bool:
    if isinstance(unit, Pilot) and ineffective(unit):
        return True
    return any(trait.helpless for _, trait in in_force(game, unit))


def able(game: Squad, unit: Unit) -> bool:
    return unit.active and not helpless(game, unit)


def can_act(game: Squad, unit: Unit) -> bool:
    if game.phase != "mission" or unit.acted or not able(game, unit):
        return False
    if isinstance(unit, Enemy):
        return game.combat and game.turn == "enemies"
    return isinstance(unit, Pilot) and game.turn == "pilots"


def can_move(game: Squad, unit: Unit) -> bool:
    rooted = any(trait.rooted for _, trait in in_force(game, unit))
    return not rooted and not mounted(unit)


def mounted(unit: Unit) -> bool:
    return any(unit.weapon(weapon).mounted for weapon in carried(unit))


def can_spend(game: Squad, pilot: Pilot, cost: int) -> bool:
    return game.cohesion >= cost and able(game, pilot) and not find(pilot, ConditionKind.COMMS)


def carried(unit: Unit) -> list[str]:
    return [weapon for weapon in unit.weapons if not find(unit, ConditionKind.LOST, weapon)]


def usable(unit: Unit) -> list[str]:
    if find(unit, ConditionKind.FALLEN):
        return []
    out = {each.weapon for each in unit.conditions}
    return [weapon for weapon in (*unit.weapons, *LIMBS) if weapon not in out]


def in_hand(unit: Unit) -> str:
    arms = (*carried(unit), *LIMBS)
    return unit.in_hand if unit.in_hand in arms else arms[0]


def shielded(unit: Unit) -> bool:
    whole = "shield" in unit.gear and not find(unit, ConditionKind.SHIELDLESS)
    return whole and not unit.weapon(in_hand(unit)).two_handed


def reaches(unit: Unit, weapon: str, target: Unit) -> bool:
    kind = unit.weapon(weapon)
    return unit.zone == target.zone or not (kind.melee or kind.close)


def describe(game: Squad, unit: Unit, condition: Condition) -> str:
    trait = TRAITS[condition.kind]
    words = [unit.weapon(condition.weapon).name] if condition.weapon and not trait.skips else []
    words.append(trait.label)
    if size := trait.roll or trait.guard:
        words.append(f"{size * condition.amount:+}")
    elif trait.dr:
        words.append(f"{trait.dr:+} DR")
    if condition.starts > game.round:
        words.append("next round")
    elif condition.ends is not None and condition.ends > game.round:
        words.append(f"to round {condition.ends}")
    return " ".join(words)
