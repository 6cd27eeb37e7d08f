"""A unit on the field, and its sheet. An enemy's numbers are not in a player's state (MB-32)."""

from collections.abc import Iterator
from functools import lru_cache

from blackbox.engine.table.actions import Viewer
from blackbox.engine.table.screen.faces import notes, section, stats
from blackbox.engine.table.view import Card, Face, Fact, Tone
from blackbox.engine.table.words import capitalised, counted, times_hit
from blackbox.games.mecha_borg import reference, terms
from blackbox.games.mecha_borg.mission.rounds import COUNTDOWNS
from blackbox.games.mecha_borg.points import ListPoint
from blackbox.games.mecha_borg.state import Condition, Enemy, Pilot, Squad, Unit
from blackbox.games.mecha_borg.tables import ARCHETYPES, ARMOUR, GEAR, LIMBS, Weapon
from blackbox.games.mecha_borg.units.conditions import TRAITS, can_act, ineffective, strain

_FATES = {"extracted": "out", "bailed": "bailed out", "dead": "dead"}


def card(game: Squad, viewer: Viewer, unit: Unit) -> Card:
    return Card(
        unit.id,
        unit.name,
        "foe" if isinstance(unit, Enemy) else "ally" if isinstance(unit, Pilot) else "neutral",
        "out" if not unit.active else "ready" if can_act(game, unit) else "idle",
        mine=unit.seat == viewer.seat if isinstance(unit, Pilot) and unit.seat else viewer.gm,
        face=_face(game, viewer, unit),
    )


@ListPoint
def remarks(game: Squad, viewer: Viewer, unit: Unit) -> tuple[str, ...]:
    """What house rules add to a sheet."""
    return ()


def _face(game: Squad, viewer: Viewer, unit: Unit) -> Face:
    known = viewer.gm or not isinstance(unit, Enemy)
    return Face(
        about=_about(viewer, unit),
        standing=_standing(game, unit),
        bars=tuple(_bars(game, unit)) if known and unit.active else (),
        marks=tuple(_marks(game, unit)) if unit.active else (),
        hits=unit.hits if isinstance(unit, Enemy) and unit.active else 0,
        sections=(
            stats(_stats(unit) if known else ()),
            section("Weapons", _weapons(unit)),
            section("Kit", _kit(unit)),
            notes(_story(game, viewer, unit)),
        ),
    )


def _about(viewer: Viewer, unit: Unit) -> str:
    if isinstance(unit, Enemy):
        return f"{ARMOUR[unit.armour].name.capitalize()} · {times_hit(unit.hits)}"
    if isinstance(unit, Pilot):
        return f"{ARCHETYPES[unit.archetype].name} · {viewer.names.get(unit.seat, 'the GM')}"
    return ""


def _standing(game: Squad, unit: Unit) -> str:
    if not unit.active:
        wreck = unit.status == "dead" and not isinstance(unit, Pilot)
        return "destroyed" if wreck else _FATES[unit.status]
    if can_act(game, unit):
        return "to act"
    return "acted" if unit.acted and game.phase == "mission" else ""


def _bars(game: Squad, unit: Unit) -> Iterator[Fact]:
    vitals = unit.vitals
    yield Fact("HP", "", terms.HP, "good", vitals.hp, vitals.max_hp, field="hp")
    if isinstance(unit, Pilot) and game.phase == "mission":
        limit = max(vitals.stats["TOU"], 1)
        yield Fact("Stress", "", terms.STRESS, "bad", unit.stress, limit, field="stress")


def _marks(game: Squad, unit: Unit) -> Iterator[Fact]:
    for each in game.countdowns:
        if each.pilot == unit.id:
            label = f"{COUNTDOWNS[each.kind].label.capitalize()}: {_left(game, each.due)}"
            yield Fact(label, meaning=terms.COUNTDOWNS[each.kind], tone="bad")
    if isinstance(unit, Pilot) and game.phase == "mission":
        if ineffective(unit):
            yield Fact("Combat Ineffective", meaning=terms.INEFFECTIVE, tone="bad")
        elif unit.crisis:
            yield Fact(unit.crisis.title(), meaning=terms.CRISES[unit.crisis], tone="bad")
        elif strain(unit) >= 0:
            yield Fact(f"Stressed -{min(strain(unit) + 1, 2)}", meaning=terms.STRESS, tone="bad")
    yield from (_condition(game, unit, each) for each in unit.conditions)
    if game.mission.box == unit.id:
        yield Fact("Black box", meaning="It drops where they fall.", tone="note")


def _left(game: Squad, last_round: int) -> str:
    rounds = last_round - game.round
    return counted(rounds + 1, "round") if rounds > 0 else "this round"


def _condition(game: Squad, unit: Unit, condition: Condition) -> Fact:
    trait = TRAITS[condition.kind]
    weapon = unit.weapon(condition.weapon).name if condition.weapon and not trait.skips else ""
    label = f"{weapon} {trait.label}".strip()
    if condition.amount > 1:
        label += f" x{condition.amount}"
    if condition.starts > game.round:
        label += ": next round"
    elif condition.ends is not None:
        label += f": {_left(game, condition.ends)}"
    tone: Tone = "good" if trait.roll > 0 or trait.advantage else "bad"
    return Fact(capitalised(label), meaning=terms.CONDITIONS[condition.kind], tone=tone)


def _stats(unit: Unit) -> Iterator[Fact]:
    for stat, value in unit.vitals.stats.items():
        test = f"{unit.id}.test.{stat}" if isinstance(unit, Pilot) else ""
        yield Fact(stat, f"{value:+}", terms.STATS[stat], offer=test, field=stat)


def _weapons(unit: Unit) -> Iterator[Fact]:
    limbs = LIMBS if isinstance(unit, Pilot | Enemy) else ()
    for key in dict.fromkeys((*unit.weapons, *limbs)):
        yield _weapon(unit.weapon(key), f"{unit.id}.attack.{key}")


@lru_cache(maxsize=1024)
def _weapon(weapon: Weapon, attack: str) -> Fact:
    """Every seat's view lists every unit's weapons, and they seldom change."""
    reach = "close" if weapon.melee or weapon.close else "any range"
    meaning = f"d20 + {weapon.stat} to hit, for d{weapon.die} damage less armour."
    if traits := reference.traits_of(weapon):
        meaning += f" {capitalised(traits)}."
    return Fact(weapon.label, f"d{weapon.die} · {reach}", meaning, offer=attack)


def _kit(unit: Unit) -> Iterator[Fact]:
    armour = ARMOUR[unit.armour]
    if armour.die:
        meaning = reference.armour_in_brief(armour)
        yield Fact(armour.name.capitalize(), f"-d{armour.die}", meaning)
    for key in unit.gear:
        yield Fact(GEAR[key].capitalize(), *terms.GEAR[key])


def _story(game: Squad, viewer: Viewer, unit: Unit) -> Iterator[Fact]:
    if isinstance(unit, Enemy) and viewer.gm:
        yield Fact("Name", unit.name, field="name")
        yield Fact("Tactics", game.content.all_enemies[unit.template].tactics)
    if isinstance(unit, Pilot):
        yield Fact("Mecha", ARCHETYPES[unit.archetype].mecha.capitalize())
        yield Fact("On the hull", unit.hull, field="hull")
        yield Fact("Fault", unit.fault, field="fault")
        yield Fact("History", unit.history)
    yield from (Fact("", line) for line in remarks(game, viewer, unit))
