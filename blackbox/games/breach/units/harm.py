"""Losing HP: wrecks, deaths and the Miracle Burn (TB-17, TB-18, TB-21)."""

from collections.abc import Callable

from blackbox.engine.table.fields import Option, options
from blackbox.games.breach.shelves.entries import NONE
from blackbox.games.breach.shelves.screen import say_of
from blackbox.games.breach.state import Campaign, CampaignTable, ConditionKind, Unit
from blackbox.games.breach.units.conditions import lift
from blackbox.games.breach.units.derived import max_hp
from blackbox.games.breach.units.rolls import passes
from blackbox.games.breach.units.strain import end_overlay

_FATES = {"out": "Out of action", "dead": "Dead"}
SAFE_SQUARES = 6


def lose(table: CampaignTable, unit: Unit, amount: int, in_suit: bool) -> None:
    """Takes the HP off. The caller applies whatever follows from that."""
    body = unit.numbers.suit if in_suit else unit.numbers.person
    body.hp = max(body.hp - amount, 0)
    if amount and not unit.archetype:
        unit.hits += 1
    whose = f"{unit.name}'s suit" if in_suit and unit.archetype else unit.name
    say_of(table, unit, f"{whose} has {body.hp} of {max_hp(table.state, unit, in_suit)} HP")


def hurt_person(
    table: CampaignTable, unit: Unit, amount: int, *, failed_save: bool = False, kills: bool = False
) -> bool:
    """On-Foot HP. True if a Miracle Burn turned the failed save into a pass."""
    person = unit.numbers.person
    before = person.hp
    lose(table, unit, amount, in_suit=False)
    if not _dying(unit):
        return False
    if _burns(table, unit):
        person.hp = before if failed_save else max(person.hp, 1)
        words = "The save counts as passed" if failed_save else f"{unit.name} lives, at 1 HP"
        table.say(words, "good")
        return failed_save
    text = f"{unit.name} is at 0 HP."
    fate = "dead" if kills else verdict(table, unit, "fate", text, options(_FATES), _dying)
    if _dying(unit):  # The GM may have edited it while a question was open.
        fall(table, unit, dead=fate == "dead")
    return False


def _dying(unit: Unit) -> bool:
    return unit.active and not unit.numbers.person.hp


def verdict(
    table: CampaignTable,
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
    return table.choose(topic, text, among, default=among[0].id, unit=unit.id, only_while=tests)


def slay(table: CampaignTable, unit: Unit, *, failed_save: bool) -> bool:
    """Death with no damage rolled."""
    return hurt_person(table, unit, unit.numbers.person.hp, failed_save=failed_save, kills=True)


def _burns(table: CampaignTable, unit: Unit) -> bool:
    among = (
        Option("burn", "Miracle Burn", f"1 of {unit.ep} EP"),
        Option("die", "Let it come", grave=True),
    )
    able = {"burn": lambda: unit.ep > 0 and _dying(unit)}
    text = f"This is fatal for {unit.name}. Burn 1 EP, for good, to live?"
    if table.choose("miracle", text, among, of=unit, only_while=able) == "die":
        return False
    unit.ep -= 1
    table.say(f"Miracle Burn: {unit.name} has {unit.ep} EP left", "note")
    return True


def fall(table: CampaignTable, unit: Unit, dead: bool) -> None:
    unit.status = "dead" if dead else "out"
    words = f"{unit.name} is {_FATES[unit.status].lower()}"
    table.say(words, "good" if unit.foe else "bad", sound="" if unit.foe else "alarm")
    unlink(table.state, unit)
    end_overlay(table, unit)


def hurt_suit(table: CampaignTable, unit: Unit, amount: int) -> None:
    """TB-18: Direct Damage is not a hit, so nothing follows from it but a wreck."""
    lose(table, unit, amount, in_suit=True)
    if unit.in_suit and not unit.numbers.suit.hp:
        wreck(table, unit)


def wreck(table: CampaignTable, unit: Unit, spared: bool = False) -> None:
    game = table.state
    game.wrecks.append(unit.id)
    if not unit.archetype:
        unit.status = "wrecked"
        unlink(game, unit)
        pilot = "The pilot lives" if spared else "The GM says what becomes of the pilot"
        table.say(f"{unit.name} is wrecked. {pilot}", "good" if unit.foe else "bad")
        return
    table.say(f"{unit.name}'s suit is wrecked", "bad", sound="alarm")
    leave_suit(table, unit)
    if not unit.active:
        return
    if game.acting(unit):
        game.turn.action = game.turn.bonus_action = False
        game.turn.move_spent, game.turn.extra_attacks = True, 0
    fates = [Option("on_foot", "Climbs out, on foot"), Option("out", _FATES["out"])]
    fates += [] if spared else [Option("dead", _FATES["dead"], grave=True)]
    match verdict(table, unit, "pilot", f"What becomes of {unit.name}?", fates):
        case "dead":
            slay(table, unit, failed_save=False)
        case "out":
            fall(table, unit, dead=False)
        case "on_foot":
            table.say(f"{unit.name} climbs out")


def leave_suit(table: CampaignTable, unit: Unit) -> None:
    unit.in_suit = False
    lift(unit, ConditionKind.SHUTDOWN, ConditionKind.STAGGERED, ConditionKind.JAMMED)
    unlink(table.state, unit)
    end_overlay(table, unit)


def unlink(game: Campaign, unit: Unit) -> None:
    for each in game.units.values():
        each.links = [id for id in each.links if id != unit.id]


def hemorrhage(table: CampaignTable, unit: Unit) -> None:
    """TB-41."""
    if not passes(table, unit, "hemorrhage"):
        amount = table.roll(6, f"{unit.name}, Hemorrhage", unit.seat)
        table.say(f"d6 {amount} to the pilot", "bad")
        hurt_person(table, unit, amount, failed_save=True, kills=True)


def bleeds_from(unit: Unit, squares: int) -> bool:
    """Whether those squares take this turn's movement past what a body can stand."""
    return unit.moved <= SAFE_SQUARES < unit.moved + squares


def settle(table: CampaignTable) -> None:
    """Applies the consequences of values that the GM has edited, such as 0 HP."""
    game = table.state
    for unit in list(game.units.values()):
        numbers = unit.numbers
        numbers.person.hp = min(numbers.person.hp, max_hp(game, unit, in_suit=False))
        numbers.suit.hp = min(numbers.suit.hp, max_hp(game, unit, in_suit=True))
        if unit.active and not numbers.person.hp:
            hurt_person(table, unit, 0)
        if unit.active and unit.in_suit and not numbers.suit.hp:
            wreck(table, unit)
        if not (unit.active and unit.in_suit):
            unlink(game, unit)
            end_overlay(table, unit)
