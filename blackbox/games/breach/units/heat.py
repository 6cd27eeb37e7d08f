"""Heat, and the three things that too much of it can do (TB-24 to TB-26, TB-35, TB-40)."""

from blackbox.games.breach.shelves.screen import say_of
from blackbox.games.breach.state import CampaignTable, ConditionKind, Unit
from blackbox.games.breach.tables import LIMITER_RELEASE, PSYCHO_FRAME
from blackbox.games.breach.units.conditions import inflict
from blackbox.games.breach.units.derived import capacity, gauge_name
from blackbox.games.breach.units.harm import hurt_suit

EMERGENCY_VENT, COMBAT_VENT = 6, 3
MELTDOWN = 5


def gain_heat(table: CampaignTable, unit: Unit, amount: int) -> None:
    if not (amount and unit.in_suit and unit.active):
        return
    numbers, limit = unit.numbers, capacity(table.state, unit)
    before = numbers.heat
    numbers.heat += amount
    say_of(table, unit, f"{gauge_name(unit)} +{amount}: {numbers.heat} of {limit}")
    if numbers.heat <= limit:
        return
    if unit.overlay == LIMITER_RELEASE:
        damage = MELTDOWN * (numbers.heat - max(before, limit))
        table.say(f"Meltdown: {damage} Direct Damage", "bad", sound="warning")
        hurt_suit(table, unit, damage)
    elif unit.overlay == PSYCHO_FRAME:
        numbers.attributes["COM"] = max(numbers.attributes["COM"] - 1, 0)
        table.say(f"Overload: COM {numbers.attributes['COM']}, for good", "bad", sound="warning")
        inflict(table, unit, ConditionKind.PARALYZED)
    else:
        inflict(table, unit, ConditionKind.SHUTDOWN)


def vent(table: CampaignTable, unit: Unit, emergency: bool) -> None:
    turn, numbers = table.state.turn, unit.numbers
    if emergency:
        turn.action, turn.move_spent = False, True
    else:
        turn.bonus_action = False
    numbers.heat = max(numbers.heat - (EMERGENCY_VENT if emergency else COMBAT_VENT), 0)
    table.tell(f"{unit.name} makes {'an Emergency' if emergency else 'a Combat'} Vent")
    say_of(table, unit, f"{gauge_name(unit)} {numbers.heat} of {capacity(table.state, unit)}")
