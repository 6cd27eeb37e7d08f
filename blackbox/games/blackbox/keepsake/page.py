"""The keepsake as one HTML file: dark on a screen, ink on paper, and needing nothing else."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from html import escape

from blackbox.engine.clock import Millis, minutes
from blackbox.games.blackbox.chronicle import MECH_FATES, PILOT_FATES
from blackbox.games.blackbox.keepsake.markup import group, text
from blackbox.games.blackbox.keepsake.memory import Memory
from blackbox.games.blackbox.keepsake.player import player, roll_card, scripts
from blackbox.games.blackbox.keepsake.style import STYLE
from blackbox.games.blackbox.prose import CREDIT, ORIGINAL, spoken
from blackbox.games.blackbox.scenario import STANDARD
from blackbox.games.blackbox.script.hatches import short_name
from blackbox.games.blackbox.state import MECH, OTHER, PILOT
from blackbox.games.blackbox.tape import Clip


def page(memory: Memory, played: datetime | None, clips: Sequence[Clip]) -> str:
    scenario = memory.state.scenario
    day = f"{played.day} {played:%B %Y}, {played:%H:%M}" if played else ""
    title = "" if scenario.title == STANDARD.title else scenario.title
    pilot, mech = (text("bdi", memory.name(seat)) for seat in (PILOT, MECH))
    body = (
        text("p", " · ".join(filter(None, (f"Flight recorder {scenario.unit}", title, day)))),
        f"<h1>{pilot} <i>and</i> {mech}</h1>",
        group("div", "pair", (_fate(memory, seat) for seat in (PILOT, MECH))),
    )
    sections = (
        group("header", "", body),
        _section(spoken(scenario.countdown), [_line(memory)]),
        _section("The rolls", [group("div", "pair", map(roll_card, memory.work))]),
        _section("Afterwards", (text("p", each, "prose") for each in memory.ending)),
        _section("Last words", _quoted(memory.state.last_words, memory.name)),
        _section("What we will keep", _quoted(memory.state.kept, memory.player)),
        _section("What the recorder kept", [group("ol", "", _record(memory))]),
        text("footer", f"{CREDIT} {ORIGINAL}"),
    )
    return f"""<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{text("title", f"{memory.name(PILOT)} and {memory.name(MECH)}")}
<style>{STYLE}</style>
{player(memory) if memory.end else ""}
{group("main", "", sections, ' id="record"')}
{scripts(clips) if memory.end else ""}
</html>
"""


def _fate(memory: Memory, seat: str) -> str:
    outcome, player = memory.state.outcome, memory.state.players.get(seat)
    fate = "The game was ended before zero."
    if outcome:
        fate = PILOT_FATES[outcome.pilot] if seat == PILOT else MECH_FATES[outcome.mech]
    role = f"{seat}, played by {player}" if player else seat
    parts = (text("h2", role), text("b", memory.name(seat)), text("p", fate, "prose"))
    return group("div", "card", parts)


def _line(memory: Memory) -> str:
    """Each thing has its own row, and its label runs towards the middle, so none can collide."""
    whole = memory.state.scenario.countdown

    def row(kind: str, label: str, begins: Millis, ends: Millis) -> str:
        place = f' style="--from:{begins / whole:.2%};--to:{ends / whole:.2%}"'
        late = " late" if begins > whole - ends else ""
        return group("div", kind + late, [text("span", label)], place)

    work = (
        row(f"work {each.verdict}", short_name(each.subsystem.name), each.begun, each.ended)
        for each in memory.work
    )
    marks = (row("mark", word, at, at) for at, word in memory.marks)
    ends = (text("span", minutes(whole)), text("span", "0:00"))
    return group("div", "line", (group("div", "ends", ends), *work, *marks))


def _quoted(by_seat: Mapping[str, str], signed: Callable[[str], str]) -> Iterator[str]:
    for seat in (PILOT, MECH):
        if words := by_seat.get(seat):
            parts = (text("blockquote", words, "prose"), text("figcaption", signed(seat)))
            yield group("figure", "", parts)


def _record(memory: Memory) -> Iterator[str]:
    for line in memory.lines:
        secret = text("small", f"Only the {line.known_to} knew.") if line.known_to in OTHER else ""
        words = f"<span>{escape(line.text)} {secret}</span>"
        yield group("li", "secret" if secret else "", (text("time", line.when), words))


def _section(heading: str, parts: Iterable[str]) -> str:
    body = "".join(parts)
    return body and group("section", "", (text("h2", heading), body))
