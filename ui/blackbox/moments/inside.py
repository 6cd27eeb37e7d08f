"""What is seen in the cockpit."""

from collections.abc import Iterator
from random import Random

from ui.blackbox.moments.film import (
    FAR,
    Film,
    Ink,
    Shape,
    Track,
    arc,
    beam,
    box,
    ease,
    fill,
    film,
    flare,
    glow,
    group,
    line,
    polar,
    quickening,
    slowing,
    steady,
)
from ui.blackbox.moments.outside import land, ridge

FIRST_BEATS_MS = 4800


def hud() -> Film:
    """One line of light opens into the instruments. The horizon is not where it should be."""
    hills = [
        group(
            land(crest),
            line("amber", crest, 0.45, light=0.22 + 0.05 * n),
            light=steady(900 + 130 * n, 1400 + 130 * n, 0, 1),
        )
        for n in range(8)
        for crest in [ridge(n, 4 + 1.7 * n * n, 7 + 1.5 * n, 9 + 2 * n)]
    ]
    ladder = [
        line(
            "amber",
            [side * 14, side * 34, side * 34 + 3j],
            y=-17 * n,
            drawn=steady(due, due + 300, 0, 1),
        )
        for n, due in ((1, 800), (2, 950), (3, 1100))
        for side in (-1, 1)
    ]
    horizon = [
        beam("amber", [side * 12, side * FAR], drawn=ease(0, 900, 0, 1, quickening))
        for side in (-1, 1)
    ]
    ticks = [
        line(
            "amber",
            [polar(76, angle), polar(79 if angle % 30 else 83, angle)],
            light=steady(due, due + 200, 0, 0.8),
        )
        for angle in range(-150, -29, 5)
        for due in [700 + 12 * abs(angle + 90)]
    ]
    return film(
        4500,
        3000,
        group(
            glow("amber", 260, tall=0.35, light=ease(200, 1500, 0, 0.3)),
            *hills,
            *horizon,
            *ladder,
            fill("amber", [-73j, -3 - 67j, 3 - 67j], light=steady(1000, 1300, 0, 1)),
            turn=ease(1100, 2300, 0, -15) + ease(2300, 3100, -15, -12),
        ),
        *ticks,
        *(beam("amber", arc(76, a - 22, a + 22), drawn=ease(600, 1400, 0, 1)) for a in (0, 180)),
        beam(
            "bone", arc(5), 0.7, zoom=ease(300, 1200, 5, 1, slowing), light=steady(300, 800, 0, 1)
        ),
        glow("amber", ease(0, 900, 20, 200, slowing), tall=0.1, light=flare(0, 300, 1100, 0.9)),
        group(*_crack(Random(4)), x=56, y=-42, light=ease(1300, 2200, 0, 1)),
    )


def _crack(chance: Random) -> Iterator[Shape]:
    yield glow("bone", 12, light=0.35)
    for angle in range(0, 360, 40):
        points = [0j]
        for _ in range(chance.randint(2, 5)):
            points.append(points[-1] + polar(chance.uniform(4, 13), angle + chance.gauss(0, 18)))
        yield line("bone", points, 0.35, light=0.45)


def heartbeat() -> Film:
    """The line that has been flat for so long."""
    beats, lasts, pen, speed = (1300, 2150, 2950, 3750), FIRST_BEATS_MS, 55, 0.07
    shape = (
        (-150, 0), (-120, 5), (-100, 6), (-70, 0), (-40, 0), (-25, -9), (0, 62), (35, -24),
        (65, 0), (140, 0), (190, 9), (225, 12), (260, 9), (310, 0),
    )  # fmt: skip
    corners = [(beat + ms, -height) for beat in beats for ms, height in shape] + [(lasts, 0)]
    first = corners[0][0]
    rings = [
        line(
            "green",
            arc(100),
            0.7,
            zoom=ease(beat, beat + 1800, 0.05, 1.5, slowing),
            light=flare(beat, beat + 60, beat + 1600, 0.4),
        )
        for beat in beats
    ]
    swells = [
        glow("green", 150, light=flare(beat - 30, beat + 90, beat + 750, 0.26)) for beat in beats
    ]
    return film(
        lasts,
        3400,
        *(line("dim", [x - FAR * 1j, x + FAR * 1j], 0.3, light=0.16) for x in range(-200, 201, 25)),
        *(line("dim", [y * 1j - FAR, y * 1j + FAR], 0.3, light=0.16) for y in range(-190, 201, 25)),
        group(
            glow("red", 70, light=0.25),
            beam("red", [-13j, 14 + 11j, -14 + 11j, -13j]),
            line("red", [-4j, 3j], 1.6),
            fill("red", arc(1.1, centre=7j)),
            y=-34,
            light=ease(900, 1300, 1, 0),
        ),
        group(
            *swells,
            *rings,
            beam(
                "red",
                [-FAR, 0],
                light=ease(first, first + 1200, 1, 0.3),
                x=steady(first, lasts, 0, -speed * (lasts - first)),
            ),
            beam(
                "green",
                [complex(speed * ms, y) for ms, y in corners],
                1.2,
                drawn=tuple(
                    (ms, round(n / (len(corners) - 1), 4)) for n, (ms, _) in enumerate(corners)
                ),
                x=steady(0, lasts, 0, -speed * lasts),
            ),
            group(glow("bone", 9), fill("bone", arc(1.3)), y=tuple(corners)),
            x=pen,
            y=10,
        ),
    )


def camera() -> Film:
    """An iris opens on someone in a helmet, who looks up."""
    opening = ease(300, 900, 0, 16) + ease(1000, 1900, 16, 70)
    blades = [
        group(
            group(
                fill("black", box(-110, -110, 110, 0)),
                line("dim", [-110, 110], 0.5, light=0.6),
                y=tuple((ms, -gap) for ms, gap in opening),
            ),
            turn=45 * n,
        )
        for n in range(8)
    ]
    scan = [line("black", [y * 1j - 80, y * 1j + 80], 0.7, light=0.3) for y in range(-75, 76, 3)]
    barrel = [*arc(76), FAR, FAR - FAR * 1j, -FAR - FAR * 1j, -FAR + FAR * 1j, FAR + FAR * 1j, FAR]
    grip = [
        line("dim", [polar(82, a), polar(85 if a % 30 else 88, a)], 0.5) for a in range(0, 360, 6)
    ]
    return film(
        4800,
        3400,
        glow("amber", 130, x=-25, y=-25, light=0.62),
        group(*_pilot(), y=-4, zoom=ease(600, 2600, 1.3, 1)),
        *scan,
        _brackets(
            "bone",
            zoom=ease(1700, 2600, 1.4, 1),
            light=steady(1700, 2000, 0, 0.7) + steady(2600, 2700, 0.7, 0),
        ),
        _brackets("green", light=steady(2600, 2700, 0, 1)),
        group(*blades, turn=ease(300, 1900, -50, 0)),
        fill("black", barrel),
        beam("amber", arc(76), 0.7, light=0.8),
        group(*grip, turn=ease(300, 2600, -40, 0), light=0.7),
        group(
            glow("red", 11), fill("red", arc(2.2)), x=76, y=-76, light=steady(2600, 2700, 0.15, 1)
        ),
    )


def _pilot() -> Iterator[Shape]:
    left = [-12 + 18j, -15 + 27j, -34 + 33j, -47 + 41j, -55 + 56j, -60 + 90j]
    shoulders = [*reversed(left), *(-point.conjugate() for point in left)]
    helmet = [
        *arc(27, 160, 380, -8j),
        22 + 12j,
        12 + 23j,
        -12 + 23j,
        -22 + 12j,
        polar(27, 160) - 8j,
    ]
    visor = [
        -20 - 13j,
        -12 - 17j,
        -18j,
        12 - 17j,
        20 - 13j,
        20 - 1j,
        13 + 8j,
        5j,
        -13 + 8j,
        -20 - 1j,
        -20 - 13j,
    ]
    yield fill("black", shoulders)
    yield beam("amber", left, 0.7)
    for side in (-1, 1):
        yield line("dim", [side * 27 + 31j, side * 17 + 80j], 5, light=0.2)
    yield group(
        fill("black", helmet),
        line("amber", helmet, 0.5, light=0.3),
        beam("amber", arc(27, 160, 285, -8j), 0.8),
        group(
            fill("blue", visor, light=0.16),
            line("blue", visor, 0.5, light=0.7),
            glow("blue", 17, x=-7, y=-9, tall=0.5, light=0.55),
            line("bone", [-16 - 6j, -16 - 11j, -10 - 14j], 0.9, light=0.9),
            y=ease(1900, 2900, 7, 0),
        ),
        turn=ease(1900, 2900, 13, -3),
        y=ease(1900, 2900, 4, 0),
    )


def _brackets(ink: Ink, **tracks: Track) -> Shape:
    corners = (line(ink, [28 + 37j, 37 + 37j, 37 + 28j], 1, turn=90 * n) for n in range(4))
    return group(*corners, y=-8, **tracks)


def door() -> Film:
    """A crack of day, which sticks, and then gives."""
    gap = ease(200, 500, 0, 1.2) + ease(700, 1000, 1.2, 5) + ease(1300, 2700, 5, 44)
    top, sill, chance = -78, 48, Random(2)
    day = ease(300, 2600, 0.1, 1)
    leaf = [
        fill("black", box(0, top, 90, sill)),
        *(line("dim", [4 + y * 1j, 42 + y * 1j], 0.5, light=0.3) for y in (-56, -15, 26)),
        *(
            fill("amber", [3 + y * 1j, 9 + (y - 6) * 1j, 9 + y * 1j, 3 + (y + 6) * 1j], light=0.3)
            for y in range(-4, 21, 12)
        ),
        beam("bone", [top * 1j, sill * 1j], 0.5, light=steady(200, 500, 0.1, 0.8)),
    ]
    doorway = [-46 + sill * 1j, -46 - 64j, -32 + top * 1j, 32 + top * 1j, 46 - 64j, 46 + sill * 1j]
    wall = [
        -FAR + sill * 1j,
        *doorway,
        -FAR + sill * 1j,
        *box(-FAR, FAR, FAR, -FAR),
        -FAR + FAR * 1j,
    ]
    # Light on the deck is drawn sideways, so that `tall` spreads it as the door opens.
    shafts = [
        fill(
            "amber",
            [-1j, 1j, complex(reach, 1 + reach / 32), complex(reach, -1 - reach / 32)],
            turn=90,
            y=sill,
            tall=gap,
            light=0.028,
        )
        for reach in range(4, 52, 4)
    ]
    motes = [
        glow(
            "bone",
            chance.uniform(0.7, 1.9),
            x=steady(0, 5000, x, x * 1.5 - 14),
            y=steady(0, 5000, y, y + chance.uniform(-16, 6)),
            light=flare(chance.uniform(900, 2000), 3000, 5600, 0.8),
        )
        for x, y in ((chance.gauss(0, 36), chance.uniform(-70, 70)) for _ in range(40))
    ]
    birds = [
        line("black", [-3 - 1j, -1 - 1.2j, 0, 1 - 1.2j, 3 - 1j], 0.5, x=x, y=y, light=0.7)
        for x, y in ((0, 0), (8, -5), (-7, -8))
    ]
    return film(
        5000,
        3400,
        fill("blue", box(-50, top, 50, sill), light=0.42),
        glow("amber", 130, y=8, tall=0.6),
        glow("bone", 46, x=9, y=-10),
        fill("bone", arc(7, centre=9 - 10j)),
        *(land(ridge(n, y, 9, 7), light=0.42) for n, y in ((11, 8), (12, 20), (13, 36))),
        group(*birds, x=steady(0, 5000, -40, -6), y=steady(0, 5000, -30, -44)),
        group(*leaf, x=gap),
        group(group(*leaf, x=gap), turn=180, tall=-1),
        fill("black", wall),
        line("amber", [*doorway, doorway[0]], 0.8, light=0.45),
        *shafts,
        glow("amber", 170, y=-5, light=tuple((ms, round(0.24 * share, 3)) for ms, share in day)),
        *motes,
    )


def blast() -> Film:
    """One flash. Then the picture falls to a line, and a point, as a dead screen's does."""
    return film(
        3000,
        1800,
        glow("amber", 420, tall=ease(150, 800, 1, 0.01, slowing), light=steady(500, 900, 0.8, 0)),
        glow(
            "bone",
            ease(600, 1300, 300, 5),
            tall=ease(100, 700, 0.8, 0.012, slowing) + ease(1100, 1400, 0.012, 1),
            light=steady(1500, 3000, 0.9, 0.3),
        ),
        glow("red", 16, light=flare(1100, 1500, 3000, 0.5)),
        rise_ms=60,
    )
