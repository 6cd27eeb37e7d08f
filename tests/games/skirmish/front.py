"""The position that the worked examples start from. Dice are d6 faces, as in `"4 3 5"`."""

from functools import cache

from blackbox.engine.match import Match
from blackbox.games.skirmish.rules import Skirmish
from tests.tables import PlayedTable

GM_ACE, SNIPER, GM_1, GM_2, ZAKU_ACE, DOM, ZAKU_1, ZAKU_2 = (f"u{n}" for n in range(1, 9))
DEBRIS, EXTERIOR, CORE = range(3)
CALM = "6 5"
"""A NERVE check that passes."""
FEDERATION_FIRST = "6 5 1 2"


def d6(faces):
    return " ".join(f"d6={face}" for face in faces.split())


def muster(*seats):
    """One player holds both sides, unless `zeon` is seated too."""
    return PlayedTable(Skirmish(), *seats)


@cache
def _opening():
    return begin(muster()).match.log


def begin(table):
    return table.act("begin", d6(FEDERATION_FIRST))


def battle(*, rerolls=False, **terms):
    """Turn 1 of Falling Star. Unless `rerolls`, the Aces and leaders have used theirs."""
    table = muster()
    table.match = Match(table.rules, _opening())
    rig(table, GM_ACE, ZAKU_ACE, ace_rerolled=not rerolls, leader_rerolled=not rerolls)
    return rig(table, **terms)


def rig(table, *units, **values):
    """Sets values of some units or, with none named, of the battle."""
    with table.rigged() as s:
        for owner in [s.units[id] for id in units] or [s]:
            for name, value in values.items():
                setattr(owner, name, value)
    return table


def unit(table, id):
    return table.game.units[id]


def up_next(table, id):
    return rig(rig(table, id, activated=False), acting=unit(table, id).side)


def go(table, id, action, dice, **values):
    """Activates a unit, whoever's turn it was."""
    return up_next(table, id).act(f"{id}.{action}", d6(dice), **values)


def end_phase(table, dice):
    return rig(table, *table.game.units, activated=True).act("end_phase", d6(dice))


def event(table, number, dice=""):
    return table.act("event", d6(dice), event=str(number))


def choices(table, id, action):
    """The options that an action shows before its roll."""
    offer = up_next(table, id).offers()[f"{id}.{action}"]
    return {option.id: option for option in offer.fields[0].options}
