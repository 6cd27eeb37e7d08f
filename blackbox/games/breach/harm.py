"""Losing HP: wrecks, deaths and the Miracle Burn (TB-17, TB-18, TB-21)."""

from collections.abc import Callable

from blackbox.engine.table.fields import Option, options
from blackbox.games.breach.conditions import lift
from blackbox.games.breach.derived import max_hp
from blackbox.games.breach.entries import NONE
from blackbox.games.breach.rolls import passes
from blackbox.games.breach.screen import say_of
from blackbox.games.breach.state import Campaign, ConditionKind, T, Unit
from blackbox.games.breach.strain import end_overlay

_FATES = {"out": "Out of action", "dead": "Dead"}
SAFE_SQUARES = 6


def lose(t: T, unit: Unit, amount: int, in_suit: bool) -> None:
    """Only the subtraction."""
    body = unit.numbers.suit if in_suit else unit.numbers.person
    body.hp = max(body.hp - amount, 0)
    whose = f"{unit.name}'s suit" if in_suit and unit.archetype else unit.name
    say_of(t, unit, f"{whose} has {body.hp} of {max_hp(t.state, unit, in_suit)} HP")


def hurt_person(
    t: T, unit: Unit, amount: int, *, failed_save: bool = False, kills: bool = False
) -> bool:
    """On-Foot HP. True if a Miracle Burn turned the failed save into a pass."""
    person = unit.numbers.person
    before = person.hp
    lose(t, unit, amount, in_suit=False)
    if not _dying(unit):
        return False
    if _burns(t, unit):
        person.hp = before if failed_save else max(person.hp, 1)
        t.say("The save counts as passed" if failed_save else f"{unit.name} lives, at 1 HP", "good")
        return failed_save
    text = f"{unit.name} is at 0 HP."
    fate = "dead" if kills else verdict(t, unit, "fate", text, options(_FATES), _dying)
    if _dying(unit):  # The GM may have edited it while a question was open.
        fall(t, unit, dead=fate == "dead")
    return False


def _dying(unit: Unit) -> bool:
    return unit.active and not unit.numbers.person.hp


def verdict(
    t: T,
    unit: Unit,
    topic: str,
    text: str,
    among: list[Option],
    in_doubt: Callable[[Unit], bool] = lambda unit: unit.active,
) -> str:
    """What the GM says becomes of a unit, or `NONE` once an edit has settled that."""
    tests = dict.fromkeys((each.id for each in among), lambda: in_doubt(unit))
    tests[NONE] = lambda: not in_doubt(unit)
    among = [*among, Option(NONE, "Settled")]
    return t.choose(topic, text, among, default=among[0].id, unit=unit.id, only_while=tests)


def slay(t: T, unit: Unit, *, failed_save: bool) -> bool:
    """Death with no damage rolled."""
    return hurt_person(t, unit, unit.numbers.person.hp, failed_save=failed_save, kills=True)


def _burns(t: T, unit: Unit) -> bool:
    among = (
        Option("burn", "Miracle Burn", f"1 of {unit.ep} EP"),
        Option("die", "Let it come", grave=True),
    )
    able = {"burn": lambda: unit.ep > 0 and _dying(unit)}
    text = f"This is fatal for {unit.name}. Burn 1 EP, for good, to live?"
    if t.choose("miracle", text, among, unit.seat, unit=unit.id, only_while=able) == "die":
        return False
    unit.ep -= 1
    t.say(f"Miracle Burn: {unit.name} has {unit.ep} EP left", "note")
    return True


def fall(t: T, unit: Unit, dead: bool) -> None:
    unit.status = "dead" if dead else "out"
    words = f"{unit.name} is {_FATES[unit.status].lower()}"
    t.say(words, "good" if unit.foe else "bad", sound="" if unit.foe else "alarm")
    unlink(t.state, unit)
    end_overlay(t, unit)


def hurt_suit(t: T, unit: Unit, amount: int) -> None:
    """TB-18: Direct Damage is not a hit, so nothing follows from it but a wreck."""
    lose(t, unit, amount, in_suit=True)
    if unit.in_suit and not unit.numbers.suit.hp:
        wreck(t, unit)


def wreck(t: T, unit: Unit, spared: bool = False) -> None:
    s = t.state
    s.wrecks.append(unit.id)
    if not unit.archetype:
        unit.status = "wrecked"
        unlink(s, unit)
        pilot = "The pilot lives" if spared else "The GM says what becomes of the pilot"
        t.say(f"{unit.name} is wrecked. {pilot}", "good" if unit.foe else "bad")
        return
    t.say(f"{unit.name}'s suit is wrecked", "bad", sound="alarm")
    leave_suit(t, unit)
    if not unit.active:
        return
    if s.acting(unit):
        s.turn.action = s.turn.bonus_action = False
        s.turn.move_spent, s.turn.extra_attacks = True, 0
    fates = [Option("on_foot", "Climbs out, on foot"), Option("out", _FATES["out"])]
    fates += [] if spared else [Option("dead", _FATES["dead"], grave=True)]
    match verdict(t, unit, "pilot", f"What becomes of {unit.name}?", fates):
        case "dead":
            slay(t, unit, failed_save=False)
        case "out":
            fall(t, unit, dead=False)
        case "on_foot":
            t.say(f"{unit.name} climbs out")


def leave_suit(t: T, unit: Unit) -> None:
    unit.in_suit = False
    lift(unit, ConditionKind.SHUTDOWN, ConditionKind.STAGGERED, ConditionKind.JAMMED)
    unlink(t.state, unit)
    end_overlay(t, unit)


def unlink(s: Campaign, unit: Unit) -> None:
    for each in s.units.values():
        each.links = [id for id in each.links if id != unit.id]


def hemorrhage(t: T, unit: Unit) -> None:
    """TB-41."""
    if not passes(t, unit, "hemorrhage"):
        amount = t.roll(6, f"{unit.name}, Hemorrhage", unit.seat)
        t.say(f"d6 {amount} to the pilot", "bad")
        hurt_person(t, unit, amount, failed_save=True, kills=True)


def bleeds_from(unit: Unit, squares: int) -> bool:
    """Whether those squares take this turn's movement past what a body can stand."""
    return unit.moved <= SAFE_SQUARES < unit.moved + squares


def settle(t: T) -> None:
    """Whatever the GM's edits have left owing."""
    s = t.state
    for unit in list(s.units.values()):
        numbers = unit.numbers
        numbers.person.hp = min(numbers.person.hp, max_hp(s, unit, in_suit=False))
        numbers.suit.hp = min(numbers.suit.hp, max_hp(s, unit, in_suit=True))
        if unit.active and not numbers.person.hp:
            hurt_person(t, unit, 0)
        if unit.active and unit.in_suit and not numbers.suit.hp:
            wreck(t, unit)
        if not (unit.active and unit.in_suit):
            unlink(s, unit)
            end_overlay(t, unit)
