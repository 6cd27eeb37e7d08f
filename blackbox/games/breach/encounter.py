"""An encounter's course: who joins it, initiative (TB-12), turns and rounds, and its end."""

from collections.abc import Collection, Iterable
from itertools import count, groupby

from blackbox.engine.table.fields import Option, pick
from blackbox.games.breach import conditions, reputation
from blackbox.games.breach.content import Enemy
from blackbox.games.breach.costs import refuse, reset_pools
from blackbox.games.breach.derived import attribute, helpless, max_hp, quickness
from blackbox.games.breach.entries import NONE, cards, name_of, need
from blackbox.games.breach.rolls import Outcome, bonus, d20
from blackbox.games.breach.screen import say_of
from blackbox.games.breach.state import Body, Campaign, Numbers, Suit, T, Turn, Unit
from blackbox.games.breach.strain import end_overlay
from blackbox.games.breach.tables import ATTRIBUTES, HEAVY_UNITS_AT, MOST_OTHERS, ON_FOOT_MOVE


def room_for(s: Campaign) -> int:
    return MOST_OTHERS - (len(s.units) - len(s.party)) - len(s.secret.lurking)


def make_room(s: Campaign, more: int) -> None:
    if more > room_for(s):
        refuse(f"An encounter holds at most {MOST_OTHERS} enemies and allies")


def start(t: T, who: list[str], in_suits: bool, others: list[str]) -> None:
    s = t.state
    if not who:
        refuse("Choose at least one character")
    make_room(s, len(others))
    s.phase, s.round, s.wrecks = "encounter", 1, []
    s.encounters += 1
    t.tell("The Scramble begins" if in_suits else "An encounter begins, on foot", "note")
    for words in reputation.reminders(s, "mha_heat"):
        t.say("", "note", secret=words)
    party = [unit for unit in s.party if unit.id in who]
    for unit in party:
        unit.in_suit = in_suits and unit.suit is not None and unit.numbers.suit.hp > 0
        unit.numbers.heat = 0
    reset_pools(t, "each_encounter")
    join(t, [*party, *(muster(t, kind) for kind in others)])


def muster(t: T, key: str) -> Unit:
    """One of the GM's units, with its numbers behind the screen."""
    s = t.state
    kind: Enemy = s.content.enemies[key]
    in_suit = kind.scale == "suit"
    numbers = Numbers({short: need(t, "enemies", key, name) for short, name in ATTRIBUTES.items()})
    hp = need(t, "enemies", key, "max_hp")
    armour = need(t, "enemies", key, "armor_bonus") if kind.defense is None else 0
    move = need(t, "enemies", key, "move") if in_suit else kind.move
    body = Body(hp, hp, armour, ON_FOOT_MOVE if move is None else move, kind.defense)
    name = name_of(s.content, "enemies", key)
    taken = {unit.name for unit in s.units.values()}
    s.recruited += 1
    unit = Unit(
        id=f"n{s.recruited}",
        name=next(each for n in count(1) if (each := f"{name} {n}") not in taken),
        foe=kind.side == "enemy",
        secret=numbers,
        in_suit=in_suit,
    )
    if in_suit:
        unit.suit, numbers.suit = Suit(name, list(kind.weapons), list(kind.parts)), body
        numbers.person.hp = max_hp(s, unit, in_suit=False)
    else:
        unit.weapons, numbers.person = list(kind.weapons), body
    s.units[unit.id] = unit
    return unit


def join(t: T, units: list[Unit]) -> None:
    s = t.state
    s.order += [unit.id for unit in units]
    for unit in units:
        unit.reaction = True
        die = unit.numbers.die = d20(t, unit, "initiative", lambda die: Outcome("for the order"))
        total = bonus(s, unit, quickness(unit), "initiative").sum(die)
        say_of(t, unit, f"Initiative, {unit.name}: {total}", sound="roll")
    _retotal(s, units)
    _arrange(t, [unit.id for unit in units])


def _retotal(s: Campaign, units: Iterable[Unit]) -> list[str]:
    """Gives those whose initiative has changed."""
    changed = []
    for unit in units:
        numbers, name = unit.numbers, quickness(unit)
        now = (numbers.die + bonus(s, unit, name, "initiative").total, attribute(s, unit, name))
        if now != numbers.initiative:
            changed.append(unit.id)
        numbers.initiative = now
    return changed


def _arrange(t: T, changed: Collection[str]) -> None:
    """The GM breaks a tie once, and it then stands."""
    s, order = t.state, []

    def initiative(id: str) -> tuple[int, int]:
        return s.units[id].numbers.initiative

    for _, group in groupby(sorted(s.order, key=initiative, reverse=True), initiative):
        tied = list(group)
        while len(tied) > 1 and any(id in changed for id in tied):
            field = pick("tie", "First", cards(s.units[id] for id in tied), tied[0])
            order.append(t.ask("A tie. Who goes first?", field, secret=True))
            tied.remove(order[-1])
        order += tied
    s.order = order


def next_turn(t: T) -> None:
    s = t.state
    later = s.order
    if ending := s.units.get(s.turn.unit):
        conditions.turn_ends(ending)
        later = s.order[s.order.index(ending.id) + 1 :]
    unit = next((each for each in s.fighters if each.id in later), None)
    if unit is None and s.fighters:
        s.round += 1
        t.tell(f"Round {s.round}", "note", sound="tick")
        _arrange(t, _retotal(s, s.fighters))  # TB-34
        unit = next(iter(s.fighters), None)
    s.turn = Turn(unit.id if unit else "")
    for each in s.units.values():
        each.moved = 0
    if unit:
        unit.reaction = True
        conditions.turn_starts(unit)
        if helpless(unit):
            t.tell(f"{unit.name} misses a turn")


def end(t: T) -> None:
    s = t.state
    t.tell("The encounter is over", "note")
    for unit in s.party:
        end_overlay(t, unit)
    s.units = {unit.id: unit for unit in s.party}
    for unit in s.party:
        conditions.encounter_ends(unit)
        unit.in_suit, unit.cover, unit.reaction = False, "none", True
        if unit.status == "out" and unit.numbers.person.hp:
            unit.status = "active"
    s.phase, s.round, s.order, s.turn, s.wrecks = "hideout", 0, [], Turn(), []
    s.secret.lurking = []


def bring(t: T, kinds: list[str], hidden: bool = False) -> None:
    """Units that arrive outside an encounter wait, unrevealed, for the next."""
    s = t.state
    if hidden or s.phase != "encounter":
        s.secret.lurking += kinds
        names = ", ".join(name_of(s.content, "enemies", kind) for kind in kinds)
        t.tell("", "note", secret=f"Unrevealed: {names}")
        return
    units = [muster(t, kind) for kind in kinds]
    t.tell(f"Joining the fight: {', '.join(unit.name for unit in units)}", "note")
    join(t, units)


def _heed_alert(t: T) -> None:
    """TB-22: each time that it climbs to the mark, by a rule or by an edit."""
    s = t.state
    before, s.heard["alert"] = s.heard.get("alert", 0), s.alert
    if not before < HEAVY_UNITS_AT <= s.alert:
        return
    t.tell(f"Alert Level {s.alert}: the MHA sends heavy units", "bad", sound="alarm")
    heavies = [key for key, kind in s.content.enemies.items() if kind.heavy_unit and room_for(s)]
    among = [Option(key, name_of(s.content, "enemies", key)) for key in heavies]
    field = pick("heavy_units", "Heavy units", [Option(NONE, "I will bring them on"), *among], NONE)
    if (kind := t.ask("The MHA sends heavy units. Which?", field, secret=True)) != NONE:
        bring(t, [kind])


def settle(t: T) -> None:
    s = t.state
    _heed_alert(t)
    while s.fighters and (not s.turn.unit or helpless(s.units[s.turn.unit])):
        next_turn(t)
