"""When a mission is over (MB-27). It is asked after each effect, so that nothing follows an end."""

from typing import NamedTuple

from blackbox.games.mecha_borg.clock import END
from blackbox.games.mecha_borg.state import Squad, SquadTable


class Ending(NamedTuple):
    told: str
    doom: bool = False


def enemies_due(game: Squad) -> bool:
    return any(game.secret.plan.reserve.values()) or bool(game.secret.plan.pings)


def enemies_beaten(game: Squad) -> bool:
    return bool(game.enemies) and not game.foes and not enemies_due(game)


def ending(game: Squad) -> Ending | None:
    if game.phase != "mission":
        return None
    interdiction = game.mission.kind == "interdiction"
    if game.clock >= END:
        return Ending("The sky falls", doom=True)
    if game.mission.blown:
        return Ending("The charges blow, and take the sector with them", doom=True)
    if not game.squad:
        return Ending("No pilot is left in the field")
    if interdiction and any(enemy.zone == "extract" for enemy in game.foes):
        return Ending("An enemy has broken through")
    if interdiction and enemies_beaten(game):
        return Ending("The last enemy is down")
    return None


def stop_if_over(table: SquadTable) -> None:
    """Drops whatever is still unresolved. `missions.settle` then tells the end."""
    if ending(table.state):
        table.abandon()
