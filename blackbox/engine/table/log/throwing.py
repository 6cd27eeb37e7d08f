"""Throws the dice of a typed roll, and writes out how they add up."""

import operator
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from blackbox.engine.dice import Dice
from blackbox.engine.refusal import Refusal
from blackbox.engine.table.reasons import TableReason
from blackbox.engine.table.view import Die

MOST_DICE = 100
MOST_SIDES = 1000
LARGEST_TOTAL = 10**9
FATE = -1
"""In place of a number of sides: a cube with two minuses, two blanks and two pluses."""
FIGURE_DICE = (66, 666)
"""Each figure is a d6 of its own."""

_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


class Keep(Struct):
    count: int
    highest: bool
    drop: bool = False
    """Those are the dice to drop, and the others are kept."""


class Pool(Struct):
    """Dice of one kind, such as `4d6kh3`."""

    typed: str
    count: int
    sides: int
    reroll: int | None = None
    explode_from: int | None = None
    keep: Keep | None = None


Sum: TypeAlias = Pool | str | list["Sum"]
"""Dice, a number, or a list: a signed term, a sum in brackets, or terms with signs between."""


class Thrown(NamedTuple):
    dice: tuple[Die, ...]
    working: str
    """Such as `4d6kh3 (5, 1 dropped, 4, 3) + 2 = 14`."""
    total: int


def refusal(cause: str) -> Refusal:
    return Refusal(TableReason.NOT_DICE, cause=cause)


def throw(tree: Sum, dice: Dice) -> Thrown:
    """Fractions are kept to the end, and then rounded towards 0. Raises `Refusal`."""
    tray = _Tray(dice)
    try:
        value, working = tray.add_up(tree)
    except ZeroDivisionError:
        raise refusal("nothing can be divided by 0") from None
    if abs(total := int(value)) > LARGEST_TOTAL:
        raise refusal(f"the total is beyond {LARGEST_TOTAL:,}")
    faces = tuple(die for each in tray.throws for die in each.dice)
    return Thrown(faces, f"{working} = {total}", total)


class _Throw(Struct):
    """One of a pool's results."""

    sides: int
    value: int
    exploded: bool = False
    dropped: bool = False

    @property
    def dice(self) -> list[Die]:
        if self.sides in FIGURE_DICE:
            return [Die(6, int(figure), self.dropped) for figure in str(self.value)]
        if self.sides == FATE:
            return [Die(6, self.value, self.dropped, "\N{MINUS SIGN}0+"[self.value + 1])]
        return [Die(self.sides, self.value, self.dropped)]

    def __str__(self) -> str:
        sign = "+" if self.sides == FATE and self.value > 0 else ""
        return f"{sign}{self.value}{'!' * self.exploded}{' dropped' * self.dropped}"


class _Tray:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.throws: list[_Throw] = []

    def add_up(self, tree: Sum) -> tuple[Fraction, str]:
        match tree:
            case Pool():
                throws = self._throw_pool(tree)
                kept = sum(each.value for each in throws if not each.dropped)
                return Fraction(kept), f"{tree.typed} ({', '.join(map(str, throws))})"
            case str():
                return Fraction(tree), tree
            case ["(", inner, ")"]:
                value, working = self.add_up(inner)
                return value, f"({working})"
            case [sign, term]:
                value, working = self.add_up(term)
                return -value if sign == "-" else value, f"{sign}{working}"
            case [*before, str(sign), last]:
                (left, first), (right, second) = self.add_up(before), self.add_up(last)
                return _OPERATORS[sign](left, right), f"{first} {sign} {second}"
        return self.add_up(tree[0])

    def _throw_pool(self, pool: Pool) -> list[_Throw]:
        _check(pool)
        start = len(self.throws)
        for _ in range(pool.count):
            last = self._throw_one(pool.sides)
            if last.value == pool.reroll:
                last.dropped = True
                last = self._throw_one(pool.sides)
            while pool.explode_from and last.value >= pool.explode_from:
                last.exploded = True
                last = self._throw_one(pool.sides)
        throws = self.throws[start:]
        if keep := pool.keep:
            standing = [each for each in throws if not each.dropped]
            standing.sort(key=lambda each: each.value, reverse=keep.highest)
            for each in standing[: keep.count] if keep.drop else standing[keep.count :]:
                each.dropped = True
        return throws

    def _throw_one(self, sides: int) -> _Throw:
        if len(self.throws) == MOST_DICE:
            raise refusal(f"that is more than {MOST_DICE} dice, counting rerolls")
        if sides == FATE:
            value = self._dice(3) - 2
        elif sides in FIGURE_DICE:
            value = int("".join(str(self._dice(6)) for _ in str(sides)))
        else:
            value = self._dice(sides)
        self.throws.append(_Throw(sides, value))
        return self.throws[-1]


def _check(pool: Pool) -> None:
    faces = [face for face in (pool.reroll, pool.explode_from) if face is not None]
    if not pool.count:
        raise refusal(f"{pool.typed} is no dice at all")
    if pool.sides != FATE and not 1 <= pool.sides <= MOST_SIDES:
        raise refusal(f"a die has from 1 to {MOST_SIDES} sides")
    if faces and pool.sides in (FATE, *FIGURE_DICE):
        raise refusal("only plain dice explode or are rerolled")
    if missing := [face for face in faces if not 1 <= face <= pool.sides]:
        raise refusal(f"a d{pool.sides} has no {missing[0]}")
    if pool.explode_from == 1:
        raise refusal(f"{pool.typed} would explode for ever")
    if pool.keep and not 1 <= pool.keep.count <= pool.count - pool.keep.drop:
        raise refusal(f"{pool.typed} must keep some of its dice, and no more than it rolls")
