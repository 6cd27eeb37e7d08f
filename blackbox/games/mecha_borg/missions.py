"""A mission from plan to debrief (MB-23, MB-27 to MB-29, MB-33)."""

from blackbox.engine.table.fields import Option
from blackbox.engine.table.words import counted
from blackbox.games.mecha_borg import flavour
from blackbox.games.mecha_borg.checks import take_stress_tests
from blackbox.games.mecha_borg.clock import END, lose_cohesion
from blackbox.games.mecha_borg.damage import destroy
from blackbox.games.mecha_borg.losses import die, get_out, set_hp
from blackbox.games.mecha_borg.points import Point
from blackbox.games.mecha_borg.rounds import enemies_due, keep_turns
from blackbox.games.mecha_borg.state import (
    Briefing,
    Cargo,
    Mission,
    Pilot,
    Plan,
    Squad,
    Status,
    T,
    Vitals,
)
from blackbox.games.mecha_borg.tables import COMPLICATIONS, MISSIONS, NONE, TEMPLATES

NO_COMPLICATION = "None"
REMEMBERED = 24


def plan(t: T, kind: str, complication: str, hold: int, fuse: int, **reserve: int) -> None:
    s = t.state
    if kind == "roll":
        kind = list(MISSIONS)[t.roll(6, "The mission", secret=True) - 1]
    if complication == "roll":
        complication = list(COMPLICATIONS)[t.roll(6, "The complication", secret=True) - 1]
    complication = complication if complication in COMPLICATIONS else ""
    s.secret.plan = Plan(
        kind=kind, hold=hold, fuse=fuse, reserve=reserve, complication=complication
    )
    t.tell("", secret=f"Planned: {describe_plan(s.secret.plan)}")
    _warn_if_true(t)


def describe_plan(plan: Plan) -> str:
    complication = COMPLICATIONS.get(plan.complication, "no complication")
    return f"{MISSIONS[plan.kind].name}; {describe_reserve(plan)}; {complication.lower()}"


def describe_reserve(plan: Plan) -> str:
    counts = [(count, TEMPLATES[kind].name) for kind, count in plan.reserve.items() if count]
    return ", ".join(counted(count, name) for count, name in counts) or "no enemies"


def brief(
    t: T, operation: str, goal: str, enemies: int, ticks: int, losses: int, complication: str
) -> None:
    s = t.state
    s.phase, s.briefing = (
        "briefing",
        Briefing(operation, goal, enemies, ticks, losses, complication),
    )
    t.tell("The briefing")
    for paragraph in read_out(s.briefing):
        t.say(paragraph)
    _warn_if_true(t)


def _warn_if_true(t: T) -> None:
    said, truth = t.state.briefing, t.state.secret.plan
    if said is None or said.enemies != sum(truth.reserve.values()):
        return
    real = COMPLICATIONS.get(truth.complication, NO_COMPLICATION)
    if (said.complication.rstrip(".") or NO_COMPLICATION).casefold() == real.casefold():
        t.tell("", "note", secret="This briefing matches the truth, and a briefing is never right")


def read_out(briefing: Briefing) -> tuple[str, ...]:
    return (
        f"This is Operation {briefing.operation}. Your orders: {briefing.goal.rstrip('.')}.",
        f"Hostile units expected: {briefing.enemies}. The Operational Constraint Counter is "
        f"forecast to reach {briefing.ticks}. Pilot losses within tolerance: {briefing.losses}.",
        f"Complications known to Intelligence: {briefing.complication.rstrip('.')}.",
        flavour.SIGN_OFF,
    )


def fallen_sky(t: T) -> None:
    t.state.secret.plan = Plan(kind="hold", hold=6, reserve={"grunt": 2, "elite": 1}, timeline=True)
    brief(t, "Fallen Sky", "Hold the Hot Zone for 6 rounds, then extract", 1, 8, 1, NO_COMPLICATION)


@Point
def launch(t: T) -> None:
    s, truth = t.state, t.state.secret.plan
    s.phase, s.clock, s.called, s.round = "mission", 0, [], 0
    s.cohesion = s.full_cohesion = len(s.pilots)
    s.mission = Mission(kind=truth.kind, hold=truth.hold if truth.kind == "hold" else 0)
    t.tell(f"The squad launches: {MISSIONS[truth.kind].name}")
    t.say(f"Clock 0, Cohesion {s.cohesion}")
    if truth.kind == "black_box":
        s.mission.box = "hot"
    if truth.kind == "escort":
        hp = t.roll(6, "The cargo's HP")
        s.cargo = Cargo(id="cargo", name="Cargo", vitals=Vitals(hp, hp))
        t.say(f"The cargo has d6 {hp} HP")
    if truth.complication == "comms":
        reveal_complication(t)
        lose_cohesion(t)


def reveal_complication(t: T) -> None:
    s = t.state
    line = flavour.COMPLICATIONS[s.complication]
    s.mission.complication = s.complication
    if "{pilot}" in line:
        among = (Option(pilot.id, pilot.name, unit=pilot.id) for pilot in s.pilots.values())
        line = line.format(pilot=s.pilots[t.choose("subject", "Whom does it concern?", among)].name)
    t.tell(f"{COMPLICATIONS.get(s.mission.complication, 'Complication')}. {line}", "bad")


def settle(t: T) -> None:
    """After every action and every edit."""
    s = t.state
    if s.phase == "mission" and not _ends(t):
        for unit in s.units:
            if not isinstance(unit, Pilot) and not unit.vitals.hp:
                destroy(t, unit)
        take_stress_tests(t)
        if not _ends(t):
            keep_turns(t)


def _ends(t: T) -> bool:
    s = t.state
    interdiction = s.mission.kind == "interdiction"
    if s.clock >= END:
        conclude(t, "The sky falls", doom=True)
    elif s.mission.blown:
        conclude(t, "The charges blow, and take the sector with them", doom=True)
    elif not s.squad:
        conclude(t, "No pilot is left in the field")
    elif interdiction and any(enemy.zone == "extract" for enemy in s.foes):
        conclude(t, "An enemy has broken through")
    elif interdiction and s.enemies and not s.foes and not enemies_due(s):
        conclude(t, "The last enemy is down")
    return s.phase != "mission"


def conclude(t: T, ending: str, *, doom: bool = False, **fates: Status) -> None:
    """Pilots who are still in the field die with it, or else count as extracted."""
    s = t.state
    s.phase, s.mission.ending, s.first, s.turn, s.owed = "debrief", ending, None, "pilots", []
    t.tell(
        f"{ending}. The mission is over", "bad" if doom else "note", sound="doom" if doom else ""
    )
    if doom and s.cargo and s.cargo.active:
        s.cargo.status = "dead"
    for pilot in s.squad:
        fate = "dead" if doom else fates.get(pilot.id, "extracted")
        if fate == "dead":
            t.tell(f"{pilot.name}'s final moment")
            die(t, pilot)
        else:
            get_out(t, pilot, fate)
    s.countdowns = []


def looks_won(s: Squad) -> bool:
    """What the rules propose. The GM has the last word."""
    out = sum(pilot.status == "extracted" for pilot in s.pilots.values())
    survived, mission = out * 2 >= len(s.pilots), s.mission
    match mission.kind:
        case "escort":
            return s.cargo is not None and s.cargo.status == "extracted"
        case "black_box":
            return mission.box == "out" and survived
        case "interdiction":
            return bool(s.enemies) and not s.foes and not enemies_due(s)
        case "hold":
            return mission.withdrew and out > 0
    return mission.done and survived


def rule_on(t: T, won: bool) -> None:
    t.state.mission.won = won
    t.tell(f"The mission is {'won' if won else 'lost'}", "good" if won else "bad")


def return_to_hangar(t: T) -> None:
    s = t.state
    dead = [pilot for pilot in s.pilots.values() if pilot.status == "dead"]
    s.fallen = [*s.fallen, *(pilot.name for pilot in dead)][-REMEMBERED:]
    s.pilots = {id: pilot for id, pilot in s.pilots.items() if pilot not in dead}
    s.phase, s.briefing, s.mission, s.secret.plan = "hangar", None, Mission(), Plan()
    s.cargo, s.enemies, s.clock, s.called, s.round = None, {}, 0, [], 0
    t.tell("The survivors are refitted" if s.pilots else "Nobody comes back")
    for pilot in s.pilots.values():
        pilot.status, pilot.zone, pilot.acted, pilot.mourned = "active", "hot", False, False
        pilot.stress, pilot.crisis, pilot.conditions, pilot.in_hand = 0, "", [], ""
        pilot.armour = max(pilot.fitted - pilot.breaches, NONE)
        refill_hp(s, pilot)


@Point
def refill_hp(s: Squad, pilot: Pilot) -> None:
    set_hp(s, pilot, healing_limit(s, pilot))


@Point
def healing_limit(s: Squad, pilot: Pilot) -> int:
    return pilot.vitals.max_hp
