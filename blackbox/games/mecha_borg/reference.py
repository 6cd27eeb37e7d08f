"""Pages to look up, so that choosing kit, enemies or a mission needs no rulebook."""

from collections.abc import Iterator

from blackbox.engine.table.view import Page
from blackbox.games.mecha_borg.content import Content
from blackbox.games.mecha_borg.flavour import COMPLICATION_EFFECTS, GM_CALLS
from blackbox.games.mecha_borg.tables import (
    ARMOUR,
    COMPLICATIONS,
    MISSIONS,
    WEAPONS,
    Armour,
    Assignment,
    Template,
    Weapon,
)

_GEAR = (
    "A shield is +2 on Defence until a fumble destroys it, but not with a two-handed weapon in "
    "hand. Enhanced thrusters reroll a failed AGI test, once a combat. A psychic matrix array "
    "ignores sensor interference, glitches and particle pulses."
)


def traits_of(weapon: Weapon) -> str:
    properties = {
        "own zone only": weapon.close,
        "two-handed": weapon.two_handed,
        "never breaks": weapon.reliable,
        "ignores light armour": weapon.cuts_light,
        "costs the next action": weapon.slow,
        "+1 Stress": weapon.psychic,
        "cannot change zones": weapon.mounted,
    }
    return ", ".join(words for words, holds in properties.items() if holds)


def weapon_in_brief(weapon: Weapon) -> str:
    notes = traits_of(weapon)
    return f"{weapon.name} d{weapon.die}" + (f" ({notes})" if notes else "")


def _weapons(*, melee: bool) -> str:
    return "; ".join(weapon_in_brief(each) for each in WEAPONS.values() if each.melee == melee)


def armour_in_brief(armour: Armour) -> str:
    weight = f", and is +{armour.defence_dr} DR on Defence and +{armour.agility_dr} on other AGI"
    protection = f"{armour.name.capitalize()} takes off d{armour.die}"
    return f"{protection}{weight}." if armour.agility_dr else f"{protection}."


def enemy_in_brief(content: Content, kind: Template) -> str:
    arms = ", ".join(weapon_in_brief(content.all_weapons[weapon]) for weapon in kind.weapons)
    core = " Each time it is damaged it is +1 DR to hit, up to +3." if kind.learns else ""
    return (
        f"{kind.name}: d{kind.hp_die}+{kind.hp_bonus} HP, stats {kind.stat:+}, "
        f"{ARMOUR[kind.armour].name}, {arms or 'no weapon'}. {kind.tactics}{core}"
    )


def orders(mission: Assignment) -> str:
    task = mission.task
    test = f" {task.label}: {task.stat} DR {task.dr}." if task else ""
    return f"{mission.name}. {mission.goal}.{test} To win, {mission.to_win}."


def _complications() -> Iterator[str]:
    for key, name in COMPLICATIONS.items():
        yield f"{name}: {COMPLICATION_EFFECTS.get(key, 'story only, for you to reveal')}."


KIT = Page(
    "Weapons, armour and gear",
    (
        f"Ranged, with PRE, at any zone: {_weapons(melee=False)}.",
        f"Melee, with STR, in the same zone: {_weapons(melee=True)}.",
        " ".join(armour_in_brief(armour) for armour in ARMOUR if armour.die),
        _GEAR,
    ),
)


def for_the_gm(content: Content) -> Iterator[Page]:
    enemies = (enemy_in_brief(content, kind) for kind in content.all_enemies.values())
    yield Page("Missions", (*map(orders, MISSIONS.values()), " ".join(_complications())))
    yield Page("Enemies", tuple(enemies))
    yield Page("The GM's calls", GM_CALLS)
