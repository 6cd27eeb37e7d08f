"""Rolling a test, by the eight steps of MB-9."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from blackbox.engine.table.fields import Option
from blackbox.engine.table.view import Tone
from blackbox.games.mecha_borg import clock
from blackbox.games.mecha_borg.conditions import (
    able,
    afflict,
    can_spend,
    cure,
    find,
    signed,
    strain,
    this_round,
)
from blackbox.games.mecha_borg.kinds import ConditionKind
from blackbox.games.mecha_borg.odds import Check, weigh
from blackbox.games.mecha_borg.pressure import face_crisis, gain_stress, spend, tick
from blackbox.games.mecha_borg.state import Condition, Enemy, Pilot, T, Unit

SENSOR_GLITCH = 2
VERDICTS = {"attack": ("miss", "hit"), "defence": ("hit", "dodged")}


class Result(NamedTuple):
    passed: bool
    critical: bool = False
    fumble: bool = False


@contextmanager
def tested(t: T, check: Check) -> Iterator[Result]:
    """The body of the `with` is step 6, the outcome. Step 8 waits for `take_stress_tests`."""
    from blackbox.games.mecha_borg.catastrophes import suffer  # Each can cause the other.

    s, pilot = t.state, check.unit
    if not able(s, pilot):
        t.say(f"{pilot.name} is Helpless, and fails", "bad")
        yield Result(False)
    elif not isinstance(pilot, Pilot):
        yield _plain_test(t, weigh(s, check))
    elif check.is_action and pilot.crisis == "burn":
        t.say(f"{pilot.name} Burns, and cannot fail. Describe the impossible", "good")
        yield Result(True)
        pilot.crisis = ""
        gain_stress(t, pilot, 2)
    else:
        _fix(t, check)
        faces = _offer_reroll(t, pilot, check, _roll(t, pilot, check))
        row = t.roll(20, "Catastrophe", pilot.seat) if check.is_catastrophe(faces) else None
        if row == SENSOR_GLITCH:
            glitch(t, pilot)
        if (
            check.kind == "attack"
            and find(pilot, ConditionKind.GLITCH)
            and _result(check, faces).passed
        ):
            t.say("The sensors glitch, and the lock is lost", "note")
            faces = _roll(t, pilot, check)
        result = _result(check, faces)
        if not result.passed and (check.kind == "move" or (s.combat and check.kind != "stress")):
            tick(t)
        yield result
        if row:
            suffer(t, pilot, row)


def glitch(t: T, pilot: Pilot) -> None:
    if "array" not in pilot.gear:
        afflict(pilot, this_round(t.state, ConditionKind.GLITCH))


def _fix(t: T, check: Check) -> None:
    s = t.state
    if not check.cared and t.care > s.care_spent:
        s.care_spent, check.cared = t.care, True
    weigh(s, check)
    for unit, kind in check.uses_up:
        cure(unit, kind)
    if check.complicated:
        s.mission.complication = s.complication


def _result(check: Check, faces: list[int]) -> Result:
    die, naturals = check.kept(faces), check.has_naturals
    return Result(check.passes(die), naturals and die == 20, naturals and die == 1)


def _verdict(check: Check, result: Result) -> tuple[str, Tone]:
    word = VERDICTS.get(check.kind, ("fails", "passes"))[result.passed]
    word = "critical" if result.critical else "fumble" if result.fumble else word
    return word, "good" if result.passed else "bad"


def _roll(t: T, pilot: Pilot, check: Check) -> list[int]:
    why = (
        f"{pilot.name}'s {check.kind.title()} test, {signed(check.bonus)} against DR {check.target}"
    )
    faces = t.roll_many(check.dice, 20, why, pilot.seat)
    word, tone = _verdict(check, _result(check, faces))
    doubles = ", on doubles" if check.is_catastrophe(faces) else ""
    t.say(f"{check.sum(faces)}: {word}{doubles}", tone, sound="roll")
    return faces


def _plain_test(t: T, check: Check) -> Result:
    """One d20, and nothing follows from it. Of an enemy's, players learn only how it ended."""
    hidden = isinstance(check.unit, Enemy)
    faces = [t.roll(20, f"{check.unit.name}, {check.kind}", secret=hidden)]
    result = _result(check, faces)
    word, tone = _verdict(check, result)
    line = f"{check.unit.name}: {check.sum(faces)}: {word}"
    if hidden:
        t.say(f"{check.unit.name} {word}", secret=line, sound="roll")
    else:
        t.say(line, tone, sound="roll")
        if check.complicated:
            t.state.mission.complication = t.state.complication
    return result


def _worth_asking(pilot: Pilot, check: Check, faces: list[int]) -> bool:
    """Nobody should wait on an offer that they would almost always decline."""
    if pilot.rerolls != "failures":
        return pilot.rerolls == "always"
    if check.is_catastrophe(faces):
        return True
    harmless = check.kind == "stress" and strain(pilot, more=1) < 2
    return not (_result(check, faces).passed or harmless)


def _offer_reroll(t: T, pilot: Pilot, check: Check, faces: list[int]) -> list[int]:
    if not _worth_asking(pilot, check, faces):
        return faces
    s, result = t.state, _result(check, faces)

    def has_thrusters() -> bool:
        ready = s.combat and "thrusters" in pilot.gear and not find(pilot, ConditionKind.THRUSTERS)
        return ready and able(s, pilot) and check.stat == "AGI" and not result.passed

    chance = check.percent()
    keep = {"attack": "Take the miss", "defence": "Take the hit"}.get(check.kind, "Let it fail")
    among = (
        Option("thrusters", "Fire thrusters", "free, once a combat", chance),
        Option("cohesion", "Reroll", odds=chance, grave=clock.is_fatal(s, clock.REROLL)),
        Option("keep", "Keep it" if result.passed else keep),
    )
    text = f"{pilot.name}: reroll for {clock.price(s, clock.REROLL)}?"
    if not can_spend(s, pilot, clock.REROLL):
        text = f"{pilot.name}: reroll?"
    if check.is_catastrophe(faces):
        text += " These doubles bring a catastrophe."
    tests = {"thrusters": has_thrusters, "cohesion": lambda: can_spend(s, pilot, clock.REROLL)}
    choice = t.choose(
        "reroll", text, among, pilot.seat, default="keep", unit=pilot.id, only_while=tests
    )
    if choice == "keep":
        return faces
    if choice == "thrusters":
        t.say("Thrusters: a reroll", "note")
        afflict(pilot, Condition(ConditionKind.THRUSTERS))
    else:
        t.say("A reroll", "note")
        spend(t, clock.REROLL)
    return _roll(t, pilot, check)


def together(t: T, checks: Iterable[Check]) -> Iterator[Check]:
    """Tests that several units make at once. The pilots among them share one safety bonus."""
    cared = False
    for check in list(checks):
        if check.unit.active and (check.kind != "stress" or able(t.state, check.unit)):
            check.cared = cared
            yield check
            cared = check.cared


def saves(t: T, units: Iterable[Unit], stat: str, dr: int) -> Iterator[Check]:
    return together(t, (Check(unit, "save", stat, dr) for unit in units))


def take_stress_tests(t: T) -> None:
    """Step 8: in the order that they were caused, until none is left."""
    s = t.state
    while True:
        for pilot in s.squad:
            face_crisis(t, pilot)
        if not s.owed:
            return
        owed = s.owed.pop(0)
        pilot = s.pilots[owed.pilot]
        if not able(s, pilot):
            continue
        t.tell(f"{pilot.name} tests Stress, for {owed.cause}")
        check = Check(pilot, "stress", "TOU", cared=owed.cared)
        with tested(t, check) as result:
            if owed.together and check.cared:
                for other in s.owed:
                    other.cared |= other.cause == owed.cause
            if result.passed:
                afflict(pilot, Condition(ConditionKind.STEADY))
                t.say("+2 on their next roll", "good")
            else:
                gain_stress(t, pilot)
