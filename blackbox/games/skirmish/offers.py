"""All that a seat may do, with the sum and the odds of each roll."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from blackbox.engine.table.actions import Action, Viewer, action
from blackbox.engine.table.fields import Option, file, pick
from blackbox.engine.table.view import Place
from blackbox.games.skirmish import activations, muster, pressure, scenario_file, turns
from blackbox.games.skirmish.editors import editors
from blackbox.games.skirmish.odds import Bonus, bonus, to_pass, to_win, working
from blackbox.games.skirmish.scenario import falling_star, unready
from blackbox.games.skirmish.state import Battle, T, Unit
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
    SideId,
)

_TASKS = {f"{each}-{target}": (each, target) for each in ATTRIBUTES for target in DIFFICULTIES}


def offers(s: Battle, viewer: Viewer) -> Iterator[Action]:
    if not viewer.playing:
        return
    match s.phase:
        case "muster":
            yield from _muster(s, viewer)
        case "battle":
            for unit in s.ready if viewer.holds(s.acting) else ():
                yield from _activations(s, unit)
            yield from _battle(s)
        case "report":
            label = "On with the campaign" if s.campaign else "Muster again"
            yield action("regroup", label, muster.regroup, grave=True)
    yield from editors(s, viewer)
    for unit in s.units.values():  # After Edit, which is the likelier wish.
        if s.phase == "muster" and viewer.holds(unit.side):
            yield action("dismiss", "Remove", partial(muster.dismiss, unit=unit), unit=unit.id)


def _muster(s: Battle, viewer: Viewer) -> Iterator[Action]:
    alone = "both sides at this computer" if viewer.vacant else "roll for initiative"
    barred = unready(s, s.units.values())
    yield action("begin", "Begin", turns.begin, place="first", note=alone, barred=barred)
    for side in filter(viewer.holds, SIDES):
        yield _recruiting(s, side)
    yield action("load", "Load a scenario", _load, file("file", "A scenario file"))
    preset = partial(muster.load, scenario=falling_star())
    yield action("falling_star", "Load Falling Star", preset, place="menu")
    if len(s.zones) < MOST_ZONES:
        yield action("add_zone", "Add a zone", muster.add_zone, place="menu")
    if len(s.zones) > FEWEST_ZONES:
        yield action("remove_zone", "Remove the last zone", muster.remove_zone, place="menu")


def _load(t: T, file: str) -> None:
    muster.load(t, scenario_file.read_text(file))


def _recruiting(s: Battle, side: SideId) -> Action:
    name, full = s.sides[side].name, len(s.roster(side)) >= LARGEST_ROSTER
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


def _battle(s: Battle) -> Iterator[Action]:
    if not s.ready:
        threat = pressure.threat(s)
        note, odds = f"an outside event, {threat}", threat.percent
        yield action("end_phase", "End Phase", turns.end_phase, place="first", note=note, odds=odds)
    events = (Option(str(n), event.name) for n, event in enumerate(pressure.EVENTS, 1))
    yield action(
        "event", "Bring on an event", _strike, pick("event", "Which", events), place="menu"
    )
    winner = pick("winner", "Who wins", turns.winners(s))
    yield action("call_it", "End the battle now", turns.call_it, winner, place="menu")


def _strike(t: T, event: str) -> None:
    pressure.strike(t, int(event))


def _activations(s: Battle, unit: Unit) -> Iterator[Action]:
    nerve = bonus(s, unit, "nerve")
    on_trial = activations.is_on_trial(s, unit)
    first = "First the IGLOO roll: 1/36 explodes. " if on_trial else ""
    small_print = f"{first}Then NERVE: {working(nerve, ROUTINE)}. Brackets are capped at ±{CAP}."

    def aimed(
        id: str,
        label: str,
        rule: Callable[..., None],
        name: str,
        question: str,
        among: list[Option],
        place: Place = "bar",
        barred: str = "",
    ) -> Action:
        field, run = pick(name, question, among, note=small_print), partial(rule, unit=unit)
        return action(id, label, run, field, unit=unit.id, place=place, barred=barred)

    def plain(id: str, label: str, rule: Callable[..., None], place: Place = "bar") -> Action:
        odds, run = to_pass(nerve.net, ROUTINE).percent, partial(rule, unit=unit)
        note = "IGLOO, then NERVE" if first else "NERVE"
        return action(id, label, run, unit=unit.id, place=place, note=note, odds=odds)

    foes = s.active(OTHER[unit.side])
    barred = "" if unit.can_fight else f"{unit.name} has moved, and must Set Up first"
    blows = [_blow(s, unit, foe) for foe in foes]
    bursts = [_check(x.id, x.name, bonus(s, unit, "attack", x), ROUTINE, x.id) for x in foes]
    usual: Place = "first" if unit.can_fight else "bar"
    yield aimed("attack", "Attack", activations.attack, "target", "Whom", blows, usual, barred)
    yield aimed(
        "suppress", "Suppress", activations.suppress, "target", "Whom", bursts, "bar", barred
    )

    moves = [_move(s, unit, to) for to in range(len(s.zones)) if abs(to - unit.zone) in MOVES]
    yield aimed("move", "Move", activations.move, "to", "Where to", moves)
    yield plain("hold", "Hold", activations.hold)
    if not unit.can_fight:
        yield plain("set_up", "Set Up", activations.set_up, "first")

    if wrecks := [x for x in s.roster(unit.side) if (x.status, x.zone) == ("destroyed", unit.zone)]:
        skill = bonus(s, unit, "pilot")
        rescues = [_check(x.id, x.name, skill, DIFFICULT, x.id) for x in wrecks]
        yield aimed("salvage", "Salvage", activations.salvage, "target", "Which wreck", rescues)

    tasks = [
        _check(id, f"{DIFFICULTIES[target]} {attribute.upper()}", bonus(s, unit, attribute), target)
        for id, (attribute, target) in _TASKS.items()
    ]
    wanted: Place = "bar" if s.victory == "judged" else "menu"
    yield aimed("task", "Task", _task, "check", "Which check do you agree on", tasks, wanted)


def _task(t: T, unit: Unit, check: str) -> None:
    activations.task(t, unit, *_TASKS[check])


def _check(id: str, label: str, added: Bonus, target: int, unit: str = "") -> Option:
    chance = to_pass(added.net, target)
    return Option(id, label, f"{target}+, {chance}", chance.percent, unit, working=f"2d6 {added}")


def _move(s: Battle, unit: Unit, to: int) -> Option:
    target = MOVES[abs(to - unit.zone)]
    option = _check(str(to + 1), s.zones[to].name, bonus(s, unit, "move"), target)
    there = bonus(s, replace(unit, zone=to), "nerve")
    if there == bonus(s, unit, "nerve"):
        return option
    return replace(option, working=f"{option.working}. NERVE there: {working(there, ROUTINE)}")


def _blow(s: Battle, unit: Unit, foe: Unit) -> Option:
    attack, defence = bonus(s, unit, "attack", foe), bonus(s, foe, "defence", unit)
    chance = to_win(attack.net - defence.net)
    gain = "destroys" if activations.destroys(s, unit, foe) else "damages"
    loss = "Destroyed" if activations.destroys(s, foe, unit) else "Damaged"
    sums = f"{attack} to beat {defence}: {chance}, else {loss}"
    return Option(foe.id, foe.name, gain, chance.percent, foe.id, working=sums)
