"""The editor's form, described once. The window and the page each draw it over a `Draft`."""

from typing import TypeAlias, get_args

from msgspec import Struct

from blackbox.games.blackbox import prose
from blackbox.games.blackbox.scenario import Group, Status
from blackbox.games.blackbox.scenarios.draft import ABOUT, NAMES, PASSAGES, PROMPTS, TIMES, Draft

Path: TypeAlias = tuple[str, ...]
"""The keys that lead to a value in a draft."""
Value: TypeAlias = str | bool


class Blank(Struct, frozen=True, omit_defaults=True):
    path: Path
    name: str
    """For a screen reader."""
    hint: str = ""
    lines: int = 1
    share: int = 1
    """Of its row's width."""
    unit: str = ""
    turns: tuple[tuple[Value, str], ...] = ()
    """With these it is a button, and each press gives the next value and its label."""


class Row(Struct, frozen=True, omit_defaults=True):
    blanks: tuple[Blank, ...]
    label: str = ""
    needs: tuple[tuple[Path, Value], ...] = ()
    """It is shown only while the draft has these values."""


class Sheet(Struct, frozen=True, omit_defaults=True):
    name: str
    note: str
    rows: tuple[Row, ...] = ()
    cards: tuple[tuple[Row, ...], ...] = ()
    adds: str = ""
    """The label of a button that adds a subsystem."""


_FILMS = ((True, "Outside is a valley at dusk"), (False, "Outside is left to the imagination"))
_HINTS = {
    "pitch": "Why to play it. The pilot reads this",
    "content_warnings": "Besides death and loss: injury, drowning",
}


def sheets(draft: Draft) -> tuple[Sheet, ...]:
    terms = (_row(("terms", key), label) for key, label in (NAMES | TIMES | ABOUT).items())
    films = Row((Blank(("landscape",), "The films", turns=_FILMS),))
    one_line = (*prose.WARNINGS, *prose.MOMENTS)
    passages = (
        _row(("text", key), label, 1 if key in one_line else 11 if "introduction" in key else 7)
        for key, label in PASSAGES.items()
    )
    # Those in reach come first, since they are what a game turns on, and the newest first of all.
    lines = draft.subsystems
    added = [id for id in reversed(lines) if id.startswith("extra_")]
    ids = dict.fromkeys([*added, *sorted(lines, key=lambda id: not lines[id].reachable)])
    return (
        Sheet(
            "Times",
            "A time is minutes and seconds, such as 4:30.",
            (*terms, films),
        ),
        Sheet(
            "Subsystems",
            "Mending one that you add does whatever you two say. {run} is the time to run clear.",
            cards=tuple(_card(id, lines[id].name) for id in ids),
            adds="Add a subsystem",
        ),
        Sheet("Words", "A blank line starts a paragraph.", tuple(passages)),
        Sheet(
            "Prompts",
            "Things to talk about, with one on each line. They are dealt among the game's own.",
            tuple(_row(("prompts", seat), label, 9) for seat, label in PROMPTS.items()),
        ),
    )


def _row(path: Path, label: str, lines: int = 1) -> Row:
    return Row((Blank(path, label, _HINTS.get(path[-1], ""), lines),), label)


def _card(id: str, name: str) -> tuple[Row, ...]:
    def typed(key: str, hint: str, share: int = 1, unit: str = "") -> Blank:
        return Blank(("subsystems", id, key), f"{name}: {hint}", hint, share=share, unit=unit)

    def turned(key: str, *turns: tuple[Value, str]) -> Blank:
        return Blank(("subsystems", id, key), name, turns=turns)

    there, in_reach = (
        (("subsystems", id, "removed"), False),
        (("subsystems", id, "reachable"), True),
    )
    settings = (
        typed("probability", "odds", unit="%"),
        turned("status", *((each, each) for each in get_args(Status))),
        turned("group", *((each, each.title()) for each in get_args(Group))),
        turned("reachable", (True, "In reach"), (False, "Out of reach")),
    )
    return (
        Row((typed("name", "name", 3), turned("removed", (False, "Remove"), (True, "Put back")))),
        Row(settings, needs=(there,)),
        Row((typed("purpose", "what the pilot knows it is for"),), needs=(there, in_reach)),
    )
