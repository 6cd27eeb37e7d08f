"""Every d20 (TB-4, TB-7), and the Newtype's chance to have it rolled again."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from blackbox.engine.table import view
from blackbox.engine.table.fields import Option
from blackbox.engine.table.view import Tone
from blackbox.games.breach.reputation import track_value
from blackbox.games.breach.state import Campaign, CampaignTable, Unit
from blackbox.games.breach.tables import ABILITIES, ROLLS, Roll
from blackbox.games.breach.units.costs import cannot_pay, pay, price, wants_offer
from blackbox.games.breach.units.derived import attribute, modifiers, terrorists

Telling = tuple[str, view.Roll | None]
"""A roll in words, and as it is shown large."""
_GM_DCS = {
    "stability": "stability_dc",
    "ghosting": "ghosting_dc",
    **dict.fromkeys(("lay_low", "scrounge", "info_broker"), "downtime_dc"),
}


@dataclass
class Bonus:
    terms: list[tuple[int, str]]

    @property
    def total(self) -> int:
        return sum(amount for amount, _ in self.terms)

    def __str__(self) -> str:
        return " ".join(f"{amount:+} {name}" for amount, name in self.terms)

    def sum(self, die: int) -> str:
        """Such as `d20 13 +6 SYN -4 Called Shot = 15`."""
        return f"d20 {die} {self} = {die + self.total}"

    def shown(self, title: str, die: int, against: int | None, verdict: str) -> view.Roll:
        result = f"{die + self.total}" if against is None else f"{die + self.total} vs {against}"
        return view.Roll(title, (view.Die(20, die),), result, verdict)


@dataclass
class Outcome:
    """How a die would turn out, as the players may be told it."""

    words: str
    setback: bool = False
    """It is bad for the party."""
    dire: bool = False


def bonus(game: Campaign, unit: Unit, name: str, kind: str, save: bool = False) -> Bonus:
    terms = [(attribute(game, unit, name), name), *modifiers(game, unit, kind)]
    if save:
        terms += modifiers(game, unit, "saves")
        if unit.trained:
            terms.append((1, "Train"))
    if name == "COM" and unit.archetype and terrorists(game):
        terms.append((-1, "Terrorist"))
    return Bonus(terms)


def d20(table: CampaignTable, unit: Unit, why: str, judge: Callable[[int], Outcome]) -> int:
    """TB-8: a Newtype may have any d20 rerolled, once, before its consequences."""
    die = table.roll(20, f"{unit.name}, {why}", unit.seat, test=True)
    game, outcome = table.state, judge(die)
    present = game.fighters if game.order else game.party
    shown = f"d20 {die}, " if unit.shown else ""
    told = f"{unit.name}, {why}: {shown}{outcome.words}."
    for seer in (each for each in present if each.archetype == "newtype"):
        text = f"{told} {seer.name}: force a reroll?"
        wanted = wants_offer(seer, outcome.setback, outcome.dire)
        if wanted and offer(table, seer, "reroll", text, "Let it stand"):
            first = f"the {die}" if unit.shown else "it"
            table.say(f"{seer.name} has {first} rolled again", "note")
            return table.roll(20, f"{unit.name}, {why} again", unit.seat, test=True)
    return die


def offer(table: CampaignTable, unit: Unit, ability: str, text: str, decline: str) -> bool:
    """An ability that interrupts. True once it is taken and paid for."""
    if cannot_pay(table.state, unit, ability):
        return False
    use = Option("use", ABILITIES[ability], price(table.state, unit, ability))
    among = [Option("pass", decline), use]
    if unit.habit == "setbacks":
        among.append(Option("quiet", "No, and ask only when it is dire"))
    able = {"use": lambda: not cannot_pay(table.state, unit, ability)}
    answer = table.choose(ability, text, among, of=unit, default="pass", only_while=able)
    if answer == "quiet":
        unit.habit = "dire"
    if answer == "use" and (why := pay(table, unit, ability)):
        table.say(why, "note")
        return False
    return answer == "use"


def tone(unit: Unit, succeeded: bool) -> Tone:
    """Green is good news for the party."""
    return "good" if succeeded != unit.foe else "bad"


def named(game: Campaign, kind: str) -> tuple[Roll, bool]:
    """A roll of TB-7 with its DC in this campaign, and whether that is the GM's secret."""
    if term := _GM_DCS.get(kind):
        dc = getattr(game.content.campaign, term)
        return ROLLS[kind]._replace(dc=dc), term in game.hidden_dcs
    return ROLLS[kind], False


def odds(game: Campaign, unit: Unit, kind: str) -> int | None:
    roll, hidden = named(game, kind)
    if hidden or not unit.shown:
        return None
    return chance(bonus(game, unit, roll.attribute, kind, roll.save), roll.dc)


def chance(added: Bonus, dc: int) -> int:
    return 5 * min(max(21 - dc + added.total, 0), 20)


def passes(table: CampaignTable, unit: Unit, kind: str) -> bool:
    roll, hidden = named(table.state, kind)
    return check(table, unit, roll, kind, hidden=hidden)


def check(table: CampaignTable, unit: Unit, roll: Roll, kind: str = "", *, hidden: bool) -> bool:
    game = table.state
    if roll.attribute == "COM" and unit.archetype:
        track_value(table, "exoneration")
    added = bonus(game, unit, roll.attribute, kind, roll.save)

    def judge(die: int) -> Outcome:
        passed = die + added.total >= roll.dc
        setback = passed == unit.foe
        return Outcome("a pass" if passed else "a failure", setback, setback and not unit.foe)

    die = d20(table, unit, roll.name, judge)
    passed = die + added.total >= roll.dc
    opening, verdict = f"{roll.name}, {unit.name}:", "passes" if passed else "fails"
    whole = f"{opening} {added.sum(die)} vs {roll.dc}: {verdict}"
    told = f"{opening} {added.sum(die)}: {verdict}" if hidden else whole
    told = told if unit.shown else f"{opening} {verdict}"
    shown = partial(added.shown, f"{unit.name} · {roll.name}", die, verdict=verdict)
    public = shown(None if hidden else roll.dc) if unit.shown else None
    say_roll(table, tone(unit, passed), (told, public), (whole, shown(roll.dc)))
    return passed


def say_roll(table: CampaignTable, tone: Tone, public: Telling, whole: Telling) -> None:
    """The GM gets the `whole` of it, where that is more than the players do."""
    secret, secret_roll = ("", None) if whole == public else whole
    table.say(public[0], tone, secret=secret, sound="roll", roll=public[1], secret_roll=secret_roll)
