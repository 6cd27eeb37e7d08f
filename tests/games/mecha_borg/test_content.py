"""The GM's own enemies, weapons, missions and tables, from forms and from files."""

import random
from pathlib import Path

import msgspec
import pytest

from blackbox.engine.table.messages import TypeDice
from blackbox.games.mecha_borg.content import Content
from blackbox.games.mecha_borg.rules import MechaBorg
from blackbox.games.mecha_borg.shelves.content_file import read_path, read_text, write
from tests.games.mecha_borg.bots import SquadBot
from tests.games.mecha_borg.field import CONSCRIPT, HOTSHOT, hangar, has, hp, in_combat, shoot, shot
from tests.games.mecha_borg.test_secrets import seen
from tests.tables import PlayedTable

SAMPLE = Path(__file__).parents[2] / "samples/mecha-borg-content-1.toml"


def loaded(table):
    return table.act("load_content", file=SAMPLE.read_text(encoding="utf-8"))


def test_a_version_1_file_opens_whole_and_is_saved_as_it_was_read():
    content = read_path(SAMPLE)
    assert (content.weapons["harpoon"].die, content.weapons["machinegun"].die) == (8, 4)
    assert content.enemies["scrapper"].weapons == ("harpoon", "zweihander")
    assert content.missions["last_tram"].enemies == {"grunt": 2, "scrapper": 1}
    assert content.tables["salvage"].rows[1] == "A child's shoe, wired to the stick"
    assert content.catastrophe(20).ticks == 4
    (saved,) = loaded(hangar()).act("browse", shelf="tables").view().board.downloads
    assert read_text(saved.text, Content()) == content


def test_a_file_reads_as_people_type_it():
    tidy = """
    weapons.heat_axe = { name = "Heat axe", die = "d10", melee = true }
    enemies.ace = { weapons = ["heat_axe"], armour = "heavy", hp_die = "d12" }
    tables.luck.rows = ["Good, for once", "Bad"]
    """
    typed = """\N{BYTE ORDER MARK}
    Weapons."Heat Axe" = { Die = 10, MELEE = "Yes" }\r
    enemies.Ace = { weapons = "Heat-Axe,", armour = "Heavy ", "HP die" = "1D12" }
    tables.luck.rows = '''
    Good,  for once

    Bad'''
    """
    assert read_text(typed, Content()) == read_text(tidy, Content())


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ("version = 2", "newer Blackbox"),
        ("# Nothing yet", "holds no content"),
        ("[weapons.axe]\ndie = d8", "line 2 reads «die = d8». Dice go in quotes"),
        ("weapons.axe.dye = 8", "weapons.axe.dye is not a known key; perhaps you meant die"),
        ('weapons.axe.die = "2d6"', "weapons.axe.die must be one of d2, d3"),
        ('enemies.x.weapons = ["bazoka"]', "perhaps you meant bazooka"),
        ("enemies.x.stat = 10", "from -9 to 9"),
        ("missions.x.enemies = { grunts = 2 }", "perhaps you meant grunt"),
        ("missions.x.dr = 12", "X is played as Hold the line, with no task"),
        ('tables.x.rows = ["One"]', "X needs at least two rows"),
        (f"tables.x.rows = {['a'] * 21}", "at most 20"),
        ("catastrophes.21.ticks = 1", "catastrophes.21 is not a known key"),
        ("catastrophes.1.ticks = 0", "from 1 to 20"),
        ('weapons."?" = {}', "needs a letter or a digit"),
        ("\n".join(f"weapons.w{n} = {{}}" for n in range(25)), "at most 24 weapons"),
        ("\n".join(f"tables.t{n}.rows = {['a' * 200] * 20}" for n in range(11)), "at most 40 KiB"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_file_is_refused_whole(toml, words):
    table = hangar()
    with table.refuses("bad_file") as caught:
        table.act("load_content", file=toml)
    assert words in caught.value.message


def test_an_enemy_and_its_weapon_are_made_in_forms_named_and_fought():
    table = in_combat().act("browse", shelf="weapons").act("add", name="Säge", die="d12", slow=True)
    table.act("browse", shelf="enemies")
    table.act("add", name="Clock", hp_die="d8", hp_bonus=5, armour="none", weapons=["säge"])
    table.act("close").act("edit", **{"enemies.clock": 2})
    table.act("place", "d8=4", template="clock", name="Old Red")
    assert (hp(table, "clock-1"), table.game.clock) == (9, 3)
    shot(table, "d20=2 d12=3 d2=1 d20=20", enemy="clock-1", weapon="säge")
    assert "Old Red fires the Säge at Conscript" in table.told("pilot-1")
    shoot(table.act("clock-1.name", name="Red"), "d20=15 d6=6", target="clock-1")
    assert "d6 6 = 6 to Red" in table.told("pilot-1")
    assert "d12 · any range" in table.sheet("clock-1", "pilot-1")
    assert read_text(write(table.game.content), Content()) == table.game.content


def test_a_changed_weapon_changes_at_once_and_can_be_put_back():
    table = shoot(loaded(in_combat()), "d20=15 d4=2 d2=1")
    table.act("browse", shelf="weapons").act("entry.machinegun.remove").act("close")
    assert hp(shoot(table, "d20=15 d6=2 d2=1"), "grunt-1") == 2


def test_what_is_in_use_cannot_be_removed_and_no_two_share_a_name():
    table = loaded(hangar()).act("browse", shelf="weapons")
    assert table.offers()["entry.harpoon.remove"].barred == "It is in use: Scrapper"
    for name in ("emp HARPOON", "Bazooka", "!"):
        with table.refuses("bad_file"):
            table.act("add", name=name)


def test_a_renamed_entry_takes_no_others_name_and_frees_its_own():
    table = hangar().act("browse", shelf="weapons").act("add", name="Saw").act("add", name="Axe")
    for taken in ("axe", "Bazooka"):
        with table.refuses("bad_file"):
            table.act("entry.saw.edit", name=taken)
    table.act("entry.saw.edit", name="SAW").act("entry.saw.edit", name="Drill").act(
        "add", name="Saw"
    )
    content = table.game.content
    assert [each.name for each in content.weapons.values()] == ["Drill", "Axe", "Saw"]
    assert read_text(write(content), Content()) == content


def test_a_printed_name_is_not_put_back_beside_its_double():
    table = hangar().act("browse", shelf="weapons").act("entry.bazooka.edit", name="Tube")
    with table.act("add", name="Bazooka").refuses("bad_file"):
        table.act("entry.bazooka.remove")


def test_only_the_gm_is_told_which_file_was_loaded():
    table = hangar().act("load_content", file="weapons.saw = {}", file_name="ambush.toml")
    assert table.told().endswith("Content is loaded, from ambush.toml")
    assert "Content" not in table.told("pilot-1")


def test_a_pilot_takes_a_home_made_weapon_to_a_table_that_lacks_it():
    table = loaded(hangar()).act(f"{HOTSHOT}.edit", weapons=["harpoon"])
    (squad,) = table.view("pilot-2").board.downloads
    elsewhere = PlayedTable(MechaBorg()).act("load", file=squad.text)
    assert elsewhere.game.pilots["p2"].weapon("harpoon").name == "EMP harpoon"


def test_a_mission_of_the_gms_has_its_own_enemies_task_and_briefing():
    table = loaded(hangar()).act("plan_own", which="last_tram").act("brief").act("launch")
    assert "This is Operation Last Tram. Your orders: Reach the depot" in table.told("pilot-1")
    assert table.game.secret.plan.reserve == {"grunt": 2, "scrapper": 1}
    table.act(f"{CONSCRIPT}.edit", zone="objective")
    assert table.offers("pilot-1")[f"{CONSCRIPT}.objective"].label == "Start the tram"
    assert table.act(f"{CONSCRIPT}.objective", "d20=11").game.mission.done


def test_tables_are_rolled_on_and_the_printed_ones_changed():
    table = loaded(hangar()).act("roll_on", "d4=3", which="salvage")
    assert "In the wreck, d4 3: Orders for tomorrow" in table.told("pilot-1")
    rows = {f"rows.{face}": "" for face in range(3, 7)} | {"rows.2": "It hums"}
    table.act("browse", shelf="tables").act("entry.histories.edit", **rows).act("close")
    table.act(f"{CONSCRIPT}.dismiss").act("roll_pilot", "d4=1 d3=1 d2=2", by="pilot-1")
    assert table.game.pilots["p5"].history == "It hums"


def test_a_catastrophe_keeps_its_printed_effect_until_that_is_reworded():
    table = in_combat().act("load_content", file='catastrophes.1 = { name = "Ice", ticks = 3 }')
    table.act(f"{CONSCRIPT}.catastrophe", row="1")
    assert (table.game.clock, has(table, CONSCRIPT)) == (6, {"fallen"})
    table.act("load_content", file='catastrophes.1.effect = "You slide"')
    assert not has(table.act(f"{HOTSHOT}.catastrophe", row="1"), HOTSHOT)
    assert "You slide | Clock +3 | The GM applies it" in table.told("pilot-1")


def test_mb_32_the_players_learn_of_content_only_as_it_comes_into_play():
    table = loaded(hangar()).act("plan_own", which="last_tram").act("browse", shelf="tables")
    table.act("entry.salvage.edit", hidden=True).act("close").act(
        "roll_on", "d4=1", which="salvage"
    )
    for word in ("crapper", "arpoon", "Tram", "flask", "mirrors"):
        assert word not in seen(table, "pilot-1")
    table.act("brief").act("launch").act("place", "d6=1", template="scrapper")
    table.send(TypeDice(True)).act("place", template="scrapper")
    assert "EMP harpoon" in seen(table, "pilot-1")
    assert "wants the mecha" not in seen(table, "pilot-1")


def test_a_table_opens_with_the_content_that_the_command_line_read():
    options = {"scenario": msgspec.json.decode(msgspec.json.encode(read_path(SAMPLE)))}
    table = PlayedTable(MechaBorg(), options=options)
    assert table.game.content == read_path(SAMPLE)
    options["scenario"]["weapons"]["harpoon"]["die"] = 0
    with table.refuses("malformed"):
        PlayedTable(MechaBorg(), options=options)


@pytest.mark.parametrize("seed", range(2))
def test_a_bot_flies_a_home_made_mission_to_its_end(seed):
    table = loaded(PlayedTable(MechaBorg(), "pilot-1", rng=random.Random(seed)))
    table.act("roll_pilot", by="pilot-1").act("roll_pilot").act("plan_own", which="last_tram")
    bot = SquadBot(table.act("brief").act("launch"), seed)
    while table.state.game["phase"] == "mission":
        bot.step()
    assert table.game.mission.ending
