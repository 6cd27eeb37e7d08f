"""TB-8: what an archetype's resource buys on demand. `rolls` and `hits` offer the interruptions."""

from collections.abc import Callable, Iterator
from functools import partial

from blackbox.engine.table.actions import Action, action, cards
from blackbox.engine.table.fields import Field, Option, pick, picks
from blackbox.games.breach.combat.movement import move_freely
from blackbox.games.breach.content import LONGEST_TEXT
from blackbox.games.breach.shelves.entries import NONE, name_of, need, need_term
from blackbox.games.breach.state import Campaign, CampaignTable, Unit
from blackbox.games.breach.tables import ABILITIES, Roll
from blackbox.games.breach.units.conditions import mark
from blackbox.games.breach.units.costs import call_off, cannot_pay, gain, pay, price, refuse
from blackbox.games.breach.units.rolls import check


def extra_attack(table: CampaignTable, unit: Unit) -> None:
    call_off(table, pay(table, unit, "extra_attack"))
    table.state.turn.extra_attacks += 1
    table.tell(f"{unit.name} presses the attack. Momentum {unit.pool}")


def foresee(table: CampaignTable, unit: Unit, target: str) -> None:
    call_off(table, pay(table, unit, "foresee"))
    name = table.state.units[target].name
    table.tell(f"{unit.name} foresees what {name} intends")
    field = pick("intent", "Intent", [Option(NONE, "I have said it aloud")], NONE, LONGEST_TEXT)
    if (intent := table.ask(f"Tell {unit.name} what {name} intends.", field, unit=target)) != NONE:
        table.say(intent, "note")


def give_movement(table: CampaignTable, unit: Unit, target: str) -> None:
    squares = need_term(table, "squares_given")
    call_off(table, pay(table, unit, "give_movement"))
    table.tell(f"{unit.name} gives an order")
    move_freely(table, table.state.units[target], squares)


def deploy(table: CampaignTable, unit: Unit, key: str, targets: list[str]) -> None:
    game, payload = table.state, table.state.content.payloads[key]
    if not targets:
        refuse("Choose whom it affects")
    turns, name = need(table, "payloads", key, "turns"), name_of(game.content, "payloads", key)
    save = None
    if payload.save != "none":
        save = Roll(name, payload.save, need(table, "payloads", key, "dc"), save=True)
    call_off(table, pay(table, unit, key, "payloads"))
    table.tell(f"{unit.name} sets off a payload: {name}")
    if payload.effect:
        table.say(payload.effect, "note")
    hidden = not game.content.campaign.dcs_revealed
    for target in (each for each in game.fighters if each.id in targets):
        if save is None or not check(table, target, save, hidden=hidden):
            mark(table, target, name, turns, payload.effect)


def regain(table: CampaignTable, unit: Unit) -> None:
    table.tell(f"{unit.name} gathers {unit.pool_name}")
    gain(table, unit, 1)


def ability_actions(game: Campaign, unit: Unit) -> Iterator[Action]:
    """The abilities that a character may use in an encounter, on anybody's turn."""

    def offer(
        key: str,
        run: Callable[..., None],
        *fields: Field,
        shelf: str = "abilities",
        wanted: bool = True,
    ) -> Action:
        barred = cannot_pay(game, unit, key, shelf)
        return action(
            key if shelf == "abilities" else f"payload.{key}",
            ABILITIES[key] if shelf == "abilities" else name_of(game.content, shelf, key),
            run,
            *fields,
            of=unit,
            place="bar" if wanted and not barred else "menu",
            note=price(game, unit, key, shelf),
            barred=barred,
        )

    foes, allies = cards(game.opponents(unit)), cards(game.allies(unit))
    match unit.archetype:
        case "ace_pilot" if game.acting(unit):
            wanted = bool(foes) and not (game.turn.action or game.turn.extra_attacks)
            yield offer("extra_attack", extra_attack, wanted=wanted)
        case "newtype" if foes:
            yield offer("foresee", foresee, pick("target", "Whose intent", foes))
        case "vanguard" if allies:
            yield offer("give_movement", give_movement, pick("target", "To whom", allies))
        case "engineer":
            affected = picks("targets", "Whom it affects", [*foes, *allies, *cards([unit])])
            for index, key in enumerate(game.content.payloads):
                run = partial(deploy, key=key)
                yield offer(key, run, affected, shelf="payloads", wanted=index < 3)
