"""Edits that undo a fall, or that come while a question is open."""

import pytest

from blackbox.games.breach.rules import Breach
from tests.games.breach.hellas import AVA, FOE, add, hideout, hp, rig, score, scramble, shoot, unit
from tests.tables import PlayedTable


def test_tb_1_a_wreck_that_is_made_active_has_1_hp():
    table = scramble().act("n5.damage", amount=60).act("n5.edit", status="active")
    assert (unit(table, FOE).status, hp(table, FOE)) == ("active", 1)


@pytest.mark.parametrize("ep", [0, 1])
@pytest.mark.parametrize(("edit", "status"), [({"hp": 5}, "active"), ({"status": "dead"}, "dead")])
def test_tb_17_an_edit_settles_a_fatal_wound(ep, edit, status):
    table = rig(hideout(), AVA, ep=ep).act("c1.damage", amount=99).act("c1.edit", **edit)
    assert (table.question, unit(table, AVA).status, unit(table, AVA).ep) == (None, status, ep)


def test_an_answer_never_brings_back_somebody_whom_an_edit_killed():
    wrecked = scramble().act("c1.damage", amount=60)
    called = shoot(scramble(), "", FOE, AVA, called=True).answer("Arm", "d20=19 d10=1 d10=1")
    for table in (wrecked, called):
        table.act("c1.edit", status="dead")
        assert (table.question, unit(table, AVA).status) == (None, "dead")
        assert "climbs out" not in table.told()


def test_tb_9_a_step_that_an_edit_has_overtaken_is_not_bought():
    table = rig(hideout(), AVA, ep=3).act("c1.advance", buy="FOR").act("c1.edit", FOR=9).answer(2)
    assert (score(table, AVA, "FOR"), unit(table, AVA).ep) == (9, 3)


def test_two_characters_never_share_a_name_which_would_spoil_the_campaigns_file():
    table = add(hideout(), "chassis.nomad = { armor_bonus = 1, move = 5 }")
    table.act("make", name="Kit", chassis="nomad").act("c1.own", name="Kit").answer(50)
    saved = table.view().board.downloads[0].text
    assert len(PlayedTable(Breach()).act("load_campaign", file=saved).game.party) == 4
    assert "already called Kit" in table.told()
