"""Building a seat's view, from what that seat may know."""

from msgspec.structs import replace

from blackbox.engine.presence import Presence
from blackbox.engine.table.actions import Viewer
from blackbox.engine.table.definition import (
    Definition,
    known_to,
    listener_of,
    name_of,
    notebook_of,
    viewer_of,
)
from blackbox.engine.table.play import Game
from blackbox.engine.table.screen.faces import with_faces
from blackbox.engine.table.seating import WATCHERS
from blackbox.engine.table.state import TableState
from blackbox.engine.table.story.portraits import Portraits
from blackbox.engine.table.view import Listing, Prompt, View


def view_of(rules: Definition[Game], state: TableState, seat: str, present: frozenset[str]) -> View:
    viewer = viewer_of(rules, state, seat)
    game = known_to(rules, state.game, viewer)
    board = rules.board(game, viewer)
    waiting = state.open or state.pause
    offers = (each.offer for each in rules.actions(game, viewer))
    seats, plan = list(rules.seating.titles), Presence.of(present).plan
    owns = seat == plan.owner
    playing = (each for each in seats if each in state.names and each not in WATCHERS)
    players = tuple(name_of(rules, state, game, each) for each in playing)
    last = state.history[-1] if viewer.gm and state.history else None
    if state.scene and not viewer.playing:  # A shared display gives the scene all its room.
        board = replace(board, notice=None)
    feed, ruled = state.gm_feed if viewer.gm else state.feed, rules.scene(game)
    view = View(
        phase=board.phase,
        paused=state.pause is not None,
        pause=state.pause,
        seat=seat,
        gm=viewer.gm,
        board=board,
        offers=tuple(offer for offer in offers if offer.edit or not waiting),
        question=_prompt(rules, state, game, viewer, present),
        log=state.whispers.woven_into(feed.lines, listener_of(rules, state, seat), viewer.gm),
        players=rules.seating.listed(state, present),
        seats_note=rules.seating.note(present),
        limits=state.limits,
        typed_dice=seat in state.typing,
        undo=(last.gm_told or "The last step") if last else None,
        undo_step=last.step if last else None,
        may_take=rules.seating.may_take(state, seat, plan),
        may_free=tuple(e for e in seats if rules.seating.may_free(state, seat, e, present)),
        may_make_gm=rules.seating.may_make_gm(state, plan) if owns else (),
        may_make_owner=tuple(e for e in seats if rules.seating.may_give_table(seat, e, present)),
        watch_code=plan.watch_code if viewer.gm or owns else "",
        referees=rules.seating.referees,
        may_roll=viewer.playing,
        may_hide=seat == rules.seating.gm,
        listing=Listing(state.name, players, keeper=viewer.gm or owns, owner=owns),
        notes=tuple(notebook_of(rules, state, game, viewer).shown()),
        tap_dice=seat in state.tapping,
        scene=state.scene or (replace(ruled, ruled=True) if ruled else None),
        prepared=state.prepared if viewer.gm else (),
    )
    return with_faces(view, Portraits(state.portraits, rules.subjects(game), viewer).by_unit)


def _prompt(
    rules: Definition[Game], state: TableState, game: Game, viewer: Viewer, present: frozenset[str]
) -> Prompt | None:
    if state.asked is None:
        return None
    question = state.asked.question
    seats = rules.seating.asked(question.seats, present)
    names = " or ".join(name_of(rules, state, game, seat) for seat in seats)
    if rules.seating.may_answer(viewer.seat, question.seats, present):
        mine = viewer.seat in seats
        return Prompt(state.asked.id, question.text, names, mine, question.field, question.unit)
    if question.secret:
        return Prompt(state.asked.id, "", names)
    return Prompt(state.asked.id, question.text, names, unit=question.unit)
