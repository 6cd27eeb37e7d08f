"""What the acting unit can point at on a map: where it reaches, and what an area would catch."""

from collections.abc import Iterator
from itertools import groupby
from math import inf

from blackbox.engine.table.actions import Viewer
from blackbox.engine.table.map import Aim, Band, Survey, Surveyed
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
        yield _move(field, unit, "", "Move to", squares, drag=True)
    for unit in game.fighters:
        if not (game.acting(unit) and viewer.runs(unit.seat)):
            continue
        # The GM who drags a player's unit is putting it somewhere, and spends none of its Move.
        drag = not unit.seat or viewer.holds(unit.seat)
        left = squares_left(game, unit)
        yield _move(field, unit, f"{unit.id}.move", "Move to", left, drag)
        if can_boost(game, unit):
            further = left + OVERCLOCK_SQUARES
            yield _move(field, unit, f"{unit.id}.overclock_move", "Overclock to", further)
        for key, weapon in arms(game, unit).items():
            if weapon.area:
                most, foes = (weapon.range or inf) + weapon.radius, game.opponents(unit)
                near = tuple(each.id for each in foes if field.distance(unit, each) <= most)
                offer, hint = f"{unit.id}.attack.{key}", "Press a square to see whom it catches."
                yield Aim(offer, unit.id, "Fire at", hint, area=True, near=near)


def _move(
    field: Battlefield, unit: Unit, offer: str, verb: str, most: int, drag: bool = False
) -> Aim:
    reach, bands = field.reach(unit, most), []
    for steps, squares in groupby(reach, reach.__getitem__):
        bleeds = unit.overlay == LIMITER_RELEASE and bleeds_from(unit, steps)
        note = counted(steps, "square") + (", with a Hemorrhage save" if bleeds else "")
        bands.append(Band(note, tuple(square.name for square in squares), bleeds))
    return Aim(offer, unit.id, verb, f"Drag {unit.name} to a lit square.", tuple(bands), drag)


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
