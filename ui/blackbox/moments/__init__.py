"""The few seconds of picture that each great moment gets.

A film is data, with no Qt in it: `projector` plays it here, and the page is sent it as JSON.
"""

from collections.abc import Callable
from functools import cache

from msgspec import json

from blackbox.games.blackbox.effects import Picture
from ui.blackbox.moments import inside, outside
from ui.blackbox.moments.film import Film

FILMS: dict[Picture, Callable[[], Film]] = {
    "hud": inside.hud,
    "heartbeat": inside.heartbeat,
    "camera": inside.camera,
    "door": inside.door,
    "ejection": outside.ejection,
    "run": outside.run,
    "upload": outside.upload,
    "light": outside.light,
    "blast": inside.blast,
}


@cache
def as_json() -> bytes:
    return json.encode({name: make() for name, make in FILMS.items()})
