"""The games that a relay can run, by their names on the wire."""

from blackbox.engine.registry import Registry
from blackbox.engine.rules import AnyRules

GAMES: Registry[AnyRules] = Registry(
    {
        "blackbox": "blackbox.games.cockpit:Blackbox",
    }
)
