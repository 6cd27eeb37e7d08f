"""TB-1's rulings, on maps that are drawn out. `a` looks at, or walks towards, `t`."""

import random
from fractions import Fraction
from itertools import product

import pytest

from blackbox.engine.table.map import HEAVY, LIGHT, OPEN, Square
from blackbox.games.breach.map.geometry import Terrain, crossings, reach


def drawn(picture):
    rows = picture.split()
    marks = {ch: Square(x, y) for y, row in enumerate(rows) for x, ch in enumerate(row)}
    bare = tuple(row.replace("a", OPEN).replace("t", OPEN) for row in rows)
    return Terrain(bare), marks["a"], marks["t"]


@pytest.mark.parametrize(
    ("picture", "cover"),
    [
        ("a...t", OPEN),
        ("a.#.t", HEAVY),
        ("a..+t", LIGHT),
        ("a.+.t", OPEN),
        ("a...t+", OPEN),
        ("a#.+t", HEAVY),
        ("a..+. ....t", OPEN),
        ("a.... ...+t", LIGHT),
        ("a#. ... ..t", OPEN),
        ("a#. #.. ..t", HEAVY),
        ("a.. .#. ..t", HEAVY),
        ("a.. ..+ .+t", LIGHT),
        ("a.. ..# .+t", LIGHT),
        ("a.. ..+ ..t", OPEN),
    ],
)
def test_cover_is_what_the_line_between_centres_passes_through(picture, cover):
    terrain, eye, target = drawn(picture)
    assert terrain.cover(eye, target) == cover


def passes_through(end, square):
    """Whether some stretch of the line from the origin lies strictly inside that square."""
    enters, leaves = Fraction(0), Fraction(1)
    for length, centre in zip(end, square, strict=True):
        if not length:
            if centre:
                return False
            continue
        edges = sorted(Fraction(2 * centre + side, 2 * length) for side in (-1, 1))
        enters, leaves = max(enters, edges[0]), min(leaves, edges[1])
    return enters < leaves


def test_the_line_crosses_just_the_squares_that_exact_geometry_says():
    origin, near = Square(0, 0), [Square(x, y) for x, y in product(range(-6, 7), repeat=2)]
    for end in near:
        found = {one for one, other in crossings(origin, end) if one == other}
        assert found == {each for each in near if passes_through(end, each)} - {origin, end}


def test_sight_is_mutual():
    rng = random.Random(1)
    terrain = Terrain(tuple("".join(rng.choices("....+#", k=12)) for _ in range(12)))
    squares = list(terrain.around(Square(0, 0), 12))
    for one, other in product(squares[::5], squares):
        assert terrain.sees(one, other) == terrain.sees(other, one)


@pytest.mark.parametrize(
    ("picture", "steps"),
    [
        ("a.. ... ..t", 2),
        ("a++t", 3),
        ("a# .t", 2),
        ("a#t ...", 4),
        ("a# #t", None),
        ("a......t", None),
    ],
)
def test_a_diagonal_is_one_step_and_cuts_no_heavy_corner(picture, steps):
    terrain, start, end = drawn(picture)
    assert reach(terrain, start, 6, frozenset()).get(end) == steps


def test_a_blast_stops_at_heavy_cover():
    terrain, centre, _ = drawn("t.a#.")
    assert [each.name for each in terrain.blast(centre, 2)] == ["A1", "B1", "C1"]


def test_every_square_has_one_name_which_is_read_as_people_type_it():
    squares = [Square(x, y) for x, y in product(range(60), repeat=2)]
    assert [Square.named(each.name) for each in squares] == squares
    assert (Square(26, 0).name, squares[-1].name) == ("AA1", "BH60")
    assert Square.named(" c 7 ") == Square(2, 6)
