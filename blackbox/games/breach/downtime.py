"""Between encounters: downtime (TB-47) and advancement (TB-9)."""

from collections.abc import Iterator
from functools import partial

from blackbox.engine.table.actions import Action, action
from blackbox.engine.table.fields import Option, options, pick
from blackbox.games.breach.content import LONGEST_TEXT, MOST_IN_A_LIST
from blackbox.games.breach.content_file import bounds
from blackbox.games.breach.costs import call_off, refuse, reset_pools
from blackbox.games.breach.derived import growing
from blackbox.games.breach.entries import NONE, entry_of, name_of, need
from blackbox.games.breach.reputation import standing
from blackbox.games.breach.rolls import odds, passes
from blackbox.games.breach.state import Campaign, Suit, T, Unit
from blackbox.games.breach.tables import HIGHEST_ATTRIBUTE

_COOLED = {"alert": "Alert Level", "mha_heat": "MHA Heat"}


def begin(t: T) -> None:
    t.state.phase = "downtime"
    t.tell("Downtime begins", "note")
    for unit in t.state.party:
        if unit.com_lost:
            t.say(f"{unit.name} regains {unit.com_lost} COM", "good")
        unit.com_lost, unit.trained, unit.picked = 0, False, False
    reset_pools(t, "each_downtime")


def finish(t: T) -> None:
    t.state.phase = "hideout"
    t.tell("Downtime is over", "note")


def _tries(t: T, unit: Unit, kind: str, doing: str) -> bool:
    unit.picked = True
    t.tell(f"{unit.name} {doing}")
    return passes(t, unit, kind)


def lay_low(t: T, unit: Unit, track: str) -> None:
    s = t.state
    if not _tries(t, unit, "lay_low", "lays low"):
        return
    amount = s.content.campaign.lay_low_amount
    if track == "alert":
        now = s.alert = max(s.alert - amount, 0)
    else:
        before = standing(t, track)
        now = s.tracks[track] = min(max(before - amount, bounds(s.content, track)[0], 0), before)
    t.say(f"{_COOLED[track]} {now}", "good")


def _faults(s: Campaign) -> dict[str, tuple[Unit, Suit, int]]:
    return {
        f"{unit.id}.{row}": (unit, unit.suit, row)
        for unit in s.party
        if unit.suit
        for row in unit.suit.malfunctions
    }


def scrounge(t: T, unit: Unit) -> None:
    s = t.state
    if not _tries(t, unit, "scrounge", "scrounges for parts"):
        return
    faults = _faults(s)
    among = [
        Option(key, name_of(s.content, "diagnostics", str(row)), f"{owner.name}'s suit")
        for key, (owner, _, row) in faults.items()
    ]
    if not among:
        return
    key = t.choose("repair", "Repair which malfunction?", among, unit.seat, unit=unit.id)
    owner, suit, row = faults[key]
    if row in suit.malfunctions:  # The GM may have edited it away meanwhile.
        suit.malfunctions.remove(row)
    t.say(f"Repaired on {owner.name}'s suit: {name_of(s.content, 'diagnostics', str(row))}", "good")


def train(t: T, unit: Unit) -> None:
    unit.picked = unit.trained = True
    t.tell(f"{unit.name} trains")
    t.say("+1 on saves until the next downtime", "good")


def info_broker(t: T, unit: Unit) -> None:
    content = t.state.content
    if not _tries(t, unit, "info_broker", "sees an Info Broker"):
        return
    unseen = [key for key, data in content.map.items() if not data.revealed]
    among = [Option(key, name_of(content, "map", key)) for key in unseen]
    field = pick(
        "map", "Map data", [*among, Option(NONE, "I have said it aloud")], None, LONGEST_TEXT
    )
    answer = t.ask(f"What does {unit.name} learn?", field, secret=True)
    if answer in unseen:
        content.map[answer].revealed = True
        t.say(f"{name_of(content, 'map', answer)}: {content.map[answer].text}", "good")
    elif answer != NONE:
        t.say(answer, "good")


def downtime_actions(s: Campaign, unit: Unit) -> Iterator[Action]:
    offer = partial(action, unit=unit.id)
    yield offer(
        "lay_low",
        "Lay Low",
        partial(lay_low, unit=unit),
        pick("track", "Lower which", options(_COOLED)),
        note="less Alert or Heat",
        odds=odds(s, unit, "lay_low"),
    )
    yield offer(
        "scrounge",
        "Scrounge",
        partial(scrounge, unit=unit),
        note="a repair",
        odds=odds(s, unit, "scrounge"),
        barred="" if _faults(s) else "No suit has a malfunction",
    )
    yield offer("train", "Train", partial(train, unit=unit), note="+1 on saves")
    run, chance = partial(info_broker, unit=unit), odds(s, unit, "info_broker")
    yield offer("info_broker", "Info Broker", run, note="map data", odds=chance)


def _goods(s: Campaign, unit: Unit) -> dict[str, tuple[str, str, str]]:
    """What EP can buy: its name, and the shelf and key of its price."""
    goods = {
        name: (f"{name} {value + 1}", "steps", str(value + 1))
        for name, value in unit.numbers.attributes.items()
        if value < HIGHEST_ATTRIBUTE
    }
    for key in s.content.sub_skills:
        if key not in unit.sub_skills and len(unit.sub_skills) < MOST_IN_A_LIST:
            goods[key] = (name_of(s.content, "sub_skills", key), "sub_skills", key)
    return goods


def advance(t: T, unit: Unit, buy: str) -> None:
    s = t.state
    name, shelf, key = _goods(s, unit)[buy]

    def short(cost: int) -> str:
        return f"{name} takes {cost} EP, and {unit.name} has {unit.ep}" if cost > unit.ep else ""

    if why := short(entry_of(s.content, shelf, key).cost or 0):
        refuse(why)
    cost = need(t, shelf, key, "cost")
    overtaken = _goods(s, unit).get(buy) != (name, shelf, key)
    call_off(t, f"An edit has ruled out {name}" if overtaken else short(cost))
    unit.ep -= cost
    with growing(s, unit):
        if shelf == "steps":
            unit.numbers.attributes[buy] = int(key)
        else:
            unit.sub_skills = [*unit.sub_skills, key]
    t.tell(f"{unit.name} spends {cost} EP on {name}", "good")


def advancement(s: Campaign, unit: Unit) -> Iterator[Action]:
    among, affordable = [], False
    for id, (name, shelf, key) in _goods(s, unit).items():
        cost = entry_of(s.content, shelf, key).cost
        affordable |= unit.ep >= (1 if cost is None else cost)
        among.append(Option(id, name, f"{'?' if cost is None else cost} EP"))
    if among:
        yield action(
            "advance",
            "Spend EP",
            partial(advance, unit=unit),
            pick("buy", "On what", among),
            unit=unit.id,
            place="bar" if affordable else "menu",
            note=f"{unit.ep} EP",
        )
