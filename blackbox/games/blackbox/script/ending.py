"""Zero, the long quiet, what became of each, and what lies beyond (BB-21). There is no score."""

from msgspec.structs import replace

from blackbox.engine.refusal import Common, Refusal
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.prose import CREDIT, ORIGINAL
from blackbox.games.blackbox.script import earlier, voices
from blackbox.games.blackbox.script.parts import (
    FIRST,
    Act,
    Cue,
    KeptLine,
    LastWords,
    Letter,
    Scene,
    Script,
)
from blackbox.games.blackbox.script.seat import ACT, BACK, Seat

QUIET_MS = 40_000
_PATIENCE_MS = 3000
TOLD, BEYOND, DEBRIEF, CARD = "told", "beyond", "debrief", "card"

_QUESTIONS = (
    "Call each other back, and say your real names.",
    "How are you, now? Is there anything that you want to leave in the cockpit?",
    "What did the other say that you will keep?",
    "Was there a moment when you lied, or nearly did?",
    "What is the next ordinary thing that you are going to do?",
)


def script(seat: Seat) -> Script:
    view = seat.view
    scenes = {TOLD: _told(seat), BEYOND: _beyond(seat), DEBRIEF: _debrief(), CARD: _card(seat)}
    if seat.afterword.unsealed:
        first = scenes[BEYOND]
    else:
        first = _quiet(seat) if view.outcome else scenes[TOLD]
    asked = seat.other in seat.afterword.again
    return Script(
        {FIRST: first, **scenes, **earlier.scenes(seat, back=BEYOND)},
        "ended",
        "ended",
        needed="They would play again" if asked else "",
        last_words=last_words(seat),
        kept_line=_kept_line(seat),
    )


def last_words(seat: Seat) -> LastWords:
    afterword = seat.afterword
    sealed = "They are kept for the ending." if seat.by_voice else "Sealed until you both go on."
    letters = (
        Letter(f"From {seat.view.calls_other or f'your {seat.other}'}", afterword.theirs),
        Letter("From you", afterword.written),
    )
    return LastWords(
        invitation="Your last words, sealed" if afterword.written else "Last words, if you like",
        prompt=f"What you never got to say. {sealed}",
        written=afterword.written,
        longest=c.LONGEST_LAST_WORDS,
        too_long=Refusal(Common.TOO_LONG, what="Last words", limit=c.LONGEST_LAST_WORDS).message,
        letters=tuple(each for each in letters if each.text and afterword.unsealed),
    )


def _quiet(seat: Seat) -> Scene:
    words = "Tell them that it is over. Hang up, and sit" if seat.by_voice else "Hang up, and sit"
    if seat.on_comms:
        words = "Sit"
    cues = (Cue(f"Zero. {words} in the quiet.", "dim"),)
    silence = Scene("ending", cues, dark=True, writing=_may_write(seat), hushed=True)
    onward = Act("What became of you both", ACT, choose=TOLD)
    return replace(silence, then=replace(silence, acts=(onward,), hushed=False), then_ms=QUIET_MS)


def _may_write(seat: Seat) -> bool:
    return not seat.afterword.final and _has_last_words(seat)


def _has_last_words(seat: Seat) -> bool:
    """A game that was ended before any parting has none."""
    return bool(seat.view.outcome or seat.view.parting)


def _told(seat: Seat) -> Scene:
    view = seat.view
    stopped = "The game was ended here. Take a moment, and check on each other."
    unseal = None if seat.afterword.unsealed else c.Unseal()
    return Scene(
        "ending",
        (Cue("", "dim"),),
        (*_copy(seat), Act("Go on", ACT, unseal, choose=BEYOND)),
        dark=True,
        words=tuple((view.passage or stopped).split("\n\n")),
        writing=_may_write(seat),
    )


def _copy(seat: Seat) -> tuple[Act, ...]:
    view, written = seat.view, seat.afterword.written
    text = "\n\n".join(filter(None, (view.passage, written and f"My last words: {written}")))
    return (Act("Copy the ending for them", copy=text),) if seat.by_voice and text else ()


def _beyond(seat: Seat) -> Scene:
    leave = Act("Leave", BACK, errand="leave", hold=seat.afterword.lingering)
    number = seat.view.earlier_games + 1
    kept = (
        Act("Talk it over", choose=DEBRIEF),
        Act("A card for your chat", choose=CARD),
        Act("Save the keepsake", errand="keepsake", game=number),
        Act("The recording", errand="recording", game=number),
        *voices.for_a_podcast(seat),
    )
    cue, again = _again(seat)
    scene = Scene(
        "ending",
        (Cue(cue, "dim"),),
        (*again, leave),
        dark=True,
        title="The recorder kept what each of you knew.",
        words=voices.at_the_ending(seat),
        credit=f"{CREDIT} {ORIGINAL}",
        extras=(
            *(kept if any(each.number == number for each in seat.view.games) else ()),
            Act("The ending again", choose=TOLD),
            *earlier.way_in(seat),
            *_copy(seat),
            *voices.way_out(seat),
        ),
        reading=True,
    )
    if seat.afterword.unsealed:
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
    afterword = seat.afterword
    if opening := seat.offer(c.Unseal(), "Open their words", hold=True):
        return "They left last words, and are not at their screen. Wait, or open them.", opening
    if seat.name in afterword.again:
        return _waiting_to_play_again(seat), seat.offer(c.NotAgain(), "Not now")
    acts = seat.offer(c.Again(), "Again") + seat.offer(c.Again(swap=True), "Again, swapped")
    if seat.friend_away:
        return "They have left the table.", acts
    if afterword.again.get(seat.other):
        return "They would play again, in your seat. You swap only if you ask to as well.", acts
    if seat.other in afterword.again:
        return "They would play again.", acts
    if not afterword.lingering:
        return "", acts
    if not _has_last_words(seat):
        return "They have not gone on yet.", acts
    unread = " Stay until they have read your words." if afterword.written else ""
    writing = "Their words open when they go on" if afterword.awaited else "They may yet write"
    return f"They are still in the quiet. {writing}.{unread}", acts


def _waiting_to_play_again(seat: Seat) -> str:
    if seat.friend_away:
        return "They have left the table. Another game must wait until they come back."
    if seat.afterword.again[seat.name]:
        return "You would play again, swapped. You swap only if they ask to as well."
    return "You would play again. It begins when they would too."


def _card(seat: Seat) -> Scene:
    afterword = seat.afterword
    cue, offer = (
        "It tells how your game ended.",
        Act("Allow last words on it", send=c.ShareWords(True)),
    )
    if seat.name in afterword.sharing:
        offer = Act("Keep last words off it", send=c.ShareWords(False))
        both = set(seat.view.players) <= set(afterword.sharing)
        cue = "Last words are on it." if both else "Last words go on it once they agree too."
    elif seat.other in afterword.sharing:
        cue = "They would put last words on it. That takes both of you."
    acts = (
        Act("Back", BACK, choose=BEYOND),
        *([offer] if afterword.written or afterword.theirs else []),
        Act("Send the card", errand="card", game=seat.view.earlier_games + 1),
    )
    return Scene("card", (Cue(cue),), acts, dark=True)


def _kept_line(seat: Seat) -> KeptLine:
    kept = seat.afterword.kept
    return KeptLine(
        label="What you will keep",
        hint="One line, for the keepsake",
        written=kept.get(seat.name, ""),
        longest=c.LONGEST_KEPT_LINE,
        too_long=Refusal(Common.TOO_LONG, what="Your line", limit=c.LONGEST_KEPT_LINE).message,
        theirs=f"They will keep: {kept[seat.other]}" if kept.get(seat.other) else "",
    )


def _debrief() -> Scene:
    return Scene(
        "debrief",
        (Cue("Take only the questions that help.", "dim"),),
        (Act("Back", BACK, choose=BEYOND),),
        dark=True,
        title="Coming back",
        words=_QUESTIONS,
    )
