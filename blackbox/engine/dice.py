"""Dice, rolled for a player or read off their table."""

import secrets
from collections.abc import Callable
from typing import TypeAlias

from blackbox.engine.refusal import Common, Refusal

Dice: TypeAlias = Callable[[int], int]
"""Rolls one die with that many sides."""


_PLAIN = str.maketrans(
    {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u30fc\uff70", "-")
    | {"\u3001": ",", "\u3002": "."}
)


def plain_figures(typed: object) -> str:
    """Full-width forms, and all that a keyboard gives for a minus, as ASCII.

    Unicode's own folding would also read a 7 with a raised 2 as 72.
    """
    return str(typed).translate(_PLAIN).strip()


def secure_dice(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def read_roll(typed: float | str, sides: int) -> int:
    """The number that a player rolled on real dice. On percentile dice, `00` is 100."""
    text = plain_figures(typed)
    if sides == 100 and text.isdecimal() and len(text) <= 3 and int(text) == 0:
        if len(text) == 1:
            raise Refusal(Common.AMBIGUOUS_ZERO)
        return 100
    if not (text.isdecimal() and len(text) <= 4 and 1 <= int(text) <= sides):
        raise Refusal(Common.NOT_A_ROLL, sides=sides)
    return int(text)
