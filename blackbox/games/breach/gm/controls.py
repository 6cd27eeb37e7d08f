"""The GM's controls: the pace of the campaign, and whatever the fiction calls for."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.actions import Action, action, cards
from blackbox.engine.table.fields import Field, Option, flag, number, options, pick, picks, text
from blackbox.engine.table.view import Place
from blackbox.games.breach.combat import encounter, hits
from blackbox.games.breach.content import LONGEST_TEXT, SHELVES
from blackbox.games.breach.map.tokens import lurkers
from blackbox.games.breach.party import downtime
from blackbox.games.breach.shelves.entries import listed, name_of
from blackbox.games.breach.state import Campaign, CampaignTable, ConditionKind, Unit
from blackbox.games.breach.tables import ATTRIBUTES, DEFAULT_DC, MOST_OTHERS, Roll
from blackbox.games.breach.units import conditions, harm, strain
from blackbox.games.breach.units.costs import refuse
from blackbox.games.breach.units.derived import max_hp
from blackbox.games.breach.units.heat import gain_heat
from blackbox.games.breach.units.rolls import check

MOST_EP = 999
_COUNT = "count."
_SCALES = {"suits": "In suits", "foot": "On foot"}


def _counted(counts: dict[str, Any]) -> list[str]:
    return [key.removeprefix(_COUNT) for key, count in counts.items() for _ in range(count)]


def start(
    table: CampaignTable, scale: str, who: list[str], on_map: bool = False, **counts: int
) -> None:
    encounter.start(table, who, scale == "suits", _counted(counts), on_map)


def reinforce(table: CampaignTable, hidden: bool = True, **counts: int) -> None:
    if not (kinds := _counted(counts)):
        refuse("Say how many arrive")
    encounter.make_room(table.state, len(kinds))
    encounter.bring(table, kinds, hidden)


def reveal(table: CampaignTable, kind: str) -> None:
    screen = table.state.secret
    kinds = [each for each in screen.lurking if each == kind]
    screen.lurking = [each for each in screen.lurking if each != kind]
    encounter.bring(table, kinds, posts=screen.posts.pop(kind, []))


def reveal_one(table: CampaignTable, whom: str) -> None:
    screen = table.state.secret
    [lurker] = (each for each in lurkers(table.state) if each.id == whom)
    screen.lurking.remove(lurker.kind)
    del screen.posts[lurker.kind][lurker.nth]
    encounter.bring(table, [lurker.kind], posts=[lurker.post])


def call_roll(
    table: CampaignTable,
    who: list[str],
    attribute: str,
    dc: int,
    save: bool,
    lethal: bool,
    shown: bool,
) -> None:
    if not who:
        refuse("Choose who rolls")
    save = save or lethal
    roll = Roll(f"{attribute} {'save' if save else 'check'}", attribute, dc, save)
    table.tell(f"The GM calls for a {roll.name}")
    for unit in (table.state.units[id] for id in who):
        if not check(table, unit, roll, hidden=not shown) and lethal:
            harm.slay(table, unit, failed_save=True)


def award(table: CampaignTable, who: list[str], ep: int) -> None:
    if not who:
        refuse("Choose who has earned it")
    units = [table.state.units[id] for id in who]
    for unit in units:
        unit.ep = min(unit.ep + ep, MOST_EP)
    table.tell(f"{ep} EP for {', '.join(unit.name for unit in units)}", "good")


def mend(table: CampaignTable, who: list[str], people: bool, suits: bool) -> None:
    """The rules have no healing. This spares the GM an edit for each sheet."""
    game = table.state
    if not (who and (people or suits)):
        refuse("Choose what to restore")
    for unit in (game.units[id] for id in who):
        if people:
            unit.status, unit.numbers.person.hp = "active", max_hp(game, unit, in_suit=False)
        if suits and unit.suit:
            unit.suit.disabled, unit.numbers.suit.hp = [], max_hp(game, unit, in_suit=True)
    mended = {"On-Foot HP": people, "suit HP": suits}
    what = " and ".join(name for name, chosen in mended.items() if chosen)
    table.tell(f"Full {what} for {', '.join(game.units[id].name for id in who)}", "good")


def announce(table: CampaignTable, words: str) -> None:
    table.tell(words, "note")


def deal(table: CampaignTable, unit: Unit, amount: int, kind: str) -> None:
    table.tell(f"{unit.name} takes {amount} {'damage' if kind == 'hit' else 'Direct Damage'}")
    if kind == "hit":
        hits.suffer(table, hits.Hit(unit), amount)
    elif kind == "direct" and unit.in_suit:
        harm.hurt_suit(table, unit, amount)
    else:
        harm.hurt_person(table, unit, amount)


def add_heat(table: CampaignTable, unit: Unit, amount: int) -> None:
    table.tell(f"{unit.name}'s suit heats up")
    gain_heat(table, unit, amount)


def add_condition(table: CampaignTable, unit: Unit, kind: str, name: str, turns: int) -> None:
    if kind == ConditionKind.OTHER and not name:
        refuse("Give the condition a name")
    table.tell(f"The GM gives {unit.name} a condition")
    if kind == ConditionKind.OTHER:
        conditions.mark(table, unit, name, turns or None)
    else:
        conditions.inflict(table, unit, ConditionKind(kind))


def add_malfunction(table: CampaignTable, unit: Unit, row: str) -> None:
    table.tell(f"{unit.name}'s suit malfunctions")
    if row == "roll":
        strain.malfunction(table, unit)
    else:
        strain.record(table, unit, int(row))


def _counts(game: Campaign) -> list[Field]:
    kinds = listed(game.content, "enemies")
    return [number(_COUNT + kind.id, kind.label, 0, 0, MOST_OTHERS) for kind in kinds]


def _whom(label: str, units: list[Unit]) -> Field:
    return picks("who", label, cards(units), [each.id for each in units])


def pace(game: Campaign) -> Iterator[Action]:
    able = [unit for unit in game.party if unit.active]
    if game.phase == "encounter":
        over = len({unit.foe for unit in game.fighters}) < 2
        place: Place = "first" if over else "menu"
        yield action("end", "End the encounter", encounter.end, place=place)
        if encounter.stalled(game):
            yield action("play_on", "Play on", encounter.next_turn)
        for kind in dict.fromkeys(game.secret.lurking):
            label = f"Reveal {name_of(game.content, 'enemies', kind)}"
            note = f"{game.secret.lurking.count(kind)} unrevealed"
            yield action(f"reveal.{kind}", label, partial(reveal, kind=kind), note=note)
        posted = [Option(each.id, each.name, each.post, unit=each.id) for each in lurkers(game)]
        if len(posted) > 1:
            yield action("reveal_one", "Reveal one", reveal_one, pick("whom", "Whom", posted))
    elif game.phase == "downtime":
        done = all(unit.picked for unit in able)
        yield action("end", "End the downtime", downtime.finish, place="first" if done else "bar")
    else:
        yield action(
            "start",
            "Start an encounter",
            start,
            pick("scale", "The party is", options(_SCALES), "suits"),
            *([flag("on_map", "On the map", True)] if game.secret.grid else []),
            _whom("Who is there", able),
            *_counts(game),
            place="first" if able else "bar",
            barred="" if able else "The party needs a character who can act",
        )
        yield action("downtime", "Open a downtime", downtime.begin, place="bar" if able else "menu")
    living = [each for each in game.party if each.status != "dead"]
    if living and game.phase != "encounter":
        place = "bar" if game.encounters else "menu"
        ep = number("ep", "EP each", game.content.campaign.ep_award, 0, 99)
        yield action("award", "Award EP", award, _whom("To whom", living), ep, place=place)
        both = flag("people", "On-Foot HP", True), flag("suits", "Suit HP and parts", True)
        yield action("mend", "Restore HP", mend, _whom("Whose", living), *both, place=place)


def calls(game: Campaign) -> Iterator[Action]:
    offer = partial(action, place="menu")
    if game.content.enemies:
        hidden = [flag("hidden", "Unrevealed")] if game.phase == "encounter" else []
        label = "Bring on enemies" if hidden else "Prepare unrevealed enemies"
        yield offer("reinforce", label, reinforce, *_counts(game), *hidden)
    yield offer(
        "roll",
        "Call for a roll",
        call_roll,
        picks("who", "Who", cards(each for each in game.units.values() if each.active)),
        pick("attribute", "Attribute", [Option(each, each) for each in ATTRIBUTES], "REF"),
        number("dc", "DC", DEFAULT_DC, 1, 99),
        flag("save", "It is a save"),
        flag("lethal", "Failing it kills"),
        flag("shown", "Players see the DC"),
    )
    yield offer("announce", "Tell the table", announce, text("words", "What", longest=LONGEST_TEXT))


def on_unit(game: Campaign, unit: Unit) -> Iterator[Action]:
    offer = partial(action, of=unit, place="menu")
    kinds = {"hit": "A hit", "direct": "Direct Damage"}
    kinds |= {"pilot": "To the pilot"} if unit.in_suit else {}
    amount, kind = number("amount", "Damage", 5, 1, 999), pick("kind", "As", options(kinds), "hit")
    yield offer("damage", "Deal damage", deal, amount, kind)
    named: dict[str, str] = {ConditionKind.OTHER: "In my own words"}
    if unit.id in game.order:
        named |= {kind: kind.title() for kind in ConditionKind if kind not in named}
    full = len(unit.conditions) >= conditions.MOST_CONDITIONS
    yield offer(
        "condition",
        "Add a condition",
        add_condition,
        pick("kind", "Condition", options(named), ConditionKind.OTHER),
        text("name", "Its name", longest=LONGEST_NAME),
        number("turns", "For how many turns (0: until I clear it)", 0, 0, 99),
        barred=f"{unit.name} has no room for another condition" if full else "",
    )
    if unit.in_suit:
        yield offer("heat", "Add Heat", add_heat, number("amount", "Heat", 2, 1, 99))
    if unit.suit:
        rows = [Option(row, row) for row in SHELVES["diagnostics"].keys]
        row = pick("row", "Row", [Option("roll", "Roll d20"), *rows], "roll")
        yield offer("malfunction", "Add a malfunction", add_malfunction, row)
