"""Steps 4 to 7 of an attack (TB-14): from the Dive to the last consequence of the damage."""

import re
from dataclasses import dataclass

from blackbox.engine.table.fields import Option
from blackbox.games.breach.aim import Attack, aimable
from blackbox.games.breach.conditions import inflict
from blackbox.games.breach.costs import price, wants_offer
from blackbox.games.breach.derived import attribute, can_react, max_hp, modifiers, operators
from blackbox.games.breach.harm import fall, hurt_person, lose, slay, verdict, wreck
from blackbox.games.breach.rolls import odds, offer, passes
from blackbox.games.breach.state import Campaign, ConditionKind, T, Unit
from blackbox.games.breach.tables import PSYCHO_FRAME

SYMPATHY_ABOVE = 30


@dataclass
class Hit:
    target: Unit
    critical: bool = False
    part: str = ""
    """What a Called Shot was aimed at."""
    dived: bool = False
    """The target tried to Dive, and failed."""


def land(t: T, attack: Attack, struck: list[Unit], critical: bool, part: str) -> list[Unit]:
    """Gives whoever was wrecked or killed."""
    s, weapon = t.state, attack.weapon(t.state)
    standing, wrecks, hits = s.fighters, len(s.wrecks), []
    for target in struck:
        hit = Hit(target, critical, part)
        if not target.in_suit and (weapon.area or weapon.scale == "suit"):
            hit.dived = _dives(t, target)
            if hit.dived and passes(t, target, "dive"):
                _in_cover(t, target)
                continue
            if not weapon.area:
                t.say(f"Red Mist: {target.name} is hit by a suit's weapon", "bad")
                if slay(t, target, failed_save=hit.dived):
                    _in_cover(t, target)
                continue
        hits.append(hit)
    if hits:
        damage = roll_damage(t, attack, critical)
        for hit in hits:
            suffer(t, hit, damage)
    return [each for each in standing if each.status == "dead" or each.id in s.wrecks[wrecks:]]


def _dives(t: T, unit: Unit) -> bool:
    """TB-20. Taking the offer declares that Heavy cover is in reach."""
    dive = Option("dive", "Dive for Cover", "Reaction", odds(t.state, unit, "dive"))
    among = dive, Option("stay", "No Dive", "or no Heavy cover in reach")
    text = f"{unit.name} is hit on foot. Is there Heavy cover to Dive behind?"
    able = {"dive": lambda: can_react(unit)}
    answer = t.choose("dive", text, among, unit.seat, default="dive", unit=unit.id, only_while=able)
    if answer == "dive":
        unit.reaction = False
        inflict(t, unit, ConditionKind.PRONE)
    return answer == "dive"


def _in_cover(t: T, unit: Unit) -> None:
    unit.cover = "heavy"
    t.say(f"{unit.name} is behind Heavy cover, unhurt")


def roll_damage(t: T, attack: Attack, critical: bool) -> int:
    """TB-16: a critical doubles the dice, and not the flat bonus."""
    s, unit = t.state, attack.unit
    count, sides, *flat = map(int, re.findall(r"[-+]?\d+", attack.weapon(s).damage or ""))
    faces = t.roll_many(count, sides, f"{unit.name}, damage", unit.seat)
    words = f"{count}d{sides} {', '.join(map(str, faces))}"
    if attack.overclock:
        faces = [*faces, t.roll(10, f"{unit.name}, Overclock", unit.seat)]
        words += f" + Overclock d10 {faces[-1]}"
    terms = [*((amount, "") for amount in flat), *modifiers(s, unit, "damage")]
    total = max(sum(faces) * (1 + critical) + sum(amount for amount, _ in terms), 0)
    words = f"({words}) x2" if critical else words
    words += "".join(f" {amount:+} {name}".rstrip() for amount, name in terms)
    t.say(f"{words} = {total} damage")
    return total


def suffer(t: T, hit: Hit, damage: int) -> None:
    if not hit.target.active:
        return
    if vanguard := _interceptor(t, hit.target, damage):
        t.say(f"{vanguard.name} takes the hit for {hit.target.name}", "note")
        hit = Hit(vanguard, hit.critical)
    if hit.target.in_suit:
        _on_suit(t, hit, damage)
    elif hurt_person(t, hit.target, damage, failed_save=hit.dived):
        _in_cover(t, hit.target)


def _staggering(s: Campaign, unit: Unit, damage: int) -> bool:
    return unit.in_suit and damage * 3 >= max_hp(s, unit, in_suit=True)


def _interceptor(t: T, target: Unit, damage: int) -> Unit | None:
    """TB-8. An offer made only for a dire hit must not give an ally's hidden HP away."""
    s = t.state
    dire = bool(target.shown) and (damage >= target.body.hp or _staggering(s, target, damage))
    for unit in s.allies(target):
        if unit.archetype == "vanguard" and wants_offer(unit, True, dire):
            text = f"{target.name} is hit for {damage}. {unit.name}: intercept?"
            take = Option("use", "Intercept", price(s, unit, "intercept"))
            if offer(t, unit, "intercept", text, take, "Let it land"):
                return unit
    return None


def _on_suit(t: T, hit: Hit, damage: int) -> None:
    s, unit = t.state, hit.target
    linked = [each for each in operators(s, unit) if each is not unit]
    lose(t, unit, damage, in_suit=True)
    disables = aimable(s, unit).get(hit.part)
    if unit.suit and disables:
        unit.suit.disabled.append(hit.part)
        t.say(f"{unit.name}'s {disables} is Disabled", "note")
    if unit.overlay == PSYCHO_FRAME and damage > SYMPATHY_ABOVE:  # TB-37
        amount = t.roll(4, f"{unit.name}, Structural Sympathy", unit.seat)
        t.say(f"Structural Sympathy: d4 {amount} to the pilot", "bad")
        hurt_person(t, unit, amount)
    staggered = False
    if not unit.numbers.suit.hp:
        wreck(t, unit, spared=bool(hit.part))
    elif unit.active:
        if _staggering(s, unit, damage) and not passes(t, unit, "stability"):  # TB-27
            staggered = True
            inflict(t, unit, ConditionKind.STAGGERED)
        if disables:
            _judge_called_shot(t, unit)
    if hit.critical or staggered:
        for operator in linked:
            _feedback(t, operator)


def _judge_called_shot(t: T, unit: Unit) -> None:
    among = [Option("fights", "It fights on"), Option("out", "It is out of the fight")]
    text = f"Does that put {unit.name} out of the fight?"
    if verdict(t, unit, "called", text, among) == "out":
        fall(t, unit, dead=False)


def _feedback(t: T, operator: Unit) -> None:
    """TB-45."""
    if operator.links:
        inflict(t, operator, ConditionKind.STAGGERED)
        if not passes(t, operator, "feedback"):
            operator.com_lost += attribute(t.state, operator, "COM") > 0
            t.say(f"COM {attribute(t.state, operator, 'COM')} until the next downtime", "bad")
