"""Step 1 of an attack (TB-14): what is declared, whether it is legal, and its odds."""

from dataclasses import dataclass

from blackbox.engine.table.words import counted
from blackbox.games.breach.content import Weapon
from blackbox.games.breach.costs import cannot_pay, lacks
from blackbox.games.breach.derived import defense, helpless, operators
from blackbox.games.breach.entries import name_of
from blackbox.games.breach.rolls import Bonus, bonus
from blackbox.games.breach.state import Campaign, Unit
from blackbox.games.breach.strain import cannot_overclock
from blackbox.games.breach.tables import LIGHT_COVER

CALLED_SHOT = -4
MOST_FUNNELS = 6


@dataclass
class Attack:
    unit: Unit
    key: str
    """The weapon's. Funnels have none."""
    targets: list[Unit]
    funnels: int = 0
    distance: int = 0
    """With none declared, the attacker vouches for the range."""
    sight: bool = True
    spotted: bool = False
    """A linked unit sees the target."""
    called: bool = False
    overclock: bool = False
    critical: bool = False
    reacting: bool = False

    def weapon(self, s: Campaign) -> Weapon:
        if not self.funnels:
            return s.content.weapons[self.key]
        terms = s.content.campaign
        return Weapon(
            damage=f"{(self.funnels + 1) // 2}d10",
            range=terms.funnel_range,
            heat=self.funnels * (terms.funnel_cost or 0),
        )

    def weapon_name(self, s: Campaign) -> str:
        if self.funnels:
            return counted(self.funnels, "funnel")
        return name_of(s.content, "weapons", self.key)

    def bonus(self, s: Campaign) -> Bonus:
        added = bonus(s, self.unit, "SYN" if self.unit.in_suit else "REF", "attack")
        if modifier := self.weapon(s).attack_modifier:
            added.terms.append((modifier, "weapon"))
        if self.called:
            added.terms.append((CALLED_SHOT, "Called Shot"))
        return added

    def cover(self, s: Campaign, target: Unit) -> int:
        """TB-10 and TB-42."""
        return LIGHT_COVER if target.cover == "light" and not operators(s, self.unit) else 0

    def against(self, s: Campaign, target: Unit) -> int:
        return defense(s, target, target.in_suit) + self.cover(s, target)

    def hits(self, s: Campaign, target: Unit, die: int) -> bool:
        """TB-16."""
        return die == 20 or (die > 1 and die + self.bonus(s).total >= self.against(s, target))

    def odds(self, s: Campaign, target: Unit) -> int | None:
        """Only for somebody who knows both units' numbers."""
        if not (self.unit.known and target.known):
            return None
        return 5 * min(max(21 - self.against(s, target) + self.bonus(s).total, 1), 19)


def aimable(s: Campaign, target: Unit) -> dict[str, str]:
    """TB-29: the limbs and weapons that still work, and their names."""
    if not (target.suit and target.in_suit):
        return {}
    named = {part: part for part in target.suit.parts}
    named |= {key: name_of(s.content, "weapons", key) for key in target.suit.weapons}
    return {key: name for key, name in named.items() if key not in target.suit.disabled}


def unready(s: Campaign, attack: Attack) -> str:
    """What stops this weapon, whatever the target."""
    unit = attack.unit
    if helpless(unit):
        return f"{unit.name} cannot act"
    if unit.suit and unit.in_suit and attack.key in unit.suit.disabled:
        return f"The {attack.weapon_name(s)} is Disabled"
    if attack.reacting:
        return lacks(s, unit, "reaction")
    return "" if s.turn.extra_attacks else lacks(s, unit, "action")


def objection(s: Campaign, attack: Attack) -> str:
    weapon, targets = attack.weapon(s), attack.targets
    if why := unready(s, attack):
        return why
    if not targets or (len(targets) > 1 and not weapon.area):
        return "Choose who is in the area" if weapon.area else "Choose one target"
    if weapon.range is not None and attack.distance > weapon.range:
        return f"{attack.distance} squares is beyond the range of {weapon.range}"
    if attack.called and (weapon.area or not aimable(s, targets[0])):
        return "A Called Shot needs a direct weapon, and a suit with a part left to aim at"
    if attack.overclock and (why := cannot_overclock(s, attack.unit)):
        return why
    if attack.critical and (why := cannot_pay(s, attack.unit, "guaranteed_critical")):
        return why
    return next(filter(None, (out_of_reach(s, attack, target) for target in targets)), "")


def out_of_reach(s: Campaign, attack: Attack, target: Unit) -> str:
    if not target.active:
        return f"{target.name} is out of the fight"
    if attack.spotted and operators(s, attack.unit):
        return ""
    if target.cover == "heavy":
        return (
            "" if attack.weapon(s).ignores_heavy_cover else f"{target.name} is behind Heavy cover"
        )
    return "" if attack.sight else f"There is no line of sight to {target.name}"


def summary(s: Campaign, attack: Attack) -> str:
    """Such as `2d10+4, Heat 4, range 12`."""
    weapon = attack.weapon(s)
    heat = f"Heat {weapon.heat}" if weapon.heat and attack.unit.in_suit else ""
    loud = "loud" if weapon.scale == "human" and not weapon.silent and attack.unit.archetype else ""
    reach = f"range {weapon.range}" if weapon.range else ""
    area = "area" if weapon.area else ""
    return ", ".join(filter(None, (weapon.damage, area, heat, loud, reach)))
