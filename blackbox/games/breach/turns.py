"""What a unit in an encounter is offered (TB-13), and the facts that its player declares (TB-1)."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from blackbox.engine.table.actions import Action, action
from blackbox.engine.table.fields import Field, Option, flag, number, options, pick, picks, text
from blackbox.engine.table.view import Place
from blackbox.games.breach import attacks, encounter, heat, movement
from blackbox.games.breach.abilities import ability_actions
from blackbox.games.breach.aim import (
    CALLED_SHOT,
    MOST_FUNNELS,
    Attack,
    out_of_reach,
    summary,
    unready,
)
from blackbox.games.breach.costs import call_off, lacks, price, refuse, use
from blackbox.games.breach.derived import arms, operators, squares_left
from blackbox.games.breach.harm import SAFE_SQUARES
from blackbox.games.breach.overlays import overlay_actions
from blackbox.games.breach.state import Campaign, ConditionKind, T, Unit
from blackbox.games.breach.strain import cannot_overclock
from blackbox.games.breach.tables import COVERS, LIMITER_RELEASE, PARTS, PSYCHO_FRAME


def fire(
    t: T,
    unit: Unit,
    weapon: str = "",
    target: str | list[str] = "",
    cover: str = "same",
    **declared: Any,
) -> None:
    ids = [target] if isinstance(target, str) else target
    targets = [each for each in t.state.fighters if each.id in ids]
    for each in targets:
        each.cover = each.cover if cover == "same" else cover
    attacks.declare(t, Attack(unit, weapon, targets, **declared))


def improvise(t: T, unit: Unit, part: str, what: str) -> None:
    """Anything that the rules do not list. A Reaction needs the GM's leave."""
    s = t.state
    if why := lacks(s, unit, part):
        refuse(why)
    mover = s.units[s.turn.unit]
    ghost = mover.overlay == LIMITER_RELEASE and mover.foe != unit.foe  # TB-39
    if part == "reaction" and (unit.seat or ghost):
        among = Option("yes", "Allow it"), Option("no", "Not now")
        question = f"{unit.name} wants to react{f': {what}' if what else ''}."
        if ghost:
            question += f" Ghost Movement: nobody can react to {mover.name}'s movement."
        allowed = t.choose("react", question, among, default="yes", unit=unit.id) == "yes"
        call_off(t, "" if allowed else "The GM does not allow that Reaction")
    use(s, unit, part)
    t.tell(f"{unit.name} spends the {PARTS[part]}{f': {what}' if what else ''}")


def unit_actions(s: Campaign, unit: Unit) -> Iterator[Action]:
    offer = partial(action, unit=unit.id)
    if acting := s.acting(unit):
        shots = list(_attacks(s, unit))
        yield from shots
        yield from _moves(s, unit)
        yield from _vents(s, unit)
        if unit.archetype and unit.in_suit:
            yield from overlay_actions(s, unit)
    yield from ability_actions(s, unit)
    if acting:
        armed = any(shot.offer.place == "first" for shot in shots)
        yield offer("end_turn", "End turn", encounter.next_turn, place="bar" if armed else "first")
    parts = options(PARTS if acting else {"reaction": PARTS["reaction"]})
    yield offer(
        "improvise",
        "Do something else" if acting else "React",
        partial(improvise, unit=unit),
        text("what", "What", longest=120),
        pick("part", "It takes", parts, parts[0].id),
        place="menu",
    )


def _cover(unit: Unit) -> str:
    return "" if unit.cover == "none" else COVERS[unit.cover]


def _targets(s: Campaign, attack: Attack, units: list[Unit]) -> list[Option]:
    def odds(target: Unit) -> int | None:
        return None if out_of_reach(s, attack, target) else attack.odds(s, target)

    return [Option(each.id, each.name, _cover(each), odds(each), each.id) for each in units]


def _attacks(s: Campaign, unit: Unit) -> Iterator[Action]:
    """A weapon and a target are two clicks, with cover as it stands. The rest is one form."""
    foes, weapons = s.opponents(unit), arms(s, unit)
    everybody = [*foes, *s.allies(unit)]
    if not everybody:
        return
    offer = partial(action, unit=unit.id)
    usable: list[Option] = []
    for key, weapon in weapons.items():
        attack = Attack(unit, key, [])
        barred, name, note = unready(s, attack), attack.weapon_name(s), summary(s, attack)
        place: Place = "menu" if barred or not foes else "bar" if usable else "first"
        usable += [] if barred else [Option(key, name, note)]
        if weapon.area:
            aim = picks("target", "Who is in the area", _targets(s, attack, everybody))
        else:
            sums = f"d20 {attack.bonus(s)}, against Defense"
            aim = pick("target", "At whom", _targets(s, attack, foes or everybody), note=sums)
        run = partial(fire, unit=unit, weapon=key)
        yield offer(f"attack.{key}", name, run, aim, place=place, note=note, barred=barred)
    whom = [Option(each.id, each.name, _cover(each)) for each in everybody]
    target = pick("target", "Target", whom, whom[0].id)
    area = any(weapons[each.id].area for each in usable)
    run = partial(fire, unit=unit)
    if usable:
        yield offer(
            "attack",
            "Declare an attack",
            run,
            pick("weapon", "Weapon", usable, usable[0].id),
            picks("target", "Target, or who is in the area", whom) if area else target,
            *_declarations(s, unit),
            place="bar" if foes else "menu",
            note="cover, range and more",
        )
    if unit.overlay == PSYCHO_FRAME:
        barred, each = lacks(s, unit, "action"), s.content.campaign.funnel_cost
        yield offer(
            "funnels",
            "Remote Funnels",
            run,
            target,
            number("funnels", "Funnels: a d10 for each pair", MOST_FUNNELS, 1, MOST_FUNNELS),
            *_declarations(s, unit),
            place="menu" if barred else "bar",
            note=f"up to 3d10, Gauge {each} a funnel" if each else "up to 3d10",
            barred=barred,
        )


def _declarations(s: Campaign, unit: Unit) -> Iterator[Field]:
    yield pick("cover", "Its cover", options({"same": "As it stands", **COVERS}), "same")
    yield number("distance", "Distance in squares (0: in range)", 0, 0, 999)
    yield flag("sight", "Line of sight", True, "off if you cannot see it")
    if operators(s, unit):
        yield flag("spotted", "A linked unit sees it", note="Omni-Radar")
    if any(each.in_suit for each in s.fighters if each is not unit):
        yield flag("called", "Called Shot", note=f"{CALLED_SHOT} to hit; disables a part")
    if not cannot_overclock(s, unit):
        yield flag("overclock", "Overclock", note="+1d10 damage; risks a malfunction")
    if unit.archetype == "ace_pilot":
        cost = price(s, unit, "guaranteed_critical")
        yield flag("critical", "Guaranteed critical", note=cost)


def _moves(s: Campaign, unit: Unit) -> Iterator[Action]:
    offer, left = partial(action, unit=unit.id), squares_left(s, unit)
    can_boost = not (cannot_overclock(s, unit) or s.turn.move_spent)
    boost = movement.OVERCLOCK_SQUARES
    note = f"+{boost} squares; risks a malfunction"
    safe = SAFE_SQUARES - unit.moved if unit.overlay == LIMITER_RELEASE else 0
    usual = min(left, safe) if safe > 0 else left
    yield offer(
        "move",
        "Move",
        partial(movement.move, unit=unit),
        number("squares", "Squares", max(usual, 1), 1, max(left + boost if can_boost else left, 1)),
        pick("cover", "Ending in", options(COVERS), "none"),
        *([flag("overclocked", "Overclock", note=note)] if can_boost else []),
        place="bar" if left else "menu",
        note=f"{left} left, {safe} without Hemorrhage" if usual < left else f"{left} left",
        barred="" if left or can_boost else f"{unit.name}'s Move is spent",
    )
    if unit.has(ConditionKind.PRONE):
        run, barred = partial(movement.stand, unit=unit), movement.lacks_whole_move(s, unit)
        yield offer("stand", "Stand up", run, note="the Move", barred=barred)
    if unit.archetype and unit.suit and unit.numbers.suit.hp:
        label = "Leave the suit" if unit.in_suit else "Board the suit"
        run, barred = partial(movement.climb, unit=unit), lacks(s, unit, "action")
        yield offer("climb", label, run, place="menu", barred=barred)


def _vents(s: Campaign, unit: Unit) -> Iterator[Action]:
    if not unit.in_suit:
        return
    full_action = lacks(s, unit, "action") or movement.lacks_whole_move(s, unit)
    for name, amount, cost, barred in (
        ("Combat", heat.COMBAT_VENT, "Bonus Action", lacks(s, unit, "bonus_action")),
        ("Emergency", heat.EMERGENCY_VENT, "Full Action", full_action),
    ):
        useful = unit.numbers.heat > (heat.COMBAT_VENT if name == "Emergency" else 0)
        yield action(
            f"{name.lower()}_vent",
            f"{name} Vent",
            partial(heat.vent, unit=unit, emergency=name == "Emergency"),
            unit=unit.id,
            place="bar" if useful and not barred else "menu",
            note=f"-{amount}, {cost}",
            barred=barred,
        )
