"""A finished game in words: what happened when, and who knew."""

from collections.abc import Iterator, Sequence

from blackbox.engine.chronicle import Chronicle, Line
from blackbox.engine.clock import Millis, minutes
from blackbox.engine.rules import Entry
from blackbox.games.blackbox import events as e
from blackbox.games.blackbox import prose
from blackbox.games.blackbox.effects import SWITCHES
from blackbox.games.blackbox.state import MECH, OTHER, PILOT, Outcome, State, apply

BOTH = "both"

_PAUSED = {
    "player": "The game is paused.",
    "link": "The link is lost, and the game pauses.",
    "line": "The line goes dead, and the game pauses.",
    "relay": "The computer that keeps the time stops, and the game pauses.",
    "disk": "A disk is full, and the game pauses.",
}
PILOT_FATES = {
    "lost": "The pilot was aboard.",
    "ejected": "The pilot was thrown clear.",
    "ran_clear": "The pilot ran clear.",
    "caught_running": "The pilot was caught in the open.",
}
MECH_FATES = {"lost": "The mech was lost.", "uploaded": "The mech's mind reached home."}


def tell(log: Sequence[Entry[e.Event]]) -> Chronicle:
    state = State()
    lines = []
    for entry in log:
        lines += [
            Line(minutes(state.scenario.countdown - entry.at), text, known_to)
            for text, known_to in narrate(state, entry)
        ]
        state = apply(state, entry)
        if entry.at > state.scenario.countdown or not state.players.keys() <= OTHER.keys():
            raise ValueError("no game could have logged this")
    if state.phase != "ended" or not isinstance(log[0].event, e.ScenarioChosen):
        raise ValueError("the log lacks its beginning or its end")
    names = [state.calls_other[seat] for seat in (MECH, PILOT) if state.calls_other.get(seat)]
    outcome = state.outcome
    ending = state.scenario.passage(f"ending_{outcome.pilot}_{outcome.mech}") if outcome else ""
    return Chronicle(
        title=f"{state.scenario.unit}: {' and '.join(names) or 'flight recorder'}",
        subtitle=f"{state.scenario.title}. {in_brief(outcome)}",
        when_heading="Time left",
        lines=tuple(lines),
        closing=tuple(filter(None, ending.split("\n\n"))),
        credit=prose.CREDIT,
    )


def in_brief(outcome: Outcome | None) -> str:
    if outcome is None:
        return "Ended before zero."
    return f"{PILOT_FATES[outcome.pilot]} {MECH_FATES[outcome.mech]}"


def narrate(before: State, entry: Entry[e.Event]) -> Iterator[tuple[str, str]]:
    """Sentences for one event, each with who knew it at the time."""
    scenario = before.scenario
    readout = BOTH if before.sees_diagnostic(PILOT) else MECH
    match entry.event:
        case e.CountdownStarted():
            yield f"The countdown starts, from {prose.spoken(scenario.countdown)}.", BOTH
            for seat, name in before.calls_other.items():
                if name:
                    yield f"The {seat} calls the {OTHER[seat]} {name}.", seat
        case e.WentByVoice():
            yield "The mech enters the pilot's calls from here on.", BOTH
        case e.MechWentByVoice():
            yield "The pilot enters the mech's calls from here on.", BOTH
        case e.Woke(seat):
            yield "The mech reboots." if seat == MECH else "The pilot wakes.", seat
        case e.Paused(cause) if not before.pause:
            yield _PAUSED[cause], BOTH
        case e.RepairStarted(subsystem_id, ends_at):
            subsystem = scenario[subsystem_id]
            yield f"The pilot starts on the {subsystem.name}.", BOTH
            if before.status(subsystem) == "WORKING":
                yield "It is already working.", MECH
            else:
                yield (
                    f"The {subsystem.name}'s chance is {subsystem.probability or 0}%.",
                    readout,
                )
            if ends_at >= scenario.countdown:
                yield "There is not enough time to finish.", MECH
        case e.RepairAborted():
            yield "The pilot abandons the repair.", BOTH
        case e.RepairCameDue():
            yield "The repair's time is up.", readout
        case e.DiagnosticsCalled():
            yield "The mech runs diagnostics.", BOTH
        case e.Rolled(subsystem_id, value, typed, working):
            yield f"The pilot rolls {value}{' on their own dice' if typed else ''}.", BOTH
            verdict = "is working" if working else "is still broken"
            yield f"The {scenario[subsystem_id].name} {verdict}.", readout
        case e.Reported():
            verdict = "worked" if before.attempts[-1].working else "failed"
            tells = "tells" if before.by_voice else "shows"
            yield f"The mech {tells} the pilot that the repair {verdict}.", BOTH
        case e.Switched(subsystem_id, on):
            switch = SWITCHES[subsystem_id]
            yield switch.recorded_on if on else switch.recorded_off, BOTH
        case e.PilotEjected():
            yield "The mech fires the ejection seat.", BOTH
        case e.PilotRan(clear_at):
            yield "The pilot climbs out and runs.", PILOT if before.departures else BOTH
            if not before.departures:
                yield _prospects(scenario.countdown - clear_at), MECH
        case e.MechUploaded():
            yield "The mech sends its mind home.", MECH if before.departures else BOTH
        case e.CoreExploded(pilot, mech):
            yield f"The core explodes. {PILOT_FATES[pilot]} {MECH_FATES[mech]}", BOTH
        case e.LastWordsSealed(seat, text) if text:
            yield f"The {seat}'s last words: “{text}”", BOTH
        case e.LineKept(seat, text) if text:
            yield f"The {seat}'s player will keep: {text}", BOTH
        case e.GameStopped():
            yield "The players end the game here.", BOTH


def _prospects(spare: Millis) -> str:
    return "There is time to get clear." if spare >= 0 else "It is too late to get clear."
