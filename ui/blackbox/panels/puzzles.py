"""The work on each panel, apart from how it looks.

Each puzzle can be written as a few small numbers, for the mech's camera. `restore` takes such
numbers from anyone, so it changes nothing unless they make sense. `renew` makes new work, which is
never already done.
"""

import operator
from collections.abc import Sequence
from random import Random

from ui.blackbox.moments import hardware


class Loom:
    """Each cable belongs in the socket that bears its mark."""

    SIZE = 5

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.marks = rng.sample(range(self.SIZE), self.SIZE)
        """For each socket, the cable that it wants."""
        self.plugged: list[int | None] = [*self.marks]
        """For each socket, the cable that it has."""
        self.held: int | None = None
        self.renew()

    @property
    def solved(self) -> bool:
        return self.plugged == self.marks

    def socket_of(self, cable: int) -> int | None:
        return self.plugged.index(cable) if cable in self.plugged else None

    def take(self, cable: int) -> None:
        self.plugged = [None if other == cable else other for other in self.plugged]
        self.held = cable

    def drop(self) -> None:
        self.held = None

    def plug(self, socket: int) -> None:
        """Puts the held cable in. Any that was there falls loose."""
        self.plugged[socket], self.held = self.held, None

    def renew(self) -> None:
        while sum(has == wants for has, wants in zip(self.plugged, self.marks, strict=True)) > 1:
            self._rng.shuffle(self.marks)
        for socket in self._rng.sample(range(self.SIZE), self._rng.randint(1, 2)):
            self.plugged[socket] = None

    def numbers(self) -> list[int]:
        cables = (*self.marks, *self.plugged, self.held)
        return [self.SIZE if cable is None else cable for cable in cables]

    def restore(self, numbers: Sequence[int]) -> bool:
        marks, places = list(numbers[: self.SIZE]), numbers[self.SIZE :]
        cables = [cable for cable in places if cable != self.SIZE]
        if (
            sorted(marks) != list(range(self.SIZE))
            or len(places) != self.SIZE + 1
            or len(set(cables) & set(marks)) != len(cables)
        ):
            return False
        self.marks = marks
        *self.plugged, self.held = (None if cable == self.SIZE else cable for cable in places)
        return True


class Tuner:
    """Each dial has one right notch. The shape of the wave is only for variety."""

    DIALS = 3
    NOTCHES = hardware.NOTCHES
    SHAPES = 4

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.settings = [rng.randrange(self.NOTCHES) for _ in range(self.DIALS)]
        self.targets = self.settings[:]
        self.shape = 0
        self.renew()

    @property
    def solved(self) -> bool:
        return self.settings == self.targets

    def turn_to(self, dial: int, notch: int) -> bool:
        """Whether the dial moved: it has a stop at each end."""
        before, self.settings[dial] = self.settings[dial], min(max(notch, 0), self.NOTCHES - 1)
        return self.settings[dial] != before

    def renew(self) -> None:
        inside = range(1, self.NOTCHES - 1)
        self.targets = [
            self._rng.choice([notch for notch in inside if abs(notch - setting) > 1])
            for setting in self.settings
        ]
        self.shape = (self.shape + self._rng.randrange(1, self.SHAPES)) % self.SHAPES

    def numbers(self) -> list[int]:
        return [*self.settings, *self.targets, self.shape]

    def restore(self, numbers: Sequence[int]) -> bool:
        limits = [self.NOTCHES] * 2 * self.DIALS + [self.SHAPES]
        if len(numbers) != len(limits) or not all(map(operator.lt, numbers, limits)):
            return False
        self.settings = list(numbers[: self.DIALS])
        *self.targets, self.shape = numbers[self.DIALS :]
        return True


class Bank:
    """Throwing a breaker also throws those beside it. Every one should be on.

    A row can be put right from any state, unless its length is one short of a multiple of three.
    """

    ROWS = 2
    COLUMNS = 7
    SIZE = ROWS * COLUMNS

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.on = [True] * self.SIZE
        self.renew()

    @property
    def solved(self) -> bool:
        return all(self.on)

    def row(self, row: int) -> range:
        return range(row * self.COLUMNS, (row + 1) * self.COLUMNS)

    def linked(self, breaker: int) -> list[int]:
        """The breaker and its neighbours."""
        return [other for other in self.row(breaker // self.COLUMNS) if abs(other - breaker) <= 1]

    def throw(self, breaker: int) -> None:
        for other in self.linked(breaker):
            self.on[other] = not self.on[other]

    def renew(self) -> None:
        self.on = [True] * self.SIZE
        for row in range(self.ROWS):
            for breaker in self._rng.sample(self.row(row), self._rng.randint(2, 3)):
                self.throw(breaker)

    def numbers(self) -> list[int]:
        return [int(on) for on in self.on]

    def restore(self, numbers: Sequence[int]) -> bool:
        if len(numbers) != self.SIZE or not set(numbers) <= {0, 1}:
            return False
        self.on = [bool(number) for number in numbers]
        return True


Puzzle = Loom | Tuner | Bank
