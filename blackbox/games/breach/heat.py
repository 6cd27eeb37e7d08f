"""Heat, and the three things that too much of it can do (TB-24 to TB-26, TB-35, TB-40)."""

from blackbox.games.breach.conditions import inflict
from blackbox.games.breach.derived import capacity, gauge_name
from blackbox.games.breach.harm import hurt_suit
from blackbox.games.breach.screen import say_of
from blackbox.games.breach.state import ConditionKind, T, Unit
from blackbox.games.breach.tables import LIMITER_RELEASE, PSYCHO_FRAME

EMERGENCY_VENT, COMBAT_VENT = 6, 3
MELTDOWN = 5


def gain_heat(t: T, unit: Unit, amount: int) -> None:
    if not (amount and unit.in_suit and unit.active):
        return
    numbers, limit = unit.numbers, capacity(t.state, unit)
    before = numbers.heat
    numbers.heat += amount
    say_of(t, unit, f"{gauge_name(unit)} +{amount}: {numbers.heat} of {limit}")
    if numbers.heat <= limit:
        return
    if unit.overlay == LIMITER_RELEASE:
        damage = MELTDOWN * (numbers.heat - max(before, limit))
        t.say(f"Meltdown: {damage} Direct Damage", "bad", sound="warning")
        hurt_suit(t, unit, damage)
    elif unit.overlay == PSYCHO_FRAME:
        numbers.attributes["COM"] = max(numbers.attributes["COM"] - 1, 0)
        t.say(f"Overload: COM {numbers.attributes['COM']}, for good", "bad", sound="warning")
        inflict(t, unit, ConditionKind.PARALYZED)
    else:
        inflict(t, unit, ConditionKind.SHUTDOWN)


def vent(t: T, unit: Unit, emergency: bool) -> None:
    turn, numbers = t.state.turn, unit.numbers
    if emergency:
        turn.action, turn.move_spent = False, True
    else:
        turn.bonus_action = False
    numbers.heat = max(numbers.heat - (EMERGENCY_VENT if emergency else COMBAT_VENT), 0)
    t.tell(f"{unit.name} makes {'an Emergency' if emergency else 'a Combat'} Vent")
    say_of(t, unit, f"{gauge_name(unit)} {numbers.heat} of {capacity(t.state, unit)}")
