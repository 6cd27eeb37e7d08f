"""Which choices the finder lists for what was typed.

ui/web/table/side/finding.js is its twin, and both pass tests/ui/table/cases.json.
"""

from collections.abc import Iterable

from blackbox.engine.table.log.history import has_words
from blackbox.engine.table.screen.choices import Choice
from ui.table import words

MOST_FOUND = 12


def find(choices: Iterable[Choice], typed: str, unit: str) -> tuple[list[Choice], str]:
    """The best few, and a word on the rest. `unit` is the one in hand."""

    def rank(choice: Choice) -> tuple[bool, ...]:
        """By its label before its small print, an act before a term, the unit in hand first."""
        elsewhere = choice.unit not in ("", unit)
        return not has_words(choice.label, typed), choice.does == "explain", elsewhere

    found = [c for c in choices if has_words(f"{c.label} {c.group} {c.detail}", typed)]
    more = len(found) - MOST_FOUND
    rest = words.MORE_FOUND.format(count=more) if more > 0 else ""
    return sorted(found, key=rank)[:MOST_FOUND], rest if found else words.NOTHING_FOUND
