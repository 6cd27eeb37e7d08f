import pytest

from blackbox.engine import notices
from blackbox.engine.refusal import Refusal
from blackbox.games.blackbox.signals import Glimpse, pulse_of
from tests.games.blackbox.table import RULES, Table


@pytest.fixture
def table():
    return Table().begin()


def test_bb1_each_reads_only_their_own_introduction():
    table = Table()
    assert "talk about the future" in table.view("pilot")["passage"]
    assert "Talk about the past" in table.view("mech")["passage"]


def test_bb1_a_swap_unreadies_both_and_is_only_for_the_lobby():
    table = Table().mech("ready").pilot("ready").mech("name_other", name="Imogen")
    table.notice(notices.Moved("mech", "pilot"))
    assert table.view("mech")["waiting_for"] == ["mech", "pilot"]
    assert "calls_other" not in table.view("mech")
    with pytest.raises(Refusal, match="already started"):
        table.begin().notice(notices.Moved("mech", "pilot"))


def test_bb2_the_mech_starts_600_seconds_once_both_are_ready():
    table = Table().mech("ready")
    assert table.refuses("mech", "start") == "not_ready"
    assert table.pilot("ready").pilot("not_ready").refuses("mech", "start") == "not_ready"
    assert table.pilot("ready").refuses("pilot", "start") == "mech_only"
    assert table.refuses("pilot", "start_repair", "hud") == "not_started"
    assert table.at(45).mech("start").view("mech")["deadline"] == 645_000


def test_bb2_a_new_scenario_has_to_be_agreed_to():
    table = Table().mech("ready").pilot("ready").mech("set_scenario", scenario={"run_s": 9})
    assert table.refuses("mech", "start") == "not_ready"
    assert table.view("pilot")["times"]["run_ms"] == 9000


@pytest.mark.parametrize("seconds", [0, -1, 86_401, "ten", float("inf"), True])
def test_bb2_a_time_is_a_positive_number_up_to_a_day(seconds):
    with pytest.raises(Refusal, match="countdown_s"):
        Table(countdown_s=seconds)


def test_bb3_each_ends_their_own_silence_unseen(table):
    before = table.view("pilot")
    assert table.at(30).mech("wake").view("mech")["awake"]
    assert table.view("pilot") == before
    assert "the shell" in before["passage"]


def test_bb4_a_name_labels_only_the_screen_of_whoever_invented_it():
    table = Table().pilot("name_other", name="  Old\n Bear ")
    assert table.view("pilot")["calls_other"] == "Old Bear"
    assert "Bear" not in str(table.view("mech"))
    assert table.refuses("pilot", "name_other", name="x" * 200) == "too_long"


def test_bb5_the_mech_knows_every_status_and_probability(table):
    seen = [(s["id"], s["status"], s.get("probability")) for s in table.view("mech")["subsystems"]]
    assert seen == [
        ("sensors", "OFFLINE", 20),
        ("limb_actuators", "CRITICAL", 8),
        ("jump_thrusters", "CRITICAL", 6),
        ("weapons", "CRITICAL", 15),
        ("ai_core", "WORKING", None),
        ("navigation", "DOWN", 5),
        ("external_comms", "DOWN", 3),
        ("power_core", "CRITICAL", 0),
        ("internal_comms", "WORKING", None),
        ("camera", "OFFLINE", 40),
        ("hud", "OFFLINE", 34),
        ("ejection_seat", "FAILED", 10),
        ("door", "JAMMED", 15),
        ("uplink", "CRITICAL", 13),
        ("vitals", "CRITICAL", 46),
    ]
    assert table.at(7).pilot("start_repair", "hud").view("mech")["repair"]["deadline"] == 247_000


def test_bb6_the_pilot_knows_six_hatches_and_no_numbers(table):
    view = table.pilot("start_repair", "door").view("pilot")
    assert [set(each) for each in view["subsystems"]] == [
        {"id", "name", "reachable", "purpose"}
    ] * 6
    assert view["repair"] == {"subsystem": "door", "stage": "working"}
    assert not {"deadline", "left_ms", "times", "warnings"} & set(view)
    assert "left_ms" not in table.pilot("pause").view("pilot")


def test_bb7_one_reachable_repair_at_a_time(table):
    assert table.refuses("pilot", "start_repair", "power_core") == "out_of_reach"
    assert table.refuses("pilot", "start_repair", "teapot") == "out_of_reach"
    assert table.refuses("mech", "start_repair", "hud") == "pilot_only"
    table.pilot("start_repair", "hud")
    assert table.refuses("pilot", "start_repair", "door") == "repair_under_way"


def test_bb8_a_repair_can_be_aborted_up_to_the_roll(table):
    assert table.refuses("pilot", "abort_repair") == "no_repair"
    table.pilot("start_repair", "hud").at(240).mech("run_diagnostics").pilot("abort_repair")
    assert table.refuses("pilot", "roll") == "no_repair"


def test_bb9_the_pilot_learns_nothing_until_the_call(table):
    before = table.pilot("start_repair", "hud").view("pilot")
    assert table.refuses("pilot", "roll") == "not_diagnosed"
    assert {"type": "run_diagnostics"} in table.at(300).view("mech")["offers"]
    assert table.view("pilot") == before
    assert table.refuses("pilot", "roll") == "not_diagnosed"
    assert {"type": "roll"} in table.mech("run_diagnostics").view("pilot")["offers"]


def test_bb10_the_relay_rolls_once_unless_a_roll_is_typed(table):
    table.dice = [34]
    table.pilot("start_repair", "hud").at(240).mech("run_diagnostics").pilot("roll")
    assert table.refuses("pilot", "roll") == "no_repair"
    table.repair("door", "00")
    attempts = table.view("mech")["attempts"]
    assert [(each["roll"], each["typed"]) for each in attempts] == [(34, False), (100, True)]


@pytest.mark.parametrize("typed", [0, 101, -1, 7.5, "", "seven"])
def test_bb10_an_impossible_roll_leaves_the_roll_owed(table, typed):
    table.pilot("start_repair", "hud").at(240).mech("run_diagnostics")
    assert table.refuses("pilot", "roll", value=typed) in ("not_a_roll", "ambiguous_zero")


def test_bb11_the_verdict_waits_for_the_report(table):
    assert table.refuses("mech", "report") == "nothing_to_report"
    assert table.repair("hud", 35).view("mech")["attempts"][0]["verdict"] == "failed"
    assert table.mech("report").view("pilot")["attempts"][0]["verdict"] == "failed"
    assert table.refuses("mech", "report") == "nothing_to_report"


def test_bb11_a_report_never_uncovers_an_earlier_lie(table):
    table.repair("door", 1).repair("hud", 99).mech("report")
    assert [each.get("verdict") for each in table.view("pilot")["attempts"]] == [None, "failed"]


def test_bb11_what_secretly_works_can_be_tried_again_and_cannot_break(table):
    assert table.repair("door", 1).repair("door", 100).status("door") == "WORKING"
    assert table.mech("report").refuses("pilot", "start_repair", "door") == "already_working"


def test_bb13_only_the_mech_operates_and_only_what_works(table):
    assert table.refuses("mech", "activate", "ejection_seat") == "not_working"
    assert table.refuses("mech", "activate", "ai_core") == "no_switch"
    table.repair("ejection_seat", 1)
    assert table.refuses("pilot", "activate", "ejection_seat") == "mech_only"
    assert table.refuses("mech", "deactivate", "ejection_seat") == "already_off"
    assert table.mech("activate", "ejection_seat").view("pilot")["departed"] == "ejected"


def test_bb14_the_hud_shows_everything_while_it_is_on(table):
    dark = table.repair("hud", 1).pilot("start_repair", "door").view("pilot")
    lit = table.mech("activate", "hud").view("pilot")
    assert (lit["deadline"], lit["repair"]["deadline"]) == (600_000, 480_000)
    assert (len(lit["subsystems"]), len(lit["warnings"])) == (15, 3)
    assert "spare_ms" not in lit["repair"]
    assert table.mech("deactivate", "hud").view("pilot") == dark


def test_bb14_the_hud_stays_behind_in_the_cockpit(table):
    table.repair("hud", 1).repair("door", 1).mech("activate", "hud").mech("activate", "door")
    assert "deadline" not in table.pilot("leave_cockpit").view("pilot")


def test_bb15_bb16_each_subsystem_carries_only_its_own_part(table):
    def seen(seat="pilot"):
        return RULES.route(table.match.state, seat, Glimpse((1, 2), 40, "hurt"))

    assert seen() == {}
    table.repair("camera", 1).repair("vitals", 1).mech("activate", "camera")
    assert seen() == {"mech": Glimpse((1, 2))}
    table.mech("deactivate", "camera").mech("activate", "vitals")
    assert seen() == {"mech": Glimpse((), 40, "hurt")}
    assert seen("mech") == {}
    table.pilot("pause")
    assert seen() == {}


def test_bb16_the_pulse_follows_work_and_mood():
    rest, work, fading = Glimpse(effort=0), Glimpse(effort=100), Glimpse(mood="fading")
    assert pulse_of(fading).beats < pulse_of(rest).beats < pulse_of(work).beats


def test_bb18_the_mech_opens_the_door_and_leaving_is_final(table):
    assert table.repair("door", 1).refuses("pilot", "leave_cockpit") == "door_shut"
    table.repair("ejection_seat", 1).mech("activate", "door").at(599).pilot("leave_cockpit")
    assert table.refuses("pilot", "leave_cockpit") == "parted"
    assert table.refuses("mech", "activate", "ejection_seat") == "parted"


def test_bb19_bb20_after_the_upload_an_open_door_stays_open_and_the_mech_is_not_told(table):
    table.repair("uplink", 1).repair("door", 1).mech("activate", "door")
    table.pilot("start_repair", "hud").mech("activate", "uplink")
    before = table.view("mech")
    assert "repair" not in before
    assert table.refuses("mech", "deactivate", "door") == "parted"
    assert table.refuses("pilot", "start_repair", "hud") == "parted"
    assert table.pilot("leave_cockpit").view("mech") == before


def test_bb20_a_pilot_who_has_left_is_not_told_of_the_upload(table):
    table.repair("uplink", 1).repair("ejection_seat", 1).mech("activate", "ejection_seat")
    before = table.view("pilot")
    assert table.mech("activate", "uplink").view("pilot") == before


def test_bb21_zero_ends_it_for_both_and_opens_the_recorder(table):
    with pytest.raises(Refusal, match="only after the end"):
        RULES.record(table.at(599.999).match.state, table.match.log, "pilot")
    for seat in ("mech", "pilot"):
        view = table.at(700).view(seat)
        assert (view["phase"], view["offers"]) == ("ended", [{"type": "unseal"}])
        assert view["outcome"] == {"pilot": "lost", "mech": "lost"}
    assert RULES.record(table.match.state, table.match.log, "pilot")[-1].at == 600_000


def test_bb22_play_goes_on_only_when_both_agree(table):
    table.at(100).pilot("pause").at(5000).mech("resume")
    assert table.view("mech")["left_ms"] == 500_000
    assert table.refuses("pilot", "start_repair", "hud") == "paused"
    assert table.mech("pause").pilot("resume").view("mech")["paused"]
    assert table.mech("resume").view("mech")["deadline"] == 5_500_000


@pytest.mark.parametrize("seat", ["mech", "pilot"])
def test_bb22_either_may_end_it_with_no_outcome(table, seat):
    view = table.send(seat, "end").at(600).view("mech")
    assert view["phase"] == "ended"
    assert "outcome" not in view


def test_bb23_silence_pauses_the_game_until_the_parting(table):
    assert table.notice(notices.Unheard("mech")).view("pilot")["pause_cause"] == "link"
    table.mech("resume").pilot("resume").repair("uplink", 1).mech("activate", "uplink")
    assert not table.notice(notices.Unheard("mech")).view("pilot")["paused"]


def test_bb23_the_mech_can_carry_on_by_voice(table):
    assert table.refuses("mech", "play_by_voice") == "pilot_is_here"
    table.present = frozenset({"mech"})
    table.notice(notices.Unheard("pilot")).mech("play_by_voice").notice(notices.Unheard("pilot"))
    table.mech("start_repair", "hud").at(240).mech("run_diagnostics").mech("roll", value=3)
    assert table.status("hud") == "WORKING"
    assert not table.mech("pause").mech("resume").view("mech")["paused"]


def test_bb22_bb23_a_pilot_who_comes_back_has_a_say_in_a_pause_again(table):
    table.present = frozenset({"mech"})
    table.mech("play_by_voice").present = frozenset({"mech", "pilot"})
    assert table.pilot("pause").mech("resume").view("mech")["waiting_for"] == ["pilot"]


def test_bb6_the_briefing_for_a_pilot_by_voice_holds_no_odds():
    table = Table()
    table.present = frozenset({"mech"})
    briefing = table.mech("play_by_voice").view("mech")["briefing"]
    assert "Cockpit Door: then four minutes on foot" in briefing
    assert "%" not in briefing
    assert table.mech("ready").mech("start").view("mech")["phase"] == "running"
