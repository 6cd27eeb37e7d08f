"""Step 1 of a test (MB-9): its modifiers, its DR and its dice. Nothing here changes the state."""

from dataclasses import dataclass, field
from typing import Literal

from blackbox.engine.table.view import Die, Roll
from blackbox.games.mecha_borg.kinds import ConditionKind
from blackbox.games.mecha_borg.points import Point
from blackbox.games.mecha_borg.state import Enemy, Pilot, Squad, Unit
from blackbox.games.mecha_borg.tables import ARMOUR, COMPLICATIONS, NORMAL
from blackbox.games.mecha_borg.units.conditions import find, in_force, shielded, strain

Kind = Literal["attack", "defence", "move", "task", "save", "stress"]


@dataclass
class Check:
    unit: Unit
    kind: Kind
    stat: str
    dr: int = NORMAL
    foe: Enemy | None = None
    """The target of an attack, or the attacker in a Defence."""
    is_action: bool = False
    """A Burn can stand in for it."""
    cared: bool = False
    """It has the safety bonus."""
    advantage: bool = False
    disadvantage: bool = False
    bonuses: list[tuple[int, str]] = field(default_factory=list)
    harder: list[tuple[int, str]] = field(default_factory=list)
    uses_up: list[tuple[Unit, ConditionKind]] = field(default_factory=list)
    complicated: bool = False

    @property
    def dice(self) -> int:
        return 1 if self.advantage == self.disadvantage else 2

    @property
    def bonus(self) -> int:
        return sum(size for size, _ in self.bonuses)

    @property
    def target(self) -> int:
        return self.dr + sum(size for size, _ in self.harder)

    @property
    def has_naturals(self) -> bool:
        """MB-6: a 20 always succeeds and a 1 always fails."""
        return isinstance(self.unit, Pilot) and self.kind in ("attack", "defence")

    def kept(self, faces: list[int]) -> int:
        return max(faces) if self.advantage else min(faces)

    def passes(self, die: int) -> bool:
        if self.has_naturals and die in (1, 20):
            return die == 20
        return die + self.bonus >= self.target

    def is_catastrophe(self, faces: list[int]) -> bool:
        return self.disadvantage and len(faces) == 2 and faces[0] == faces[1]

    def percent(self) -> int:
        """The chance of passing. Only a certainty reads 0 or 100."""
        sure = self.has_naturals
        one = min(max(21 - self.target + self.bonus, sure), 20 - sure) / 20
        chance = one if self.dice == 1 else 1 - (1 - one) ** 2 if self.advantage else one**2
        return min(max(round(chance * 100), int(chance > 0)), 99 + (chance == 1))

    def sum(self, faces: list[int]) -> str:
        """Such as `d20 11 +1 PRE -1 stress = 11 vs 12`."""
        die = self.kept(faces)
        dice = f"d20 {die}"
        if len(faces) == 2:
            dice = f"2d20 {faces[0]}, {faces[1]} keep {die}"
        dr = f"{self.target} ({self.dr}{_terms(self.harder)})" if self.harder else self.target
        return f"{dice}{_terms(self.bonuses)} = {die + self.bonus} vs {dr}"

    def shown(self, faces: list[int], verdict: str) -> Roll:
        kept = faces.index(self.kept(faces))
        dice = tuple(Die(20, face, dropped=index != kept) for index, face in enumerate(faces))
        what = self.stat if self.kind == "task" else self.kind.title()
        result = f"{faces[kept] + self.bonus} vs {self.target}"
        return Roll(f"{self.unit.name} · {what}", dice, result, verdict)


def _terms(terms: list[tuple[int, str]]) -> str:
    return "".join(f" {size:+} {why}" for size, why in terms)


@Point
def weigh(game: Squad, check: Check) -> Check:
    """MB-7 and MB-8. An enemy has only its stat, its armour and the complication."""
    unit = check.unit
    check.bonuses.insert(0, (unit.vitals.stats[check.stat], check.stat))
    if isinstance(unit, Pilot):
        _weigh_pilot(game, unit, check)
    if not isinstance(unit, Enemy):
        _weigh_unit(game, unit, check)
    armour = ARMOUR[unit.fitted]
    if check.stat == "AGI" and armour.agility_dr:
        dr = armour.defence_dr if check.kind == "defence" else armour.agility_dr
        check.harder.append((dr, armour.name))
    hampered = {"debris": "AGI", "interference": "" if "array" in unit.gear else "PRE"}
    if hampered.get(game.complication) == check.stat:
        check.harder.append((2, COMPLICATIONS[game.complication].lower()))
        check.complicated = True
    return check


def _weigh_pilot(game: Squad, pilot: Pilot, check: Check) -> None:
    if check.cared:
        check.bonuses.append((1, "safety"))
    if pilot.crisis == "break":
        check.disadvantage = True
    elif strain(pilot) >= 0:
        check.bonuses.append((-min(strain(pilot) + 1, 2), "stress"))
    if not game.cohesion and not find(pilot, ConditionKind.LAST_POINT):
        check.bonuses.append((-4, "no Cohesion"))
    if check.kind == "move" and pilot.zone == "hot" and game.foes:
        check.disadvantage = True


def _weigh_unit(game: Squad, unit: Unit, check: Check) -> None:
    if check.kind == "defence" and shielded(unit):
        check.bonuses.append((2, "shield"))
    for condition, trait in in_force(game, unit):
        if {"any", check.stat, check.kind}.isdisjoint(trait.on):
            continue
        if trait.roll:
            check.bonuses.append((trait.roll * condition.amount, trait.label))
        if trait.dr:
            check.harder.append((trait.dr, trait.label))
        check.advantage |= trait.advantage
        check.disadvantage |= trait.disadvantage
        if trait.once:
            check.uses_up.append((unit, condition.kind))
    if check.kind == "attack" and check.foe:
        for condition, trait in in_force(game, check.foe):
            if trait.guard:
                check.harder.append((trait.guard * condition.amount, trait.label))


def odds(game: Squad, check: Check, care: int) -> int:
    """The chance, in percent, of a test that is on offer."""
    if check.is_action and isinstance(check.unit, Pilot) and check.unit.crisis == "burn":
        return 100
    check.cared = care > game.care_spent
    return weigh(game, check).percent()
