"""The party: making characters, giving them suits, and who plays whom."""

from collections.abc import Iterator
from functools import partial

from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.actions import Action, Viewer, action
from blackbox.engine.table.fields import Option, number, pick, text
from blackbox.engine.table.view import Place
from blackbox.games.breach.combat import encounter
from blackbox.games.breach.content import Ready
from blackbox.games.breach.shelves.entries import (
    NONE,
    listed,
    name_of,
    need,
    need_numbers,
    need_term,
)
from blackbox.games.breach.state import Body, Campaign, CampaignTable, Numbers, Suit, Unit
from blackbox.games.breach.tables import ARCHETYPES, ATTRIBUTES, HIGHEST_ATTRIBUTE, MOST_CHARACTERS
from blackbox.games.breach.units.costs import call_off, refuse
from blackbox.games.breach.units.derived import max_hp


def check_name(game: Campaign, name: str, but: Unit | None = None) -> None:
    if not name:
        refuse("A character needs a name")
    if why := _clash(game, name, but):
        refuse(why)


def _clash(game: Campaign, name: str, but: Unit | None = None) -> str:
    others = (each for each in game.units.values() if each is not but)
    taken = any(each.name.casefold() == name.casefold() for each in others)
    return f"Somebody is already called {name}" if taken else ""


def make(
    table: CampaignTable, seat: str, name: str, archetype: str, chassis: str, **attributes: int
) -> None:
    """The GM may make a character stronger than the campaign's terms."""
    terms = table.state.content.campaign
    check_name(table.state, name)
    spent, points = sum(attributes.values()), terms.attribute_points
    if seat and points is not None and spent > points:
        refuse(f"Those attributes add up to {spent}, and a new character has {points}")
    unit = Unit("", name, archetype=archetype, seat=seat, shown=Numbers(attributes))
    kit = Ready(chassis=chassis, armour=terms.armour, weapons=terms.weapons, gear=terms.gear)
    _enlist(table, unit, kit)


def pick_up(table: CampaignTable, seat: str, character: str) -> None:
    content = table.state.content
    ready, name = content.characters[character], name_of(content, "characters", character)
    numbers = need_numbers(table, "characters", character)
    _enlist(table, Unit("", name, archetype=ready.archetype, seat=seat, shown=numbers), ready)


def _enlist(table: CampaignTable, unit: Unit, kit: Ready) -> None:
    game, person = table.state, unit.numbers.person
    unit.weapons, unit.gear = list(kit.weapons), kit.gear
    unit.ep = need_term(table, "starting_ep")
    unit.pool = need(table, "pools", unit.archetype, "start")
    person.hp = max_hp(game, unit, in_suit=False)
    person.armor_bonus = need(table, "armour", kit.armour, "armor_bonus") if kit.armour else 0
    _fit(table, unit, kit.chassis)
    call_off(table, _clash(game, unit.name))
    game.recruited += 1
    unit.id = f"c{game.recruited}"
    game.units[unit.id] = unit
    table.tell(f"{unit.name}, {ARCHETYPES[unit.archetype].name}, joins the Exiles")


def _fit(table: CampaignTable, unit: Unit, key: str) -> None:
    """A suit is built from its chassis once, and has its own numbers from then on."""
    if key not in table.state.content.chassis:
        unit.suit, unit.numbers.suit = None, Body()
        return
    needed = partial(need, table, "chassis", key)
    hp, armour, move = needed("max_hp"), needed("armor_bonus"), needed("move")
    chassis, name = table.state.content.chassis[key], name_of(table.state.content, "chassis", key)
    unit.suit = Suit(name, list(chassis.weapons), list(chassis.parts))
    unit.numbers.suit, unit.numbers.heat = Body(hp, hp, armour, move), 0


def issue_suit(table: CampaignTable, unit: Unit, chassis: str) -> None:
    _fit(table, unit, chassis)
    table.tell(f"{unit.name} now has {unit.suit.name if unit.suit else 'no suit'}")


def issue_armour(table: CampaignTable, unit: Unit, armour: str) -> None:
    worn = armour != NONE
    unit.numbers.person.armor_bonus = need(table, "armour", armour, "armor_bonus") if worn else 0
    name = name_of(table.state.content, "armour", armour) if worn else "no armour"
    table.tell(f"{unit.name} now wears {name}")


def take_over(table: CampaignTable, unit: Unit, seat: str) -> None:
    unit.seat = seat
    table.tell(f"{unit.name} has a player")


def dismiss(table: CampaignTable, unit: Unit) -> None:
    del table.state.units[unit.id]
    table.tell(f"{unit.name} leaves the party")


def arrive(table: CampaignTable, unit: Unit, scale: str) -> None:
    unit.in_suit, unit.numbers.heat = scale == "suit", 0
    table.tell(f"{unit.name} joins the fight")
    encounter.join(table, [unit])


def _chassis(game: Campaign) -> list[Option]:
    kinds = [
        Option(each.id, each.label, game.content.chassis[each.id].role[:40])
        for each in listed(game.content, "chassis")
    ]
    return [*kinds, Option(NONE, "No suit")]


def recruiting(game: Campaign, viewer: Viewer) -> Iterator[Action]:
    playing = any(unit.seat == viewer.seat and unit.status != "dead" for unit in game.party)
    if not viewer.playing or (playing and not viewer.gm):
        return
    seat = "" if viewer.gm else viewer.seat
    place: Place = "menu" if viewer.gm and (game.party or game.order) else "bar"
    for unit in game.party:
        if seat and not unit.seat and unit.status != "dead":
            run = partial(take_over, unit=unit, seat=seat)
            yield action(f"play.{unit.id}", f"Play {unit.name}", run)
    if len(game.party) >= MOST_CHARACTERS:
        return
    taken = {unit.name.casefold() for unit in game.units.values()}
    ready = [
        Option(each.id, each.label, ARCHETYPES[game.content.characters[each.id].archetype].name)
        for each in listed(game.content, "characters")
        if each.label.casefold() not in taken
    ]
    if ready:
        field = pick("character", "Who", ready)
        gathering = game.phase == "hideout" and not game.encounters
        here: Place = "first" if seat else "bar" if gathering else place
        run = partial(pick_up, seat=seat)
        yield action("pick_up", "Take a ready character", run, field, place=here)
    points = game.content.campaign.attribute_points
    even = min((points or 0) // len(ATTRIBUTES), HIGHEST_ATTRIBUTE)
    kinds = [Option(key, kind.name, kind.pool) for key, kind in ARCHETYPES.items()]
    yield action(
        "make",
        "Make a character",
        partial(make, seat=seat),
        text("name", "Name", longest=LONGEST_NAME),
        pick("archetype", "Archetype", kinds, "ace_pilot"),
        *(number(id, name.title(), even, 0, HIGHEST_ATTRIBUTE) for id, name in ATTRIBUTES.items()),
        pick("chassis", "Suit", _chassis(game), _chassis(game)[0].id),
        place=place,
        note="" if points is None else f"{points} attribute points",
    )


def outfitting(game: Campaign, unit: Unit) -> Iterator[Action]:
    """What the GM can do to one character's kit and place in the party."""
    offer = partial(action, of=unit, place="menu")
    armour = pick("armour", "Armour", [*listed(game.content, "armour"), Option(NONE, "None")])
    yield offer("issue_armour", "Change armour", issue_armour, armour)
    if unit.id in game.order:
        return
    chassis = pick("chassis", "Chassis", _chassis(game))
    yield offer("issue_suit", "Issue a new suit", issue_suit, chassis)
    yield offer("dismiss", "Remove from the party", dismiss)
    if game.phase == "encounter" and unit.active:
        scales = [Option("foot", "On foot")]
        if unit.numbers.suit.hp:
            scales.append(Option("suit", "In the suit"))
        yield action("arrive", "Join the fight", arrive, pick("scale", "How", scales), of=unit)
