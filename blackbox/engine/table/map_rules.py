"""The rules of a table game that can be played on a map."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from blackbox.engine.clock import Clock
from blackbox.engine.rules import Entry
from blackbox.engine.table.actions import Viewer
from blackbox.engine.table.definition import known_to, viewer_of
from blackbox.engine.table.map import Survey, Surveyed
from blackbox.engine.table.messages import Event
from blackbox.engine.table.play import Game
from blackbox.engine.table.rules import TableRules
from blackbox.engine.table.state import TableState
from blackbox.engine.table.view import View


class MapRules(TableRules[Game]):
    question_type: ClassVar[Any] = TableRules.question_type | Survey

    @abstractmethod
    def survey(self, game: Game, viewer: Viewer, question: Survey) -> Surveyed:
        """Like a board, it is made from what that seat may know. Raises `Refusal`."""

    @abstractmethod
    def picture(self, game: Game) -> str | None:
        """The id of the map's picture, or "" for a bare grid, or None if there is no map."""

    def _pictures_on_show(self, state: TableState) -> set[str]:
        picture = self.picture(self.state_format.read(state.game))
        return {*super()._pictures_on_show(state), picture or ""}

    def answer(
        self, state: TableState, log: Sequence[Entry[Event]], seat: str, question: Survey
    ) -> Surveyed:
        viewer = viewer_of(self, state, seat)
        return self.survey(known_to(self, state.game, viewer), viewer, question)

    def view(self, state: TableState, seat: str, clock: Clock, present: frozenset[str]) -> View:
        """An aim is shown only while this seat could take it."""
        view = super().view(state, seat, clock, present)
        if not (map := view.board.map):
            return view
        usable = {offer.id for offer in view.offers if not offer.barred}
        if view.question and view.question.field and view.question.field.name == "square":
            usable.add("")
        aims = tuple(aim for aim in map.aims if aim.offer in usable)
        return replace(view, board=replace(view.board, map=replace(map, aims=aims)))
