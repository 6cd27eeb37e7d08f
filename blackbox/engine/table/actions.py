"""An offer together with the rule that it runs. What is not offered cannot be done."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple, Protocol, TypeAlias

from blackbox.engine.table.fields import Field, Option
from blackbox.engine.table.messages import Noted
from blackbox.engine.table.play import Table
from blackbox.engine.table.view import Offer, Place


class Viewer(NamedTuple):
    """The seat that offers or a board are being made for."""

    seat: str
    gm: bool
    playing: bool
    """False for a watcher."""
    names: Mapping[str, str]
    """What to call each player's seat. For labels only: it can change in mid-action."""
    care: int
    vacant: Collection[str] = ()
    """The players' seats that nobody has taken."""
    notes: Mapping[str, Noted] = {}
    """Those that this seat may read, for a game that saves them in a file."""

    def runs(self, seat: str) -> bool:
        return self.gm or self.seat == seat

    def holds(self, seat: str) -> bool:
        """Whether this viewer makes that seat's moves: their own, or an empty one if a GM."""
        return self.seat == seat or (self.gm and seat in self.vacant)


Rule: TypeAlias = Callable[..., object]
"""Called with the table, and each field's value by name."""


class Action(NamedTuple):
    offer: Offer
    run: Rule


class Unit(Protocol):
    """Whatever has a card on the field."""

    id: str
    name: str


def action(
    id: str,
    label: str,
    run: Rule,
    *fields: Field,
    of: Unit | None = None,
    unit: str = "",
    place: Place = "bar",
    note: str = "",
    odds: int | None = None,
    barred: str = "",
    grave: bool = False,
) -> Action:
    """It belongs to the card `unit`, or to that `of` a unit, which `run` gets after the table."""
    if of is not None:
        unit, rule = of.id, run

        def run(table: Table[Any], /, **values: Any) -> object:
            return rule(table, of, **values)

    id = f"{unit}.{id}" if unit else id
    return Action(Offer(id, label, fields, unit, place, note, odds, barred, grave), run)


def stat_test(unit: Unit, stat: str, rule: Rule, how_hard: Field, barred: str = "") -> Action:
    """What a press on a stat takes. The rule gets the table, the unit, the stat and the value."""

    def run(table: Table[Any], /, **values: Any) -> None:
        rule(table, unit, stat, **values)

    label = f"Test {stat.upper()}"
    return action(f"test.{stat}", label, run, how_hard, unit=unit.id, place="menu", barred=barred)


def cards(units: Iterable[Unit]) -> list[Option]:
    """Options that are chosen by a press on the field."""
    return [Option(unit.id, unit.name, unit=unit.id) for unit in units]


class Setting(NamedTuple):
    """One value that can be edited. Its field's default is the value now."""

    field: Field
    put: Callable[[Any], object]
    secret: bool = False


def attribute(owner: object, field: Field, *, secret: bool = False) -> Setting:
    """Edits the attribute that has the field's name."""
    return Setting(field, lambda value: setattr(owner, field.name, value), secret)


def editor(
    id: str,
    label: str,
    subject: str,
    settings: Iterable[Setting],
    *,
    unit: str = "",
    place: Place = "menu",
    anytime: bool = True,
    secret: bool = False,
    then: Callable[[Table[Any]], object] | None = None,
) -> Action:
    """A form of values. With `anytime`, it stays open during a question. It may not roll or ask.

    Only the GM is told of a `secret` editor's changes, or of a secret setting's.
    """
    settings = tuple(settings)

    def run(table: Table[Any], /, **values: Any) -> None:
        edits = [each for each in settings if values[each.field.name] != each.field.default]
        told, whole = [], []
        for field, put, hidden in edits:
            put(values[field.name])
            whole.append(f"{field.label} is now {_worded(field, values[field.name])}")
            told += [] if secret or hidden else whole[-1:]
        if edits:
            text = f"{subject}: {'; '.join(told)}" if told else ""
            secret_text = f"{subject}: {'; '.join(whole)}" if whole != told else ""
            table.tell(text, "note", secret=secret_text)
        if then:
            then(table)

    fields = tuple(each.field for each in settings)
    offer = Offer(f"{unit}.{id}" if unit else id, label, fields, unit, place, edit=anytime)
    return Action(offer, run)


def _worded(field: Field, value: Any) -> str:
    labels = {option.id: option.label for option in field.options}
    match field.kind:
        case "flag":
            return "on" if value else "off"
        case "pick":
            return labels.get(value, str(value))
        case "picks":
            return ", ".join(labels[each] for each in value) or "none"
    return str(value) or "blank"
