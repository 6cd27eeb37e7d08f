"""TB-2: content from a file, from a form, or asked for when it is needed."""

from pathlib import Path

import msgspec
import pytest

from blackbox.engine.refusal import Refusal
from blackbox.games.breach.content import SHELVES, Terms, bare
from blackbox.games.breach.rules import Breach
from blackbox.games.breach.shelves import content_file
from blackbox.games.breach.shelves.entries import slots
from tests.games.breach.hellas import (
    FOE,
    add,
    hideout,
    hp,
    scramble,
    shoot,
)
from tests.tables import PlayedTable

DOCS = Path(__file__).parents[3] / "docs"


def test_tb_11_a_blank_campaign_holds_the_xg_series_and_no_statistics():
    content = PlayedTable(Breach()).act("blank").game.content
    assert [(x.name, x.role, x.max_hp) for x in content.chassis.values()] == [
        ("XG-01 BREACH", "Attack, mobility", None),
        ("XG-02 AEGIS", "Defence, heavy", None),
        ("XG-03 SIREN", "Support, electronic warfare", None),
        ("XG-00 NOMAD", "Balanced, prototype", None),
    ]
    assert not any(content.shelf(name) for name in SHELVES if name != "chassis")


def test_the_starter_is_offered_first_marked_as_ours_and_is_the_one_in_the_docs():
    table = PlayedTable(Breach(), "player-1")
    offer = table.offers()["starter"]
    assert offer.place == "first" and "not the game's" in offer.note
    content = table.act("starter").game.content
    assert [len(x) for x in (content.chassis, content.diagnostics, content.characters)] == [
        4,
        20,
        4,
    ]
    assert "not the game's" in str(table.view("player-1").board.notice)
    shipped = Path(content_file.__file__).with_name("starter.toml")
    assert (DOCS / "examples/breach-starter.toml").read_bytes() == shipped.read_bytes()


def test_the_manual_names_every_key():
    manual = (DOCS / "breach.md").read_text(encoding="utf-8")
    keys = {key for kind in (Terms, *(x.kind for x in SHELVES.values())) for key in slots(kind)}
    assert not [key for key in (*keys, *SHELVES) if f"`{key}`" not in manual]


def test_a_content_file_opens_a_table_as_a_scenario():
    content = Breach().read_scenario(DOCS / "examples/breach-starter.toml")
    table = PlayedTable(Breach(), "player-1", options={"scenario": msgspec.to_builtins(content)})
    assert table.game.content == content and "pick_up" in table.offers("player-1")
    for bad in (7, {"chassis": {"x": {"weapons": ["gone"]}}}):
        with pytest.raises(Refusal, match="could not be read"):
            PlayedTable(Breach(), options={"scenario": bad})


def test_a_file_as_people_type_it_reads_the_same():
    tidy = """
    weapons.beam_rifle = { damage = "1d10+4", heat = 4, area = true }
    enemies.ace = { reflexes = 3, weapons = ["beam_rifle"], scale = "human" }
    """
    typed = """\N{BYTE ORDER MARK}
    Weapons."Beam Rifle" = { Damage = " D10 + 4", HEAT = "4", area = "Yes" }\r
    enemies.Ace = { REF = 3.0, weapons = "Beam-Rifle,", scale = "Human " }
    """
    assert content_file.read_text(typed, bare()) == content_file.read_text(tidy, bare())


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ("version = 2", "newer Blackbox"),
        ("# Nothing yet", "holds no content"),
        ("[weapons", "line 1 reads «[weapons». A heading stands alone"),
        ("weapon.x.heat = 1", "perhaps you meant weapons"),
        ("weapons.x.heet = 1", "weapons.x.heet is not a known key; perhaps you meant heat"),
        ('weapons.x.damage = "99d10"', "weapons.x.damage must be dice such as 2d10+4"),
        ('weapons.x.damage = "0d6"', "must be dice"),
        ("weapons.x.heat = -1", "from 0 to 99"),
        ("weapons.x = 3", "must be a table"),
        ("enemies.x.REF = 11", "from 0 to 10"),
        ("enemies.x = { REF = 1, reflexes = 2 }", "given twice"),
        ('enemies.x.weapons = ["rifel"]', "perhaps you meant rifle"),
        ("enemies.x.parts = [[1]]", "must be text"),
        ('characters.x.archetype = "wizard"', "must be one of"),
        ('diagnostics.21.name = "x"', "diagnostics.21 is not a known key"),
        ("tracks.mha_heat = { start = 5, highest = 3 }", "must start between"),
        ("\n".join(f"map.m{n} = {{}}" for n in range(61)), "at most 60"),
    ],
)
def test_a_bad_content_file_is_refused_whole(toml, words):
    table = hideout()
    with table.refuses("bad_file") as caught:
        add(table, toml)
    assert words in caught.value.message


def test_tb_2_each_blank_is_asked_of_the_gm_once():
    table = PlayedTable(Breach(), "player-1").act("blank").act("make", by="player-1", name="Kit")
    asked = []
    while table.question:
        assert table.view("player-1").question.field is None
        asked.append(table.question.topic)
        table.answer(5)
    assert asked == ["starting_ep", "start", "max_hp", "armor_bonus", "move"]
    assert not table.act("make", name="Lee").question
    table.act("roll", who=["c1"], attribute="COM").answer(29, "d20=5")
    assert "-1 Terrorist" in table.told()


def test_tb_2_a_number_that_the_rules_leave_open_can_be_made_blank_again():
    table = hideout().act("terms", attribute_points=20).act("terms", attribute_points=" ")
    assert table.game.content.campaign.attribute_points is None
    with table.refuses("bad_value"):
        table.act("terms", stability_dc="")
    table.act("browse", shelf="weapons").act("entry.rifle.edit", heat="", damage="")
    rifle = table.game.content.weapons["rifle"]
    assert (rifle.heat, rifle.damage) == (None, None)


def test_tb_2_a_blank_weapon_is_filled_in_and_a_range_too_short_costs_nothing():
    table = add(scramble(), "weapons.new = {}").act("c1.kit", suit_weapons=["new"])
    shoot(table, "", weapon="new", distance=9)
    with table.refuses("bad_value"):
        table.answer("heaps")
    table.answer("D6 + 1").answer(8).answer(2)
    assert table.game.turn.action and "beyond the range of 8" in table.told()
    assert hp(shoot(table, "d20=15 d6=3", weapon="new", distance=8), FOE) == 56


def test_tb_2_the_gm_enters_edits_and_removes_content_unseen():
    table = hideout()
    before = table.view("player-1")
    table.act("browse", shelf="weapons").act("add", name="Heat Axe", damage="2d6", range="")
    table.act("entry.heat_axe.edit", heat=3)
    axe = table.game.content.weapons["heat_axe"]
    assert (axe.damage, axe.heat, axe.range) == ("2d6", 3, None)
    for offer, values, code in (
        ("add", {"name": "heat axe"}, "bad_file"),
        ("add", {"name": "Club", "damage": "big"}, "bad_value"),
        ("entry.rifle.remove", {}, "barred"),
    ):
        with table.refuses(code):
            table.act(offer, **values)
    assert table.view("player-1") == before
    assert "heat_axe" not in table.act("entry.heat_axe.remove").act("close").game.content.weapons


@pytest.mark.parametrize("shelf", SHELVES)
def test_tb_2_every_kind_of_entry_survives_its_own_form(shelf):
    table = PlayedTable(Breach()).act("starter").act("browse", shelf=shelf)
    before = table.game.content
    table.act(f"entry.{next(iter(before.shelf(shelf)))}.edit")
    assert table.game.content == before


def test_a_renamed_entry_takes_no_others_name_and_frees_its_own():
    table = hideout().act("browse", shelf="weapons").act("add", name="Saw").act("add", name="Axe")
    with table.refuses("bad_file"):
        table.act("entry.saw.edit", name="AXE")
    weapons = table.act("entry.saw.edit", name="Drill").act("add", name="Saw").game.content.weapons
    assert (weapons["saw"].name, weapons["saw_2"].name) == ("Drill", "Saw")


@pytest.mark.parametrize(
    ("shelf", "fact", "needs"),
    [
        ("weapons", "Radius: 1", {"area": True}),
        ("sub_skills", "Amount: 0", {"modifies": "move"}),
        ("payloads", "DC: blank", {"save": "TEC"}),
    ],
)
def test_a_shelf_shows_only_the_values_that_apply_and_none_as_a_condition(shelf, fact, needs):
    table = hideout().act("browse", shelf=shelf).act("add", name="New")
    assert fact not in str(table.view().board.cards["entry.new"].face)
    face = table.act("entry.new.edit", **needs).view().board.cards["entry.new"].face
    assert fact in str(face)
    assert [each.title for each in face.sections] == ["Details"]


def test_the_log_names_the_file_that_was_loaded_and_not_an_earlier_one():
    table = PlayedTable(Breach(), "player-1").act("load_content", file='campaign.name = "Red Dust"')
    table.act("load_content", file="weapons.saw = {}", file_name="ambush.toml")
    assert table.told().endswith("loaded: Red Dust | Content is loaded, from ambush.toml")
    assert table.told("player-1").endswith("loaded: Red Dust | Content is loaded")
