"""The games that a relay can run, by their names on the wire."""

from blackbox.engine.registry import Registry
from blackbox.engine.rules import AnyRules

GAMES: Registry[AnyRules] = Registry(
    {
        "blackbox": "blackbox.games.blackbox:Blackbox",
        "mecha-borg": "blackbox.games.mecha_borg.rules:MechaBorg",
        "mecha-borg-clock": "blackbox.games.mecha_borg.clock_alone:ClockAlone",
        "skirmish": "blackbox.games.skirmish.rules:Skirmish",
        "breach": "blackbox.games.breach.rules:Breach",
    }
)
