"""The pilot's cockpit, as still pictures that both screens paint as they do a film's frame.

Nothing in them moves, so they cost nothing once painted, and cannot tell the time (BB-6).
The origin is the middle of the bay. The walls go on behind the hatches, wherever those are.
"""

from collections.abc import Iterator
from functools import cache
from random import Random

from msgspec import Struct, json, structs

from blackbox.games.blackbox.scenario import CAMERA, DOOR, HUD, SEAT, UPLINK, VITALS
from ui.blackbox.moments.film import Ink, Shape, arc, beam, box, fill, glow, group, line, polar
from ui.blackbox.moments.formula import record
from ui.blackbox.moments.hardware import FIGURES

_CANOPY = [-62 - 58j, 62 - 58j, 98 - 14j, 72 + 30j, -72 + 30j, -98 - 14j]
_LAMP, _IMPACT, _LENS = -8 - 71j, 40 - 26j, 66 - 68j
_LIST = -4
"""In degrees: the wreck does not lie level."""


class Cabin(Struct, frozen=True):
    across: float
    down: float
    """The bay shows at least this much of the picture."""
    room: Shape
    lights: dict[str, Shape]
    """What each subsystem adds while it is on."""
    hatch: Shape
    """One that is looked at, close up."""
    emblems: dict[str, dict[str, Shape]]
    """For each hatch's lamp, by its id and then its tone. `""` is for any other id."""


@cache
def cabin() -> Cabin:
    tones: tuple[Ink, ...] = ("dim", "green", "red")
    return Cabin(
        across=236,
        down=164,
        room=group(*_walls(), *_glass(), *_dash(), *_cables(), *_lamp(), *_pilot(), turn=_LIST),
        lights={id: group(*parts, turn=_LIST) for id, parts in _lights().items()},
        hatch=group(*_hatch()),
        emblems={
            id: {ink: _emblem(strokes, ink) for ink in tones} for id, strokes in _STROKES.items()
        },
    )


@cache
def as_json() -> bytes:
    """With the repair panels' hardware."""
    hardware = {name: record(figure) for name, figure in FIGURES.items()}
    return json.encode(structs.asdict(cabin()) | {"hardware": hardware})


def _closed(points: list[complex]) -> list[complex]:
    return [*points, points[0]]


def _solid(points: list[complex], rim: float, shade: float = 0.92) -> Shape:
    """Something dark, whose edge catches the lamp."""
    edge = line("red", _closed(points), 0.7, light=rim)
    return group(edge, fill("black", points, light=shade))


def _sag(start: complex, end: complex, depth: float) -> list[complex]:
    shares = (n / 18 for n in range(19))
    return [start + (end - start) * share + 4j * depth * share * (1 - share) for share in shares]


def _walls() -> Iterator[Shape]:
    """Ribs in the shape of the canopy come towards the pilot, and out of the lamp's reach."""
    yield glow("red", 420, x=_LAMP.real, y=-30, light=0.2)
    yield glow("red", 190, x=_LAMP.real, y=_LAMP.imag, light=0.3)
    for corner in _CANOPY:
        yield line("black", [corner, corner * 7], 4.5, light=0.6)
    for zoom in (1.42, 2.05, 2.9, 4.1):
        rib = [corner * zoom for corner in _CANOPY]
        yield line("red", _closed([point * 0.975 for point in rib]), 0.5, light=0.36 / zoom)
        yield line("black", _closed(rib), 3 * zoom, light=0.62)
        for start, end in zip(rib, _closed(rib)[1:], strict=True):
            for rivet in (start + (end - start) * n / 6 for n in range(1, 6)):
                yield glow("red", 1.1 * zoom, x=rivet.real, y=rivet.imag, light=0.8 / zoom)


def _glass() -> Iterator[Shape]:
    """Blind, and starred where something came through."""
    chance = Random(3)
    yield line("red", _closed(_CANOPY), 6.5, light=0.3)
    yield line("black", _closed(_CANOPY), 5)
    yield fill("black", _CANOPY, light=0.94)
    yield glow("blue", 62, x=_IMPACT.real - 10, y=_IMPACT.imag + 6, tall=0.6, light=0.13)
    yield fill("red", [-44 - 56j, -26 - 56j, -62 + 28j, -70 + 28j, -74 + 20j], light=0.045)
    cracks = []
    for angle, reach in zip(
        range(8, 360, 36), (50, 52, 54, 68, 104, 88, 46, 30, 31, 38), strict=True
    ):
        way = [polar(reach * share, angle + chance.uniform(-7, 7)) for share in (0.1, 0.3, 0.6, 1)]
        cracks.append([_IMPACT + step for step in way])
        yield line("bone", cracks[-1], 0.25, light=chance.uniform(0.14, 0.3))
    for ring, light in ((0, 0.5), (1, 0.2)):
        yield line("bone", _closed([crack[ring] for crack in cracks]), 0.25, light=light)
    yield line("bone", [crack[2] for crack in cracks[5:]], 0.25, light=0.12)
    photograph = group(
        fill("bone", box(-7, -9, 7, 9), light=0.3),
        fill("black", box(-5.6, -7.6, 5.6, 4.5), light=0.75),
        line("bone", [-5 + 2j, -1 - 2j, 2 + 1j, 5 - 1j], 0.3, light=0.35),
        fill("amber", box(-3, -11, 3, -8), light=0.25),
    )
    yield group(photograph, x=-84, y=-20, turn=14)


def _dash() -> Iterator[Shape]:
    """Every needle has dropped, and one screen hangs by its wires."""
    yield _solid([-74 + 32j, 74 + 32j, 112 + 74j, -112 + 74j], 0.5, 0.78)
    for x, radius in ((-68, 8), (-47, 6.5), (-31, 5)):
        centre = complex(x, 48)
        yield _solid(arc(radius, centre=centre), 0.55)
        yield line("bone", [centre, centre + polar(radius * 0.8, 135)], 0.4, light=0.4)
        for angle in range(135, 406, 45):
            tick = [centre + polar(radius * share, angle) for share in (0.75, 0.92)]
            yield line("red", tick, 0.3, light=0.5)
    yield _solid(box(-18, 38, 18, 60), 0.45)
    yield line("bone", [-18 + 43j, -6 + 48j, -2 + 46j, 9 + 60j], 0.25, light=0.2)
    yield fill("black", box(30, 39, 62, 57))
    for n, ink in enumerate(("amber", "blue", "red")):
        yield line(ink, _sag(36 + 6 * n + 44j, 48 + 5 * n + 56j, 5), 0.5, light=0.4)  # type: ignore[arg-type]
    yield group(_solid(box(-15, -8, 15, 8), 0.5), x=62, y=62, turn=24)
    for x in range(-84, -20, 7):
        yield line("red", [x + 67j, x + 0.6 + (63.5j if x % 3 else 70j)], 1, light=0.3)


def _cables() -> Iterator[Shape]:
    torn = -40 - 12j
    for points, width in (
        (_sag(-190 - 110j, -30 - 76j, 34), 2.6),
        (_sag(-130 - 120j, 30 - 84j, 22), 1.5),
        (_sag(20 - 80j, 210 - 120j, 40), 3),
        (_sag(-70 - 110j, torn, 22), 1.4),
    ):
        yield line("red", points, width, y=-0.5, light=0.45)
        yield line("black", points, width)
    for angle in (20, 60, 105):
        yield line("amber", [torn, torn + polar(4, angle)], 0.25, light=0.6)


def _lamp() -> Iterator[Shape]:
    yield glow("red", 70, x=_LAMP.real, y=_LAMP.imag + 4, light=0.42)
    bulb = group(
        fill("red", arc(8, 0, 180), light=0.85),
        glow("bone", 7, y=2.5, light=0.9),
        *(line("black", [x, x * 0.7 + 8j], 0.7) for x in (-5, 0, 5)),
        line("black", arc(8.3, 0, 180), 0.8),
        _solid(box(-11, -4, 11, 0), 0.6, 1),
    )
    yield group(bulb, x=_LAMP.real, y=_LAMP.imag)


def _pilot() -> Iterator[Shape]:
    """Their own knees, and the stick between them."""
    stick = [-3 + 150j, -2 + 84j, -6 + 78j, -5 + 65j, 2 + 62j, 7 + 68j, 5 + 82j, 3 + 86j, 5 + 150j]
    yield _solid(stick, 0.6, 1)
    for x, y in ((-44, 96), (47, 101)):
        knee = [x * 1.5 - 44 + 420j, *arc(23, 185, 355, complex(x, y)), x * 1.5 + 44 + 420j]
        yield line("red", knee[1:-1], 1.4, light=0.4)
        yield fill("black", knee)
        yield glow("red", 22, x=x, y=y - 12, tall=0.5, light=0.16)


def _lights() -> dict[str, list[Shape]]:
    pulse = [-16 + 50j, -7 + 50j, -5 + 53j, -2 + 41j, 1 + 57j, 3 + 50j, 16 + 50j]
    daylight = [150 - 200j, 190 - 200j, 150 + 200j, 20 + 200j]
    return {
        CAMERA: [
            glow("green", 26, x=_LENS.real, y=_LENS.imag, light=0.35),
            fill("black", arc(4.5, centre=_LENS)),
            beam("green", arc(4.5, centre=_LENS), 0.5),
            glow("bone", 2, x=_LENS.real - 1, y=_LENS.imag - 1),
        ],
        HUD: [
            glow("amber", 105, y=-14, tall=0.5, light=0.14),
            *(
                beam("amber", [side * 52 - 14j, side * 88 - 14j], 0.4, light=0.6)
                for side in (-1, 1)
            ),
            *(
                line("amber", [side * 46 + y * 1j, side * 54 + y * 1j], 0.4, light=0.5)
                for side in (-1, 1)
                for y in (-44, -29, 1, 16)
            ),
        ],
        VITALS: [glow("green", 38, y=49, tall=0.7, light=0.25), beam("green", pulse, 0.5)],
        DOOR: [
            glow("blue", 260, x=150, light=0.3),
            fill("bone", daylight, light=0.06),
            beam("bone", [120 - 130j, 112 + 130j], 1.6, light=0.8),
        ],
    }


def _hatch() -> Iterator[Shape]:
    door = [-96 - 62j, 104 - 62j, 104 + 54j, 96 + 62j, -104 + 62j, -104 - 54j]
    yield line("black", _closed(door), 9, light=0.7)
    yield fill("black", door)
    yield fill("dim", door, light=0.07)
    yield glow("amber", 100, y=-24, tall=0.6, light=0.13)
    yield line("amber", _closed(door), 0.5, light=0.5)
    for y in (-36, 36):
        yield fill("black", box(-109, y - 10, -99, y + 10))
        yield line("dim", _closed(box(-109, y - 10, -99, y + 10)), 0.5, light=0.6)
    yield line("black", [96 - 16j, 96 + 16j], 7)
    yield line("amber", [96 - 14j, 96 + 14j], 2.6, light=0.65)
    for x in range(-92, 86, 10):
        yield fill("amber", [x + 56j, x + 5 + 56j, x + 10 + 51j, x + 5 + 51j], light=0.3)


_STROKES: dict[str, list[list[complex]]] = {
    CAMERA: [arc(52), arc(22), arc(37, 200, 250)],
    HUD: [arc(26), [-66, -26], [26, 66], [-26j, -54j], [-40 + 50j, 40 + 50j]],
    SEAT: [[-44 - 4j, -50j, 44 - 4j], [-44 + 30j, -16j, 44 + 30j], [-44 + 56j, 44 + 56j]],
    DOOR: [arc(52), arc(12), *([polar(12, angle), polar(66, angle)] for angle in (30, 150, 270))],
    UPLINK: [
        _closed(arc(48, 45, 225, -8 + 8j)),
        [-8 + 8j, 14 - 14j],
        *(arc(radius, -85, -5, 14 - 14j) for radius in (24, 46)),
    ],
    VITALS: [[-66, -28, -16 + 22j, -52j, 16 + 52j, 28, 66]],
    "": [[14 - 58j, -30 + 8j, 2 + 8j, -14 + 58j, 30 - 8j, -2 - 8j, 14 - 58j]],
}


def _emblem(strokes: list[list[complex]], ink: Ink) -> Shape:
    halo = [] if ink == "dim" else [glow(ink, 130, light=0.55)]
    return group(*halo, *(line(ink, stroke, 7) for stroke in strokes))
