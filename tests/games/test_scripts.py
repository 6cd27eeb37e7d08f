"""What the screens are told at each table: faces, choices, rolls and moments."""

import pytest

from blackbox.engine.table.messages import Act
from blackbox.engine.table.screen.faces import with_faces
from blackbox.engine.table.screen.script import script_of
from blackbox.games import GAMES
from blackbox.games.mecha_borg import terms
from blackbox.games.mecha_borg.kinds import ConditionKind, CountdownKind
from tests.games.breach import bots as breach_bots
from tests.games.breach import hellas
from tests.games.mecha_borg import bots as mecha_bots
from tests.games.mecha_borg.field import hangar, in_combat, rig, shoot
from tests.games.skirmish import bots as skirmish_bots
from tests.games.skirmish import front
from tests.tables import PlayedTable


def script(table, seat=None):
    return script_of(table.view(seat))


def facts(table, unit, seat=None):
    face = table.view(seat).board.cards[unit].face
    every = (*face.bars, *(fact for section in face.sections for fact in section.facts))
    return {fact.label: fact for fact in every}


@pytest.mark.parametrize(
    ("bots", "play"),
    [
        (mecha_bots, lambda bot: mecha_bots.fly(bot, 1)),
        (skirmish_bots, skirmish_bots.fight),
        (breach_bots, lambda bot: breach_bots.fight(bot, rounds=2)),
    ],
)
def test_a_script_holds_together_through_a_whole_game(bots, play):
    bot = bots.new_bot(2, meddling=0)
    table, step = bot.table, bot.step

    def checked_step():
        step()
        if bot.rng.random() < 0.6:
            return
        view = table.view(bot.rng.choice(sorted(table.present)))
        told, cards = script_of(view), view.board.cards
        offers = {offer.id: offer for offer in view.offers}
        assert offers.keys() - {"notes"} <= {choice.id for choice in told.choices}
        assert told.hand in ("", *cards)
        assert with_faces(view) == view
        for card in cards.values():
            for fact in facts(table, card.id, view.seat).values():
                assert fact.offer in (
                    "",
                    *offers,
                    *(note.id for note in view.notes),
                    f"portrait.{card.id}",
                )
                assert not fact.field or fact.field in {f.name for f in offers[fact.editor].fields}
            assert all(mark.meaning for mark in card.face.marks)
            if card.state == "out" and not view.question:
                assert f"{card.name}'s turn" not in told.cue
        assert not any("/36" in choice.detail for choice in told.choices)

    bot.step = checked_step
    play(bot)


def test_every_condition_of_mecha_borg_is_explained():
    assert (set(terms.CONDITIONS), set(terms.COUNTDOWNS)) == ({*ConditionKind}, {*CountdownKind})


def test_a_weapon_on_the_sheet_aims_at_the_field_with_its_odds():
    table = in_combat()
    told = script(table, "pilot-1")
    offer = facts(table, "p1", "pilot-1")["Machinegun"].offer
    [choice] = [each for each in told.choices if each.id == offer]
    assert (told.hand, told.my_turn, choice.does, choice.detail) == ("p1", True, "aim", "d6 · 50%")
    assert not facts(table, "p1", "pilot-2")["Machinegun"].offer
    table.act("p1.pass")
    [found] = [each for each in script(table, "pilot-1").choices if each.label == "Machinegun"]
    assert found.detail.startswith("Not until its turn. d20 + PRE")


def test_an_owner_or_the_gm_edits_a_value_where_it_stands():
    table = in_combat()
    for seat, hp in (("pilot-1", 2), ("gm", 3)):
        fact = facts(table, "p1", seat)["HP"]
        table.send(Act(fact.editor, {fact.field: hp}), seat)
        assert facts(table, "p1", "watcher-1")["HP"].value == hp
    assert not facts(table, "p1", "pilot-2")["HP"].editor


def test_a_player_tests_any_stat_without_the_gm_and_keeps_their_turn():
    table = in_combat().act("p1.test.STR", "d20=13", by="pilot-1")
    roll = script(table, "watcher-1").rolls[-1].roll
    assert (roll.title, roll.result, roll.verdict) == ("Conscript · STR", "14 vs 12", "passes")
    assert "p1.move" in table.offers("pilot-1")
    table = hangar().act("p1.test.STR", "d20=13", by="pilot-1", dr="16")
    assert table.told().endswith("d20 13 +1 STR = 14 vs 16: fails")
    table = hellas.hideout().act("c1.test.TEC", "d20=20", by="player-1")
    assert script(table).rolls[-1].roll.verdict == "passes"
    table = front.battle()
    unit = table.game.ready[0]
    table.act(f"{unit.id}.test.nerve", "d6=1 d6=2")
    assert script(table).rolls[-1].roll.verdict == "failed" and unit in table.game.ready


def test_a_hidden_enemy_shows_only_what_the_players_saw():
    table = shoot(in_combat(), "d20=15 d6=2 d2=1")
    heard = table.view("pilot-1").log
    table.act("grunt-1.edit", hp=2, acted=True, weapons=["bazooka"])
    face = table.view("pilot-1").board.cards["grunt-1"].face
    assert (face.about, face.bars) == ("Light armour · hit once", ())
    assert table.view("pilot-1").log == heard and "Weapons is now" in table.told()
    table = hellas.scramble()
    heard = table.view("player-1").log
    assert table.act("n5.edit", suit_hp=9, reaction=False).view("player-1").log == heard


def test_a_catastrophe_a_death_the_calls_and_the_fall_are_moments():
    def moments(table):
        return [(each.title, each.text) for each in script(table, "watcher-1").moments]

    table = in_combat().act("p1.catastrophe", row="3")
    [(title, text)] = moments(table)
    assert title == "Catastrophe for Conscript: Coolant leak" and "Defence is +2 DR" in text
    assert moments(table.undo()) == []
    table.act("end_mission", p1="dead").answer("Tell them I stayed")
    assert moments(table) == [("The channel goes quiet", "Conscript dies.")]
    table = PlayedTable(GAMES["mecha-borg-clock"], "watcher-1").act("edit", clock=9).act("round")
    assert [title for title, _ in moments(table.act("edit", clock=20))] == [
        "The clock reaches 10: every pilot tests Stress",
        "The sky falls. The mission is over",
    ]


def test_the_cue_never_waits_for_a_dead_pilot():
    table = rig(in_combat(), "p1", status="dead").act("play.p3", by="pilot-1")
    table.act("p3.catastrophe", row="7")
    assert script(table, "pilot-2").cue.startswith("Waiting for Wreck.")
    table = in_combat().act("end_mission", p1="dead")  # They speak before they die.
    assert script(table, "pilot-2").cue.startswith("Waiting for Conscript.")


def test_players_are_told_that_the_gm_is_away():
    table = in_combat()
    assert script(table, "pilot-1").absence == ""
    table.present.remove("gm")
    assert script(table, "pilot-1").absence.startswith("The GM is away.")
    assert script(front.muster()).absence == ""
