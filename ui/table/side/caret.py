"""Keeps a caret with its text. ui/web/table/side/caret.js passes the same cases."""

from itertools import takewhile
from operator import eq

CONTEXT = 80
"""How many characters on each side of the caret are looked for."""


def caret_in(new: str, before: str, after: str) -> int:
    """Where a caret belongs in `new`, when it stood between `before` and `after`.

    That is where the most of its neighbours are found. Among equals, it stays after what was
    just typed, and then as near as it can to the same distance from the end.
    """
    if before and new.startswith(before):
        return len(before)
    behind, ahead = before[::-1][:CONTEXT], after[:CONTEXT]

    def fit(at: int) -> tuple[int, int, int]:
        back = _matching(behind, new[max(at - CONTEXT, 0) : at][::-1])
        on = _matching(ahead, new[at : at + CONTEXT])
        return back + on, back, -abs(len(new) - at - len(after))

    # It never goes into the unchanged start or end of the text.
    last = len(new) - _matching(after[::-1], new[::-1])
    return max(range(min(_matching(before, new), last), last + 1), key=fit)


def _matching(one: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, one, other)))
