"""The one `Rules` of every table game. A game fills in the methods of the first block."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property, reduce
from typing import Any, ClassVar, Generic

from msgspec.structs import replace

from blackbox.engine.chronicle import Chronicle
from blackbox.engine.clock import Clock
from blackbox.engine.names import read_name
from blackbox.engine.notices import Notice
from blackbox.engine.picture import PictureReason
from blackbox.engine.presence import Presence
from blackbox.engine.refusal import Refusal
from blackbox.engine.rules import Entry, Moment, Poster, Rules
from blackbox.engine.table.actions import Action, Viewer
from blackbox.engine.table.campaign.notes import Notebook, Subject
from blackbox.engine.table.changes import Document
from blackbox.engine.table.fields import read_all
from blackbox.engine.table.format import Migration, StateFormat
from blackbox.engine.table.log import talk
from blackbox.engine.table.messages import (
    Act,
    Answer,
    Answered,
    Began,
    Command,
    DropScene,
    Edited,
    Event,
    Finished,
    Input,
    Pause,
    PutSceneAway,
    ReadLog,
    RollDice,
    SceneShown,
    SetPortrait,
    SetScene,
    TrimLog,
    Undo,
    Write,
    WriteNote,
)
from blackbox.engine.table.play import Abandoned, Disagreement, Game, Stop, Table
from blackbox.engine.table.reasons import TableReason
from blackbox.engine.table.record import for_players, for_the_gm, paragraphs
from blackbox.engine.table.screen.faces import with_faces
from blackbox.engine.table.screen.script import Script, script_of
from blackbox.engine.table.seating import SECRETS, WATCHERS, Safety, Seating
from blackbox.engine.table.snapshot import Snapshot, resume_snapshot, take_snapshot
from blackbox.engine.table.state import TableState, fold
from blackbox.engine.table.steps import asking, changing, taking_back_the_action, undoing
from blackbox.engine.table.story import scenes
from blackbox.engine.table.story.portraits import Portraits
from blackbox.engine.table.view import Board, Listing, Prompt, Scene, View


class TableRules(Rules[TableState, Event, Command], Generic[Game]):
    seating: ClassVar[Seating]
    credit: ClassVar[str]
    premise: ClassVar[str] = ""
    content_warnings: ClassVar[str] = ""
    """A newcomer reads these three before taking a seat."""
    state_type: type[Game]
    """A mutable msgspec struct. The players' offers and board never get its `Secret` fields."""
    migrations: ClassVar[Sequence[Migration]] = ()
    """The first leads from version 1 of the state to version 2, and so on. Only ever add one."""
    counters: ClassVar[tuple[str, ...]] = ()
    """The state's fields that number its units. Undo leaves them, so no id is used twice."""

    @abstractmethod
    def start(self, options: Mapping[str, Any]) -> Game:
        """The state of a new room."""

    @abstractmethod
    def actions(self, game: Game, viewer: Viewer) -> Iterable[Action]:
        """All that this seat may do now. Listing them changes nothing."""

    @abstractmethod
    def board(self, game: Game, viewer: Viewer) -> Board: ...

    def settle(self, table: Table[Game]) -> None:
        """Runs after every action and edit, for consequences that waited. It may roll and ask."""

    def when(self, game: Game) -> str:
        """Dates a paragraph of the log, such as `Round 3`."""
        return ""

    def scene(self, game: Game) -> Scene | None:
        """What the rules show large on every screen, such as a briefing."""
        return None

    def alias(self, game: Game, seat: str) -> str:
        """What to call a player who has given no name."""
        return ""

    def subjects(self, game: Game) -> Iterable[Subject]:
        """The units that notes can be kept on."""
        return ()

    command_type = Command
    event_type = Event
    view_type = View
    question_type = ReadLog
    """The relay answers it, from its index of the log."""
    empty = TableState()

    def __init__(self) -> None:
        self.gm_seat = self.seating.gm

    @cached_property
    def state_format(self) -> StateFormat[Game]:
        return StateFormat(self.state_type, self.migrations)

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
        watcher = self._viewer(after, next(iter(WATCHERS)))
        return self.board(self._known(after.game, watcher), watcher).phase == "ended"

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
                    return self._act(state, seat, command, moment)
                case Answer():
                    return self._answer(state, seat, command, moment)
                case Undo():
                    self.seating.require_gm(seat)
                    return undoing(state, self.counters, command.step)
                case RollDice() | Write():
                    return self._talk(state, seat, command, moment)
                case TrimLog():  # The relay does it, and to the game nothing happens.
                    return ()
                case WriteNote():
                    viewer = self._viewer(state, seat)
                    game = self._known(state.game, viewer)
                    return self._notebook(state, game, viewer).write(command)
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

    def _act(self, state: TableState, seat: str, act: Act, moment: Moment) -> list[Event]:
        viewer = self._viewer(state, seat)
        chosen = self._find(self._known(state.game, viewer), viewer, act.offer)
        if state.pause and not (chosen and chosen.offer.edit):
            raise Refusal(TableReason.PAUSED)
        if state.open and not (chosen and chosen.offer.edit):
            raise Refusal(TableReason.QUESTION_OPEN)
        if chosen is None:
            raise Refusal(TableReason.NOT_OFFERED)
        if chosen.offer.barred:
            raise Refusal(TableReason.BARRED, why=chosen.offer.barred)
        read = read_all(chosen.offer.fields, act.values)
        values = {name: read[name] for name in act.values}
        if state.open:
            return self._run(state, Edited(seat, act.offer, values), moment)
        return self._run(state, Began(seat, act.offer, values, state.care), moment)

    def _answer(self, state: TableState, seat: str, answer: Answer, moment: Moment) -> list[Event]:
        if state.asked is None or state.asked.id != answer.question:
            raise Refusal(TableReason.OLD_QUESTION)
        question, field = state.asked.question, state.asked.question.field
        if not self.seating.may_answer(seat, question.seats, moment.present):
            raise Refusal(TableReason.NOT_ASKED)
        if state.pause:
            raise Refusal(TableReason.PAUSED)
        if field.kind == "dice" and answer.value is None:
            value = [moment.dice(field.high) for _ in range(field.low)]
        else:
            value = field.read(answer.value)
        return self._run(state, Answered(question.topic, value, state.care), moment)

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
        who, when = read_name(speaker) or self._name(state, game, seat), self.when(game)
        if not to:
            return talk.said(command, who, when, moment.dice)
        if not self.seating.may_whisper(state, seat, to):
            raise Refusal(TableReason.NO_LISTENER)
        listeners = state.whispers.introduced(seat, to)
        between = listeners.seats[seat], listeners.seats[to]
        lines = talk.said(command, who, when, moment.dice, self._name(state, game, to))
        return [listeners, *(replace(line, between=between) for line in lines)]

    def listener(self, state: TableState, seat: str) -> int:
        """Whose whispers that seat reads. A watcher's is a shared display, and reads nobody's."""
        return 0 if seat in WATCHERS else state.whispers.listener(seat)

    def _portray(self, state: TableState, seat: str, command: SetPortrait) -> list[Event]:
        if self.hides_picture(state, seat, command.picture):
            raise Refusal(PictureReason.NO_SUCH_PICTURE)
        return [self._portraits(state, seat).choose(command)]

    def _portraits(self, state: TableState, seat: str) -> Portraits:
        subjects = self.subjects(self.state_format.read_public(state.game))
        return Portraits(state.portraits, subjects, self._viewer(state, seat))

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

    def _notebook(self, state: TableState, game: Game, viewer: Viewer) -> Notebook:
        return Notebook(state.notes, self.subjects(game), viewer, viewer.seat == self.seating.gm)

    def _name(self, state: TableState, game: Game, seat: str) -> str:
        alias = "" if state.names.get(seat) else self.alias(game, seat)
        return alias or self.seating.name(state, seat)

    def _run(self, state: TableState, new: Began | Input, moment: Moment) -> list[Event]:
        """Runs the action from its start, and gives what is new since it last stopped."""
        action = fold(state, new).open
        assert action is not None

        def asks_for_dice(seat: str, test: bool) -> bool:
            own = (*state.typing, *state.tapping) if test else state.typing
            return any(each in own for each in self.seating.asked([seat], moment.present))

        def take(table: Table[Game], step: Began | Edited) -> None:
            # Every seat counts as empty, so that a player who sat down since changes nothing.
            viewer = self._viewer(state, step.seat)._replace(vacant=self.seating.players)
            chosen = self._find(table.state, viewer, step.offer)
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
            self.state_format.read(action.before),
            care=action.began.care,
            inputs=action.inputs,
            dice=moment.dice,
            asks_for_dice=asks_for_dice,
            edit=take,
            when=self.when,
        )
        try:
            with suppress(Abandoned):
                take(table, action.began)
            self._settle(table)
            end: Event = Finished()
        except Stop as stop:
            end = asking(state, action, new, stop.question)
        if table.unused:
            raise Disagreement
        game = self.state_format.write(table.state)
        self.state_format.read(game)  # Never store what could not be read back.
        changes = changing(state.game, game)
        if state.scene and self._ruled_scene(game) not in (None, self._ruled_scene(state.game)):
            changes.append(SceneShown())  # Or the GM's scene would cover the new one.
        return [new, *table.rolled, *table.said[action.said :], *changes, end]

    def _ruled_scene(self, game: Document) -> Scene | None:
        return self.scene(self.state_format.read_public(game))

    def _settle(self, table: Table[Game]) -> None:
        while True:
            with suppress(Abandoned):
                return self.settle(table)

    def _find(self, game: Game, viewer: Viewer, offer: str) -> Action | None:
        return next((each for each in self.actions(game, viewer) if each.offer.id == offer), None)

    def _viewer(self, state: TableState, seat: str) -> Viewer:
        names = {each: self.seating.name(state, each) for each in self.seating.players}
        gm, vacant = seat in self.seating.referees, names.keys() - state.names.keys()
        notes = {id: each for id, each in state.notes.items() if gm or not each.secret}
        return Viewer(seat, gm, seat not in WATCHERS, names, state.care, vacant, notes)

    def _known(self, game: Document, viewer: Viewer) -> Game:
        """The game as this seat may know it. Code that draws for a player never gets a secret."""
        return self.state_format.read(game) if viewer.gm else self.state_format.read_public(game)

    def view(self, state: TableState, seat: str, clock: Clock, present: frozenset[str]) -> View:
        viewer = self._viewer(state, seat)
        game = self._known(state.game, viewer)
        board = self.board(game, viewer)
        waiting = state.open or state.pause
        offers = (each.offer for each in self.actions(game, viewer))
        seats, plan = self.seats(state), Presence.of(present).plan
        owns = seat == plan.owner
        playing = (each for each in seats if each in state.names and each not in WATCHERS)
        players = tuple(self._name(state, game, each) for each in playing)
        last = state.history[-1] if viewer.gm and state.history else None
        if state.scene and not viewer.playing:  # A shared display gives the scene all its room.
            board = replace(board, notice=None)
        feed, ruled = state.gm_feed if viewer.gm else state.feed, self.scene(game)
        view = View(
            phase=board.phase,
            paused=state.pause is not None,
            pause=state.pause,
            seat=seat,
            gm=viewer.gm,
            board=board,
            offers=tuple(offer for offer in offers if offer.edit or not waiting),
            question=self._prompt(state, game, viewer, present),
            log=state.whispers.woven_into(feed.lines, self.listener(state, seat), viewer.gm),
            players=self.seating.listed(state, present),
            seats_note=self.seating.note(present),
            limits=state.limits,
            typed_dice=seat in state.typing,
            undo=(last.gm_told or "The last step") if last else None,
            undo_step=last.step if last else None,
            may_take=self.seating.may_take(state, seat, plan),
            may_free=tuple(e for e in seats if self.seating.may_free(state, seat, e, present)),
            may_make_gm=self.seating.may_make_gm(state, plan) if owns else (),
            may_make_owner=tuple(e for e in seats if self.seating.may_give_table(seat, e, present)),
            watch_code=plan.watch_code if viewer.gm or owns else "",
            referees=self.seating.referees,
            may_roll=viewer.playing,
            may_hide=seat == self.seating.gm,
            listing=Listing(state.name, players, keeper=viewer.gm or owns, owner=owns),
            notes=tuple(self._notebook(state, game, viewer).shown()),
            tap_dice=seat in state.tapping,
            scene=state.scene or (replace(ruled, ruled=True) if ruled else None),
            prepared=state.prepared if viewer.gm else (),
        )
        return with_faces(view, Portraits(state.portraits, self.subjects(game), viewer).by_unit)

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

    def _prompt(
        self, state: TableState, game: Game, viewer: Viewer, present: frozenset[str]
    ) -> Prompt | None:
        if state.asked is None:
            return None
        question = state.asked.question
        seats = self.seating.asked(question.seats, present)
        names = " or ".join(self._name(state, game, seat) for seat in seats)
        if self.seating.may_answer(viewer.seat, question.seats, present):
            mine = viewer.seat in seats
            return Prompt(state.asked.id, question.text, names, mine, question.field, question.unit)
        if question.secret:
            return Prompt(state.asked.id, "", names)
        return Prompt(state.asked.id, question.text, names, unit=question.unit)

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
