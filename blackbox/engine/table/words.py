"""Small turns of phrase that several games need."""


def counted(count: int, noun: str) -> str:
    """Such as `1 square` or `3 squares`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
