"""Pilots who are Broken, and pilots who leave the mission, alive or not (MB-16, MB-17)."""

from blackbox.engine.table.fields import Option
from blackbox.games.mecha_borg import clock
from blackbox.games.mecha_borg.kinds import ConditionKind, CountdownKind
from blackbox.games.mecha_borg.points import Point
from blackbox.games.mecha_borg.state import Countdown, Pilot, Squad, SquadTable, Status, Unit
from blackbox.games.mecha_borg.tables import ZONES
from blackbox.games.mecha_borg.units.conditions import can_spend, find, helpless, stack
from blackbox.games.mecha_borg.units.pressure import all_owe, mourn, spend


def roller(game: Squad, unit: Unit) -> str | None:
    """Whose dice a unit's are. A Helpless pilot makes no rolls, so the relay does."""
    if not isinstance(unit, Pilot):
        return ""
    return None if helpless(game, unit) else unit.seat


@Point
def set_hp(game: Squad, unit: Unit, hp: int) -> None:
    unit.vitals.hp = max(min(hp, unit.vitals.max_hp), 0)


def count_down(
    table: SquadTable, pilot: Pilot, kind: CountdownKind, rounds: int, weapon: str = ""
) -> None:
    """Of two countdowns of one kind, the sooner stands. None follows a pilot who has left."""
    if not pilot.active:
        return
    due = table.state.round + rounds
    if old := counting(table.state, pilot, kind, weapon):
        old.due = due = min(old.due, due)
    else:
        table.state.countdowns.append(Countdown(kind, due, pilot.id, weapon))
    table.say(f"That is the end of round {due}", "bad")


def counting(game: Squad, pilot: Pilot, kind: CountdownKind, weapon: str = "") -> Countdown | None:
    own = (each for each in game.countdowns if each.pilot == pilot.id)
    return next((each for each in own if (each.kind, each.weapon) == (kind, weapon)), None)


def stop_countdown(game: Squad, pilot: Pilot, kind: CountdownKind) -> None:
    game.countdowns = [
        each for each in game.countdowns if (each.kind, each.pilot) != (kind, pilot.id)
    ]


def reach_zero(table: SquadTable, pilot: Pilot) -> None:
    """At 0 HP. Any pilot who can spend Cohesion may stop this one from being Broken."""
    game, cost = table.state, clock.PREVENT_BROKEN

    def spenders() -> list[str]:
        if find(pilot, ConditionKind.COMMS) or pilot.vitals.hp or not pilot.active:
            return []
        return [each.seat for each in game.squad if can_spend(game, each, cost)]

    text = f"{pilot.name} is at 0 HP. Hold them at 1 HP, for {clock.price(game, cost)}?"
    prevent = Option("prevent", "Prevent Broken", grave=clock.is_fatal(game, cost))
    among, tests = (prevent, Option("roll", "Let it happen")), {"prevent": lambda: bool(spenders())}
    choice = table.choose(
        "prevent_broken", text, among, *spenders(), default="roll", unit=pilot.id, only_while=tests
    )
    if choice == "prevent":
        table.say(f"The squad holds {pilot.name} at 1 HP", "good")
        set_hp(game, pilot, 1)
        spend(table, cost)
    elif pilot.active and not pilot.vitals.hp:
        roll_broken(table, pilot)


@Point
def roll_broken(table: SquadTable, pilot: Pilot) -> None:
    seat = roller(table.state, pilot)
    face = table.roll(4, f"{pilot.name} is Broken", seat)
    table.tell(f"{pilot.name} is Broken", "bad")
    if face == 1:
        table.say("d4 1: they bail out", "bad", sound="roll")
        bail_out(table, pilot)
    elif face == 2:
        table.say("d4 2: a limb is torn off", "bad", sound="roll")
        among = (
            Option(ConditionKind.LAME, "A leg", "-4 on moves"),
            Option(ConditionKind.MAIMED, "An arm", "-4 on attacks"),
        )
        limb = table.choose("limb", f"{pilot.name}: which limb is gone?", among, pilot.seat)
        stack(pilot, ConditionKind(limb))
        table.say("-4 on moves" if limb == ConditionKind.LAME else "-4 on attacks", "bad")
    elif face == 3:
        table.say("d4 3: the reactor is breached", "bad", sound="roll")
        rounds = table.roll(2, "Rounds until the reactor blows", seat)
        table.say(f"It blows in d2 {rounds} rounds, unless they eject", "bad")
        count_down(table, pilot, CountdownKind.REACTOR, rounds)
    else:
        table.say("d4 4: the mecha explodes", "bad", sound="roll")
        die(table, pilot)


def leave(table: SquadTable, pilot: Pilot, status: Status) -> None:
    game, mission = table.state, table.state.mission
    pilot.status = status
    game.countdowns = [each for each in game.countdowns if each.pilot != pilot.id]
    if mission.box == pilot.id and status == "extracted":
        mission.box = "out"
    elif mission.box == pilot.id:
        mission.box = pilot.zone
        table.say(f"The black box drops in the {ZONES[pilot.zone]}", "note")
    mission.withdrew |= mission.done and status == "extracted"


@Point
def get_out(table: SquadTable, pilot: Pilot, status: Status) -> None:
    """Leaves the mission alive."""
    leave(table, pilot, status)


def bail_out(table: SquadTable, pilot: Pilot) -> None:
    mourn(table, pilot)
    get_out(table, pilot, "bailed")


def die(table: SquadTable, pilot: Pilot) -> None:
    if pilot.status == "dead":
        return
    table.say(f"{pilot.name} dies", "bad", moment=True)
    leave(table, pilot, "dead")
    if table.state.phase == "mission":
        mourn(table, pilot)
        all_owe(table, f"{pilot.name}'s death")
    _transmit(table, pilot, "your last transmission")


def die_together(table: SquadTable, pilots: list[Pilot]) -> None:
    """As a mission ends. Each has their last moment before any is declared dead (MB-19)."""
    for pilot in pilots:
        if pilot.active:  # The GM can spare one while another speaks.
            _transmit(table, pilot, "tell your last moment, then give your last transmission")
    if dying := [pilot for pilot in pilots if pilot.active]:
        table.tell("The channel goes quiet", "bad", moment=True)
    for pilot in dying:
        table.say(f"{pilot.name} dies", "bad")
        leave(table, pilot, "dead")


def _transmit(table: SquadTable, pilot: Pilot, asking: str) -> None:
    lines = table.state.content.all_tables["last_transmissions"].rows
    pilot.last_words = clock.last_words(table, pilot.name, pilot.seat, pilot.id, lines, asking)
