"""A unit on the field and its sheet, a zone's terrain, and what each of their words means."""

from collections.abc import Iterator

from blackbox.engine.table.actions import Viewer
from blackbox.engine.table.screen.faces import notes, section, stats
from blackbox.engine.table.view import Card, Face, Fact
from blackbox.games.skirmish.activations import is_on_trial
from blackbox.games.skirmish.odds import bonus, working
from blackbox.games.skirmish.state import Battle, Unit, Zone
from blackbox.games.skirmish.tables import (
    ATTRIBUTES,
    COVERS,
    GEAR,
    KEYWORDS,
    PROFILES,
    ROUTINE,
    STRESS,
    Cover,
)

_MEANINGS = {
    "pilot": "Attack, defence, suppression and salvage.",
    "thruster": "Moving, and getting clear of a Colony Drop.",
    "nerve": "Checked after every action. Each failure is a step of Stress.",
    "stress": "Each step is a lasting -1 on every roll, down to -4.",
    "hull": "One hit damages, and a second destroys. An Ace's hit, or one in MELEE, is enough.",
    "ace": "Its hits destroy. It rerolls one failed check a turn, and has +1 PILOT against the "
    "Mass-Produced. It is a priority target.",
    "mass_produced": "-1 on every roll against an Ace.",
    "cannon_fodder": "NERVE 0 (a Ball, 1), at half the cost.",
    "experimental": "In IGLOO mode it rolls 2d6 as it activates: 2 explodes, 3 or 4 malfunctions.",
    "leader": "Once a turn, it gives an ally in its zone a second try at a forced NERVE check.",
    "newtype": "+1 PILOT with a Psycommu.",
    "psycommu": "It cancels Minovsky Interference, and gives a Newtype +1 PILOT.",
    "heavy_weapons": "+2 to attack or suppress, and -1 to Move. After a move it must Set Up.",
    "long_range": "+2 to attacks from an ARTILLERY zone.",
    "melee": "A hit destroys when both units are in this zone.",
    "combat": "A first hit damages.",
    "artillery": "-1 PILOT, and +2 to Long-Range attacks.",
    "none": "Whatever cover its zone has, this unit has none.",
    "light": "+1 defence.",
    "heavy": "+2 defence, and -1 attack.",
    "exposed": "-1 defence and NERVE.",
}
_ACTIONS = {
    "attack": ("Attack", "PILOT against PILOT", "The loser is hit. The defender wins a tie."),
    "suppress": ("Suppress", "PILOT 8+", "It forces a NERVE check at -1. Failure forces yours."),
    "move": ("Move", "THRUSTER", "8+ for one zone, 10+ for two, and 12+ for three."),
    "task": ("Task", "for the objective", "A check that you agree on. It is the unit's action."),
}


def card(game: Battle, viewer: Viewer, unit: Unit, ready: bool) -> Card:
    own = viewer.seat if viewer.playing else "federation"
    return Card(
        unit.id,
        unit.name,
        "ally" if unit.side == own else "foe",
        "ready" if ready else "idle" if unit.active else "out",
        mine=viewer.holds(unit.side),
        face=_face(game, unit, ready),
    )


def _face(game: Battle, unit: Unit, ready: bool) -> Face:
    suit = PROFILES[unit.profile].suit if unit.profile in PROFILES else ""
    ratings = " ".join(f"{each[0].upper()}{unit.rating(each)}" for each in ATTRIBUTES)
    fighting = game.phase == "battle" and unit.active
    return Face(
        about=" · ".join(filter(None, (ratings, suit if suit not in unit.name else ""))),
        standing=_standing(game, unit, ready),
        bars=tuple(_bars(unit)) if unit.active else (),
        marks=tuple(_marks(game, unit)) if unit.active else (),
        sections=(
            stats(_stats(unit)),
            section("Actions", _actions(unit) if fighting else ()),
            section("Kit", _kit(unit, fighting)),
            notes(_notes(game, unit)),
        ),
    )


def terrain(zone: Zone) -> Iterator[Fact]:
    yield Fact(zone.band.upper(), meaning=_MEANINGS[zone.band])
    if zone.cover != "none":
        yield _cover(zone.cover)
    if zone.debris:
        yield Fact("Debris", meaning="-1 THRUSTER.", tone="bad")


def _cover(cover: Cover) -> Fact:
    sheltered = cover in ("light", "heavy")
    return Fact(COVERS[cover], meaning=_MEANINGS[cover], tone="good" if sheltered else "bad")


def _standing(game: Battle, unit: Unit, ready: bool) -> str:
    if not unit.active:
        return "wreck" if unit.status == "destroyed" else unit.status
    return "to act" if ready else "acted" if unit.activated and game.phase == "battle" else ""


def _bars(unit: Unit) -> Iterator[Fact]:
    yield Fact("Hull", "", _MEANINGS["hull"], "good", 2 - unit.damaged, 2, field="damaged")
    most = len(STRESS) - 1
    yield Fact("Stress", "", _MEANINGS["stress"], "bad", unit.stress, most, field="stress")


def _marks(game: Battle, unit: Unit) -> Iterator[Fact]:
    fighting = game.phase == "battle"
    for applies, label, meaning in (
        (unit.damaged, "Damaged", "-1 on every roll, and the next hit destroys it."),
        (unit.stress, STRESS[unit.stress], f"-{unit.stress} on every roll, for good."),
        (fighting and unit.malfunction, "Malfunction: this turn", "-2 on every roll."),
        (fighting and unit.malfunction_due, "Malfunction: next turn", "-2 on every roll."),
        (fighting and not unit.can_fight, "Not set up", "It must Set Up before it can fire."),
        (is_on_trial(game, unit), "Experimental", _MEANINGS["experimental"]),
    ):
        if applies:
            yield Fact(label, meaning=meaning, tone="bad")
    if unit.modifier:
        meaning = f"Agreed by the players, on {unit.modifier_on} rolls."
        yield Fact(f"Ad hoc {unit.modifier:+}", meaning=meaning, tone="note")
    if unit.cover != "zone":
        yield _cover(unit.cover)
    for applies, key in ((unit.ace, "ace"), (unit.leader, "leader")):
        if applies:
            yield Fact(key.title(), meaning=_MEANINGS[key], tone="good")


def _stats(unit: Unit) -> Iterator[Fact]:
    for each in ATTRIBUTES:
        test = f"{unit.id}.test.{each}"
        yield Fact(each.upper(), f"+{unit.rating(each)}", _MEANINGS[each], offer=test, field=each)


def _actions(unit: Unit) -> Iterator[Fact]:
    return (Fact(*words, offer=f"{unit.id}.{id}") for id, words in _ACTIONS.items())


def _kit(unit: Unit, fighting: bool) -> Iterator[Fact]:
    yield from (Fact(GEAR[each], meaning=_MEANINGS[each]) for each in unit.gear)
    for each in unit.keywords:
        if each != "ace":
            yield Fact(KEYWORDS[each], meaning=_MEANINGS[each])
    if unit.newtype:
        yield Fact("Newtype", meaning=_MEANINGS["newtype"])
    for has, key, used in (
        (unit.ace, "ace", unit.ace_rerolled),
        (unit.leader, "leader", unit.leader_rerolled),
    ):
        if has and fighting:
            label, state = f"{key.title()}'s reroll", "used" if used else "ready"
            yield Fact(label, state, _MEANINGS[key], field=f"{key}_rerolled")


def _notes(game: Battle, unit: Unit) -> Iterator[Fact]:
    yield Fact("Side", game.sides[unit.side].name)
    if unit.burnout:
        yield Fact("Burnout", f"{unit.burnout} PILOT", field="burnout")
    if not unit.active:
        yield Fact("Fate", unit.fate.capitalize())
    elif game.phase == "battle":
        yield Fact("NERVE check", working(bonus(game, unit, "nerve"), ROUTINE))
