"""What a table's screen says and offers. It is made from the view, so it can leak nothing."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from blackbox.engine.table.log.history import paragraphs_of
from blackbox.engine.table.screen import players
from blackbox.engine.table.screen.choices import GROUPS, Choice, choices_of, throws, undo_of
from blackbox.engine.table.screen.tabs import Summons, summonses
from blackbox.engine.table.seating import PAUSES, WATCHERS
from blackbox.engine.table.view import LogLine, Page, Prompt, Sound, Tone, Tool, View
from blackbox.engine.table.words import sentence

WEIGHTY: tuple[Sound, ...] = ("warning", "alarm", "doom")
CUES: dict[Sound, str] = {
    "doom": "sky_falls",
    "alarm": "call_15",
    "warning": "call_10",
    "tick": "tick",
    "roll": "roll",
}
"""The weightiest first."""
MOST_ROLLS = 3
MOST_DRAWN = 12
QUICK_DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "d100")
_MEANINGS: dict[Tool, str] = {
    "x_card": "Somebody would like to stop, or to leave something out. Nobody is told who, and "
    "nobody owes a reason.",
    "check_in": "Is everybody all right to go on?",
    "line": "That subject stays out of the game. Go back a little, and take another way.",
    "veil": "That happens off screen. Skip to what comes after.",
    "break": "The table waits for as long as you like.",
}


class GreatMoment(Struct, frozen=True, omit_defaults=True):
    """A death or the like, which is shown across the table until it has been read aloud."""

    number: int
    """The number of its line in the log."""
    title: str
    text: str
    sound: Sound


class Sounding(Struct, frozen=True):
    cue: str
    number: int
    """The number of the last line in the log that makes this sound."""


class Blank(Struct, frozen=True, omit_defaults=True):
    """A line in the bar, for typing the answer to the open question."""

    hint: str
    figures: bool = False


class Script(Struct, frozen=True):
    cue: str
    tone: Tone
    """`note` when this seat is wanted, and `bad` for what nobody may miss."""
    my_turn: bool
    hand: str
    """The unit whose sheet and choices show, until the player picks another."""
    choices: tuple[Choice, ...]
    undo: Choice | None
    groups: tuple[str, ...]
    blank: Blank | None
    rolls: tuple[LogLine, ...]
    """The rolls of the last paragraph that had any. The last is the one to show large."""
    moments: tuple[GreatMoment, ...]
    sounds: tuple[Sounding, ...]
    """A new view plays one: the first whose line is new."""
    absence: str
    """Who is away, where the table would seem stuck without them."""
    dice: tuple[str, ...]
    """The dice that get a button each."""
    display: bool
    """This is a watcher's seat, shown on a screen that the whole room looks at."""
    pause: Page | None
    """What stands in for the table while it is paused."""
    seats: tuple[players.SeatRow, ...]
    inviting: bool
    gathered: bool
    """The invite on the field is a small one."""
    beckons: bool
    """It is the turn of somebody who may be looking elsewhere, as a GM never is."""
    summonses: tuple[Summons, ...]
    hearers: tuple[players.Hearer, ...]


def script_of(view: View) -> Script:
    choices, question = tuple(choices_of(view)), view.question
    hand = _hand(view)
    if question:
        my_turn = question.mine
    else:
        ready = any(card.mine and card.state == "ready" for card in view.board.cards.values())
        my_turn = ready or any(each.place == "first" for each in choices)
    beckons = my_turn and view.referees != (view.seat,)
    standing = [line for line in view.log if not line.struck]
    moments = tuple(_moments(standing))
    return Script(
        cue=_asked(question) if question else view.board.cue,
        tone="bad" if view.board.alarm and not question else "note" if my_turn else "plain",
        my_turn=my_turn,
        hand=hand,
        choices=choices,
        undo=undo_of(view),
        groups=GROUPS,
        blank=_blank(question) if question and not throws(view) else None,
        rolls=_rolls(standing),
        moments=moments,
        sounds=_sounds(standing, moments),
        absence=_absence(view),
        dice=QUICK_DICE if view.may_roll else (),
        display=view.seat in WATCHERS,
        pause=Page(PAUSES[view.pause], (_MEANINGS[view.pause],)) if view.pause else None,
        seats=tuple(players.seat_rows(view)),
        inviting=players.inviting(view),
        gathered=players.gathered(view),
        beckons=beckons,
        summonses=tuple(summonses(view, hand, beckons)),
        hearers=tuple(players.hearers(view)),
    )


def _asked(question: Prompt) -> str:
    waiting = "" if question.mine else f"Waiting for {question.waiting_for}. "
    return f"{waiting}{question.text}".strip()


def _blank(question: Prompt) -> Blank | None:
    field = question.field
    if field and field.kind == "dice":
        return Blank("Your roll" if field.low == 1 else "Each die", figures=True)
    if field and field.kind in ("number", "text"):
        return Blank(field.label, figures=field.kind == "number")
    return Blank("Your own words") if field and field.kind == "pick" and field.high else None


def _hand(view: View) -> str:
    """One's own unit whose turn it is, and failing that the one most worth seeing."""
    cards = view.board.cards
    busy = {offer.unit for offer in view.offers if offer.place != "menu"}
    mine = [card for card in cards.values() if card.mine]
    mine.sort(key=lambda card: card.state == "out")
    ready = [card for card in cards.values() if card.state == "ready"]
    question = view.question
    asked = question and (question.mine or view.gm) and cards.get(question.unit)
    likely = [asked] if asked else []
    likely += [card for card in mine if card.state == "ready"]
    if not view.gm:
        likely += [card for card in mine if card.id in busy] + mine
    # A GM could act for a player's unit, so one that has choices is never picked for them.
    likely += [card for card in (*mine, *ready) if card.id not in busy]
    return likely[0].id if likely else ""


def _rolls(lines: Sequence[LogLine]) -> tuple[LogLine, ...]:
    for paragraph in reversed(list(paragraphs_of(lines))):
        if rolls := [line for line in paragraph if line.roll]:
            return tuple(map(_drawable, rolls[-MOST_ROLLS:]))
        if any(line.sound == "doom" for line in paragraph):  # No earlier die outlasts the end.
            break
    return ()


def _drawable(line: LogLine) -> LogLine:
    if not (roll := line.roll) or len(roll.dice) <= MOST_DRAWN:
        return line
    more = len(roll.dice) - MOST_DRAWN
    missing = f"{more} {'die' if more == 1 else 'dice'} not shown"
    verdict = f"{roll.verdict}, {missing}" if roll.verdict else missing
    return replace(line, roll=replace(roll, dice=roll.dice[:MOST_DRAWN], verdict=verdict))


def _moments(lines: Sequence[LogLine]) -> Iterator[GreatMoment]:
    """A moment's text is the rest of its paragraph, up to the next roll or moment."""

    def runs_on(line: LogLine) -> bool:
        return not (_is_moment(line) or line.sound == "roll" or line.roll)

    for paragraph in paragraphs_of(lines):
        for index, line in enumerate(paragraph):
            if _is_moment(line):
                after = takewhile(runs_on, paragraph[index + 1 :])
                text = " ".join(sentence(each.text) for each in after if not each.secret)
                sound = line.sound if line.sound in WEIGHTY else "warning"
                yield GreatMoment(line.number, line.text, text, sound)


def _sounds(lines: Sequence[LogLine], moments: Sequence[GreatMoment]) -> tuple[Sounding, ...]:
    last = {each.sound: each.number for each in lines}
    last |= {each.sound: each.number for each in moments}
    return tuple(Sounding(cue, last[sound]) for sound, cue in CUES.items() if sound in last)


def _is_moment(line: LogLine) -> bool:
    return line.moment or line.sound in WEIGHTY


def _absence(view: View) -> str:
    alone = len(view.referees) == 1
    for player in view.players:
        if player.seat in view.referees and player.seat != view.seat and not player.present:
            if player.taken:
                who = f"The {player.title}" if alone else player.name or player.title
                return f"{who} is away. The game is kept, and goes on when they are back."
            if alone:
                who = "Take it" if player.seat in view.may_take else "The owner can fill it"
                filling = f"The {player.title}'s seat is empty. {who} under More, This table."
                return view.seats_note or filling
    return ""
