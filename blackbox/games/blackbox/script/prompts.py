"""What to talk about while nothing presses. The mech looks back, and the pilot ahead (BB-1)."""

from collections.abc import Iterator, Sequence
from random import Random

from blackbox.engine.clock import Millis
from blackbox.games.blackbox.script.parts import Cue
from blackbox.games.blackbox.script.seat import LAST_MINUTE

MEMORIES = (
    "Find out how they are. Decide how much to tell them.",
    "Tell them something you remember.",
    "Tell them about the first moment you knew them.",
    "Remind them of a time when you both should have died, and did not.",
    "Ask whether they remember it the way that you do.",
    "Tell them a habit of theirs that they think you never noticed.",
    "Tell them about a quiet day, when nothing happened.",
    "Tell them something that you once kept from them, to spare them.",
    "Tell them what you would have done differently.",
    "Tell them what you never had a reason to say.",
    "Tell them what they taught you, without meaning to.",
    "Tell them what you are grateful for.",
)

HOPES = (
    "Keep your hands busy. Tell them what you will do when you get home.",
    "Tell them the first thing that you are going to eat.",
    "Keep working. Tell them where you will take them, after the war.",
    "Tell them who is waiting for you, and what you will say at the door.",
    "Ask what they would want, if nobody needed a mech any more.",
    "Tell them how you will tell this story, and what you will leave out.",
    "Keep going. Tell them why this is going to work.",
    "Tell them what you will have mended first, once you are both back.",
    "Tell them about somewhere that you have never been, and mean to go.",
    "Ask them to remind you of something, next week.",
    "Tell them what you will be like when you are old.",
    "Keep going. Make them a promise.",
)

_SHORTEST_MS, _LONGEST_MS = 30_000, 55_000


def memories(countdown: Millis) -> Iterator[Cue]:
    """Spread over the countdown, so that they deepen as it runs out."""
    span = countdown - LAST_MINUTE
    count = min(len(MEMORIES), max(span, 0) // _SHORTEST_MS)
    for n in range(count):
        text = MEMORIES[n * len(MEMORIES) // count]
        yield Cue(text, above_ms=countdown - span * (n + 1) // count)
    yield Cue(MEMORIES[0], above_ms=LAST_MINUTE)
    yield Cue("The last minute. Say what must be said.")


def hopes(first: int, seed: str, after: Sequence[Cue] = ()) -> Iterator[Cue]:
    """At an uneven pace that owes nothing to the game's times, so that it is no clock (BB-6)."""
    pace, until = Random(seed), max((cue.until_ms or 0 for cue in after), default=0)
    *rest, last = (HOPES[(first + n) % len(HOPES)] for n in range(len(HOPES)))
    for text in rest:
        until += pace.randint(_SHORTEST_MS, _LONGEST_MS)
        yield Cue(text, until_ms=until)
    yield Cue(last)
