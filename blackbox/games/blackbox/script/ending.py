"""Zero, the long quiet, what became of each, and what lies beyond (BB-21). There is no score."""

from msgspec.structs import replace

from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.prose import CREDIT, ORIGINAL
from blackbox.games.blackbox.script.parts import (
    FIRST,
    Act,
    Cue,
    LastWords,
    Letter,
    Scene,
    Script,
)
from blackbox.games.blackbox.script.seat import ACT, BACK, Seat

QUIET_MS = 40_000
_PATIENCE_MS = 3000
TOLD, BEYOND, DEBRIEF = "told", "beyond", "debrief"

_QUESTIONS = (
    "Call each other back, and say your real names.",
    "How are you, now? Is there anything that you want to leave in the cockpit?",
    "What did the other say that you will keep?",
    "Was there a moment when you lied, or nearly did?",
    "What is the next ordinary thing that you are going to do?",
)


def script(seat: Seat) -> Script:
    view = seat.view
    scenes = {TOLD: _told(seat), BEYOND: _beyond(seat), DEBRIEF: _debrief()}
    if view.afterword and view.afterword.unsealed:
        first = scenes[BEYOND]
    else:
        first = _quiet(seat) if view.outcome else scenes[TOLD]
    asked = view.afterword and seat.other in view.afterword.again
    return Script(
        {FIRST: first, **scenes},
        "ended",
        "ended",
        needed="They would play again" if asked else "",
        last_words=last_words(seat),
    )


def last_words(seat: Seat) -> LastWords | None:
    """A relay from before there were any sends no afterword."""
    afterword = seat.view.afterword
    if afterword is None:
        return None
    sealed = "They are kept for the ending." if seat.by_voice else "Sealed until after the ending."
    letters = (
        Letter(f"From {seat.view.calls_other or f'your {seat.other}'}", afterword.theirs),
        Letter("From you", afterword.written),
    )
    return LastWords(
        invitation="Change your last words" if afterword.written else "Write your last words",
        prompt=f"What you never got to say. {sealed}",
        written=afterword.written,
        longest=c.LONGEST_LAST_WORDS,
        letters=tuple(each for each in letters if each.text and afterword.unsealed),
    )


def _quiet(seat: Seat) -> Scene:
    words = "Tell them that it is over. Hang up" if seat.by_voice else "Hang up"
    return Scene(
        "ending",
        (Cue(f"Zero. {words}, and sit in the quiet.", "dim"),),
        (Act("What became of you both", ACT, choose=TOLD, after_ms=QUIET_MS),),
        dark=True,
        writing=True,
    )


def _told(seat: Seat) -> Scene:
    view = seat.view
    stopped = "The game was ended here. Take a moment, and check on each other."
    unseal = c.Unseal() if c.Unseal() in view.offers else None
    return Scene(
        "ending",
        (Cue("", "dim"),),
        (*_copy(seat), Act("Go on", ACT, unseal, choose=BEYOND)),
        dark=True,
        words=tuple((view.passage or stopped).split("\n\n")),
        writing=unseal is not None and bool(view.outcome or view.parting),
    )


def _copy(seat: Seat) -> tuple[Act, ...]:
    view = seat.view
    written = view.afterword.written if view.afterword else ""
    text = "\n\n".join(filter(None, (view.passage, written and f"My last words: {written}")))
    return (Act("Copy the ending for them", copy=text),) if seat.by_voice and text else ()


def _beyond(seat: Seat) -> Scene:
    afterword = seat.view.afterword
    lingering = bool(afterword and afterword.lingering)
    leave = Act("Leave", BACK, errand="leave", hold=lingering)
    cue, again = _again(seat)
    scene = Scene(
        "ending",
        (Cue(cue, "dim"),),
        (*again, leave),
        dark=True,
        title="The recorder kept what each of you knew.",
        credit=f"{CREDIT} {ORIGINAL}",
        extras=(
            Act("Talk it over", choose=DEBRIEF),
            Act("Save the keepsake", errand="keepsake"),
            Act("The recording", errand="recording"),
            Act("The ending again", choose=TOLD),
            *_copy(seat),
        ),
        reading=True,
    )
    if c.Unseal() not in seat.view.offers:
        return scene
    # The relay has not heard "Go on". If that is no mere delay, say so, and keep asking.
    waiting = "Any last words of theirs cannot reach you until the link is back."
    return replace(
        scene,
        cues=(Cue("", "dim", until_ms=_PATIENCE_MS), Cue(waiting, "dim")),
        acts=(leave, Act("Try again", send=c.Unseal(), after_ms=_PATIENCE_MS)),
        lasts_ms=_PATIENCE_MS,
    )


def _again(seat: Seat) -> tuple[str, tuple[Act, ...]]:
    afterword = seat.view.afterword
    if afterword is None:
        return "", ()
    if seat.name in afterword.again:
        text = "You would play again. It begins when they would too."
        return text, seat.offer(c.NotAgain(), "Not now")
    acts = seat.offer(c.Again(), "Again") + seat.offer(c.Again(swap=True), "Again, swapped")
    if seat.other in afterword.again:
        return (
            f"They would play again{', in your seat' if afterword.again[seat.other] else ''}.",
            acts,
        )
    if not afterword.lingering:
        return "", acts
    unread = " Stay until they have read your words." if afterword.written else ""
    return f"They are still in the quiet, and may yet write.{unread}", acts


def _debrief() -> Scene:
    return Scene(
        "debrief",
        (Cue("Take only the questions that help.", "dim"),),
        (Act("Back", BACK, choose=BEYOND),),
        dark=True,
        title="Coming back",
        words=_QUESTIONS,
    )
