"""A campaign between encounters, as a file to carry elsewhere. It holds the GM's secrets."""

from typing import Annotated, Literal, TypeAlias, cast

import msgspec
from msgspec import Meta, Struct

from blackbox.engine.files import Flaw
from blackbox.engine.files.json_file import read_hand_edited
from blackbox.games.breach.content import (
    Content,
    Count,
    Name,
    Names,
    Positive,
    Score,
    Shift,
    Small,
    Standing,
    Text,
)
from blackbox.games.breach.gm.editors import LONGEST_NOTES
from blackbox.games.breach.shelves import content_file
from blackbox.games.breach.state import (
    Body,
    Campaign,
    Condition,
    ConditionKind,
    Habit,
    Numbers,
    Screen,
    Suit,
    Unit,
)
from blackbox.games.breach.tables import ATTRIBUTES, MOST_CHARACTERS, MOST_OTHERS, TRACKS, Archetype

VERSION = 1

Tally: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]
"""A count that the rules put no limit on."""


class SuitSheet(Struct, kw_only=True):
    name: Name
    hp: Tally
    max_hp: Positive
    armor_bonus: Shift
    move: Small
    heat: Tally = 0
    weapons: Names = []
    parts: Names = []
    disabled: list[Name] = []
    malfunctions: list[Annotated[int, Meta(ge=1, le=20)]] = []


class Sheet(Struct, kw_only=True):
    name: Name
    archetype: Archetype
    attributes: dict[str, Score]
    hp: Tally
    status: Literal["active", "out", "dead"] = "active"
    armor_bonus: Shift = 0
    move: Small = 6
    pool: Small = 0
    ep: Count = 0
    weapons: Names = []
    sub_skills: Names = []
    gear: Text = ""
    conditions: list[Name] = []
    turns_left: dict[Name, Small] = {}
    """Of those conditions that wear off."""
    habit: Habit = "dire"
    com_lost: Small = 0
    trained: bool = False
    picked: bool = False
    suit: SuitSheet | None = None


class CampaignFile(Struct, kw_only=True):
    format: str = "blackbox-campaign"
    version: int = VERSION
    encounters: Tally = 0
    downtime: bool = False
    alert: Tally = 0
    tracks: dict[str, Standing] = {}
    party: Annotated[list[Sheet], Meta(max_length=MOST_CHARACTERS)] = []
    unrevealed: Annotated[list[Name], Meta(max_length=MOST_OTHERS)] = []
    notes: Annotated[str, Meta(max_length=LONGEST_NOTES)] = ""
    content: Content


_AS_THEY_ARE = (
    "name",
    "archetype",
    "status",
    "pool",
    "ep",
    "weapons",
    "sub_skills",
    "gear",
    "habit",
    "com_lost",
    "trained",
    "picked",
)
"""The fields that a sheet and a unit have in common."""


def write(game: Campaign) -> str:
    """With no indentation, so that the fullest campaign still fits in one message."""
    saved = CampaignFile(
        encounters=game.encounters,
        downtime=game.phase == "downtime",
        alert=game.alert,
        tracks=game.tracks,
        party=[_sheet(unit) for unit in game.party],
        unrevealed=game.secret.lurking,
        notes=game.secret.notes,
        content=game.content,
    )
    return msgspec.json.encode(saved).decode() + "\n"


def _sheet(unit: Unit) -> Sheet:
    numbers, suit = unit.numbers, None
    if unit.suit:
        body = numbers.suit
        suit = SuitSheet(
            **msgspec.structs.asdict(unit.suit),
            hp=body.hp,
            max_hp=cast(int, body.max_hp),
            armor_bonus=body.armor_bonus,
            move=body.move,
            heat=numbers.heat,
        )
    return Sheet(
        **{name: getattr(unit, name) for name in _AS_THEY_ARE},
        attributes=numbers.attributes,
        hp=numbers.person.hp,
        armor_bonus=numbers.person.armor_bonus,
        move=numbers.person.move,
        conditions=[condition.name for condition in unit.conditions],
        turns_left={each.name: each.turns for each in unit.conditions if each.turns is not None},
        suit=suit,
    )


def _unit(id: str, sheet: Sheet) -> Unit:
    scores = {name: sheet.attributes[name] for name in ATTRIBUTES}
    numbers = Numbers(scores, Body(sheet.hp, None, sheet.armor_bonus, sheet.move))
    unit = Unit(id, **{name: getattr(sheet, name) for name in _AS_THEY_ARE}, shown=numbers)
    for name in dict.fromkeys(sheet.conditions):
        unit.conditions.append(Condition(ConditionKind.OTHER, name, sheet.turns_left.get(name)))
    if suit := sheet.suit:
        unit.suit = Suit(suit.name, suit.weapons, suit.parts, suit.disabled, suit.malfunctions)
        numbers.suit = Body(suit.hp, suit.max_hp, suit.armor_bonus, suit.move)
        numbers.heat = suit.heat
    return unit


def restore(game: Campaign, text: str) -> None:
    """Raises `Flaw`. Nobody has a seat yet: players pick their characters up again."""
    saved = read_hand_edited(text, "campaign", VERSION, CampaignFile)
    _check(saved)
    game.phase = "downtime" if saved.downtime else "hideout"
    game.encounters, game.alert, game.tracks = saved.encounters, saved.alert, saved.tracks
    game.heard = {"alert": saved.alert, **saved.tracks}
    game.secret, game.units = Screen(saved.content, saved.unrevealed, saved.notes), {}
    for sheet in saved.party:
        game.recruited += 1
        game.units[f"c{game.recruited}"] = _unit(f"c{game.recruited}", sheet)


def _check(saved: CampaignFile) -> None:
    def known(whose: str, keys: list[str], shelf: str) -> None:
        if stray := set(keys) - saved.content.shelf(shelf).keys():
            raise Flaw(f"{whose}: {min(stray)} is not among the content's {shelf}")

    content_file.check_fit(saved.content)
    known("the unrevealed enemies", saved.unrevealed, "enemies")
    if saved.tracks.keys() - TRACKS or not 0 <= saved.tracks.get("exoneration", 0) <= 100:
        raise Flaw(f"the tracks are {', '.join(TRACKS)}, and the first runs from 0 to 100")
    names = set()
    for sheet in saved.party:
        sheet.name = " ".join(sheet.name.split())
        if not sheet.name or sheet.name.casefold() in names:
            raise Flaw("each character needs a name of their own")
        names.add(sheet.name.casefold())
        if sheet.attributes.keys() != ATTRIBUTES.keys():
            raise Flaw(f"{sheet.name} must have the attributes {', '.join(ATTRIBUTES)}")
        known(sheet.name, [*sheet.weapons, *(sheet.suit.weapons if sheet.suit else ())], "weapons")
        known(sheet.name, sheet.sub_skills, "sub_skills")
