"""A mission from plan to debrief (MB-23, MB-27 to MB-29, MB-33)."""

from typing import Any

from msgspec.structs import asdict, replace

from blackbox.engine.table.actions import cards
from blackbox.engine.table.campaign.history import Episode, extended, next_number
from blackbox.engine.table.words import counted
from blackbox.games.mecha_borg import flavour
from blackbox.games.mecha_borg.checks.stress import take_stress_tests
from blackbox.games.mecha_borg.clock import lose_cohesion
from blackbox.games.mecha_borg.content import Content, Operation, count_field, counts
from blackbox.games.mecha_borg.mission.rounds import keep_turns
from blackbox.games.mecha_borg.points import Point
from blackbox.games.mecha_borg.state import (
    Briefing,
    Cargo,
    Mission,
    Pilot,
    Plan,
    Squad,
    SquadTable,
    Status,
    Vitals,
)
from blackbox.games.mecha_borg.tables import COMPLICATIONS, HALF, MISSIONS, NONE, STATS, Assignment
from blackbox.games.mecha_borg.units.damage import destroy
from blackbox.games.mecha_borg.units.ending import ending, enemies_beaten
from blackbox.games.mecha_borg.units.losses import die_together, get_out, set_hp

NO_COMPLICATION = "None"
REMEMBERED = 24


def plan(
    table: SquadTable, kind: str, complication: str, hold: int, fuse: int, **reserve: int
) -> None:
    game = table.state
    if kind == "roll":
        kind = list(MISSIONS)[table.roll(6, "The mission", secret=True) - 1]
    if complication == "roll":
        complication = list(COMPLICATIONS)[table.roll(6, "The complication", secret=True) - 1]
    complication = complication if complication in COMPLICATIONS else ""
    own = game.secret.plan.own if kind == game.secret.plan.kind else None
    game.secret.plan = Plan(
        kind=kind, hold=hold, fuse=fuse, reserve=counts(reserve), complication=complication, own=own
    )
    table.tell("", secret=f"Planned: {describe_plan(game)}")
    _warn_if_true(table)


def plan_own(table: SquadTable, which: str) -> None:
    made = table.state.content.missions[which]
    table.state.secret.plan = Plan(kind=made.kind, own=assignment_of(made))
    reserve = {count_field(enemy): count for enemy, count in made.enemies.items()}
    plan(table, made.kind, made.complication, made.hold, made.fuse, **reserve)


def assignment_of(made: Operation) -> Assignment:
    printed = MISSIONS[made.kind]
    task, to_win = printed.task, printed.to_win
    if task:
        stat = made.stat if made.stat in STATS else task.stat
        task = replace(task, stat=stat, dr=made.dr or task.dr)
    if task and made.task:
        task = replace(task, label=made.task, told=f"tries the task: {made.task}")
        to_win = to_win if made.kind == "black_box" else f"{HALF}, with the task done"
    return Assignment(made.name, made.goal.rstrip(".") or printed.goal, to_win, task)


def describe_plan(game: Squad) -> str:
    plan = game.secret.plan
    complication = COMPLICATIONS.get(plan.complication, "no complication")
    return f"{plan.assignment.name}; {describe_reserve(game)}; {complication.lower()}"


def describe_reserve(game: Squad) -> str:
    return describe_enemies(game.content, game.secret.plan.reserve)


def describe_enemies(content: Content, enemies: dict[str, int]) -> str:
    """Only printed enemies get a plural, since that of a GM's own name cannot be guessed."""

    def worded(key: str, count: int) -> str:
        name = content.all_enemies[key].name
        return f"{name} x{count}" if key in content.enemies else counted(count, name)

    return ", ".join(worded(*each) for each in enemies.items() if each[1]) or "no enemies"


def brief(table: SquadTable, **said: Any) -> None:
    game = table.state
    game.phase, game.briefing = "briefing", Briefing(**said)
    table.tell("The briefing")
    for paragraph in read_out(game.briefing):
        table.say(paragraph)
    _warn_if_true(table)


def _warn_if_true(table: SquadTable) -> None:
    said, truth = table.state.briefing, table.state.secret.plan
    if said is None or said.enemies != sum(truth.reserve.values()):
        return
    real = COMPLICATIONS.get(truth.complication, NO_COMPLICATION)
    if (said.complication.rstrip(".") or NO_COMPLICATION).casefold() == real.casefold():
        warning = "This briefing matches the truth, and a briefing is never right"
        table.tell("", "note", secret=warning)


def read_out(briefing: Briefing) -> tuple[str, ...]:
    return (
        f"This is Operation {briefing.operation}. Your orders: {briefing.goal.rstrip('.')}.",
        f"Hostile units expected: {briefing.enemies}. The Operational Constraint Counter is "
        f"forecast to reach {briefing.ticks}. Pilot losses within tolerance: {briefing.losses}.",
        f"Complications known to Intelligence: {briefing.complication.rstrip('.')}.",
        flavour.SIGN_OFF,
    )


def fallen_sky(table: SquadTable) -> None:
    reserve, goal = {"grunt": 2, "elite": 1}, "Hold the Hot Zone for 6 rounds, then extract"
    table.state.secret.plan = Plan(kind="hold", hold=6, reserve=reserve, timeline=True)
    brief(table, **asdict(usual_briefing("Fallen Sky", goal)))


def usual_briefing(operation: str, goal: str) -> Briefing:
    return Briefing(operation, goal, enemies=1, ticks=8, losses=1, complication=NO_COMPLICATION)


@Point
def launch(table: SquadTable) -> None:
    game, truth = table.state, table.state.secret.plan
    game.phase, game.clock, game.called, game.round = "mission", 0, [], 0
    game.cohesion = game.full_cohesion = len(game.pilots)
    hold = truth.hold if truth.kind == "hold" else 0
    game.mission = Mission(kind=truth.kind, hold=hold, own=truth.own)
    table.tell(f"The squad launches: {game.mission.assignment.name}")
    table.say(f"Clock 0, Cohesion {game.cohesion}")
    if truth.kind == "black_box":
        game.mission.box = "hot"
    if truth.kind == "escort":
        hp = table.roll(6, "The cargo's HP")
        game.cargo = Cargo(id="cargo", name="Cargo", vitals=Vitals(hp, hp))
        table.say(f"The cargo has d6 {hp} HP")
    if truth.complication == "comms":
        reveal_complication(table)
        lose_cohesion(table)


def reveal_complication(table: SquadTable) -> None:
    game = table.state
    line = flavour.COMPLICATIONS[game.complication]
    game.mission.complication = game.complication
    if "{pilot}" in line:
        subject = table.choose("subject", "Whom does it concern?", cards(game.pilots.values()))
        line = line.format(pilot=game.pilots[subject].name)
    table.tell(f"{COMPLICATIONS.get(game.mission.complication, 'Complication')}. {line}", "bad")


def settle(table: SquadTable) -> None:
    game = table.state
    if end := ending(game):
        conclude(table, end.told, doom=end.doom)
    elif game.phase == "mission":
        for unit in game.units:
            if not isinstance(unit, Pilot) and not unit.vitals.hp:
                destroy(table, unit)
        take_stress_tests(table)
        keep_turns(table)


def conclude(table: SquadTable, ending: str, *, doom: bool = False, **fates: Status) -> None:
    """Pilots who are still in the field die with it, or else count as extracted."""
    game = table.state
    game.phase, game.mission.ending = "debrief", ending
    game.first, game.turn, game.owed = None, "pilots", []
    told = f"{ending}. The mission is over"
    table.tell(told, "bad" if doom else "note", sound="doom" if doom else "")
    if doom and game.cargo and game.cargo.active:
        game.cargo.status = "dead"
    for pilot in game.squad:
        fate = "dead" if doom else fates.get(pilot.id, "extracted")
        if fate != "dead":
            get_out(table, pilot, fate)
    die_together(table, game.squad)
    game.countdowns = []


def looks_won(game: Squad) -> bool:
    """Whether the mission is won by the rules. The GM may rule otherwise."""
    out = sum(pilot.status == "extracted" for pilot in game.pilots.values())
    survived, mission = out * 2 >= len(game.pilots), game.mission
    match mission.kind:
        case "escort":
            return game.cargo is not None and game.cargo.status == "extracted"
        case "black_box":
            return mission.box == "out" and survived
        case "interdiction":
            return enemies_beaten(game)
        case "hold":
            return mission.withdrew and out > 0
    return mission.done and survived


def rule_on(table: SquadTable, won: bool) -> None:
    table.state.mission.won = won
    table.tell(f"The mission is {'won' if won else 'lost'}", "good" if won else "bad")


def history(game: Squad) -> list[Episode]:
    """A mission is in it from its debrief, and is stored once the GM can no longer rule on it."""
    if game.phase != "debrief":
        return game.history
    mission = game.mission
    operation = f"Operation {game.briefing.operation}: " if game.briefing else ""
    verdict = "" if mission.won is None else "Won. " if mission.won else "Failed. "
    lost = tuple(pilot.name for pilot in game.pilots.values() if pilot.status == "dead")
    title, outcome = operation + mission.assignment.name, verdict + mission.ending
    return extended(game.history, Episode(next_number(game.history), title, outcome, lost))


def return_to_hangar(table: SquadTable) -> None:
    game = table.state
    game.history = history(game)
    dead = [pilot for pilot in game.pilots.values() if pilot.status == "dead"]
    game.fallen = [*game.fallen, *(pilot.name for pilot in dead)][-REMEMBERED:]
    game.pilots = {id: pilot for id, pilot in game.pilots.items() if pilot not in dead}
    game.phase, game.briefing, game.mission, game.secret.plan = "hangar", None, Mission(), Plan()
    game.cargo, game.enemies, game.clock, game.called, game.round = None, {}, 0, [], 0
    table.tell("The survivors are refitted" if game.pilots else "Nobody comes back")
    for pilot in game.pilots.values():
        pilot.status, pilot.zone, pilot.acted, pilot.mourned = "active", "hot", False, False
        pilot.stress, pilot.crisis, pilot.conditions, pilot.in_hand = 0, "", [], ""
        pilot.armour = max(pilot.fitted - pilot.breaches, NONE)
        refill_hp(game, pilot)


@Point
def refill_hp(game: Squad, pilot: Pilot) -> None:
    set_hp(game, pilot, healing_limit(game, pilot))


@Point
def healing_limit(game: Squad, pilot: Pilot) -> int:
    return pilot.vitals.max_hp
