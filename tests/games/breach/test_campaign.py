"""The party, advancement, reputation, downtime, and the campaign's file."""

import json
from pathlib import Path

import pytest

from blackbox.engine.recording import open_recording
from blackbox.engine.table.fields import LARGEST_FILE
from blackbox.engine.table.messages import WriteNote
from blackbox.games.breach.rules import Breach
from blackbox.games.breach.shelves import content_file
from tests.games.breach.bots import fight, new_bot
from tests.games.breach.hellas import (
    AVA,
    NOA,
    add,
    defense,
    faults,
    heat,
    hideout,
    hp,
    limiter,
    rig,
    score,
    shoot,
    unit,
)
from tests.tables import PlayedTable

SAMPLES = Path(__file__).parents[2] / "samples"


def saved(table):
    return table.view().board.downloads[0].text


def test_a_player_makes_a_character_within_the_campaigns_terms():
    table = PlayedTable(Breach(), "player-1").act("starter")
    for values in ({"name": "Kit", "REF": 5}, {"name": " "}):
        with table.refuses("barred"):
            table.act("make", by="player-1", **values)
    table.act("make", by="player-1", name="Kit", archetype="newtype", chassis="aegis", REF=3, FOR=5)
    kit = unit(table, "c1")
    assert (kit.body.hp, kit.numbers.suit.hp, kit.pool, kit.ep) == (25, 78, 3, 1)
    assert (kit.weapons, defense(table, "c1")) == (["pistol", "knife"], 14)
    with table.refuses("barred"):
        table.act("make", name="KIT")


def test_tb_9_ep_buys_attributes_up_to_10_and_sub_skills():
    skill = 'sub_skills.aim = { cost = 1, modifies = "attack", amount = 1 }'
    table = add(rig(hideout(), AVA, SYN=10), f"steps.4.cost = 2\n{skill}").act("award", ep=3)
    table.act("c1.advance", by="player-1", buy="FOR")
    assert (score(table, AVA, "FOR"), hp(table, AVA), unit(table, AVA).ep) == (4, 24, 1)
    for buy, code in (("COM", "barred"), ("SYN", "bad_value")):
        with table.refuses(code):
            table.act("c1.advance", buy=buy)
    table.act("c1.advance", buy="aim").act("start", "d20=20 d20=1", who=[AVA], **{"count.suit": 1})
    assert "d20 2 +10 SYN +1 Aim = 13" in shoot(table, "d20=2").told()


def test_tb_46_terrorist_status_touches_rolls_and_not_the_attribute():
    table = hideout().act("tracks", exoneration=30).act("roll", "d20=9", who=[AVA], attribute="COM")
    table.act("tracks", exoneration=29).act("roll", "d20=9", who=[AVA], attribute="COM")
    assert "+3 COM = 12" in table.told() and "+3 COM -1 Terrorist = 11" in table.told()
    assert score(table, AVA, "COM") == 3
    with table.refuses("bad_value"):
        table.act("tracks", exoneration=101)


def test_tb_46_reputation_opens_the_market_and_prompts_the_gm():
    table = new_bot(0).table
    assert "Fake ID" not in str(table.view("player-1"))
    table.act("tracks", syndicate_rep=1, mha_heat=4)
    assert "Fake ID" in str(table.view("player-1").board.pages)
    assert "Checkpoints go up" in table.told() and "Checkpoints" not in str(table.view("player-1"))
    assert table.game.alert == 0


def test_tb_47_each_character_has_one_pick_even_if_it_fails():
    table = hideout().act("downtime").act("c1.info_broker", "d20=1")
    with table.refuses("not_offered"):
        table.act("c1.train")
    assert unit(table.act("c2.train").act("end"), NOA).trained
    assert not unit(table.act("downtime").act("c1.train"), NOA).trained


def test_tb_47_lay_low_lowers_either_track_but_not_below_zero():
    table = hideout().act("terms", lay_low_amount=2).act("tracks", alert=1).act("downtime")
    table.act("c1.lay_low", "d20=9", track="alert").act("c2.lay_low", "d20=9", track="mha_heat")
    assert (table.answer(5).game.tracks["mha_heat"], table.game.alert) == (3, 0)


def test_tb_47_lay_low_is_not_offered_on_a_track_that_cannot_fall():
    table = hideout().act("tracks", alert=0, mha_heat=1).act("downtime")
    assert [each.id for each in table.offers()["c1.lay_low"].fields[0].options] == ["mha_heat"]
    table.act("c1.lay_low", "d20=19", track="mha_heat")
    assert table.offers()["c2.lay_low"].barred == "Alert and Heat are as low as they go"


def test_tb_47_scrounge_repairs_one_malfunction_of_any_suit():
    table = hideout().act("c1.malfunction", row="3").act("c2.malfunction", row="5")
    table.act("c2.malfunction", row="5").act("downtime").act("c3.scrounge", "d20=6").answer("c2.5")
    assert (faults(table, AVA), faults(table, NOA)) == ([3], [5])


def test_tb_47_the_gm_picks_what_an_info_broker_shows():
    table = add(hideout(), 'map.a.text = "ALPHA"\nmap.b.text = "BETA"').act("downtime")
    table.act("c2.info_broker", "d20=5").answer("b")
    seen = str(table.view("player-1"))
    assert "BETA" in seen and "ALPHA" not in seen


def test_a_campaign_travels_whole_and_players_take_their_characters_again():
    table = shoot(limiter(), "d20=1").act("c2.damage", amount=7).act("c1.condition", name="Wanted")
    table.act("end", "d20=3 d20=4").act("tracks", alert=4).answer().send(
        WriteNote("notes.secret", "秘密")
    )
    table.act("reinforce", **{"count.guard": 2}).act("downtime").act("c1.train")
    table.act("c1.condition", name="Winded", turns=2)
    elsewhere = PlayedTable(Breach(), "player-3").act("load_campaign", file=saved(table))
    assert saved(elsewhere) == saved(table) and not elsewhere.question
    ava, original = unit(elsewhere.act("play.c1", by="player-3"), AVA), unit(table, AVA)
    assert (ava.seat, ava.suit, ava.conditions) == ("player-3", original.suit, original.conditions)
    assert (heat(elsewhere, AVA), unit(elsewhere, NOA).numbers.suit.hp) == (4, 53)
    assert not table.view("player-1").board.downloads


def written(table):
    return {note.title: note.text for note in table.view().notes if note.text}


def well_used():
    table = hideout().act("start", "d20=20 d20=1", who=[AVA], **{"count.suit": 1}).act("end")
    table.act("map.lay", columns=8, rows=6).act("map.paint", ground="#", squares="B2:C3")
    table.act("reinforce", **{"count.guard": 1}).act("map.place", unit=AVA, square="H6")
    for note in ("table", "secret", f"unit.{AVA}"):
        table.send(WriteNote(f"notes.{note}", f"On {note}:\n  - rope"))
    return table


def test_the_map_the_notes_and_the_history_come_back_at_another_table():
    table = well_used()
    for file in (saved(table), (SAMPLES / "breach-campaign-2.json").read_text(encoding="utf-8")):
        elsewhere = PlayedTable(Breach()).act("load_campaign", file=file)
        assert elsewhere.game.secret.grid == table.game.secret.grid
        assert elsewhere.game.secret.posts == table.game.secret.posts != {}
        assert elsewhere.game.history == table.game.history != []
        assert written(elsewhere) == written(table)
        assert "On secret" not in str(elsewhere.view("player-1"))


def test_loading_at_the_same_table_loses_no_note_written_since_nor_does_its_undo():
    table = well_used().act("map.picture", picture="abc")
    file, grid = saved(table), table.game.secret.grid
    table.send(WriteNote(f"notes.unit.{AVA}", f"On unit.{AVA}:\n  - rope\n  - lamp"))
    before = written(table)
    assert written(table.act("load_campaign", file=file)) == before
    assert table.game.secret.grid == grid
    table.send(WriteNote("notes.table", before["The table's notes"] + "!"))
    assert written(table.undo()) == before | {"The table's notes": "On table:\n  - rope!"}
    assert "lay it again" in PlayedTable(Breach()).act("load_campaign", file=file).told()


def test_the_button_that_saves_names_what_only_a_backup_holds():
    def detail(table):
        choices = table.rules.script(table.view(), "gm").choices
        return next(each.detail for each in choices if each.label == "Save the campaign")

    table = well_used()
    assert detail(table).startswith("only a backup holds the log, scenes, portraits")
    table.act("map.picture", picture="abc")
    assert detail(table).startswith("only a backup holds the map's picture, the log")


def test_a_file_with_no_map_leaves_the_tables_own():
    table, old = well_used(), (SAMPLES / "breach-campaign-1.json").read_text(encoding="utf-8")
    assert table.act("load_campaign", file=old).game.secret.grid.rows["2"] == ".##....."


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version":2', '"version":3', "newer Blackbox"),
        ("blackbox-campaign", "blackbox-squad", "not a campaign file"),
        ('"REF":4', '"REF":11', "damaged"),
        ('"REF":4', '"LUCK":4', "must have the attributes"),
        ('"name":"Noa"', '"name":"ava"', "name of their own"),
        ('"weapons":["pistol"', '"weapons":["harpoon"', "harpoon is not among"),
        ('"2d10+4"', '"lots"', "damaged"),
        ('"exoneration":50', '"exoneration":500', "0 to 100"),
        ("}\n", "", "damaged"),
        ('"alert"', '"alret"', "alret is not a known key; perhaps you meant alert"),
        ('"gear"', '"gaer"', "gaer is not a known key; perhaps you meant gear"),
        ('"malfunctions"', '"malfunction"', "perhaps you meant malfunctions"),
        ('"range"', '"rnage"', "rnage is not a known key; perhaps you meant range"),
    ],
)
def test_a_bad_campaign_file_is_refused(old, new, words):
    table = hideout()
    with table.refuses("bad_file") as caught:
        table.act("load_campaign", file=saved(table).replace(old, new, 1))
    assert words in caught.value.message


def test_the_fullest_content_and_party_can_still_be_loaded():
    table = PlayedTable(Breach()).act("starter")
    for n in range(8):
        table.act("make", name=str(n) * 40).act(f"c{n + 1}.own", gear="é" * 300)
    table.act("map.lay", columns=60, rows=60)
    for note in table.view().notes:
        table.send(WriteNote(note.id, "é" * note.longest))
    with pytest.raises(Exception, match=f"at most {content_file.LARGEST >> 10} KiB"):
        for n in range(60):
            add(table, f'map.m{n}.text = "{"é" * 300}"')
    assert "without its notes" in table.view().board.downloads[0].label
    assert len(saved(table).encode()) < LARGEST_FILE
    assert len(PlayedTable(Breach()).act("load_campaign", file=saved(table)).game.party) == 8


def test_the_frozen_samples_open_whole():
    text = (SAMPLES / "breach-campaign-1.json").read_text(encoding="utf-8")
    table = PlayedTable(Breach()).act("load_campaign", file=text)
    again = json.loads(saved(table))
    for key, value in json.loads(text).items():
        assert key in ("party", "version") or again[key] == value
    for old, new in zip(json.loads(text)["party"], again["party"], strict=True):
        assert old.items() <= new.items()
    content = Breach().read_scenario(SAMPLES / "breach-content-1.toml")
    assert (content.weapons["beam_carbine"].damage, len(content.diagnostics)) == ("2d10+3", 20)
    opened = open_recording(SAMPLES / "breach-recording-1.json", {"breach": Breach()})
    assert any("Slag Tax" in line.text for line in opened.chronicle.lines)


@pytest.mark.parametrize("seed", range(12))
def test_bots_finish_encounters_and_leave_a_campaign_that_loads(seed):
    bot = new_bot(seed, meddling=0.05, most=2)
    for _ in range(2):
        fight(bot, rounds=1)
    table = bot.table
    assert table.game.encounters >= 2
    if table.game.phase != "encounter" and not table.game.secret.shelf:
        assert saved(PlayedTable(Breach()).act("load_campaign", file=saved(table))) == saved(table)
