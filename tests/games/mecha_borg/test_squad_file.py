"""Squad files, and the frozen samples of what this game stores."""

import json
from pathlib import Path

import pytest

from blackbox.engine.match import Match
from blackbox.engine.recording import open_recording
from blackbox.games import GAMES
from blackbox.games.mecha_borg.rules import MechaBorg
from tests.games.mecha_borg.field import hangar, in_combat
from tests.tables import PlayedTable

SAMPLES = Path(__file__).parents[2] / "samples"


def saved(table):
    return table.view().board.downloads[0].text


def test_a_squad_is_the_same_on_another_computer():
    table = in_combat("feats", "advancement").act("p2.catastrophe", row="10")
    table.act("p1.edit", gear=["shield"], episodes=1).act("p1.get_better", gain="AGI").act(
        "p1.feat"
    )
    table.act("p3.describe", name="日本 <b>&", hull="O'Neill")
    table.act("end_mission", p4="dead").answer("1").act("lost").act("hangar")
    elsewhere = PlayedTable(MechaBorg()).act("load", file=saved(table))
    for here, there in zip(table.game.squad, elsewhere.game.squad, strict=True):
        here.seat, here.rerolls = "", "failures"
        assert here == there
    assert (elsewhere.game.fallen, elsewhere.game.switches) == (["Believer"], table.game.switches)


@pytest.mark.parametrize(
    "dress",
    [
        str,
        "\ufeff{}".format,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("r of W", "r\xa0of\xa0W"),
    ],
)
def test_the_frozen_squad_loads(dress):
    text = (SAMPLES / "mecha-borg-squad-1.json").read_text(encoding="utf-8")
    s = PlayedTable(MechaBorg()).act("load", file=dress(text)).game
    assert [(pilot.name, pilot.vitals.max_hp) for pilot in s.squad] == [
        ("Conscript", 4),
        ("Hotshot", 5),
        ("Wreck", 7),
    ]
    assert (s.squad[0].record.feats[0].name, s.squad[1].breaches) == ("Butcher of Westbridge", 1)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda squad: squad.update(format="blackbox-recording"), "not a squad file"),
        (lambda squad: squad.update(version=3), "newer"),
        (lambda squad: squad.update(pilots=[]), "pilots"),
        (lambda squad: squad.update(pilots=squad["pilots"] * 2), "pilots"),
        (lambda squad: squad.update(switches=["magic"]), "magic"),
        (lambda squad: squad["pilots"][0].update(hp=9), "more hp"),
        (lambda squad: squad["pilots"][0].update(hp=-1), "hp"),
        (lambda squad: squad["pilots"][0].update(armour=4), "armour"),
        (lambda squad: squad["pilots"][0].update(weapons=["spoon"]), "spoon"),
        (lambda squad: squad["pilots"][0].update(archetype="hero"), "hero"),
        (lambda squad: squad["pilots"][0].update(callsign="wreck"), "two pilots"),
        (lambda squad: squad["pilots"][0].update(callsign="x" * 200), "callsign"),
        (lambda squad: squad["pilots"][0].update(gaer=["shield"]), "perhaps you meant gear"),
        (lambda squad: squad["pilots"][0]["record"].update(ration=9), "perhaps you meant rations"),
        (lambda squad: squad["pilots"][0].update(gear=["shield", "Shield"]), "twice"),
        (lambda squad: squad["pilots"][0]["stats"].pop("TOU"), "TOU"),
        (lambda squad: squad["pilots"][0]["record"].update(rations=-1), "rations"),
    ],
)
def test_a_damaged_squad_is_refused_with_the_cause(damage, cause):
    table = hangar()
    squad = json.loads(saved(table))
    damage(squad)
    with table.refuses("bad_file") as caught:
        table.act("load", file=json.dumps(squad))
    assert cause in caught.value.message


def test_words_typed_into_a_squad_file_are_read_in_any_case():
    squad = json.loads(saved(hangar()))
    feats = [{"name": "butcher of westbridge"}]
    squad["pilots"][0].update(archetype="Wreck", weapons=["Fusion Rifle"], record={"feats": feats})
    table = PlayedTable(MechaBorg()).act("load", file=json.dumps(squad))
    table.act("fallen_sky").act("launch").act("start_combat", "d3=1 d3=1 d4=1 d6=6")
    table.act("p1.attack.fusion_rifle", "d20=15 d10=9 d2=1", target="grunt-1")
    assert (table.game.pilots["p1"].archetype, table.question.topic) == ("wreck", "free_attack")


@pytest.mark.parametrize("text", ["", "{", "[]", "[" * 40_000])
def test_what_is_no_squad_at_all_is_refused(text):
    table = hangar()
    with table.refuses("bad_file"):
        table.act("load", file=text)


def test_a_number_too_great_to_read_is_refused_under_any_key():
    table = hangar()
    with table.refuses("bad_file"):
        table.act("load", file=saved(table).replace("{", '{"remarks": 1e999,', 1))


def test_a_frozen_game_opens_and_carries_on_from_its_open_question():
    opened = open_recording(SAMPLES / "mecha-borg-recording-1.json", GAMES)
    assert any("Conscript fires the machinegun" in line.text for line in opened.chronicle.lines)
    table = PlayedTable(MechaBorg())
    table.match = Match(table.rules, opened.recording.log)
    s = table.answer("cohesion", "d20=15 d6=6 d2=1").game
    assert (s.cohesion, s.enemies["grunt-1"].status, s.clock) == (3, "dead", 2)


def test_a_frozen_clock_opens():
    opened = open_recording(SAMPLES / "mecha-borg-clock-recording-1.json", GAMES)
    assert opened.chronicle.closing == ("Halo: “It is snowing”",)
