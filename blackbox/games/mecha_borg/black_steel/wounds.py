"""The wound table, in place of Broken (BS-9 to BS-12). A wound outlasts its switch."""

from collections.abc import Iterator
from functools import partial

from blackbox.engine.table.actions import Action, Viewer
from blackbox.games.mecha_borg import losses, missions, rounds, turns
from blackbox.games.mecha_borg.black_steel.record import MOST, Recovery
from blackbox.games.mecha_borg.conditions import afflict, cure, find
from blackbox.games.mecha_borg.kinds import ConditionKind, CountdownKind
from blackbox.games.mecha_borg.losses import count_down, counting, die, roller, stop_countdown
from blackbox.games.mecha_borg.points import SWITCHES
from blackbox.games.mecha_borg.pressure import mourn
from blackbox.games.mecha_borg.squad_file import HIGHEST_STAT
from blackbox.games.mecha_borg.state import Condition, Pilot, Squad, Status, T, Unit

SWITCHES.update(
    wounds=("Wounds", "a 2d6 wound table replaces Broken"),
    helmets=("Helmets", "a helmet softens some wounds"),
)

STAT_FLOOR = -3
SHATTERED_HP = 8
WEEK = 7


@losses.roll_broken.instead("wounds")
def roll_wound(t: T, pilot: Pilot) -> None:
    penalty = 2 * pilot.record.wound_rolls
    pilot.record.wound_rolls += 1
    faces = t.roll_many(2, 6, f"{pilot.name}'s wound", roller(t.state, pilot))
    result = max(sum(faces) - penalty, 2)
    t.tell(f"{pilot.name} is wounded", "bad")
    earlier = f" -{penalty} earlier wounds" if penalty else ""
    t.say(f"2d6 {faces[0]}, {faces[1]}{earlier} = {result}", "bad", sound="roll")
    _suffer(t, pilot, result)
    if result <= 6 and pilot.active and not find(pilot, ConditionKind.OUT):
        t.say(f"{pilot.name} is out of the fight", "bad")
        afflict(pilot, Condition(ConditionKind.OUT))
        mourn(t, pilot)


def _suffer(t: T, pilot: Pilot, result: int) -> None:
    s, vitals = t.state, pilot.vitals
    helm = pilot.record.helm and "helmets" in s.switches
    roll = partial(_roll, t, pilot)
    match result:
        case 2:
            die(t, pilot)
        case 3:
            count_down(
                t, pilot, CountdownKind.FATAL_WOUND, roll(1, 4, "A fatal wound. Rounds to live")
            )
        case 4:
            _lower(pilot, "AGI", 2)
            t.say("A limb is lost: AGI -2 for good", "bad")
            count_down(t, pilot, CountdownKind.BLEEDING, roll(3, 6, "Rounds to live without aid"))
        case 5:
            _shatter(t, pilot)
        case 6:
            vitals.max_hp = max(vitals.max_hp - 1, 1)
            losses.set_hp(s, pilot, vitals.hp)
            t.say("Broken, slashed or pierced: max HP -1 for good", "bad")
            pilot.record.recoveries.append(
                Recovery("deep wound", WEEK * roll(1, 4, "Weeks to heal"))
            )
        case 7 | 8 if not helm:
            _black_out(t, pilot, roll(2, 6, "Rounds unconscious"))
        case 7 | 8 | 9 if not (helm and result == 9):
            afflict(pilot, Condition(ConditionKind.STUNNED))
            t.say("Stunned: they lose their next action", "bad")
        case 9 | 10:
            afflict(pilot, Condition(ConditionKind.KNOCKED_DOWN))
            t.say("Knocked down: attacks and Defence are at disadvantage until they stand", "bad")
        case 11:
            t.say("Reeling, but they fight on", "note")
        case _:
            heal(t, pilot, roll(1, 4, "Adrenaline. HP regained"))
            afflict(pilot, Condition(ConditionKind.SURGE))
            if not s.combat:
                _crash(t, pilot)


def _roll(t: T, pilot: Pilot, count: int, sides: int, why: str) -> int:
    total = sum(t.roll_many(count, sides, why, roller(t.state, pilot)))
    t.say(f"{why}: {count if count > 1 else ''}d{sides} {total}", "note")
    return total


def _lower(pilot: Pilot, stat: str, points: int) -> bool:
    """Whether there was anything to lose."""
    before = pilot.vitals.stats[stat]
    pilot.vitals.stats[stat] = min(before, max(before - points, STAT_FLOOR))
    return pilot.vitals.stats[stat] < before


def _shatter(t: T, pilot: Pilot) -> None:
    recovery = [
        Recovery("shattered face", 0, caps_hp=True, stat="PRE"),
        Recovery("shattered leg", 0, caps_hp=True, stat="AGI"),
        Recovery("shattered arm", 0, caps_hp=True, stat="STR"),
        Recovery("shattered core", 0, caps_hp=True, stat="TOU"),
    ][_roll(t, pilot, 1, 4, "What is shattered") - 1]
    t.say(f"A {recovery.wound}: {recovery.stat} -1", "bad")
    if not _lower(pilot, recovery.stat, 1) or recovery.stat == "PRE":
        recovery.stat = ""
    recovery.days = WEEK * _roll(t, pilot, 2, 4, "Weeks to heal")
    pilot.record.recoveries.append(recovery)


def _black_out(t: T, pilot: Pilot, duration: int) -> None:
    afflict(pilot, Condition(ConditionKind.UNCONSCIOUS, t.state.round, t.state.round + duration))


def _crash(t: T, pilot: Pilot) -> None:
    cure(pilot, ConditionKind.SURGE)
    _black_out(t, pilot, _roll(t, pilot, 1, 6, f"{pilot.name} blacks out. Rounds"))


@rounds.end_combat.then()
def adrenaline_fades(t: T) -> None:
    for pilot in t.state.squad:
        if find(pilot, ConditionKind.SURGE):
            _crash(t, pilot)


def hp_limit(pilot: Pilot) -> int:
    shattered = any(recovery.caps_hp for recovery in pilot.record.recoveries)
    return min(pilot.vitals.max_hp, SHATTERED_HP if shattered else MOST)


@missions.healing_limit.instead("")
def healing_limit(s: Squad, pilot: Pilot) -> int:
    return max(hp_limit(pilot), pilot.vitals.hp)


def heal(t: T, pilot: Pilot, points: int) -> None:
    limit = missions.healing_limit(t.state, pilot)
    losses.set_hp(t.state, pilot, min(pilot.vitals.hp + points, limit))
    t.say(f"{pilot.name} has {pilot.vitals.hp} HP", "good")


@losses.set_hp.then()
def rally(s: Squad, unit: Unit, hp: int) -> None:
    if isinstance(unit, Pilot) and unit.vitals.hp:
        unit.record.wound_rolls = 0
        stop_countdown(s, unit, CountdownKind.BLEEDING)


@missions.launch.then()
def forget_wound_rolls(t: T) -> None:
    for pilot in t.state.squad:
        pilot.record.wound_rolls = 0


@losses.get_out.instead("")
def get_out_or_succumb(t: T, pilot: Pilot, status: Status) -> None:
    doomed = counting(t.state, pilot, CountdownKind.FATAL_WOUND)
    losses.leave(t, pilot, status)
    if doomed:
        t.say(f"{pilot.name}'s wound is past any help", "bad")
        die(t, pilot)


def pass_days(t: T, pilot: Pilot, days: int) -> None:
    pilot.record.rested = False
    for recovery in list(pilot.record.recoveries):
        set_recovery(pilot, recovery, recovery.days - days)
        if not recovery.days:
            t.say(f"{pilot.name}'s {recovery.wound} has healed", "good")


def set_recovery(pilot: Pilot, recovery: Recovery, days: int) -> None:
    recovery.days = max(days, 0)
    if not recovery.days:
        pilot.record.recoveries = [each for each in pilot.record.recoveries if each is not recovery]
        if recovery.stat:
            stats = pilot.vitals.stats
            stats[recovery.stat] = min(stats[recovery.stat] + 1, HIGHEST_STAT)


def _staunch(t: T, pilot: Pilot) -> None:
    stop_countdown(t.state, pilot, CountdownKind.BLEEDING)
    t.say("The bleeding stops", "good")


@turns.pilot_turn.add
def tend(s: Squad, viewer: Viewer, pilot: Pilot) -> Iterator[Action]:
    if find(pilot, ConditionKind.KNOCKED_DOWN):
        yield turns.chore(
            pilot, "stand", "Stand up", "stands", lambda: cure(pilot, ConditionKind.KNOCKED_DOWN)
        )
    for ally in s.squad:
        if (
            ally is not pilot
            and ally.zone == pilot.zone
            and counting(s, ally, CountdownKind.BLEEDING)
        ):
            label, told = f"First aid for {ally.name}", f"gives {ally.name} first aid"
            staunch = partial(_staunch, pilot=ally)
            yield turns.task(s, viewer, pilot, f"aid.{ally.id}", label, told, "PRE", staunch)
