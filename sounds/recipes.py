"""What each cue is made of. `python -m sounds` renders them.

The pilot's hands make dry, close noises. The mech speaks in soft chimes, all in D minor over
the D of its hum, and only what ends the game is loud.
"""

from collections.abc import Callable

from sounds.cues import Cue
from sounds.synth import (
    Pitch,
    Sound,
    driven,
    flutter,
    hull,
    looped,
    mix,
    noise,
    quantised,
    struck,
    swell,
    tone,
    trimmed,
)

D2, A2, D3, EB3, F3, A3 = 73.5, 110.0, 147.0, 155.5, 174.5, 220.0
D4, F4, A4, D5, E5, F5, A5, D6 = 294.0, 349.0, 440.0, 588.0, 660.0, 698.0, 880.0, 1176.0

Recipe = Callable[[], Sound]
RECIPES: dict[Cue, tuple[Recipe, float]] = {}


def peak(decibels: float) -> Callable[[Recipe], Recipe]:
    """Makes a function the recipe for the cue of its name, at that level below full scale."""

    def register(recipe: Recipe) -> Recipe:
        RECIPES[Cue[recipe.__name__.upper()]] = recipe, decibels
        return recipe

    return register


def render(cue: Cue) -> list[int]:
    recipe, decibels = RECIPES[cue]
    return quantised(recipe() if cue is Cue.HUM else trimmed(recipe()), decibels)


def chime(seconds: float, pitch: Pitch) -> Sound:
    return struck(tone(seconds, pitch, 0.22, 0.06), attack=0.008)


def tap(pitch: float, seconds: float = 0.025) -> Sound:
    return struck(noise(seconds, pitch, 0.35, seed=round(pitch)), attack=0.0005)


def thud(seconds: float, pitch: float) -> Sound:
    return driven(struck(tone(seconds, (pitch, pitch / 2)), attack=0.004), 2)


def steel(seconds: float, pitch: float) -> Sound:
    """A struck bar. Its modes are not harmonics, and the high ones die first."""
    modes = enumerate((1.0, 2.76, 5.40, 8.93), 1)
    return mix(*((0, 1 / n, struck(tone(seconds / n, pitch * ratio))) for n, ratio in modes))


def arc(seconds: float) -> Sound:
    return struck(flutter(noise(seconds, 2800, 0.7), (120, 70)))


def horn(seconds: float, pitch: Pitch) -> Sound:
    return swell(tone(seconds, pitch, 0.8, 0.6, 0.35, 0.2, 0.1), 0.2)


@peak(-16)
def check() -> Sound:
    return hull(mix((0, 1, chime(0.5, D4)), (0.17, 1, chime(0.5, A4)), (0.34, 1, chime(0.6, D5))))


@peak(-16)
def reboot() -> Sound:
    """A contactor closes, a flywheel winds up, relays chatter, and something is awake."""
    relays = (0.55, 0.68, 0.74, 1.02, 1.09, 1.16, 1.45)
    return hull(
        mix(
            (0, 0.9, thud(0.35, 120)),
            (0, 0.5, tap(1300)),
            (0.1, 0.5, swell(tone(2.5, (30, D3), 0.7, 0.4, 0.2), 0.7)),
            (0.2, 0.1, swell(noise(2.2, (300, 2400), 0.15), 0.7)),
            *((when, 0.25, tap(1500 + 700 * when)) for when in relays),
            (1.8, 0.5, chime(0.8, D4)),
            (2.0, 0.5, chime(0.8, A4)),
        )
    )


@peak(-31)
def hum() -> Sound:
    """Every pitch fits the loop a whole number of times. The near pairs beat slowly."""
    return mix(
        (0, 1.0, tone(4, D2, 0.6, 0.25, 0.12)),
        (0, 0.3, tone(4, D2 + 0.25, 0.5)),
        (0, 0.2, tone(4, A2)),
        (0, 0.6, looped(noise(4.5, 120, 0.7), 0.5)),
    )


@peak(-25)
def click() -> Sound:
    return mix((0, 1, tap(1900)), (0, 0.4, struck(tone(0.035, 620))))


@peak(-20)
def plug() -> Sound:
    return mix(
        (0, 0.25, swell(noise(0.04, (1500, 2600)), 0.8)),
        (0.035, 0.9, tap(2100)),
        (0.035, 0.8, thud(0.1, 260)),
    )


@peak(-23)
def unplug() -> Sound:
    return mix((0, 0.8, tap(1400)), (0.01, 0.7, struck(tone(0.07, (240, 520)))), (0, 0.3, arc(0.1)))


@peak(-27)
def dial() -> Sound:
    return mix((0, 1, tap(2900, 0.014)), (0.009, 0.4, tap(1700, 0.02)))


@peak(-19)
def breaker() -> Sound:
    return mix(
        (0, 0.4, tap(2400)),
        (0.022, 1, tap(1100, 0.04)),
        (0.022, 0.8, thud(0.11, 190)),
        (0.022, 0.15, steel(0.14, 610)),
    )


@peak(-20)
def trip() -> Sound:
    return mix(
        (0, 1, tap(1500)),
        (0, 0.6, thud(0.09, 210)),
        (0.01, 0.55, arc(0.26)),
        (0.07, 0.6, tap(900, 0.04)),
    )


@peak(-24)
def settle() -> Sound:
    """Current takes hold, and somewhere further in another relay lets go."""
    return mix(
        (0, 0.7, swell(tone(0.75, D3, 0.6, 0.35, 0.1), 0.3)),
        (0.05, 0.25, swell(tone(0.6, A3, 0.3), 0.4)),
        (0.7, 0.6, tap(800, 0.05)),
        (0.7, 0.4, thud(0.12, 150)),
    )


@peak(-17)
def repair_due() -> Sound:
    """A question: it ends on the way up."""
    return hull(mix((0, 1, chime(0.3, A4)), (0.15, 1, chime(0.3, A4)), (0.36, 1, chime(0.6, E5))))


@peak(-15)
def roll() -> Sound:
    """Two dice on a deck plate. It is the same whatever they show."""
    bounces = [(0.7 * (1 - 0.7**n), 0.8**n) for n in range(9)]
    return hull(
        mix(
            *((when, force, tap(1500 + 600 * force, 0.035)) for when, force in bounces),
            *((0.06 + when * 0.9, force, tap(1300 - 300 * force)) for when, force in bounces),
            (0, 0.25, steel(0.25, 310)),
        ),
        0.12,
    )


@peak(-19)
def hud() -> Sound:
    """A tube that strikes on the second try."""
    return mix(
        (0, 0.5, arc(0.07)),
        (0.14, 0.6, arc(0.14)),
        (0.14, 0.2, swell(tone(0.5, (500, 2 * D6)), 0.6)),
        (0.36, 0.7, chime(0.55, D5)),
        (0.36, 0.4, chime(0.55, A5)),
    )


@peak(-22)
def switch() -> Sound:
    return mix((0, 1, tap(1700)), (0, 0.5, thud(0.06, 230)), (0.04, 0.5, chime(0.16, D5)))


@peak(-17)
def first_beats() -> Sound:
    """The flat tone breaks off. The beats fall where the film has them, and a chord warms."""
    return mix(
        (0, 0.12, swell(tone(1.25, A5), 0.2)),
        *((when - 0.02, 1, heartbeat()) for when in (1.3, 2.15, 2.95, 3.75)),
        *((1.3, 0.09, swell(tone(2.8, note, 0.2), 0.35)) for note in (D4, F4, A4)),
    )


@peak(-19)
def lens() -> Sound:
    """An iris whirs open in two goes, and the focus finds someone."""
    return mix(
        (0, 0.5, tap(1700)),
        (0.3, 0.25, swell(flutter(tone(0.6, (310, 420), 0.6, 0.4), 46, 0.7))),
        (1.0, 0.3, swell(flutter(tone(0.9, (360, 560), 0.6, 0.4), 58, 0.7))),
        (1.9, 0.4, tap(2400)),
        (2.6, 0.8, chime(0.5, A4)),
        (2.74, 0.8, chime(0.6, D5)),
    )


@peak(-13)
def door() -> Sound:
    """Two bolts, the seal, a dragging motor, and then the wind."""
    return hull(
        mix(
            (0, 0.8, steel(0.4, 165)),
            (0.2, 0.8, steel(0.4, 139)),
            (0.35, 0.6, struck(noise(0.8, (3200, 1500)), attack=0.03)),
            (0.5, 0.4, swell(flutter(tone(1.0, (62, 84), 1, 0.8, 0.6, 0.5), 17, 0.5))),
            (1.4, 0.9, thud(0.4, 110)),
            (1.1, 0.3, swell(noise(1.0, (420, 640), 0.3))),
        ),
        0.2,
    )


@peak(-15)
def seat() -> Sound:
    """The canopy's bolts, the charge, a rocket going away, and far off, silk."""
    return mix(
        (0, 0.6, tap(2200, 0.05)),
        (0.07, 0.6, tap(1800, 0.05)),
        (0.18, 1, thud(0.6, 130)),
        (0.18, 0.9, driven(struck(noise(1.8, (900, 160)), attack=0.01), 3)),
        (0.25, 0.2, swell(noise(1.9, (2600, 700), 0.15), 0.2)),
        (2.6, 0.3, struck(flutter(noise(0.45, (700, 250)), 22, 0.6), attack=0.04)),
    )


@peak(-19)
def run() -> Sound:
    """Boots on the deck, then on gravel, going away into the wind."""
    steps = (struck(noise(0.11, 520 + 130 * (n % 2), seed=n), attack=0.006) for n in range(11))
    return mix(
        (0, 0.8, steel(0.25, 190)),
        *(
            (0.36 * n, 0.85**n, mix((0, 1, s), (0, 0.7, thud(0.09, 130))))
            for n, s in enumerate(steps, 1)
        ),
        (0, 0.2, swell(noise(4.4, (380, 620), 0.3), 0.4)),
    )


@peak(-16)
def uplink() -> Sound:
    """The notes of the reboot, climbing out of hearing."""
    notes = (D4, A4, D5, F5, A5, D6, 2 * F5, 2 * A5, 2 * D6)
    return hull(
        mix(
            (0, 0.5, swell(tone(1.5, D3, 0.4), 0.15)),
            (0.1, 0.15, swell(flutter(tone(2.0, (A4, 3000)), (14, 45)))),
            *((0.2 * n, 0.82**n, chime(0.6, note)) for n, note in enumerate(notes)),
        )
    )


@peak(-23)
def heartbeat() -> Sound:
    return mix((0, 1, driven(thud(0.15, 96), 2)), (0.19, 0.65, driven(thud(0.11, 118), 2)))


@peak(-16)
def last_minute() -> Sound:
    """A falling third, said twice. It is a reminder, with no wish to interrupt."""
    call = mix((0, 1, chime(0.5, F4)), (0.28, 1, chime(0.6, D4)))
    return hull(mix((0, 1, call), (0.75, 0.7, call), (0, 0.4, swell(tone(1.6, D2, 0.6)))), 0.2)


@peak(-20)
def pause() -> Sound:
    return mix((0, 1, swell(tone(0.6, A3, 0.2), 0.1)), (0, 0.6, swell(tone(0.6, D4), 0.1)))


@peak(-2)
def zero() -> Sound:
    """The blast, from the first sample and across the whole spectrum, and the ringing after."""
    blast = mix(
        (0, 0.8, struck(noise(0.7, (3200, 900)))),
        (0, 1.0, struck(noise(3.2, (900, 110), seed=1))),
        (0, 0.9, struck(flutter(noise(4.8, (150, 45), seed=2), (11, 3), 0.4))),
        (0, 0.7, struck(tone(2.6, (110, 28)))),
        (0.02, 0.3, steel(2.4, D3)),
    )
    return mix((0, 1, driven(blast, 4.5)), (0.8, 0.02, swell(tone(4.2, D6), 0.4)))


@peak(-16)
def tick() -> Sound:
    return hull(mix((0, 0.7, tap(1900)), (0.05, 1, steel(0.2, A3)), (0.05, 0.7, thud(0.1, 140))))


@peak(-13)
def call_10() -> Sound:
    return hull(mix((0, 0.7, steel(1.0, D3)), (0, 1, horn(1.1, D2))))


@peak(-11)
def call_15() -> Sound:
    """The same horn, answered a semitone too high."""
    return hull(
        mix(
            (0, 0.7, steel(0.9, D3)),
            (0, 1, horn(1.4, D2)),
            (0.5, 0.7, steel(0.9, EB3)),
            (0.5, 0.9, horn(1.0, EB3)),
        )
    )


@peak(-5)
def sky_falls() -> Sound:
    landing = mix((0, 1, struck(noise(2.3, (700, 60)))), (0, 0.7, thud(1.4, 90)))
    return mix(
        (0, 0.3, swell(noise(1.2, (3000, 500), 0.12), 0.8)),
        (0, 0.3, horn(1.6, (F3, A2))),
        (0, 0.3, horn(1.6, (D3, D2))),
        (1.05, 1, driven(landing, 3)),
        (1.05, 0.4, steel(2.2, A2)),
    )
