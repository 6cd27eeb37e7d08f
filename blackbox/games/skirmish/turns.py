"""Initiative, alternation, the End Phase and the ending (SK-11, SK-12, SK-35, SK-41)."""

from typing import cast

from blackbox.engine.table.fields import Option
from blackbox.games.skirmish.muster import as_scenario
from blackbox.games.skirmish.pressure import roll_for_pressure
from blackbox.games.skirmish.report import verdict
from blackbox.games.skirmish.state import Battle, BattleTable, Result
from blackbox.games.skirmish.tables import OTHER, SIDES, SideId


def begin(table: BattleTable) -> None:
    game = table.state
    table.tell(f"{game.title} begins", "note")
    game.as_begun, game.phase = as_scenario(game), "battle"
    _start_turn(table)


def _start_turn(table: BattleTable) -> None:
    game = table.state
    game.turn += 1
    for unit in game.units.values():
        unit.activated = unit.ace_rerolled = unit.leader_rerolled = False
        unit.malfunction |= unit.malfunction_due
        unit.malfunction_due = False
    table.tell(f"Turn {game.turn} of {game.turns}", "note")
    while True:
        names = {side: game.sides[side].name for side in SIDES}
        rolls = {
            side: sum(table.roll_many(2, 6, f"{names[side]}, initiative", side)) for side in SIDES
        }
        table.say("Initiative: " + ", ".join(f"{names[side]} {rolls[side]}" for side in SIDES))
        if len(set(rolls.values())) > 1:
            break
    game.initiative = game.acting = max(rolls, key=rolls.__getitem__)
    table.say(f"{names[game.acting]} goes first", sound="roll")


def settle(table: BattleTable) -> None:
    """Ends a battle that has no two sides left, or passes over a side that has run out."""
    game = table.state
    if game.phase != "battle":
        return
    if result := _wiped_out(game):
        _finish(table, result)
    elif not game.waiting(game.acting):
        game.acting = OTHER[game.acting]


def end_phase(table: BattleTable) -> None:
    game = table.state
    game.news, game.alarm = "", False
    table.tell(f"End Phase of turn {game.turn}")
    roll_for_pressure(table)
    for unit in game.units.values():
        unit.malfunction = False
    winner = _judge(table)
    if result := _wiped_out(game):
        _finish(table, result)
    elif game.turn < game.turns:
        _start_turn(table)
    elif game.victory == "hold_the_line":
        _finish(table, the_line(game))
    else:
        _finish(table, agreed(winner))


def _judge(table: BattleTable) -> str:
    """Asks only while it is up to the players: an edit may add a turn, or settle the matter."""
    game = table.state

    def due() -> bool:
        return game.turn >= game.turns and game.victory == "judged" and not _wiped_out(game)

    text = f"Time is up. Agree on who met the objective: {game.objective}"
    return table.choose("winner", text, winners(game), only_while=dict.fromkeys(SIDES, due))


def call_it(table: BattleTable, winner: str) -> None:
    """For an objective that is met, or a side that withdraws, before time is up."""
    _finish(table, agreed(winner))


def winners(game: Battle) -> list[Option]:
    return [*(Option(side, game.sides[side].name) for side in SIDES), Option("nobody", "Nobody")]


def agreed(winner: str) -> Result:
    return Result(cast(SideId, winner), "The players judged the objective")


def _wiped_out(game: Battle) -> Result | None:
    match [side for side in SIDES if game.active(side)]:
        case []:
            return Result("nobody", "Neither side has a unit left")
        case [side]:
            return Result(side, f"{game.sides[OTHER[side]].name} has no unit left")
    return None


def the_line(game: Battle) -> Result:
    """SK-44, on any map: the line is its last two zones, and the core is the last."""
    *_, outer, core = range(len(game.zones))
    held, stormed = ([unit.zone for unit in game.active(side)] for side in SIDES)
    if outer not in held and core not in held:
        return Result("zeon", "Nobody is left on the line")
    if core not in stormed:
        return Result("federation", f"The line holds, with no enemy in {game.zones[core].name}")
    count = f"{held.count(core)} against {stormed.count(core)} in {game.zones[core].name}"
    if stormed.count(core) > held.count(core):
        return Result("zeon", f"The line is broken, with {count}")
    return Result("federation", f"The line holds, with {count}")


def _finish(table: BattleTable, result: Result) -> None:
    game = table.state
    game.phase, game.result = "report", result
    for unit in game.units.values():
        if unit.status == "destroyed":
            unit.status = "lost"
    table.tell(verdict(game), "note", sound="doom")
    table.say(result.why)
    if game.epilogue and game.turn >= game.turns:
        table.say(game.epilogue, "note")
