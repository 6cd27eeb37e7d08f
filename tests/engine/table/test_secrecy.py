from typing import Any, NamedTuple

import msgspec
import pytest
from msgspec import Struct, field, to_builtins

from blackbox.engine.table.format import StateFormat
from blackbox.engine.table.secrecy import Secrecy, Secret


class Guard(Struct):
    post: str = "gate"
    bribe: Secret[int] = field(default=0, name="price")
    grudge: Secret[str] | None = None


class Fort(Struct):
    captain: Guard | None = None
    watch: list[Guard] = []
    barracks: dict[str, list[Guard]] = {}
    doors: dict[str, int] = {}
    tunnel: Secret[Guard | None] = None


def test_a_declared_field_is_secret_wherever_it_stands_and_a_mere_word_is_not():
    guard, seen = Guard(bribe=9, grudge="pay"), {"post": "gate"}
    fort = to_builtins(Fort(guard, [guard], {"tunnel": [guard]}, {"secret": 1, "price": 2}, guard))
    assert Secrecy(Fort).public(fort) == {
        "captain": seen,
        "watch": [seen],
        "barracks": {"tunnel": [seen]},
        "doors": {"secret": 1, "price": 2},
    }
    assert fort["captain"]["price"] == 9


def test_a_change_is_judged_by_where_it_stands():
    secrecy = Secrecy(Fort)
    assert all(map(secrecy.hides, [("tunnel",), ("tunnel", "post"), ("captain", "price")]))
    assert not any(map(secrecy.hides, [(), ("captain",), ("doors", "price")]))
    assert secrecy.public([{"post": "wall", "price": 9}], ("barracks", "east")) == [
        {"post": "wall"}
    ]


class Undeclared(Struct):
    anything: Any = None
    within: "Undeclared | None" = None


def test_a_game_that_relies_on_a_key_spelled_secret_is_stopped_before_it_stores_or_shows_it():
    format, hidden = StateFormat(Undeclared, ()), [{"open": {"secret": 2}}]
    for leak in (
        lambda: format.write(Undeclared(hidden)),
        lambda: format.read_public({"within": {"anything": hidden}}),
        lambda: format.secrecy.public(2, ("anything", "secret")),
    ):
        with pytest.raises(TypeError, match=r"Secret\[Plans\]"):
            leak()
    said = Undeclared('{"secret": 1}')
    assert format.read_public(format.write(said)) == said


class Pair(NamedTuple):
    guard: Guard


class Chain(Struct):
    key: Secret[int] = 0
    link: "Chain | None" = None


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ([("guard", Guard), ("secret", int, 0)], "Declare what the players must not see"),
        ([("plan", Secret[str])], "needs a default"),
        ([("plans", list[Secret[str]], [])], "a whole field"),
        ([("pair", Pair)], "a whole field"),
        ([("pair", tuple[int, Guard])], "a whole field"),
        ([("chain", Chain)], "contains itself"),
    ],
)
def test_a_declaration_that_could_leak_is_refused(fields, complaint):
    with pytest.raises(TypeError, match=complaint):
        Secrecy(msgspec.defstruct("State", fields))
