"""Whole battles, played by the table's bot."""

import random
from pathlib import Path

from blackbox.engine.refusal import Refusal
from blackbox.games.skirmish.rules import Skirmish
from blackbox.games.skirmish.scenario import unfit_to_lead
from blackbox.games.skirmish.tables import PROFILES, SIDES
from tests.tables import Bot, PlayedTable

EXAMPLE = Path(__file__).parents[3] / "docs/examples/proving-ground.toml"
LONGEST_BATTLE = 3000


class Commander(Bot):
    def weight(self, offer):
        return 0.001 if offer.id == "call_it" else super().weight(offer)

    def _edit(self, seat):
        """A random edit may well be illegal, and must then change nothing."""
        before = self.table.state
        try:
            super()._edit(seat)
        except Refusal as refusal:
            assert refusal.code == "not_allowed"
            assert self.table.state is before
            self.counts["refused edits"] += 1

    def answer_all(self):
        while self.table.question:
            self.table.answer(self.fill(self.table.question.field))


def new_bot(seed, meddling=0.05):
    """At one computer or two, in Falling Star or in the example with a few more units."""
    rng = random.Random(seed)
    table = PlayedTable(Skirmish(), *rng.choice([(), ("zeon", "watcher-1")]), rng=rng)
    if seed % 2:
        table.act("load", file=EXAMPLE.read_text("utf-8"))
        table.act("costs", federation=0, zeon=0)
        for _ in range(rng.randint(0, 2)):
            table.act("add_zone")
        for side in rng.choices(list(SIDES), k=rng.randint(0, 3)):
            recruit(table, side, rng.choice(list(PROFILES)))
    table.act("terms", igloo=rng.random() < 0.5, campaign=rng.random() < 0.5)
    return Commander(table, seed, meddling)


def recruit(table, side, profile):
    table.act(f"recruit.{side}", by=side if side in table.present else None, profile=profile)


def fight(bot):
    """One battle, from the muster back to it. Gives the state at the report."""
    table = bot.table
    for side in SIDES:
        if not table.game.roster(side):
            recruit(table, side, f"{side}_grunt")
    # A leader whom an edit made Cannon Fodder comes back with too little NERVE.
    for unit in filter(unfit_to_lead, table.game.units.values()):
        table.act(f"{unit.id}.edit", leader=False)
    table.act("begin")
    for _ in range(LONGEST_BATTLE):
        if table.state.game["phase"] == "report":
            bot.answer_all()
            ending = table.game
            table.act("regroup")
            return ending
        bot.step()
        assert "rules were updated" not in table.state.feed.lines[-1].text
    raise AssertionError("the battle never ended")
