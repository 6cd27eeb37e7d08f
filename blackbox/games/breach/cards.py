"""A unit as a card and a sheet. Numbers that the viewer may not know are not in the state."""

from collections.abc import Iterator

from blackbox.engine.table.actions import Viewer
from blackbox.engine.table.view import Card, Meter
from blackbox.engine.table.words import counted
from blackbox.games.breach.faces import face
from blackbox.games.breach.shelves.entries import effect_of, entry_of, name_of
from blackbox.games.breach.state import Campaign, Unit
from blackbox.games.breach.tables import (
    ARCHETYPES,
    ATTRIBUTES,
    COVERS,
    HABITS,
    INTERRUPTIONS,
    LIMITER_RELEASE,
    OVERLAYS_IN_BRIEF,
)
from blackbox.games.breach.units import derived
from blackbox.games.breach.units.conditions import describe, explain

_FATES = {"out": "out of action", "dead": "dead", "wrecked": "wrecked"}


def card(game: Campaign, viewer: Viewer, unit: Unit) -> Card:
    ready = game.acting(unit) or (game.phase == "downtime" and not unit.picked)
    return Card(
        unit.id,
        unit.name,
        "foe" if unit.foe else "ally" if unit.archetype else "neutral",
        "out" if not unit.active else "ready" if ready else "idle",
        mine=unit.seat == viewer.seat
        if unit.seat and unit.seat not in viewer.vacant
        else viewer.gm,
        meters=tuple(_meters(game, unit)) if unit.known and unit.active else (),
        tags=tuple(_tags(game, viewer, unit)) if unit.active else (_FATES[unit.status],),
        sheet=tuple(_sheet(game, viewer, unit)),
        face=face(game, viewer, unit),
    )


def _meters(game: Campaign, unit: Unit) -> Iterator[Meter]:
    numbers = unit.numbers
    yield Meter("HP", value=unit.body.hp, limit=derived.max_hp(game, unit, unit.in_suit))
    if unit.in_suit:
        yield Meter(
            derived.gauge_name(unit), value=numbers.heat, limit=derived.capacity(game, unit)
        )
    elif unit.suit and unit.id not in game.order:
        yield Meter("Suit", value=numbers.suit.hp, limit=derived.max_hp(game, unit, in_suit=True))


def _tags(game: Campaign, viewer: Viewer, unit: Unit) -> Iterator[str]:
    """The most pressing first, as a card may have no room for all."""
    yield from map(describe, unit.conditions)
    if unit.overlay:
        yield unit.overlay
    elif derived.operators(game, unit):
        yield "linked"
    if unit.id in game.order:
        if (cover := game.declared_cover(unit)) != "none":
            yield COVERS[cover]
        if game.grid:
            yield f"on {game.grid.squares[unit.id]}"
        if not unit.in_suit and any(each.in_suit for each in game.fighters):
            yield "on foot"
        if unit.archetype:
            yield f"{unit.pool_name} {unit.pool}"
        if not unit.reaction:
            yield "no Reaction"
    else:
        yield from (ARCHETYPES[unit.archetype].name, viewer.names.get(unit.seat, "the GM"))
        yield f"{unit.ep} EP"
        if unit.trained:
            yield "trained"
    if unit.suit and (unit.in_suit or unit.id not in game.order):
        if count := len(unit.suit.malfunctions):
            yield counted(count, "malfunction")
        if count := len(unit.suit.disabled):
            yield f"{count} Disabled"


def _body(game: Campaign, unit: Unit, in_suit: bool) -> str:
    suit = unit.suit if in_suit else None
    body, facts = unit.numbers.suit if in_suit else unit.numbers.person, []
    if unit.known:
        facts += [f"HP {body.hp}/{derived.max_hp(game, unit, in_suit)}"]
        facts += [f"Defense {derived.defense(game, unit, in_suit)}"]
        facts += [f"Move {max(body.move + derived.shift(game, unit, 'move', in_suit), 0)}"]
        if in_suit:
            facts += [f"capacity {derived.capacity(game, unit)}"]
    weapons = {key: name_of(game.content, "weapons", key) for key in (suit or unit).weapons}
    disabled = suit.disabled if suit else []
    facts += [name for key, name in weapons.items() if key not in disabled]
    facts += [f"{weapons.get(part, part)} Disabled" for part in disabled]
    return f"{suit.name if suit else 'On foot'}: {', '.join(facts) or 'unarmed'}"


def _sheet(game: Campaign, viewer: Viewer, unit: Unit) -> Iterator[str]:
    if unit.known:
        yield "  ".join(f"{name} {derived.attribute(game, unit, name)}" for name in ATTRIBUTES)
    yield from map(explain, unit.conditions)
    if unit.suit:
        yield _body(game, unit, in_suit=True)
    if unit.archetype or not unit.suit:
        yield _body(game, unit, in_suit=False)
    if unit.overlay:
        brief = OVERLAYS_IN_BRIEF[unit.overlay]
        if unit.overlay == LIMITER_RELEASE:
            brief += " Ghost Movement passes through enemies."
        yield f"{unit.overlay}: {brief}"
    for row in unit.suit.malfunctions if unit.suit else ():
        yield effect_of(game.content, "diagnostics", str(row))
    if unit.archetype:
        pool = entry_of(game.content, "pools", unit.archetype)
        most = "" if pool.maximum is None else f" of {pool.maximum}"
        yield f"{unit.ep} EP. {unit.pool_name} {unit.pool}{most}. {pool.text}".strip()
        if label := INTERRUPTIONS.get(unit.archetype):
            yield f"{label}: {HABITS[unit.habit]}. Change it under More."
        if unit.com_lost:
            yield f"{unit.com_lost} COM lost until the next downtime"
        if unit.trained:
            yield "Trained: +1 on saves"
        yield from (effect_of(game.content, "sub_skills", key) for key in unit.sub_skills)
        yield from filter(None, [unit.gear])
        if unit.id in game.order:
            player = viewer.names.get(unit.seat, "the GM")
            yield f"{ARCHETYPES[unit.archetype].name}, played by {player}"
