"""TB-8: what an archetype's resource buys on demand. `rolls` and `hits` offer the interruptions."""

from collections.abc import Callable, Iterator
from functools import partial

from blackbox.engine.table.actions import Action, action
from blackbox.engine.table.fields import Field, Option, pick, picks
from blackbox.games.breach.conditions import mark
from blackbox.games.breach.content import LONGEST_TEXT
from blackbox.games.breach.costs import call_off, cannot_pay, gain, pay, price, refuse
from blackbox.games.breach.entries import NONE, cards, name_of, need, need_term
from blackbox.games.breach.movement import move_freely
from blackbox.games.breach.rolls import check
from blackbox.games.breach.state import Campaign, T, Unit
from blackbox.games.breach.tables import ABILITIES, Roll


def extra_attack(t: T, unit: Unit) -> None:
    call_off(t, pay(t, unit, "extra_attack"))
    t.state.turn.extra_attacks += 1
    t.tell(f"{unit.name} presses the attack. Momentum {unit.pool}")


def foresee(t: T, unit: Unit, target: str) -> None:
    call_off(t, pay(t, unit, "foresee"))
    name = t.state.units[target].name
    t.tell(f"{unit.name} foresees what {name} intends")
    field = pick("intent", "Intent", [Option(NONE, "I have said it aloud")], NONE, LONGEST_TEXT)
    if (intent := t.ask(f"Tell {unit.name} what {name} intends.", field, unit=target)) != NONE:
        t.say(intent, "note")


def give_movement(t: T, unit: Unit, target: str) -> None:
    squares = need_term(t, "squares_given")
    call_off(t, pay(t, unit, "give_movement"))
    t.tell(f"{unit.name} gives an order")
    move_freely(t, t.state.units[target], squares)


def deploy(t: T, unit: Unit, key: str, targets: list[str]) -> None:
    s, payload = t.state, t.state.content.payloads[key]
    if not targets:
        refuse("Choose whom it affects")
    turns, name = need(t, "payloads", key, "turns"), name_of(s.content, "payloads", key)
    dc = None if payload.save == "none" else need(t, "payloads", key, "dc")
    call_off(t, pay(t, unit, key, "payloads"))
    t.tell(f"{unit.name} sets off a payload: {name}")
    if payload.effect:
        t.say(payload.effect, "note")
    hidden = not s.content.campaign.dcs_revealed
    for target in (each for each in s.fighters if each.id in targets):
        if dc is None or not check(t, target, Roll(name, payload.save, dc, True), hidden=hidden):
            mark(t, target, name, turns, payload.effect)


def regain(t: T, unit: Unit) -> None:
    t.tell(f"{unit.name} gathers {unit.pool_name}")
    gain(t, unit, 1)


def ability_actions(s: Campaign, unit: Unit) -> Iterator[Action]:
    """In an encounter, on anybody's turn."""

    def offer(
        key: str,
        run: Callable[..., None],
        *fields: Field,
        shelf: str = "abilities",
        wanted: bool = True,
    ) -> Action:
        barred = cannot_pay(s, unit, key, shelf)
        return action(
            key if shelf == "abilities" else f"payload.{key}",
            ABILITIES[key] if shelf == "abilities" else name_of(s.content, shelf, key),
            partial(run, unit=unit),
            *fields,
            unit=unit.id,
            place="bar" if wanted and not barred else "menu",
            note=price(s, unit, key, shelf),
            barred=barred,
        )

    foes, allies = cards(s.opponents(unit)), cards(s.allies(unit))
    match unit.archetype:
        case "ace_pilot" if s.acting(unit):
            wanted = bool(foes) and not (s.turn.action or s.turn.extra_attacks)
            yield offer("extra_attack", extra_attack, wanted=wanted)
        case "newtype" if foes:
            yield offer("foresee", foresee, pick("target", "Whose intent", foes))
        case "vanguard" if allies:
            yield offer("give_movement", give_movement, pick("target", "To whom", allies))
        case "engineer":
            affected = picks("targets", "Whom it affects", [*foes, *allies, *cards([unit])])
            for index, key in enumerate(s.content.payloads):
                run = partial(deploy, key=key)
                yield offer(key, run, affected, shelf="payloads", wanted=index < 3)
