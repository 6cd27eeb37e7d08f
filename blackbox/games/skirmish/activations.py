"""What a unit does with its activation (SK-13)."""

from collections.abc import Callable, Iterator
from copy import copy

from blackbox.games.skirmish.checks import check, check_nerve, dice, fall, note_special_dice, roll
from blackbox.games.skirmish.odds import bonus
from blackbox.games.skirmish.state import Battle, T, Unit
from blackbox.games.skirmish.tables import (
    BANDS,
    DIFFICULT,
    DIFFICULTIES,
    MOVES,
    OTHER,
    ROUTINE,
    STRESS,
    Attribute,
    Band,
)


def activate(t: T, unit: Unit, doing: str, act: Callable[[], object] | None = None) -> None:
    s = t.state
    before = [copy(each) for each in s.units.values()]
    unit.activated, s.news, s.alarm = True, "", False
    t.tell(f"{unit.name} {doing}")
    if is_on_trial(s, unit):
        _igloo(t, unit)
    if act and unit.active:
        act()
    check_nerve(t, unit)
    s.acting = OTHER[unit.side]
    changes = {was.name: " and ".join(_changes(s, was, s.units[was.id])) for was in before}
    s.news = " ".join(f"{name} is {change}." for name, change in changes.items() if change)


def _changes(s: Battle, was: Unit, now: Unit) -> Iterator[str]:
    """The gist of an activation, for those who would rather not dig it out of the log."""
    if now.status != was.status:
        yield now.status.title()
        return
    if now.zone != was.zone:
        yield f"in {s.zones[now.zone].name}"
    if now.damaged and not was.damaged:
        yield "Damaged"
    if now.stress != was.stress:
        yield STRESS[now.stress]
    if now.burnout > was.burnout:
        yield "burning out"


def is_on_trial(s: Battle, unit: Unit) -> bool:
    return s.igloo and "experimental" in unit.keywords


def _igloo(t: T, unit: Unit) -> None:
    """SK-38."""
    faces = dice(t, unit, "IGLOO (2 explodes, 3 or 4 malfunctions)")
    rolled = f"IGLOO: {faces[0]}+{faces[1]}"
    if sum(faces) == 2:
        fall(t.state, unit, "destroyed", "blown up by its own equipment")
        t.say(f"{rolled}, Critical Failure. {unit.name} is Destroyed", "bad", sound="warning")
    elif sum(faces) <= 4:
        unit.malfunction_due = True
        t.say(f"{rolled}, Malfunction: -2 on every roll next turn", "bad")
    else:
        t.say(f"{rolled}, works as intended")


def hold(t: T, unit: Unit) -> None:
    activate(t, unit, "holds")


def set_up(t: T, unit: Unit) -> None:
    """SK-24."""

    def act() -> None:
        unit.set_up = True

    activate(t, unit, "sets up its Heavy Weapons", act)


def move(t: T, unit: Unit, to: str) -> None:
    """SK-20. `to` counts the zones from 1."""
    goal = int(to) - 1
    name, target = t.state.zones[goal].name, MOVES[abs(goal - unit.zone)]

    def act() -> None:
        if check(t, unit, "move", target, "Move") and unit.active:
            unit.zone, unit.set_up = goal, "heavy_weapons" not in unit.gear
        else:
            t.say("It stays where it is")

    activate(t, unit, f"makes for {name}", act)


def range_between(s: Battle, one: Unit, other: Unit) -> Band:
    """SK-19."""
    shortest: Band = "melee" if one.zone == other.zone else "combat"
    return max(s.zones[one.zone].band, s.zones[other.zone].band, shortest, key=BANDS.index)


def destroys(s: Battle, winner: Unit, loser: Unit) -> bool:
    """Whether one hit is enough (SK-26, SK-27)."""
    return range_between(s, winner, loser) == "melee" or winner.ace or loser.damaged


def attack(t: T, unit: Unit, target: str) -> None:
    """SK-25."""
    s, foe = t.state, t.state.units[target]

    def act() -> None:
        blow = roll(t, unit, "attack", f"attack at {bonus(s, unit, 'attack', foe)}", foe)
        t.say(f"Attack: {blow}", sound="roll")
        note_special_dice(t, unit, blow)
        why = f"defence at {bonus(s, foe, 'defence', unit)} against {blow.total}"
        parry = roll(t, foe, "defence", why, unit)
        t.say(f"Defence: {parry}")
        note_special_dice(t, foe, parry)
        if unit.active and foe.active:
            _hit(t, *((unit, foe) if blow.total > parry.total else (foe, unit)))

    activate(t, unit, f"attacks {foe.name} at {range_between(s, unit, foe).upper()} range", act)


def _hit(t: T, winner: Unit, loser: Unit) -> None:
    if not destroys(t.state, winner, loser):
        loser.damaged = True
        t.say(f"{loser.name} is Damaged", "note")
        return
    fall(t.state, loser, "destroyed", f"destroyed by {winner.name}")
    explodes = "mass_produced" in loser.keywords
    blast = ", in a blast that lights the whole field" if explodes else ""
    t.say(f"{loser.name} is Destroyed{blast}", "note", sound="tick")


def suppress(t: T, unit: Unit, target: str) -> None:
    """SK-28."""
    foe = t.state.units[target]

    def act() -> None:
        if check(t, unit, "attack", ROUTINE, "Suppression", foe) and unit.active:
            check_nerve(t, foe, suppressor=unit)
        else:
            t.say("The fire is wasted, and gives the shooter away")
            check_nerve(t, unit)

    activate(t, unit, f"lays suppressive fire on {foe.name}", act)


def salvage(t: T, unit: Unit, target: str) -> None:
    """SK-29."""
    wreck = t.state.units[target]

    def act() -> None:
        passed = check(t, unit, "pilot", DIFFICULT, "Salvage")
        if passed and unit.active and (wreck.status, wreck.zone) == ("destroyed", unit.zone):
            wreck.status = "recovered"
            t.say(f"{wreck.name} is Recovered", "note")

    activate(t, unit, f"goes back for {wreck.name}", act)


def task(t: T, unit: Unit, attribute: Attribute, target: int) -> None:
    def act() -> None:
        passed = check(t, unit, attribute, target, "Task")
        t.say(f"Agree on what that {'achieves' if passed else 'costs'}", "note")

    activate(t, unit, f"attempts a {DIFFICULTIES[target]} task", act)
