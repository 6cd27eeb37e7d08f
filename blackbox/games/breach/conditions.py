"""TB-19: conditions, and when they end."""

from typing import Literal

from blackbox.games.breach.state import Condition, T, Unit

Named = Literal["prone", "staggered", "shutdown", "paralyzed", "jammed"]
MOST_CONDITIONS = 12


def inflict(t: T, unit: Unit, kind: Named) -> None:
    """Suffering one again starts it afresh."""
    lift(unit, kind)
    unit.conditions.append(Condition(kind, kind.title(), None if kind == "prone" else 1))
    t.say(f"{unit.name}: {kind.title()}", "good" if unit.foe else "bad")


def mark(t: T, unit: Unit, name: str, turns: int | None, effect: str = "") -> None:
    """A condition in the GM's own words, which the GM judges."""
    others = [each for each in unit.conditions if (each.kind, each.name) != ("other", name)]
    unit.conditions = [*others, Condition("other", name, turns, effect)]
    t.say(f"{unit.name}: {describe(unit.conditions[-1])}", "note")


def lift(unit: Unit, *kinds: str) -> None:
    unit.conditions = [each for each in unit.conditions if each.kind not in kinds]


def turn_starts(unit: Unit) -> None:
    lift(unit, "staggered")
    for condition in unit.conditions:
        if condition.turns:
            condition.turns -= 1


def turn_ends(unit: Unit) -> None:
    unit.conditions = [each for each in unit.conditions if each.turns != 0]


def encounter_ends(unit: Unit) -> None:
    unit.conditions = [x for x in unit.conditions if x.kind == "other" and x.turns is None]


def describe(condition: Condition) -> str:
    match condition.kind, condition.turns:
        case "other", 0:
            return f"{condition.name} (this turn)"
        case "other", int(turns):
            return f"{condition.name} ({turns} turn{'s' * (turns > 1)})"
    return condition.name


def explain(condition: Condition) -> str:
    meaning = {
        "prone": "until it spends its Move to stand",
        "staggered": "no Reaction until its next turn starts",
        "shutdown": "Defense 10 and no Reaction, until it has missed a turn",
        "paralyzed": "no Reaction until it has missed a turn",
        "jammed": "the GM judges its attacks and sensors, until its next turn ends",
    }.get(condition.kind, condition.effect)
    return f"{describe(condition)}: {meaning}" if meaning else describe(condition)
