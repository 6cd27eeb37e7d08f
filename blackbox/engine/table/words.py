"""Small turns of phrase that several games need."""


def counted(count: int, noun: str) -> str:
    """Such as `1 square` or `3 squares`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def sentence(text: str) -> str:
    return text if text[-1:] in '.!?…”"' else f"{text}."


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def times_hit(hits: int) -> str:
    """All that players know of how a hidden enemy fares."""
    return {0: "untouched", 1: "hit once", 2: "hit twice"}.get(hits, f"hit {hits} times")
