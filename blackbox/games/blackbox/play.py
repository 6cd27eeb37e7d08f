"""What follows from a command, from the passing of time, and from trouble on the line."""

from typing import assert_never

from blackbox.engine import notices as n
from blackbox.engine.dice import read_roll
from blackbox.engine.names import read_name
from blackbox.engine.refusal import Common, Refusal
from blackbox.engine.rules import Entry, Moment
from blackbox.games.blackbox import afterword
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox import events as e
from blackbox.games.blackbox.effects import EFFECTS
from blackbox.games.blackbox.objections import Objection, objection
from blackbox.games.blackbox.scenario_file import read_scenario_data
from blackbox.games.blackbox.scenarios import shipped
from blackbox.games.blackbox.state import MECH, PILOT, State


def decide(state: State, seat: str, command: c.Command, moment: Moment) -> list[e.Event]:
    if why := objection(state, seat, command, moment.present):
        raise Refusal(why)
    if isinstance(command, c.Afterword):
        return afterword.decide(state, seat, command, moment.present)
    match command:
        case c.Ready() | c.NotReady():
            return [e.ReadinessChanged(seat, ready=isinstance(command, c.Ready))]
        case c.NameOther(name):
            return [e.OtherNamed(seat, read_name(name))]
        case c.NameSelf(name):
            return [e.SeatTaken(seat, read_name(name))]
        case c.AdmitAudience():
            needed = {MECH} if state.by_voice else {MECH, PILOT}
            admitted = state.audience or needed <= state.would_admit | {seat}
            return [e.AudienceAgreed(seat, admitted)]
        case c.ShutOutAudience():
            return [e.AudienceShutOut()] if state.would_admit else []
        case c.SetScenario(scenario):
            return [e.ScenarioChosen(scenario)]
        case c.ChooseScenario(id):
            return [e.ScenarioChosen(shipped()[id])]
        case c.LoadScenario(name, data):
            return [e.ScenarioChosen(read_scenario_data(name, data))]
        case c.RecordVoices():
            return [] if seat in state.voices else [e.VoicesAgreed(seat)]
        case c.WithdrawVoices():
            return [e.VoicesWithdrawn(seat)] if seat in state.voices else []
        case c.Start():
            return [e.CountdownStarted(moment.date)]
        case c.Wake():
            return [] if seat in state.awake else [e.Woke(seat)]
        case c.Pause():
            return [e.Paused("player")]
        case c.Resume():
            agreed = state.must_agree(moment.present) <= state.would_resume | {seat}
            return [e.Resumed() if agreed else e.ResumeAgreed(seat)]
        case c.End():
            return [e.GameStopped()]
        case c.PlayByVoice():
            return [e.WentByVoice(), e.Resumed()] if state.pause else [e.WentByVoice()]
        case c.MechByVoice():
            return [e.MechWentByVoice()]
        case c.StartRepair(subsystem):
            return [e.RepairStarted(subsystem, ends_at=moment.at + state.scenario.repair)]
        case c.AbortRepair():
            return [e.RepairAborted()]
        case c.RunDiagnostics():
            return [e.DiagnosticsCalled()]
        case c.Roll(typed):
            return [_roll(state, typed, moment)]
        case c.Report():
            return [e.Reported()]
        case c.Activate(subsystem):
            return [EFFECTS[subsystem].parting or e.Switched(subsystem, on=True)]
        case c.Deactivate(subsystem):
            return [e.Switched(subsystem, on=False)]
        case c.LeaveCockpit():
            return [e.PilotRan(clear_at=moment.at + state.scenario.run)]
        case _:
            assert_never(command)


def _roll(state: State, typed: float | str | None, moment: Moment) -> e.Rolled:
    """BB-10. A bad roll cannot break what already works (BB-11)."""
    assert state.repair
    subsystem = state.scenario[state.repair.subsystem]
    value = moment.dice(100) if typed is None else read_roll(typed, 100)
    working = value <= (subsystem.probability or 0) or state.status(subsystem) == "WORKING"
    return e.Rolled(subsystem.id, value, typed is not None, working)


def next_due(state: State) -> Entry[e.Event] | None:
    if state.phase != "running":
        return None
    zero = state.scenario.countdown
    if state.repair and state.repair.stage == "working" and state.repair.ends_at < zero:
        return Entry(state.repair.ends_at, e.RepairCameDue())
    mech: e.MechFate = "uploaded" if state.gone(MECH) else "lost"
    return Entry(zero, e.CoreExploded(_pilot_fate(state), mech))


def _pilot_fate(state: State) -> e.PilotFate:
    """BB-17, BB-18, BB-21."""
    if "ejected" in state.departures:
        return "ejected"
    if state.clear_at is None:
        return "lost"
    return "ran_clear" if state.clear_at <= state.scenario.countdown else "caught_running"


def notice(state: State, notice: n.Notice) -> list[e.Event]:
    running = state.phase == "running" and state.pause is None
    match notice:
        case n.Seated(seat, name, person):
            return [e.SeatTaken(seat, name, person)]
        case n.Freed() | n.Moved() if state.phase != "lobby":
            raise Refusal(Objection.ALREADY_STARTED)
        case n.Freed(seat):
            return [e.SeatFreed(seat)]
        case n.Moved():
            return [e.SeatsSwapped()]
        case n.TableGiven():
            raise Refusal(Common.NOT_A_TABLE)
        case n.Unheard(seat, lost_ms):  # BB-23
            by_voice = state.by_voice if seat == PILOT else state.mech_by_voice
            needs_no_link = state.departures or by_voice
            return [e.Paused("link", lost_ms)] if running and not needs_no_link else []
        case n.LineDead(lost_ms):
            needs_no_line = state.departures or state.by_voice or state.mech_by_voice
            return [e.Paused("line", lost_ms)] if running and not needs_no_line else []
        case n.Interrupted(cause):
            return [e.Paused(cause)] if running else []
        case _:
            assert_never(notice)
