"""A squad between missions, as a file to carry to another computer."""

from collections.abc import Collection
from functools import partial
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from blackbox.engine.files import Flaw, as_id, refusing, suggest
from blackbox.engine.files.json_file import read_hand_edited
from blackbox.engine.names import LONGEST_NAME, read_name
from blackbox.engine.table.actions import Viewer
from blackbox.engine.table.campaign.notes import loadable_download, text_of
from blackbox.engine.table.view import Download
from blackbox.games.mecha_borg.mission.missions import REMEMBERED
from blackbox.games.mecha_borg.record import Record
from blackbox.games.mecha_borg.state import Pilot, Squad, SquadTable, Vitals
from blackbox.games.mecha_borg.tables import (
    ARCHETYPES,
    DICE,
    GEAR,
    HEAVY,
    LIMBS,
    MOST_PILOTS,
    STATS,
    WEAPONS,
    Weapon,
)

VERSION = 2
MOST_HP = 999
MOST_ARMS = 60
LOWEST_STAT, HIGHEST_STAT = -9, 9
LONGEST_LINE = 120
_AS_THEY_ARE = ("archetype", "fitted", "armour", "gear", "fault", "hull", "history", "record")
"""The fields that a sheet and a pilot have in common."""

Name = Annotated[str, Meta(pattern=r"\S", max_length=LONGEST_NAME)]
Sentence = Annotated[str, Meta(max_length=LONGEST_LINE)]
Tier = Annotated[int, Meta(ge=0, le=HEAVY)]


class Sheet(Struct, kw_only=True):
    callsign: Name
    archetype: str
    hp: Annotated[int, Meta(ge=0, le=MOST_HP)]
    max_hp: Annotated[int, Meta(ge=1, le=MOST_HP)]
    stats: dict[str, Annotated[int, Meta(ge=LOWEST_STAT, le=HIGHEST_STAT)]]
    fitted: Tier
    armour: Tier
    weapons: list[str]
    own_weapons: Annotated[dict[Name, Weapon], Meta(max_length=MOST_ARMS)] = {}
    gear: list[str] = []
    fault: Sentence = ""
    hull: Sentence = ""
    history: Sentence = ""
    notes: str = ""
    record: Record = msgspec.field(default_factory=Record)


class SquadFile(Struct, kw_only=True):
    format: str = "blackbox-squad"
    version: int = VERSION
    switches: list[str] = []
    pilots: Annotated[list[Sheet], Meta(min_length=1, max_length=MOST_PILOTS)]
    fallen: Annotated[list[Name], Meta(max_length=REMEMBERED)] = []


def download(game: Squad, viewer: Viewer) -> Download:
    left_out = "the portraits, the history, and the rest of the table"
    write = partial(_write, game, viewer)
    return loadable_download("Save the squad", "squad.json", write, left_out)


def _write(game: Squad, viewer: Viewer, whole: bool) -> str:
    sheets = [
        Sheet(
            **{name: getattr(pilot, name) for name in _AS_THEY_ARE},
            **msgspec.structs.asdict(pilot.vitals),
            callsign=pilot.name,
            weapons=pilot.weapons,
            own_weapons={k: each for k, each in pilot.own_weapons.items() if k in pilot.weapons},
            notes=text_of(pilot.subject, viewer.notes) if whole else "",
        )
        for pilot in game.pilots.values()
    ]
    saved = SquadFile(switches=game.switches, pilots=sheets, fallen=game.fallen)
    return msgspec.json.format(msgspec.json.encode(saved), indent=1).decode() + "\n"


def _known(whose: str, words: list[str], among: Collection[str]) -> list[str]:
    ids = [as_id(word) for word in words]
    for id in ids:
        if id not in among:
            raise Flaw(f"{whose}: {id:.40} is unknown; {suggest(id[:40], among)}")
        if ids.count(id) > 1:
            raise Flaw(f"{whose}: {id} is listed twice")
    return ids


def _check(saved: SquadFile, switches: Collection[str]) -> None:
    saved.switches = _known("the switches", saved.switches, switches)
    for sheet in saved.pilots:
        sheet.callsign = read_name(sheet.callsign)
        for feat in sheet.record.feats:
            feat.name = read_name(feat.name)
    callsigns = [sheet.callsign.casefold() for sheet in saved.pilots]
    for sheet in saved.pilots:
        arms = [weapon for weapon in WEAPONS | sheet.own_weapons if weapon not in LIMBS]
        for weapon in sheet.own_weapons.values():
            if weapon.die not in DICE or not 0 < len(weapon.name) <= LONGEST_NAME:
                raise Flaw(f"{sheet.callsign} has a weapon with no proper name or die")
        (sheet.archetype,) = _known(f"{sheet.callsign}'s archetype", [sheet.archetype], ARCHETYPES)
        sheet.weapons = _known(f"{sheet.callsign}'s weapons", sheet.weapons, arms)
        sheet.gear = _known(f"{sheet.callsign}'s gear", sheet.gear, GEAR)
        if sheet.stats.keys() != set(STATS):
            raise Flaw(f"{sheet.callsign} must have the stats {', '.join(STATS)}")
        if sheet.hp > sheet.max_hp:
            raise Flaw(f"{sheet.callsign} has more hp than max_hp")
        if callsigns.count(sheet.callsign.casefold()) > 1:
            raise Flaw(f"two pilots are called {sheet.callsign}")


def load(table: SquadTable, file: str) -> None:
    """It takes the place of the squad in the hangar. Undo brings that one back."""
    game = table.state
    with refusing("The squad was not loaded"):
        saved = read_hand_edited(file, "squad", VERSION, SquadFile)
        _check(saved, game.house_rules.switches)
    ids = {each.name: each.id for each in game.pilots.values()}  # The same id keeps their notes.
    game.switches, game.fallen, game.pilots = saved.switches, saved.fallen, {}
    for sheet in saved.pilots:
        game.recruited += 1
        id = ids.get(sheet.callsign, f"p{game.recruited}")
        pilot = game.pilots[id] = Pilot(
            **{name: getattr(sheet, name) for name in (*_AS_THEY_ARE, "own_weapons", "notes")},
            id=id,
            name=sheet.callsign,
            vitals=Vitals(sheet.hp, sheet.max_hp, {stat: sheet.stats[stat] for stat in STATS}),
            breaches=max(sheet.fitted - sheet.armour, 0),
        )
        game.arm(pilot, sheet.weapons)
    table.tell(f"A squad is loaded: {', '.join(pilot.name for pilot in game.pilots.values())}")
