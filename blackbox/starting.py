"""Ctrl+C while the program is still loading."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def nothing_to_put_away() -> Iterator[None]:
    """Ctrl+C ends the process at once. As an exception, it can crash an import of Qt."""
    ordinary = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if ordinary:
        signal.signal(signal.SIGINT, _stop)
    try:
        yield
    finally:
        if ordinary:
            signal.signal(signal.SIGINT, signal.default_int_handler)


def _stop(number: int, frame: object) -> None:
    print("Stopped before it had started.", file=sys.stderr, flush=True)
    os._exit(0)
