"""A unit on the field, and its sheet. Numbers that the viewer may not know are not in the state."""

from collections.abc import Iterator

from blackbox.engine.table.actions import Viewer
from blackbox.engine.table.screen.faces import notes, section, stats
from blackbox.engine.table.view import Card, Face, Fact
from blackbox.engine.table.words import capitalised, counted, times_hit
from blackbox.games.breach import terms
from blackbox.games.breach.combat.aim import Attack, summary
from blackbox.games.breach.shelves.entries import effect_of, entry_of, name_of
from blackbox.games.breach.state import Campaign, Unit
from blackbox.games.breach.tables import (
    ABILITIES,
    ARCHETYPES,
    ATTRIBUTES,
    COVERS,
    HABITS,
    INTERRUPTIONS,
    OVERLAYS_IN_BRIEF,
)
from blackbox.games.breach.units import derived
from blackbox.games.breach.units.conditions import describe, meaning_of
from blackbox.games.breach.units.costs import price


def card(game: Campaign, viewer: Viewer, unit: Unit) -> Card:
    ready = game.acting(unit) or (game.phase == "downtime" and not unit.picked)
    played = unit.seat and unit.seat not in viewer.vacant
    return Card(
        unit.id,
        unit.name,
        "foe" if unit.foe else "ally" if unit.archetype else "neutral",
        "out" if not unit.active else "ready" if ready else "idle",
        mine=unit.seat == viewer.seat if played else viewer.gm,
        face=_face(game, viewer, unit),
    )


def _face(game: Campaign, viewer: Viewer, unit: Unit) -> Face:
    return Face(
        about=_about(viewer, unit),
        standing=_standing(game, unit),
        bars=tuple(_bars(game, unit)) if unit.known and unit.active else (),
        marks=tuple(_marks(game, unit)) if unit.active else (),
        hits=unit.hits if unit.active else 0,
        sections=(
            stats(_stats(game, unit) if unit.known else ()),
            section("Weapons", _weapons(game, unit)),
            section("Abilities", _abilities(game, unit) if unit.archetype else ()),
            section("In the suit" if unit.in_suit else "On foot", _numbers(game, unit)),
            notes(_notes(game, unit)),
        ),
    )


def _about(viewer: Viewer, unit: Unit) -> str:
    if unit.archetype:
        return f"{ARCHETYPES[unit.archetype].name} · {viewer.names.get(unit.seat, 'the GM')}"
    return f"{'Suit' if unit.in_suit else 'On foot'} · {times_hit(unit.hits)}"


def _standing(game: Campaign, unit: Unit) -> str:
    if not unit.active:
        return unit.status
    if game.phase == "downtime":
        return "acted" if unit.picked else "to act"
    if game.acting(unit):
        return "acting"
    if unit.id not in game.order or game.turn.unit not in game.order:
        return ""
    to_come = game.order[game.order.index(game.turn.unit) + 1 :]
    if unit.id not in to_come:
        return "acted"
    return "next" if unit is next(each for each in game.fighters if each.id in to_come) else ""


def _bars(game: Campaign, unit: Unit) -> Iterator[Fact]:
    def hp(label: str, in_suit: bool) -> Fact:
        body, key = (unit.numbers.suit, "suit_hp") if in_suit else (unit.numbers.person, "hp")
        most = derived.max_hp(game, unit, in_suit)
        return Fact(label, "", terms.NUMBERS[key], "good", body.hp, most, field=key)

    yield hp("HP", unit.in_suit)
    if unit.in_suit:
        name, most = derived.gauge_name(unit), derived.capacity(game, unit)
        yield Fact(name, "", terms.NUMBERS[name], "bad", unit.numbers.heat, most, field="heat")
    elif unit.suit and unit.id not in game.order:
        yield hp("Suit", in_suit=True)


def _marks(game: Campaign, unit: Unit) -> Iterator[Fact]:
    for each in unit.conditions:
        meaning = meaning_of(each) or "the GM judges it"
        yield Fact(describe(each), meaning=f"{capitalised(meaning)}.", tone="bad")
    if unit.overlay:
        yield Fact(unit.overlay, meaning=OVERLAYS_IN_BRIEF[unit.overlay], tone="note")
    elif derived.operators(game, unit):
        yield Fact("Linked", meaning=terms.LINKED, tone="good")
    if unit.id in game.order:
        if (cover := game.declared_cover(unit)) != "none":
            yield Fact(COVERS[cover], "", terms.COVERS[cover], "good")
        if unit.archetype and not unit.in_suit and any(each.in_suit for each in game.fighters):
            yield Fact("On foot", meaning=terms.ON_FOOT, tone="bad")
        if not unit.reaction:
            yield Fact("No Reaction", meaning="It comes back when this unit's turn starts.")
    elif unit.trained:
        yield Fact("Trained", meaning="+1 on saves.", tone="good")
    if (suit := unit.suit) and (unit.in_suit or unit.id not in game.order):
        if rows := [effect_of(game.content, "diagnostics", str(row)) for row in suit.malfunctions]:
            yield Fact(counted(len(rows), "malfunction"), "", f"{'; '.join(rows)}.", "bad")
        if parts := [_part(game, unit, part) for part in suit.disabled]:
            yield Fact(f"{len(parts)} Disabled", "", f"{', '.join(parts)}.", "bad")


def _part(game: Campaign, unit: Unit, key: str) -> str:
    return name_of(game.content, "weapons", key) if unit.suit and key in unit.suit.weapons else key


def _stats(game: Campaign, unit: Unit) -> Iterator[Fact]:
    for name in ATTRIBUTES:
        score = derived.attribute(game, unit, name)
        test = f"{unit.id}.test.{name}" if unit.archetype else ""
        yield Fact(name, f"+{score}", terms.ATTRIBUTES[name], offer=test, field=name)


def _weapons(game: Campaign, unit: Unit) -> Iterator[Fact]:
    """Those at hand, and then those of a suit that stands empty."""
    at_hand = unit.suit.weapons if unit.suit and unit.in_suit else unit.weapons
    spare = unit.suit.weapons if unit.suit and not unit.in_suit else ()
    for key in dict.fromkeys((*at_hand, *spare)):
        name, known = name_of(game.content, "weapons", key), key in game.content.weapons
        facts = summary(game, Attack(unit, key, [])) if known else ""
        how = f"d20 + {'REF' if key in unit.weapons and not unit.in_suit else 'SYN'}"
        meaning = " ".join(filter(None, (f"{how} against Defense.", facts and f"{facts}.")))
        disabled = unit.suit and key in unit.suit.disabled
        text = "Disabled" if disabled else facts.partition(", ")[0]
        yield Fact(name, text, meaning, offer=f"{unit.id}.attack.{key}")


def _abilities(game: Campaign, unit: Unit) -> Iterator[Fact]:
    pool = entry_of(game.content, "pools", unit.archetype)
    most = "" if pool.maximum is None else f" of {pool.maximum}"
    meaning = pool.text or "It pays for the abilities below."
    yield Fact(unit.pool_name, f"{unit.pool}{most}", meaning, field="pool")
    for key, meaning in terms.ABILITIES[unit.archetype].items():
        offer = "" if key in terms.ASKED_FOR else f"{unit.id}.{key}"
        yield Fact(ABILITIES[key], price(game, unit, key), meaning, offer=offer)
    for key in game.content.payloads if unit.archetype == "engineer" else ():
        name, cost = name_of(game.content, "payloads", key), price(game, unit, key, "payloads")
        yield Fact(name, cost, terms.PAYLOAD, offer=f"{unit.id}.payload.{key}")
    if label := INTERRUPTIONS.get(unit.archetype):
        yield Fact(label.removeprefix("When to ").capitalize(), HABITS[unit.habit], field="habit")


def _numbers(game: Campaign, unit: Unit) -> Iterator[Fact]:
    if unit.known:
        defense, key = derived.defense(game, unit, unit.in_suit), "suit_" if unit.in_suit else ""
        yield Fact("Defense", str(defense), terms.NUMBERS["Defense"], field=f"{key}defense")
        speed, move = str(derived.speed(game, unit)), f"{unit.id}.move"
        yield Fact("Move", speed, terms.NUMBERS["Move"], offer=move, field=f"{key}move")
    if unit.id in game.order and game.grid:
        yield Fact("Square", game.grid.squares[unit.id])
        cover = COVERS.get(game.grid.rulings.get(unit.id, ""), "As the map says")
        yield Fact("Cover", cover, terms.COVER_ON_A_MAP, field="cover")
    elif unit.id in game.order:
        yield Fact("Cover", COVERS[unit.cover], terms.COVER, field="cover")
    if unit.archetype:
        yield Fact("EP", str(unit.ep), terms.NUMBERS["EP"], field="ep")
    if unit.com_lost:
        yield Fact("COM lost", str(unit.com_lost), "Until the next downtime.", field="com_lost")


def _notes(game: Campaign, unit: Unit) -> Iterator[Fact]:
    if unit.archetype:
        yield Fact("Suit", unit.suit.name if unit.suit else "")
        for key in unit.sub_skills:
            yield Fact("Sub-Skill", effect_of(game.content, "sub_skills", key))
        yield Fact("Gear", unit.gear, field="gear")
