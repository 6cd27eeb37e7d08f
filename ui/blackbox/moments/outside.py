"""The three ways of leaving, all seen in the same valley at dusk, and one for anywhere else."""

import math
from collections.abc import Callable, Iterator
from random import Random

from ui.blackbox.moments.film import (
    FAR,
    Film,
    Ink,
    Keys,
    Shape,
    Track,
    arc,
    beam,
    ease,
    fill,
    film,
    flare,
    glow,
    group,
    line,
    polar,
    quickening,
    sampled,
    slowing,
    smooth,
    steady,
)

LASTS = 7000
DIM = 0.55
"""The light at which a parting's last frame stays."""
GROUND = 61
WRECK = complex(-60, GROUND + 1)
WRECK_ZOOM = 0.62


def ridge(seed: int, y: float, height: float, step: float, reach: float = FAR) -> list[complex]:
    chance = Random(seed)
    long, short = chance.uniform(0, math.tau), chance.uniform(0, math.tau)
    xs = (step * n for n in range(-math.ceil(reach / step), math.ceil(reach / step) + 1))
    return [
        complex(
            x,
            y
            - height
            * (
                0.5 * math.sin(x / 41 + long)
                + 0.3 * math.sin(x / 17 + short)
                + 0.35 * chance.random()
            ),
        )
        for x in xs
    ]


def land(crest: list[complex], **tracks: Track) -> Shape:
    """All that lies below a ridge."""
    return fill("black", [*crest, crest[-1].real + FAR * 1j, crest[0].real + FAR * 1j], **tracks)


def _sky(dusk: Ink) -> Iterator[Shape]:
    chance = Random(7)
    yield glow("blue", 520, y=GROUND, tall=0.5, light=0.24)
    for _ in range(110):
        x, y = chance.uniform(-220, 220), chance.uniform(-260, 15)
        yield glow("bone", chance.uniform(0.6, 1.5), x=x, y=y, light=chance.uniform(0.3, 1))
    yield glow(dusk, 330, x=-30, y=GROUND - 12, tall=0.24, light=0.5)


def _hills(travel: float = 0) -> Iterator[Shape]:
    """The nearer they are, the more they move when the camera travels."""
    for n, (y, height) in enumerate(((GROUND - 17, 11), (GROUND - 8, 7))):
        crest = ridge(20 + n, y, height, 7, FAR + 80)
        yield land(crest, light=0.3, x=steady(0, LASTS, 0, -travel * (0.05 + 0.1 * n)))


def _limb(start: complex, end: complex, wide: float, narrow: float) -> list[complex]:
    across = (end - start) / abs(end - start) * 1j
    return [
        start + across * wide,
        end + across * narrow,
        end - across * narrow,
        start - across * wide,
    ]


def _wreck(eye: Track, **tracks: Track) -> Shape:
    """Down on one knee, with its head bowed and a fist on the ground."""
    plates = [
        _limb(-8 - 28j, -11 - 3j, 6.5, 5),
        _limb(-9 - 4j, -33 - 6j, 4.5, 5.5),
        [-31 + 0j, -32 - 13j, -39 - 15j, -43 + 0j],
        _limb(-6 - 27j, 16 - 25j, 6, 4.5),
        [11 - 31j, 20 - 33j, 23 - 25j, 19 - 5j, 28 + 0j, 7 + 0j, 9 - 7j],
        [-13 - 27j, -10 - 37j, -17 - 45j, -12 - 60j, 4 - 64j, 15 - 56j, 18 - 45j, 5 - 38j, 1 - 27j],
        [-14 - 40j, -26 - 42j, -27 - 52j, -22 - 66j, -10 - 63j],
        _limb(-19 - 62j, -26 - 90j, 1, 0.3),
        [11 - 60j, 15 - 66j, 24 - 64j, 30 - 56j, 24 - 51j, 15 - 53j],
        [-5 - 60j, -2 - 70j, 8 - 68j, 12 - 58j],
        _limb(8 - 51j, 28 - 35j, 5, 3.5),
        _limb(27 - 38j, 39 - 8j, 4, 5.5),
        [34 - 9j, 44 - 11j, 48 + 0j, 35 + 0j],
    ]
    return group(
        *(line("amber", [*plate, plate[0]], 0.8, light=0.4) for plate in plates),
        *(fill("black", plate) for plate in plates),
        glow("red", 15, x=-14, y=-49, light=0.75),
        *(line("red", [-19 + y * 1j, -10 + (y + 1) * 1j], 0.6) for y in (-53, -50, -47)),
        group(glow("amber", 10, x=24, y=-58), line("bone", [21 - 60j, 27 - 56j], 0.8), light=eye),
        **{"x": WRECK.real, "y": WRECK.imag, "zoom": WRECK_ZOOM, **tracks},
    )


def _on_wreck(point: complex) -> complex:
    return WRECK + point * WRECK_ZOOM


def ejection() -> Film:
    """A spark climbs out of the wreck, and a long way up a canopy opens."""
    fired, spent, start, top = 180, 2500, _on_wreck(2 - 62j), 52 - 66j

    def flight(share: float) -> complex:
        return start + complex(
            (top - start).real * share**2, (top - start).imag * (1 - (1 - share) ** 1.6)
        )

    def climb(share: float) -> float:
        return 1 - (1 - share) ** 2

    trail = [flight(n / 40) for n in range(41)]
    drawn = ease(fired, spent, 0, 1, climb)
    smoke = [
        glow(
            "bone",
            ease(at, LASTS, 2, 17 - 11 * n / 24, slowing),
            x=steady(at, LASTS, puff.real, puff.real + 7),
            y=puff.imag,
            light=flare(at, at + 200, LASTS + 2000, 0.17),
        )
        for n in range(24)
        for at, puff in [(fired + (spent - fired) * n / 24, flight(climb(n / 24)))]
    ]
    chance = Random(3)
    shards = [
        glow(
            "amber",
            1.8,
            x=ease(fired, 2000, start.real, start.real + way.real, slowing),
            y=sampled(fired, 2000, 10, _thrown(start.imag, way.imag)),
            light=flare(fired, 260, chance.uniform(1200, 2000)),
        )
        for way in (polar(chance.uniform(20, 60), chance.uniform(-160, -20)) for _ in range(22))
    ]
    canopy = group(
        *(line("bone", [0, x - 15j], 0.25, light=0.6) for x in (-11, -4, 4, 11)),
        glow("amber", 30, y=-19, light=0.3),
        fill("amber", arc(11, 180, 360, -15j)),
        fill("bone", [-4 - 15j, -3.5 - 21j, -26j, 3.5 - 21j, 4 - 15j]),
        zoom=ease(spent + 100, spent + 600, 0, 1.1, slowing)
        + ease(spent + 600, spent + 1100, 1.1, 1),
    )
    pilot = group(
        canopy,
        group(
            fill("bone", arc(1)),
            line("bone", [1j, 3.5j, 1.2 + 4j, 1.2 + 6j], 1.1),
            light=steady(spent - 300, spent, 0, 1),
        ),
        glow("amber", 20, light=flare(fired, 300, spent + 300)),
        glow("bone", 5, light=flare(fired, 300, spent + 600)),
        x=sampled(fired, spent, 30, lambda share: flight(climb(share)).real)
        + ease(spent, LASTS, top.real, top.real + 18),
        y=sampled(fired, spent, 30, lambda share: flight(climb(share)).imag)
        + ease(spent, LASTS, top.imag, top.imag + 14),
        turn=sampled(spent, LASTS, 36, lambda share: -22 * math.cos(11 * share) * (1 - share) ** 2),
    )
    return film(
        LASTS,
        4000,
        *_sky("amber"),
        *_hills(),
        *smoke,
        beam("amber", trail, drawn=drawn, light=ease(1500, 5000, 1, 0.1)),
        glow(
            "amber", 110, x=start.real, y=start.imag, light=flare(fired - 40, fired + 80, 1500, 0.7)
        ),
        _wreck(1),
        land(ridge(1, GROUND + 1, 2, 6)),
        *shards,
        pilot,
        rise_ms=150,
        rests=DIM,
    )


def _thrown(y: float, rise: float) -> Callable[[float], float]:
    return lambda share: y + 2 * rise * share + 70 * share * share


def run() -> Film:
    """The camera goes with the runner, and leaves the wreck behind."""
    travel, chance = 230, Random(5)
    grass = [
        line(
            "black",
            [0, complex(chance.uniform(-2, 0.5), -chance.uniform(2, 6))],
            0.5,
            x=chance.uniform(-FAR, FAR + travel),
            y=GROUND + 1,
        )
        for _ in range(110)
    ]
    return film(
        LASTS,
        2640,
        *_sky("amber"),
        glow("amber", 90, x=60, y=GROUND - 16, tall=0.6, light=0.5),
        *_hills(travel),
        _wreck(
            1,
            x=ease(600, LASTS + 1500, WRECK.real, -118),
            zoom=ease(600, LASTS + 1500, WRECK_ZOOM, 0.3),
        ),
        group(
            land(ridge(1, GROUND + 1, 1.5, 6, FAR + travel)),
            *grass,
            x=steady(0, LASTS, 0, -travel),
        ),
        group(
            *_runner(),
            x=ease(0, 5000, -34, 48, lambda share: 1 - (1 - share) ** 2),
            y=GROUND,
            zoom=ease(0, 4200, 0.3, 1),
            light=steady(200, 600, 0, 1),
        ),
        rests=DIM,
    )


STRIDE_MS = 720


def _gait(middle: float, swing: float, phase: float, beats: int = 1) -> Keys:
    strides = LASTS / STRIDE_MS
    return sampled(
        0,
        LASTS,
        round(10 * strides),
        lambda share: middle + swing * math.sin(math.tau * (beats * strides * share + phase)),
    )


def _runner() -> Iterator[Shape]:
    def jointed(
        length: float, width: float, upper: Keys, lower: Keys, y: float, light: float
    ) -> Shape:
        def bone(wide: float) -> Shape:
            return fill("bone", [*arc(wide, 180, 360), *arc(wide * 0.75, 0, 180, length * 1j)])

        return group(
            bone(width),
            group(bone(width * 0.75), y=length, turn=lower),
            y=y,
            turn=upper,
            light=light,
        )

    def side(phase: float, light: float) -> Iterator[Shape]:
        yield jointed(7, 1.7, _gait(-28, 42, phase), _gait(58, 46, phase - 0.27), 0, light)
        yield jointed(4.6, 1.2, _gait(5, 48, phase + 0.5), _gait(-85, 12, phase + 0.5), -9, light)

    yield group(
        *side(0.5, 0.55),
        fill("bone", [*arc(2.4, 180, 360, -8.5j), *arc(1.8, 0, 180)]),
        fill("bone", arc(2.5, centre=0.4 - 13.6j)),
        fill("amber", [*arc(2.5, -40, 45, 0.4 - 13.6j), 0.6 - 13.6j]),
        *side(0, 1),
        turn=14,
        y=_gait(-13.6, 0.8, 0.25, beats=2),
    )


def upload() -> Film:
    """A mind goes up a thread of light, and the eye that it looked out of goes dark."""
    mast, star, chance = _on_wreck(-26 - 90j), 58 - 74j, Random(9)
    way = star - mast
    motes = []
    for n in range(64):
        start = 900 + 44 * n
        source = _on_wreck(complex(chance.uniform(-24, 26), chance.uniform(-64, -26)))
        bend = mast + way * 0.12 + polar(chance.uniform(0, 22), chance.uniform(150, 300))
        path = [
            (1 - t) ** 2 * source + 2 * t * (1 - t) * bend + t * t * star
            for t in (smooth(step / 10) for step in range(11))
        ]
        times = [start + 170 * step for step in range(11)]
        motes.append(
            glow(
                "bone" if n % 3 else "amber",
                chance.uniform(1.3, 3),
                x=tuple((ms, round(at.real, 1)) for ms, at in zip(times, path, strict=True)),
                y=tuple((ms, round(at.imag, 1)) for ms, at in zip(times, path, strict=True)),
                light=steady(start, start + 250, 0, 1) + steady(start + 1550, start + 1700, 1, 0),
            )
        )
    heading = math.degrees(math.atan2(way.imag, way.real))
    waves = [
        line(
            "blue",
            arc(40, heading - 32, heading + 32),
            x=mast.real,
            y=mast.imag,
            zoom=steady(at, at + 1500, 0, 1.3),
            light=flare(at, at + 200, at + 1500, 0.7),
        )
        for at in (200, 600, 1000)
    ]
    return film(
        LASTS,
        3300,
        *_sky("blue"),
        *_hills(),
        _wreck(ease(3200, 4600, 1, 0)),
        land(ridge(1, GROUND + 1, 2, 6)),
        *waves,
        beam(
            "blue",
            [star, mast],
            0.5,
            drawn=ease(4000, 5300, 1, 0, quickening),
            light=ease(500, 1300, 0, 0.8),
        ),
        *motes,
        group(
            glow("blue", 30, light=0.6),
            *(glow("bone", 24, tall=0.05, turn=turn) for turn in (0, 90)),
            glow("bone", 6),
            x=star.real,
            y=star.imag,
            zoom=ease(2200, 5300, 0.25, 1) + ease(5300, 5700, 1, 1.4) + ease(5700, LASTS, 1.4, 0.5),
        ),
        rests=DIM,
    )


def light() -> Film:
    """A far light opens overhead, and specks rise to it. They could be bubbles, or stars."""
    chance = Random(4)
    specks = [
        glow(
            "bone",
            chance.uniform(0.8, 2.6),
            x=steady(0, 5000, x, x * 0.7),
            y=steady(0, 5000, y, y - chance.uniform(20, 70)),
            light=flare(chance.uniform(0, 1500), 2800, 5600, 0.8),
        )
        for x, y in ((chance.gauss(0, 50), chance.uniform(-40, 110)) for _ in range(60))
    ]
    return film(
        5000,
        3000,
        glow("blue", ease(0, 3000, 40, 210, slowing), y=-75, light=0.55),
        glow("bone", ease(300, 3000, 4, 34, slowing), y=-75),
        *specks,
        rests=DIM,
    )
