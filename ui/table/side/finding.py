"""Which choices the finder lists for what was typed.

ui/web/table/side/finding.js is its twin, and both pass tests/ui/table/cases.json.
"""

import unicodedata
from collections.abc import Iterable

from blackbox.engine.table.screen.choices import Choice
from ui.table import words

MOST_FOUND = 12


def find(choices: Iterable[Choice], typed: str, unit: str) -> tuple[list[Choice], str]:
    """The best few, and a word on the rest. `unit` is the one in hand."""
    wanted = _folded(typed).split()

    def matches(passage: str) -> bool:
        folded = _folded(passage)
        return all(word in folded for word in wanted)

    def rank(choice: Choice) -> tuple[bool, ...]:
        """By its label before its small print, an act before a term, the unit in hand first."""
        elsewhere = choice.unit not in ("", unit)
        return not matches(choice.label), choice.does == "explain", elsewhere

    found = [each for each in choices if matches(f"{each.label} {each.group} {each.detail}")]
    more = len(found) - MOST_FOUND
    rest = words.MORE_FOUND.format(count=more) if more > 0 else ""
    return sorted(found, key=rank)[:MOST_FOUND], rest if found else words.NOTHING_FOUND


def _folded(text: str) -> str:
    """Without case or accents. Lowering and then raising makes both ß and ẞ into SS."""
    letters = unicodedata.normalize("NFKD", text.lower().upper())
    return "".join(each for each in letters if unicodedata.category(each) != "Mn")
