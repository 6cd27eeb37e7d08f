"""What each row of the catastrophe table does (MB-26)."""

from collections.abc import Callable

from blackbox.engine.table.fields import Option
from blackbox.games.mecha_borg.checks import glitch, saves, tested, together
from blackbox.games.mecha_borg.conditions import afflict, carried, in_hand, next_round, this_round
from blackbox.games.mecha_borg.damage import Blow, dodge_debris, hurt
from blackbox.games.mecha_borg.kinds import ConditionKind, CountdownKind
from blackbox.games.mecha_borg.losses import count_down, counting, reach_zero, set_hp
from blackbox.games.mecha_borg.odds import Check
from blackbox.games.mecha_borg.pressure import gain_stress, tick
from blackbox.games.mecha_borg.state import Condition, Pilot, Squad, T
from blackbox.games.mecha_borg.tables import CATASTROPHES, HARD, MISSIONS, WEAPONS, ZONES, Zone


def suffer(t: T, pilot: Pilot, row: int) -> None:
    """First the ticks, then the effect."""
    name, ticks, effect = CATASTROPHES[row]
    t.tell(f"Catastrophe for {pilot.name}: {name}", "bad", sound="roll")
    t.say(f"d20 {row}: {effect}", "bad")
    tick(t, ticks)
    if row in ON_OTHERS:
        ON_OTHERS[row](t, pilot)
    elif row in ON_THE_PILOT and pilot.active:
        ON_THE_PILOT[row](t, pilot)


def _ranged_weapon(t: T, pilot: Pilot, fate: str) -> str | None:
    ranged = [weapon for weapon in carried(pilot) if not WEAPONS[weapon].melee]
    if not ranged:
        return None
    among = [in_hand(pilot)] if in_hand(pilot) in ranged else ranged
    options = (Option(weapon, WEAPONS[weapon].name.capitalize()) for weapon in among)
    return t.choose("weapon", f"{pilot.name}: which weapon {fate}?", options, pilot.seat)


def _weapon_jam(t: T, pilot: Pilot) -> None:
    if weapon := _ranged_weapon(t, pilot, "jams"):
        afflict(pilot, Condition(ConditionKind.JAMMED, weapon=weapon))
        t.say(f"The {WEAPONS[weapon].name} jams", "bad")


def _cook_off(t: T, pilot: Pilot) -> None:
    if not (weapon := _ranged_weapon(t, pilot, "cooks off")):
        return
    name = WEAPONS[weapon].name
    among = (
        Option("jettison", "Jettison it", "gone for the mission"),
        Option("keep", "Keep it", "d12 to the whole zone, in d4 rounds"),
    )
    text = f"{pilot.name}: the {name} is cooking off."
    kept_before = counting(t.state, pilot, CountdownKind.COOK_OFF, weapon)  # That choice was final.
    if kept_before or t.choose("cook_off", text, among, pilot.seat) == "keep":
        rounds = t.roll(4, "Rounds until it blows", pilot.seat)
        t.say(f"{pilot.name} keeps the {name}. It blows in d4 {rounds} rounds", "bad")
        count_down(t, pilot, CountdownKind.COOK_OFF, rounds, weapon)
    else:
        afflict(pilot, Condition(ConditionKind.LOST, weapon=weapon))
        t.say(f"{pilot.name} jettisons the {name}", "note")


def blast(t: T, zone: Zone, sides: int) -> None:
    for unit in t.state.units:
        if unit.zone == zone:
            hurt(t, Blow(unit, sides))


def _resist_stress(t: T, pilots: list[Pilot]) -> None:
    for check in together(t, (Check(pilot, "stress", "TOU", HARD) for pilot in pilots)):
        t.tell(f"{check.unit.name} tries to keep calm")
        with tested(t, check) as result:
            if not result.passed:
                gain_stress(t, t.state.pilots[check.unit.id])


def _armour_breach(t: T, pilot: Pilot) -> None:
    if pilot.armour:
        pilot.armour -= 1
        pilot.breaches += 1


def _friendly_fire(t: T, pilot: Pilot) -> None:
    allies = [ally for ally in t.state.squad if ally is not pilot]
    if nearest := [ally for ally in allies if ally.zone == pilot.zone] or allies:
        among = (Option(ally.id, ally.name, unit=ally.id) for ally in nearest)
        hit = t.choose("nearest", f"Who is nearest to {pilot.name}?", among)
        hurt(t, Blow(t.state.pilots[hit], 6, ignores_armour=True))


def _cockpit_breach(t: T, pilot: Pilot) -> None:
    hurt(t, Blow(pilot, 4, ignores_armour=True))
    if pilot.active:
        rounds = t.roll(4, "Rounds of air", pilot.seat)
        t.say(f"{pilot.name} has d4 {rounds} rounds of air", "bad")
        count_down(t, pilot, CountdownKind.AIR, rounds)


def _particle_pulse(t: T, _: Pilot) -> None:
    for pilot in t.state.squad:
        if "array" not in pilot.gear:
            afflict(pilot, next_round(t.state, ConditionKind.PULSE))


def _gravity_shift(t: T, _: Pilot) -> None:
    for check in saves(t, t.state.units, "TOU", HARD):
        t.tell(f"{check.unit.name} braces as the spin falters")
        with tested(t, check) as result:
            if not result.passed:
                afflict(check.unit, next_round(t.state, ConditionKind.PRONE))
                t.say("Prone next round", "note")


def _solar_flare(t: T, _: Pilot) -> None:
    if not (squad := t.state.squad):
        return
    among = [Option(pilot.id, pilot.name, unit=pilot.id) for pilot in squad]
    among += [Option("roll", f"Roll d{len(squad)}")] if len(squad) > 1 else []
    choice = t.choose("flare", "Whom does the flare catch?", among, default=among[-1].id)
    if choice == "roll":
        choice = squad[t.roll(len(squad), "Whom the flare catches") - 1].id
    pilot = t.state.pilots[choice]
    t.say(f"It catches {pilot.name}", "bad")
    set_hp(t.state, pilot, 0)
    reach_zero(t, pilot)


def _fragment(t: T, _: Pilot) -> None:
    s = t.state
    zones = [zone for zone in ZONES if zone not in s.mission.blocked]
    if zones:
        among = (Option(zone, ZONES[zone], _stakes(s, zone)) for zone in zones)
        choice = t.choose("zone", "Which zone does the fragment close?", among)
        s.mission.blocked += [zone for zone in zones if zone == choice]
        t.say(f"Nobody can enter the {ZONES[s.mission.blocked[-1]]} now", "bad")


def _stakes(s: Squad, zone: Zone) -> str:
    task = MISSIONS[s.mission.kind].task
    needed = {"black_box": s.mission.box, "hold": "hot"}.get(s.mission.kind, task and task.zone)
    if zone == "extract":
        return "blocks the way out"
    return "blocks the objective" if zone == needed and not s.mission.done else ""


Effect = Callable[[T, Pilot], None]

# Row 2 also acts in the middle of the test that caused it. Row 20 is only told.
ON_THE_PILOT: dict[int, Effect] = {
    1: lambda t, pilot: afflict(pilot, Condition(ConditionKind.FALLEN)),
    2: glitch,
    3: lambda t, pilot: afflict(pilot, Condition(ConditionKind.LEAK)),
    4: lambda t, pilot: afflict(pilot, next_round(t.state, ConditionKind.STABILISER)),
    5: lambda t, pilot: afflict(pilot, this_round(t.state, ConditionKind.COMMS)),
    6: _weapon_jam,
    7: _cook_off,
    8: lambda t, pilot: afflict(pilot, Condition(ConditionKind.SPIKE)),
    9: lambda t, pilot: _resist_stress(t, [pilot]),
    10: _armour_breach,
    12: _cockpit_breach,
}
ON_OTHERS: dict[int, Effect] = {
    11: _friendly_fire,
    13: lambda t, pilot: dodge_debris(t, t.state.units, HARD),
    14: lambda t, pilot: blast(t, pilot.zone, 6),
    15: _particle_pulse,
    16: lambda t, pilot: _resist_stress(t, t.state.squad),
    17: _gravity_shift,
    18: _solar_flare,
    19: _fragment,
}
