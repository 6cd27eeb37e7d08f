"""What a unit in an encounter is offered (TB-13), and the facts that its player declares (TB-1)."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from blackbox.engine.table.actions import Action, action
from blackbox.engine.table.fields import Field, Option, flag, number, options, pick, picks, text
from blackbox.engine.table.view import Place
from blackbox.games.breach.combat import attacks, encounter, movement
from blackbox.games.breach.combat.abilities import ability_actions
from blackbox.games.breach.combat.aim import (
    CALLED_SHOT,
    MOST_FUNNELS,
    Attack,
    beyond_range,
    out_of_reach,
    summary,
    unready,
)
from blackbox.games.breach.combat.overlays import overlay_actions
from blackbox.games.breach.map.editing import square_field
from blackbox.games.breach.map.facts import Battlefield, battlefield, read_square
from blackbox.games.breach.state import Campaign, CampaignTable, ConditionKind, Unit
from blackbox.games.breach.tables import COVERS, LIMITER_RELEASE, PARTS, PSYCHO_FRAME
from blackbox.games.breach.units import heat
from blackbox.games.breach.units.costs import call_off, lacks, price, refuse, use
from blackbox.games.breach.units.derived import arms, operators, squares_left
from blackbox.games.breach.units.harm import SAFE_SQUARES
from blackbox.games.breach.units.strain import cannot_overclock

_BOOST = f"+{movement.OVERCLOCK_SQUARES} squares; risks a malfunction"


def fire(
    table: CampaignTable,
    unit: Unit,
    weapon: str = "",
    target: str | list[str] = "",
    cover: str = "same",
    square: str | None = None,
    **declared: Any,
) -> None:
    game, ids = table.state, [target] if isinstance(target, str) else target
    attack = Attack(unit, weapon, [each for each in game.fighters if each.id in ids], **declared)
    if field := battlefield(game):
        attack.ruled = "" if cover == "same" else cover
        if square is not None:
            attack.centre_on(field, read_square(field.grid, square))
        elif attack.weapon(game).area and isinstance(target, str):
            attack.centre_on(field, field.at(attack.targets[0]))
    elif cover != "same":
        for each in attack.targets:
            each.cover = cover
    attacks.declare(table, attack)


def improvise(table: CampaignTable, unit: Unit, part: str, what: str) -> None:
    """Anything that the rules do not list. A Reaction needs the GM's leave."""
    game = table.state
    if why := lacks(game, unit, part):
        refuse(why)
    mover = game.units[game.turn.unit]
    ghost = mover.overlay == LIMITER_RELEASE and mover.foe != unit.foe  # TB-39
    if part == "reaction" and (unit.seat or ghost):
        among = Option("yes", "Allow it"), Option("no", "Not now")
        question = f"{unit.name} wants to react{f': {what}' if what else ''}."
        if ghost:
            question += f" Ghost Movement: nobody can react to {mover.name}'s movement."
        allowed = table.choose("react", question, among, default="yes", unit=unit.id) == "yes"
        call_off(table, "" if allowed else "The GM does not allow that Reaction")
    use(game, unit, part)
    table.tell(f"{unit.name} spends the {PARTS[part]}{f': {what}' if what else ''}")


def unit_actions(game: Campaign, unit: Unit, gm: bool) -> Iterator[Action]:
    if acting := game.acting(unit):
        shots = list(_attacks(game, unit, gm))
        yield from shots
        armed = any(shot.offer.place == "first" for shot in shots)
        # On a map, with an Action left and nobody to spend it on, the obvious thing is to move.
        able = game.turn.action and squares_left(game, unit) and game.opponents(unit)
        closing = bool(game.grid and able and not armed)
        yield from _moves(game, unit, closing)
        yield from _vents(game, unit)
        if unit.archetype and unit.in_suit:
            yield from overlay_actions(game, unit, gm)
    yield from ability_actions(game, unit)
    if acting:
        place: Place = "bar" if armed or closing else "first"
        yield action("end_turn", "End turn", encounter.next_turn, unit=unit.id, place=place)
    parts = options(PARTS if acting else {"reaction": PARTS["reaction"]})
    fields = text("what", "What", longest=120), pick("part", "It takes", parts, parts[0].id)
    label = "Do something else" if acting else "React"
    yield action("improvise", label, improvise, *fields, of=unit, place="menu")


def _bearing(game: Campaign, unit: Unit, target: Unit) -> str:
    if field := battlefield(game):
        return field.bearing(unit, target)
    return "" if target.cover == "none" else COVERS[target.cover]


def _targets(game: Campaign, attack: Attack, units: list[Unit]) -> list[Option]:
    def odds(target: Unit) -> int | None:
        return None if out_of_reach(game, attack, target) else attack.odds(game, target)

    def legal(target: Unit) -> bool:
        shot = Attack(attack.unit, attack.key, [target])
        return not (beyond_range(game, shot) or out_of_reach(game, shot, target))

    return [
        Option(each.id, each.name, _bearing(game, attack.unit, each), odds(each), each.id)
        for each in (filter(legal, units) if game.grid else units)
    ]


def _aim(game: Campaign, attack: Attack, foes: list[Unit], everybody: list[Unit]) -> Field:
    if not attack.weapon(game).area:
        sums = f"d20 {attack.bonus(game)}, against Defense"
        return pick("target", "At whom", _targets(game, attack, foes or everybody), note=sums)
    if game.grid:
        return square_field("Centre")
    return picks("target", "Who is in the area", _targets(game, attack, everybody))


def _attacks(game: Campaign, unit: Unit, gm: bool) -> Iterator[Action]:
    """A weapon and a target are two clicks, with cover as it stands. The rest is one form."""
    foes, weapons = game.opponents(unit), arms(game, unit)
    everybody = [*foes, *game.allies(unit)]
    if not everybody:
        return
    offer = partial(action, of=unit)
    usable: list[Option] = []
    armed, declaring = False, gm or not game.grid
    for key, weapon in weapons.items():
        attack = Attack(unit, key, [])
        barred, name, note = unready(game, attack), attack.weapon_name(game), summary(game, attack)
        place: Place = "menu" if barred or not foes else "bar"
        usable += [] if barred else [Option(key, name, note)]
        aim = _aim(game, attack, foes, everybody)
        if not (barred or weapon.area or aim.options):
            place, barred = "menu", f"Nobody is in sight and in range of the {name}"
        elif place == "bar" and not armed:
            place, armed = "first", True
        run = partial(fire, weapon=key)
        yield offer(f"attack.{key}", name, run, aim, place=place, note=note, barred=barred)
    whom = [Option(each.id, each.name, _bearing(game, unit, each)) for each in everybody]
    target = pick("target", "Target", whom, whom[0].id)
    area = declaring and any(weapons[each.id].area for each in usable)
    if usable:
        yield offer(
            "attack",
            "Declare an attack",
            fire,
            pick("weapon", "Weapon", usable, usable[0].id),
            picks("target", "Target, or who is in the area", whom) if area else target,
            *_declarations(game, unit, declaring),
            place="bar" if foes and (armed or declaring) else "menu",
            note="cover, range and more" if declaring else "Called Shot and more",
        )
    if unit.overlay == PSYCHO_FRAME:
        barred, each = lacks(game, unit, "action"), game.content.campaign.funnel_cost
        yield offer(
            "funnels",
            "Remote Funnels",
            fire,
            target,
            number("funnels", "Funnels: a d10 for each pair", MOST_FUNNELS, 1, MOST_FUNNELS),
            *_declarations(game, unit, declaring),
            place="menu" if barred else "bar",
            note=f"up to 3d10, Gauge {each} a funnel" if each else "up to 3d10",
            barred=barred,
        )


def _declarations(game: Campaign, unit: Unit, declaring: bool) -> Iterator[Field]:
    """The fields for range and cover. A map works those out, and only the GM overrules it."""
    if not game.grid:
        yield pick("cover", "Its cover", options({"same": "As it stands", **COVERS}), "same")
        yield number("distance", "Distance in squares (0: in range)", 0, 0, 999)
        yield flag("sight", "Line of sight", True, "off if you cannot see it")
        if operators(game, unit):
            yield flag("spotted", "A linked unit sees it", note="Omni-Radar")
    elif declaring:
        yield pick("cover", "Its cover", options({"same": "As the map says", **COVERS}), "same")
        yield number("distance", "Distance in squares (0: as the map says)", 0, 0, 999)
    if any(each.in_suit for each in game.fighters if each is not unit):
        yield flag("called", "Called Shot", note=f"{CALLED_SHOT} to hit; disables a part")
    if not cannot_overclock(game, unit):
        yield flag("overclock", "Overclock", note="+1d10 damage; risks a malfunction")
    if unit.archetype == "ace_pilot":
        cost = price(game, unit, "guaranteed_critical")
        yield flag("critical", "Guaranteed critical", note=cost)


def _declared_move(game: Campaign, unit: Unit) -> Action:
    left = squares_left(game, unit)
    can_boost, boost = movement.can_boost(game, unit), movement.OVERCLOCK_SQUARES
    safe = SAFE_SQUARES - unit.moved if unit.overlay == LIMITER_RELEASE else 0
    usual = min(left, safe) if safe > 0 else left
    return action(
        "move",
        "Move",
        movement.move,
        number("squares", "Squares", max(usual, 1), 1, max(left + boost if can_boost else left, 1)),
        pick("cover", "Ending in", options(COVERS), "none"),
        *([flag("overclocked", "Overclock", note=_BOOST)] if can_boost else []),
        of=unit,
        place="bar" if left else "menu",
        note=f"{left} left, {safe} without Hemorrhage" if usual < left else f"{left} left",
        barred="" if left or can_boost else f"{unit.name}'s Move is spent",
    )


def _walks(field: Battlefield, unit: Unit, first: bool) -> Iterator[Action]:
    offer, left = partial(action, of=unit), squares_left(field.game, unit)
    run, to = partial(movement.walk, field=field), square_field("To")
    barred = "" if left else f"{unit.name}'s Move is spent"
    place: Place = "first" if first else "bar" if left else "menu"
    yield offer("move", "Move", run, to, place=place, note=f"{left} left", barred=barred)
    if movement.can_boost(field.game, unit):
        run = partial(run, overclocked=True)
        yield offer("overclock_move", "Overclock and move", run, to, place="menu", note=_BOOST)


def _moves(game: Campaign, unit: Unit, first: bool) -> Iterator[Action]:
    offer, field = partial(action, of=unit), battlefield(game)
    yield from _walks(field, unit, first) if field else [_declared_move(game, unit)]
    if unit.has(ConditionKind.PRONE):
        barred = movement.lacks_whole_move(game, unit)
        yield offer("stand", "Stand up", movement.stand, note="the Move", barred=barred)
    if unit.archetype and unit.suit and unit.numbers.suit.hp:
        label = "Leave the suit" if unit.in_suit else "Board the suit"
        barred = lacks(game, unit, "action")
        yield offer("climb", label, movement.climb, place="menu", barred=barred)


def _vents(game: Campaign, unit: Unit) -> Iterator[Action]:
    if not unit.in_suit:
        return
    full_action = lacks(game, unit, "action") or movement.lacks_whole_move(game, unit)
    for name, amount, cost, barred in (
        ("Combat", heat.COMBAT_VENT, "Bonus Action", lacks(game, unit, "bonus_action")),
        ("Emergency", heat.EMERGENCY_VENT, "Full Action", full_action),
    ):
        useful = unit.numbers.heat > (heat.COMBAT_VENT if name == "Emergency" else 0)
        yield action(
            f"{name.lower()}_vent",
            f"{name} Vent",
            partial(heat.vent, emergency=name == "Emergency"),
            of=unit,
            place="bar" if useful and not barred else "menu",
            note=f"-{amount}, {cost}",
            barred=barred,
        )
