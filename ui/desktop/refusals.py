"""What becomes of a `Refusal` that should not stop the program."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from blackbox.engine.refusal import Refusal


@contextmanager
def refusal_to(tell: Callable[[str], object], preface: str = "") -> Iterator[None]:
    """A `Refusal` ends the block, and its sentence goes to `tell`."""
    try:
        yield
    except Refusal as refusal:
        tell(f"{preface} {refusal.message}".lstrip())
