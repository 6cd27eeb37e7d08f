"""The whole game, as the table sees it."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from blackbox.engine.refusal import Common, Refusal
from blackbox.engine.table.actions import Action, Viewer, action
from blackbox.engine.table.rules import TableRules
from blackbox.engine.table.seating import Seating
from blackbox.engine.table.view import Board
from blackbox.games.breach import (
    content_file,
    downtime,
    editors,
    encounter,
    gm,
    harm,
    library,
    reputation,
    roster,
    screen,
    turns,
)
from blackbox.games.breach.abilities import regain
from blackbox.games.breach.board import board
from blackbox.games.breach.content import Content, bare
from blackbox.games.breach.state import Campaign, Screen, T, Unit
from blackbox.games.breach.tables import CREDIT, TITLE


class Breach(TableRules[Campaign]):
    name = "breach"
    title = TITLE
    credit = CREDIT
    seating = Seating({f"player-{n}": f"Player {n}" for n in range(1, 7)})
    state_type = Campaign

    def start(self, options: Mapping[str, Any]) -> Campaign:
        s = Campaign(secret=Screen(bare()))
        if "scenario" in options:
            try:
                s.secret.content = msgspec.convert(options["scenario"], Content)
                content_file.check(s.content)
            except ValueError as error:
                raise Refusal(Common.MALFORMED, cause=error) from error
            s.phase = "hideout"
        reputation.start_tracks(s)
        screen.publish(s)
        return s

    def read_scenario(self, path: Path) -> Content:
        return content_file.read_path(path)

    def actions(self, game: Campaign, viewer: Viewer) -> Iterator[Action]:
        if game.secret.shelf and viewer.gm:
            yield from library.shelf_actions(game)
            return
        if game.phase != "new":
            yield from gm.pace(game) if viewer.gm else ()
            for unit in game.units.values():
                yield from _playing(game, unit) if viewer.runs(unit.seat) and unit.active else ()
            yield from roster.recruiting(game, viewer)
            yield from _adjusting(game, viewer)
        if viewer.gm:
            yield from library.loading(game)

    def board(self, game: Campaign, viewer: Viewer) -> Board:
        usual = board(game, viewer)
        return library.shelf_board(game, usual) if game.secret.shelf else usual

    def settle(self, table: T) -> None:
        """A question in one part lets the GM edit, which can leave another part owing again."""
        while True:
            said = len(table.said)
            harm.settle(table)
            encounter.settle(table)
            reputation.settle(table)
            if len(table.said) == said:
                return screen.publish(table.state)

    def alias(self, game: Campaign, seat: str) -> str:
        return next((unit.name for unit in game.party[::-1] if unit.seat == seat), "")

    def when(self, game: Campaign) -> str:
        if game.round:
            return f"Encounter {game.encounters}, round {game.round}"
        return "Downtime" if game.phase == "downtime" else "In hiding"


def _playing(s: Campaign, unit: Unit) -> Iterator[Action]:
    if unit.id in s.order:
        yield from turns.unit_actions(s, unit)
    elif s.phase != "encounter":
        if s.phase == "downtime" and not unit.picked:
            yield from downtime.downtime_actions(s, unit)
        yield from downtime.advancement(s, unit)
    if unit.archetype:
        run = partial(regain, unit=unit)
        yield action("regain", f"+1 {unit.pool_name}", run, unit=unit.id, place="menu")


def _adjusting(s: Campaign, viewer: Viewer) -> Iterator[Action]:
    for unit in s.units.values():
        if unit.id in s.order and unit.active and viewer.playing:
            yield editors.cover_editor(unit)
        if unit.archetype and viewer.runs(unit.seat):
            yield from editors.own_editors(s, unit)
        if viewer.gm:
            yield from editors.unit_editors(s, viewer, unit)
            yield from gm.on_unit(s, unit) if unit.active else ()
            yield from roster.outfitting(s, unit) if unit.archetype else ()
    if viewer.gm:
        yield from editors.campaign_editors(s)
        yield from gm.calls(s)
