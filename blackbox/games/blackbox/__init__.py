"""Blackbox, by Finbah Neill: a wrecked mech, its pilot, and ten minutes."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from msgspec import Struct

from blackbox.engine.chronicle import Chronicle
from blackbox.engine.clock import Clock
from blackbox.engine.notices import Notice
from blackbox.engine.refusal import Common, Refusal
from blackbox.engine.rules import Entry, Moment, Poster, Rules
from blackbox.games.blackbox import afterword, chronicle, commands, events, play, questions, signals
from blackbox.games.blackbox.audience import Spectacle, spectacle
from blackbox.games.blackbox.commands import Command
from blackbox.games.blackbox.events import Event, ScenarioChosen
from blackbox.games.blackbox.prose import CREDIT, PREMISE
from blackbox.games.blackbox.scenario import Scenario, from_options
from blackbox.games.blackbox.scenario_file import read_scenario
from blackbox.games.blackbox.scenarios import content_warnings
from blackbox.games.blackbox.script import headset_for, script_for
from blackbox.games.blackbox.script.parts import Headset, Script
from blackbox.games.blackbox.state import MECH, OTHER, PILOT, State, apply
from blackbox.games.blackbox.view import View, view_for


class Blackbox(Rules[State, Event, Command]):
    name = "blackbox"
    title = "Blackbox"
    command_type = Command
    event_type = Event
    view_type = View
    signal_type = signals.Glimpse
    question_type = questions.Question
    snapshot_type = State
    has_line = True
    empty = State()

    def open(self, options: Mapping[str, Any], moment: Moment) -> Sequence[Event]:
        return [ScenarioChosen(from_options(options))]

    def read_scenario(self, path: Path) -> Scenario:
        return read_scenario(path)

    def decide(self, state: State, seat: str, command: Command, moment: Moment) -> Sequence[Event]:
        return play.decide(state, seat, command, moment)

    def notice(self, state: State, notice: Notice, moment: Moment) -> Sequence[Event]:
        return play.notice(state, notice)

    def next_due(self, state: State) -> Entry[Event] | None:
        return play.next_due(state)

    def apply(self, state: State, entry: Entry[Event]) -> State:
        return apply(state, entry)

    def view(self, state: State, seat: str, clock: Clock, present: frozenset[str]) -> View:
        return view_for(state, seat, clock, present)

    def script(self, view: View, seat: str) -> Script:
        return script_for(view, seat)

    def headset(self, view: View, seat: str) -> Headset:
        return headset_for(view, seat)

    def admits_audience(self, state: State) -> bool:
        return state.audience

    def spectacle(self, state: State, clock: Clock) -> Spectacle:
        return spectacle(state, clock)

    def answer(
        self, state: State, log: Sequence[Entry[Event]], seat: str, question: questions.Question
    ) -> Struct:
        return questions.answer(state, log, seat, question)

    def begins_again(self, happened: Sequence[Event]) -> Mapping[str, str] | None:
        match happened:
            case [events.BeganAgain(swapped), *_]:
                return OTHER if swapped else {}
        return None

    def route(self, state: State, seat: str, signal: Any) -> Mapping[str, signals.Glimpse]:
        return signals.route(state, seat, signal)

    def seats(self, state: State) -> Sequence[str]:
        return (MECH, PILOT)

    def seat_for(self, state: State, wish: str | None, taken: Collection[str]) -> str:
        seat = super().seat_for(state, wish, taken)
        if state.phase != "lobby":
            raise Refusal(Common.SEATS_KEPT)
        return seat

    def may_let_in(self, state: State, by: str, seat: str, present: frozenset[str]) -> bool:
        """Once the game has begun, somebody who was playing by voice has to knock too."""
        return seat in state.players or state.phase != "lobby"

    def names(self, state: State) -> Mapping[str, str]:
        return state.players

    def poster(self, state: State) -> Poster:
        return Poster(self.title, PREMISE, content_warnings(state.scenario), CREDIT)

    def begun(self, state: State) -> bool:
        return state.phase != "lobby"

    def is_vital(self, command: Command, after: State) -> bool:
        vital = commands.Pause, commands.Resume, commands.End, commands.ShutOutAudience
        return isinstance(command, vital)

    def clock_runs(self, state: State) -> bool:
        return state.phase == "running" and state.pause is None

    def record(
        self, state: State, log: Sequence[Entry[Event]], seat: str
    ) -> Sequence[Entry[Event]]:
        return afterword.record(state, log, seat, None)[0]

    def record_of(
        self, state: State, log: Sequence[Entry[Event]], seat: str, game: int | None
    ) -> tuple[Sequence[Entry[Event]], datetime | None]:
        return afterword.record(state, log, seat, game)

    def chronicle(self, log: Sequence[Entry[Event]]) -> Chronicle:
        return chronicle.tell(log)
