"""Step 1 of an attack (TB-14): what is declared, whether it is legal, and its odds."""

from dataclasses import dataclass

from blackbox.engine.table.map import Square
from blackbox.engine.table.words import counted
from blackbox.games.breach.content import Weapon
from blackbox.games.breach.map.facts import Battlefield, battlefield
from blackbox.games.breach.shelves.entries import name_of
from blackbox.games.breach.state import Campaign, Unit
from blackbox.games.breach.tables import LIGHT_COVER
from blackbox.games.breach.units.costs import cannot_pay, lacks
from blackbox.games.breach.units.derived import defense, helpless, operators
from blackbox.games.breach.units.rolls import Bonus, bonus
from blackbox.games.breach.units.strain import cannot_overclock

CALLED_SHOT = -4
MOST_FUNNELS = 6


@dataclass
class Attack:
    unit: Unit
    key: str
    """The weapon's key in the content. Funnels have none."""
    targets: list[Unit]
    funnels: int = 0
    distance: int = 0
    """With none declared, a map measures it, or else the attacker vouches for the range."""
    centre: Square | None = None
    """Where an area is aimed, on a map."""
    ruled: str = ""
    """The targets' cover, where the GM overrules a map."""
    sight: bool = True
    spotted: bool = False
    """A linked unit sees the target."""
    called: bool = False
    overclock: bool = False
    critical: bool = False
    reacting: bool = False

    def weapon(self, game: Campaign) -> Weapon:
        if not self.funnels:
            return game.content.weapons[self.key]
        terms = game.content.campaign
        dice, heat = (self.funnels + 1) // 2, self.funnels * (terms.funnel_cost or 0)
        return Weapon(damage=f"{dice}d10", range=terms.funnel_range, heat=heat)

    def weapon_name(self, game: Campaign) -> str:
        if self.funnels:
            return counted(self.funnels, "funnel")
        return name_of(game.content, "weapons", self.key)

    def bonus(self, game: Campaign) -> Bonus:
        added = bonus(game, self.unit, "SYN" if self.unit.in_suit else "REF", "attack")
        if modifier := self.weapon(game).attack_modifier:
            added.terms.append((modifier, "weapon"))
        if self.called:
            added.terms.append((CALLED_SHOT, "Called Shot"))
        return added

    def centre_on(self, field: Battlefield, centre: Square) -> None:
        """TB-15: it catches friend and foe, but not through Heavy cover (TB-10)."""
        game = field.game
        inside = field.terrain.blast(centre, self.weapon(game).radius)
        caught = (each for each in game.fighters if field.at(each) in inside)
        others = (each for each in caught if each is not self.unit)
        self.centre = centre
        self.targets = [each for each in others if not out_of_reach(game, self, each)]

    def squares_off(self, game: Campaign) -> int:
        if self.distance or not (field := battlefield(game)):
            return self.distance
        marks = [self.centre] if self.centre else map(field.at, self.targets)
        return min(map(field.at(self.unit).distance, marks), default=0)

    def shelter(self, game: Campaign, target: Unit) -> str:
        """The kind of cover that the target has."""
        field = battlefield(game)
        return self.ruled or (field.cover(self.unit, target) if field else target.cover)

    def cover(self, game: Campaign, target: Unit) -> int:
        """TB-10 and TB-42."""
        light = self.shelter(game, target) == "light"
        return LIGHT_COVER if light and not operators(game, self.unit) else 0

    def against(self, game: Campaign, target: Unit) -> int:
        return defense(game, target, target.in_suit) + self.cover(game, target)

    def hits(self, game: Campaign, target: Unit, die: int) -> bool:
        """TB-16."""
        return die == 20 or (die > 1 and die + self.bonus(game).total >= self.against(game, target))

    def odds(self, game: Campaign, target: Unit) -> int | None:
        """The chance to hit. It is given only to a viewer who knows both units' numbers."""
        if not (self.unit.known and target.known):
            return None
        return 5 * min(max(21 - self.against(game, target) + self.bonus(game).total, 1), 19)


def aimable(game: Campaign, target: Unit) -> dict[str, str]:
    """TB-29: the limbs and weapons that still work, and their names."""
    if not (target.suit and target.in_suit):
        return {}
    named = {part: part for part in target.suit.parts}
    named |= {key: name_of(game.content, "weapons", key) for key in target.suit.weapons}
    return {key: name for key, name in named.items() if key not in target.suit.disabled}


def unready(game: Campaign, attack: Attack) -> str:
    """Why this weapon cannot be used on any target, if it cannot."""
    unit = attack.unit
    if helpless(unit):
        return f"{unit.name} cannot act"
    if unit.suit and unit.in_suit and attack.key in unit.suit.disabled:
        return f"The {attack.weapon_name(game)} is Disabled"
    if attack.reacting:
        return lacks(game, unit, "reaction")
    return "" if game.turn.extra_attacks else lacks(game, unit, "action")


def objection(game: Campaign, attack: Attack) -> str:
    weapon, targets = attack.weapon(game), attack.targets
    if why := unready(game, attack) or beyond_range(game, attack) or _blind(game, attack):
        return why
    if not targets or (len(targets) > 1 and not weapon.area):
        return "Choose who is in the area" if weapon.area else "Choose one target"
    if attack.called and (weapon.area or not aimable(game, targets[0])):
        return "A Called Shot needs a direct weapon, and a suit with a part left to aim at"
    if attack.overclock and (why := cannot_overclock(game, attack.unit)):
        return why
    if attack.critical and (why := cannot_pay(game, attack.unit, "guaranteed_critical")):
        return why
    return next(filter(None, (out_of_reach(game, attack, target) for target in targets)), "")


def beyond_range(game: Campaign, attack: Attack) -> str:
    most, distance = attack.weapon(game).range, attack.squares_off(game)
    if most is not None and distance > most:
        return f"{distance} squares is beyond the range of {most}"
    return ""


def _blind(game: Campaign, attack: Attack) -> str:
    """An area must be aimed at a square in sight, and at somebody."""
    if not (attack.centre and (field := battlefield(game))):
        return ""
    if not (attack.weapon(game).ignores_heavy_cover or field.in_sight(attack.unit, attack.centre)):
        return f"There is no line of sight to {attack.centre.name}"
    return "" if attack.targets else "Nobody in sight is in that area"


def out_of_reach(game: Campaign, attack: Attack, target: Unit) -> str:
    if not target.active:
        return f"{target.name} is out of the fight"
    field = None if attack.ruled else battlefield(game)
    linked = operators(game, attack.unit)
    if linked and (field.spotted(attack.unit, target) if field else attack.spotted):
        return ""
    if attack.shelter(game, target) == "heavy":
        pierces = attack.weapon(game).ignores_heavy_cover
        return "" if pierces else f"{target.name} is behind Heavy cover"
    return "" if attack.sight else f"There is no line of sight to {target.name}"


def summary(game: Campaign, attack: Attack) -> str:
    """Such as `2d10+4, Heat 4, range 12`."""
    weapon = attack.weapon(game)
    heat = f"Heat {weapon.heat}" if weapon.heat and attack.unit.in_suit else ""
    loud = "loud" if weapon.scale == "human" and not weapon.silent and attack.unit.archetype else ""
    reach = f"range {weapon.range}" if weapon.range else ""
    area = "area" if weapon.area else ""
    return ", ".join(filter(None, (weapon.damage, area, heat, loud, reach)))
