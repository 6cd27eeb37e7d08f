"""Each kind of entry, as a form. The file has the form's keys and limits, so they are given once.

A field called `rows.3` or `enemies.grunt` is one item of the entry's `rows` or `enemies`.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from blackbox.engine.files import Flaw
from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.fields import Field, Option, flag, number, options, pick, picks, text
from blackbox.games.mecha_borg.content import (
    PRINTED_CATASTROPHES,
    PRINTED_TABLES,
    Content,
    Operation,
    RandomTable,
)
from blackbox.games.mecha_borg.tables import (
    COMPLICATIONS,
    DICE,
    LIGHT,
    LIMBS,
    MISSIONS,
    STATS,
    TEMPLATES,
    WEAPONS,
    Catastrophe,
    Template,
    Weapon,
)

MOST_OF_A_KIND = 24
MOST_ROWS = 20
LONGEST_TEXT = 200

_DICE = {f"d{sides}": sides for sides in DICE}
_SPELLED = {
    "die": _DICE,
    "hp_die": _DICE,
    "armour": {name: tier for tier, name in enumerate(("none", "light", "medium", "heavy"))},
}
"""Numbers that a form and a file put in words."""


def _spelled(name: str, label: str, value: int) -> Field:
    words = {number: word for word, number in _SPELLED[name].items()}
    among = [Option(word, word if word in _DICE else word.title()) for word in words.values()]
    return pick(name, label, among, words.get(value, str(value)))


def _name(entry: Any) -> Field:
    return text("name", "Name", entry.name, LONGEST_NAME)


def _weapon(content: Content, weapon: Weapon) -> Iterator[Field]:
    yield _name(weapon)
    yield _spelled("die", "Damage", weapon.die)
    for name, label, note in (
        ("melee", "Melee", "STR, in the same zone"),
        ("close", "Short range", "PRE, in the same zone"),
        ("two_handed", "Two-handed", "no shield"),
        ("reliable", "Reliable", "a fumble only misses"),
        ("cuts_light", "Cutting", "ignores light armour"),
        ("slow", "Slow", "costs the next action"),
        ("mounted", "Mounted", "cannot change zones"),
        ("psychic", "Psychic", "+1 Stress to a pilot"),
    ):
        yield flag(name, label, getattr(weapon, name), note)


def _enemy(content: Content, enemy: Template) -> Iterator[Field]:
    arms = [
        Option(key, f"{weapon.label} d{weapon.die}")
        for key, weapon in entries(content, "weapons").items()
        if key not in LIMBS
    ]
    yield _name(enemy)
    yield text("tactics", "Tactics, for your eyes", enemy.tactics, LONGEST_TEXT)
    yield _spelled("hp_die", "HP die", enemy.hp_die)
    yield Field("hp_bonus", "HP bonus", "number", enemy.hp_bonus, low=0, high=99)
    yield Field("stat", "All four stats", "number", enemy.stat, low=-9, high=9)
    yield _spelled("armour", "Armour", enemy.armour)
    yield picks("weapons", "Weapons", arms, enemy.weapons)
    yield flag("learns", "Learning Core", enemy.learns, "+1 DR each time it is damaged")


def _mission(content: Content, mission: Operation) -> Iterator[Field]:
    kinds = {key: each.name for key, each in MISSIONS.items()}
    complications = {"none": "None", "roll": "Roll d6", **COMPLICATIONS}
    stats = {"usual": "As printed", **{stat: stat for stat in STATS}}
    yield _name(mission)
    yield text("goal", "Goal", mission.goal, 120)
    yield pick("kind", "It is played as", options(kinds), mission.kind)
    for key, enemy in content.all_enemies.items():
        yield number(f"enemies.{key}", enemy.name, mission.enemies.get(key, 0), 0, 12)
    yield pick("complication", "Complication", options(complications), mission.complication)
    yield number("hold", "Rounds, if they hold the line", mission.hold, 1, 20)
    yield number("fuse", "Fuse, if they set charges", mission.fuse, 1, 20)
    yield text("task", "Its task, in place of the scan, charges or box", mission.task, LONGEST_NAME)
    yield number("dr", "The task's DR (0: as printed)", mission.dr, 0, 30)
    yield pick("stat", "The task's stat", options(stats), mission.stat)


def _table(content: Content, table: RandomTable) -> Iterator[Field]:
    yield _name(table)
    yield flag("hidden", "Rolled in secret", table.hidden)
    rows = dict(enumerate(table.rows, 1))
    for face in range(1, MOST_ROWS + 1):
        yield text(f"rows.{face}", f"Row {face}", rows.get(face, ""), LONGEST_TEXT)


def _catastrophe(content: Content, row: Catastrophe) -> Iterator[Field]:
    yield _name(row)
    yield number("ticks", "Ticks", row.ticks, 1, 20)  # At 0, catastrophes could chain for ever.
    yield text("effect", "Effect: if you reword it, you apply it", row.effect, LONGEST_TEXT)


class Shelf(NamedTuple):
    title: str
    printed: Mapping[str, Any]
    form: Callable[[Content, Any], Iterator[Field]]
    new: Any
    """What a new entry starts as, if there can be one."""


SHELVES = {
    "weapons": Shelf("Weapons", WEAPONS, _weapon, Weapon("", 6)),
    "enemies": Shelf(
        "Enemies", TEMPLATES, _enemy, Template("", 4, 1, LIGHT, 1, ("machinegun",), "")
    ),
    "missions": Shelf("Missions", {}, _mission, Operation("")),
    "tables": Shelf("Tables", PRINTED_TABLES, _table, RandomTable("")),
    "catastrophes": Shelf("Catastrophes", PRINTED_CATASTROPHES, _catastrophe, None),
}
"""Each comes after those that it refers to."""


def own(content: Content, shelf: str) -> dict[str, Any]:
    entries: dict[str, Any] = getattr(content, shelf)
    return entries


def entries(content: Content, shelf: str) -> dict[str, Any]:
    """The GM's new ones first, and then the printed ones as they now stand."""
    printed, made = SHELVES[shelf].printed, own(content, shelf)
    return {key: each for key, each in made.items() if key not in printed} | {**printed, **made}


def key_for(name: str) -> str:
    return "_".join(re.findall(r"\w+", name.lower()))[:LONGEST_NAME]


def put(content: Content, shelf: str, key: str, values: Mapping[str, Any]) -> None:
    """Files the entry that a whole form describes. Raises `Flaw`."""
    kind, made = SHELVES[shelf], own(content, shelf)
    entry = replace(kind.new or kind.printed[key], **_attributes(values))
    _check(entry)
    made[key] = entry
    if entry == kind.printed.get(key):
        del made[key]
    if len(made.keys() - kind.printed.keys()) > MOST_OF_A_KIND:
        raise Flaw(f"there can be at most {MOST_OF_A_KIND} {shelf} of your own")


def _attributes(values: Mapping[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in values.items():
        match name.split("."):
            case ["rows", _]:
                found["rows"] = (*found.get("rows", ()), *filter(None, [value]))
            case ["enemies", enemy]:
                found["enemies"] = found.get("enemies", {}) | ({enemy: value} if value else {})
            case _ if name in _SPELLED:
                found[name] = _SPELLED[name][value]
            case _:
                found[name] = tuple(value) if isinstance(value, list) else value
    return found


def _check(entry: Any) -> None:
    match entry:
        case _ if not entry.name:
            raise Flaw("it needs a name")
        case RandomTable(name, rows) if len(rows) < 2:
            raise Flaw(f"{name} needs at least two rows")
        case Operation() if not MISSIONS[entry.kind].task:
            if entry.task or entry.dr or entry.stat != "usual":
                raise Flaw(f"{entry.name} is played as {MISSIONS[entry.kind].name}, with no task")
