"""A recording's voices as the player takes them, and as a podcast's files."""

import io
from zipfile import ZipFile

from blackbox.engine.files import Flaw, blaming
from blackbox.engine.recording import Opened
from blackbox.games.blackbox.keepsake.memory import Memory, remember
from blackbox.games.blackbox.keepsake.podcast import labels
from blackbox.games.blackbox.state import OTHER
from blackbox.games.blackbox.tape import clips
from sounds.voices import Sound, Soundtrack, as_wavs
from ui.seats import tapes


def voices_of(opened: Opened, memory: Memory, device: str | None = None) -> Soundtrack | None:
    """A track for each seat, if this computer has either. Raises `Refusal`."""
    found = clips(tapes.pieces_for(opened.recording.played), memory.runs)
    tracks = [
        [Sound(each.at, each.begins, each.ends, each.sound) for each in found if each.seat == seat]
        for seat in OTHER
    ]
    return Soundtrack(tracks, memory.end, device) if found else None


def podcast_of(opened: Opened) -> bytes:
    """A ZIP file of the two voices and the labels. It blocks, and raises `Refusal`."""
    memory, file = remember(opened.recording.log), io.BytesIO()
    soundtrack = voices_of(opened, memory)
    with blaming(tapes.path_for(opened.recording.played)), ZipFile(file, "w") as archive:
        if soundtrack is None:
            raise Flaw("this computer has none of that game's voices")
        try:
            sounds = as_wavs(soundtrack)
        except OSError as error:
            raise Flaw("the voices could not be decoded") from error
        for seat, sound in zip(OTHER, sounds, strict=True):
            archive.writestr(f"{seat}.wav", sound)
        archive.writestr("labels.txt", labels(memory))
    return file.getvalue()
