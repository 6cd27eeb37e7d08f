"""Whether a command is legal. Refusals and offers both come from here, so they cannot disagree.

An objection to a seat rests only on what that seat may know. The order of the checks matters:
the parting comes before anything that the other player may have done since.
"""

from enum import unique

from blackbox.engine.presence import Presence
from blackbox.engine.refusal import Reason
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.effects import EFFECTS
from blackbox.games.blackbox.scenario import DOOR, UPLINK
from blackbox.games.blackbox.scenarios import shipped
from blackbox.games.blackbox.state import MECH, PILOT, State


@unique
class Objection(Reason):
    GAME_OVER = "The game is over."
    NOT_STARTED = "The countdown has not started."
    ALREADY_STARTED = "The countdown has already started."
    NOT_READY = "Both players must be ready first."
    PAUSED = "The game is paused."
    NOT_PAUSED = "The game is not paused."
    MECH_ONLY = "Only the mech can do that."
    PILOT_ONLY = "Only the pilot can do that."
    PILOT_IS_HERE = "The pilot is connected, and makes their own calls."
    ALREADY_BY_VOICE = "You are already playing by voice."
    OUT_OF_REACH = "The pilot cannot reach any such subsystem."
    ALREADY_WORKING = "That subsystem is already working."
    REPAIR_UNDER_WAY = "One repair at a time: finish or abort the one under way."
    NO_REPAIR = "No repair is under way."
    TOO_EARLY = "The repair is not finished."
    ALREADY_DIAGNOSED = "Diagnostics are running: the pilot has to roll."
    NOT_DIAGNOSED = "Wait for the mech to say “running diagnostics”."
    NOTHING_TO_REPORT = "There is no new verdict to report."
    NO_SWITCH = "There is no such subsystem to operate."
    NOT_WORKING = "That subsystem is not working."
    ALREADY_ON = "That subsystem is already on."
    ALREADY_OFF = "That subsystem is not on."
    DOOR_SHUT = "The door is shut."
    PARTED = "You have parted, and that can no longer be done."
    MECH_IS_HERE = "The mech has a seat, and makes its own calls."
    STILL_TOGETHER = "You can still say it aloud."
    NOT_OVER = "The game is not over."
    ALREADY_UNSEALED = "The last words have been opened, and can no longer be changed."
    NOT_UNSEALED = "Go on beyond the ending first."
    NO_SUCH_SCENARIO = "This relay has no such scenario. Load it from a file."
    RECORDER_SEALED = "The flight recorder opens only after the end."


def objection(
    state: State, seat: str, command: c.Command, present: frozenset[str]
) -> Objection | None:
    running = state.phase == "running"
    # Every view asks about a dozen commands, so the commonest come first.
    if running and isinstance(command, c.PilotAct):
        # BB-23: a pilot whose screen is off says their roll aloud.
        aloud = isinstance(command, c.Roll) and PILOT in Presence.of(present).quiet
        if seat != PILOT and not (state.by_voice or aloud):
            return Objection.PILOT_ONLY
        return Objection.PAUSED if state.pause else _to_the_pilot(state, command)
    if running and isinstance(command, c.MechAct):
        if seat != MECH and not state.mech_by_voice:
            return Objection.MECH_ONLY
        return Objection.PAUSED if state.pause else _to_the_mech(state, command)
    if isinstance(command, c.Afterword):
        return _to_the_afterword(state, seat, command)
    if isinstance(command, c.AboutAudience):
        return None
    if isinstance(command, c.WithdrawVoices):
        return Objection.GAME_OVER if state.newcomer(seat) else None
    if state.phase == "ended":
        return Objection.GAME_OVER
    if state.phase == "lobby":
        return _in_the_lobby(state, seat, command, present)
    match command:
        case c.Pause() | c.End() | c.Wake():
            return None
        case c.Resume():
            return None if state.pause else Objection.NOT_PAUSED
        case c.PlayByVoice():
            return _to_playing_by_voice(state, seat, present)
    return Objection.ALREADY_STARTED


def _in_the_lobby(
    state: State, seat: str, command: c.Command, present: frozenset[str]
) -> Objection | None:
    """BB-1, BB-2."""
    match command:
        case c.PlayByVoice():
            return _to_playing_by_voice(state, seat, present)
        case c.RecordVoices():
            return None
        case c.MechByVoice():
            return _to_a_mech_by_voice(state)
        case c.ChooseScenario(id) if id not in shipped():
            return Objection.NO_SUCH_SCENARIO
        case c.Start() if seat != MECH and not state.mech_by_voice:
            return Objection.MECH_ONLY
        case c.Start() if not state.must_agree(present) <= state.ready:
            return Objection.NOT_READY
    return None if isinstance(command, c.Preparation | c.End) else Objection.NOT_STARTED


def _to_playing_by_voice(state: State, seat: str, present: frozenset[str]) -> Objection | None:
    """BB-23."""
    if seat != MECH:
        return Objection.MECH_ONLY
    if PILOT in Presence.of(present).watching:
        return Objection.PILOT_IS_HERE
    return Objection.ALREADY_BY_VOICE if state.by_voice else None


def _to_a_mech_by_voice(state: State) -> Objection | None:
    if MECH in state.players:
        return Objection.MECH_IS_HERE
    return Objection.ALREADY_BY_VOICE if state.mech_by_voice else None


def _to_the_afterword(state: State, seat: str, command: c.Afterword) -> Objection | None:
    """BB-21."""
    if isinstance(command, c.KeepLine | c.ShareWords) and state.phase == "ended":
        if state.newcomer(seat):
            return Objection.GAME_OVER
        return None if seat in state.unsealed else Objection.NOT_UNSEALED
    if not isinstance(command, c.LastWords):
        return None if state.phase == "ended" else Objection.NOT_OVER
    if state.phase != "ended" and not state.departures:
        return Objection.STILL_TOGETHER
    if state.newcomer(seat):
        return Objection.GAME_OVER
    return Objection.ALREADY_UNSEALED if seat in state.final else None


def _to_the_pilot(state: State, command: c.PilotAct) -> Objection | None:
    if isinstance(command, c.LeaveCockpit):  # BB-18
        if state.gone(PILOT):
            return Objection.PARTED
        return None if DOOR in state.on else Objection.DOOR_SHUT
    if state.departures:  # BB-20
        return Objection.PARTED
    if isinstance(command, c.StartRepair):  # BB-7
        subsystem = state.scenario.find(command.subsystem)
        if subsystem is None or not subsystem.reachable:
            return Objection.OUT_OF_REACH
        if state.repair:
            return Objection.REPAIR_UNDER_WAY
        return Objection.ALREADY_WORKING if _pilot_sees_it_working(state, subsystem.id) else None
    if state.repair is None:
        return Objection.NO_REPAIR
    if isinstance(command, c.Roll) and state.repair.stage != "diagnosed":  # BB-9
        return Objection.NOT_DIAGNOSED
    return None


def _pilot_sees_it_working(state: State, subsystem_id: str) -> bool:
    """BB-11: refusing an attempt on any other working subsystem would give the verdict away."""
    if state.sees_diagnostic(PILOT):
        return state.status(state.scenario[subsystem_id]) == "WORKING"
    return subsystem_id in state.on or any(
        attempt.subsystem == subsystem_id and attempt.working and attempt.reported
        for attempt in state.attempts
    )


def _to_the_mech(state: State, command: c.MechAct) -> Objection | None:
    if state.departures and (state.gone(MECH) or command != c.Activate(UPLINK)):  # BB-19, BB-20
        return Objection.PARTED
    if isinstance(command, c.RunDiagnostics):  # BB-9
        if state.repair is None:
            return Objection.NO_REPAIR
        # A mech with no screen keeps the time itself, and a refusal would tell it to the pilot.
        if state.mech_by_voice and state.repair.stage == "working":
            return None
        return {"working": Objection.TOO_EARLY, "diagnosed": Objection.ALREADY_DIAGNOSED}.get(
            state.repair.stage
        )
    if isinstance(command, c.Report):  # BB-11
        unreported = state.attempts and not state.attempts[-1].reported
        return None if unreported else Objection.NOTHING_TO_REPORT
    subsystem = state.scenario.find(command.subsystem)  # BB-13
    if subsystem is None or subsystem.id not in EFFECTS:
        return Objection.NO_SWITCH
    if state.status(subsystem) != "WORKING":
        return Objection.NOT_WORKING
    if isinstance(command, c.Activate):
        return Objection.ALREADY_ON if subsystem.id in state.on else None
    return None if subsystem.id in state.on else Objection.ALREADY_OFF
