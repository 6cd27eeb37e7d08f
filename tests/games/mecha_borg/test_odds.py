"""The exact probabilities of both rule sets, by every roll of the dice through the real rules."""

from collections import Counter
from fractions import Fraction as F
from itertools import product

import pytest

from blackbox.games.mecha_borg.tables import HEAVY
from tests.games.mecha_borg.field import (
    CONSCRIPT,
    WRECK,
    hangar,
    hp,
    in_combat,
    launched,
    odds,
    rig,
)
from tests.tables import mean

HEAVIER = ("exploding", "flat_armour", "minimum_damage")


def test_p1_p3_a_plain_test():
    test = {"who": [CONSCRIPT], "stat": "PRE"}
    assert in_combat().chances("test", lambda s: s.clock, **test)[3] == F(1, 2)
    assert rig(in_combat(), cohesion=0).chances("test", lambda s: s.clock, **test)[3] == F(3, 10)


def test_p2_p6_advantage_disadvantage_and_catastrophes():
    test = {"who": [CONSCRIPT], "stat": "PRE"}
    assert in_combat().chances("test", lambda s: s.clock, dice="advantage", **test)[3] == F(3, 4)
    # After two dice the catastrophe is row 20, which adds five ticks and nothing else.
    clocks = in_combat().chances("test", lambda s: s.clock, 2, dice="disadvantage", **test)
    assert (clocks[3] + clocks[8], clocks[8] + clocks[9]) == (F(1, 4), F(1, 20))


def test_p4_a_hotshots_defence():
    table = in_combat(turn="enemies")
    assert table.chances("grunt-1.attack.machinegun", lambda s: s.clock, 1, target="p2")[3] == F(
        9, 20
    )


def test_p5_a_move_under_fire():
    zones = in_combat().chances("p1.move", lambda s: s.pilots[CONSCRIPT].zone, 2, zone="extract")
    assert zones["extract"] == F(81, 400)


def test_p7_naturals_at_disadvantage():
    def natural(s):
        jammed = any(each.kind == "jammed" for each in s.pilots[CONSCRIPT].conditions)
        return 1 if jammed else 20 if s.enemies["behemoth-1"].armour < HEAVY else None

    table = rig(in_combat(), CONSCRIPT, has="compromised")
    kept = table.chances("p1.attack.machinegun", natural, 2, target="behemoth-1")
    assert (kept[1], kept[20]) == (F(39, 400), F(1, 400))


def test_p8_the_mean_ticks_of_a_catastrophe():
    assert mean(launched().chances("p1.catastrophe", lambda s: s.clock, 1)) == F(41, 20)


def ordinary_hit(table, target="grunt-1"):
    """A Burn hits without a roll, and never critically."""
    rig(rig(table, target, hp=50, max_hp=50), CONSCRIPT, stress=3, crisis="burn")
    return table.chances(
        "p1.attack.machinegun", lambda s: 50 - s.unit(target).vitals.hp, target=target
    )


def test_p9_p10_a_machinegun_hit_on_light_armour():
    damage = ordinary_hit(in_combat())
    assert [damage[n] for n in range(6)] == [F(1, 4), *[F(1, 6)] * 4, F(1, 12)]
    assert mean(damage) == F(25, 12)


@pytest.mark.parametrize(("switches", "chance"), [((), F(9, 40)), (HEAVIER, F(19, 72))])
def test_p11_one_attack_destroys_a_new_grunt(switches, chance):
    def kills(points):
        table = rig(in_combat(*switches), "grunt-1", hp=points)
        return table.chances("p1.attack.machinegun", lambda s: len(s.foes), target="grunt-1")[3]

    new = launched().chances("place", lambda s: s.foes[0].vitals.hp)
    assert sum(weight * kills(points) for points, weight in new.items()) == chance


def test_p12_one_grunt_attack_takes_3_hp():
    table = rig(in_combat(turn="enemies"), CONSCRIPT, hp=3)
    left = table.chances(
        "grunt-1.attack.machinegun", lambda s: s.squad[0].vitals.hp, 3, target="p1"
    )
    assert left[0] == F(59, 240)


def test_p13_the_mean_ticks_of_an_ordinary_round():
    def ticks(table, offer, **values):
        return mean(table.chances(offer, lambda s: s.clock - 3, 1, **values))

    guns = ("p1.attack.machinegun", "p2.attack.fusion_rifle", "p3.attack.autocannon")
    attacks = [ticks(in_combat(), gun, target="elite-1") for gun in (*guns, "p4.attack.machinegun")]
    defence = ticks(in_combat(turn="enemies"), "grunt-1.attack.machinegun", target=WRECK)
    assert ticks(in_combat(), "round") + sum(attacks) + 3 * defence == F(91, 20)


def test_the_odds_on_show_are_those_of_the_dice():
    assert odds(in_combat(), "p1.move") == round(100 * F(81, 400))
    assert odds(in_combat(turn="enemies"), "grunt-1.attack.machinegun") == 55


@pytest.mark.parametrize(
    ("sides", "average", "highest", "chance", "skipped"),
    [
        (2, F(3, 2), 2, F(1, 2), []),
        (3, F(5, 2), 5, F(1, 6), [3]),
        (4, F(23, 8), 6, F(1, 8), [4]),
        (6, F(191, 48), 12, F(1, 48), [6, 10]),
        (8, F(1919, 384), 20, F(1, 384), [8, 14, 18]),
        (10, F(23039, 3840), 30, F(1, 3840), [10, 18, 24, 28]),
        (12, F(322559, 46080), 42, F(1, 46080), [12, 22, 30, 36, 40]),
    ],
)
def test_bs_2_cascades(sides, average, highest, chance, skipped):
    table = rig(in_combat("exploding"), "grunt-1", hp=50, max_hp=50)
    values = {"die": str(sides), "ignores_armour": True}
    totals = table.chances("grunt-1.damage", lambda s: 50 - s.foes[0].vitals.hp, **values)
    assert (mean(totals), max(totals), totals[highest]) == (average, highest, chance)
    assert [total for total in range(1, highest) if total not in totals] == skipped


@pytest.mark.parametrize(
    ("earlier", "death", "out", "unconscious"),
    [
        (0, F(1, 36), F(5, 12), F(11, 36)),
        (1, F(1, 6), F(13, 18), F(7, 36)),
        (2, F(5, 12), F(11, 12), F(1, 12)),
        (3, F(13, 18), 1, 0),
        (4, F(11, 12), 1, 0),
        (5, 1, 1, 0),
    ],
)
def test_bs_9_the_wound_roll(earlier, death, out, unconscious):
    def fate(s):
        kinds = {each.kind for each in s.pilots[WRECK].conditions} & {"out", "unconscious"}
        return "dead" if s.pilots[WRECK].status == "dead" else "".join(kinds)

    table = rig(rig(in_combat("wounds"), cohesion=1), WRECK, hp=0)
    with table.rigged() as s:
        s.pilots[WRECK].record.wound_rolls = earlier
    fates = table.chances("p3.damage", fate, 3, die="2")
    assert (fates["dead"], fates["dead"] + fates["out"]) == (death, out)
    assert fates["unconscious"] == unconscious


def test_bs_3_bs_5_mean_damage():
    assert mean(ordinary_hit(in_combat(*HEAVIER))) == F(151, 48)
    assert mean(ordinary_hit(in_combat(*HEAVIER[1:]), "behemoth-1")) == F(3, 2)


@pytest.mark.parametrize(
    ("max_hp", "chance"), [(5, 1), (7, F(46649, 46656)), (12, F(847, 864)), (20, F(4249, 7776))]
)
def test_bs_15_6d6_beats_max_hp(max_hp, chance):
    """The rule sees only the total, so one roll of each stands for all that make it."""
    rolls = {sum(faces): faces for faces in product(range(1, 7), repeat=6)}
    ways = Counter(map(sum, product(range(1, 7), repeat=6)))
    table, beaten = rig(hangar("advancement"), WRECK, hp=1, max_hp=max_hp), 0
    table.act("p3.edit", episodes=1)
    for total, faces in rolls.items():
        table.rng = Loaded([*faces, 6])
        beaten += ways[total] * (hp(table.act("p3.get_better", gain="hp"), WRECK) == 7)
        table.undo()
    assert F(beaten, 6**6) == chance


class Loaded(list):
    def randint(self, low, high):
        return self.pop(0)


def test_bs_13_the_mean_of_a_long_rest_at_toughness_minus_2():
    table = rig(hangar("healing"), WRECK, hp=1, TOU=-2)
    gains = []
    for face in range(1, 7):
        gains.append(hp(table.act("p3.long_rest").answer("yes", f"d6={face}"), WRECK) - 1)
        table.undo()
    assert (F(sum(gains), 6), gains[0]) == (2, 1)
