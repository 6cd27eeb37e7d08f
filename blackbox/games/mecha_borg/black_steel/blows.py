"""Heavier blows: cascades, flat armour, shields and edges (BS-2 to BS-8)."""

from collections.abc import Iterator
from functools import partial

from blackbox.engine.table.actions import Action, Viewer, action
from blackbox.engine.table.fields import Option, flag, number
from blackbox.games.mecha_borg.checks.odds import Check, weigh
from blackbox.games.mecha_borg.house_rules import HouseRules, Switch
from blackbox.games.mecha_borg.kinds import ConditionKind
from blackbox.games.mecha_borg.offers import offers
from blackbox.games.mecha_borg.state import Cargo, Condition, Enemy, Pilot, Squad, SquadTable, Unit
from blackbox.games.mecha_borg.units import damage
from blackbox.games.mecha_borg.units.conditions import able, afflict, find, shielded, stack
from blackbox.games.mecha_borg.units.damage import Blow

NEXT_DIE = {20: 12, 12: 10, 10: 8, 8: 6, 6: 4, 4: 2, 3: 2}


def cascade(table: SquadTable, sides: int, why: str, seat: str) -> list[tuple[int, int]]:
    dice = [(sides, table.roll(sides, why, seat))]
    while dice[-1] == (sides, sides) and sides in NEXT_DIE:
        sides = NEXT_DIE[sides]
        dice.append((sides, table.roll(sides, f"{why} explodes", seat)))
    return dice


def flat_armour(table: SquadTable, blow: Blow) -> None:
    blow.subtract(blow.target.armour, f"armour {blow.target.armour}")


def shield_reduction(table: SquadTable, blow: Blow) -> None:
    if shielded(blow.target):
        blow.subtract(1, "shield 1")


def minimum_damage(table: SquadTable, blow: Blow) -> None:
    if blow.damage < 1:
        blow.damage = 1
        blow.sum += ", at least 1"


def lower_by_hand(table: SquadTable, blow: Blow) -> None:
    if blow.damage:
        field = number("damage", "Damage", blow.damage, 0, blow.damage)
        lowered = table.ask(f"{blow.target.name} is about to take {blow.damage}. Lower it?", field)
        if lowered < blow.damage:
            blow.damage = lowered
            table.say(f"The GM lowers it to {lowered}", "note")


def offer_sacrifice(table: SquadTable, blow: Blow) -> None:
    pilot = blow.target
    if not (isinstance(pilot, Pilot) and isinstance(blow.attacker, Enemy) and blow.damage):
        return

    def possible() -> bool:
        return shielded(pilot) and able(table.state, pilot) and not pilot.record.sacrificed

    text = f"{pilot.name}: give up the shield, and take none of the {blow.damage}?"
    give_up = Option("sacrifice", "Sacrifice it", "once an episode")
    among = give_up, Option("keep", "Take the damage")
    tests = {"sacrifice": possible}
    if table.choose("sacrifice", text, among, of=pilot, default="keep", only_while=tests) != "keep":
        blow.damage, pilot.record.sacrificed = 0, True
        afflict(pilot, Condition(ConditionKind.SHIELDLESS))
        table.say("The shield takes it all, and is gone", "good")


def mirror_enemy_edges(game: Squad, check: Check) -> None:
    if check.kind != "defence" or check.foe is None or not isinstance(check.unit, Pilot):
        return
    if edge := find(check.foe, ConditionKind.EDGE):
        check.harder.append((edge.amount, "edge"))
    check.disadvantage |= bool(find(check.foe, ConditionKind.HIGH_GROUND))
    check.uses_up += [(check.foe, ConditionKind.EDGE), (check.foe, ConditionKind.HIGH_GROUND)]


def grant_edge(table: SquadTable, unit: Unit, bonus: int, advantage: bool) -> None:
    table.tell(f"{unit.name} has an edge for their next attack", "note")
    if bonus:
        stack(unit, ConditionKind.EDGE, bonus)
    if advantage:
        afflict(unit, Condition(ConditionKind.HIGH_GROUND))


def edges(game: Squad, viewer: Viewer) -> Iterator[Action]:
    if viewer.gm and game.phase == "mission" and "edges" in game.switches:
        fields = (number("bonus", "Bonus to hit", 2, 0, 10), flag("advantage", "Advantage"))
        offer = partial(action, place="menu", note="for flanking, high ground and the like")
        for unit in game.units:
            if not isinstance(unit, Cargo):
                yield offer("edge", "Grant an edge", grant_edge, *fields, of=unit)


RULES = HouseRules(
    {
        "exploding": Switch("Exploding damage", "a highest face adds the next smaller die"),
        "flat_armour": Switch("Flat armour", "armour takes off 1, 2 or 3, with no roll"),
        "shield_reduction": Switch("Shield reduction", "a shield takes off 1 more"),
        "minimum_damage": Switch("Minimum damage", "every hit deals at least 1"),
        "omens": Switch("The GM may lower each blow", "in place of Omens"),
        "shield_sacrifice": Switch("Shield sacrifice", "lose a shield to cancel one attack"),
        "edges": Switch("Tactical advantages", "the GM grants edges to hit"),
    },
    [
        damage.roll_damage_die.instead(cascade, "exploding"),
        damage.subtract_armour.instead(flat_armour, "flat_armour"),
        damage.after_armour.then(shield_reduction, "shield_reduction"),
        damage.raise_to_floor.instead(minimum_damage, "minimum_damage"),
        damage.before_landing.then(lower_by_hand, "omens"),
        damage.before_landing.then(offer_sacrifice, "shield_sacrifice"),
        weigh.then(mirror_enemy_edges),
        offers.add(edges),
    ],
)
