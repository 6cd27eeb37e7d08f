"""Dice, rolled for a player or read off their table."""

import secrets
from collections.abc import Callable
from typing import TypeAlias

from blackbox.engine.refusal import Common, Refusal

Dice: TypeAlias = Callable[[int], int]
"""Rolls one die with that many sides."""


def secure_dice(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def read_roll(typed: float | str, sides: int) -> int:
    """The number that a player rolled on real dice. On percentile dice, `00` is 100."""
    text = str(typed).strip()
    if sides == 100 and text.isdecimal() and len(text) <= 3 and int(text) == 0:
        if len(text) == 1:
            raise Refusal(Common.AMBIGUOUS_ZERO)
        return 100
    if not (text.isdecimal() and len(text) <= 4 and 1 <= int(text) <= sides):
        raise Refusal(Common.NOT_A_ROLL, sides=sides)
    return int(text)
