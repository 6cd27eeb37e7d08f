"""The wound table, in place of Broken (BS-9 to BS-12). A wound outlasts its switch."""

from collections.abc import Iterator
from functools import partial

from blackbox.engine.table.actions import Action, Viewer
from blackbox.games.mecha_borg.house_rules import HouseRules, Switch
from blackbox.games.mecha_borg.kinds import ConditionKind, CountdownKind
from blackbox.games.mecha_borg.mission import missions, rounds, turns
from blackbox.games.mecha_borg.record import MOST, Recovery, Stat
from blackbox.games.mecha_borg.squad.squad_file import HIGHEST_STAT
from blackbox.games.mecha_borg.state import Condition, Pilot, Squad, SquadTable, Status, Unit
from blackbox.games.mecha_borg.units import losses
from blackbox.games.mecha_borg.units.conditions import afflict, cure, find
from blackbox.games.mecha_borg.units.losses import count_down, counting, die, roller, stop_countdown
from blackbox.games.mecha_borg.units.pressure import mourn

STAT_FLOOR = -3
SHATTERED: dict[str, Stat] = {"face": "PRE", "leg": "AGI", "arm": "STR", "core": "TOU"}
SHATTERED_HP = 8
WEEK = 7


def roll_wound(table: SquadTable, pilot: Pilot) -> None:
    penalty = 2 * pilot.record.wound_rolls
    pilot.record.wound_rolls += 1
    faces = table.roll_many(2, 6, f"{pilot.name}'s wound", roller(table.state, pilot))
    result = max(sum(faces) - penalty, 2)
    table.tell(f"{pilot.name} is wounded", "bad")
    earlier = f" -{penalty} earlier wounds" if penalty else ""
    table.say(f"2d6 {faces[0]}, {faces[1]}{earlier} = {result}", "bad", sound="roll")
    _suffer(table, pilot, result)
    if result <= 6 and pilot.active and not find(pilot, ConditionKind.OUT):
        table.say(f"{pilot.name} is out of the fight", "bad")
        afflict(pilot, Condition(ConditionKind.OUT))
        mourn(table, pilot)


def _suffer(table: SquadTable, pilot: Pilot, result: int) -> None:
    game, vitals = table.state, pilot.vitals
    helm = pilot.record.helm and "helmets" in game.switches
    roll = partial(_roll, table, pilot)
    match result:
        case 2:
            die(table, pilot)
        case 3:
            left = roll(1, 4, "A fatal wound. Rounds to live")
            count_down(table, pilot, CountdownKind.FATAL_WOUND, left)
        case 4:
            _lower(pilot, "AGI", 2)
            table.say("A limb is lost: AGI -2 for good", "bad")
            left = roll(3, 6, "Rounds to live without aid")
            count_down(table, pilot, CountdownKind.BLEEDING, left)
        case 5:
            _shatter(table, pilot)
        case 6:
            vitals.max_hp = max(vitals.max_hp - 1, 1)
            losses.set_hp(game, pilot, vitals.hp)
            table.say("Broken, slashed or pierced: max HP -1 for good", "bad")
            weeks = roll(1, 4, "Weeks to heal")
            pilot.record.recoveries.append(Recovery("deep wound", WEEK * weeks))
        case 7 | 8 if not helm:
            _black_out(table, pilot, roll(2, 6, "Rounds unconscious"))
        case 7 | 8 | 9 if not (helm and result == 9):
            afflict(pilot, Condition(ConditionKind.STUNNED))
            table.say("Stunned: they lose their next action", "bad")
        case 9 | 10:
            afflict(pilot, Condition(ConditionKind.KNOCKED_DOWN))
            table.say(
                "Knocked down: attacks and Defence are at disadvantage until they stand", "bad"
            )
        case 11:
            table.say("Reeling, but they fight on", "note")
        case _:
            heal(table, pilot, roll(1, 4, "Adrenaline. HP regained"))
            afflict(pilot, Condition(ConditionKind.SURGE))
            if not game.combat:
                _crash(table, pilot)


def _roll(table: SquadTable, pilot: Pilot, count: int, sides: int, why: str) -> int:
    total = sum(table.roll_many(count, sides, why, roller(table.state, pilot)))
    table.say(f"{why}: {count if count > 1 else ''}d{sides} {total}", "note")
    return total


def _lower(pilot: Pilot, stat: str, points: int) -> bool:
    """Lowers the stat, and returns whether it could go any lower."""
    before = pilot.vitals.stats[stat]
    pilot.vitals.stats[stat] = min(before, max(before - points, STAT_FLOOR))
    return pilot.vitals.stats[stat] < before


def _shatter(table: SquadTable, pilot: Pilot) -> None:
    part, stat = list(SHATTERED.items())[_roll(table, pilot, 1, 4, "What is shattered") - 1]
    recovery = Recovery(f"shattered {part}", 0, caps_hp=True, stat=stat)
    table.say(f"A {recovery.wound}: {recovery.stat} -1", "bad")
    if not _lower(pilot, recovery.stat, 1) or recovery.stat == "PRE":
        recovery.stat = ""
    recovery.days = WEEK * _roll(table, pilot, 2, 4, "Weeks to heal")
    pilot.record.recoveries.append(recovery)


def _black_out(table: SquadTable, pilot: Pilot, duration: int) -> None:
    now = table.state.round
    afflict(pilot, Condition(ConditionKind.UNCONSCIOUS, now, now + duration))


def _crash(table: SquadTable, pilot: Pilot) -> None:
    cure(pilot, ConditionKind.SURGE)
    _black_out(table, pilot, _roll(table, pilot, 1, 6, f"{pilot.name} blacks out. Rounds"))


def adrenaline_fades(table: SquadTable) -> None:
    for pilot in table.state.squad:
        if find(pilot, ConditionKind.SURGE):
            _crash(table, pilot)


def hp_limit(pilot: Pilot) -> int:
    shattered = any(recovery.caps_hp for recovery in pilot.record.recoveries)
    return min(pilot.vitals.max_hp, SHATTERED_HP if shattered else MOST)


def healing_limit(game: Squad, pilot: Pilot) -> int:
    return max(hp_limit(pilot), pilot.vitals.hp)


def heal(table: SquadTable, pilot: Pilot, points: int) -> None:
    limit = missions.healing_limit(table.state, pilot)
    losses.set_hp(table.state, pilot, min(pilot.vitals.hp + points, limit))
    table.say(f"{pilot.name} has {pilot.vitals.hp} HP", "good")


def rally(game: Squad, unit: Unit, hp: int) -> None:
    if isinstance(unit, Pilot) and unit.vitals.hp:
        unit.record.wound_rolls = 0
        stop_countdown(game, unit, CountdownKind.BLEEDING)


def forget_wound_rolls(table: SquadTable) -> None:
    for pilot in table.state.squad:
        pilot.record.wound_rolls = 0


def get_out_or_succumb(table: SquadTable, pilot: Pilot, status: Status) -> None:
    doomed = counting(table.state, pilot, CountdownKind.FATAL_WOUND)
    losses.leave(table, pilot, status)
    if doomed:
        table.say(f"{pilot.name}'s wound is past any help", "bad")
        die(table, pilot)


def pass_days(table: SquadTable, pilot: Pilot, days: int) -> None:
    pilot.record.rested = False
    for recovery in list(pilot.record.recoveries):
        set_recovery(pilot, recovery, recovery.days - days)
        if not recovery.days:
            table.say(f"{pilot.name}'s {recovery.wound} has healed", "good")


def set_recovery(pilot: Pilot, recovery: Recovery, days: int) -> None:
    recovery.days = max(days, 0)
    if not recovery.days:
        pilot.record.recoveries = [each for each in pilot.record.recoveries if each is not recovery]
        if recovery.stat:
            stats = pilot.vitals.stats
            stats[recovery.stat] = min(stats[recovery.stat] + 1, HIGHEST_STAT)


def _staunch(table: SquadTable, pilot: Pilot) -> None:
    stop_countdown(table.state, pilot, CountdownKind.BLEEDING)
    table.say("The bleeding stops", "good")


def tend(game: Squad, viewer: Viewer, pilot: Pilot) -> Iterator[Action]:
    if find(pilot, ConditionKind.KNOCKED_DOWN):
        stand = partial(cure, pilot, ConditionKind.KNOCKED_DOWN)
        yield turns.chore(pilot, "stand", "Stand up", "stands", stand)
    for ally in game.allies(pilot):
        if ally.zone == pilot.zone and counting(game, ally, CountdownKind.BLEEDING):
            label, told = f"First aid for {ally.name}", f"gives {ally.name} first aid"
            staunch = partial(_staunch, pilot=ally)
            yield turns.task(game, viewer, pilot, f"aid.{ally.id}", label, told, "PRE", staunch)


RULES = HouseRules(
    {
        "wounds": Switch("Wounds", "a 2d6 wound table replaces Broken"),
        "helmets": Switch("Helmets", "a helmet softens some wounds"),
    },
    [
        losses.roll_broken.instead(roll_wound, "wounds"),
        rounds.end_combat.then(adrenaline_fades),
        missions.healing_limit.instead(healing_limit),
        losses.set_hp.then(rally),
        missions.launch.then(forget_wound_rolls),
        losses.get_out.instead(get_out_or_succumb),
        turns.pilot_turn.add(tend),
    ],
)
