"""The position that the worked examples start from."""

from functools import cache

from blackbox.engine.match import Match
from blackbox.games.mecha_borg.rules import MechaBorg
from blackbox.games.mecha_borg.state import Condition
from tests.tables import PlayedTable

CONSCRIPT, HOTSHOT, WRECK, BELIEVER = "p1", "p2", "p3", "p4"
SEATS = ("pilot-1", "pilot-2", "watcher-1")


def hangar(*switches):
    """Four pilots at their greatest HP: 4, 5, 7 and 5. Nobody is offered rerolls."""
    table = PlayedTable(MechaBorg(), *SEATS)
    table.match = Match(table.rules, _squad())
    with table.rigged() as s:
        s.switches = list(switches)
    return table


@cache
def _squad():
    table = PlayedTable(MechaBorg(), *SEATS)
    for seat, archetype, die in (
        ("pilot-1", "conscript", "d3=3"),
        ("pilot-2", "hotshot", "d4=4"),
        ("gm", "wreck", "d4=4"),
        ("gm", "believer", "d3=3"),
    ):
        name = archetype.title()
        table.act("recruit", die, by=seat, callsign=name, archetype=archetype, history="1")
    with table.rigged() as s:
        for pilot in s.pilots.values():
            pilot.rerolls = "never"
    return table.match.log


def launched(*switches, kind="hold", dice="", **plan):
    table = hangar(*switches).act("plan", kind=kind, **{"grunt": 0, **plan})
    return table.act("brief").act("launch", dice)


def in_combat(*switches, turn="pilots", kind="hold", dice="", **plan):
    """Round 2 and clock 3, against two Grunts (4 HP), an Elite (6) and a Behemoth (15)."""
    table = launched(*switches, kind=kind, dice=dice, grunt=2, elite=1, behemoth=1, **plan)
    table.act("start_combat", f"d3=3 d3=3 d4=4 d10=5 d6={1 if turn == 'pilots' else 6}")
    with table.rigged() as s:
        s.round, s.clock, s.turn = 2, 3, turn
    return table


def rig(table, unit=None, **values):
    """Sets values of the squad, or of one unit. `has` adds conditions."""
    with table.rigged() as s:
        owner = s.unit(unit) if unit else s
        for name, value in values.items():
            if name == "has":
                owner.conditions += [Condition(kind) for kind in value.split()]
            elif name in ("AGI", "PRE", "STR", "TOU"):
                owner.vitals.stats[name] = value
            elif name in ("hp", "max_hp"):
                setattr(owner.vitals, name, value)
            else:
                setattr(owner, name, value)
    return table


def hp(table, unit):
    return table.game.unit(unit).vitals.hp


def has(table, unit):
    return {condition.kind for condition in table.game.unit(unit).conditions}


def shoot(table, dice, pilot=CONSCRIPT, weapon="machinegun", target="grunt-1"):
    rig(rig(table, turn="pilots"), pilot, acted=False)
    return table.act(f"{pilot}.attack.{weapon}", dice, target=target)


def shot(table, dice, target=CONSCRIPT, enemy="grunt-1", weapon="machinegun"):
    rig(rig(table, turn="enemies"), enemy, acted=False)
    return table.act(f"{enemy}.attack.{weapon}", dice, target=target)


def next_round(table, dice=""):
    if table.game.combat:
        rig(table, first="enemies", turn="pilots")
    table.act("round", dice)
    return table.act("end_turn") if "end_turn" in table.offers() else table


def odds(table, offer):
    """What the first choice of an offer shows."""
    offer = table.offers()[offer]
    return offer.fields[0].options[0].odds if offer.fields else offer.odds
