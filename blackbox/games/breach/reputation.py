"""TB-46: the three tracks that the party shares."""

from collections.abc import Iterator

from blackbox.engine.table.fields import number
from blackbox.games.breach.content import Threshold
from blackbox.games.breach.content_file import bounds
from blackbox.games.breach.entries import name_of
from blackbox.games.breach.state import Campaign, T
from blackbox.games.breach.tables import TRACKS


def standing(t: T, key: str) -> int:
    """A track that is still blank is asked of the GM."""
    s = t.state
    if key not in s.tracks:
        field = number(key, TRACKS[key], None, *bounds(s.content, key))
        s.tracks[key] = t.ask(f"{TRACKS[key]} is blank. Where does it stand?", field, secret=True)
    return s.tracks[key]


def _reached(s: Campaign, key: str) -> Iterator[tuple[Threshold, str]]:
    for name, threshold in s.content.thresholds.items():
        if threshold.track == key and key in s.tracks and threshold.at <= s.tracks[key]:
            title = name_of(s.content, "thresholds", name)
            yield threshold, f"{TRACKS[key]} {threshold.at}, {title}: {threshold.text}"


def reminders(s: Campaign, key: str) -> list[str]:
    """The GM's notes on each threshold that a track has reached."""
    return [words for _, words in _reached(s, key)]


def start_tracks(s: Campaign) -> None:
    for key, track in s.content.tracks.items():
        if track.start is not None:
            s.tracks.setdefault(key, track.start)


def settle(t: T) -> None:
    """Tells the GM of each threshold that a track has climbed to."""
    s = t.state
    start_tracks(s)
    for key, value in s.tracks.items():
        for threshold, words in _reached(s, key):
            if threshold.at > s.heard.get(key, value):
                t.tell("", "note", secret=words)
        s.heard[key] = value
