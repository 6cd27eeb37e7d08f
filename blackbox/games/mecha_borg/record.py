"""What Black Steel Bastards adds to a pilot's sheet. It goes into squad files, hence the bounds."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MOST = 9999
MOST_FEATS = 3
EPISODES_NAMED = 20
LONGEST_FEAT = 200

Count = Annotated[int, Meta(ge=0, le=MOST)]
Stat = Literal["", "AGI", "PRE", "STR", "TOU"]
Name = Annotated[str, Meta(max_length=40)]


class Recovery(Struct):
    wound: Name
    days: Count
    caps_hp: bool = False
    stat: Stat = ""
    """The stat that gets a point back when the days have passed."""


class Feat(Struct):
    name: Name
    text: Annotated[str, Meta(max_length=LONGEST_FEAT)] = ""


class Record(Struct):
    helm: bool = False
    wound_rolls: Count = 0
    recoveries: list[Recovery] = []
    rations: Count = 3
    rested: bool = False
    sacrificed: bool = False
    took_part: bool = False
    episodes: Count = 0
    episode_names: Annotated[list[Name], Meta(max_length=EPISODES_NAMED)] = []
    level: Count = 0
    feat_slot: bool = False
    feats: Annotated[list[Feat], Meta(max_length=MOST_FEATS)] = []
