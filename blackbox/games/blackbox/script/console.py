"""The mech at its console. The software cues each line, and never says it for them."""

from collections.abc import Iterator

from msgspec.structs import replace

from blackbox.engine.clock import minutes
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.effects import EFFECTS, SWITCHES
from blackbox.games.blackbox.scenario import CAMERA, DOOR, HUD, VITALS
from blackbox.games.blackbox.script import prompts
from blackbox.games.blackbox.script.hatches import VERDICTS, hatch_key, panel_behind, short_name
from blackbox.games.blackbox.script.line import face_in_view
from blackbox.games.blackbox.script.parts import (
    FIRST,
    Act,
    Calls,
    Console,
    Cue,
    Prospect,
    RepairCard,
    Scene,
    Script,
    Senses,
)
from blackbox.games.blackbox.script.seat import ACT, NEWS_MS, Seat, lull, news
from blackbox.games.blackbox.view import SeenAttempt, SeenRepair, Times, View

_NUDGE_MS = 12_000


def script(seat: Seat) -> Script:
    view = seat.view
    assert view.times
    stage = view.repair and view.repair.stage
    heading = f"{view.unit} // System diagnostic"
    cues = tuple(_cues(seat, view.times))
    scene = Scene("console", cues, _acts(seat), heading, hum=True, deck=prompts.deck(seat))
    return Script(
        {FIRST: scene},
        f"{len(view.attempts)} {stage} {' '.join(view.on)}",
        "running",
        needed="Run diagnostics" if stage == "due" else "",
        console=Console(
            repair_card(seat, view.times),
            tuple(_prospects(view, view.times)),
            _senses(seat),
            aside="They see this" if HUD in view.on and seat.friend_watching else "",
        ),
        calls=_calls(seat),
        roll_prompt="The number that they say" if c.Roll() in view.offers else "",
    )


def _prospects(view: View, times: Times) -> Iterator[Prospect]:
    """BB-12."""
    yield Prospect("A new repair", times.repair_ms + 1, "if begun within", "too late")
    if any(each.id == DOOR for each in view.subsystems):
        yield Prospect("Running clear", times.run_ms, "if begun within", "too late")


def _cues(seat: Seat, times: Times) -> Iterator[Cue]:
    """The most pressing first."""
    view, repair = seat.view, seat.view.repair
    if repair and repair.stage == "due":
        yield news("The repair is finished. Say “running diagnostics”.", _NUDGE_MS)
        yield Cue("Say “running diagnostics”, and run them. They cannot roll until you do.")
    elif repair and repair.stage == "diagnosed":
        if seat.friend_quiet:
            yield Cue("Their screen is off. Ask them aloud to roll, and enter the number.")
        else:
            yield Cue("Ask them to roll." if seat.by_voice else "Wait for them to say the number.")
    else:
        for n, text in enumerate(_news(seat), 1):
            yield news(text, n * NEWS_MS)
        if DOOR in view.on:
            late = "The door is open, but it is too late to run. They may not know that."
            yield Cue(
                "The door is open. Whether they go is up to them.",
                until_ms=2 * NEWS_MS,
                above_ms=times.run_ms - 1,
            )
            yield news(late, 2 * NEWS_MS)
        yield from lull("The last minute. Say what must be said.")


def _news(seat: Seat) -> Iterator[str]:
    """BB-11: a verdict is mostly only spoken, so the cue leaves it behind without a key."""
    view, attempt = seat.view, seat.attempt
    if not (view.attempts or view.repair or view.on):
        yield seat.first_word.text
    if attempt and not _pilot_knows(seat, attempt):
        verdict = "It worked" if attempt.verdict == "working" else "It failed"
        yield f"They rolled {attempt.roll}. {verdict}. Tell them, when you can."
    if DOOR in view.on:
        return
    if seat.by_voice and attempt and attempt.subsystem in view.on:
        yield from filter(None, [SWITCHES[attempt.subsystem].by_voice])
    yield from [each.ready for id, each in EFFECTS.items() if c.Activate(id) in view.offers][-1:]


def _pilot_knows(seat: Seat, attempt: SeenAttempt) -> bool:
    on = seat.view.on
    return attempt.reported or attempt.subsystem in on or (HUD in on and seat.friend_watching)


def _acts(seat: Seat) -> tuple[Act, ...]:
    attempts = seat.view.attempts
    hidden = attempts and not seat.by_voice and not _pilot_knows(seat, attempts[-1])
    show = seat.offer(c.Report(), "Show the verdict", "blackbox.report", hold=True)
    return (
        *seat.offer(c.LeaveCockpit(), "They run", "blackbox.leave", hold=True),
        *seat.offer(c.AbortRepair(), "They abort", "blackbox.abort", hold=True),
        *seat.offer(c.Roll(), "Roll for them"),  # With no key, or a double press would take it.
        *(show if hidden else ()),
        *seat.offer(c.RunDiagnostics(), "Run diagnostics", ACT),
    )


def _calls(seat: Seat) -> Calls | None:
    """BB-23."""
    reachable = (each for each in seat.view.subsystems if each.reachable)
    acts = tuple(
        act
        for n, each in enumerate(reachable)
        for act in seat.offer(c.StartRepair(each.id), short_name(each.name), hatch_key(n))
    )
    return Calls("They start repairs on", acts) if acts else None


def repair_card(seat: Seat, times: Times) -> RepairCard:
    if seat.view.repair:
        return _under_way(seat, seat.view.repair, times)
    if seat.attempt:
        return _verdict(seat, seat.attempt)
    note = "Enter it when they name one." if seat.by_voice else "Only the pilot can start one."
    return RepairCard("No repair under way", "Hatches shut", note, "dim", "-:--")


def _under_way(seat: Seat, repair: SeenRepair, times: Times) -> RepairCard:
    name, spare = seat.view.subsystem(repair.subsystem).name, repair.spare_ms or 0
    if repair.stage != "working":
        note = "Waiting for your call." if repair.stage == "due" else "Waiting for their roll."
        return RepairCard("Repair finished", name, note, "amber", "0:00", 1, lit=True)
    if spare <= 0:
        note = "It will not finish before zero. The pilot is not told."
        return RepairCard("Repair under way", name, note, "red")
    another = "Time for another." if spare > times.repair_ms else "No time for another."
    note = f"Finishes with {minutes(spare)} to spare. {another}"
    return RepairCard("Repair under way", name, note, "amber")


def _verdict(seat: Seat, attempt: SeenAttempt) -> RepairCard:
    subsystem = seat.view.subsystem(attempt.subsystem)
    verdict, tone = VERDICTS[attempt.verdict or "failed"]
    note = f"It needed {subsystem.probability or 0} or less."
    if attempt.verdict == "working" and attempt.roll > (subsystem.probability or 0):
        note = "It was already working."
    if seat.friend_watching:
        note += " They know." if _pilot_knows(seat, attempt) else " They see only the number."
    share = attempt.roll / 100
    return RepairCard(
        subsystem.name, f"Rolled {attempt.roll}", note, tone, verdict, share, lit=True
    )


def _senses(seat: Seat) -> Senses:
    """BB-15, BB-16."""
    view = seat.view
    caption = " // ".join(filter(None, ("PILOT", view.calls_other)))
    senses = Senses(caption, "NO SIGNAL", "red", "You have only their voice")
    if CAMERA in view.on:
        senses = Senses(caption, "ON CAMERA", "green", "You can see them", camera=True)
        if view.repair and seat.friend_watching:
            panel = panel_behind(view.repair.subsystem)
            senses = replace(senses, panel=panel, working="Their hands, working")
        if seat.my_end.headset and face_in_view(seat):
            senses = replace(senses, note="Their face is on your headset's page", working="")
    if VITALS in view.on:
        senses = replace(senses, status="ALIVE", tone="green", note="A pulse", trace=True)
    return senses
