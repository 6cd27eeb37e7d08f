"""The events of a table's own steps, which are the same in every game."""

from collections.abc import Sequence
from functools import reduce

from blackbox.engine.refusal import Refusal
from blackbox.engine.table.changes import Document, between
from blackbox.engine.table.messages import Asked, Changed, Edited, Event, Question, Said, Undone
from blackbox.engine.table.reasons import TableReason
from blackbox.engine.table.state import Open, TableState, fold

RULES_CHANGED = "The rules were updated in the middle of an action, so please take it again"


def changing(old: Document, new: Document) -> list[Event]:
    return [Changed(changes)] if (changes := tuple(between(old, new))) else []


def asking(state: TableState, action: Open, new: Event, question: Question) -> Asked:
    """A question that an edit left as it was keeps its id, so an answer on its way still fits."""
    if isinstance(new, Edited) and action.asked and action.asked.question == question:
        return action.asked
    return Asked(state.questions + 1, question)


def undoing(state: TableState, counters: Sequence[str], step: int | None = None) -> list[Event]:
    if not state.history:
        raise Refusal(TableReason.NOTHING_TO_UNDO)
    point = state.history[-1]
    if step not in (None, point.step):
        raise Refusal(TableReason.OLD_STEP)
    lines = state.feed.standing - point.standing
    undone = Undone(lines, state.gm_feed.standing - point.gm_standing - lines)
    told = f"Taken back: {point.told}" if point.told else ""
    secret = f"Taken back: {point.gm_told}" if point.gm_told != point.told else ""
    said = [Said(told, secret, heading=True, tone="note", lasting=True)] if told or secret else []
    game = point.game | {name: state.game[name] for name in counters if name in state.game}
    return [undone, *changing(state.game, game), *said]


def taking_back_the_action(state: TableState, counters: Sequence[str]) -> list[Event]:
    """For an open action whose logged dice and answers no longer fit the rules."""
    events: list[Event] = []
    while state.open:
        events += (step := undoing(state, counters))
        state = reduce(fold, step, state)
    return [*events, Said(RULES_CHANGED, heading=True, tone="bad", lasting=True)]
