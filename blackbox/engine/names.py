"""Names that players type."""

from blackbox.engine.refusal import Common, Refusal

LONGEST_NAME = 40


def read_name(typed: str) -> str:
    """The name on one line, in any script, otherwise as typed."""
    name = " ".join(typed.split())
    if len(name) > LONGEST_NAME:
        raise Refusal(Common.TOO_LONG, what="A name", limit=LONGEST_NAME)
    return name
