"""Initiative, turns, reinforcements and whatever runs out at the end of a round (MB-10, MB-11)."""

from collections.abc import Callable
from typing import NamedTuple

from blackbox.games.mecha_borg.catastrophes import blast
from blackbox.games.mecha_borg.checks import take_stress_tests
from blackbox.games.mecha_borg.conditions import TRAITS, afflict, can_act, cure
from blackbox.games.mecha_borg.kinds import ConditionKind, CountdownKind
from blackbox.games.mecha_borg.losses import die
from blackbox.games.mecha_borg.points import Point
from blackbox.games.mecha_borg.pressure import tick
from blackbox.games.mecha_borg.state import Condition, Countdown, Enemy, Squad, T, Unit, Vitals
from blackbox.games.mecha_borg.tables import STATS, TEMPLATES, WEAPONS, ZONES, Zone


def place_enemy(t: T, template: str, zone: Zone) -> None:
    s, kind = t.state, TEMPLATES[template]
    number = sum(enemy.template == template for enemy in s.enemies.values()) + 1
    name = f"{kind.name} {number}"
    hp = t.roll(kind.hp_die, f"{name}'s HP", secret=True) + kind.hp_bonus
    s.enemies[f"{template}-{number}"] = Enemy(
        id=f"{template}-{number}",
        name=name,
        template=template,
        zone=zone,
        fitted=kind.armour,
        armour=kind.armour,
        weapons=list(kind.weapons),
        secret=Vitals(hp, hp, dict.fromkeys(STATS, kind.stat)),
    )
    t.say(f"{name} is in the {ZONES[zone]}", secret=f"{name} is in the {ZONES[zone]}, with {hp} HP")


def deploy(t: T, template: str, zone: Zone) -> None:
    reserve = t.state.secret.plan.reserve
    reserve[template] = max(reserve.get(template, 0) - 1, 0)
    t.tell("Contact")
    place_enemy(t, template, zone)


def enemies_due(s: Squad) -> bool:
    return any(s.secret.plan.reserve.values()) or bool(s.secret.plan.pings)


def start_combat(t: T) -> None:
    """With nobody placed, the whole reserve comes on."""
    s = t.state
    _end_round(t)
    t.tell("Combat")
    if not s.foes:
        reserve, s.secret.plan.reserve = s.secret.plan.reserve, {}
        for template, count in reserve.items():
            for _ in range(count):
                place_enemy(t, template, "hot")
    face = t.roll(6, "Initiative")
    s.first = "enemies" if face <= 3 else "pilots"
    t.say(f"Initiative d6 {face}: the {s.first} act first", sound="roll")
    for pilot in s.squad:
        cure(pilot, ConditionKind.THRUSTERS)
    _begin_round(t)


@Point
def end_combat(t: T) -> None:
    t.state.first, t.state.turn = None, "pilots"
    t.tell("The combat is over")


def pass_turn(t: T) -> None:
    t.state.turn = "enemies" if t.state.turn == "pilots" else "pilots"


def next_round(t: T) -> None:
    _end_round(t)
    _begin_round(t)


def _begin_round(t: T) -> None:
    s = t.state
    s.round += 1
    s.turn = s.first or "pilots"
    for unit in s.everyone:
        unit.acted = False
    t.tell(f"Round {s.round} begins")
    if s.combat:
        tick(t)
    while s.secret.plan.pings:
        t.say("The distress ping is answered", "bad")
        place_enemy(t, "grunt", s.secret.plan.pings.pop(0))


def _end_round(t: T) -> None:
    s, mission = t.state, t.state.mission
    while due := next((each for each in s.countdowns if each.due <= s.round), None):
        s.countdowns.remove(due)
        COUNTDOWNS[due.kind].fire(t, due)
        take_stress_tests(t)
    if not s.squad:
        t.abandon()
    if s.round and holding(s) and any(pilot.zone == "hot" for pilot in s.squad):
        mission.held += 1
        mission.done = mission.held >= mission.hold
        if mission.done:
            t.tell("The line has held. Get out", "good")
    for unit in s.everyone:
        unit.conditions = [c for c in unit.conditions if c.ends is None or c.ends > s.round]


def holding(s: Squad) -> bool:
    return s.mission.kind == "hold" and not s.mission.done


def timers_run(s: Squad) -> bool:
    """Outside combat, rounds are stepped through only while something waits on them."""
    waiting = (c for unit in s.squad for c in unit.conditions)
    return bool(s.countdowns) or any(c.ends is not None or TRAITS[c.kind].skips for c in waiting)


def side(s: Squad) -> list[Unit]:
    return [*s.squad] if s.turn == "pilots" else [*s.foes]


def keep_turns(t: T) -> None:
    """Takes the turns that are forfeit, and hands over once the first side has nothing left."""
    s = t.state
    for unit in side(s):
        if not unit.acted and any(TRAITS[c.kind].skips for c in unit.conditions):
            unit.conditions = [c for c in unit.conditions if not TRAITS[c.kind].skips]
            unit.acted = True
            t.tell(f"{unit.name} loses this turn")
    if not s.combat and not timers_run(s):
        for pilot in s.squad:
            pilot.acted = False
    may_extract = s.turn == "pilots" and any(pilot.zone == "extract" for pilot in s.squad)
    if s.turn == s.first and not may_extract and not any(can_act(s, unit) for unit in side(s)):
        pass_turn(t)
        keep_turns(t)


class Timer(NamedTuple):
    label: str
    fire: Callable[[T, Countdown], None]


def _fatal(label: str, told: str) -> Timer:
    def fire(t: T, countdown: Countdown) -> None:
        pilot = t.state.pilots[countdown.pilot]
        t.tell(told.format(pilot.name), "bad")
        die(t, pilot)

    return Timer(label, fire)


def _cook_off(t: T, countdown: Countdown) -> None:
    pilot = t.state.pilots[countdown.pilot]
    t.tell(f"{pilot.name}'s {WEAPONS[countdown.weapon].name} blows up", "bad")
    afflict(pilot, Condition(ConditionKind.LOST, weapon=countdown.weapon))
    blast(t, pilot.zone, 12)


def _charges(t: T, _: Countdown) -> None:
    t.state.mission.blown = True
    t.abandon()


COUNTDOWNS = {
    CountdownKind.REACTOR: _fatal("reactor", "{}'s reactor explodes"),
    CountdownKind.AIR: _fatal("air", "{}'s air runs out"),
    CountdownKind.COOK_OFF: Timer("cook-off", _cook_off),
    CountdownKind.CHARGES: Timer("fuse", _charges),
    CountdownKind.FATAL_WOUND: _fatal("dying", "{} succumbs to the wound"),
    CountdownKind.BLEEDING: _fatal("bleeding", "{} bleeds out"),
}


def describe_countdown(s: Squad, countdown: Countdown) -> str:
    when = "this round" if countdown.due <= s.round else f"round {countdown.due}"
    return f"{COUNTDOWNS[countdown.kind].label}: {when}"
