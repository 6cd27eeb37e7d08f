"""The whole game, as the table sees it."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec

from blackbox.engine.refusal import Common, Refusal
from blackbox.engine.table.actions import Action, Viewer, action
from blackbox.engine.table.campaign.notes import Subject
from blackbox.engine.table.map import Survey, Surveyed
from blackbox.engine.table.map_rules import MapRules
from blackbox.engine.table.seating import Seating
from blackbox.engine.table.view import Board
from blackbox.games.breach import reputation
from blackbox.games.breach.board import board
from blackbox.games.breach.combat import encounter, pointing, turns
from blackbox.games.breach.combat.abilities import regain
from blackbox.games.breach.content import Content, bare
from blackbox.games.breach.gm import campaign_file, controls, editors
from blackbox.games.breach.map import editing, placing
from blackbox.games.breach.party import downtime, roster
from blackbox.games.breach.shelves import content_file, screen
from blackbox.games.breach.shelves.editing import content_actions, shelves
from blackbox.games.breach.state import Campaign, CampaignTable, Screen, Unit
from blackbox.games.breach.tables import CREDIT, TITLE
from blackbox.games.breach.units import harm
from blackbox.games.breach.units.stats import stat_tests


class Breach(MapRules[Campaign]):
    name = "breach"
    title = TITLE
    credit = CREDIT
    premise = "Exiles hide in a colony's slums, and fight their hunters on foot and in suits."
    content_warnings = (
        "gun and mecha violence, sudden and gory death, persecution, poverty, internal bleeding, "
        "paralysis, lasting mental harm"
    )
    seating = Seating({f"player-{number}": f"Player {number}" for number in range(1, 7)})
    state_type = Campaign
    counters = ("recruited",)

    def start(self, options: Mapping[str, Any]) -> Campaign:
        game = Campaign(secret=Screen(bare()))
        if "scenario" in options:
            try:
                game.secret.content = msgspec.convert(options["scenario"], Content)
                content_file.check(game.content)
            except ValueError as error:
                raise Refusal(Common.MALFORMED, cause=error) from error
            game.phase = "hideout"
        reputation.start_tracks(game)
        screen.publish(game)
        return game

    def read_scenario(self, path: Path) -> Content:
        return content_file.read_path(path)

    def actions(self, game: Campaign, viewer: Viewer) -> Iterator[Action]:
        if game.secret.shelf and viewer.gm:
            yield from shelves.actions(game)
            return
        if game.phase != "new":
            yield from controls.pace(game) if viewer.gm else ()
            yield from editing.touching_up(game) if viewer.gm else ()
            for unit in game.units.values():
                if viewer.runs(unit.seat) and unit.active:
                    yield from _playing(game, unit, viewer.gm)
            yield from roster.recruiting(game, viewer)
            yield from _adjusting(game, viewer)
        if viewer.gm:
            yield from content_actions(game)
            yield from [campaign_file.loading(game)] if game.phase != "encounter" else ()

    def board(self, game: Campaign, viewer: Viewer) -> Board:
        usual = board(game, viewer)
        return shelves.board(game, usual) if game.secret.shelf else usual

    def survey(self, game: Campaign, viewer: Viewer, question: Survey) -> Surveyed:
        return pointing.survey(game, viewer, question)

    def picture(self, game: Campaign) -> str | None:
        return game.current_grid.picture if game.current_grid else None

    def settle(self, table: CampaignTable) -> None:
        """Repeats until nothing happens, since the GM may edit during any question here."""
        while True:
            said = len(table.said)
            placing.settle(table.state)
            harm.settle(table)
            encounter.settle(table)
            reputation.settle(table)
            if len(table.said) == said:
                return screen.publish(table.state)

    def subjects(self, game: Campaign) -> Iterator[Subject]:
        yield from (game.table_notes, game.secret_notes)
        yield from (unit.subject for unit in game.units.values())

    def alias(self, game: Campaign, seat: str) -> str:
        living = (unit for unit in game.party[::-1] if unit.status != "dead")
        return next((unit.name for unit in living if unit.seat == seat), "")

    def when(self, game: Campaign) -> str:
        if game.round:
            return f"Encounter {game.encounters}, round {game.round}"
        return "Downtime" if game.phase == "downtime" else "In hiding"


def _playing(game: Campaign, unit: Unit, gm: bool) -> Iterator[Action]:
    if unit.id in game.order:
        yield from turns.unit_actions(game, unit, gm)
    elif game.phase != "encounter":
        if game.phase == "downtime" and not unit.picked:
            yield from downtime.downtime_actions(game, unit)
        yield from downtime.advancement(game, unit)
    if unit.archetype:
        yield action("regain", f"+1 {unit.pool_name}", regain, of=unit, place="menu")
        yield from stat_tests(game, unit)


def _adjusting(game: Campaign, viewer: Viewer) -> Iterator[Action]:
    for unit in game.units.values():
        if unit.id in game.order and unit.active and viewer.playing:
            if not game.grid:
                yield editors.cover_editor(unit)
            elif viewer.gm:
                yield editing.cover_ruling(game.grid, unit)
        if unit.archetype and viewer.runs(unit.seat):
            yield from editors.own_editors(game, unit)
        if unit.seat == viewer.seat and unit.active:
            yield editors.marking(game, unit)
        if viewer.gm:
            yield from editors.unit_editors(game, viewer, unit)
            yield from controls.on_unit(game, unit) if unit.active else ()
            yield from roster.outfitting(game, unit) if unit.archetype else ()
    if viewer.gm:
        yield from editors.campaign_editors(game)
        yield from controls.calls(game)
        yield from editing.laying(game)
