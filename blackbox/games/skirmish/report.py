"""The result and the casualty report (SK-40)."""

from collections.abc import Iterator

from blackbox.engine.table.campaign.history import Episode, extended, next_number
from blackbox.engine.table.view import Page
from blackbox.games.skirmish import prose
from blackbox.games.skirmish.state import Battle, Unit
from blackbox.games.skirmish.tables import SIDES, STRESS


def verdict(game: Battle) -> str:
    winner = game.result.winner
    return "Nobody wins" if winner == "nobody" else f"Tactical victory: {game.sides[winner].name}"


def report(game: Battle) -> Page:
    return Page("Casualty report", tuple(_paragraphs(game)))


def history(game: Battle) -> list[Episode]:
    """A battle is in it from its report, and is stored once its result can no longer be edited."""
    if game.phase != "report":
        return game.history
    dead = (unit for unit in game.units.values() if unit.dead)
    lost = tuple(f"{unit.name} ({game.sides[unit.side].name})" for unit in dead)
    outcome = f"{verdict(game)}. {game.result.why}"
    return extended(game.history, Episode(next_number(game.history), game.title, outcome, lost))


def as_text(game: Battle) -> str:
    return "\n\n".join((f"{game.title}: casualty report", *_paragraphs(game))) + "\n"


def _paragraphs(game: Battle) -> Iterator[str]:
    yield f"{verdict(game)}. {game.result.why}."
    for side in SIDES:
        units = game.roster(side)
        lost = sum(unit.dead for unit in units)
        entries = (f"{unit.name}: {_entry(unit)}." for unit in units)
        heading = f"{game.sides[side].name.upper()}: {lost} lost of {len(units)}."
        yield "\n".join((heading, *entries))
    if game.igloo and (living := [game.sides[side].name for side in SIDES if game.active(side)]):
        yield f"IGLOO Special, for living to file this report: {' and '.join(living)}."
    yield prose.EPILOGUE


def _entry(unit: Unit) -> str:
    if unit.dead:
        return unit.fate
    scars = []
    if unit.status == "recovered":
        scars.append(f"{unit.fate}, and recovered")
    if unit.damaged and unit.active:
        scars.append("Damaged")
    if unit.stress:
        scars.append(STRESS[unit.stress])
    if unit.burnout:
        scars.append(f"{unit.burnout} PILOT burnt out")
    return ", ".join(scars) or "unharmed"
