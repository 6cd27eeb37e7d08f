"""A room's people: who they are, which of them owns it, and which seat is whose.

A person outlasts their seat and their token. This is the stored record, and it judges nothing:
`seating` decides what may change.
"""

import hashlib
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from blackbox.engine.presence import SeatPlan
from blackbox.games import GAMES
from net.invite import new_code

MOST_UNSEATED = 32
"""How many of those who have lost their seats are remembered."""


class Person(Struct, frozen=True, omit_defaults=True):
    number: int
    token_hash: str
    """Empty for a player of a restored table who has not come back yet."""
    seat: str = ""
    device: str = ""
    """The window or tab that last had their seat."""
    watch_only: bool = False
    name: str = ""
    """Kept here only while they have no seat. Otherwise the game has it."""
    news: str = ""
    """How they lost their seat."""


class People(Struct, frozen=True, dict=True):
    everybody: tuple[Person, ...] = ()
    counted: int = 0
    """The highest number that anybody has been given."""
    owner: int | None = None
    """Their number. Only a room that was stored with its GM's seat empty has no owner."""
    hosted: bool = False
    watch_code: str = ""
    """A second code for the room, which lets people in only to watch."""

    @classmethod
    def in_seats(cls, token_hashes: Mapping[str, str], owners_seat: str) -> "People":
        """Somebody for each of those seats."""
        people = cls(watch_code=new_code())
        for seat, token_hash in token_hashes.items():
            people = people.add(token_hash, seat=seat)
        return replace(people, owner=people.plan.people.get(owners_seat))

    @cached_property
    def seats(self) -> dict[int, str]:
        """By the number of each person who has one."""
        return {each.number: each.seat for each in self.everybody if each.seat}

    @cached_property
    def plan(self) -> SeatPlan:
        return SeatPlan(
            people={seat: number for number, seat in self.seats.items()},
            owner=self.seats.get(self.owner or 0, ""),
            hosted=self.hosted,
            watch_only=frozenset(e.seat for e in self.everybody if e.seat and e.watch_only),
            watch_code=self.watch_code,
        )

    def with_token(self, token_hash: str) -> Person | None:
        return next((each for each in self.everybody if each.token_hash == token_hash), None)

    def in_seat(self, seat: str) -> Person | None:
        return next((each for each in self.everybody if seat and each.seat == seat), None)

    def add(self, token_hash: str, **fields: Any) -> "People":
        """A token is one person's, so anybody who had this one is forgotten."""
        others = [
            each for each in self.everybody if not token_hash or each.token_hash != token_hash
        ]
        newcomer = Person(self.counted + 1, token_hash, **fields)
        return replace(self._of([*others, newcomer]), counted=newcomer.number)

    def change(self, person: Person, **changes: Any) -> "People":
        return self._of(
            replace(each, **changes) if each.number == person.number else each
            for each in self.everybody
        )

    def move(self, moves: Mapping[str, str]) -> "People":
        """Whoever is in each of those seats goes to the one that it leads to."""
        return self._of(replace(e, seat=moves.get(e.seat, e.seat)) for e in self.everybody)

    def change_token(self, person: Person, token_hash: str, name: str, news: str) -> "People":
        """Their old token is remembered without a seat, so that it can be told what happened."""
        if token_hash == person.token_hash:
            return self
        people = self._of(each for each in self.everybody if each.token_hash != token_hash)
        people = people.change(person, token_hash=token_hash, device="")
        return people.add(person.token_hash, name=name, news=news) if person.token_hash else people

    def _of(self, everybody: Iterable[Person]) -> "People":
        everybody = list(everybody)
        forgotten = [each for each in everybody if not each.seat][:-MOST_UNSEATED]
        return replace(self, everybody=tuple(each for each in everybody if each not in forgotten))


def people_of_version_2(game: str, holders: bytes) -> str:
    """That version kept only each token's seat. Whoever held the GM's becomes the owner.

    In a game with no GM, the first seat that is taken does.
    """
    try:
        held = {seat: hash for hash, seat in json.decode(holders, type=dict[str, str]).items()}
    except (DecodeError, TypeError):  # One damaged room must not keep the others from opening.
        held = {}
    owner = ""
    if rules := GAMES.get(game):
        taken = (seat for seat in rules.seats(rules.empty) if seat in held)
        owner = rules.gm_seat or next(taken, "")
    return json.encode(People.in_seats(held, owner)).decode()


def hash_of(token: str) -> str:
    """All that the relay keeps of a token. It is random and long, so a plain hash will do."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]
