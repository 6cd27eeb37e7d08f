"""TB-14: an attack, step by step. `aim` is step 1, and `hits` is steps 4 to 7."""

from functools import partial

from blackbox.engine.table.fields import Option, options
from blackbox.engine.table.map import Square
from blackbox.engine.table.words import capitalised
from blackbox.games.breach.combat import hits
from blackbox.games.breach.combat.aim import Attack, aimable, objection
from blackbox.games.breach.map.facts import battlefield
from blackbox.games.breach.map.tokens import lurkers
from blackbox.games.breach.shelves.entries import entry_of, need, need_term
from blackbox.games.breach.state import Campaign, CampaignTable, ConditionKind, Unit
from blackbox.games.breach.tables import LIMITER_RELEASE
from blackbox.games.breach.units.costs import call_off, gain, pay, refuse, use
from blackbox.games.breach.units.derived import helpless
from blackbox.games.breach.units.harm import hemorrhage
from blackbox.games.breach.units.heat import gain_heat
from blackbox.games.breach.units.rolls import Outcome, d20, odds, passes, say_roll, tone
from blackbox.games.breach.units.strain import overclock


def declare(table: CampaignTable, attack: Attack) -> None:
    """An attack on the unit's own turn."""
    game, unit = table.state, attack.unit
    if why := objection(game, attack):
        refuse(why)
    fill_blanks(table, attack)
    part = ""
    if attack.called and (parts := aimable(game, attack.targets[0])):
        part = table.choose("part", "Aim at what?", options(parts), of=unit)
    call_off(table, objection(game, attack))
    if attack.critical:
        call_off(table, pay(table, unit, "guaranteed_critical"))
    if game.turn.extra_attacks:
        game.turn.extra_attacks -= 1
    else:
        use(game, unit, "action")
    resolve(table, attack, part)


def fill_blanks(table: CampaignTable, attack: Attack) -> None:
    if attack.funnels:
        need_term(table, "funnel_cost")
        if attack.squares_off(table.state):
            need_term(table, "funnel_range")
        return
    need(table, "weapons", attack.key, "damage")
    if attack.squares_off(table.state):
        need(table, "weapons", attack.key, "range")
    if attack.unit.in_suit:
        need(table, "weapons", attack.key, "heat")


def resolve(table: CampaignTable, attack: Attack, part: str = "") -> None:
    game, unit = table.state, attack.unit
    weapon, on_foot = attack.weapon(game), not unit.in_suit
    names = ", ".join(target.name for target in attack.targets)
    table.tell(f"{unit.name} attacks {names} with {attack.weapon_name(game)}")
    _note_the_unrevealed(table, attack)
    if attack.overclock:
        overclock(table, unit)
    struck, critical = ([], False) if jammed(table, unit, "attack") else roll_to_hit(table, attack)
    _momentum(table, unit, hit=bool(struck))
    felled = hits.land(table, attack, struck, critical, part)
    if not on_foot:
        gain_heat(table, unit, weapon.heat or 0)
    elif unit.archetype and unit.active and not weapon.silent and weapon.scale == "human":
        _guns_are_loud(table, unit)
    if any(each.foe != unit.foe for each in felled):
        _chain_strike(table, unit)


def _note_the_unrevealed(table: CampaignTable, attack: Attack) -> None:
    """Tells the GM of unrevealed enemies in an area. Hurting them would give them away."""
    game = table.state
    if attack.centre and (field := battlefield(game)):
        blast = field.terrain.blast(attack.centre, attack.weapon(game).radius)
        for lurker in lurkers(game):
            if Square.named(lurker.post) in blast:
                table.say("", "note", secret=f"{lurker.name}, on {lurker.post}, is in the area too")


def jammed(table: CampaignTable, unit: Unit, what: str) -> bool:
    """TB-19: the GM judges what being Jammed does."""
    if not unit.has(ConditionKind.JAMMED):
        return False
    among = Option("works", "It goes ahead"), Option("fails", "It fails")
    text = f"{unit.name} is Jammed. Does the {what} work?"
    if fails := table.choose("jammed", text, among, default="works", unit=unit.id) == "fails":
        table.say(f"Jammed: the {what} fails", tone(unit, False))
    return fails


def roll_to_hit(table: CampaignTable, attack: Attack) -> tuple[list[Unit], bool]:
    """Who is hit, and whether critically. TB-15: one die serves for every target."""
    game, unit = table.state, attack.unit
    if attack.critical:
        table.say(f"A guaranteed critical. {unit.pool_name} {unit.pool}", "good", sound="roll")
        return attack.targets, True

    def judge(die: int) -> Outcome:
        struck = [target for target in attack.targets if attack.hits(game, target, die)]
        mist = attack.weapon(game).scale == "suit" and any(not each.in_suit for each in struck)
        words = "a critical hit" if die == 20 else "a hit" if struck else "a miss"
        return Outcome(words, bool(struck) == unit.foe, unit.foe and (die == 20 or mist))

    die = d20(table, unit, "Resonance Check" if attack.funnels else "attack", judge)
    for target in attack.targets:
        _report(table, attack, target, die)
    return [target for target in attack.targets if attack.hits(game, target, die)], die == 20


def _report(table: CampaignTable, attack: Attack, target: Unit, die: int) -> None:
    game, unit = table.state, attack.unit
    hit = attack.hits(game, target, die)
    verdict = "critical hit" if die == 20 else "hit" if hit else "miss"
    if len(attack.targets) > 1:
        verdict += f" on {target.name}"
    added, against = attack.bonus(game), attack.against(game, target)
    cover = " in Light cover" if attack.cover(game, target) else ""
    whole = f"{added.sum(die)} vs {against}{cover}: {verdict}"
    told = whole if target.shown else f"{added.sum(die)}: {verdict}"
    told = told if unit.shown else capitalised(verdict)
    shown = partial(added.shown, f"{unit.name} · Attack", die, verdict=verdict)
    public = shown(against if target.shown else None) if unit.shown else None
    say_roll(table, tone(unit, hit), (told, public), (whole, shown(against)))


def _momentum(table: CampaignTable, unit: Unit, hit: bool) -> None:
    """TB-8 and TB-38, and whatever the GM's content gives any pool for a hit."""
    if not unit.archetype:
        return
    if hit and (amount := entry_of(table.state.content, "pools", unit.archetype).gain_per_hit):
        gain(table, unit, amount)
    if not hit and unit.archetype == "ace_pilot" and unit.pool and unit.overlay != LIMITER_RELEASE:
        unit.pool = 0
        table.say("Momentum 0", "bad")


def _guns_are_loud(table: CampaignTable, unit: Unit) -> None:
    """TB-22."""
    if not passes(table, unit, "stealth"):
        table.state.alert += 1
        table.say(f"Alert Level {table.state.alert}", "bad", sound="tick")


def _can_chain(game: Campaign, unit: Unit) -> bool:
    ready = game.acting(unit) and not (game.turn.chained or helpless(unit))
    return ready and unit.overlay == LIMITER_RELEASE


def _chain_strike(table: CampaignTable, unit: Unit) -> None:
    """TB-39."""
    game = table.state
    risk = Option("chain", "Chain-Strike", "Hemorrhage save", odds(game, unit, "hemorrhage"))
    text = f"A kill. Does {unit.name} take back the Action and Bonus Action?"
    able = {"chain": lambda: _can_chain(game, unit)}
    among = Option("pass", "Ease off"), risk
    if table.choose("chain", text, among, of=unit, only_while=able) == "chain":
        game.turn.action = game.turn.bonus_action = game.turn.chained = True
        table.tell(f"{unit.name} Chain-Strikes")
        hemorrhage(table, unit)
