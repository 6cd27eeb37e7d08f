"""A campaign between encounters, as a file to carry elsewhere. It holds the GM's secrets."""

from functools import partial
from typing import Annotated, Literal, TypeAlias, cast

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from blackbox.engine.files import Flaw, refusing
from blackbox.engine.files.json_file import read_hand_edited
from blackbox.engine.table.actions import Action, Viewer, action
from blackbox.engine.table.campaign.history import REMEMBERED, Episode
from blackbox.engine.table.campaign.notes import Subject, loadable_download, text_of
from blackbox.engine.table.fields import file
from blackbox.engine.table.view import Download, Place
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
from blackbox.games.breach.map.editing import FEWEST_SQUARES, MOST_SQUARES
from blackbox.games.breach.shelves import content_file
from blackbox.games.breach.state import (
    Body,
    Campaign,
    CampaignTable,
    Condition,
    ConditionKind,
    Grid,
    Habit,
    Numbers,
    Screen,
    Suit,
    Unit,
)
from blackbox.games.breach.tables import ATTRIBUTES, MOST_CHARACTERS, MOST_OTHERS, TRACKS, Archetype

VERSION = 2

Tally: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]
"""A count that the rules put no limit on."""
SquareName: TypeAlias = Annotated[str, Meta(pattern=r"^[A-Z]{1,2}[0-9]{1,2}\Z")]
_ACROSS = Meta(min_length=FEWEST_SQUARES, max_length=MOST_SQUARES)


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
    effects: dict[Name, Text] = {}
    """Of those conditions that a payload gave."""
    habit: Habit = "dire"
    com_lost: Small = 0
    trained: bool = False
    picked: bool = False
    suit: SuitSheet | None = None
    notes: str = ""


class MapSheet(Struct, kw_only=True):
    rows: Annotated[list[Annotated[str, _ACROSS, Meta(pattern=r"^[.+#]*\Z")]], _ACROSS]
    party: dict[Name, SquareName] = {}
    unrevealed: dict[Name, list[SquareName]] = {}
    picture: Text = ""
    """Only its id. The picture itself is too large for this file."""


class CampaignFile(Struct, kw_only=True):
    format: str = "blackbox-campaign"
    version: int = VERSION
    encounters: Tally = 0
    downtime: bool = False
    alert: Tally = 0
    tracks: dict[str, Standing] = {}
    party: Annotated[list[Sheet], Meta(max_length=MOST_CHARACTERS)] = []
    unrevealed: Annotated[list[Name], Meta(max_length=MOST_OTHERS)] = []
    notes: str = ""
    """The secret ones."""
    table_notes: str = ""
    history: Annotated[list[Episode], Meta(max_length=REMEMBERED)] | None = None
    map: MapSheet | None = None
    content: Content


_AS_THEY_ARE = {*Sheet.__struct_fields__} & {*Unit.__struct_fields__} - {"conditions", "suit"}
"""The fields that a sheet and a unit have in common, and hold in the same form."""


def download(game: Campaign, viewer: Viewer) -> Download:
    left_out = "the log, scenes, portraits, Lines and Veils, and notes on units that have gone"
    if game.secret.grid and game.secret.grid.picture:
        left_out = f"the map's picture, {left_out}"
    write = partial(_write, game, viewer)
    return loadable_download("Save the campaign", "campaign.json", write, left_out)


def _write(game: Campaign, viewer: Viewer, whole: bool) -> str:
    """With no indentation, so that the fullest campaign still fits in one message."""

    def notes(subject: Subject) -> str:
        return text_of(subject, viewer.notes) if whole else ""

    saved = CampaignFile(
        encounters=game.encounters,
        downtime=game.phase == "downtime",
        alert=game.alert,
        tracks=game.tracks,
        party=[replace(_sheet(unit), notes=notes(unit.subject)) for unit in game.party],
        unrevealed=game.secret.lurking,
        notes=notes(game.secret_notes),
        table_notes=notes(game.table_notes),
        history=game.history if whole else None,
        map=_map_sheet(game, game.secret.grid) if game.secret.grid else None,
        content=game.content,
    )
    return msgspec.json.encode(saved).decode() + "\n"


def _map_sheet(game: Campaign, grid: Grid) -> MapSheet:
    return MapSheet(
        rows=list(grid.rows.values()),
        party={unit.name: grid.squares[unit.id] for unit in game.party if unit.id in grid.squares},
        unrevealed=game.secret.posts,
        picture=grid.picture,
    )


def _sheet(unit: Unit) -> Sheet:
    numbers, suit = unit.numbers, None
    if unit.suit:
        body = numbers.suit
        suit = SuitSheet(
            **asdict(unit.suit),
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
        effects={each.name: each.effect for each in unit.conditions if each.effect},
        suit=suit,
    )


def _unit(id: str, sheet: Sheet) -> Unit:
    scores = {name: sheet.attributes[name] for name in ATTRIBUTES}
    numbers = Numbers(scores, Body(sheet.hp, None, sheet.armor_bonus, sheet.move))
    unit = Unit(id, **{name: getattr(sheet, name) for name in _AS_THEY_ARE}, shown=numbers)
    for name in dict.fromkeys(sheet.conditions):
        turns, effect = sheet.turns_left.get(name), sheet.effects.get(name, "")
        unit.conditions.append(Condition(ConditionKind.OTHER, name, turns, effect))
    if suit := sheet.suit:
        unit.suit = Suit(suit.name, suit.weapons, suit.parts, suit.disabled, suit.malfunctions)
        numbers.suit = Body(suit.hp, suit.max_hp, suit.armor_bonus, suit.move)
        numbers.heat = suit.heat
    return unit


def loading(game: Campaign) -> Action:
    place: Place = "bar" if game.phase == "new" else "menu"
    return action("load_campaign", "Load a campaign", _load, file("file", "Campaign"), place=place)


def _load(table: CampaignTable, file: str) -> None:
    """It takes the place of this campaign, until undo. Players pick their characters up again."""
    with refusing("The campaign was not loaded"):
        saved = read_hand_edited(file, "campaign", VERSION, CampaignFile)
        _check(saved)
    game = table.state
    game.phase = "downtime" if saved.downtime else "hideout"
    game.encounters, game.alert, game.tracks = saved.encounters, saved.alert, saved.tracks
    game.heard, game.notes = {"alert": saved.alert, **saved.tracks}, saved.table_notes
    if saved.history is not None:
        game.history = saved.history
    game.secret = Screen(saved.content, saved.unrevealed, saved.notes, grid=game.secret.grid)
    ids = {unit.name: unit.id for unit in game.party}  # The same id keeps a character's notes.
    game.units = {}
    for sheet in saved.party:
        game.recruited += 1
        id = ids.get(sheet.name, f"c{game.recruited}")
        game.units[id] = _unit(id, sheet)
    party = ", ".join(unit.name for unit in game.party)
    table.tell(f"A campaign is loaded: {party or 'nobody yet'}")
    if saved.map:
        _lay_map(table, saved.map)


def _lay_map(table: CampaignTable, saved: MapSheet) -> None:
    game = table.state
    has_picture = bool(game.secret.grid and game.secret.grid.picture == saved.picture)
    game.secret.posts = saved.unrevealed
    rows = {str(number): row for number, row in enumerate(saved.rows, 1)}
    squares = {each.id: saved.party[each.name] for each in game.party if each.name in saved.party}
    game.secret.grid = Grid(rows, squares, picture=saved.picture if has_picture else "")
    if saved.picture and not has_picture:
        table.say("", secret="Its map had a picture, which this file cannot hold: lay it again")


def _check(saved: CampaignFile) -> None:
    def known(whose: str, keys: list[str], shelf: str) -> None:
        if stray := set(keys) - saved.content.shelf(shelf).keys():
            raise Flaw(f"{whose}: {min(stray)} is not among the content's {shelf}")

    content_file.check_fit(saved.content)
    known("the unrevealed enemies", saved.unrevealed, "enemies")
    if saved.tracks.keys() - TRACKS or not 0 <= saved.tracks.get("exoneration", 0) <= 100:
        raise Flaw(f"the tracks are {', '.join(TRACKS)}, and the first runs from 0 to 100")
    if saved.map and len(set(map(len, saved.map.rows))) > 1:
        raise Flaw("the map's rows must all be of one length")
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
