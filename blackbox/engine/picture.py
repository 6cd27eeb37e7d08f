"""What a table takes as a picture. Only the screens decode it, so this bounds their work."""

import hashlib
import re
import struct
import zlib
from contextlib import suppress
from enum import unique

from blackbox.engine.refusal import Reason, Refusal

LARGEST = 4 * 1024 * 1024
LONGEST_SIDE = 4096
"""In pixels. A larger canvas is more than some phones will draw."""
ID_LENGTH = 32
MOST_PARTS = 100
"""Passes of a JPEG, or compressed comments in a PNG. Real files have about ten."""

_PNG_COMMENT = re.compile(rb"zTXt[^\0]{0,99}\0\0|iTXt[^\0]{0,99}\0\x01\0[^\0]*\0[^\0]*\0")
_JPEG_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


@unique
class PictureReason(Reason):
    PICTURE_TOO_LARGE = "A picture can be at most {mebibytes:.3g} MiB."
    TOO_MANY_PIXELS = (
        f"That picture is {{width}} by {{height}} pixels, and neither side can pass {LONGEST_SIDE}."
    )
    NOT_A_PICTURE = "That is not a PNG, JPEG or WebP picture, or it is damaged."
    TOO_HEAVY = "That picture would freeze the players' screens. Export it again, and send that."
    NO_SUCH_PICTURE = "This table does not have that picture."
    NO_PICTURES = "This seat has nothing to put a picture on."
    PICTURES_FULL = "A table's pictures can come to {mebibytes:.3g} MiB in all. Remove one first."
    PIECE_MISSING = "Part of the picture was lost on the way; please choose it again."


def id_of(picture: bytes) -> str:
    """Nobody can guess it, so only those who are shown it can fetch the picture."""
    return hashlib.sha256(picture).hexdigest()[:ID_LENGTH]


def read_id(given: str) -> str:
    """A picture's id, or "" for none. Raises `Refusal`."""
    if given and not re.fullmatch(f"[0-9a-f]{{{ID_LENGTH}}}", given):
        raise Refusal(PictureReason.NO_SUCH_PICTURE)
    return given


def check_length(length: int, most: int = LARGEST) -> None:
    if length > min(most, LARGEST):
        raise Refusal(PictureReason.PICTURE_TOO_LARGE, mebibytes=min(most, LARGEST) / 2**20)


def check(picture: bytes) -> None:
    """Raises `Refusal`."""
    check_length(len(picture))
    try:
        width, height = _size(picture)
    except struct.error:
        width = height = 0
    if not (width and height):
        raise Refusal(PictureReason.NOT_A_PICTURE)
    if max(width, height) > LONGEST_SIDE:
        raise Refusal(PictureReason.TOO_MANY_PIXELS, width=width, height=height)
    if _too_heavy(picture):
        raise Refusal(PictureReason.TOO_HEAVY)


def _too_heavy(data: bytes) -> bool:
    """A decoder goes over every pixel for each pass, and unpacks every comment."""
    if data.startswith(b"\xff\xd8"):
        return data.count(b"\xff\xda") > MOST_PARTS
    left = LARGEST
    for count, comment in enumerate(_PNG_COMMENT.finditer(data), 1):
        with suppress(zlib.error):
            left -= len(zlib.decompressobj().decompress(memoryview(data)[comment.end() :], left))
        if count > MOST_PARTS or left <= 0:
            return True
    return False


def _size(data: bytes) -> tuple[int, ...]:
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return struct.unpack_from(">II", data, 16)
    if data.startswith(b"\xff\xd8"):
        return _jpeg_size(data)
    match data[:4] + data[8:16]:
        case b"RIFFWEBPVP8 ":
            return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", data, 26))
        case b"RIFFWEBPVP8L":
            [bits] = struct.unpack_from("<I", data, 21)
            return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
        case b"RIFFWEBPVP8X":
            sides = struct.unpack_from("3s3s", data, 24)
            return tuple(int.from_bytes(side, "little") + 1 for side in sides)
    return 0, 0


def _jpeg_size(data: bytes) -> tuple[int, int]:
    at = 2
    for _ in range(1000):  # Far more segments than a camera puts before the frame.
        lead, marker, length = struct.unpack_from(">BBH", data, at)
        if lead != 0xFF:
            break
        if marker in _JPEG_FRAMES:
            height, width = struct.unpack_from(">HH", data, at + 5)
            return width, height
        at += 1 if marker == 0xFF else 2 + length
    return 0, 0
