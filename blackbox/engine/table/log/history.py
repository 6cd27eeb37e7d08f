"""Paragraphs of the log, and its words as a search compares them. The relay does the searching."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from anyascii import anyascii

from blackbox.engine.table.messages import Said
from blackbox.engine.table.view import LogLine

LONGEST_SEARCH = 80
_Line = TypeVar("_Line", LogLine, Said)


def paragraphs_of(lines: Iterable[_Line]) -> Iterator[list[_Line]]:
    paragraph: list[_Line] = []
    for line in lines:
        if line.heading and paragraph:
            yield paragraph
            paragraph = []
        paragraph.append(line)
    if paragraph:
        yield paragraph


def folded(words: str) -> str:
    """In plain small letters, so that `soren` finds Søren, and `oneill` finds O'Neill."""
    return anyascii(words.casefold()).lower().replace("'", "")
