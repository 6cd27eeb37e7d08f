"""The position that the worked examples start from. Its values are for tests, not for play."""

from functools import cache

from blackbox.engine.match import Match
from blackbox.games.breach.rules import Breach
from blackbox.games.breach.shelves.screen import publish
from blackbox.games.breach.state import Condition, Turn
from blackbox.games.breach.units import derived
from tests.tables import PlayedTable

AVA, NOA, ELI, VAL, FOE, OTHER, GUARD = "c1", "c2", "c3", "c4", "n5", "n6", "n7"
SEATS = ("player-1", "player-2", "watcher-1")
THREES = "REF = 3, SYN = 3, TEC = 3, COM = 3, FOR = 3"
KIT = 'chassis = "test", weapons = "pistol, dart, grenade"'

CONTENT = f"""
campaign = {{ starting_ep = 0, squares_given = 3, funnel_cost = 1, funnel_range = 10 }}
tracks.exoneration.start = 50
[chassis.test]
max_hp = 60
armor_bonus = 2
move = 6
weapons = ["rifle", "shell", "lance"]
parts = ["Arm"]
[weapons]
rifle = {{ damage = "2d10+4", heat = 4, range = 12 }}
shell = {{ damage = "1d10", heat = 0, area = true }}
lance = {{ damage = "3d10", heat = 0, ignores_heavy_cover = true }}
pistol = {{ scale = "human", damage = "1d8", range = 8 }}
dart = {{ scale = "human", damage = "1d4", silent = true, attack_modifier = 2 }}
grenade = {{ scale = "human", damage = "1d6", area = true, silent = true }}
[characters]
ava = {{ archetype = "ace_pilot", REF = 4, SYN = 6, TEC = 2, COM = 3, FOR = 3, {KIT} }}
noa = {{ archetype = "newtype", REF = 2, SYN = 7, TEC = 3, COM = 5, FOR = 1, {KIT} }}
eli = {{ archetype = "engineer", REF = 3, SYN = 4, TEC = 6, COM = 4, FOR = 2, {KIT} }}
val = {{ archetype = "vanguard", {THREES}, {KIT} }}
[enemies]
suit = {{ {THREES}, max_hp = 60, defense = 15, move = 6, weapons = "rifle, shell", parts = "Leg" }}
guard = {{ {THREES}, scale = "human", max_hp = 12, defense = 13, weapons = "pistol" }}
[pools]
ace_pilot = {{ start = 0, maximum = 9 }}
newtype = {{ start = 0, maximum = 9 }}
engineer = {{ start = 0, maximum = 9 }}
vanguard = {{ start = 0, maximum = 9 }}
[abilities]
extra_attack.cost = 2
guaranteed_critical.cost = 3
reroll.cost = 1
foresee.cost = 1
give_movement.cost = 1
intercept.cost = 1
"""


def _at(log):
    table = PlayedTable(Breach(), *SEATS)
    table.match = Match(table.rules, log)
    return table


@cache
def _logs():
    table = PlayedTable(Breach(), *SEATS).act("load_content", file=CONTENT)
    for seat, name in (("player-1", "ava"), ("player-2", "noa"), ("gm", "eli"), ("gm", "val")):
        table.act("pick_up", by=seat, character=name)
    before = list(table.match.log)
    dice = " ".join(f"d20={face}" for face in (16, 15, 12, 10, 8, 6, 4))
    return before, table.act("start", dice, **{"count.suit": 2, "count.guard": 1}).match.log


def hideout():
    """Ava, Noa, Eli and Val, with empty pools and no EP."""
    return _at(_logs()[0])


def scramble(turn=AVA, on_foot=()):
    """The four in suits, then two enemy suits and a guard, in that order."""
    table = _at(_logs()[1])
    with table.rigged() as s:
        s.turn = Turn(turn)
        for id in on_foot:
            s.units[id].in_suit = False
    return table


def rig(table, id=None, **values):
    """Sets values of the campaign, or of one unit. `hp` is the suit's, if it is in one."""
    with table.rigged() as s:
        owner = s.units[id] if id else s
        for name, value in values.items():
            if name == "has":
                owner.conditions += [Condition(kind, kind.title(), 1) for kind in value.split()]
            elif name.isupper():
                owner.numbers.attributes[name] = value
            elif name in ("hp", "defense"):
                setattr(owner.body, name, value)
            elif name == "pilot_hp":
                owner.numbers.person.hp = value
            elif name == "heat":
                owner.numbers.heat = value
            elif name == "turn":
                s.turn = Turn(value)
            else:
                setattr(owner, name, value)
        publish(s)
    return table


def add(table, toml):
    return table.act("load_content", file=toml)


def unit(table, id):
    return table.game.units[id]


def hp(table, id):
    return unit(table, id).body.hp


def pilot_hp(table, id):
    return unit(table, id).numbers.person.hp


def heat(table, id):
    return unit(table, id).numbers.heat


def faults(table, id):
    return unit(table, id).suit.malfunctions


def has(table, id):
    return {each.kind if each.kind != "other" else each.name for each in unit(table, id).conditions}


def defense(table, id):
    s = table.game
    return derived.defense(s, s.units[id], s.units[id].in_suit)


def score(table, id, name):
    s = table.game
    return derived.attribute(s, s.units[id], name)


def shoot(table, dice, by=AVA, at=FOE, weapon="rifle", **declared):
    """On a fresh turn of the attacker's, unless it is already theirs."""
    if table.game.turn.unit != by:
        rig(table, turn=by)
    s = table.game
    area = any(each.area for each in derived.arms(s, s.units[by]).values())
    target = [at] if area and isinstance(at, str) else at
    return table.act(f"{by}.attack", dice, weapon=weapon, target=target, **declared)


def pass_to(table, id):
    """Ends turns until that unit's next one."""
    while True:
        table.act(f"{table.game.turn.unit}.end_turn")
        if table.game.turn.unit == id:
            return table


def limiter(**values):
    return rig(scramble(), AVA, overlay="Limiter Release", **values)


def psycho(**values):
    return rig(scramble(NOA), NOA, overlay="Psycho-Frame", **values)


def datalink(*links):
    return rig(scramble(ELI), ELI, overlay="Command Datalink", links=[ELI, *links])
