"""The whole game, as the table sees it."""

from collections.abc import Iterator, Mapping
from typing import Any

from blackbox.engine.table.actions import Action, Viewer
from blackbox.engine.table.rules import TableRules
from blackbox.engine.table.view import Board
from blackbox.games.mecha_borg import enemy_deaths
from blackbox.games.mecha_borg.black_steel import blows, campaign, wounds
from blackbox.games.mecha_borg.board import board
from blackbox.games.mecha_borg.clock_alone import SEATING
from blackbox.games.mecha_borg.house_rules import combined
from blackbox.games.mecha_borg.mission import missions
from blackbox.games.mecha_borg.offers import offers
from blackbox.games.mecha_borg.state import Squad, SquadTable
from blackbox.games.mecha_borg.tables import CREDIT


class SquadWithHouseRules(Squad):
    house_rules = combined(enemy_deaths.RULES, blows.RULES, wounds.RULES, campaign.RULES)


class MechaBorg(TableRules[Squad]):
    name = "mecha-borg"
    title = "Mecha Borg"
    credit = CREDIT
    seating = SEATING
    state_type = SquadWithHouseRules

    def start(self, options: Mapping[str, Any]) -> Squad:
        return self.state_type()

    def actions(self, game: Squad, viewer: Viewer) -> Iterator[Action]:
        return offers(game, viewer)

    def board(self, game: Squad, viewer: Viewer) -> Board:
        return board(game, viewer)

    def settle(self, table: SquadTable) -> None:
        missions.settle(table)

    def alias(self, game: Squad, seat: str) -> str:
        """Never a dead pilot, whom the table would seem to be waiting for."""
        living = (pilot for pilot in game.pilots.values() if pilot.status != "dead")
        own = sorted(
            (each for each in living if each.seat == seat), key=lambda each: not each.active
        )
        return own[0].name if own else ""

    def when(self, game: Squad) -> str:
        return f"Round {game.round}" if game.round else game.phase.title()
