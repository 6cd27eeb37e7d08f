"""Rolling a test, by the steps of MB-9, as far as its outcome."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from blackbox.engine.table.fields import Option
from blackbox.engine.table.view import Tone
from blackbox.games.mecha_borg import clock
from blackbox.games.mecha_borg.checks.odds import Check, weigh
from blackbox.games.mecha_borg.kinds import ConditionKind
from blackbox.games.mecha_borg.state import Condition, Enemy, Pilot, SquadTable
from blackbox.games.mecha_borg.units.conditions import (
    able,
    afflict,
    can_spend,
    cure,
    find,
    strain,
    this_round,
)
from blackbox.games.mecha_borg.units.pressure import gain_stress, spend, tick

SENSOR_GLITCH = 2
VERDICTS = {"attack": ("miss", "hit"), "defence": ("hit", "dodged")}


class Result(NamedTuple):
    passed: bool
    critical: bool = False
    fumble: bool = False
    catastrophe: int | None = None
    """The catastrophe's row, if the dice showed doubles."""


@contextmanager
def rolled(table: SquadTable, check: Check) -> Iterator[Result]:
    """Steps 1 to 6. Rules call `catastrophes.tested`, which adds step 7."""
    game, pilot = table.state, check.unit
    if not able(game, pilot):
        table.say(f"{pilot.name} is Helpless, and fails", "bad")
        yield Result(False)
    elif not isinstance(pilot, Pilot):
        yield plain_test(table, weigh(game, check))
    elif check.is_action and pilot.crisis == "burn":
        table.say(f"{pilot.name} Burns, and cannot fail. Describe the impossible", "good")
        yield Result(True)
        pilot.crisis = ""
        gain_stress(table, pilot, 2)
    else:
        _fix(table, check)
        faces = _offer_reroll(table, pilot, check, _roll(table, pilot, check))
        row = table.roll(20, "Catastrophe", pilot.seat) if check.is_catastrophe(faces) else None
        if row == SENSOR_GLITCH and table.state.content.is_automatic(SENSOR_GLITCH):
            glitch(table, pilot)
        glitching = check.kind == "attack" and find(pilot, ConditionKind.GLITCH)
        if glitching and _result(check, faces).passed:
            table.say("The sensors glitch, and the lock is lost", "note")
            faces = _roll(table, pilot, check)
        result = _result(check, faces)
        if not result.passed and (check.kind == "move" or (game.combat and check.kind != "stress")):
            tick(table)
        yield result._replace(catastrophe=row)


def glitch(table: SquadTable, pilot: Pilot) -> None:
    if "array" not in pilot.gear:
        afflict(pilot, this_round(table.state, ConditionKind.GLITCH))


def _fix(table: SquadTable, check: Check) -> None:
    game = table.state
    if not check.cared and table.care > game.care_spent:
        game.care_spent, check.cared = table.care, True
    weigh(game, check)
    for unit, kind in check.uses_up:
        cure(unit, kind)
    if check.complicated:
        game.mission.complication = game.complication


def _result(check: Check, faces: list[int]) -> Result:
    die, naturals = check.kept(faces), check.has_naturals
    return Result(check.passes(die), naturals and die == 20, naturals and die == 1)


def _verdict(check: Check, result: Result) -> tuple[str, Tone]:
    word = VERDICTS.get(check.kind, ("fails", "passes"))[result.passed]
    word = "critical" if result.critical else "fumble" if result.fumble else word
    return word, "good" if result.passed else "bad"


def _roll(table: SquadTable, pilot: Pilot, check: Check) -> list[int]:
    why = f"{pilot.name}'s {check.kind.title()} test, {check.bonus:+} against DR {check.target}"
    faces = table.roll_many(check.dice, 20, why, pilot.seat, test=True)
    word, tone = _verdict(check, _result(check, faces))
    doubles = ", on doubles" if check.is_catastrophe(faces) else ""
    line = f"{check.sum(faces)}: {word}{doubles}"
    table.say(line, tone, sound="roll", roll=check.shown(faces, word))
    return faces


def plain_test(table: SquadTable, check: Check, seat: str = "") -> Result:
    """One d20, and nothing follows from it. Of an enemy's, players learn only how it ended."""
    hidden = isinstance(check.unit, Enemy)
    faces = [table.roll(20, f"{check.unit.name}, {check.kind}", seat, secret=hidden, test=True)]
    result = _result(check, faces)
    word, tone = _verdict(check, result)
    line = f"{check.unit.name}: {check.sum(faces)}: {word}"
    shown = check.shown(faces, word)
    if hidden:
        table.say(f"{check.unit.name} {word}", secret=line, sound="roll", secret_roll=shown)
    else:
        table.say(line, tone, sound="roll", roll=shown)
        if check.complicated:
            table.state.mission.complication = table.state.complication
    return result


def _worth_asking(pilot: Pilot, check: Check, faces: list[int]) -> bool:
    """Whether to offer a reroll. One that would almost always be declined is skipped."""
    if pilot.rerolls != "failures":
        return pilot.rerolls == "always"
    if check.is_catastrophe(faces):
        return True
    harmless = check.kind == "stress" and strain(pilot, more=1) < 2
    return not (_result(check, faces).passed or harmless)


def _offer_reroll(table: SquadTable, pilot: Pilot, check: Check, faces: list[int]) -> list[int]:
    if not _worth_asking(pilot, check, faces):
        return faces
    game, result = table.state, _result(check, faces)

    def has_thrusters() -> bool:
        ready = "thrusters" in pilot.gear and not find(pilot, ConditionKind.THRUSTERS)
        wanted = game.combat and check.stat == "AGI" and not result.passed
        return ready and wanted and able(game, pilot)

    chance = check.percent()
    keep = {"attack": "Take the miss", "defence": "Take the hit"}.get(check.kind, "Let it fail")
    among = (
        Option("thrusters", "Fire thrusters", "free, once a combat", chance),
        Option("cohesion", "Reroll", odds=chance, grave=clock.is_fatal(game, clock.REROLL)),
        Option("keep", "Keep it" if result.passed else keep),
    )
    text = f"{pilot.name}: reroll for {clock.price(game, clock.REROLL)}?"
    if not can_spend(game, pilot, clock.REROLL):
        text = f"{pilot.name}: reroll?"
    if check.is_catastrophe(faces):
        text += " These doubles bring a catastrophe."
    tests = {"thrusters": has_thrusters, "cohesion": lambda: can_spend(game, pilot, clock.REROLL)}
    choice = table.choose("reroll", text, among, of=pilot, default="keep", only_while=tests)
    if choice == "keep":
        return faces
    if choice == "thrusters":
        table.say("Thrusters: a reroll", "note")
        afflict(pilot, Condition(ConditionKind.THRUSTERS))
    else:
        table.say("A reroll", "note")
        spend(table, clock.REROLL)
    return _roll(table, pilot, check)


def together(table: SquadTable, checks: Iterable[Check]) -> Iterator[Check]:
    """Tests that several units make at once. The pilots among them share one safety bonus."""
    cared = False
    for check in list(checks):
        if check.unit.active and (check.kind != "stress" or able(table.state, check.unit)):
            check.cared = cared
            yield check
            cared = check.cared
