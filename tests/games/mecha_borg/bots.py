"""Whole missions, played by the table's bot."""

import random

from blackbox.games.mecha_borg.rules import MechaBorg
from blackbox.games.mecha_borg.tables import MISSIONS
from tests.tables import Bot, PlayedTable

LONGEST_MISSION = 3000
SWITCHES = MechaBorg.state_type.house_rules.switches


class SquadBot(Bot):
    def weight(self, offer):
        """Catastrophes are rare by the dice, and are where the rules tangle."""
        return 0.05 if offer.id.endswith(".catastrophe") else super().weight(offer)


def new_bot(seed, meddling=0.1):
    rng = random.Random(seed)
    table = PlayedTable(MechaBorg(), "pilot-1", "pilot-2", "watcher-1", rng=rng)
    table.act("switches", **{switch: rng.random() < 0.5 for switch in SWITCHES})
    table.act("roll_pilot", by="pilot-1").act("roll_pilot", by="pilot-2")
    for _ in range(rng.randint(0, 4)):
        table.act("roll_pilot")
    return SquadBot(table, seed, meddling)


def fly(bot, number, watch=lambda table: None):
    """One mission, from the hangar back to it. Gives the state at the debrief."""
    table, rng = bot.table, bot.rng

    def act(offer, **values):
        table.act(offer, **values)
        while table.question:
            table.answer(bot.fill(table.question.field))

    while table.question:
        table.answer(bot.fill(table.question.field))
    while len(table.game.pilots) < 2:
        act("roll_pilot")
    enemies = {"grunt": rng.randint(0, 3), "elite": rng.randint(0, 1), "behemoth": number % 5 // 4}
    kind = list(MISSIONS)[number % len(MISSIONS)]
    act("plan", kind=kind, complication="roll", hold=rng.randint(1, 4), **enemies)
    act("brief")
    act("launch")
    debrief = None
    for _ in range(LONGEST_MISSION):
        bot.step()
        watch(table)
        assert 0 <= table.state.game["clock"] <= 20
        assert table.state.game["cohesion"] >= 0
        assert "rules were updated" not in table.state.gm_feed.lines[-1].text
        if table.state.game["phase"] == "debrief":
            debrief = table.state.game
        elif table.state.game["phase"] == "hangar":
            return debrief
    raise AssertionError("the mission never ended")
