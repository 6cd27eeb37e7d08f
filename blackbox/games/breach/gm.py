"""The GM's controls: the pace of the campaign, and whatever the fiction calls for."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.actions import Action, action
from blackbox.engine.table.fields import Field, Option, flag, number, options, pick, picks, text
from blackbox.engine.table.view import Place
from blackbox.games.breach import conditions, downtime, encounter, harm, hits, strain
from blackbox.games.breach.content import LONGEST_TEXT, SHELVES
from blackbox.games.breach.costs import refuse
from blackbox.games.breach.derived import max_hp
from blackbox.games.breach.entries import cards, listed, name_of
from blackbox.games.breach.heat import gain_heat
from blackbox.games.breach.rolls import check
from blackbox.games.breach.state import Campaign, ConditionKind, T, Unit
from blackbox.games.breach.tables import ATTRIBUTES, DEFAULT_DC, MOST_OTHERS, Roll

MOST_EP = 999
_COUNT = "count."


def _counted(counts: dict[str, Any]) -> list[str]:
    return [key.removeprefix(_COUNT) for key, count in counts.items() for _ in range(count)]


def start(t: T, scale: str, who: list[str], **counts: int) -> None:
    encounter.start(t, who, scale == "suits", _counted(counts))


def reinforce(t: T, hidden: bool = True, **counts: int) -> None:
    if not (kinds := _counted(counts)):
        refuse("Say how many arrive")
    encounter.make_room(t.state, len(kinds))
    encounter.bring(t, kinds, hidden)


def reveal(t: T, kind: str) -> None:
    lurking = t.state.secret.lurking
    t.state.secret.lurking = [each for each in lurking if each != kind]
    encounter.bring(t, [kind] * lurking.count(kind))


def call_roll(
    t: T, who: list[str], attribute: str, dc: int, save: bool, lethal: bool, shown: bool
) -> None:
    if not who:
        refuse("Choose who rolls")
    roll = Roll(
        f"{attribute} {'save' if save or lethal else 'check'}", attribute, dc, save or lethal
    )
    t.tell(f"The GM calls for a {roll.name}")
    for unit in (t.state.units[id] for id in who):
        if not check(t, unit, roll, hidden=not shown) and lethal:
            harm.slay(t, unit, failed_save=True)


def award(t: T, who: list[str], ep: int) -> None:
    if not who:
        refuse("Choose who has earned it")
    units = [t.state.units[id] for id in who]
    for unit in units:
        unit.ep = min(unit.ep + ep, MOST_EP)
    t.tell(f"{ep} EP for {', '.join(unit.name for unit in units)}", "good")


def mend(t: T, who: list[str], people: bool, suits: bool) -> None:
    """The rules have no healing. This spares the GM an edit for each sheet."""
    s = t.state
    if not (who and (people or suits)):
        refuse("Choose what to restore")
    for unit in (s.units[id] for id in who):
        if people:
            unit.status, unit.numbers.person.hp = "active", max_hp(s, unit, in_suit=False)
        if suits and unit.suit:
            unit.suit.disabled, unit.numbers.suit.hp = [], max_hp(s, unit, in_suit=True)
    mended = {"On-Foot HP": people, "suit HP": suits}
    what = " and ".join(name for name, chosen in mended.items() if chosen)
    t.tell(f"Full {what} for {', '.join(s.units[id].name for id in who)}", "good")


def announce(t: T, words: str) -> None:
    t.tell(words, "note")


def deal(t: T, unit: Unit, amount: int, kind: str) -> None:
    t.tell(f"{unit.name} takes {amount} {'damage' if kind == 'hit' else 'Direct Damage'}")
    if kind == "hit":
        hits.suffer(t, hits.Hit(unit), amount)
    elif kind == "direct" and unit.in_suit:
        harm.hurt_suit(t, unit, amount)
    else:
        harm.hurt_person(t, unit, amount)


def add_heat(t: T, unit: Unit, amount: int) -> None:
    t.tell(f"{unit.name}'s suit heats up")
    gain_heat(t, unit, amount)


def add_condition(t: T, unit: Unit, kind: str, name: str, turns: int) -> None:
    if kind == ConditionKind.OTHER and not name:
        refuse("Give the condition a name")
    t.tell(f"The GM gives {unit.name} a condition")
    if kind == ConditionKind.OTHER:
        conditions.mark(t, unit, name, turns or None)
    else:
        conditions.inflict(t, unit, ConditionKind(kind))


def add_malfunction(t: T, unit: Unit, row: str) -> None:
    t.tell(f"{unit.name}'s suit malfunctions")
    if row == "roll":
        strain.malfunction(t, unit)
    else:
        strain.record(t, unit, int(row))


def _counts(s: Campaign) -> list[Field]:
    return [number(_COUNT + x.id, x.label, 0, 0, MOST_OTHERS) for x in listed(s.content, "enemies")]


def _whom(label: str, units: list[Unit]) -> Field:
    return picks("who", label, cards(units), [x.id for x in units])


def pace(s: Campaign) -> Iterator[Action]:
    able = [unit for unit in s.party if unit.active]
    if s.phase == "encounter":
        over = len({unit.foe for unit in s.fighters}) < 2
        place: Place = "first" if over else "menu"
        yield action("end", "End the encounter", encounter.end, place=place)
        for kind in dict.fromkeys(s.secret.lurking):
            label = f"Reveal {name_of(s.content, 'enemies', kind)}"
            note = f"{s.secret.lurking.count(kind)} unrevealed"
            yield action(f"reveal.{kind}", label, partial(reveal, kind=kind), note=note)
    elif s.phase == "downtime":
        done = all(unit.picked for unit in able)
        yield action("end", "End the downtime", downtime.finish, place="first" if done else "bar")
    else:
        yield action(
            "start",
            "Start an encounter",
            start,
            pick(
                "scale", "The party is", options({"suits": "In suits", "foot": "On foot"}), "suits"
            ),
            _whom("Who is there", able),
            *_counts(s),
            place="first" if able else "bar",
            barred="" if able else "The party needs a character who can act",
        )
        yield action("downtime", "Open a downtime", downtime.begin, place="bar" if able else "menu")
    if s.phase != "encounter" and (living := [x for x in s.party if x.status != "dead"]):
        place = "bar" if s.encounters else "menu"
        ep = number("ep", "EP each", s.content.campaign.ep_award, 0, 99)
        yield action("award", "Award EP", award, _whom("To whom", living), ep, place=place)
        both = flag("people", "On-Foot HP", True), flag("suits", "Suit HP and parts", True)
        yield action("mend", "Restore HP", mend, _whom("Whose", living), *both, place=place)


def calls(s: Campaign) -> Iterator[Action]:
    offer = partial(action, place="menu")
    if s.content.enemies:
        hidden = [flag("hidden", "Unrevealed")] if s.phase == "encounter" else []
        label = "Bring on enemies" if hidden else "Prepare unrevealed enemies"
        yield offer("reinforce", label, reinforce, *_counts(s), *hidden)
    yield offer(
        "roll",
        "Call for a roll",
        call_roll,
        picks("who", "Who", cards(x for x in s.units.values() if x.active)),
        pick("attribute", "Attribute", [Option(x, x) for x in ATTRIBUTES], "REF"),
        number("dc", "DC", DEFAULT_DC, 1, 99),
        flag("save", "It is a save"),
        flag("lethal", "Failing it kills"),
        flag("shown", "Players see the DC"),
    )
    yield offer("announce", "Tell the table", announce, text("words", "What", longest=LONGEST_TEXT))


def on_unit(s: Campaign, unit: Unit) -> Iterator[Action]:
    offer = partial(action, unit=unit.id, place="menu")
    kinds = {"hit": "A hit", "direct": "Direct Damage"} | (
        {"pilot": "To the pilot"} if unit.in_suit else {}
    )
    yield offer(
        "damage",
        "Deal damage",
        partial(deal, unit=unit),
        number("amount", "Damage", 5, 1, 999),
        pick("kind", "As", options(kinds), "hit"),
    )
    named: dict[str, str] = {ConditionKind.OTHER: "In my own words"}
    if unit.id in s.order:
        named |= {kind: kind.title() for kind in ConditionKind if kind not in named}
    full = len(unit.conditions) >= conditions.MOST_CONDITIONS
    yield offer(
        "condition",
        "Add a condition",
        partial(add_condition, unit=unit),
        pick("kind", "Condition", options(named), ConditionKind.OTHER),
        text("name", "Its name", longest=LONGEST_NAME),
        number("turns", "For how many turns (0: until I clear it)", 0, 0, 99),
        barred=f"{unit.name} has no room for another condition" if full else "",
    )
    if unit.in_suit:
        yield offer(
            "heat", "Add Heat", partial(add_heat, unit=unit), number("amount", "Heat", 2, 1, 99)
        )
    if unit.suit:
        rows = [Option(row, row) for row in SHELVES["diagnostics"].keys]
        row = pick("row", "Row", [Option("roll", "Roll d20"), *rows], "roll")
        yield offer("malfunction", "Add a malfunction", partial(add_malfunction, unit=unit), row)
