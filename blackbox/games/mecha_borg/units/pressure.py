"""What the clock, Cohesion and Stress do to a squad (MB-19 to MB-22)."""

from blackbox.engine.table.fields import Option
from blackbox.games.mecha_borg import clock
from blackbox.games.mecha_borg.state import Owed, Pilot, SquadTable
from blackbox.games.mecha_borg.units.conditions import ineffective, strain


def tick(table: SquadTable, ticks: int = 1) -> None:
    answer_calls(table, clock.advance(table, ticks))


def answer_calls(table: SquadTable, calls: list[int]) -> None:
    if table.state.clock >= clock.END:
        table.abandon()
    for call in calls:
        all_owe(table, _cause(call))


def correct_clock(table: SquadTable) -> None:
    """A call that is given back takes with it the Stress tests that are still waiting."""
    game = table.state
    given_back = [_cause(call) for call in game.called if call > game.clock]
    game.owed = [each for each in game.owed if each.cause not in given_back]
    answer_calls(table, clock.correct(table))


def _cause(call: int) -> str:
    return f"the clock at {call}"


def spend(table: SquadTable, cost: int) -> None:
    clock.lose_cohesion(table, cost)
    tick(table, cost)


def mourn(table: SquadTable, pilot: Pilot) -> None:
    """Takes the Cohesion that a pilot's loss costs, once for each pilot."""
    if not pilot.mourned:
        pilot.mourned = True
        clock.lose_cohesion(table)


def all_owe(table: SquadTable, cause: str) -> None:
    table.state.owed += [Owed(pilot.id, cause, together=True) for pilot in table.state.squad]


def gain_stress(table: SquadTable, pilot: Pilot, points: int = 1) -> None:
    pilot.stress += points
    table.say(f"{pilot.name} has Stress {pilot.stress}", "bad")
    face_crisis(table, pilot)
    if ineffective(pilot):
        table.say(f"{pilot.name} is Combat Ineffective, and can only narrate", "bad")


def face_crisis(table: SquadTable, pilot: Pilot) -> None:
    """Break holds only at TOU+2. An unused Burn outlasts further Stress."""
    if strain(pilot) < 2 or (strain(pilot) > 2 and pilot.crisis == "break"):
        pilot.crisis = ""
    if strain(pilot) != 2 or pilot.crisis or not pilot.active:
        return

    def stands() -> bool:
        return strain(pilot) == 2 and pilot.active and not pilot.crisis

    among = (
        Option("break", "Break", "every test at disadvantage"),
        Option("burn", "Burn", "one sure success, then Combat Ineffective"),
    )
    text = f"{pilot.name} is Breaking Down. Break, or Burn?"
    choice = table.choose("crisis", text, among, of=pilot, only_while={"burn": stands})
    if stands():
        pilot.crisis = "burn" if choice == "burn" else "break"
        table.say(f"{pilot.name} chooses to {choice.title()}", "note")
