"""The whole game, as the table sees it."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from blackbox.engine.table.actions import Action, Viewer
from blackbox.engine.table.campaign.history import next_number
from blackbox.engine.table.campaign.notes import SECRET_NOTES, Subject, unit_subject
from blackbox.engine.table.rules import TableRules
from blackbox.engine.table.view import Board, Scene
from blackbox.games.mecha_borg import enemy_deaths
from blackbox.games.mecha_borg.black_steel import blows, campaign, wounds
from blackbox.games.mecha_borg.board import board, scene
from blackbox.games.mecha_borg.clock_alone import SEATING
from blackbox.games.mecha_borg.content import Content
from blackbox.games.mecha_borg.house_rules import combined
from blackbox.games.mecha_borg.mission import missions
from blackbox.games.mecha_borg.offers import offers
from blackbox.games.mecha_borg.shelves import content_file
from blackbox.games.mecha_borg.shelves.editing import adopt, shelves
from blackbox.games.mecha_borg.state import Squad, SquadTable
from blackbox.games.mecha_borg.tables import CONTENT_WARNINGS, CREDIT, PREMISE


class SquadWithHouseRules(Squad):
    house_rules = combined(enemy_deaths.RULES, blows.RULES, wounds.RULES, campaign.RULES)


class MechaBorg(TableRules[Squad]):
    name = "mecha-borg"
    title = "Mecha Borg"
    credit, premise, content_warnings = CREDIT, PREMISE, CONTENT_WARNINGS
    seating = SEATING
    state_type = SquadWithHouseRules
    counters = ("recruited", "placed")

    def start(self, options: Mapping[str, Any]) -> Squad:
        game = self.state_type()
        if "scenario" in options:
            adopt(game, content_file.from_option(options["scenario"]))
        return game

    def read_scenario(self, path: Path) -> Content:
        return content_file.read_path(path)

    def actions(self, game: Squad, viewer: Viewer) -> Iterator[Action]:
        return shelves.actions(game) if game.secret.shelf and viewer.gm else offers(game, viewer)

    def board(self, game: Squad, viewer: Viewer) -> Board:
        usual = board(game, viewer)
        return shelves.board(game, usual) if game.secret.shelf else usual

    def scene(self, game: Squad) -> Scene | None:
        return scene(game)

    def settle(self, table: SquadTable) -> None:
        missions.settle(table)

    def subjects(self, game: Squad) -> Iterator[Subject]:
        yield SECRET_NOTES._replace(jotted=game.secret.notes)
        yield from (pilot.subject for pilot in game.pilots.values())
        mission = next_number(game.history)  # Stored rooms used an enemy's id again in each.
        for enemy in game.enemies.values():
            yield unit_subject(f"{enemy.id}.{mission}", enemy.name, unit=enemy.id, secret=True)

    def alias(self, game: Squad, seat: str) -> str:
        """The name of the seat's pilot. A dead one's would suggest that play waits for them."""
        living = (pilot for pilot in game.pilots.values() if pilot.status != "dead")
        own = sorted(living, key=lambda pilot: not pilot.active)
        return next((pilot.name for pilot in own if pilot.seat == seat), "")

    def when(self, game: Squad) -> str:
        return f"Round {game.round}" if game.round else game.phase.title()
