"""The GM's controls during a mission."""

from collections.abc import Iterator
from functools import partial

from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.actions import Action, action
from blackbox.engine.table.fields import Option, flag, number, options, pick, picks, text
from blackbox.engine.table.view import Place
from blackbox.games.mecha_borg.checks.catastrophes import suffer, tested
from blackbox.games.mecha_borg.checks.odds import Check
from blackbox.games.mecha_borg.checks.rolling import together
from blackbox.games.mecha_borg.mission import missions, rounds
from blackbox.games.mecha_borg.state import Enemy, Owed, Pilot, Squad, SquadTable, Unit
from blackbox.games.mecha_borg.tables import CATASTROPHES, DICE, DIFFICULTIES, NORMAL, STATS, ZONES
from blackbox.games.mecha_borg.units.conditions import can_act
from blackbox.games.mecha_borg.units.damage import Blow, hurt
from blackbox.games.mecha_borg.units.ending import enemies_due

MOST_ENEMIES = 40
FATES = {"extracted": "Extracted", "bailed": "Bailed out", "dead": "Dead"}


def call_test(
    table: SquadTable, who: list[str], stat: str, dr: int, dice: str, is_action: bool
) -> None:
    units = (unit for unit in table.state.units if unit.id in who)
    checks = (Check(unit, "task", stat, dr, is_action=is_action) for unit in units)
    for check in together(table, checks):
        check.advantage, check.disadvantage = dice == "advantage", dice == "disadvantage"
        table.tell(f"{check.unit.name} tests {stat}")
        check.unit.acted |= is_action
        with tested(table, check):
            pass


def call_stress(table: SquadTable, who: list[str]) -> None:
    pilots = (id for id in table.state.pilots if id in who)
    table.state.owed += [Owed(id, "what they saw", together=True) for id in pilots]


def deal_damage(table: SquadTable, unit: Unit, count: int, die: str, ignores_armour: bool) -> None:
    table.tell(f"{unit.name} is hit")
    hurt(table, Blow(unit, int(die), count, ignores_armour=ignores_armour))


def call_catastrophe(table: SquadTable, pilot: Pilot, row: str) -> None:
    suffer(table, pilot, table.roll(20, "Catastrophe") if row == "roll" else int(row))


def reveal(table: SquadTable, enemy: Enemy) -> None:
    vitals = enemy.vitals
    table.tell(f"{enemy.name} has {vitals.hp} of {vitals.max_hp} HP", "note")


def _pace(game: Squad) -> Iterator[Action]:
    """Whichever of these is the obvious next thing comes first."""
    over = rounds.fight_is_over(game)
    waiting = any(can_act(game, unit) for unit in rounds.side(game))
    if not game.combat:
        coming = missions.describe_reserve(game) if enemies_due(game) and not game.foes else ""
        place: Place = "menu" if over else "first"
        yield action("start_combat", "Start combat", rounds.start_combat, place=place, note=coming)
        if rounds.timers_run(game) or game.secret.plan.pings:
            yield action("round", "Next round", rounds.next_round, note="no tick")
        return
    place = "menu" if waiting and game.foes else "bar" if over else "first"
    if game.turn == game.first and game.foes:
        yield action("end_turn", f"End the {game.turn}' turn", rounds.pass_turn, place=place)
    elif not (over and game.enemies):  # A combat that never had an enemy is the GM's to pace.
        yield action("round", "Next round", rounds.next_round, place=place, note="Clock +1")
    yield action("end_combat", "End combat", rounds.end_combat, place="first" if over else "menu")


def gm_actions(game: Squad) -> Iterator[Action]:
    yield from _pace(game)
    offer = partial(action, place="menu")
    reserve = game.secret.plan.reserve
    kinds = [
        Option(key, kind.name, f"{reserve[key]} in reserve" if reserve.get(key) else "")
        for key, kind in game.content.all_enemies.items()
    ]
    yield offer(
        "place",
        "Place an enemy",
        rounds.deploy,
        pick("template", "Enemy", kinds, "grunt"),
        pick("zone", "Zone", options(ZONES), "hot"),
        text("name", "Its name, if it has one", longest=LONGEST_NAME),
        barred="The field is full" if len(game.enemies) >= MOST_ENEMIES else "",
    )
    levels = ", ".join(f"{dr} {word}" for dr, word in DIFFICULTIES.items())
    modes = {"plain": "Plain", "advantage": "Advantage", "disadvantage": "Disadvantage"}
    yield offer(
        "test",
        "Call for a test",
        call_test,
        picks("who", "Who", [Option(unit.id, unit.name) for unit in game.units]),
        pick("stat", "Stat", [Option(stat, stat) for stat in STATS], "AGI"),
        pick("dice", "Dice", options(modes), "plain"),
        number("dr", f"DR: {levels}", NORMAL, 1, 30),
        flag("is_action", "It takes their action"),
    )
    squad = [Option(pilot.id, pilot.name) for pilot in game.squad]
    who = picks("who", "Who", squad, [pilot.id for pilot in game.squad])
    yield offer("stress", "Call for Stress tests", call_stress, who)
    if game.complication and not game.mission.complication:
        yield offer("reveal", "Reveal the complication", missions.reveal_complication)
    yield offer(
        "end_mission",
        "End the mission",
        partial(missions.conclude, ending="The GM calls it"),
        *(pick(pilot.id, pilot.name, options(FATES), "extracted") for pilot in game.squad),
        flag("doom", "The sky falls on them all"),
    )
    yield from _on_units(game)


def _on_units(game: Squad) -> Iterator[Action]:
    damage = (
        pick("die", "Die", [Option(str(sides), f"d{sides}") for sides in DICE], "6"),
        number("count", "How many", 1, 1, 10),
        flag("ignores_armour", "It ignores armour"),
    )
    rows = [Option(str(n), f"{n} {game.content.catastrophe(n).name}") for n in CATASTROPHES]
    row = pick("row", "Catastrophe", [Option("roll", "Roll d20"), *rows], "roll")
    for unit in game.units:
        offer = partial(action, of=unit, place="menu")
        yield offer("damage", "Deal damage", deal_damage, *damage)
        if isinstance(unit, Enemy):
            yield offer("reveal", "Tell everybody its HP", reveal)
        if isinstance(unit, Pilot):
            yield offer("catastrophe", "Cause a catastrophe", call_catastrophe, row)
