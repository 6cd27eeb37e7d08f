"""What a suit pays for being pushed: Overclocking, malfunctions and the Slag Tax."""

from blackbox.games.breach.content import Malfunction
from blackbox.games.breach.shelves.entries import effect_of
from blackbox.games.breach.state import Campaign, CampaignTable, Unit
from blackbox.games.breach.units.rolls import Outcome, d20, passes

SLAG_TAX = 2


def cannot_overclock(game: Campaign, unit: Unit) -> str:
    if not unit.in_suit:
        return "Only a suit can Overclock"
    return f"{unit.name} has already Overclocked this turn" if game.turn.overclocked else ""


def overclock(table: CampaignTable, unit: Unit) -> None:
    """TB-28. The benefit stands whatever the Focus Roll says."""
    table.state.turn.overclocked = True
    if not passes(table, unit, "focus"):
        malfunction(table, unit)


def malfunction(table: CampaignTable, unit: Unit) -> None:
    """TB-30."""
    record(table, unit, d20(table, unit, "Diagnostics", lambda die: Outcome("a malfunction")))


def record(table: CampaignTable, unit: Unit, row: int) -> None:
    content = table.state.content
    content.diagnostics.setdefault(str(row), Malfunction()).revealed = True
    if unit.suit:
        unit.suit.malfunctions.append(row)
    words = effect_of(content, "diagnostics", str(row))
    table.say(f"Diagnostics {row}, {words}", "bad", sound="warning")


def end_overlay(table: CampaignTable, unit: Unit) -> None:
    """TB-32 and TB-33: an overlay has its cost whenever it ends, for whatever reason."""
    if overlay := unit.overlay:
        unit.overlay, unit.links = "", []
        table.tell(f"{unit.name}'s {overlay} ends, and the Slag Tax is due")
        for _ in range(SLAG_TAX):
            malfunction(table, unit)
