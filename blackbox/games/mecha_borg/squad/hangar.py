"""What is on offer before and after a mission: making pilots, planning, briefing, the result."""

from collections.abc import Iterator
from enum import unique
from functools import partial

from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.refusal import Reason, Refusal
from blackbox.engine.table.actions import Action, Viewer, action
from blackbox.engine.table.fields import Option, file, number, options, pick, text
from blackbox.engine.table.view import Place
from blackbox.games.mecha_borg.content import count_field
from blackbox.games.mecha_borg.flavour import CALLSIGNS, HISTORIES
from blackbox.games.mecha_borg.mission import missions
from blackbox.games.mecha_borg.squad import squad_file
from blackbox.games.mecha_borg.squad.squad_file import LONGEST_LINE
from blackbox.games.mecha_borg.state import Pilot, Squad, SquadTable, Vitals
from blackbox.games.mecha_borg.tables import (
    ARCHETYPES,
    ARMOUR,
    COMPLICATIONS,
    MISSIONS,
    MOST_PILOTS,
    STATS,
)


@unique
class HangarProblem(Reason):
    CALLSIGN_TAKEN = "Another pilot is already called {callsign}."


def _is_taken(game: Squad, callsign: str) -> bool:
    return any(pilot.name.casefold() == callsign.casefold() for pilot in game.pilots.values())


def free_callsign(game: Squad, wish: str = "") -> str:
    if _is_taken(game, wish):
        raise Refusal(HangarProblem.CALLSIGN_TAKEN, callsign=wish)
    free = [name for name in CALLSIGNS if not _is_taken(game, name)]
    return wish or min(free, key=lambda name: name in game.fallen)


def recruit(
    table: SquadTable,
    seat: str,
    callsign: str = "",
    archetype: str = "roll",
    history: str = "roll",
    fault: str = "",
    hull: str = "",
) -> None:
    """MB-4 and MB-5."""
    game = table.state
    name = free_callsign(game, callsign)
    if archetype == "roll":
        archetype = list(ARCHETYPES)[table.roll(4, f"{name}'s archetype", seat) - 1]
    kind = ARCHETYPES[archetype]
    stats = dict(zip(STATS, kind.stats, strict=True))
    face = table.roll(kind.hp_die, f"{name}'s HP", seat)
    hp = face + stats["TOU"]
    pasts, why = game.histories or HISTORIES, f"{name}'s mecha's history"
    row = table.roll(len(pasts), why, seat) if history == "roll" else int(history)
    if _is_taken(game, name):  # Somebody took it while the dice were awaited.
        name = free_callsign(game)
    game.recruited += 1
    pilot = game.pilots[f"p{game.recruited}"] = Pilot(
        id=f"p{game.recruited}",
        name=name,
        seat=seat,
        archetype=archetype,
        vitals=Vitals(hp, hp, stats),
        fitted=kind.armour,
        armour=kind.armour,
        fault=fault,
        hull=hull,
        history=pasts[row - 1],
    )
    game.arm(pilot, kind.weapons)
    table.tell(f"{name}, a {kind.name}, joins the squad", sound="roll")
    table.say(f"d{kind.hp_die} {face} {stats['TOU']:+} TOU = {hp} HP")
    table.say(pasts[row - 1], "note")


def bring_in(table: SquadTable, seat: str) -> None:
    """Its player makes the pilot, who joins the mission in the Hot Zone."""
    name = text("callsign", "Callsign", free_callsign(table.state), LONGEST_NAME)
    callsign = table.ask("A pilot is on the way. What is their callsign?", name, seat)
    kind = table.choose("archetype", "And their archetype?", _archetypes(), seat, default="roll")
    recruit(table, seat, "" if _is_taken(table.state, callsign) else callsign, kind)


def take_over(table: SquadTable, pilot: Pilot, seat: str) -> None:
    pilot.seat = seat
    table.tell(f"{pilot.name} has a player")


def dismiss(table: SquadTable, pilot: Pilot) -> None:
    del table.state.pilots[pilot.id]
    table.tell(f"{pilot.name} leaves the squad")


def _archetypes() -> Iterator[Option]:
    yield Option("roll", "Roll d4")
    for key, kind in ARCHETYPES.items():
        stats = (f"{stat} {value:+}" for stat, value in zip(STATS, kind.stats, strict=True))
        yield Option(key, kind.name, f"{' '.join(stats)}, {ARMOUR[kind.armour].name}")


def bringing_in(game: Squad, viewer: Viewer) -> Iterator[Action]:
    """For a player who came late, or has lost their pilot."""
    idle = [seat for seat in viewer.names if all(pilot.seat != seat for pilot in game.squad)]
    seated = [seat for seat in idle if seat not in viewer.vacant]
    late = any(all(pilot.seat != seat for pilot in game.pilots.values()) for seat in seated)
    whom = pick("seat", "For whom", [Option(seat, viewer.names[seat]) for seat in seated or idle])
    full = "The squad is full" if len(game.pilots) >= MOST_PILOTS else ""
    if idle:
        place: Place = "bar" if late else "menu"
        yield action("bring_in", "Bring in a pilot", bring_in, whom, place=place, barred=full)


def _recruiting(game: Squad, viewer: Viewer) -> Iterator[Action]:
    has_pilot = any(pilot.seat == viewer.seat for pilot in game.pilots.values())
    if len(game.pilots) >= MOST_PILOTS or not viewer.playing or has_pilot:
        return
    run = partial(recruit, seat="" if viewer.gm else viewer.seat)
    pasts = [Option(str(row), line) for row, line in enumerate(game.histories or HISTORIES, 1)]
    yield action(
        "recruit",
        "Make a pilot",
        run,
        text("callsign", "Callsign", free_callsign(game), LONGEST_NAME),
        pick("archetype", "Archetype", _archetypes(), "roll"),
        text("fault", "What is wrong with the machine?", longest=LONGEST_LINE),
        text("hull", "What name is on its hull?", longest=LONGEST_LINE),
        pick("history", "Its last pilot", [Option("roll", f"Roll d{len(pasts)}"), *pasts], "roll"),
        place="bar" if viewer.gm else "first",
    )
    yield action("roll_pilot", "Roll a pilot", run)


def _planning(game: Squad) -> Iterator[Action]:
    plan, briefed = game.secret.plan, game.phase == "briefing"
    place: Place = "menu" if briefed else "bar"
    if briefed:
        hurt = ", ".join(pilot.name for pilot in game.pilots.values() if not pilot.vitals.hp)
        note = f"at 0 HP: {hurt}" if hurt else ""
        barred = "" if game.pilots else "The squad needs a pilot first"
        yield action("launch", "Launch", missions.launch, place="first", note=note, barred=barred)
    usual: Place = place if plan.kind else "first"
    yield action("fallen_sky", "Operation Fallen Sky", missions.fallen_sky, place=usual)
    if own := [Option(key, each.name) for key, each in game.content.missions.items()]:
        which = pick("which", "Which", own)
        yield action("plan_own", "A mission of your own", missions.plan_own, which, place=place)
    roll = Option("roll", "Roll d6")
    kinds = [Option(key, kind.name) for key, kind in MISSIONS.items()]
    complications = [Option("none", "None"), roll, *options(COMPLICATIONS)]
    reserve = plan.reserve if plan.kind else {"grunt": 2}
    yield action(
        "plan",
        "Change the plan" if plan.kind else "Plan a mission",
        missions.plan,
        pick("kind", "Mission", [roll, *kinds], plan.kind or "roll"),
        *(
            number(count_field(key), kind.name, reserve.get(key, 0), 0, 12)
            for key, kind in game.content.all_enemies.items()
        ),
        pick("complication", "Complication", complications, plan.complication or "none"),
        number("hold", "Rounds, if they hold the line", plan.hold, 1, 20),
        number("fuse", "Fuse, if they set charges", plan.fuse, 1, 20),
        place=place,
    )
    if plan.kind:
        name = plan.own.name if plan.own else "Quiet Harvest"
        said = game.briefing or missions.usual_briefing(name, plan.assignment.goal)
        yield action(
            "brief",
            "Change the briefing" if briefed else "Give the briefing",
            missions.brief,
            text("operation", "Operation", said.operation, LONGEST_NAME),
            text("goal", "Goal", said.goal, LONGEST_LINE),
            number("enemies", "Enemies expected", said.enemies, 0, 99),
            number("ticks", "Ticks forecast", said.ticks, 0, 99),
            number("losses", "Acceptable losses", said.losses, 0, 99),
            text(
                "complication", "Complication, says Intelligence", said.complication, LONGEST_LINE
            ),
            place="bar" if briefed else "first",
        )


def hangar_actions(game: Squad, viewer: Viewer) -> Iterator[Action]:
    yield from _recruiting(game, viewer)
    if viewer.gm:
        yield from _planning(game)
        yield action("load", "Load a squad", squad_file.load, file("file", "Squad"), place="menu")
        for pilot in game.pilots.values():
            yield action("dismiss", "Dismiss", dismiss, of=pilot, place="menu")


def claims(game: Squad, viewer: Viewer) -> Iterator[Action]:
    """A player may take any pilot whom nobody plays."""
    if viewer.playing and not viewer.gm:
        idle = not any(pilot.seat == viewer.seat for pilot in game.squad)
        for pilot in game.squad:
            if not pilot.seat:
                run = partial(take_over, pilot=pilot, seat=viewer.seat)
                place: Place = "bar" if idle else "menu"
                yield action(f"play.{pilot.id}", f"Play {pilot.name}", run, place=place)


def debrief_actions(game: Squad) -> Iterator[Action]:
    if game.mission.won is not None:
        yield action("hangar", "Back to the hangar", missions.return_to_hangar, place="first")
        return
    for won, word in ((True, "won"), (False, "lost")):
        proposed = won == missions.looks_won(game)
        label = f"Confirm: {word}" if proposed else f"Call it {word}"
        run = partial(missions.rule_on, won=won)
        yield action(word, label, run, place="first" if proposed else "bar")
