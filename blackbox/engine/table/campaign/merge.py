"""Joining two people's changes to one text, so that each lands in its place and neither is lost.

diff-match-patch finds each writer's changes. Its own `patch_apply` is not used to join them: it
guesses where a change belongs in the other's text, and drops or garbles one that it cannot place.
Here the text that both began from is known, so there is nothing to guess.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import groupby

from diff_match_patch import diff_match_patch

_DIFFER = diff_match_patch()
_DIFFER.Diff_Timeout = 0.1  # Seconds. After that the rest counts as one change, and play goes on.
_SAME, _ADDED, _DELETED = _DIFFER.DIFF_EQUAL, _DIFFER.DIFF_INSERT, _DIFFER.DIFF_DELETE
_FIRST_STAND_IN = 0xF0000
_STAND_IN = "[\U000f0000-\U0010ffff]"
_WORD = re.compile(rf"\w+|{_STAND_IN}")


@lru_cache(maxsize=32)
def merged(was: str, mine: str, theirs: str) -> str:
    """Whatever either deleted is gone, and whatever either wrote is there, once."""
    if was in (mine, theirs):
        return theirs if was == mine else mine
    # One character stands in for each word, so that no change begins in the middle of a word.
    stand_ins: dict[str, str] = defaultdict(lambda: chr(_FIRST_STAND_IN + len(stand_ins)))
    was, mine, theirs = (
        _WORD.sub(lambda word: stand_ins[word[0]], text) for text in (was, mine, theirs)
    )
    words = {ord(stand_in): word for word, stand_in in stand_ins.items()}

    deleted: set[int] = set()
    before, instead = defaultdict[int, list[str]](list), defaultdict[int, list[str]](list)
    for text in (theirs, mine):
        for old, new in _changes(was, text):
            deleted.update(old)
            (instead if old else before)[old.start].append(new.translate(words))
    pieces = []
    for at, word in enumerate([*was, ""]):
        kept = "" if at in deleted else word.translate(words)
        pieces += [_together(*before[at]), _together(*instead[at]), kept]
    return reduce(_joined, pieces)


def _changes(was: str, now: str) -> Iterator[tuple[range, str]]:
    """Each stretch of `was` that changed, and what stands there now."""
    runs, at = list(_runs(was, now)), 0
    _DIFFER.diff_cleanupMerge(runs)
    _DIFFER.diff_cleanupSemanticLossless(runs)  # So that a new line is found as a whole line.
    # A lone space does not part two changes, so a rewritten phrase stays in one piece.
    for same, group in groupby(runs, key=lambda run: run[0] == _SAME and run[1] != " "):
        change = list(group)
        length = sum(len(text) for kind, text in change if kind != _ADDED)
        if not same:
            new = "".join(text for kind, text in change if kind != _DELETED)
            yield range(at, at + length), new
        at += length


def _runs(was: str, now: str) -> Iterator[tuple[int, str]]:
    """Words are matched first, and then the spaces and signs between them.

    Otherwise a run of spaces can outweigh a word that was kept. That word then counts as newly
    written, and is doubled if the same happens in the other writer's text.
    """
    all_words = ("".join(re.findall(_STAND_IN, text)) for text in (was, now))
    olds, news = (iter(re.split(f"(?<={_STAND_IN})", text)) for text in (was, now))
    old = new = ""
    for kind, words in _DIFFER.diff_main(*all_words, checklines=False):
        for _ in words:
            old += "" if kind == _ADDED else next(olds)
            new += "" if kind == _DELETED else next(news)
            if kind == _SAME:
                yield from _replaced(old, new)
                old = new = ""
    yield from _replaced(old + next(olds), new + next(news))


def _replaced(old: str, new: str) -> list[tuple[int, str]]:
    """With what they share at either end kept."""
    runs = [(kind, text) for kind, text in ((_DELETED, old), (_ADDED, new)) if text]
    _DIFFER.diff_cleanupMerge(runs)
    return [run for run in runs if run[1]]


def _together(first: str = "", second: str = "") -> str:
    """What the two wrote at one place. A change that is sent again is found here, and kept once."""
    shorter, longer = sorted((first, second), key=len)
    if longer.startswith(shorter) or _spaced(shorter) in _spaced(longer):
        return longer
    if _order(second) < _order(first):
        first, second = second, first
    lines = set(first.split("\n")) - {""}
    second = "\n".join(line for line in second.split("\n") if line not in lines)
    if not second or first[-1].isspace() or second[0].isspace():
        return first + second
    return f"{first}\n{second}" if len(f"{first} {second}".split()) > 2 else f"{first} {second}"


def _joined(text: str, piece: str) -> str:
    """Two words meet where one writer deleted the space that the other wrote beside."""
    return f"{text} {piece}" if text[-1:].isalnum() and piece[:1].isalnum() else text + piece


def _spaced(text: str) -> str:
    return f" {' '.join(text.split())} "


def _order(text: str) -> tuple[bool, bool]:
    """A new line goes above or below the line that the other was adding words to."""
    return text.startswith("\n"), not text.endswith("\n")
