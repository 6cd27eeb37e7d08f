"""All that a seat may do, in the order that it is shown."""

from collections.abc import Iterator

from blackbox.engine.table.actions import Action, Viewer
from blackbox.games.mecha_borg.checks.stats import stat_tests
from blackbox.games.mecha_borg.mission.gm import gm_actions
from blackbox.games.mecha_borg.mission.turns import unit_actions
from blackbox.games.mecha_borg.points import ListPoint
from blackbox.games.mecha_borg.shelves.editing import content_actions
from blackbox.games.mecha_borg.squad import hangar
from blackbox.games.mecha_borg.squad.editors import editors
from blackbox.games.mecha_borg.state import Squad


@ListPoint
def offers(game: Squad, viewer: Viewer) -> Iterator[Action]:
    if game.phase == "mission":
        yield from gm_actions(game) if viewer.gm else ()
        yield from hangar.bringing_in(game, viewer) if viewer.gm else ()
        yield from unit_actions(game, viewer)
    elif game.phase == "debrief":
        yield from hangar.debrief_actions(game) if viewer.gm else ()
    else:
        yield from hangar.hangar_actions(game, viewer)
    yield from stat_tests(game, viewer)
    yield from hangar.claims(game, viewer)
    yield from editors(game, viewer)
    yield from content_actions(game) if viewer.gm else ()
