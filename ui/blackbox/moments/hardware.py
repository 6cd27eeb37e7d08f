"""The steel, glass and screws that both screens build the repair panels from, lit from above.

Each figure is a function from its measures to a shape about the origin. The window calls it, and
the page is sent a record of it (formula.py). So a figure may only do arithmetic on its measures:
it leaves a part out by giving that no `light`.
"""

from collections.abc import Callable
from functools import cache, partial
from random import Random

from ui.blackbox.moments.film import (
    Ink,
    Shape,
    arc,
    block,
    box,
    disc,
    fill,
    glow,
    group,
    line,
    polar,
    tint,
    veil,
)
from ui.blackbox.moments.formula import least

WIDTH, HEIGHT = 760, 400
"""A panel is laid out in units of its own, and in the window is at least this large."""
NOTCHES, SWEEP = 13, 270
"""A dial has so many notches, over so many degrees."""
GLASS = tint("green", 0.05)
CABLE_INKS: tuple[Ink, ...] = ("amber", "red", "green", "blue", "bone")

_ARM = [-0.3 - 0.3j, -0.3 - 0.95j, 0.3 - 0.95j]
_SYMBOLS = (
    [-0.95j, 1 + 0.75j, -1 + 0.75j],
    box(-0.75, -0.75, 0.75, 0.75),
    [point / 10 for point in arc(8.5)],
    [1.1j, 0.9, -1.1j, -0.9],
    [point * 1j**quarter for quarter in range(4) for point in _ARM],
)
"""A triangle, square, circle, diamond and cross, for those who can't tell the cables' colours."""


def at(centre: complex, shape: Shape) -> Shape:
    return group(shape, x=centre.real, y=centre.imag)


def steel(light: float) -> Ink:
    """The plate's metal, with that much light on it."""
    return tint("dim", light, "plate")


def _raised(width: float, height: float, corner: float, light: float) -> Shape:
    return group(
        block(width + 4, height + 4, corner + 2, "black", y=3, light=0.5),
        block(width, height, corner, steel(light + 0.2), steel(light), steel(light / 2)),
        block(width - 2, height - 2.5, corner, steel(light), steel(light / 4), y=0.25),
    )


def _sunken(width: float, height: float, corner: float, floor: Ink = "ground") -> Shape:
    rim = block(width + 3, height + 3, corner + 1, "black", steel(0.24))
    return group(rim, block(width, height, corner, tint(floor, 0.5, "black"), floor))


# On every panel.


def plate(width: float, height: float, roomy: bool) -> Shape:
    """Emergency light on worn steel. A roomy one has screws and warning stripes."""
    screws = (
        group(screw(7, 50 * x + 20 * y), x=x * (width / 2 - 19), y=y * (height / 2 - 21))
        for x in (-1, 1)
        for y in (-1, 1)
    )
    stripes = (fill("amber", [-5j, -8 - 5j, -19 + 6j, -11 + 6j], x=-16 * n) for n in range(6))
    return group(
        block(width, height, 0, steel(0.06), "plate", "ground"),
        glow("amber", width * 0.7, x=width * -0.1, y=height * -0.5, light=0.06),
        group(_wear(), zoom=width / WIDTH, tall=height / width * WIDTH / HEIGHT),
        group(*screws, light=roomy),
        group(*stripes, x=width / 2 - 36, y=21 - height / 2, light=0.24 * roomy),
    )


@cache
def _wear() -> Shape:
    """The grain of the brushing, and some scratches."""
    chance, marks = Random(1), []
    for _ in range(160):
        start = complex(chance.uniform(-0.8, 0.5) * WIDTH, chance.uniform(-0.5, 0.5) * HEIGHT)
        grain = [start, start + chance.uniform(0.1, 0.6) * WIDTH]
        ink: Ink = chance.choice(("bone", "black", "black"))
        marks.append(line(ink, grain, 0.8, light=chance.uniform(0.01, 0.03)))
    for _ in range(14):
        start = complex(chance.uniform(-0.5, 0.5) * WIDTH, chance.uniform(-0.5, 0.5) * HEIGHT)
        scratch = [start, start + polar(chance.uniform(8, 50), chance.gauss(-30, 23))]
        marks.append(line("bone", scratch, 0.7, light=0.06))
    return group(*marks)


def screw(radius: float, turn: float) -> Shape:
    return group(
        disc(radius * 1.25, "black", steel(0.16)),
        disc(radius, steel(0.45), steel(0.1)),
        block(radius * 1.7, radius * 0.28, 0, "black", turn=turn),
    )


def lamp(power: float) -> Shape:
    return _lamp("green", power)


def _lamp(unlit: Ink, power: float) -> Shape:
    return group(
        disc(8, "black", steel(0.3)),
        disc(5.8, tint(unlit, 0.14)),
        group(disc(5.8, "green"), glow("green", 22, light=0.5), light=power),
        disc(1.7, "bone", x=-1.5, y=-2, light=0.3 + 0.6 * power),
    )


def cursor(width: float, height: float, focused: bool) -> Shape:
    """Four corners around what the next key or click will work."""
    corner = [1 + 1j, -10 + 1j, -10 - 1j, -1 - 1j, -1 - 10j, 1 - 10j]
    lights: dict[Ink, float] = {"amber": focused, "metal": 1 - focused}
    corners = (
        fill(ink, corner, x=x * width / 2, y=y * height / 2, turn=90 * quarter, light=light)
        for quarter, (x, y) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1)))
        for ink, light in lights.items()
    )
    return group(*corners)


def heat() -> Shape:
    """The camera sees the pilot's hand as a patch of warmth."""
    return group(glow("amber", 65, light=0.55), line("bone", arc(22), 3))


def sparks(age: float) -> Shape:
    """One burst, which flies out, slows and falls as its age goes from 0 to 1."""
    chance, streaks, life = Random(2), [], 1 - age
    head, tail = age**0.5, (age - least(age, 0.14)) ** 0.5
    for _ in range(12):
        reach, from_down = chance.uniform(25, 75), chance.uniform(-180, 180)
        middle = polar(reach / 2, 90 + from_down)
        length, turn = reach * (head - tail) + 8 * age, from_down * (1 - 0.8 * age**2)
        streak = block(1.8, length, 0, "amber"), block(1.8, length, 0, "bone", light=life**2)
        x, y = middle.real * (head + tail), middle.imag * (head + tail) + 36 * age**2
        streaks.append(group(*streak, x=x, y=y, turn=turn))
    return group(*streaks, light=life**0.5)


# The cables.


def strip(width: float, height: float) -> Shape:
    """What a line of jacks is set in."""
    return _raised(width, height, 6, 0.08)


def jack() -> Shape:
    nut = [polar(1, 60 * n) for n in range(6)]
    return group(
        fill("black", [corner * 24.6 for corner in nut]),
        fill(steel(0.2), [corner * 23.4 for corner in nut]),
        disc(19, steel(0.62), steel(0.2), steel(0.1)),
        disc(15, "black", steel(0.3)),
        disc(12, "black"),
        disc(3.5, tint("amber", 0.3)),
    )


def clip() -> Shape:
    """Where a loose plug comes to rest."""
    return block(40, 14, 3, steel(0.35), steel(0.08))


def louvres(width: float, count: int) -> Shape:
    """Up to seven, from the origin down."""
    return group(*(group(_sunken(width, 4, 2), y=15 * n, light=count > n) for n in range(7)))


def mark(cable: int, power: float) -> Shape:
    """The window beside a jack, which lights when a socket has the right cable."""
    ink = CABLE_INKS[cable]
    lit = group(block(30, 30, 4, ink, light=0.2), glow(ink, 28, light=0.55), light=power)
    return group(_sunken(30, 30, 4), lit, _symbol(cable, 9, ink, light=0.8 + 0.2 * power))


def plug(cable: int, marked: bool = False, haloed: bool = False) -> Shape:
    """The halo is wider than a fingertip, which hides the plug itself."""
    ink = CABLE_INKS[cable]
    return group(
        group(disc(36, ink, light=0.12), line(ink, arc(36), 1.5, light=0.55), light=haloed),
        disc(15.5, tint(ink, 0.4, "black"), y=1),
        disc(12.5, tint(ink, 0.92, "black")),
        _symbol(cable, 7, tint(ink, 0.12, "black"), light=marked),
    )


def _symbol(cable: int, size: float, ink: Ink, light: float) -> Shape:
    return fill(ink, [point * size for point in _SYMBOLS[cable]], light=light)


# The dials.


def scope(width: float, height: float, roomy: bool) -> Shape:
    """An oscilloscope with glass of that size. A roomy one has a wider case, and a finer grid."""
    cell, rule = width / (10 + 6 * roomy), tint("green", 0.13)
    screws = (group(screw(4.5, 30 * x), x=x * (width / 2 + 14), light=roomy) for x in (-1, 1))
    grid = []
    for n in range(-9, 10):
        out, weight = abs(n) * cell + 8, 0.8 if n else 1.8
        grid.append(block(weight, height, 0, rule, x=n * cell, light=width / 2 > out))
        grid.append(block(width, weight, 0, rule, y=n * cell, light=height / 2 > out))
    ticks = (
        block(1, 6, 0, rule, x=n / 5 * cell, light=roomy if abs(n) > 24 else 1)
        for n in range(-39, 40)
    )
    return group(
        _raised(width + 18 + 38 * roomy, height + 20, 8, 0.1),
        *screws,
        _sunken(width, height, 12, GLASS),
        *grid,
        *ticks,
        block(width, height, 12, *(veil("black", dark) for dark in (0.6, 0, 0, 0.35))),
        block(width, height, 12, *(veil("bone", glare) for glare in (0, 0.04, 0, 0))),
    )


def dial(radius: float) -> Shape:
    """The scale and the cap. The cap does not turn, so that the light stays on top of it."""
    ticks = (
        group(
            fill("dim", box(-0.7, -10 if notch % 3 else -14, 0.8, -6), y=-1 * radius),
            turn=SWEEP * (notch / (NOTCHES - 1) - 0.5),
        )
        for notch in range(NOTCHES)
    )
    return group(
        *ticks,
        disc(radius + 3, "black", y=4, light=0.7),
        disc(radius, steel(0.5), steel(0.2), steel(0.1)),
        disc(radius * 0.76, steel(0.7), "black"),
        disc(radius * 0.72, steel(0.1), steel(0.24)),
    )


def knob(radius: float, share: float) -> Shape:
    """A dial's grip and pointer, that share of the way between its stops."""
    grip = (fill("black", box(-3.3, -97, 3.3, -79), turn=20 * n) for n in range(1, 18))
    pointer = fill("amber", box(-4.4, -96, 4.4, -25))
    return group(*grip, pointer, zoom=radius / 100, turn=SWEEP * (share - 0.5))


# The breakers.


def bus(length: float, height: float, roomy: bool) -> Shape:
    """The rails behind a row of breakers of that height."""
    screws = (group(screw(3.5, 60 * x), x=x * (length / 2 - 13), light=roomy) for x in (-1, 1))
    rail = block(length - 6, 12, 1, steel(0.3), steel(0.08)), *screws
    rails = (group(*rail, y=share * height) for share in (-0.24, 0.24))
    return group(_sunken(length, height * 0.7, 5), *rails)


def breaker(width: float, height: float) -> Shape:
    screws = (group(screw(3, 40 * x), x=x * (width / 2 - 11)) for x in (-1, 1))
    return group(
        _raised(width, height, 5, 0.14),
        _sunken(width / 2, _slot(height), 3),
        group(*screws, y=11 - height / 2, light=width > 60),
    )


def _slot(height: float) -> float:
    """How much of a breaker's height its lever travels in."""
    return height - least(height * 0.52, 66)


def lever(width: float, height: float, up: float) -> Shape:
    """For a breaker of that size. Up is on. Down uncovers a red flag."""
    slot = _slot(height)
    span, thick = 10 + width / 2, least(slot * 0.4, 20)
    travel = (slot - thick) / 2
    tip = travel * (1 - 2 * up)
    stem = block(span * 0.38, travel + 8, 2, steel(0.35), steel(0.1))
    handle = group(
        block(span - 6, thick - 2, 0, "black", y=7, light=0.55),
        block(span, thick, 4, steel(0.55), steel(0.33), steel(0.17)),
        block(span, thick, 4, steel(1), steel(0.6), steel(0.3), light=up),
        *(block(span * 0.7, 1.2, 0, "black", y=rib, light=0.4) for rib in (-4, 0, 4)),
        y=tip,
    )
    return group(
        block(span * 0.54, thick / 2, 0, "red", y=-1 * travel, light=0.85 * (1 - up)),
        group(stem, y=tip / 2, turn=180 * (up > 0.5)),
        handle,
        group(_lamp("red", up), y=(height + slot) / -4),
    )


def link(width: float, live: float, chosen: bool) -> Shape:
    """The bus between two breakers: lit where it is live, and edged where they move together."""
    return group(
        block(width, 10, 0, *(tint("amber", share) for share in (1, 0.7, 0.3))),
        block(width, 10, 0, "ground", light=0.6 * (1 - live)),
        *(block(width, 1.5, 0, "amber", y=edge, light=chosen) for edge in (-10, 10)),
    )


FIGURES: dict[str, Callable[..., Shape]] = {
    **{each.__name__: each for each in (plate, screw, lamp, cursor, heat, sparks)},
    **{each.__name__: each for each in (strip, jack, clip, louvres, scope, dial, knob)},
    **{each.__name__: each for each in (bus, breaker, lever, link)},
    **{f"{each.__name__} {n}": partial(each, n) for each in (mark, plug) for n in range(5)},
}
"""By the page's names for them. A mark and a plug have their cable's number too."""
