"""The base of commands, events and messages."""

import re

from msgspec import Struct


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Tagged(Struct, frozen=True, tag=_snake_case):
    """`StartRepair` is `{"type": "start_repair"}` on the wire and on disk, so never rename one."""
