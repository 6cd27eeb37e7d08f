"""The keepsake as one HTML file: dark on a screen, ink on paper, and needing nothing else."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from html import escape

from blackbox.engine.clock import Millis, minutes
from blackbox.games.blackbox.chronicle import MECH_FATES, PILOT_FATES
from blackbox.games.blackbox.keepsake.memory import Memory, Work
from blackbox.games.blackbox.keepsake.style import STYLE
from blackbox.games.blackbox.prose import CREDIT, ORIGINAL, spoken
from blackbox.games.blackbox.scenario import STANDARD
from blackbox.games.blackbox.script.hatches import short_name
from blackbox.games.blackbox.state import MECH, OTHER, PILOT

_TIERS = 3
"""The marks on the line take turns at this many heights, so that neighbours can both be read."""


def page(memory: Memory, played: datetime | None) -> str:
    scenario = memory.state.scenario
    day = f"{played.day} {played:%B %Y}, {played:%H:%M}" if played else ""
    title = "" if scenario.title == STANDARD.title else scenario.title
    pilot, mech = (_text("bdi", memory.name(seat)) for seat in (PILOT, MECH))
    body = (
        _text("p", " · ".join(filter(None, (f"Flight recorder {scenario.unit}", title, day)))),
        f"<h1>{pilot} <i>and</i> {mech}</h1>",
        _group("div", "pair", (_fate(memory, seat) for seat in (PILOT, MECH))),
    )
    sections = (
        _group("header", "", body),
        _section(spoken(scenario.countdown), [_line(memory)]),
        _section("The rolls", [_group("div", "pair", map(_roll, memory.work))]),
        _section("Afterwards", (_text("p", each, "prose") for each in memory.ending)),
        _section("Last words", _quoted(memory.state.last_words, memory.name)),
        _section("What we will keep", _quoted(memory.state.kept, memory.player)),
        _section("What the recorder kept", [_group("ol", "", _record(memory))]),
        _text("footer", f"{CREDIT} {ORIGINAL}"),
    )
    return f"""<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{_text("title", f"{memory.name(PILOT)} and {memory.name(MECH)}")}
<style>{STYLE}</style>
{_group("main", "", sections)}
</html>
"""


def _fate(memory: Memory, seat: str) -> str:
    outcome, player = memory.state.outcome, memory.state.players.get(seat)
    fate = "The game was ended before zero."
    if outcome:
        fate = PILOT_FATES[outcome.pilot] if seat == PILOT else MECH_FATES[outcome.mech]
    role = f"{seat}, played by {player}" if player else seat
    parts = (_text("h2", role), _text("b", memory.name(seat)), _text("p", fate, "prose"))
    return _group("div", "card", parts)


def _line(memory: Memory) -> str:
    whole = memory.state.scenario.countdown

    def share(millis: Millis) -> str:
        return f"{millis / whole:.2%}"

    spans = (
        f'<span class="work {_verdict(each)}" '
        f'style="left:{share(each.begun)};width:{share(each.ended - each.begun)}">'
        f"{escape(short_name(each.subsystem.name))}</span>"
        for each in memory.work
    )
    marks = (
        f'<span class="mark{" late" if at > whole / 2 else ""}" '
        f'style="--at:{share(at)};--tier:{n % _TIERS}">{word}</span>'
        for n, (at, word) in enumerate(memory.marks)
    )
    ends = (_text("span", minutes(whole)), _text("span", "0:00"))
    return _group("div", "line", (*spans, *marks, _group("div", "ends", ends)))


def _verdict(work: Work) -> str:
    if work.rolled is None:
        return "unfinished"
    return "working" if work.rolled.working else "failed"


def _roll(work: Work) -> str:
    if work.rolled is None:
        return ""
    result = "It worked." if work.rolled.working else "It failed."
    needed = f"It needed {work.subsystem.probability or 0} or less. {result}"
    parts = (
        _text("h3", work.subsystem.name),
        _text("b", f"{work.rolled.value:02}"),
        _text("p", "It was already working." if work.needless else needed),
    )
    return _group("div", f"card roll {_verdict(work)}", parts)


def _quoted(by_seat: Mapping[str, str], signed: Callable[[str], str]) -> Iterator[str]:
    for seat in (PILOT, MECH):
        if text := by_seat.get(seat):
            parts = (_text("blockquote", text, "prose"), _text("figcaption", signed(seat)))
            yield _group("figure", "", parts)


def _record(memory: Memory) -> Iterator[str]:
    for line in memory.lines:
        secret = _text("small", f"Only the {line.known_to} knew.") if line.known_to in OTHER else ""
        words = f"<span>{escape(line.text)} {secret}</span>"
        yield _group("li", "secret" if secret else "", (_text("time", line.when), words))


def _section(heading: str, parts: Iterable[str]) -> str:
    body = "".join(parts)
    return body and _group("section", "", (_text("h2", heading), body))


def _group(tag: str, kind: str, parts: Iterable[str]) -> str:
    """Markup around markup. With nothing to hold, there is none."""
    inside = "\n".join(filter(None, parts))
    return inside and f"<{tag}{_class(kind)}>\n{inside}\n</{tag}>"


def _text(tag: str, text: str, kind: str = "") -> str:
    return f'<{tag}{_class(kind)} dir="auto">{escape(text)}</{tag}>'


def _class(kind: str) -> str:
    return kind and f' class="{kind}"'
