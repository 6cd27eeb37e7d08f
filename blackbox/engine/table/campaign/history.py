"""A campaign's missions or encounters: how each came out, and who was lost. A stored format."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from blackbox.engine.table.view import Page

HISTORY = "History"
REMEMBERED = 200
"""Earlier ones are only in the log, so that no command slows as a campaign grows."""


class Episode(Struct, frozen=True, omit_defaults=True):
    number: int
    title: str
    outcome: str
    lost: tuple[str, ...] = ()


def next_number(history: Sequence[Episode]) -> int:
    return history[-1].number + 1 if history else 1


def extended(history: Sequence[Episode], latest: Episode) -> list[Episode]:
    return [*history, latest][-REMEMBERED:]


def history_pages(history: Sequence[Episode]) -> Iterator[Page]:
    """The History page, latest first. There is none until something has happened."""
    if history:
        yield Page(HISTORY, tuple(map(_told, reversed(history))))


def _told(episode: Episode) -> str:
    lost = f"Lost: {', '.join(episode.lost)}." if episode.lost else "Nobody was lost."
    return f"{episode.number}. {episode.title}\n{episode.outcome}. {lost}"
