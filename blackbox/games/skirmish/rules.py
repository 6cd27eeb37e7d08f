"""The whole game, as the table sees it."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from blackbox.engine.table.actions import Action, Viewer
from blackbox.engine.table.campaign.notes import Subject, unit_subject
from blackbox.engine.table.rules import TableRules
from blackbox.engine.table.seating import Seating
from blackbox.engine.table.view import Board
from blackbox.games.skirmish import prose, scenario_file, turns
from blackbox.games.skirmish.board import board
from blackbox.games.skirmish.muster import new_battle
from blackbox.games.skirmish.offers import offers
from blackbox.games.skirmish.scenario import from_options
from blackbox.games.skirmish.state import Battle, BattleTable, Scenario
from blackbox.games.skirmish.tables import SIDES


class Skirmish(TableRules[Battle]):
    name = "skirmish"
    title = "Mobile Suit Skirmish"
    credit = prose.CREDIT
    premise = "Two sides race for their objectives, before the superweapons kill friend and foe."
    content_warnings = (
        "war, violent death, breakdown and lasting trauma, mass civilian deaths, weapons of mass "
        "destruction, child soldiers"
    )
    seating = Seating({str(side): title for side, title in SIDES.items()}, gm="")
    state_type = Battle
    counters = ("enlisted",)

    def start(self, options: Mapping[str, Any]) -> Battle:
        return new_battle(from_options(options))

    def read_scenario(self, path: Path) -> Scenario:
        return scenario_file.read_scenario(path)

    def actions(self, game: Battle, viewer: Viewer) -> Iterator[Action]:
        return offers(game, viewer)

    def board(self, game: Battle, viewer: Viewer) -> Board:
        return board(game, viewer)

    def settle(self, table: BattleTable) -> None:
        turns.settle(table)

    def subjects(self, game: Battle) -> Iterator[Subject]:
        for unit in game.units.values():
            yield unit_subject(unit.notes_id, unit.name, unit=unit.id)

    def alias(self, game: Battle, seat: str) -> str:
        return next((side.name for key, side in game.sides.items() if key == seat), "")

    def when(self, game: Battle) -> str:
        return f"Turn {game.turn}" if game.phase == "battle" else game.phase.title()
