"""The result and the casualty report (SK-40)."""

from collections.abc import Iterator

from blackbox.engine.table.view import Page
from blackbox.games.skirmish import prose
from blackbox.games.skirmish.state import Battle, Unit
from blackbox.games.skirmish.tables import SIDES, STRESS
from blackbox.games.skirmish.turns import verdict


def report(s: Battle) -> Page:
    return Page("Casualty report", tuple(_paragraphs(s)))


def as_text(s: Battle) -> str:
    return "\n\n".join((f"{s.title}: casualty report", *_paragraphs(s))) + "\n"


def _paragraphs(s: Battle) -> Iterator[str]:
    yield f"{verdict(s)}. {s.result.why}."
    for side in SIDES:
        units = s.roster(side)
        lost = sum(unit.dead for unit in units)
        entries = (f"{unit.name}: {_entry(unit)}." for unit in units)
        yield "\n".join((f"{s.sides[side].name.upper()}: {lost} lost of {len(units)}.", *entries))
    if s.igloo and (living := [s.sides[side].name for side in SIDES if s.active(side)]):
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
