"""What the acting unit can point at on a map: where it reaches, and what an area would catch."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from math import inf

from blackbox.engine.table.actions import Viewer
from blackbox.engine.table.map import Aim, Band, Square, Survey, Surveyed
from blackbox.engine.table.words import counted
from blackbox.games.breach.combat.aim import Attack, objection
from blackbox.games.breach.combat.movement import OVERCLOCK_SQUARES, can_boost
from blackbox.games.breach.map.facts import Battlefield, battlefield, read_square
from blackbox.games.breach.state import Campaign, Unit
from blackbox.games.breach.tables import LIMITER_RELEASE
from blackbox.games.breach.units.costs import refuse
from blackbox.games.breach.units.derived import arms, squares_left
from blackbox.games.breach.units.harm import bleeds_from


def aims(game: Campaign, viewer: Viewer) -> Iterator[Aim]:
    if not (field := battlefield(game)):
        return
    for id, squares in game.turn.given.items():
        unit = game.units[id]
        reach = _bands(unit, field.reach(unit, squares))
        yield Aim("", id, "Move to", _drag_hint(unit), reach, drag=True)
    for unit in game.fighters:
        if game.acting(unit) and viewer.runs(unit.seat):
            # The GM who drags a player's unit is only placing it, and spends none of its Move.
            yield from _moves(field, unit, drag=not unit.seat or viewer.holds(unit.seat))
            yield from _areas(field, unit)


def _moves(field: Battlefield, unit: Unit, drag: bool) -> Iterator[Aim]:
    left, hint = squares_left(field.game, unit), _drag_hint(unit)
    steps = field.reach(unit, left + OVERCLOCK_SQUARES)
    within = {square: count for square, count in steps.items() if count <= left}
    yield Aim(f"{unit.id}.move", unit.id, "Move to", hint, _bands(unit, within), drag)
    if can_boost(field.game, unit):
        yield Aim(f"{unit.id}.overclock_move", unit.id, "Overclock to", hint, _bands(unit, steps))


def _drag_hint(unit: Unit) -> str:
    return f"Drag {unit.name} to a lit square."


def _bands(unit: Unit, reach: Mapping[Square, int]) -> tuple[Band, ...]:
    bands = []
    for steps, squares in groupby(reach, reach.__getitem__):
        bleeds = unit.overlay == LIMITER_RELEASE and bleeds_from(unit, steps)
        note = counted(steps, "square") + (", with a Hemorrhage save" if bleeds else "")
        bands.append(Band(note, tuple(square.name for square in squares), bleeds))
    return tuple(bands)


def _areas(field: Battlefield, unit: Unit) -> Iterator[Aim]:
    foes, hint = field.game.opponents(unit), "Press a square to see whom it catches."
    for key, weapon in arms(field.game, unit).items():
        if weapon.area:
            most = (weapon.range or inf) + weapon.radius
            near = tuple(each.id for each in foes if field.distance(unit, each) <= most)
            yield Aim(f"{unit.id}.attack.{key}", unit.id, "Fire at", hint, area=True, near=near)


def survey(game: Campaign, viewer: Viewer, question: Survey) -> Surveyed:
    field = battlefield(game)
    aim = next((each for each in aims(game, viewer) if each.offer == question.offer), None)
    if not (field and aim and aim.area):
        refuse("That is not an area that you can aim now")
    attack = Attack(game.units[aim.unit], aim.offer.removeprefix(f"{aim.unit}.attack."), [])
    attack.centre_on(field, centre := read_square(field.grid, question.square))
    why = objection(game, attack)
    return Surveyed(
        why or f"Catches {', '.join(each.name for each in attack.targets)}",
        tuple(each.name for each in field.terrain.blast(centre, attack.weapon(game).radius)),
        () if why else tuple(each.id for each in attack.targets),
        barred=bool(why),
    )
