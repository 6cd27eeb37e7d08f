"""The voices that this computer holds: one file to a game, beside its recording."""

from datetime import datetime
from pathlib import Path

from blackbox import folders
from blackbox.engine import recording
from blackbox.engine.files import blaming, read_at_most
from blackbox.games.blackbox.tape import LARGEST, Heading, Piece, as_line, read_tape, tape_name

SUFFIX = ".voices"


def path_of(tape: str) -> Path:
    return folders.recordings() / f"{tape}{SUFFIX}"


def path_for(played: datetime) -> Path:
    return path_of(tape_name(played))


def beside(heading: recording.Heading | None) -> Path | None:
    """The voices of that recording, if there are any."""
    path = path_for(heading.played) if heading and heading.game == "blackbox" else None
    return path if path and path.exists() else None


def without(recordings: list[Path]) -> list[Path]:
    """The voices that belong to none of these."""
    held = set(folders.recordings().glob(f"*{SUFFIX}"))
    return list(held and held - {beside(recording.read_heading(each)) for each in recordings})


def is_one(file: Path) -> bool:
    """By what it holds, since a phone may rename it. Raises `Refusal`."""
    with blaming(file), file.open("rb") as opened:
        return b'"blackbox-voices"' in opened.read(64)


def pieces_for(played: datetime) -> list[Piece]:
    """Of the game that began then. Raises `Refusal`."""
    return _read(path)[1] if (path := path_for(played)).exists() else []


def add(tape: str, pieces: list[Piece]) -> None:
    """Raises `Refusal`."""
    with blaming(path := path_of(tape)):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            file.write(b"" if file.tell() else as_line(Heading(tape=tape)))
            file.writelines(map(as_line, pieces))


def take_in(file: Path) -> None:
    """Adds what is new in a file that a browser saved. Raises `Refusal`."""
    tape, pieces = _read(file)
    had = set(_read(path_of(tape))[1]) if path_of(tape).exists() else set()
    add(tape, [each for each in pieces if each not in had])


def _read(path: Path) -> tuple[str, list[Piece]]:
    with blaming(path):
        return read_tape(read_at_most(path, LARGEST))
