"""The script, as followed by two people who are talking, and press as few keys as they can."""

import json
from pathlib import Path

import msgspec
import pytest

from blackbox.engine.names import tidy
from blackbox.engine.presence import Presence
from blackbox.games.blackbox.commands import Unseal
from blackbox.games.blackbox.rehearsal import SkipAhead, rehearse
from blackbox.games.blackbox.script import script_for
from blackbox.games.blackbox.script.parts import FIRST, UNLINKED, RepairTimer, Script
from blackbox.games.blackbox.script.prompter import Prompter, repair_left
from sounds.cues import Cue
from tests.games.blackbox.table import RULES, Table
from ui.blackbox.actions import BY_ID

VECTORS = json.loads((Path(__file__).parents[2] / "vectors.json").read_bytes())


class Screen:
    def __init__(self, table, seat):
        self.table, self.seat, self.prompter = table, seat, Prompter()

    @property
    def script(self):
        match = self.table.match
        view = RULES.view(match.state, self.seat, match.clock, self.table.present)
        return script_for(view, self.seat)

    def look(self):
        script, now = self.script, self.table.now
        left = script.left_ms if script.deadline is None else script.deadline - now
        return self.prompter.prompt(script, now, left)

    def cues_until(self, seconds):
        """Each different cue, looking once a second."""
        seen = {}
        for now in range(self.table.now // 1000, seconds):
            self.table.at(now)
            seen[self.look().cue.text] = True
        return list(seen)


@pytest.fixture
def table():
    return Table().begin().mech("wake").pilot("wake")


def test_bb11_both_cues_move_on_from_a_verdict_that_is_only_spoken(table):
    mech, pilot = Screen(table, "mech"), Screen(table, "pilot")
    table.repair("door", 99)
    assert "It failed" in mech.look().cue.text
    assert "Say it aloud: “99”" in pilot.look().cue.text
    table.at(240 + 45)
    assert mech.look().cue.text == pilot.look().cue.text == ""


def test_only_the_rules_give_cues_during_a_repair(table):
    table.at(400).pilot("start_repair", "door")
    assert Screen(table, "pilot").cues_until(401) == [""]
    assert Screen(table, "mech").cues_until(599) == ["", "The last minute. Say what must be said."]


def test_a_roll_settles_onto_its_hatch_whose_lamp_waits_for_the_verdict(table):
    pilot = Screen(table.repair("door", 99), "pilot")
    assert pilot.look().scene.bay.title == "99"
    table.at(252)
    assert pilot.look().scene.bay.kind == "dark"
    door = pilot.script.cockpit.hatches[3]
    assert (door.detail, door.lamp) == ("you rolled 99", "dim")
    table.mech("report")
    assert pilot.script.cockpit.hatches[3].lamp == "red"


def test_a_pilot_at_a_hatch_is_told_that_the_door_is_open(table):
    pilot = Screen(table.repair("door", 1), "pilot")
    pilot.prompter.choose("hatch hud")
    table.mech("activate", "door")
    assert pilot.look().cue.text.startswith("The door is open.")


def test_zero_offers_nothing_until_the_quiet_is_over(table):
    pilot = Screen(table.at(600), "pilot")
    assert pilot.look().scene.hushed and not pilot.look().acts
    table.at(640)
    assert pilot.look().scene.writing and not pilot.look().scene.hushed


def test_after_a_game_that_was_ended_nobody_may_yet_write(table):
    mech = Screen(table.mech("pause").mech("end").mech("unseal"), "mech")
    assert mech.look().cue.text == "They have not gone on yet."


def test_again_says_when_the_other_has_left(table):
    mech = Screen(table.at(600).mech("unseal").mech("again"), "mech")
    table.present = frozenset({"mech"})
    assert mech.look().cue.text.startswith("They have left the table.")


@pytest.mark.parametrize("swaps", [(True, False), (False, True)])
def test_a_swap_that_only_one_asked_for_is_owned_up_to(table, swaps):
    table.at(600).mech("again", swap=swaps[0]).pilot("again", swap=swaps[1])
    for seat in ("mech", "pilot"):
        assert "Only one of you asked to swap" in Screen(table, seat).look().cue.text


def test_the_warnings_and_the_right_to_pause_are_beside_ready():
    prompt = Screen(Table().mech("choose_scenario", id="short-fuse"), "pilot").look()
    assert [act.label for act in prompt.acts] == ["I am ready"]
    assert "injury" in prompt.cue.text and "pause at any time" in prompt.cue.text


@pytest.mark.parametrize("seat", ["mech", "pilot"])
def test_the_waking_ends_by_itself(seat):
    screen = Screen(Table().begin(), seat)
    [eyes] = screen.look().acts
    screen.prompter.choose(eyes.choose)
    assert screen.look().overdue is None
    screen.table.at(60)
    assert screen.look().overdue.send == msgspec.convert({"type": "wake"}, RULES.command_type)
    assert screen.look().overdue is None


def test_a_mech_who_never_opened_its_eyes_is_woken_for_the_diagnostics():
    table = Table().begin().pilot("start_repair", "door").at(240)
    assert Screen(table, "mech").look().overdue
    assert Screen(table, "mech").script.needed == "Run diagnostics"


def test_bb6_the_pilots_script_owes_nothing_to_the_times():
    def script(seconds, **times):
        table = Table(**times).begin().pilot("wake").at(seconds).pilot("start_repair", "door")
        return Screen(table.at(seconds + 30), "pilot").script

    assert script(1) == script(560) == script(5, countdown_s=40, repair_s=20)


def test_a_pause_holds_the_prompts_where_they_were(table):
    pilot = Screen(table.pilot("start_repair", "door"), "pilot")
    before = pilot.look().cue
    table.mech("pause")
    assert pilot.look().scene.kind == "pause"
    table.at(5000).mech("resume").pilot("resume")
    assert pilot.look().cue == before


def test_no_screen_says_what_is_untrue():
    table = Table(repair_s=1).begin().mech("wake").repair("camera", 1).mech("activate", "camera")
    mech = Screen(table, "mech")
    assert mech.script.console.senses.camera
    assert not any("No sign of life" in row.text for row in mech.script.diagnostic)
    table.repair("uplink", 1).mech("activate", "uplink")
    assert {row.text: row.status for row in mech.script.diagnostic}["A.I. Core"] == "EMPTY"


def test_every_sound_and_key_exists_and_all_that_the_other_would_see_is_held():
    table, scripts = Table(repair_s=1).begin().mech("wake").pilot("wake"), []

    def note():
        scripts.extend(Screen(table, seat).script for seat in ("mech", "pilot"))

    for each in ("uplink", "ejection_seat", "camera", "hud", "vitals", "door"):
        table.repair(each, 1)
        note()
        if each not in ("uplink", "ejection_seat"):
            table.mech("activate", each)
    for step in (("mech", "activate", "ejection_seat"), ("mech", "activate", "uplink")):
        table.send(*step)
        note()
    table.at(600)
    note()
    scenes = [scene for script in scripts for scene in script.scenes.values()]
    acts = [act for scene in scenes for act in (*scene.acts, *scene.extras)]
    switches = [row.switch for script in scripts for row in script.diagnostic if row.switch]
    sounds = {each.sound for script in scripts for each in script.happenings}
    assert {sound.upper() for sound in sounds} <= Cue.__members__.keys()
    assert {act.key for act in acts + switches} - {""} <= BY_ID.keys()
    assert all(act.hold for act in switches)
    assert all(act.hold for act in acts if act.send and act.key not in ("", "act", "pause"))


def test_by_voice_the_pilot_may_have_the_only_screen_and_learns_no_verdict_from_it():
    def after_rolling(roll):
        table = Table(seats=["pilot"]).pilot("mech_by_voice")
        assert "34%" in table.view("pilot")["briefing"]
        table.pilot("ready").pilot("start").pilot("wake").pilot("start_repair", "hud").at(9)
        return table.pilot("run_diagnostics").pilot("roll", value=roll)

    worked, failed = after_rolling(34), after_rolling(35)
    assert Screen(worked, "pilot").script.calls == Screen(failed, "pilot").script.calls
    assert failed.refuses("pilot", "activate", "hud") == "not_working"
    assert Screen(worked.pilot("activate", "hud"), "pilot").script.diagnostic


def test_by_voice_the_briefing_keeps_the_waking_and_the_ending_can_be_copied():
    table = Table(seats=["mech"]).mech("play_by_voice")
    waking = table.match.state.scenario.passage("pilot_waking")
    assert waking[:30] not in table.view("mech")["briefing"]
    mech = Screen(table.mech("ready").mech("start"), "mech")
    assert [act.copy for act in mech.look().acts] == [waking, ""]
    table.at(600).mech("last_words", text="Go well.")
    [ending] = {act.copy for act in mech.script.scenes["told"].acts} - {""}
    assert ending.startswith(table.view("mech")["passage"])
    assert ending.endswith("Go well.")


def test_the_mech_is_not_told_what_a_dark_screen_shows(table):
    mech = Screen(table.repair("hud", 1).mech("activate", "hud").repair("door", 99), "mech")
    assert mech.script.console.aside == "They see this"
    assert mech.script.console.repair.note.endswith("They know.")
    table.present = Presence(table.present, quiet={"pilot"})
    assert mech.script.console.aside == ""
    assert mech.script.console.repair.note == "It needed 15 or less."
    assert "Tell them" in mech.look().cue.text


def test_a_go_on_that_the_relay_never_heard_is_owned_up_to_and_sent_again(table):
    pilot = Screen(table.at(600), "pilot")
    pilot.prompter.choose("beyond")
    assert pilot.look().cue.text == ""
    table.at(603)
    prompt = pilot.look()
    assert "until the link is back" in prompt.cue.text
    assert prompt.overdue.send == Unseal()
    table.pilot("unseal")
    assert [act.label for act in pilot.look().acts] == ["Again", "Again, swapped", "Leave"]


def test_a_screen_with_no_link_says_paused_only_while_that_pauses_the_game(table):
    pilot = Screen(table.repair("ejection_seat", 1), "pilot")
    assert pilot.script.scenes[UNLINKED].title == "Paused"
    table.mech("activate", "ejection_seat")
    assert pilot.script.scenes[UNLINKED].title == "No link"
    table.mech("pause")
    assert pilot.script.scenes[UNLINKED].title == "Paused"


def test_a_writer_is_asked_to_stay_since_their_words_may_leave_with_them(table):
    mech = Screen(table.at(600).mech("last_words", text="Go well.").mech("unseal"), "mech")
    assert "Stay until they have read" in mech.look().cue.text
    table.pilot("unseal")
    assert mech.look().cue.text == ""


def test_another_game_begins_with_no_sound_of_the_last(table):
    mech = Screen(table.at(600), "mech")
    mech.look()
    table.mech("again").pilot("again")
    assert mech.look().happenings == ()
    table.begin()
    assert mech.look().happenings == ()


def test_the_rehearsal_teaches_no_real_odds():
    view, script = rehearse("mech", [SkipAhead()], seed=1)
    assert {each.probability for each in view.subsystems if each.reachable} == {50}
    assert script.scenes[FIRST].heading.startswith("Rehearsal")


@pytest.mark.parametrize("case", VECTORS["prompter"], ids=lambda case: case["name"])
def test_the_prompter_passes_the_pages_vectors(case):
    prompter = Prompter()
    for step in case["steps"]:
        if "choose" in step:
            prompter.choose(step["choose"])
        script = msgspec.convert(case["script"] | step.get("script", {}), Script)
        link = step.get("unlinked", False), step.get("missed", False)
        prompt = prompter.prompt(script, step["now"], step.get("left"), *link)
        found = {
            "cue": prompt.cue.text,
            "acts": [act.label for act in prompt.acts],
            "new": [each.id for each in prompt.happenings],
            "films": [each.picture for each in prompt.happenings if each.picture],
            "overdue": prompt.overdue and prompt.overdue.label,
            "wait": prompt.wait_ms,
        }
        assert {key: found[key] for key in step["gives"]} == step["gives"], step


@pytest.mark.parametrize(("typed", "kept"), VECTORS["tidy"])
def test_last_words_are_tidied_as_the_page_tidies_them(typed, kept):
    assert tidy(typed) == kept


@pytest.mark.parametrize(("spare", "left", "to_go"), VECTORS["repair_left"])
def test_the_repairs_timer_passes_the_pages_vectors(spare, left, to_go):
    assert repair_left(RepairTimer(spare, 240_000), left) == to_go
