"""Pilots who are Broken, and pilots who leave the mission, alive or not (MB-16, MB-17)."""

from blackbox.engine.table.fields import Option
from blackbox.games.mecha_borg import clock
from blackbox.games.mecha_borg.conditions import can_spend, find, helpless, stack
from blackbox.games.mecha_borg.kinds import ConditionKind, CountdownKind
from blackbox.games.mecha_borg.points import Point
from blackbox.games.mecha_borg.pressure import all_owe, mourn, spend
from blackbox.games.mecha_borg.state import Countdown, Pilot, Squad, Status, T, Unit
from blackbox.games.mecha_borg.tables import ZONES


def roller(s: Squad, unit: Unit) -> str | None:
    """Whose dice a unit's are. A Helpless pilot makes no rolls, so the relay does."""
    if not isinstance(unit, Pilot):
        return ""
    return None if helpless(s, unit) else unit.seat


@Point
def set_hp(s: Squad, unit: Unit, hp: int) -> None:
    unit.vitals.hp = max(min(hp, unit.vitals.max_hp), 0)


def count_down(t: T, pilot: Pilot, kind: CountdownKind, rounds: int, weapon: str = "") -> None:
    """Of two countdowns of one kind, the sooner stands. None follows a pilot who has left."""
    if not pilot.active:
        return
    due = t.state.round + rounds
    for old in t.state.countdowns:
        if (old.kind, old.pilot, old.weapon) == (kind, pilot.id, weapon):
            old.due = due = min(old.due, due)
            break
    else:
        t.state.countdowns.append(Countdown(kind, due, pilot.id, weapon))
    t.say(f"That is the end of round {due}", "bad")


def counting(s: Squad, pilot: Pilot, kind: CountdownKind, weapon: str = "") -> bool:
    return any((c.kind, c.pilot, c.weapon) == (kind, pilot.id, weapon) for c in s.countdowns)


def stop_countdown(s: Squad, pilot: Pilot, kind: CountdownKind) -> None:
    s.countdowns = [each for each in s.countdowns if (each.kind, each.pilot) != (kind, pilot.id)]


def reach_zero(t: T, pilot: Pilot) -> None:
    """Anybody who can spend may prevent Broken, for anybody."""
    s, cost = t.state, clock.PREVENT_BROKEN

    def spenders() -> list[str]:
        if find(pilot, ConditionKind.COMMS) or pilot.vitals.hp or not pilot.active:
            return []
        return [each.seat for each in s.squad if can_spend(s, each, cost)]

    choice = t.choose(
        "prevent_broken",
        f"{pilot.name} is at 0 HP. Hold them at 1 HP, for {clock.price(s, cost)}?",
        (
            Option("prevent", "Prevent Broken", grave=clock.is_fatal(s, cost)),
            Option("roll", "Let it happen"),
        ),
        *spenders(),
        default="roll",
        unit=pilot.id,
        only_while={"prevent": lambda: bool(spenders())},
    )
    if choice == "prevent":
        t.say(f"The squad holds {pilot.name} at 1 HP", "good")
        set_hp(s, pilot, 1)
        spend(t, cost)
    elif pilot.active and not pilot.vitals.hp:
        roll_broken(t, pilot)


@Point
def roll_broken(t: T, pilot: Pilot) -> None:
    seat = roller(t.state, pilot)
    face = t.roll(4, f"{pilot.name} is Broken", seat)
    t.tell(f"{pilot.name} is Broken", "bad")
    if face == 1:
        t.say("d4 1: they bail out", "bad", sound="roll")
        bail_out(t, pilot)
    elif face == 2:
        t.say("d4 2: a limb is torn off", "bad", sound="roll")
        among = (
            Option(ConditionKind.LAME, "A leg", "-4 on moves"),
            Option(ConditionKind.MAIMED, "An arm", "-4 on attacks"),
        )
        limb = t.choose("limb", f"{pilot.name}: which limb is gone?", among, pilot.seat)
        stack(pilot, ConditionKind(limb))
        t.say("-4 on moves" if limb == ConditionKind.LAME else "-4 on attacks", "bad")
    elif face == 3:
        t.say("d4 3: the reactor is breached", "bad", sound="roll")
        rounds = t.roll(2, "Rounds until the reactor blows", seat)
        t.say(f"It blows in d2 {rounds} rounds, unless they eject", "bad")
        count_down(t, pilot, CountdownKind.REACTOR, rounds)
    else:
        t.say("d4 4: the mecha explodes", "bad", sound="roll")
        die(t, pilot)


def leave(t: T, pilot: Pilot, status: Status) -> None:
    s, mission = t.state, t.state.mission
    pilot.status = status
    s.countdowns = [each for each in s.countdowns if each.pilot != pilot.id]
    if mission.box == pilot.id and status == "extracted":
        mission.box = "out"
    elif mission.box == pilot.id:
        mission.box = pilot.zone
        t.say(f"The black box drops in the {ZONES[pilot.zone]}", "note")
    mission.withdrew |= mission.done and status == "extracted"


@Point
def get_out(t: T, pilot: Pilot, status: Status) -> None:
    """Leaves the mission alive."""
    leave(t, pilot, status)


def bail_out(t: T, pilot: Pilot) -> None:
    mourn(t, pilot)
    get_out(t, pilot, "bailed")


def die(t: T, pilot: Pilot) -> None:
    if pilot.status == "dead":
        return
    t.say(f"{pilot.name} dies", "bad")
    leave(t, pilot, "dead")
    if t.state.phase == "mission":
        mourn(t, pilot)
        all_owe(t, f"{pilot.name}'s death")
    pilot.last_words = clock.last_words(t, pilot.name, pilot.seat, pilot.id)
