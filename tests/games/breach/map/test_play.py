"""The map's facts, as the rules use them, and the GM's ways to overrule each."""

import pytest

from tests.games.breach.bots import ExileBot, fight, new_bot
from tests.games.breach.hellas import (
    AVA,
    ELI,
    FOE,
    NOA,
    OTHER,
    VAL,
    add,
    datalink,
    hideout,
    hp,
    limiter,
    rig,
    scramble,
)
from tests.games.breach.map.plaza import plaza, reached, square, surveyed

HIT = "d20=9 d10=1 d10=1"
"""Ava's 9 + 6 just meets Defense 15."""


def targets(table, offer="c1.attack.rifle"):
    return {each.id: each.note for each in table.offers("player-1")[offer].fields[0].options}


def test_a_move_takes_the_shortest_way_and_can_be_split():
    table = plaza(heavy="C1:C2")
    assert reached(table)["D2"].note == "4 squares"
    table.act("c1.move", by="player-1", square="d2")
    assert "Ava moves 4 squares (200 feet) to D2" in table.told("player-2")
    assert {band.note for band in reached(table).values()} == {"1 square", "2 squares"}


@pytest.mark.parametrize(
    ("to", "why"),
    [
        ("J2", "Ava cannot reach J2 in 6 squares."),
        ("C1", "C1 is Heavy cover."),
        ("H2", "Suit 1 stands on H2."),
        ("AE1", "Name a square from A1 to AD12."),
        ("A0", "Name a square from A1 to AD12."),
        ("left", "Name a square from A1 to AD12."),
    ],
)
def test_a_bad_move_is_refused_with_its_cause(to, why):
    table = plaza(heavy="C1")
    with table.refuses("barred") as caught:
        table.act("c1.move", by="player-1", square=to)
    assert caught.value.message == why


def test_allies_can_be_passed_and_enemies_only_by_ghost_movement():
    corridor = "A1:J1 A3:J3"
    assert set(reached(plaza(heavy=corridor, c2="C2", n5="E2"))) == {"A2", "D2"}
    ghostly = reached(plaza(limiter(), heavy=corridor, n5="E2"))
    assert set(ghostly) == {"A2", "C2", "D2", "F2", "G2", "H2"}
    assert "E2" in reached(plaza(rig(scramble(), FOE, status="wrecked"), corridor, n5="E2"))


def test_an_overclocked_move_goes_further_and_warns_of_hemorrhage():
    table = plaza(limiter(), n5="H8")
    [aim] = (each for each in table.view("player-1").board.map.aims if "overclock" in each.offer)
    assert [band.risky for band in aim.reach] == [False] * 6 + [True] * 2
    table.act("c1.overclock_move", "d20=20 d20=20", by="player-1", square="J2")
    assert square(table, AVA) == "J2" and "Hemorrhage" in table.told()


def test_only_targets_in_range_and_sight_are_offered():
    assert targets(plaza()) == {FOE: "6 squares"}
    assert targets(plaza(light="G2", n6="N2")) == {
        FOE: "6 squares, Light cover",
        OTHER: "12 squares",
    }
    table = plaza(heavy="E2", n6="O9")
    assert table.offers("player-1")["c1.attack.rifle"].barred.startswith("Nobody is in sight")
    unarmed = plaza(
        add(scramble(), "weapons.lance.range = 1\nweapons.shell.area = false"), "E2:E12"
    )
    assert [id for id, each in unarmed.offers("player-1").items() if each.place == "first"] == [
        "c1.move"
    ]
    assert targets(table, "c1.attack.lance")[FOE] == "6 squares, Heavy cover"
    for target, why in ((FOE, "behind Heavy cover"), (OTHER, "13 squares is beyond the range")):
        with table.refuses("barred") as caught:
            table.act("c1.attack", by="player-1", weapon="rifle", target=target)
        assert why in caught.value.message


def test_light_cover_is_two_more_defense_from_that_side_only():
    assert hp(plaza(light="I2").act("c1.attack.rifle", HIT, target=FOE), FOE) == 54
    assert hp(plaza(light="G2").act("c1.attack.rifle", "d20=10", target=FOE), FOE) == 60


def test_an_area_catches_friend_and_foe_but_not_through_heavy_cover():
    table = plaza(add(scramble(), "weapons.shell.range = 8"), "H4", c2="G3", n6="I4", n7="J3")
    found = surveyed(table, "c1.attack.shell", "H2")
    assert (found.text, found.units, len(found.squares)) == ("Catches Noa, Suit 1", (NOA, FOE), 9)
    assert OTHER not in surveyed(table, "c1.attack.shell", "H3").units
    assert surveyed(table, "c1.attack.shell", "D2").text == "Nobody in sight is in that area"
    assert surveyed(table, "c1.attack.shell", "K3").text == "9 squares is beyond the range of 8"
    table.act("c1.attack.shell", "d20=19 d10=5", by="player-1", square="H3")
    assert [hp(table, id) for id in (NOA, FOE, OTHER)] == [55, 55, 60]


def test_the_gm_overrules_range_cover_and_area_and_a_player_cannot():
    table = plaza(heavy="E2")
    for values in ({"cover": "none"}, {"distance": 1}, {"target": [FOE, OTHER]}):
        with table.refuses("bad_value"):
            table.act("c1.attack", by="player-1", **values)
    assert "n5.cover" not in table.offers("player-1")
    table.act("c1.attack", HIT, target=[OTHER], distance=3, cover="none")
    assert hp(table, OTHER) == 54
    assert targets(table.undo().act("n5.cover", cover="light"))[FOE] == "6 squares, Light cover"
    assert not targets(table.act("map.place", unit=FOE, square="I2"))


def test_the_gm_puts_a_unit_anywhere_at_no_cost():
    table = plaza().act("map.place", unit=AVA, square="Z9")
    assert (square(table, AVA), table.game.turn.squares) == ("Z9", 0)
    with table.refuses("not_offered"):
        table.act("map.place", by="player-1", unit=AVA, square="B2")
    with table.refuses("barred"):
        table.act("map.place", unit=AVA, square="H2")


def test_a_dive_ends_on_the_nearest_square_out_of_sight():
    table = plaza(scramble(FOE, on_foot=[AVA]), heavy="C4")
    table.act("n5.attack.rifle", "d20=19", target=AVA)
    assert table.question.text == "Ava is hit on foot. Dive to B4?"
    assert square(table.answer("dive", "d20=19"), AVA) == "B4"


def test_with_no_cover_in_reach_a_dive_needs_the_gm():
    table = plaza(scramble(FOE, on_foot=[AVA])).act("n5.attack.rifle", "d20=19", target=AVA)
    assert list(table.waits_for()) == ["gm"]
    table.answer("yes").answer("dive", "d20=19", by="player-1")
    assert table.game.grid.rulings == {AVA: "heavy"}


def test_a_vanguards_gift_is_a_move_on_the_map():
    table = plaza(rig(scramble(), VAL, pool=1)).act("c4.give_movement", target=NOA)
    assert max(band.note for band in reached(table, "player-2").values()) == "3 squares"
    assert not table.view("player-1").board.map.aims
    with table.refuses("barred"):
        table.answer("A6", by="player-2")
    assert square(table.answer("A7", by="player-2"), NOA) == "A7"
    assert not table.view("player-2").board.map.aims


def test_linked_suits_pool_their_sight():
    assert not targets(plaza(rig(datalink(AVA), turn=AVA), heavy="E1:E12"))
    assert FOE in targets(plaza(rig(datalink(AVA), turn=AVA), heavy="E1:E12", c3="H9"))


def test_sensor_ghosting_reaches_twenty_squares():
    table = plaza(rig(datalink(), ELI, seat="player-1"), n5="V10", n6="W10")
    table.act("c3.ghost", "d20=1", by="player-1")
    assert [unit.id for unit in table.game.fighters if unit.conditions] == [FOE]


def test_a_map_is_prepared_in_secret_and_kept_for_the_next_encounter():
    table = hideout().act("map.lay").act("map.paint", squares="b2 - c3, f7")
    table.act("map.place", unit=AVA, square="A1")
    assert table.view().board.map.ground[1].startswith(".##.")
    assert table.view("player-1").board.map is None and "map" not in table.told("player-1")
    table.act("start", "d20=9 d20=1", who=[AVA], **{"count.suit": 1})
    tokens = table.view("player-1").board.map.tokens
    assert [(each.mark, each.square) for each in tokens] == [("Av", "A1"), ("S1", "O8")]
    assert table.act("end").view("player-1").board.map is None
    assert table.view().board.map.ground[6][5] == "#"
    assert table.act("start", "d20=9", who=[AVA], on_map=False).view().board.map is None


def test_a_smaller_map_keeps_what_fits_and_finds_room_for_everybody():
    table = plaza(heavy="A1 AD1").act("map.lay", columns=6, rows=6)
    shown = table.view().board.map
    assert shown.ground == ("#.....", *["......"] * 5)
    assert len({each.square for each in shown.tokens}) == 7 and square(table, AVA) == "B2"
    with table.refuses("bad_value"):
        table.act("map.lay", columns=61)


def test_an_unrevealed_enemy_appears_where_it_lurked_or_beside_it():
    table = plaza().act("reinforce", hidden=True, **{"count.guard": 2})
    table.act("map.place", unit="hidden.guard.1", square="D2")
    table.act("map.place", unit="hidden.guard.2", square="Z1")
    table.act("c1.move", by="player-1", square="D2")
    assert square(table.act("reveal_one", "d20=2", whom="hidden.guard.2"), "n8") == "Z1"
    assert square(table.act("reveal.guard", "d20=1"), "n9") == "D1"


class MapBot(ExileBot):
    def weight(self, offer):
        return 20 if offer.id.endswith(".move") else super().weight(offer)

    def fill(self, field):
        if field.name not in ("square", "squares") or field.kind != "text":
            return super().fill(field)
        if self.table.question:
            return field.default or "A1"
        return f"{self.rng.choice('ABCDEFGHIJ')}{self.rng.randint(1, 8)}"


@pytest.mark.parametrize("seed", (0, 2))
def test_bots_play_on_a_map_through_edits_undos_and_restarts(seed):
    table = new_bot(seed).table.act("map.lay", columns=10, rows=8)
    table.act("map.paint", squares="E1:E3").act("map.paint", ground="+", squares="F6:G6")
    fight(MapBot(table, seed), rounds=3)
    assert any("feet) to " in getattr(entry.event, "text", "") for entry in table.match.log)
