"""Names, and longer words, that players type."""

import re

from blackbox.engine.refusal import Common, Refusal

LONGEST_NAME = 40

_WORD = re.compile(r"\w+")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def read_name(typed: str) -> str:
    """The name on one line, in any script, otherwise as typed."""
    name = " ".join(printable(typed).split())
    if len(name) > LONGEST_NAME:
        raise Refusal(Common.TOO_LONG, what="A name", limit=LONGEST_NAME)
    return name


def tidy(typed: str) -> str:
    """With single spaces, and no more than one empty line between any two. This is what counts."""
    lines = (" ".join(line.split()) for line in printable(typed).splitlines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def read_lines(typed: str, what: str, longest: int) -> str:
    text = tidy(typed)
    if len(text) > longest:
        raise Refusal(Common.TOO_LONG, what=what, limit=longest)
    return text


def backup_name(table: str) -> str:
    """A name for a table's file that every system takes."""
    return f"{'-'.join(re.findall(_WORD, table.lower())) or 'table'}.backup.json"


def printable(text: str) -> str:
    """Without control characters, which a terminal would obey. Lines and tabs stay."""
    return _CONTROLS.sub(
        lambda found: "\n" if found[0].isspace() else "", text.replace("\r\n", "\n")
    )
