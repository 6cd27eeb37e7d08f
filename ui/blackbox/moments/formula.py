"""Records a function's arithmetic, so that the page can do it again with numbers of its own.

`record` calls the function with a `Measure` for each parameter. Adding to one, or multiplying it,
gives a `Formula` in place of a number. ui/web/blackbox/panels/painter.js works those out.
"""

from collections.abc import Callable
from inspect import signature
from typing import Any, NoReturn, TypeVar, cast

from msgspec import Struct

Result = TypeVar("Result")


def _operator(sign: str) -> Callable[[object, object], Any]:
    return lambda left, right: Formula(sign, left, right)


class _Unknown(Struct, frozen=True):
    __add__ = __radd__ = _operator("+")
    __mul__ = __rmul__ = _operator("*")
    __sub__, __truediv__, __pow__, __gt__ = map(_operator, ("-", "/", "**", ">"))

    def __rsub__(self, left: float) -> "Formula":
        return Formula("-", left, self)

    def __bool__(self) -> NoReturn:
        raise TypeError("A recorded function cannot branch on its measures.")


class Measure(_Unknown, frozen=True):
    measure: str


class Formula(_Unknown, frozen=True):
    sign: str
    left: object
    right: object


def least(measure: float, limit: float) -> float:
    """As `min`, which cannot be recorded."""
    unknown = isinstance(cast(object, measure), _Unknown)
    return cast(float, Formula("min", measure, limit)) if unknown else min(measure, limit)


def record(function: Callable[..., Result]) -> Result:
    return function(*map(Measure, signature(function).parameters))
