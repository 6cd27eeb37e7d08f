"""What the clock, Cohesion and Stress do to a squad (MB-19 to MB-22)."""

from blackbox.engine.table.fields import Option
from blackbox.games.mecha_borg import clock
from blackbox.games.mecha_borg.conditions import ineffective, strain
from blackbox.games.mecha_borg.state import Owed, Pilot, T


def tick(t: T, ticks: int = 1) -> None:
    heed(t, clock.advance(t, ticks))


def heed(t: T, calls: list[int]) -> None:
    if t.state.clock >= clock.END:
        t.abandon()
    for call in calls:
        all_owe(t, f"the clock at {call}")


def spend(t: T, cost: int) -> None:
    clock.lose_cohesion(t, cost)
    tick(t, cost)


def mourn(t: T, pilot: Pilot) -> None:
    """No pilot's loss is charged twice."""
    if not pilot.mourned:
        pilot.mourned = True
        clock.lose_cohesion(t)


def all_owe(t: T, cause: str) -> None:
    t.state.owed += [Owed(pilot.id, cause, together=True) for pilot in t.state.squad]


def gain_stress(t: T, pilot: Pilot, points: int = 1) -> None:
    pilot.stress += points
    t.say(f"{pilot.name} has Stress {pilot.stress}", "bad")
    face_crisis(t, pilot)
    if ineffective(pilot):
        t.say(f"{pilot.name} is Combat Ineffective, and can only narrate", "bad")


def face_crisis(t: T, pilot: Pilot) -> None:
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
    choice = t.choose("crisis", text, among, pilot.seat, unit=pilot.id, only_while={"burn": stands})
    if stands():
        pilot.crisis = "burn" if choice == "burn" else "break"
        t.say(f"{pilot.name} chooses to {choice.title()}", "note")
