"""What a suit pays for being pushed: Overclocking, malfunctions and the Slag Tax."""

from blackbox.games.breach.content import Malfunction
from blackbox.games.breach.entries import effect_of
from blackbox.games.breach.rolls import Outcome, d20, passes
from blackbox.games.breach.state import Campaign, T, Unit

SLAG_TAX = 2


def cannot_overclock(s: Campaign, unit: Unit) -> str:
    if not unit.in_suit:
        return "Only a suit can Overclock"
    return f"{unit.name} has already Overclocked this turn" if s.turn.overclocked else ""


def overclock(t: T, unit: Unit) -> None:
    """TB-28. The benefit stands whatever the Focus Roll says."""
    t.state.turn.overclocked = True
    if not passes(t, unit, "focus"):
        malfunction(t, unit)


def malfunction(t: T, unit: Unit) -> None:
    """TB-30."""
    record(t, unit, d20(t, unit, "Diagnostics", lambda die: Outcome("a malfunction")))


def record(t: T, unit: Unit, row: int) -> None:
    content = t.state.content
    content.diagnostics.setdefault(str(row), Malfunction()).revealed = True
    if unit.suit:
        unit.suit.malfunctions.append(row)
    words = effect_of(content, "diagnostics", str(row))
    t.say(f"Diagnostics {row}, {words}", "bad", sound="warning")


def end_overlay(t: T, unit: Unit) -> None:
    """TB-32 and TB-33: however it ends, the tax is paid."""
    if overlay := unit.overlay:
        unit.overlay, unit.links = "", []
        t.tell(f"{unit.name}'s {overlay} ends, and the Slag Tax is due")
        for _ in range(SLAG_TAX):
            malfunction(t, unit)
