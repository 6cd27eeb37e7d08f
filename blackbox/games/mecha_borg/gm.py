"""The GM's controls during a mission."""

from collections.abc import Iterator
from functools import partial

from blackbox.engine.table.actions import Action, action
from blackbox.engine.table.fields import Option, flag, number, options, pick, picks
from blackbox.engine.table.view import Place
from blackbox.games.mecha_borg import missions, rounds
from blackbox.games.mecha_borg.catastrophes import suffer
from blackbox.games.mecha_borg.checks import tested, together
from blackbox.games.mecha_borg.conditions import can_act
from blackbox.games.mecha_borg.damage import Blow, hurt
from blackbox.games.mecha_borg.odds import Check
from blackbox.games.mecha_borg.state import Enemy, Owed, Pilot, Squad, T, Unit
from blackbox.games.mecha_borg.tables import (
    CATASTROPHES,
    DIFFICULTIES,
    NORMAL,
    STATS,
    TEMPLATES,
    ZONES,
)

MOST_ENEMIES = 40
FATES = {"extracted": "Extracted", "bailed": "Bailed out", "dead": "Dead"}


def call_test(t: T, who: list[str], stat: str, dr: int, dice: str, is_action: bool) -> None:
    checks = [
        Check(
            unit,
            "task",
            stat,
            dr,
            is_action=is_action,
            advantage=dice == "advantage",
            disadvantage=dice == "disadvantage",
        )
        for unit in t.state.units
        if unit.id in who
    ]
    for check in together(t, checks):
        t.tell(f"{check.unit.name} tests {stat}")
        check.unit.acted |= is_action
        with tested(t, check):
            pass


def call_stress(t: T, who: list[str]) -> None:
    t.state.owed += [Owed(id, "what they saw", together=True) for id in t.state.pilots if id in who]


def deal_damage(t: T, unit: Unit, count: int, die: str, ignores_armour: bool) -> None:
    t.tell(f"{unit.name} is hit")
    hurt(t, Blow(unit, int(die), count, ignores_armour=ignores_armour))


def call_catastrophe(t: T, pilot: Pilot, row: str) -> None:
    suffer(t, pilot, t.roll(20, "Catastrophe") if row == "roll" else int(row))


def reveal(t: T, enemy: Enemy) -> None:
    vitals = enemy.vitals
    t.tell(f"{enemy.name} has {vitals.hp} of {vitals.max_hp} HP", "note")


def _pace(s: Squad) -> Iterator[Action]:
    """Whichever of these is the obvious next thing comes first."""
    hostile = bool(s.foes) or rounds.enemies_due(s)
    waiting = any(can_act(s, unit) for unit in rounds.side(s))
    if not s.combat:
        coming = "" if s.foes or not hostile else missions.describe_reserve(s.secret.plan)
        place: Place = "first" if hostile or rounds.holding(s) else "menu"
        yield action("start_combat", "Start combat", rounds.start_combat, place=place, note=coming)
        if rounds.timers_run(s) or s.secret.plan.pings:
            yield action("round", "Next round", rounds.next_round, note="no tick")
        return
    over = not hostile and not rounds.holding(s)
    place = "menu" if waiting and s.foes else "bar" if over else "first"
    if s.turn == s.first and s.foes:
        yield action("end_turn", f"End the {s.turn}' turn", rounds.pass_turn, place=place)
    else:
        yield action("round", "Next round", rounds.next_round, place=place, note="Clock +1")
    yield action("end_combat", "End combat", rounds.end_combat, place="first" if over else "menu")


def gm_actions(s: Squad) -> Iterator[Action]:
    yield from _pace(s)
    reserve = s.secret.plan.reserve
    kinds = [
        Option(key, kind.name, f"{reserve[key]} in reserve" if reserve.get(key) else "")
        for key, kind in TEMPLATES.items()
    ]
    yield action(
        "place",
        "Place an enemy",
        rounds.deploy,
        pick("template", "Enemy", kinds, "grunt"),
        pick("zone", "Zone", [Option(zone, name) for zone, name in ZONES.items()], "hot"),
        place="menu",
        barred="The field is full" if len(s.enemies) >= MOST_ENEMIES else "",
    )
    levels = ", ".join(f"{dr} {word}" for dr, word in DIFFICULTIES.items())
    modes = {"plain": "Plain", "advantage": "Advantage", "disadvantage": "Disadvantage"}
    yield action(
        "test",
        "Call for a test",
        call_test,
        picks("who", "Who", [Option(unit.id, unit.name) for unit in s.units]),
        pick("stat", "Stat", [Option(stat, stat) for stat in STATS], "AGI"),
        pick("dice", "Dice", options(modes), "plain"),
        number("dr", f"DR: {levels}", NORMAL, 1, 30),
        flag("is_action", "It takes their action"),
        place="menu",
    )
    squad = [Option(pilot.id, pilot.name) for pilot in s.squad]
    who = picks("who", "Who", squad, [pilot.id for pilot in s.squad])
    yield action("stress", "Call for Stress tests", call_stress, who, place="menu")
    if s.complication and not s.mission.complication:
        yield action(
            "reveal", "Reveal the complication", missions.reveal_complication, place="menu"
        )
    yield action(
        "end_mission",
        "End the mission",
        partial(missions.conclude, ending="The GM calls it"),
        *(pick(pilot.id, pilot.name, options(FATES), "extracted") for pilot in s.squad),
        flag("doom", "The sky falls on them all"),
        place="menu",
    )
    for unit in s.units:
        yield from _on_unit(unit)


def _on_unit(unit: Unit) -> Iterator[Action]:
    offer = partial(action, unit=unit.id, place="menu")
    dice = [Option(str(sides), f"d{sides}") for sides in (2, 3, 4, 6, 8, 10, 12, 20)]
    yield offer(
        "damage",
        "Deal damage",
        partial(deal_damage, unit=unit),
        pick("die", "Die", dice, "6"),
        number("count", "How many", 1, 1, 10),
        flag("ignores_armour", "It ignores armour"),
    )
    if isinstance(unit, Enemy):
        yield offer("reveal", "Tell everybody its HP", partial(reveal, enemy=unit))
    if isinstance(unit, Pilot):
        rows = [Option(str(face), f"{face} {row.name}") for face, row in CATASTROPHES.items()]
        row = pick("row", "Catastrophe", [Option("roll", "Roll d20"), *rows], "roll")
        yield offer(
            "catastrophe", "Cause a catastrophe", partial(call_catastrophe, pilot=unit), row
        )
