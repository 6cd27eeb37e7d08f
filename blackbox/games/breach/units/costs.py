"""Paying for things: the parts of a turn (TB-13), and the archetypes' resources (TB-8)."""

from typing import NoReturn

from blackbox.engine.refusal import Refusal
from blackbox.engine.table.reasons import TableReason
from blackbox.games.breach.content import Ability, Payload
from blackbox.games.breach.shelves.entries import entry_of, need
from blackbox.games.breach.state import Campaign, CampaignTable, Unit
from blackbox.games.breach.tables import PARTS
from blackbox.games.breach.units.derived import can_react, helpless


def refuse(why: str) -> NoReturn:
    """Use it only before an action's first question. After that, use `call_off`."""
    raise Refusal(TableReason.BARRED, why=why)


def call_off(table: CampaignTable, why: str) -> None:
    """Ends the action if there is a reason, which an answer or an edit may have given."""
    if why:
        table.tell(f"{why}, so nothing is spent", "note")
        table.abandon()


def lacks(game: Campaign, unit: Unit, part: str) -> str:
    """Why that part of a turn cannot be spent now. Outside an encounter, nothing is counted."""
    if part == "none" or unit.id not in game.order:
        return ""
    if part == "reaction":
        return "" if can_react(unit) else f"{unit.name} has no Reaction"
    if not game.acting(unit):
        return f"It is not {unit.name}'s turn"
    return "" if getattr(game.turn, part) else f"{unit.name}'s {PARTS[part]} is spent"


def use(game: Campaign, unit: Unit, part: str) -> None:
    if part != "none" and unit.id in game.order:
        setattr(unit if part == "reaction" else game.turn, part, False)


def short(unit: Unit, cost: int) -> str:
    if unit.pool >= cost:
        return ""
    return f"That takes {cost} {unit.pool_name}, and {unit.name} has {unit.pool}"


def cannot_pay(game: Campaign, unit: Unit, key: str, shelf: str = "abilities") -> str:
    """Why the unit cannot pay, if it cannot. A cost that is still blank counts as 0."""
    ability: Ability | Payload = entry_of(game.content, shelf, key)
    if helpless(unit):
        return f"{unit.name} cannot act"
    return short(unit, ability.cost or 0) or lacks(game, unit, ability.uses)


def price(game: Campaign, unit: Unit, key: str, shelf: str = "abilities") -> str:
    ability: Ability | Payload = entry_of(game.content, shelf, key)
    name = unit.pool_name.removesuffix("s") if ability.cost == 1 else unit.pool_name
    cost = f"{'?' if ability.cost is None else ability.cost} {name}"
    return f"{cost}, {PARTS[ability.uses]}" if ability.uses in PARTS else cost


def pay(table: CampaignTable, unit: Unit, key: str, shelf: str = "abilities") -> str:
    """Pays, or returns why not. A blank cost is first asked of the GM."""
    cost = need(table, shelf, key, "cost")
    if why := cannot_pay(table.state, unit, key, shelf):
        return why
    unit.pool -= cost
    use(table.state, unit, entry_of(table.state.content, shelf, key).uses)
    return ""


def gain(table: CampaignTable, unit: Unit, amount: int) -> None:
    most = need(table, "pools", unit.archetype, "maximum")
    if unit.pool < most:
        unit.pool = min(unit.pool + amount, most)
        table.say(f"{unit.pool_name} {unit.pool}", "good")


def reset_pools(table: CampaignTable, occasion: str) -> None:
    for unit in table.state.party:
        if entry_of(table.state.content, "pools", unit.archetype).resets == occasion:
            unit.pool = need(table, "pools", unit.archetype, "start")


def wants_offer(unit: Unit, setback: bool, dire: bool) -> bool:
    """Whether the player's habit asks for this offer. The table waits on each one that is made."""
    return {"always": True, "setbacks": setback, "dire": dire, "never": False}[unit.habit]
