"""Whole encounters and downtimes, played by the table's bot."""

import random

from blackbox.engine.refusal import Refusal
from blackbox.games.breach.rules import Breach
from tests.tables import Bot, PlayedTable

LONGEST_ENCOUNTER = 3000
ROUNDS = 6
"""After these the GM calls it, as bots may hide behind Heavy cover for ever."""

_RARE = ("dismiss", "end", "browse", "reinforce", "make", "terms")
_KEEN = {"overlay": 3.0, "funnels": 3.0, "advance": 0.3, "award": 0.3, "mend": 0.1}


class ExileBot(Bot):
    def weight(self, offer):
        name = offer.id.rpartition(".")[2]
        if offer.place == "menu":
            return 0.001 if name in _RARE else 0.005
        return _KEEN.get(name) or super().weight(offer)

    def _take(self, offer, seat):
        """A form can be filled in with an illegal attack or move, which must change nothing."""
        before = self.table.state
        try:
            super()._take(offer, seat)
        except Refusal as refusal:
            assert refusal.code in ("barred", "bad_file") and self.table.state is before
            self.counts["refusals"] += 1

    def fill(self, field):
        """Leans towards what is legal, so that most attacks are made."""
        if field.name == "target" and field.kind == "picks":
            return [self.rng.choice(field.options).id for _ in range(self.rng.choice((1, 1, 2)))]
        if field.kind == "text" and field.default is None:
            return f"{self.rng.choice('ABCDEF')}{self.rng.randint(1, 6)}"  # A square of the map.
        if field.name.startswith("count."):
            return int(self.rng.random() < 0.3)
        if field.name in ("sight", "cover") and self.rng.random() < 0.7:
            return field.default
        return super().fill(field)


def new_bot(seed, meddling=0.1, most=4):
    """One campaign in four starts with half of the starter's numbers blank."""
    rng = random.Random(seed)
    table = PlayedTable(Breach(), "player-1", "player-2", "watcher-1", rng=rng).act("starter")
    if seed % 4 == 3:
        with table.rigged() as s:
            for shelf in ("weapons", "abilities", "payloads", "enemies", "pools", "steps"):
                for entry in s.content.shelf(shelf).values():
                    for name in ("damage", "range", "heat", "cost", "dc", "max_hp", "maximum"):
                        if hasattr(entry, name) and rng.random() < 0.5:
                            setattr(entry, name, None)
    names = rng.sample(list(table.game.content.characters), rng.randint(2, most))
    for name, seat in zip(names, ("player-1", "player-2", "gm", "gm"), strict=False):
        table.act("pick_up", by=seat, character=name)
    return ExileBot(table, seed, meddling)


def _finish(bot, offer=None, **values):
    """Answers what is open, then takes that offer and answers what it asks."""
    table = bot.table
    while table.question:
        table.answer(bot.fill(table.question.field))
    if table.state.game["secret"]["shelf"]:
        table.act("close")
    if offer:
        table.act(offer, **values)
        _finish(bot)


def fight(bot, rounds=ROUNDS):
    """One encounter, and the downtime after it. Gives how it ended."""
    table, rng = bot.table, bot.rng
    _finish(bot)
    while sum(unit.active for unit in table.game.party) < 2:
        if fallen := [unit for unit in table.game.party if not unit.active]:
            _finish(bot, f"{fallen[0].id}.edit", status="active")
        else:
            _finish(bot, "make", name=f"Recruit {table.game.recruited}")
    _finish(bot, "mend")
    for unit in table.game.party:
        if unit.active and unit.suit and rng.random() < 0.5:  # Overlays are where the rules tangle.
            with table.rigged() as s:
                s.units[unit.id].numbers.suit.hp, s.units[unit.id].pool = 20, 3
    in_suits = rng.random() < 0.7
    kinds = ["trooper", "inspector", *["picket", "picket", "bailiff"] * in_suits]
    kinds = [kind for kind in kinds if kind in table.game.content.enemies]
    counts = {f"count.{kind}": 1 for kind in rng.sample(kinds, min(rng.randint(1, 2), len(kinds)))}
    _finish(bot, "start", scale="suits" if in_suits else "foot", **counts)
    ending = _play(bot, "encounter", rounds)
    if table.game.phase == "hideout":
        _finish(bot, "downtime")
    _play(bot, "downtime", rounds)
    return ending


def _play(bot, phase, rounds):
    table, sides = bot.table, set()
    for _ in range(LONGEST_ENCOUNTER):
        if not table.question:
            s = table.game
            _check(s)
            if s.phase != phase:
                return "broken off" if len(sides) == 2 else "one side fell"
            if s.round > rounds:
                _finish(bot, "end")
                return "called on time"
            sides = {unit.foe for unit in s.fighters}
        bot.step()
        assert "rules were updated" not in table.state.gm_feed.lines[-1].text
    raise AssertionError(f"the {phase} never ended")


def _check(s):
    for unit in s.units.values():
        numbers = unit.numbers
        assert min(numbers.person.hp, numbers.suit.hp, numbers.heat, unit.pool, unit.ep) >= 0
        assert all(0 <= value <= 10 for value in numbers.attributes.values())
        assert not unit.active or unit.body.hp
        assert not unit.overlay or (unit.active and unit.in_suit)
    assert not s.fighters or s.units[s.turn.unit].active
