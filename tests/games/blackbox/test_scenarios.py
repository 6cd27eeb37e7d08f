"""The scenarios that come with the program, their odds, and the editor's form."""

import base64
import itertools
import re
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from blackbox.engine.files import Flaw
from blackbox.engine.refusal import Refusal
from blackbox.games.blackbox import prose
from blackbox.games.blackbox.editor import desk
from blackbox.games.blackbox.editor.form import sheets
from blackbox.games.blackbox.scenario import STANDARD, Prompts
from blackbox.games.blackbox.scenario_file import LARGEST_SENT, read_scenario_data, write
from blackbox.games.blackbox.scenarios import content_warnings, shipped
from blackbox.games.blackbox.scenarios.chances import chances, figures
from blackbox.games.blackbox.scenarios.draft import Draft, read_draft
from net.protocol import LARGEST_MESSAGE
from tests.games.blackbox.table import RULES, Table

SAMPLES = Path(__file__).parents[2] / "samples"


def read(text):
    return read_scenario_data("mine.toml", text.encode())


def script(table, seat):
    view = RULES.view(table.match.state, seat, table.match.clock, table.present)
    return RULES.script(view, seat)


@pytest.mark.parametrize(
    ("id", "expected"),
    [
        ("standard", ["2", "23.5%", "24.31%"]),
        ("short-fuse", ["1", "25%", "25%"]),
        ("first-sortie", ["2", "23.5%", "24.31%"]),
        ("deep-water", ["2", "24%", "24.31%"]),
        ("high-orbit", ["2", "57.75%", "57.75%"]),
        ("long-night", ["3", "25.5426%", "24.6429%"]),
    ],
)
def test_what_each_scenario_comes_to(id, expected):
    assert [figure for _, figure, _ in figures(shipped()[id])] == expected


@pytest.mark.parametrize("countdown", [240, 479, 480, 481, 720, 721])
@pytest.mark.parametrize("run", [240, 241])
def test_the_pilots_chance_is_that_of_the_best_plan_at_a_real_table(countdown, run):
    def escapes(repairs_before, hatch):
        table = Table(countdown_s=countdown, run_s=run).begin().at(240 * repairs_before)
        try:
            table.repair(hatch, 1).mech("activate", hatch)
            if hatch == "door":
                table.pilot("leave_cockpit")
        except Refusal:
            return False
        return table.at(countdown).view("pilot")["outcome"]["pilot"] != "caught_running"

    trapped = 1
    for n in range(4):
        odds = [
            STANDARD[each].probability for each in ("door", "ejection_seat") if escapes(n, each)
        ]
        trapped *= 1 - max(odds, default=0) / 100
    scenario = replace(STANDARD, countdown_s=countdown, run_s=run)
    assert chances(scenario).pilot == pytest.approx(1 - trapped)


def test_what_works_from_the_start_needs_no_repair_and_what_is_out_of_reach_gets_none():
    scenario = read('subsystems.door.status = "working"\nsubsystems.uplink.reachable = false')
    assert chances(scenario) == (2, 1, 0)
    assert chances(replace(scenario, run_s=601)).pilot == pytest.approx(0.19)


@pytest.mark.parametrize("id", list(shipped())[1:])
def test_a_scenario_has_its_own_words_for_every_ending_that_it_allows(id):
    scenario = shipped()[id]
    pilots = ["lost", *["ejected"] * bool(scenario.find("ejection_seat"))]
    pilots += ["ran_clear", "caught_running"] * bool(scenario.find("door"))
    for pilot, mech in itertools.product(pilots, ("lost", "uploaded")):
        repairs = (pilot != "lost") + (mech != "lost")
        assert repairs > chances(scenario).repairs or f"ending_{pilot}_{mech}" in scenario.text


def test_bb_6_choosing_a_scenario_tells_the_pilot_no_status_and_no_odds():
    table = Table()
    for choice in script(table, "pilot").lobby.picker.choices:
        table.pilot(kind="choose_scenario", id=choice.act.send.id)
        lobby = script(table, "pilot").lobby
        assert [each.act.label for each in lobby.picker.choices if each.act.lit] == [
            choice.act.label
        ]
        sent = msgspec.json.encode([table.view("pilot"), script(table, "pilot")]).decode()
        assert not re.search(r"%|probability|status|JAMMED|OFFLINE|FAILED", sent)
        assert not lobby.picker.editor
    assert table.refuses("pilot", "choose_scenario", id="../x") == "no_such_scenario"
    assert table.begin().refuses("mech", "choose_scenario", id="standard") == "already_started"


def test_a_scenario_brings_its_own_warnings_and_its_own_world():
    table = Table().mech("choose_scenario", id="deep-water")
    assert "drowning" in script(table, "pilot").scenes[""].cues[0].text
    table.begin().pilot("wake").repair("door", 1).mech("activate", "door")
    (door,) = (each for each in script(table, "pilot").happenings if each.picture)
    assert (door.picture, door.words[:15]) == ("light", "The lock floods")
    assert "the water" in script(table.pilot("leave_cockpit"), "pilot").scenes[""].words[0]
    orbit = Table().mech("choose_scenario", id="high-orbit")
    assert "running" not in " ".join(script(orbit, "mech").lobby.preparation)
    assert len(script(orbit.begin().mech("wake"), "mech").console.prospects) == 1


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"probability = 50%", "mine.toml: line 1 reads «probability = 50%». Leave out"),
        ('unit = "Zoë"'.encode("utf-16"), "mine.toml: the file is not UTF-8"),
        (b"#" * (LARGEST_SENT + 1), "mine.toml: the file is larger than 44 KiB"),
    ],
    ids=["syntax", "encoding", "size"],
)
def test_a_file_that_a_page_sends_is_refused_in_the_same_words(data, words):
    assert len(base64.b64encode(data)) + 2000 < LARGEST_MESSAGE
    with pytest.raises(Refusal, match=re.escape(words)):
        Table().pilot("load_scenario", name="mine.toml", data=data)


ODD = """
title = 'A "quoted" \\ title'
repair_s = 0.05
pitch = "Odd, and short."
content_warnings = ["spiders", "tight spaces"]
prompts.pilot = ["Ask why, twice."]
subsystems.sensors.probability = ""
subsystems."kühler 2" = { name = "Kühler", group = "external", probability = 0 }
text.mech_waking = '''One line.

"Another" \\ line"'''
"""


@pytest.mark.parametrize("scenario", [*shipped().values(), read(ODD)])
def test_a_scenario_comes_through_the_form_and_the_file_unchanged(scenario):
    assert read(write(Draft.of(scenario).scenario())) == scenario


def test_the_form_has_a_blank_for_all_that_a_draft_holds():
    draft = Draft.of(STANDARD)
    rows = [row for each in sheets(draft) for row in itertools.chain(each.rows, *each.cards)]
    paths = {("landscape",), *(("text", key) for key in prose.PASSAGES)}
    paths |= {(part, key) for part in ("terms", "prompts") for key in getattr(draft, part)}
    for id, line in draft.subsystems.items():
        paths |= {("subsystems", id, key) for key in line.__struct_fields__}
    assert {blank.path for row in rows for blank in row.blanks} == paths


def test_an_edited_scenario_keeps_its_warning_in_the_lobby_the_briefing_and_at_the_door():
    draft = Draft.of(shipped()["short-fuse"])
    draft["terms", "countdown_s"] = "6:00"
    draft["terms", "content_warnings"] += ", Death, spiders"
    table = Table(["mech"], scenario=msgspec.to_builtins(draft.scenario())).mech("play_by_voice")
    expected = f"{prose.CONTENT_WARNINGS}, injury, spiders"
    assert RULES.poster(table.match.state).warnings == expected
    assert expected in script(table, "mech").scenes[""].cues[0].text
    assert "injury, spiders" in table.view("mech")["briefing"]


def test_a_room_or_a_draft_from_before_warnings_were_stored_still_warns():
    stored = replace(shipped()["short-fuse"], content_warnings=(), pitch="", prompts=Prompts())
    assert content_warnings(stored).endswith("injury")
    draft = Draft.of(replace(stored, title="Mine"))
    del draft.terms["content_warnings"]
    assert read_draft(msgspec.json.encode(draft)).scenario().content_warnings == ("injury",)


def test_bb_6_a_pilots_page_cannot_ask_for_the_form_of_a_shipped_scenario():
    state, asked = Table().match.state, desk.OpenDraft(shipped="short-fuse")
    assert RULES.answer(state, [], "mech", asked).draft.subsystems["door"].probability == "25"
    with pytest.raises(Refusal, match="Only the mech"):
        RULES.answer(state, [], "pilot", asked)


@pytest.mark.parametrize("typed", ["4:30", " 04:30 ", "270 s", "270s", "4.5 Minutes", "\uff14:30"])
def test_a_time_reads_as_people_type_it(typed):
    draft = Draft.of(STANDARD)
    draft.terms["repair_s"] = typed
    assert draft.scenario().repair == 270_000


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda d: d.terms.update(run_s="5"), "Running clear must be a time such as 4:30"),
        (lambda d: d.terms.update(run_s="0:00"), "Running clear must be a time"),
        (lambda d: d.terms.update(content_warnings="x" * 41), "Content warnings can be at most 40"),
        (lambda d: d.prompts.update(mech="x\n" * 21), "The mech's prompts can hold at most 20"),
        (lambda d: d.terms.update(title=" "), "Title cannot be empty"),
        (
            lambda d: setattr(d.subsystems["hud"], "probability", "d100"),
            "HUD: its probability must",
        ),
        (lambda d: setattr(d.subsystems["hud"], "probability", ""), "HUD: its probability is need"),
        (lambda d: d.text.update(mech_waking="x" * 801), "The mech's waking can be at most 800"),
        (lambda d: [d.add_subsystem() for _ in range(3)], "Subsystems that are reachable can"),
    ],
)
def test_a_mistake_in_the_form_is_named_as_the_form_names_it(spoil, words):
    draft = Draft.of(STANDARD)
    spoil(draft)
    with pytest.raises(Flaw, match=words):
        draft.scenario()


def test_a_version_1_draft_opens_whole():
    draft = read_draft((SAMPLES / "scenario-draft-1.json").read_bytes())
    assert draft.terms["run_s"] == "3:"
    draft.terms["run_s"] += "00"
    assert draft.scenario()["heater"].probability == 70
