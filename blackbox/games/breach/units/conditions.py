"""TB-19: conditions, and when they end."""

from blackbox.engine.table.words import counted
from blackbox.games.breach.state import CampaignTable, Condition, ConditionKind, Unit

MOST_CONDITIONS = 12


def inflict(table: CampaignTable, unit: Unit, kind: ConditionKind) -> None:
    """A unit that already has the condition has its duration reset."""
    lift(unit, kind)
    turns = None if kind == ConditionKind.PRONE else 1
    unit.conditions.append(Condition(kind, kind.title(), turns))
    table.say(f"{unit.name}: {kind.title()}", "good" if unit.foe else "bad")


def mark(table: CampaignTable, unit: Unit, name: str, turns: int | None, effect: str = "") -> None:
    """A condition in the GM's own words, which the GM judges."""
    new = Condition(ConditionKind.OTHER, name, turns, effect)
    others = [each for each in unit.conditions if (each.kind, each.name) != (new.kind, name)]
    unit.conditions = [*others, new]
    table.say(f"{unit.name}: {describe(new)}", "note")


def lift(unit: Unit, *kinds: ConditionKind) -> None:
    unit.conditions = [each for each in unit.conditions if each.kind not in kinds]


def turn_starts(unit: Unit) -> None:
    lift(unit, ConditionKind.STAGGERED)
    for condition in unit.conditions:
        if condition.turns:
            condition.turns -= 1


def turn_ends(unit: Unit) -> None:
    unit.conditions = [each for each in unit.conditions if each.turns != 0]


def encounter_ends(unit: Unit) -> None:
    unit.conditions = [
        each for each in unit.conditions if each.kind == ConditionKind.OTHER and each.turns is None
    ]


def describe(condition: Condition) -> str:
    match condition.kind, condition.turns:
        case ConditionKind.OTHER, 0:
            return f"{condition.name} (this turn)"
        case ConditionKind.OTHER, int(turns):
            return f"{condition.name} ({counted(turns, 'turn')})"
    return condition.name


def meaning_of(condition: Condition) -> str:
    return {
        ConditionKind.PRONE: "until it spends its Move to stand",
        ConditionKind.STAGGERED: "no Reaction until its next turn starts",
        ConditionKind.SHUTDOWN: "Defense 10 and no Reaction, until it has missed a turn",
        ConditionKind.PARALYZED: "no Reaction until it has missed a turn",
        ConditionKind.JAMMED: "the GM judges its attacks and sensors, until its next turn ends",
    }.get(condition.kind, condition.effect)
