"""The one `Rules` of every table game. A game fills in what it inherits from `Definition`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, reduce
from typing import Any

from msgspec.structs import replace

from blackbox.engine.chronicle import Chronicle
from blackbox.engine.clock import Clock
from blackbox.engine.names import read_name
from blackbox.engine.notices import Notice
from blackbox.engine.picture import PictureReason
from blackbox.engine.presence import Presence
from blackbox.engine.refusal import Refusal
from blackbox.engine.rules import Entry, Moment, Poster, Rules
from blackbox.engine.table import acting
from blackbox.engine.table.definition import (
    Definition,
    known_to,
    listener_of,
    name_of,
    notebook_of,
    viewer_of,
)
from blackbox.engine.table.log import talk
from blackbox.engine.table.log.record import for_players, for_the_gm, paragraphs
from blackbox.engine.table.messages import (
    Act,
    Answer,
    Command,
    DropScene,
    Event,
    Pause,
    PutSceneAway,
    ReadLog,
    RollDice,
    SetPortrait,
    SetScene,
    TrimLog,
    Undo,
    Write,
    WriteNote,
)
from blackbox.engine.table.play import Disagreement, Game
from blackbox.engine.table.reasons import TableReason
from blackbox.engine.table.screen.script import Script, script_of
from blackbox.engine.table.seating import SECRETS, WATCHERS, Safety
from blackbox.engine.table.snapshot import Snapshot, resume_snapshot, take_snapshot
from blackbox.engine.table.state import TableState, fold
from blackbox.engine.table.steps import changing, taking_back_the_action, undoing
from blackbox.engine.table.story import scenes
from blackbox.engine.table.story.portraits import Portraits
from blackbox.engine.table.view import View
from blackbox.engine.table.viewing import view_of


class TableRules(Definition[Game], Rules[TableState, Event, Command]):
    command_type = Command
    event_type = Event
    view_type = View
    question_type = ReadLog
    """The relay answers it, from its index of the log."""
    empty = TableState()

    def __init__(self) -> None:
        self.gm_seat = self.seating.gm

    def open(self, options: Mapping[str, Any], moment: Moment) -> Sequence[Event]:
        return changing({}, self.state_format.write(self.start(options)))

    def apply(self, state: TableState, entry: Entry[Event]) -> TableState:
        state = fold(state, entry.event)
        self.state_format.version_of(state.game)  # A newer game is refused, not misread.
        return state

    def seats(self, state: TableState) -> Sequence[str]:
        return list(self.seating.titles)

    def seat_for(self, state: TableState, wish: str | None, taken: Collection[str]) -> str:
        """The GM's seat goes only to whoever opens the table, who finds no seat taken."""
        taken = {*taken, self.gm_seat} if taken else taken
        return self.seating.free_seat(wish, taken) or super().seat_for(state, wish, taken)

    def poster(self, state: TableState) -> Poster:
        return Poster(self.title, self.premise, self.content_warnings, self.credit, state.name)

    def may_let_in(self, state: TableState, by: str, seat: str, present: frozenset[str]) -> bool:
        return self.seating.may_free(state, by, seat, present)

    def secrets(self, state: TableState, seat: str) -> str:
        return SECRETS if seat == self.gm_seat else ""

    def names(self, state: TableState) -> Mapping[str, str]:
        return state.names

    def whose(self, state: TableState, seat: str) -> str:
        return self.seating.name(state, seat)

    def begun(self, state: TableState) -> bool:
        written = (state.limits, state.name, state.notes, state.scene, state.prepared)
        return state.begun or any(written)

    def keepers(self, state: TableState) -> Collection[str]:
        return self.seating.referees

    def is_vital(self, command: Command, after: TableState) -> bool:
        """A full room still takes the safety tools, and whatever is needed to end the game."""
        if isinstance(command, Safety | Answer | Undo):
            return True
        watcher = viewer_of(self, after, next(iter(WATCHERS)))
        return self.board(known_to(self, after.game, watcher), watcher).phase == "ended"

    def stops_play(self, command: Command) -> bool:
        return isinstance(command, Pause)

    def is_anonymous(self, command: Command) -> bool:
        return isinstance(command, Safety)

    def trims_the_log(self, command: Command) -> bool:
        return isinstance(command, TrimLog)

    snapshot_type = Snapshot

    def snapshot(self, state: TableState) -> Any:
        return take_snapshot(state)

    def resume(self, snapshot: Snapshot) -> TableState:
        return resume_snapshot(snapshot)

    def notice(self, state: TableState, notice: Notice, moment: Moment) -> Sequence[Event]:
        return self.seating.notice(state, notice, moment.present)

    def decide(
        self, state: TableState, seat: str, command: Command, moment: Moment
    ) -> Sequence[Event]:
        try:
            match command:
                case Act():
                    return acting.act(self, state, seat, command, moment)
                case Answer():
                    return acting.answer(self, state, seat, command, moment)
                case Undo():
                    self.seating.require_gm(seat)
                    return undoing(state, self.counters, command.step)
                case RollDice() | Write():
                    return self._talk(state, seat, command, moment)
                case TrimLog():  # The relay does it, and to the game nothing happens.
                    return ()
                case WriteNote():
                    viewer = viewer_of(self, state, seat)
                    game = known_to(self, state.game, viewer)
                    return notebook_of(self, state, game, viewer).write(command)
                case SetPortrait():
                    return self._portray(state, seat, command)
                case SetScene() | PutSceneAway() | DropScene():
                    self.seating.require_gm(seat)
                    when = self.when(self.state_format.read_public(state.game))
                    return scenes.decide(state, command, when)
                case _:
                    owner = Presence.of(moment.present).plan.owner
                    return self.seating.decide(state, seat, command, owner)
        except Disagreement:
            return taking_back_the_action(state, self.counters)

    def _talk(
        self, state: TableState, seat: str, command: RollDice | Write, moment: Moment
    ) -> Sequence[Event]:
        if seat in WATCHERS:
            raise Refusal(TableReason.WATCHING)
        if command.secret and seat != self.seating.gm:
            raise Refusal(TableReason.NO_SECRETS)
        game = self.state_format.read_public(state.game)
        speaker, to = (command.speaker, command.to) if isinstance(command, Write) else ("", "")
        if speaker and seat != self.seating.gm:
            raise Refusal(TableReason.OWN_NAME)
        who, when = read_name(speaker) or name_of(self, state, game, seat), self.when(game)
        if not to:
            return talk.said(command, who, when, moment.dice)
        if not self.seating.may_whisper(state, seat, to):
            raise Refusal(TableReason.NO_LISTENER)
        listeners = state.whispers.introduced(seat, to)
        between = listeners.seats[seat], listeners.seats[to]
        lines = talk.said(command, who, when, moment.dice, name_of(self, state, game, to))
        return [listeners, *(replace(line, between=between) for line in lines)]

    def listener(self, state: TableState, seat: str) -> int:
        return listener_of(self, state, seat)

    def _portray(self, state: TableState, seat: str, command: SetPortrait) -> list[Event]:
        if self.hides_picture(state, seat, command.picture):
            raise Refusal(PictureReason.NO_SUCH_PICTURE)
        return [self._portraits(state, seat).choose(command)]

    def _portraits(self, state: TableState, seat: str) -> Portraits:
        subjects = self.subjects(self.state_format.read_public(state.game))
        return Portraits(state.portraits, subjects, viewer_of(self, state, seat))

    def pictures_in_use(self, state: TableState, seat: str) -> Sequence[str] | None:
        own = self._portraits(state, seat)
        if not (seat in self.seating.referees or any(map(own.may_choose, own.by_unit))):
            return None
        return [*self._pictures_on_show(state), *(scene.picture for scene in state.prepared)]

    def hides_picture(self, state: TableState, seat: str, id: str) -> bool:
        """Whether it is only that of a prepared scene, and so a secret from this seat."""
        prepared = id and any(scene.picture == id for scene in state.prepared)
        if seat in self.seating.referees or not prepared:
            return False
        return id not in self._pictures_on_show(state)

    def _pictures_on_show(self, state: TableState) -> set[str]:
        return {*state.portraits.values(), state.scene.picture if state.scene else ""}

    def view(self, state: TableState, seat: str, clock: Clock, present: frozenset[str]) -> View:
        return view_of(self, state, seat, present)

    def viewing(
        self, state: TableState, clock: Clock, present: frozenset[str]
    ) -> Callable[[str], View]:
        """Watchers all see the same table, so it is drawn once."""
        plan = Presence.of(present).plan
        watchers = [seat for seat in WATCHERS if seat != plan.owner]
        watched = cache(lambda: self.view(state, watchers[0], clock, present))

        def view(seat: str) -> View:
            if seat not in watchers:
                return self.view(state, seat, clock, present)
            free = self.seating.may_take(state, seat, plan)
            typed, tap = seat in state.typing, seat in state.tapping
            return replace(watched(), seat=seat, typed_dice=typed, tap_dice=tap, may_take=free)

        return view

    def script(self, view: View, seat: str) -> Script:
        return script_of(view)

    def record(
        self, state: TableState, log: Sequence[Entry[Event]], seat: str
    ) -> Sequence[Entry[Event]]:
        listener = self.listener(state, seat)
        if seat not in self.seating.referees:
            return list(for_players(log, self.state_format, listener))
        heard_all = state.whispers.count(listener) == state.whispers.lines
        return log if heard_all else list(for_the_gm(log, listener))

    def chronicle(self, log: Sequence[Entry[Event]]) -> Chronicle:
        state = reduce(self.apply, log, self.empty)
        board = self.view(state, next(iter(WATCHERS)), Clock(), frozenset()).board
        names = ", ".join(filter(None, state.names.values()))
        return Chronicle(
            title=self.title,
            subtitle=f"Played by {names}." if names else "Played on",
            when_heading="When",
            lines=tuple(paragraphs((entry.event for entry in log), self.seating.gm_title)),
            closing=board.notice.paragraphs if board.notice and board.phase == "ended" else (),
            credit=self.credit,
        )
