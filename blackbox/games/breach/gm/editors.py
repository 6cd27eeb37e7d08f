"""Every value that can be set by hand (TB-1). What an edit leaves owing is settled after it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.actions import Action, Setting, Viewer, attribute, editor
from blackbox.engine.table.fields import Field, Option, flag, number, options, pick, picks, text
from blackbox.games.breach.content import LONGEST_TEXT, MOST_IN_A_LIST
from blackbox.games.breach.party.roster import check_name
from blackbox.games.breach.shelves.content_file import bounds
from blackbox.games.breach.shelves.entries import NONE, entry_of, listed, name_of
from blackbox.games.breach.state import Campaign, Suit, Unit
from blackbox.games.breach.tables import COVERS, HABITS, HIGHEST_ATTRIBUTE, INTERRUPTIONS, TRACKS
from blackbox.games.breach.units.conditions import describe
from blackbox.games.breach.units.costs import refuse
from blackbox.games.breach.units.derived import growing


def own_editors(game: Campaign, unit: Unit) -> Iterator[Action]:
    """What a player may edit. That includes the pool, whose gains the rules leave open."""

    def rename(name: str) -> None:
        check_name(game, name, but=unit)
        unit.name = name

    most = entry_of(game.content, "pools", unit.archetype).maximum
    settings = [
        Setting(text("name", "Name", unit.name, LONGEST_NAME), rename),
        attribute(unit, text("gear", "Gear", unit.gear, LONGEST_TEXT)),
        attribute(unit, number("pool", unit.pool_name, unit.pool, 0, 99 if most is None else most)),
    ]
    yield editor("own", "Name, gear and resource", unit.name, settings, unit=unit.id)
    if label := INTERRUPTIONS.get(unit.archetype):
        habit = attribute(unit, pick("habit", label, options(HABITS), unit.habit))
        yield editor("habit", label, unit.name, [habit], unit=unit.id)


def marking(game: Campaign, unit: Unit) -> Action:
    """What a player would pencil on their own sheet. The log shows it to everybody."""
    wanted = ("hp", "suit_hp", "heat", "ep")
    settings = (each for each in _numbers(game, unit) if each.field.name in wanted)
    return editor("mark", "HP, Heat and EP", unit.name, settings, unit=unit.id)


def cover_editor(unit: Unit) -> Action:
    cover = attribute(unit, pick("cover", "Cover", options(COVERS), unit.cover))
    return editor("cover", "Declare cover", unit.name, [cover], unit=unit.id)


def campaign_editors(game: Campaign) -> Iterator[Action]:
    tracks = [attribute(game, number("alert", "Alert Level", game.alert, 0, 999))]
    for key, label in TRACKS.items():
        low, high = bounds(game.content, key)
        field = Field(key, label, "number", "", low=low, high=high)
        if key in game.tracks:
            field = number(key, label, game.tracks[key], low, high)
        tracks.append(Setting(field, partial(game.tracks.__setitem__, key)))
    yield editor("tracks", "Alert and reputation", "The party", tracks)
    notes = attribute(game.secret, text("notes", "Notes", longest=2000), secret=True)
    yield editor("notes", "Private notes", "The GM", [notes])


def unit_editors(game: Campaign, viewer: Viewer, unit: Unit) -> Iterator[Action]:
    secret = not (unit.archetype or unit.shown)
    offer = partial(editor, subject=unit.name, unit=unit.id, secret=secret)
    yield offer("edit", f"Edit {unit.name}", settings=[*_numbers(game, unit), *_state(game, unit)])
    label = "Edit kit and player" if unit.archetype else "Edit kit"
    yield offer("kit", label, settings=_kit(game, viewer, unit))


def _numbers(game: Campaign, unit: Unit) -> Iterator[Setting]:
    numbers = unit.numbers
    hidden = not unit.archetype  # Even if they are shown now: the same form can hide them again.

    def put_score(name: str, value: int) -> None:
        with growing(game, unit):
            numbers.attributes[name] = value

    def put_hp(in_suit: bool, hp: int) -> None:
        body = numbers.suit if in_suit else numbers.person
        if hp and not body.hp and (not in_suit or unit.status == "wrecked"):
            unit.status = "active"
        body.hp = hp

    for in_suit, whose in ((True, "Suit"), (False, "On-Foot")):
        if unit.suit if in_suit else (unit.archetype or not unit.suit):
            body, key = (numbers.suit, "suit_") if in_suit else (numbers.person, "")
            field = number(f"{key}hp", f"{whose} HP", body.hp, 0, 999)
            yield Setting(field, partial(put_hp, in_suit), hidden)
            limits = {"max_hp": ("max", 1, 999), "armor_bonus": ("armour", -99, 99)}
            limits |= {"defense": ("Defense", 0, 99), "move": ("Move", 0, 99)}
            for name, (label, low, high) in limits.items():
                if (value := getattr(body, name)) is not None:
                    field = number(key + name, f"{whose} {label}", value, low, high)
                    yield Setting(field, partial(setattr, body, name), hidden)
    if unit.suit:
        yield attribute(numbers, number("heat", "Heat", numbers.heat, 0, 999), secret=hidden)
    for name, value in numbers.attributes.items():
        field = number(name, name, value, 0, HIGHEST_ATTRIBUTE)
        yield Setting(field, partial(put_score, name), hidden)
    if unit.id in game.order:
        yield attribute(numbers, number("die", "Initiative die", numbers.die, 1, 20), secret=hidden)
    if unit.archetype:
        yield attribute(unit, number("ep", "EP", unit.ep, 0, 999))
        yield attribute(unit, number("com_lost", "COM lost", unit.com_lost, 0, HIGHEST_ATTRIBUTE))


def _state(game: Campaign, unit: Unit) -> Iterator[Setting]:
    def put_status(status: Any) -> None:
        unit.status, numbers = status, unit.numbers
        if unit.active:
            numbers.person.hp = max(numbers.person.hp, 1)
            numbers.suit.hp = max(numbers.suit.hp, 1 if unit.in_suit else 0)

    def keep(names: list[str]) -> None:
        unit.conditions = [each for each in unit.conditions if f"{each.kind}.{each.name}" in names]

    def show(shown: bool) -> None:
        unit.shown, unit.secret = (unit.numbers, None) if shown else (None, unit.numbers)

    if game.acting(unit):
        yield attribute(game.turn, number("squares", "Squares moved", game.turn.squares, 0, 99))
        yield attribute(game.turn, flag("move_spent", "Whole Move spent", game.turn.move_spent))
        yield attribute(game.turn, flag("action", "Action", game.turn.action))
        yield attribute(game.turn, flag("bonus_action", "Bonus Action", game.turn.bonus_action))
    if unit.id in game.order:
        yield attribute(unit, flag("reaction", "Reaction", unit.reaction))
    if unit.archetype:
        yield attribute(unit, flag("trained", "Trained", unit.trained))
    else:
        yield Setting(flag("shown", "Players see its numbers", bool(unit.shown)), show)
    if unit.archetype and game.phase == "downtime":
        yield attribute(unit, flag("picked", "Downtime action used", unit.picked))
    states = {"active": "Active", "out": "Out of action", "dead": "Dead"}
    states |= {"wrecked": "Wrecked"} if unit.status == "wrecked" else {}
    yield Setting(pick("status", "Status", options(states), unit.status), put_status)
    if held := {f"{each.kind}.{each.name}": describe(each) for each in unit.conditions}:
        yield Setting(picks("conditions", "Conditions", options(held), held), keep)
    if unit.suit:
        yield from _damage(game, unit.suit)


def _damage(game: Campaign, suit: Suit) -> Iterator[Setting]:
    rows = {f"{index}.{row}": row for index, row in enumerate(suit.malfunctions)}

    def keep(ids: list[str]) -> None:
        suit.malfunctions = [row for id, row in rows.items() if id in ids]

    parts = {part: part for part in (*suit.disabled, *suit.parts)}
    parts |= {key: name_of(game.content, "weapons", key) for key in suit.weapons}
    if parts:
        yield attribute(suit, picks("disabled", "Disabled", options(parts), suit.disabled))
    if faults := {id: name_of(game.content, "diagnostics", str(row)) for id, row in rows.items()}:
        yield Setting(picks("malfunctions", "Malfunctions", options(faults), faults), keep)


def _kit(game: Campaign, viewer: Viewer, unit: Unit) -> Iterator[Setting]:
    def put(owner: Unit | Suit, name: str, keys: list[str]) -> None:
        if len(keys) > MOST_IN_A_LIST:
            refuse(f"Choose at most {MOST_IN_A_LIST}")
        with growing(game, unit):
            setattr(owner, name, keys)

    def put_seat(seat: str) -> None:
        unit.seat = "" if seat == NONE else seat

    weapons = listed(game.content, "weapons")
    if unit.archetype or not unit.suit:
        field = picks("weapons", "Weapons on foot", weapons, unit.weapons)
        yield Setting(field, partial(put, unit, "weapons"))
    if unit.suit:
        field = picks("suit_weapons", "Suit weapons", weapons, unit.suit.weapons)
        yield Setting(field, partial(put, unit.suit, "weapons"))
    if unit.archetype:
        skills = listed(game.content, "sub_skills")
        field = picks("sub_skills", "Sub-Skills", skills, unit.sub_skills)
        yield Setting(field, partial(put, unit, "sub_skills"))
        seats = [Option(NONE, "The GM"), *options(viewer.names)]
        yield Setting(pick("seat", "Player", seats, unit.seat or NONE), put_seat)
