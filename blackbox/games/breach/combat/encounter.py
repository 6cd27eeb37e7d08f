"""An encounter's course: who joins it, initiative (TB-12), turns and rounds, and its end."""

from collections.abc import Collection, Iterable
from itertools import count, groupby

from blackbox.engine.table.actions import cards
from blackbox.engine.table.campaign.history import Episode, extended
from blackbox.engine.table.fields import Option, pick
from blackbox.games.breach import reputation
from blackbox.games.breach.content import Enemy
from blackbox.games.breach.map import placing
from blackbox.games.breach.shelves.entries import NONE, listed, name_of, need, need_numbers
from blackbox.games.breach.shelves.screen import say_of
from blackbox.games.breach.state import Body, Campaign, CampaignTable, Suit, Turn, Unit
from blackbox.games.breach.tables import HEAVY_UNITS_AT, MOST_OTHERS, ON_FOOT_MOVE
from blackbox.games.breach.units import conditions
from blackbox.games.breach.units.costs import refuse, reset_pools
from blackbox.games.breach.units.derived import attribute, helpless, max_hp, quickness
from blackbox.games.breach.units.rolls import Outcome, bonus, d20
from blackbox.games.breach.units.strain import end_overlay


def room_for(game: Campaign) -> int:
    return MOST_OTHERS - (len(game.units) - len(game.party)) - len(game.secret.lurking)


def make_room(game: Campaign, more: int) -> None:
    if more > room_for(game):
        refuse(f"An encounter holds at most {MOST_OTHERS} enemies and allies")


def start(
    table: CampaignTable, who: list[str], in_suits: bool, others: list[str], on_map: bool = False
) -> None:
    game = table.state
    if not who:
        refuse("Choose at least one character")
    make_room(game, len(others))
    game.phase, game.round, game.wrecks = "encounter", 1, []
    game.encounters += 1
    table.tell("The Scramble begins" if in_suits else "An encounter begins, on foot", "note")
    for words in reputation.reminders(game, "mha_heat"):
        table.say("", "note", secret=words)
    party = [unit for unit in game.party if unit.id in who]
    for unit in party:
        unit.in_suit = in_suits and unit.suit is not None and unit.numbers.suit.hp > 0
        unit.numbers.heat = 0
    reset_pools(table, "each_encounter")
    mustered = [new_enemy(table, kind) for kind in others]
    if on_map:
        placing.show_map(game)
    join(table, [*party, *mustered])


def new_enemy(table: CampaignTable, key: str) -> Unit:
    """Makes one of the GM's units. Its numbers are secret."""
    game = table.state
    kind: Enemy = game.content.enemies[key]
    in_suit = kind.scale == "suit"
    numbers = need_numbers(table, "enemies", key)
    hp = need(table, "enemies", key, "max_hp")
    armour = need(table, "enemies", key, "armor_bonus") if kind.defense is None else 0
    move = need(table, "enemies", key, "move") if in_suit else kind.move
    body = Body(hp, hp, armour, ON_FOOT_MOVE if move is None else move, kind.defense)
    name = name_of(game.content, "enemies", key)
    taken = {unit.name for unit in game.units.values()}
    game.recruited += 1
    numbered = next(each for serial in count(1) if (each := f"{name} {serial}") not in taken)
    foe = kind.side == "enemy"
    unit = Unit(f"n{game.recruited}", numbered, foe, secret=numbers, in_suit=in_suit)
    if in_suit:
        unit.suit, numbers.suit = Suit(name, list(kind.weapons), list(kind.parts)), body
        numbers.person.hp = max_hp(game, unit, in_suit=False)
    else:
        unit.weapons, numbers.person = list(kind.weapons), body
    game.units[unit.id] = unit
    return unit


def join(table: CampaignTable, units: list[Unit]) -> None:
    game = table.state
    game.order += [unit.id for unit in units]
    placing.settle(game)
    for unit in units:
        unit.reaction = True
        unit.numbers.die = d20(table, unit, "initiative", lambda die: Outcome("for the order"))
        total = bonus(game, unit, quickness(unit), "initiative").sum(unit.numbers.die)
        say_of(table, unit, f"Initiative, {unit.name}: {total}", sound="roll")
    _add_up_initiative(game, units)
    _arrange(table, [unit.id for unit in units])


def _add_up_initiative(game: Campaign, units: Iterable[Unit]) -> list[str]:
    """Adds up initiative again, and returns the units whose total has changed."""
    changed = []
    for unit in units:
        numbers, name = unit.numbers, quickness(unit)
        total = numbers.die + bonus(game, unit, name, "initiative").total
        now = total, attribute(game, unit, name)
        if now != numbers.initiative:
            changed.append(unit.id)
        numbers.initiative = now
    return changed


def _arrange(table: CampaignTable, changed: Collection[str]) -> None:
    """Sorts the turn order. The GM is asked to break each tie only once."""
    game, order = table.state, []

    def initiative(id: str) -> tuple[int, int]:
        return game.units[id].numbers.initiative

    for _, group in groupby(sorted(game.order, key=initiative, reverse=True), initiative):
        tied = list(group)
        while len(tied) > 1 and any(id in changed for id in tied):
            field = pick("tie", "First", cards(game.units[id] for id in tied), tied[0])
            order.append(table.ask("A tie. Who goes first?", field, secret=True))
            tied.remove(order[-1])
        order += tied
    game.order = order


def next_turn(table: CampaignTable) -> None:
    game = table.state
    later = game.order
    if ending := game.units.get(game.turn.unit):
        conditions.turn_ends(ending)
        later = game.order[game.order.index(ending.id) + 1 :]
    unit = next((each for each in game.fighters if each.id in later), None)
    if unit is None and game.fighters:
        game.round += 1
        table.tell(f"Round {game.round}", "note", sound="tick")
        _arrange(table, _add_up_initiative(game, game.fighters))  # TB-34
        unit = next(iter(game.fighters), None)
    game.turn = Turn(unit.id if unit else "")
    for each in game.units.values():
        each.moved = 0
    if unit:
        unit.reaction = True
        conditions.turn_starts(unit)
        if helpless(unit):
            table.tell(f"{unit.name} misses a turn")


def end(table: CampaignTable) -> None:
    game = table.state
    table.tell("The encounter is over", "note")
    game.history = extended(game.history, _episode(game))
    for unit in game.party:
        end_overlay(table, unit)
    game.units = {unit.id: unit for unit in game.party}
    for unit in game.party:
        conditions.encounter_ends(unit)
        unit.in_suit, unit.cover, unit.reaction = False, "none", True
        if unit.status == "out" and unit.numbers.person.hp:
            unit.status = "active"
    game.phase, game.round, game.order, game.turn, game.wrecks = "hideout", 0, [], Turn(), []
    game.secret.lurking = []
    placing.hide_map(game)


def _episode(game: Campaign) -> Episode:
    units = [game.units[id] for id in game.order]
    party, foes = [unit for unit in units if unit.archetype], [unit for unit in units if unit.foe]
    title = ", ".join(unit.name for unit in party)
    if foes:
        title += f" against {foes[0].name if len(foes) == 1 else f'{len(foes)} enemies'}"
    standing = sum(unit.foe for unit in game.fighters)
    if standing == len(game.fighters):
        outcome = f"Defeat in round {game.round}"
    elif standing:
        outcome = f"Broken off in round {game.round}, with {standing} of the enemy standing"
    else:
        outcome = f"{'Victory' if foes else 'Ended'} in round {game.round}"
    lost = [unit.name for unit in units if not unit.foe and unit.status in ("dead", "wrecked")]
    lost += [f"{unit.name}'s suit" for unit in party if unit.id in game.wrecks]
    return Episode(game.encounters, title, outcome, tuple(lost))


def bring(
    table: CampaignTable, kinds: list[str], hidden: bool = False, posts: Iterable[str] = ()
) -> None:
    """Units that arrive outside an encounter wait, unrevealed, for the next."""
    game = table.state
    if hidden or game.phase != "encounter":
        game.secret.lurking += kinds
        names = ", ".join(name_of(game.content, "enemies", kind) for kind in kinds)
        table.tell("", "note", secret=f"Unrevealed: {names}")
        return
    units = [new_enemy(table, kind) for kind in kinds]
    for unit, post in zip(units, posts, strict=False):
        placing.emerge(game, unit, post)
    table.tell(f"Joining the fight: {', '.join(unit.name for unit in units)}", "note")
    join(table, units)


def _check_alert(table: CampaignTable) -> None:
    """TB-22: acts each time the Alert Level rises to its threshold, by a rule or an edit."""
    game = table.state
    before, game.heard["alert"] = game.heard.get("alert", 0), game.alert
    if not before < HEAVY_UNITS_AT <= game.alert:
        return
    table.tell(f"Alert Level {game.alert}: the MHA sends heavy units", "bad", sound="alarm")
    kinds = listed(game.content, "enemies") if room_for(game) else []
    among = [each for each in kinds if game.content.enemies[each.id].heavy_unit]
    field = pick("heavy_units", "Heavy units", [Option(NONE, "I will bring them on"), *among], NONE)
    if (kind := table.ask("The MHA sends heavy units. Which?", field, secret=True)) != NONE:
        bring(table, [kind])


def decided(game: Campaign) -> bool:
    """There were two sides, one is down, and nobody waits to be revealed."""
    sides = {game.units[id].foe for id in game.order}
    return len(sides) > len({unit.foe for unit in game.fighters}) and not game.secret.lurking


def stalled(game: Campaign) -> bool:
    """Whether it is nobody's turn, or the turn of a unit that cannot act."""
    return bool(game.fighters) and (not game.turn.unit or helpless(game.units[game.turn.unit]))


def settle(table: CampaignTable) -> None:
    """No turn and no round begins by itself once the fight is decided."""
    game = table.state
    _check_alert(table)
    while stalled(game) and not decided(game):
        next_turn(table)
