"""All that a seat may do, with the sum and the odds of each roll."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from blackbox.engine.table.actions import Action, Viewer, action, stat_test
from blackbox.engine.table.fields import Option, file, pick
from blackbox.engine.table.view import Place
from blackbox.games.skirmish import activations, muster, pressure, scenario_file, turns
from blackbox.games.skirmish.checks import check
from blackbox.games.skirmish.editors import editors
from blackbox.games.skirmish.odds import Bonus, bonus, to_pass, to_win, working
from blackbox.games.skirmish.scenario import falling_star, unready
from blackbox.games.skirmish.state import Battle, BattleTable, Unit
from blackbox.games.skirmish.tables import (
    ATTRIBUTES,
    CAP,
    DIFFICULT,
    DIFFICULTIES,
    FEWEST_ZONES,
    LARGEST_ROSTER,
    MOST_ZONES,
    MOVES,
    OTHER,
    PROFILES,
    ROUTINE,
    SIDES,
    Attribute,
    SideId,
)

_TASKS = {f"{each}-{target}": (each, target) for each in ATTRIBUTES for target in DIFFICULTIES}


def offers(game: Battle, viewer: Viewer) -> Iterator[Action]:
    if not viewer.playing:
        return
    match game.phase:
        case "muster":
            yield from _muster(game, viewer)
        case "battle":
            for unit in game.ready if viewer.holds(game.acting) else ():
                yield from _activations(game, unit)
            yield from _battle(game)
        case "report":
            label = "On with the campaign" if game.campaign else "Muster again"
            yield action("regroup", label, muster.regroup, grave=True)
    for unit in game.units.values():
        if unit.active and viewer.holds(unit.side):
            yield from _stat_tests(game, unit)
    yield from editors(game, viewer)
    for unit in game.units.values():  # Remove is listed after Edit, which is used more.
        if game.phase == "muster" and viewer.holds(unit.side):
            yield action("dismiss", "Remove", muster.dismiss, of=unit)


def _muster(game: Battle, viewer: Viewer) -> Iterator[Action]:
    alone = "both sides at this computer" if viewer.vacant else "roll for initiative"
    barred = unready(game, game.units.values())
    yield action("begin", "Begin", turns.begin, place="first", note=alone, barred=barred)
    for side in filter(viewer.holds, SIDES):
        yield _recruiting(game, side)
    yield action("load", "Load a scenario", _load, file("file", "A scenario file"))
    preset = partial(muster.load, scenario=falling_star())
    yield action("falling_star", "Load Falling Star", preset, place="menu")
    if len(game.zones) < MOST_ZONES:
        yield action("add_zone", "Add a zone", muster.add_zone, place="menu")
    if len(game.zones) > FEWEST_ZONES:
        yield action("remove_zone", "Remove the last zone", muster.remove_zone, place="menu")


def _load(table: BattleTable, file: str) -> None:
    muster.load(table, scenario_file.read_text(file))


def _recruiting(game: Battle, side: SideId) -> Action:
    name, full = game.sides[side].name, len(game.roster(side)) >= LARGEST_ROSTER
    own_first = sorted(PROFILES.items(), key=lambda each: not each[0].startswith(side))
    among = (
        Option(key, kind.name, f"{kind.suit}, P{kind.pilot} T{kind.thruster} N{kind.nerve}")
        for key, kind in own_first
    )
    return action(
        f"recruit.{side}",
        f"Add to {name}",
        partial(muster.recruit, side=side),
        pick("profile", "Which profile", among),
        barred=f"A roster holds at most {LARGEST_ROSTER} units" if full else "",
    )


def _battle(game: Battle) -> Iterator[Action]:
    if not game.ready:
        threat = pressure.threat(game)
        note, odds = "an outside event", threat.percent
        yield action("end_phase", "End Phase", turns.end_phase, place="first", note=note, odds=odds)
    events = (Option(str(row), event.name) for row, event in enumerate(pressure.EVENTS, 1))
    event = pick("event", "Which", events)
    yield action("event", "Bring on an event", _strike, event, place="menu")
    winner = pick("winner", "Who wins", turns.winners(game))
    yield action("call_it", "End the battle now", turns.call_it, winner, place="menu")


def _strike(table: BattleTable, event: str) -> None:
    pressure.strike(table, int(event))


def _activations(game: Battle, unit: Unit) -> Iterator[Action]:
    nerve = bonus(game, unit, "nerve")
    on_trial = activations.is_on_trial(game, unit)
    first = "First the IGLOO roll: 3% explode. " if on_trial else ""
    small_print = f"{first}Then NERVE: {working(nerve, ROUTINE)}. Brackets are capped at ±{CAP}."

    offer, asking = partial(action, of=unit), partial(pick, note=small_print)
    note, odds = "IGLOO, then NERVE" if first else "NERVE", to_pass(nerve.net, ROUTINE).percent

    foes = game.active(OTHER[unit.side])
    barred = "" if unit.can_fight else f"{unit.name} has moved, and must Set Up first"
    blows = asking("target", "Whom", (_blow(game, unit, foe) for foe in foes))
    bursts = asking("target", "Whom", (_burst(game, unit, foe) for foe in foes))
    usual: Place = "first" if unit.can_fight else "bar"
    yield offer("attack", "Attack", activations.attack, blows, place=usual, barred=barred)
    yield offer("suppress", "Suppress", activations.suppress, bursts, barred=barred)
    moves = [_move(game, unit, to) for to in range(len(game.zones)) if abs(to - unit.zone) in MOVES]
    yield offer("move", "Move", activations.move, asking("to", "Where to", moves))
    yield offer("hold", "Hold", activations.hold, note=note, odds=odds)
    if not unit.can_fight:
        yield offer("set_up", "Set Up", activations.set_up, place="first", note=note, odds=odds)
    here = (each for each in game.roster(unit.side) if each.zone == unit.zone)
    if wrecks := [each for each in here if each.status == "destroyed"]:
        skill = bonus(game, unit, "pilot")
        rescues = [_check(each.id, each.name, skill, DIFFICULT, each.id) for each in wrecks]
        wreck = asking("target", "Which wreck", rescues)
        yield offer("salvage", "Salvage", activations.salvage, wreck)
    tasks = [
        _check(id, f"{DIFFICULTIES[target]} {stat.upper()}", bonus(game, unit, stat), target)
        for id, (stat, target) in _TASKS.items()
    ]
    task = asking("check", "Which check do you agree on", tasks)
    yield offer("task", "Task", _task, task, place="bar" if game.victory == "judged" else "menu")


def _task(table: BattleTable, unit: Unit, check: str) -> None:
    activations.task(table, unit, *_TASKS[check])


def _stat_tests(game: Battle, unit: Unit) -> Iterator[Action]:
    """Free checks, for whatever the story asks. Unlike a Task, they are no activation."""
    for attribute in ATTRIBUTES:
        added = bonus(game, unit, attribute)
        among = (_check(str(each), word, added, each) for each, word in DIFFICULTIES.items())
        yield stat_test(unit, attribute, _test, pick("target", "How hard", among, str(ROUTINE)))


def _test(table: BattleTable, unit: Unit, attribute: Attribute, target: str) -> None:
    table.tell(f"{unit.name} tests {attribute.upper()}")
    check(table, unit, attribute, int(target), attribute.upper())


def _check(id: str, label: str, added: Bonus, target: int, unit: str = "") -> Option:
    chance = to_pass(added.net, target)
    return Option(id, label, f"{target}+", chance.percent, unit, working=working(added, target))


def _move(game: Battle, unit: Unit, to: int) -> Option:
    target = MOVES[abs(to - unit.zone)]
    option = _check(str(to + 1), game.zones[to].name, bonus(game, unit, "move"), target)
    option = replace(option, place=option.id)
    there = bonus(game, replace(unit, zone=to), "nerve")
    if there == bonus(game, unit, "nerve"):
        return option
    return replace(option, working=f"{option.working}. NERVE there: {working(there, ROUTINE)}")


def _burst(game: Battle, unit: Unit, foe: Unit) -> Option:
    return _check(foe.id, foe.name, bonus(game, unit, "attack", foe), ROUTINE, foe.id)


def _blow(game: Battle, unit: Unit, foe: Unit) -> Option:
    attack, defence = bonus(game, unit, "attack", foe), bonus(game, foe, "defence", unit)
    chance = to_win(attack.net - defence.net)
    gain = "destroys" if activations.destroys(game, unit, foe) else "damages"
    loss = "Destroyed" if activations.destroys(game, foe, unit) else "Damaged"
    sums = f"{attack} to beat {defence}: {chance.in_full}, else {loss}"
    return Option(foe.id, foe.name, gain, chance.percent, foe.id, working=sums)
