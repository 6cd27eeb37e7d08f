"""The whole log, a page at a time. A seat gets the lines that its views had, as numbered there."""

from collections.abc import Iterable, Iterator, Sequence

from anyascii import anyascii
from msgspec.structs import replace

from blackbox.engine.table.fields import text
from blackbox.engine.table.messages import Event, LogPage, ReadLog, Said, Undone
from blackbox.engine.table.state import line_of
from blackbox.engine.table.view import LogLine

PAGE = 100
LONGEST_SEARCH = 80


def read_log(events: Iterable[Event], asked: ReadLog, gm: bool) -> LogPage:
    search = text("search", "A search", longest=LONGEST_SEARCH).read(asked.search)
    lines = matching(_lines(events, gm), search)
    earlier = [line for line in lines if asked.before is None or line.number < asked.before]
    return LogPage(tuple(earlier[-PAGE:]), more=len(earlier) > PAGE)


def matching(lines: Sequence[LogLine], search: str) -> Sequence[LogLine]:
    """The paragraphs that hold every word."""
    if not search.strip():
        return lines
    return [
        line
        for paragraph in paragraphs_of(lines)
        if has_words(" ".join(line.text for line in paragraph), search)
        for line in paragraph
    ]


def has_words(passage: str, search: str) -> bool:
    plain = folded(passage)
    return all(word in plain for word in folded(search).split())


def paragraphs_of(lines: Iterable[LogLine]) -> Iterator[list[LogLine]]:
    paragraph: list[LogLine] = []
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


def _lines(events: Iterable[Event], gm: bool) -> list[LogLine]:
    lines: list[LogLine] = []
    strikable: list[int] = []
    for event in events:
        if isinstance(event, Said) and (line := line_of(event, len(lines) + 1, gm)):
            strikable += [] if line.lasting else [len(lines)]
            lines.append(line)
        elif isinstance(event, Undone):
            for _ in range(event.lines + (event.secret_lines if gm else 0)):
                index = strikable.pop()
                lines[index] = replace(lines[index], struck=True)
    return lines
