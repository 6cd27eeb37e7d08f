"""TB-46: the three tracks that the party shares."""

from collections.abc import Iterator

from blackbox.engine.table.fields import number
from blackbox.games.breach.content import Threshold
from blackbox.games.breach.shelves.content_file import bounds
from blackbox.games.breach.shelves.entries import name_of
from blackbox.games.breach.state import Campaign, CampaignTable
from blackbox.games.breach.tables import TRACKS


def track_value(table: CampaignTable, key: str) -> int:
    """If the track is still blank, the GM is asked for its value."""
    game = table.state
    if key not in game.tracks:
        field = number(key, TRACKS[key], None, *bounds(game.content, key))
        text = f"{TRACKS[key]} is blank. Where does it stand?"
        game.tracks[key] = table.ask(text, field, secret=True)
    return game.tracks[key]


def _reached(game: Campaign, key: str) -> Iterator[tuple[Threshold, str]]:
    for name, threshold in game.content.thresholds.items():
        if threshold.track == key and key in game.tracks and threshold.at <= game.tracks[key]:
            title = name_of(game.content, "thresholds", name)
            yield threshold, f"{TRACKS[key]} {threshold.at}, {title}: {threshold.text}"


def reminders(game: Campaign, key: str) -> list[str]:
    """The GM's notes on each threshold that a track has reached."""
    return [words for _, words in _reached(game, key)]


def start_tracks(game: Campaign) -> None:
    for key, track in game.content.tracks.items():
        if track.start is not None:
            game.tracks.setdefault(key, track.start)


def settle(table: CampaignTable) -> None:
    """Tells the GM of each threshold that a track has climbed to."""
    game = table.state
    start_tracks(game)
    for key, value in game.tracks.items():
        for threshold, words in _reached(game, key):
            if threshold.at > game.heard.get(key, value):
                table.tell("", "note", secret=words)
        game.heard[key] = value
