"""The clock by itself, for a group that keeps its sheets on paper."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import astuple, replace

from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.actions import Action, Viewer, action, editor
from blackbox.engine.table.fields import Option, number, pick, text
from blackbox.engine.table.play import Table
from blackbox.engine.table.rules import TableRules
from blackbox.engine.table.seating import Seating
from blackbox.engine.table.view import Board, Fact, Page, Place
from blackbox.engine.table.words import counted
from blackbox.games.mecha_borg import clock, flavour
from blackbox.games.mecha_borg.clock import END, Pressure, advance, lose_cohesion
from blackbox.games.mecha_borg.tables import (
    CATASTROPHES,
    CONTENT_WARNINGS,
    CREDIT,
    MOST_PILOTS,
    PREMISE,
)

SEATING = Seating({f"pilot-{place}": f"Pilot {place}" for place in range(1, MOST_PILOTS + 1)})
USUAL_PILOTS = 4
MOST_COUNTDOWNS = 6
PRINTED_COUNTDOWNS = ("Reactor breach", "Ammo cook-off", "Air", "Charges")


class Countdown(Struct):
    name: str
    due: int
    """It runs out at the end of this round."""


class ClockState(Pressure, kw_only=True):
    fallen: bool = False
    call: str = ""
    """What the latest action asks of the table."""
    care_spent: int = 0
    last_words: list[str] = []
    uncounted: bool = False
    """Nobody has said how many pilots there are. Until then it is the usual four."""
    countdowns: list[Countdown] = []
    own_countdowns: list[str] = []
    """The names that this table has given, to offer again."""


ClockTable: TypeAlias = Table[ClockState]


def tick(table: ClockTable, cause: str, ticks: int = 1, cost: int = 0) -> None:
    table.tell(cause)
    table.state.call = ""
    if cost:
        lose_cohesion(table, cost)
    _announce(table, advance(table, ticks))


def _announce(table: ClockTable, calls: list[int]) -> None:
    if calls:
        tests = "a Stress test" if len(calls) == 1 else "two Stress tests"
        table.state.call = f"The clock reaches {calls[-1]}: every pilot makes {tests}, TOU DR 12."


def next_round(table: ClockTable) -> None:
    game = table.state
    due = _run_out(table)
    game.round += 1
    tick(table, f"Round {game.round} begins")
    game.call = f"{due} {game.call}".strip()


def _run_out(table: ClockTable) -> str:
    """MB-11: at the end of a round. Gives what there is to say of those that do."""
    game = table.state
    names = ", ".join(each.name for each in game.countdowns if each.due <= game.round)
    game.countdowns = [each for each in game.countdowns if each.due > game.round]
    if names:
        table.tell(f"Time is up: {names}", "bad", sound="warning")
    return f"Time is up: {names}." if names else ""


def count_down(table: ClockTable, what: str, own: str, rounds: int) -> None:
    game = table.state
    game.countdowns.append(Countdown(own or what, game.round + rounds))
    if own and own not in (*PRINTED_COUNTDOWNS, *game.own_countdowns):
        game.own_countdowns = [*game.own_countdowns, own][-MOST_COUNTDOWNS:]
    table.tell(f"{own or what}: time is up at the end of round {game.round + rounds}", "note")


def stop_countdown(table: ClockTable, which: str) -> None:
    table.tell(f"{table.state.countdowns.pop(int(which)).name} is stopped", "good")


def count_pilots(table: ClockTable, pilots: int) -> None:
    game = table.state
    game.cohesion, game.full_cohesion, game.uncounted = pilots, pilots, False
    table.tell(f"{counted(pilots, 'pilot')}, and so Cohesion {pilots}")


def catastrophe(table: ClockTable, row: str) -> None:
    face = table.roll(20, "Catastrophe") if row == "roll" else int(row)
    name, ticks, effect = astuple(CATASTROPHES[face])
    table.tell(f"Catastrophe {face}: {name}", "bad", moment=True)
    table.say(effect, "bad")
    table.state.call = ""
    _announce(table, advance(table, ticks))
    table.state.call = f"{name}. {effect}. {table.state.call}".strip()


def lose(table: ClockTable) -> None:
    table.tell("A pilot is lost, or the squad's nerve")
    table.state.call = ""
    lose_cohesion(table)


def speak(table: ClockTable, callsign: str, seat: str) -> None:
    name = callsign or "A pilot"
    words = clock.last_words(table, name, seat)
    table.state.last_words = [*table.state.last_words[-11:], f"{name}: “{words}”"]


def use_bonus(table: ClockTable) -> None:
    table.state.care_spent = table.care
    table.tell("The safety bonus is used: +1 on that roll", "good")


def reset(table: ClockTable, pilots: int) -> None:
    kept = {"care_spent": table.state.care_spent, "own_countdowns": table.state.own_countdowns}
    table.state = replace(ClockState(cohesion=pilots, full_cohesion=pilots), **kept)
    table.tell(f"A new mission, with Cohesion {pilots}")


class ClockAlone(TableRules[ClockState]):
    name = "mecha-borg-clock"
    title = "The O'Neill Cylinder Clock"
    credit, premise, content_warnings = CREDIT, PREMISE, CONTENT_WARNINGS
    seating = SEATING
    state_type = ClockState

    def start(self, options: Mapping[str, Any]) -> ClockState:
        pilots = number("pilots", "Pilots", USUAL_PILOTS, 1, 12).read(options.get("pilots"))
        return ClockState(cohesion=pilots, full_cohesion=pilots, uncounted="pilots" not in options)

    def actions(self, game: ClockState, viewer: Viewer) -> Iterator[Action]:
        if not viewer.playing:
            return
        if viewer.gm and _asking(game):
            yield from _counting(game, viewer)
        elif not game.fallen:
            yield from _causes(game, viewer)
        if not game.fallen:
            yield from _countdowns(game)
        run = partial(speak, seat="" if viewer.gm else viewer.seat)
        who = text("callsign", "Callsign", longest=LONGEST_NAME)
        yield action("last_words", "Last words", run, who, place="first" if game.fallen else "menu")
        if viewer.gm:
            pilots = number("pilots", "Pilots", game.full_cohesion, 1, 12)
            place: Place = "bar" if game.fallen else "menu"
            yield action("reset", "New mission", reset, pilots, place=place)
            yield _editor(game)

    def settle(self, table: ClockTable) -> None:
        game = table.state
        if game.clock >= END and not game.fallen:
            table.tell("The sky falls. The mission is over", "bad", sound="doom")
        game.fallen = game.clock >= END

    def when(self, game: ClockState) -> str:
        return f"Round {game.round}" if game.round else ""

    def board(self, game: ClockState, viewer: Viewer) -> Board:
        meters = [clock.cohesion_meter(game), Fact("Round", str(game.round or "none yet"))]
        if viewer.care > game.care_spent:
            meters.append(Fact("Safety", "+1 on the next roll", tone="good"))
        for each in game.countdowns:
            when = "this round" if each.due <= game.round else f"round {each.due}"
            meters.append(Fact(each.name, f"ends {when}", tone="bad"))
        cue = game.call or "Mark each cause as it happens."
        if viewer.gm and _asking(game):
            cue = "How many pilots are there? Cohesion starts at that. The usual is four."
        if game.fallen:
            cue = "The sky falls. Each pilot tells their final moment, and their last words."
        elif not game.call and not viewer.playing:
            cue = "At 10 and at 15, every pilot tests Stress. At 20 the sky falls."
        pages = [Page("About the game", (*flavour.INTRODUCTION, CREDIT))]
        if viewer.gm:
            pages.append(Page("The clock's pace", (flavour.PACE,)))
        return Board(
            phase="ended" if game.fallen else "running",
            heading=("Mecha Borg", self.title),
            cue=cue,
            alarm=game.fallen or bool(game.call),
            track=clock.track(game),
            meters=tuple(meters),
            notice=Page("The sky falls", tuple(game.last_words)) if game.fallen else None,
            pages=tuple(pages),
        )


def _asking(game: ClockState) -> bool:
    return game.uncounted and not game.clock and game.cohesion == game.full_cohesion


def _counting(game: ClockState, viewer: Viewer) -> Iterator[Action]:
    """While the number of pilots is asked, the causes of a tick move to the menu."""
    for count in range(1, 9):
        run = partial(count_pilots, pilots=count)
        yield action(f"pilots.{count}", counted(count, "pilot"), run)
    for offer, rule in _causes(game, viewer):
        yield Action(replace(offer, place="menu") if offer.place == "bar" else offer, rule)


def _countdowns(game: ClockState) -> Iterator[Action]:
    names = [Option(name, name) for name in (*PRINTED_COUNTDOWNS, *game.own_countdowns)]
    yield action(
        "countdown",
        "Start a countdown",
        count_down,
        pick("what", "To what", names, names[0].id),
        text("own", "Or a name of your own", longest=LONGEST_NAME),
        number("rounds", "In rounds", 2, 0, 20),
        place="menu",
        barred="Stop one first" if len(game.countdowns) >= MOST_COUNTDOWNS else "",
    )
    if running := [Option(str(n), each.name) for n, each in enumerate(game.countdowns)]:
        which = pick("which", "Which", running)
        yield action("stop_countdown", "Stop a countdown", stop_countdown, which, place="menu")


def _causes(game: ClockState, viewer: Viewer) -> Iterator[Action]:
    if viewer.gm:
        yield action("round", "Next round", next_round, place="first", note="Clock +1")
    for id, label, cause in (
        ("failed_test", "Failed test", "A test fails in combat"),
        ("failed_move", "Failed move", "A move fails"),
        ("chain_reaction", "Enemy explodes", "An enemy goes up in a chain reaction"),
    ):
        yield action(id, label, partial(tick, cause=cause), note="Clock +1")
    rows = [
        Option(str(face), f"{face} {row.name}", f"Clock +{row.ticks}")
        for face, row in CATASTROPHES.items()
    ]
    row = pick("row", "Catastrophe", [Option("roll", "Roll d20"), *rows], "roll")
    yield action("catastrophe", "Catastrophe", catastrophe, row, note="Clock +1 to +5")
    for id, label, cause, cost in (
        ("reroll", "Reroll", "Cohesion buys a reroll", clock.REROLL),
        ("advantage", "Give advantage", "Cohesion gives an ally advantage", clock.ADVANTAGE),
        ("prevent_broken", "Prevent Broken", "Cohesion prevents Broken", clock.PREVENT_BROKEN),
    ):
        fatal = clock.is_fatal(game, cost)
        yield action(
            id,
            label,
            partial(tick, cause=cause, ticks=cost, cost=cost),
            note="The sky falls" if fatal else f"Cohesion -{cost}, Clock +{cost}",
            barred="" if game.cohesion >= cost else "There is too little Cohesion",
            grave=fatal,
        )
    barred = "" if game.cohesion else "There is no Cohesion left"
    yield action("lose_cohesion", "Lose Cohesion", lose, note="Cohesion -1", barred=barred)
    if viewer.care > game.care_spent:
        yield action("safety_bonus", "Use safety bonus", use_bonus, note="+1 on a roll")


def _editor(game: ClockState) -> Action:

    def then(table: ClockTable) -> None:
        game.call = ""
        _announce(table, clock.correct(table))

    return editor("edit", "Set by hand", "The GM", clock.settings(game, last_round=99), then=then)
