"""Between encounters: downtime (TB-47) and advancement (TB-9)."""

from collections.abc import Iterator
from math import inf

from blackbox.engine.table.actions import Action, Rule, action
from blackbox.engine.table.fields import Field, Option, options, pick
from blackbox.engine.table.view import Place
from blackbox.games.breach.content import LONGEST_TEXT, MOST_IN_A_LIST
from blackbox.games.breach.reputation import track_value
from blackbox.games.breach.shelves.content_file import bounds
from blackbox.games.breach.shelves.entries import NONE, entry_of, name_of, need
from blackbox.games.breach.state import Campaign, CampaignTable, Suit, Unit
from blackbox.games.breach.tables import HIGHEST_ATTRIBUTE, ROLLS
from blackbox.games.breach.units.costs import call_off, refuse, reset_pools
from blackbox.games.breach.units.derived import growing
from blackbox.games.breach.units.rolls import odds, passes

_COOLED = {"alert": "Alert Level", "mha_heat": "MHA Heat"}


def begin(table: CampaignTable) -> None:
    table.state.phase = "downtime"
    table.tell("Downtime begins", "note")
    for unit in table.state.party:
        if unit.com_lost:
            table.say(f"{unit.name} regains {unit.com_lost} COM", "good")
        unit.com_lost, unit.trained, unit.picked = 0, False, False
    reset_pools(table, "each_downtime")


def finish(table: CampaignTable) -> None:
    table.state.phase = "hideout"
    table.tell("Downtime is over", "note")


def _tries(table: CampaignTable, unit: Unit, kind: str, doing: str) -> bool:
    unit.picked = True
    table.tell(f"{unit.name} {doing}")
    return passes(table, unit, kind)


def _floor(game: Campaign, track: str) -> int:
    return max(bounds(game.content, track)[0], 0)


def _worth_cooling(game: Campaign) -> dict[str, str]:
    """The tracks that Lay Low could lower. A blank one counts, as it may prove high."""
    now = {"alert": game.alert, **game.tracks}
    return {key: name for key, name in _COOLED.items() if now.get(key, inf) > _floor(game, key)}


def lay_low(table: CampaignTable, unit: Unit, track: str) -> None:
    game = table.state
    if not _tries(table, unit, "lay_low", "lays low"):
        return
    amount = game.content.campaign.lay_low_amount
    if track == "alert":
        now = game.alert = max(game.alert - amount, 0)
    else:
        before = track_value(table, track)
        now = game.tracks[track] = min(max(before - amount, _floor(game, track)), before)
    table.say(f"{_COOLED[track]} {now}", "good")


def _faults(game: Campaign) -> dict[str, tuple[Unit, Suit, int]]:
    return {
        f"{unit.id}.{row}": (unit, unit.suit, row)
        for unit in game.party
        if unit.suit
        for row in unit.suit.malfunctions
    }


def scrounge(table: CampaignTable, unit: Unit) -> None:
    game = table.state
    if not _tries(table, unit, "scrounge", "scrounges for parts"):
        return
    faults = _faults(game)
    among = [
        Option(key, name_of(game.content, "diagnostics", str(row)), f"{owner.name}'s suit")
        for key, (owner, _, row) in faults.items()
    ]
    if not among:
        return
    key = table.choose("repair", "Repair which malfunction?", among, of=unit)
    owner, suit, row = faults[key]
    if row in suit.malfunctions:  # The GM may have edited it away meanwhile.
        suit.malfunctions.remove(row)
    fault = name_of(game.content, "diagnostics", str(row))
    table.say(f"Repaired on {owner.name}'s suit: {fault}", "good")


def train(table: CampaignTable, unit: Unit) -> None:
    unit.picked = unit.trained = True
    table.tell(f"{unit.name} trains")
    table.say("+1 on saves until the next downtime", "good")


def info_broker(table: CampaignTable, unit: Unit) -> None:
    content = table.state.content
    if not _tries(table, unit, "info_broker", "sees an Info Broker"):
        return
    unseen = [key for key, data in content.map.items() if not data.revealed]
    among = [Option(key, name_of(content, "map", key)) for key in unseen]
    among.append(Option(NONE, "I have said it aloud"))
    field = pick("map", "Map data", among, own_words=LONGEST_TEXT)
    answer = table.ask(f"What does {unit.name} learn?", field, secret=True)
    if answer in unseen:
        content.map[answer].revealed = True
        table.say(f"{name_of(content, 'map', answer)}: {content.map[answer].text}", "good")
    elif answer != NONE:
        table.say(answer, "good")


def downtime_actions(game: Campaign, unit: Unit) -> Iterator[Action]:
    def offer(id: str, run: Rule, note: str, *fields: Field, barred: str = "") -> Action:
        label, chance = ROLLS[id].name, odds(game, unit, id)
        return action(id, label, run, *fields, of=unit, note=note, odds=chance, barred=barred)

    track = pick("track", "Lower which", options(_worth_cooling(game)))
    cold = "" if track.options else "Alert and Heat are as low as they go"
    sound = "" if _faults(game) else "No suit has a malfunction"
    yield offer("lay_low", lay_low, "less Alert or Heat", track, barred=cold)
    yield offer("scrounge", scrounge, "a repair", barred=sound)
    yield action("train", "Train", train, of=unit, note="+1 on saves")
    yield offer("info_broker", info_broker, "map data")


def _goods(game: Campaign, unit: Unit) -> dict[str, tuple[str, str, str]]:
    """What EP can buy: its name, and the shelf and key of its price."""
    goods = {
        name: (f"{name} {value + 1}", "steps", str(value + 1))
        for name, value in unit.numbers.attributes.items()
        if value < HIGHEST_ATTRIBUTE
    }
    for key in game.content.sub_skills:
        if key not in unit.sub_skills and len(unit.sub_skills) < MOST_IN_A_LIST:
            goods[key] = (name_of(game.content, "sub_skills", key), "sub_skills", key)
    return goods


def advance(table: CampaignTable, unit: Unit, buy: str) -> None:
    game = table.state
    name, shelf, key = _goods(game, unit)[buy]

    def short(cost: int) -> str:
        return f"{name} takes {cost} EP, and {unit.name} has {unit.ep}" if cost > unit.ep else ""

    if why := short(entry_of(game.content, shelf, key).cost or 0):
        refuse(why)
    cost = need(table, shelf, key, "cost")
    overtaken = _goods(game, unit).get(buy) != (name, shelf, key)
    call_off(table, f"An edit has ruled out {name}" if overtaken else short(cost))
    unit.ep -= cost
    with growing(game, unit):
        if shelf == "steps":
            unit.numbers.attributes[buy] = int(key)
        else:
            unit.sub_skills = [*unit.sub_skills, key]
    table.tell(f"{unit.name} spends {cost} EP on {name}", "good")


def advancement(game: Campaign, unit: Unit) -> Iterator[Action]:
    among, affordable = [], False
    for id, (name, shelf, key) in _goods(game, unit).items():
        cost = entry_of(game.content, shelf, key).cost
        affordable |= unit.ep >= (1 if cost is None else cost)
        among.append(Option(id, name, f"{'?' if cost is None else cost} EP"))
    if among:
        buy, note = pick("buy", "On what", among), f"{unit.ep} EP"
        place: Place = "bar" if affordable else "menu"
        yield action("advance", "Spend EP", advance, buy, of=unit, place=place, note=note)
