"""All that a seat may do, in the order that it is shown."""

from collections.abc import Iterator

from blackbox.engine.table.actions import Action, Viewer
from blackbox.games.mecha_borg.editors import editors
from blackbox.games.mecha_borg.gm import gm_actions
from blackbox.games.mecha_borg.hangar import claims, debrief_actions, hangar_actions
from blackbox.games.mecha_borg.points import Listing
from blackbox.games.mecha_borg.state import Squad
from blackbox.games.mecha_borg.turns import unit_actions


@Listing
def offers(s: Squad, viewer: Viewer) -> Iterator[Action]:
    if s.phase == "mission":
        yield from gm_actions(s) if viewer.gm else ()
        yield from unit_actions(s, viewer)
    elif s.phase == "debrief":
        yield from debrief_actions(s) if viewer.gm else ()
    else:
        yield from hangar_actions(s, viewer)
    yield from claims(s, viewer)
    yield from editors(s, viewer)
