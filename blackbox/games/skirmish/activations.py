"""What a unit does with its activation (SK-13)."""

from collections.abc import Callable, Iterator
from copy import copy

from blackbox.games.skirmish.checks import check, check_nerve, dice, fall, note_special_dice, roll
from blackbox.games.skirmish.odds import bonus
from blackbox.games.skirmish.state import Battle, BattleTable, Unit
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


def activate(
    table: BattleTable, unit: Unit, doing: str, act: Callable[[], object] | None = None
) -> None:
    game = table.state
    before = [copy(each) for each in game.units.values()]
    unit.activated, game.news, game.alarm = True, "", False
    table.tell(f"{unit.name} {doing}")
    if is_on_trial(game, unit):
        _igloo(table, unit)
    if act and unit.active:
        act()
    check_nerve(table, unit)
    game.acting = OTHER[unit.side]
    changes = {was.name: " and ".join(_changes(game, was, game.units[was.id])) for was in before}
    game.news = " ".join(f"{name} is {change}." for name, change in changes.items() if change)


def _changes(game: Battle, was: Unit, now: Unit) -> Iterator[str]:
    """The gist of an activation, for those who would rather not dig it out of the log."""
    if now.status != was.status:
        yield now.status.title()
        return
    if now.zone != was.zone:
        yield f"in {game.zones[now.zone].name}"
    if now.damaged and not was.damaged:
        yield "Damaged"
    if now.stress != was.stress:
        yield STRESS[now.stress]
    if now.burnout > was.burnout:
        yield "burning out"


def is_on_trial(game: Battle, unit: Unit) -> bool:
    return game.igloo and "experimental" in unit.keywords


def _igloo(table: BattleTable, unit: Unit) -> None:
    """SK-38."""
    faces = dice(table, unit, "IGLOO (2 explodes, 3 or 4 malfunctions)")
    rolled = f"IGLOO: {faces[0]}+{faces[1]}"
    if sum(faces) == 2:
        fall(table.state, unit, "destroyed", "blown up by its own equipment")
        table.say(f"{rolled}, Critical Failure. {unit.name} is Destroyed", "bad", sound="warning")
    elif sum(faces) <= 4:
        unit.malfunction_due = True
        table.say(f"{rolled}, Malfunction: -2 on every roll next turn", "bad")
    else:
        table.say(f"{rolled}, works as intended")


def hold(table: BattleTable, unit: Unit) -> None:
    activate(table, unit, "holds")


def set_up(table: BattleTable, unit: Unit) -> None:
    """SK-24."""

    def act() -> None:
        unit.set_up = True

    activate(table, unit, "sets up its Heavy Weapons", act)


def move(table: BattleTable, unit: Unit, to: str) -> None:
    """SK-20. `to` counts the zones from 1."""
    goal = int(to) - 1
    name, target = table.state.zones[goal].name, MOVES[abs(goal - unit.zone)]

    def act() -> None:
        if check(table, unit, "move", target, "Move") and unit.active:
            unit.zone, unit.set_up = goal, "heavy_weapons" not in unit.gear
        else:
            table.say("It stays where it is")

    activate(table, unit, f"makes for {name}", act)


def range_between(game: Battle, one: Unit, other: Unit) -> Band:
    """SK-19."""
    shortest: Band = "melee" if one.zone == other.zone else "combat"
    return max(game.zones[one.zone].band, game.zones[other.zone].band, shortest, key=BANDS.index)


def destroys(game: Battle, winner: Unit, loser: Unit) -> bool:
    """Whether one hit is enough (SK-26, SK-27)."""
    return range_between(game, winner, loser) == "melee" or winner.ace or loser.damaged


def attack(table: BattleTable, unit: Unit, target: str) -> None:
    """SK-25."""
    game, foe = table.state, table.state.units[target]

    def act() -> None:
        blow = roll(table, unit, "attack", f"attack at {bonus(game, unit, 'attack', foe)}", foe)
        table.say(f"Attack: {blow}", sound="roll")
        note_special_dice(table, unit, blow)
        why = f"defence at {bonus(game, foe, 'defence', unit)} against {blow.total}"
        parry = roll(table, foe, "defence", why, unit)
        verdict = "wins" if blow.total > parry.total else "loses"
        shown = blow.shown(f"{unit.name} · Attack", parry.total, verdict)
        table.say(f"Defence: {parry}", roll=shown)
        note_special_dice(table, foe, parry)
        if unit.active and foe.active:
            _hit(table, *((unit, foe) if blow.total > parry.total else (foe, unit)))

    band = range_between(game, unit, foe).upper()
    activate(table, unit, f"attacks {foe.name} at {band} range", act)


def _hit(table: BattleTable, winner: Unit, loser: Unit) -> None:
    if not destroys(table.state, winner, loser):
        loser.damaged = True
        table.say(f"{loser.name} is Damaged", "note")
        return
    fall(table.state, loser, "destroyed", f"destroyed by {winner.name}")
    explodes = "mass_produced" in loser.keywords
    blast = ", in a blast that lights the whole field" if explodes else ""
    table.say(f"{loser.name} is Destroyed{blast}", "note", sound="tick", moment=True)


def suppress(table: BattleTable, unit: Unit, target: str) -> None:
    """SK-28."""
    foe = table.state.units[target]

    def act() -> None:
        if check(table, unit, "attack", ROUTINE, "Suppression", foe) and unit.active:
            check_nerve(table, foe, suppressor=unit)
        else:
            table.say("The fire is wasted, and gives the shooter away")
            check_nerve(table, unit)

    activate(table, unit, f"lays suppressive fire on {foe.name}", act)


def salvage(table: BattleTable, unit: Unit, target: str) -> None:
    """SK-29."""
    wreck = table.state.units[target]

    def act() -> None:
        passed = check(table, unit, "pilot", DIFFICULT, "Salvage")
        if passed and unit.active and (wreck.status, wreck.zone) == ("destroyed", unit.zone):
            wreck.status = "recovered"
            table.say(f"{wreck.name} is Recovered", "note")

    activate(table, unit, f"goes back for {wreck.name}", act)


def task(table: BattleTable, unit: Unit, attribute: Attribute, target: int) -> None:
    def act() -> None:
        passed = check(table, unit, attribute, target, "Task")
        table.say(f"Agree on what that {'achieves' if passed else 'costs'}", "note")

    activate(table, unit, f"attempts a {DIFFICULTIES[target]} task", act)
