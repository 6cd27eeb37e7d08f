"""Steps 4 to 7 of an attack (TB-14): from the Dive to the last consequence of the damage."""

import re
from dataclasses import dataclass

from blackbox.engine.table.fields import Option
from blackbox.games.breach.combat.aim import Attack, aimable
from blackbox.games.breach.map import placing
from blackbox.games.breach.map.facts import battlefield
from blackbox.games.breach.state import Campaign, CampaignTable, ConditionKind, Unit
from blackbox.games.breach.tables import PSYCHO_FRAME
from blackbox.games.breach.units.conditions import inflict
from blackbox.games.breach.units.costs import wants_offer
from blackbox.games.breach.units.derived import attribute, can_react, max_hp, modifiers, operators
from blackbox.games.breach.units.harm import fall, hurt_person, lose, slay, verdict, wreck
from blackbox.games.breach.units.rolls import odds, offer, passes

SYMPATHY_ABOVE = 30


@dataclass
class Hit:
    target: Unit
    critical: bool = False
    part: str = ""
    """What a Called Shot was aimed at."""
    dived: bool = False
    """The target tried to Dive, and failed."""
    attacker: Unit | None = None


def land(
    table: CampaignTable, attack: Attack, struck: list[Unit], critical: bool, part: str
) -> list[Unit]:
    """Applies the hits, and returns the units that they wrecked or killed."""
    game, weapon = table.state, attack.weapon(table.state)
    standing, wrecks, hits = game.fighters, len(game.wrecks), []
    for target in struck:
        hit = Hit(target, critical, part, attacker=attack.unit)
        if not target.in_suit and (weapon.area or weapon.scale == "suit"):
            hit.dived = _dives(table, target, attack.unit)
            if hit.dived and passes(table, target, "dive"):
                _in_cover(table, hit)
                continue
            if not weapon.area:
                table.say(f"Red Mist: {target.name} is hit by a suit's weapon", "bad")
                if slay(table, target, failed_save=hit.dived):
                    _in_cover(table, hit)
                continue
        hits.append(hit)
    if hits:
        damage = roll_damage(table, attack, critical)
        for hit in hits:
            suffer(table, hit, damage)
    return [each for each in standing if each.status == "dead" or each.id in game.wrecks[wrecks:]]


def _dives(table: CampaignTable, unit: Unit, attacker: Unit) -> bool:
    """TB-20. With no map, taking the offer declares that Heavy cover is in reach."""
    dive = Option("dive", "Dive for Cover", "Reaction", odds(table.state, unit, "dive"))
    among = dive, Option("stay", "No Dive", "or no Heavy cover in reach")
    text = f"{unit.name} is hit on foot. Is there Heavy cover to Dive behind?"
    if (field := battlefield(table.state)) and can_react(unit):
        refuge = field.refuge(unit, attacker)
        if not (refuge or _allowed_a_dive(table, unit)):
            return False
        among = dive, Option("stay", "No Dive")
        text = f"{unit.name} is hit on foot. Dive{f' to {refuge.name}' if refuge else ''}?"
    able = {"dive": lambda: can_react(unit)}
    answer = table.choose("dive", text, among, of=unit, default="dive", only_while=able)
    if answer == "dive":
        unit.reaction = False
        inflict(table, unit, ConditionKind.PRONE)
    return answer == "dive"


def _allowed_a_dive(table: CampaignTable, unit: Unit) -> bool:
    among = Option("no", "No Dive"), Option("yes", "Allow a Dive anyway")
    text = f"{unit.name} is hit on foot, and the map shows no Heavy cover in reach."
    return table.choose("refuge", text, among, default="no", unit=unit.id) == "yes"


def _in_cover(table: CampaignTable, hit: Hit) -> None:
    unit, field = hit.target, battlefield(table.state)
    if not field:
        unit.cover = "heavy"
    elif hit.attacker and (refuge := field.refuge(unit, hit.attacker)):
        placing.put(field.grid, unit, refuge)
    else:
        field.grid.rulings[unit.id] = "heavy"
    table.say(f"{unit.name} is behind Heavy cover, unhurt")


def roll_damage(table: CampaignTable, attack: Attack, critical: bool) -> int:
    """TB-16: a critical doubles the dice, and not the flat bonus."""
    game, unit = table.state, attack.unit
    count, sides, *flat = map(int, re.findall(r"[-+]?\d+", attack.weapon(game).damage or ""))
    faces = table.roll_many(count, sides, f"{unit.name}, damage", unit.seat)
    words = f"{count}d{sides} {', '.join(map(str, faces))}"
    if attack.overclock:
        faces = [*faces, table.roll(10, f"{unit.name}, Overclock", unit.seat)]
        words += f" + Overclock d10 {faces[-1]}"
    terms = [*((amount, "") for amount in flat), *modifiers(game, unit, "damage")]
    total = max(sum(faces) * (1 + critical) + sum(amount for amount, _ in terms), 0)
    words = f"({words}) x2" if critical else words
    words += "".join(f" {amount:+} {name}".rstrip() for amount, name in terms)
    table.say(f"{words} = {total} damage")
    return total


def suffer(table: CampaignTable, hit: Hit, damage: int) -> None:
    if not hit.target.active:
        return
    if vanguard := _interceptor(table, hit.target, damage):
        table.say(f"{vanguard.name} takes the hit for {hit.target.name}", "note")
        hit = Hit(vanguard, hit.critical)
    if hit.target.in_suit:
        _on_suit(table, hit, damage)
    elif hurt_person(table, hit.target, damage, failed_save=hit.dived):
        _in_cover(table, hit)


def _staggering(game: Campaign, unit: Unit, damage: int) -> bool:
    return unit.in_suit and damage * 3 >= max_hp(game, unit, in_suit=True)


def _interceptor(table: CampaignTable, target: Unit, damage: int) -> Unit | None:
    """TB-8. An offer made only for a dire hit must not give an ally's hidden HP away."""
    game = table.state
    dire = bool(target.shown) and (damage >= target.body.hp or _staggering(game, target, damage))
    for unit in game.allies(target):
        if unit.archetype == "vanguard" and wants_offer(unit, True, dire):
            text = f"{target.name} is hit for {damage}. {unit.name}: intercept?"
            if offer(table, unit, "intercept", text, "Let it land"):
                return unit
    return None


def _on_suit(table: CampaignTable, hit: Hit, damage: int) -> None:
    game, unit = table.state, hit.target
    linked = [each for each in operators(game, unit) if each is not unit]
    lose(table, unit, damage, in_suit=True)
    disables = aimable(game, unit).get(hit.part)
    if unit.suit and disables:
        unit.suit.disabled.append(hit.part)
        table.say(f"{unit.name}'s {disables} is Disabled", "note")
    if unit.overlay == PSYCHO_FRAME and damage > SYMPATHY_ABOVE:  # TB-37
        amount = table.roll(4, f"{unit.name}, Structural Sympathy", unit.seat)
        table.say(f"Structural Sympathy: d4 {amount} to the pilot", "bad")
        hurt_person(table, unit, amount)
    staggered = False
    if not unit.numbers.suit.hp:
        wreck(table, unit, spared=bool(hit.part))
    elif unit.active:
        if _staggering(game, unit, damage) and not passes(table, unit, "stability"):  # TB-27
            staggered = True
            inflict(table, unit, ConditionKind.STAGGERED)
        if disables:
            _judge_called_shot(table, unit)
    if hit.critical or staggered:
        for operator in linked:
            _feedback(table, operator)


def _judge_called_shot(table: CampaignTable, unit: Unit) -> None:
    among = [Option("fights", "It fights on"), Option("out", "It is out of the fight")]
    text = f"Does that put {unit.name} out of the fight?"
    if verdict(table, unit, "called", text, among) == "out":
        fall(table, unit, dead=False)


def _feedback(table: CampaignTable, operator: Unit) -> None:
    """TB-45."""
    if operator.links:
        inflict(table, operator, ConditionKind.STAGGERED)
        if not passes(table, operator, "feedback"):
            operator.com_lost += attribute(table.state, operator, "COM") > 0
            left = attribute(table.state, operator, "COM")
            table.say(f"COM {left} until the next downtime", "bad")
