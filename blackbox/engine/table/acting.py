"""Running an action, which stops at each question and is run again with its answer."""

from contextlib import suppress

from blackbox.engine.refusal import Refusal
from blackbox.engine.rules import Moment
from blackbox.engine.table.actions import Action, Viewer
from blackbox.engine.table.changes import Document
from blackbox.engine.table.definition import Definition, known_to, viewer_of
from blackbox.engine.table.fields import read_all
from blackbox.engine.table.messages import (
    Act,
    Answer,
    Answered,
    Began,
    Edited,
    Event,
    Finished,
    Input,
    SceneShown,
)
from blackbox.engine.table.play import Abandoned, Disagreement, Game, Stop, Table
from blackbox.engine.table.reasons import TableReason
from blackbox.engine.table.state import TableState, fold
from blackbox.engine.table.steps import asking, changing
from blackbox.engine.table.view import Scene


def act(
    rules: Definition[Game], state: TableState, seat: str, command: Act, moment: Moment
) -> list[Event]:
    viewer = viewer_of(rules, state, seat)
    chosen = _find(rules, known_to(rules, state.game, viewer), viewer, command.offer)
    if state.pause and not (chosen and chosen.offer.edit):
        raise Refusal(TableReason.PAUSED)
    if state.open and not (chosen and chosen.offer.edit):
        raise Refusal(TableReason.QUESTION_OPEN)
    if chosen is None:
        raise Refusal(TableReason.NOT_OFFERED)
    if chosen.offer.barred:
        raise Refusal(TableReason.BARRED, why=chosen.offer.barred)
    read = read_all(chosen.offer.fields, command.values)
    values = {name: read[name] for name in command.values}
    if state.open:
        return _run(rules, state, Edited(seat, command.offer, values), moment)
    return _run(rules, state, Began(seat, command.offer, values, state.care), moment)


def answer(
    rules: Definition[Game], state: TableState, seat: str, command: Answer, moment: Moment
) -> list[Event]:
    if state.asked is None or state.asked.id != command.question:
        raise Refusal(TableReason.OLD_QUESTION)
    question, field = state.asked.question, state.asked.question.field
    if not rules.seating.may_answer(seat, question.seats, moment.present):
        raise Refusal(TableReason.NOT_ASKED)
    if state.pause:
        raise Refusal(TableReason.PAUSED)
    if field.kind == "dice" and command.value is None:
        value = [moment.dice(field.high) for _ in range(field.low)]
    else:
        value = field.read(command.value)
    return _run(rules, state, Answered(question.topic, value, state.care), moment)


def _run(
    rules: Definition[Game], state: TableState, new: Began | Input, moment: Moment
) -> list[Event]:
    """Runs the action from its start, and gives what is new since it last stopped."""
    action = fold(state, new).open
    assert action is not None

    def asks_for_dice(seat: str, test: bool) -> bool:
        own = (*state.typing, *state.tapping) if test else state.typing
        return any(each in own for each in rules.seating.asked([seat], moment.present))

    def take(table: Table[Game], step: Began | Edited) -> None:
        # Every seat counts as empty, so that a player who sat down since changes nothing.
        viewer = viewer_of(rules, state, step.seat)._replace(vacant=rules.seating.players)
        chosen = _find(rules, table.state, viewer, step.offer)
        try:
            if chosen is None:
                raise Refusal(TableReason.NOT_OFFERED)
            values = read_all(chosen.offer.fields, step.values)
        except Refusal:
            if step is new:
                raise
            raise Disagreement from None
        chosen.run(table, **values)

    table = Table(
        rules.state_format.read(action.before),
        care=action.began.care,
        inputs=action.inputs,
        dice=moment.dice,
        asks_for_dice=asks_for_dice,
        edit=take,
        when=rules.when,
    )
    try:
        with suppress(Abandoned):
            take(table, action.began)
        _settle(rules, table)
        end: Event = Finished()
    except Stop as stop:
        end = asking(state, action, new, stop.question)
    if table.unused:
        raise Disagreement
    game = rules.state_format.write(table.state)
    rules.state_format.read(game)  # Never store what could not be read back.
    changes = changing(state.game, game)
    if state.scene and _ruled_scene(rules, game) not in (None, _ruled_scene(rules, state.game)):
        changes.append(SceneShown())  # Or the GM's scene would cover the new one.
    return [new, *table.rolled, *table.said[action.said :], *changes, end]


def _ruled_scene(rules: Definition[Game], game: Document) -> Scene | None:
    return rules.scene(rules.state_format.read_public(game))


def _settle(rules: Definition[Game], table: Table[Game]) -> None:
    while True:
        with suppress(Abandoned):
            return rules.settle(table)


def _find(rules: Definition[Game], game: Game, viewer: Viewer, offer: str) -> Action | None:
    return next((each for each in rules.actions(game, viewer) if each.offer.id == offer), None)
