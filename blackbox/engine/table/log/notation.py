"""Dice notation. The library d20 reads it and adds it up, and every face comes from our dice."""

# mypy: allow-subclassing-any

import sys
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from blackbox.engine.dice import Dice
from blackbox.engine.refusal import Refusal
from blackbox.engine.table.reasons import TableReason
from blackbox.engine.table.view import Die

# d20's parser imports these two by their old names, which Python 3.15 no longer has.
sys.modules.setdefault("sre_parse", import_module("re._parser"))
sys.modules.setdefault("sre_constants", import_module("re._constants"))

import d20  # noqa: E402

MOST_DICE = 100
MOST_SIDES = 1000
LARGEST_TOTAL = 10**9

_EXAMPLES = "write them like 2d6+3, d20 or 4d6kh3"


def roll(notation: str, dice: Dice) -> tuple[tuple[Die, ...], str, int]:
    """Each die, the sum written out, and the total. Raises `Refusal`."""
    try:
        result = _Roller(_Cup(dice)).roll(notation, _Working())
        faces, total = tuple(_faces(result.expr)), result.total
    except d20.TooManyRolls:
        raise _refusal(f"that is more than {MOST_DICE} dice, counting rerolls") from None
    except d20.RollValueError:
        raise _refusal("nothing can be divided by 0") from None
    except d20.RollError:
        raise _refusal(_EXAMPLES) from None
    if not faces:
        raise _refusal(_EXAMPLES)
    if abs(total) > LARGEST_TOTAL:
        raise _refusal(f"the total is beyond {LARGEST_TOTAL:,}")
    return faces, result.result, total


def _refusal(cause: str) -> Refusal:
    return Refusal(TableReason.NOT_DICE, cause=cause)


def _faces(node: Any) -> Iterator[Die]:
    if isinstance(node, d20.Dice):
        yield from (Die(node.size, die.values[-1].number, not die.kept) for die in node.values)
    for child in node.children:
        yield from _faces(child)


class _Cup(d20.RollContext):
    def __init__(self, dice: Dice) -> None:
        super().__init__(MOST_DICE)
        self.dice = dice


# The library rolls with `random`, and has no setting for that. These three take its place.


class _Die(d20.Die):
    def _add_roll(self) -> None:
        self._context.count_roll()
        self.values.append(d20.Literal(self._context.dice(self.size)))


class _Dice(d20.Dice):
    def roll_another(self) -> None:
        self.values.append(_Die.new(self.size, self._context))


class _Roller(d20.Roller):
    def _eval_dice(self, node: Any) -> _Dice:
        if not 1 <= node.size <= MOST_SIDES:
            raise _refusal(f"a die has from 1 to {MOST_SIDES} sides")
        dice = [_Die.new(node.size, self.context) for _ in range(node.num)]
        return _Dice(node.num, node.size, dice, context=self.context)


class _Working(d20.SimpleStringifier):
    """Such as `4d6kh3 (5, 1 dropped, 4, 3) + 2 = 14`."""

    def __init__(self) -> None:
        super().__init__()
        self._nodes |= {_Dice: self._str_dice, _Die: self._str_die}

    def _stringify(self, node: Any) -> str:
        written: str = super()._stringify(node)
        return written if node.kept else f"{written} dropped"
