"""Initiative, alternation, the End Phase and the ending (SK-11, SK-12, SK-35, SK-41)."""

from typing import cast

from blackbox.engine.table.fields import Option
from blackbox.games.skirmish.muster import as_scenario
from blackbox.games.skirmish.pressure import roll_for_pressure
from blackbox.games.skirmish.state import Battle, Result, T
from blackbox.games.skirmish.tables import OTHER, SIDES, SideId


def begin(t: T) -> None:
    s = t.state
    t.tell(f"{s.title} begins", "note")
    s.as_begun, s.phase = as_scenario(s), "battle"
    _start_turn(t)


def _start_turn(t: T) -> None:
    s = t.state
    s.turn += 1
    for unit in s.units.values():
        unit.activated = unit.ace_rerolled = unit.leader_rerolled = False
        unit.malfunction |= unit.malfunction_due
        unit.malfunction_due = False
    t.tell(f"Turn {s.turn} of {s.turns}", "note")
    while True:
        names = {side: s.sides[side].name for side in SIDES}
        rolls = {side: sum(t.roll_many(2, 6, f"{names[side]}, initiative", side)) for side in SIDES}
        t.say("Initiative: " + ", ".join(f"{names[side]} {rolls[side]}" for side in SIDES))
        if len(set(rolls.values())) > 1:
            break
    s.initiative = s.acting = max(rolls, key=rolls.__getitem__)
    t.say(f"{names[s.acting]} goes first", sound="roll")


def settle(t: T) -> None:
    """Ends a battle that has no two sides left, or passes over a side that has run out."""
    s = t.state
    if s.phase != "battle":
        return
    if result := _wiped_out(s):
        _finish(t, result)
    elif not s.waiting(s.acting):
        s.acting = OTHER[s.acting]


def end_phase(t: T) -> None:
    s = t.state
    s.news, s.alarm = "", False
    t.tell(f"End Phase of turn {s.turn}")
    roll_for_pressure(t)
    for unit in s.units.values():
        unit.malfunction = False
    winner = _judge(t)
    if result := _wiped_out(s):
        _finish(t, result)
    elif s.turn < s.turns:
        _start_turn(t)
    elif s.victory == "hold_the_line":
        _finish(t, the_line(s))
    else:
        _finish(t, agreed(winner))


def _judge(t: T) -> str:
    """Asks only while it is up to the players: an edit may add a turn, or settle the matter."""
    s = t.state

    def due() -> bool:
        return s.turn >= s.turns and s.victory == "judged" and not _wiped_out(s)

    text = f"Time is up. Agree on who met the objective: {s.objective}"
    return t.choose("winner", text, winners(s), only_while=dict.fromkeys(SIDES, due))


def call_it(t: T, winner: str) -> None:
    """For an objective that is met, or a side that withdraws, before time is up."""
    _finish(t, agreed(winner))


def winners(s: Battle) -> list[Option]:
    return [*(Option(side, s.sides[side].name) for side in SIDES), Option("nobody", "Nobody")]


def agreed(winner: str) -> Result:
    return Result(cast(SideId, winner), "The players judged the objective")


def _wiped_out(s: Battle) -> Result | None:
    match [side for side in SIDES if s.active(side)]:
        case []:
            return Result("nobody", "Neither side has a unit left")
        case [side]:
            return Result(side, f"{s.sides[OTHER[side]].name} has no unit left")
    return None


def the_line(s: Battle) -> Result:
    """SK-44, on any map: the line is its last two zones, and the core is the last."""
    *_, outer, core = range(len(s.zones))
    held, stormed = ([unit.zone for unit in s.active(side)] for side in SIDES)
    if outer not in held and core not in held:
        return Result("zeon", "Nobody is left on the line")
    if core not in stormed:
        return Result("federation", f"The line holds, with no enemy in {s.zones[core].name}")
    count = f"{held.count(core)} against {stormed.count(core)} in {s.zones[core].name}"
    if stormed.count(core) > held.count(core):
        return Result("zeon", f"The line is broken, with {count}")
    return Result("federation", f"The line holds, with {count}")


def verdict(s: Battle) -> str:
    winner = s.result.winner
    return "Nobody wins" if winner == "nobody" else f"Tactical victory: {s.sides[winner].name}"


def _finish(t: T, result: Result) -> None:
    s = t.state
    s.phase, s.result = "report", result
    for unit in s.units.values():
        if unit.status == "destroyed":
            unit.status = "lost"
    t.tell(verdict(s), "note", sound="doom")
    t.say(result.why)
    if s.epilogue and s.turn >= s.turns:
        t.say(s.epilogue, "note")
