"""TB-14: an attack, step by step. `aim` is step 1, and `hits` is steps 4 to 7."""

from blackbox.engine.table.fields import Option, options
from blackbox.games.breach import hits
from blackbox.games.breach.aim import Attack, aimable, objection
from blackbox.games.breach.costs import call_off, gain, pay, refuse, use
from blackbox.games.breach.derived import helpless
from blackbox.games.breach.entries import entry_of, need, need_term
from blackbox.games.breach.harm import hemorrhage
from blackbox.games.breach.heat import gain_heat
from blackbox.games.breach.rolls import Outcome, d20, odds, passes, tone
from blackbox.games.breach.state import Campaign, ConditionKind, T, Unit
from blackbox.games.breach.strain import overclock
from blackbox.games.breach.tables import LIMITER_RELEASE


def declare(t: T, attack: Attack) -> None:
    """An attack on the unit's own turn."""
    s, unit = t.state, attack.unit
    if why := objection(s, attack):
        refuse(why)
    fill_blanks(t, attack)
    part = ""
    if attack.called and (parts := aimable(s, attack.targets[0])):
        part = t.choose("part", "Aim at what?", options(parts), unit.seat, unit=unit.id)
    call_off(t, objection(s, attack))
    if attack.critical:
        call_off(t, pay(t, unit, "guaranteed_critical"))
    if s.turn.extra_attacks:
        s.turn.extra_attacks -= 1
    else:
        use(s, unit, "action")
    resolve(t, attack, part)


def fill_blanks(t: T, attack: Attack) -> None:
    if attack.funnels:
        need_term(t, "funnel_cost")
        if attack.distance:
            need_term(t, "funnel_range")
        return
    need(t, "weapons", attack.key, "damage")
    if attack.distance:
        need(t, "weapons", attack.key, "range")
    if attack.unit.in_suit:
        need(t, "weapons", attack.key, "heat")


def resolve(t: T, attack: Attack, part: str = "") -> None:
    s, unit = t.state, attack.unit
    weapon, on_foot = attack.weapon(s), not unit.in_suit
    names = ", ".join(target.name for target in attack.targets)
    t.tell(f"{unit.name} attacks {names} with {attack.weapon_name(s)}")
    if attack.overclock:
        overclock(t, unit)
    struck, critical = ([], False) if jammed(t, unit, "attack") else roll_to_hit(t, attack)
    _momentum(t, unit, hit=bool(struck))
    felled = hits.land(t, attack, struck, critical, part)
    if not on_foot:
        gain_heat(t, unit, weapon.heat or 0)
    elif unit.archetype and unit.active and not weapon.silent and weapon.scale == "human":
        _guns_are_loud(t, unit)
    if any(each.foe != unit.foe for each in felled):
        _chain_strike(t, unit)


def jammed(t: T, unit: Unit, what: str) -> bool:
    """TB-19: the GM judges what being Jammed does."""
    if not unit.has(ConditionKind.JAMMED):
        return False
    among = Option("works", "It goes ahead"), Option("fails", "It fails")
    text = f"{unit.name} is Jammed. Does the {what} work?"
    if fails := t.choose("jammed", text, among, default="works", unit=unit.id) == "fails":
        t.say(f"Jammed: the {what} fails", tone(unit, False))
    return fails


def roll_to_hit(t: T, attack: Attack) -> tuple[list[Unit], bool]:
    """Who is hit, and whether critically. TB-15: one die serves for every target."""
    s, unit = t.state, attack.unit
    if attack.critical:
        t.say(f"A guaranteed critical. {unit.pool_name} {unit.pool}", "good", sound="roll")
        return attack.targets, True

    def judge(die: int) -> Outcome:
        struck = [target for target in attack.targets if attack.hits(s, target, die)]
        mist = attack.weapon(s).scale == "suit" and any(not each.in_suit for each in struck)
        words = "a critical hit" if die == 20 else "a hit" if struck else "a miss"
        return Outcome(words, bool(struck) == unit.foe, unit.foe and (die == 20 or mist))

    die = d20(t, unit, "Resonance Check" if attack.funnels else "attack", judge)
    for target in attack.targets:
        _report(t, attack, target, die)
    return [target for target in attack.targets if attack.hits(s, target, die)], die == 20


def _report(t: T, attack: Attack, target: Unit, die: int) -> None:
    s, unit = t.state, attack.unit
    hit = attack.hits(s, target, die)
    verdict = "critical hit" if die == 20 else "hit" if hit else "miss"
    if len(attack.targets) > 1:
        verdict += f" on {target.name}"
    total = attack.bonus(s).sum(die)
    cover = " in Light cover" if attack.cover(s, target) else ""
    whole = f"{total} vs {attack.against(s, target)}{cover}: {verdict}"
    told = whole if target.shown else f"{total}: {verdict}"
    told = told if unit.shown else verdict[0].upper() + verdict[1:]
    t.say(told, tone(unit, hit), secret="" if told == whole else whole, sound="roll")


def _momentum(t: T, unit: Unit, hit: bool) -> None:
    """TB-8 and TB-38, and whatever the GM's content gives any pool for a hit."""
    if not unit.archetype:
        return
    if hit and (amount := entry_of(t.state.content, "pools", unit.archetype).gain_per_hit):
        gain(t, unit, amount)
    if not hit and unit.archetype == "ace_pilot" and unit.pool and unit.overlay != LIMITER_RELEASE:
        unit.pool = 0
        t.say("Momentum 0", "bad")


def _guns_are_loud(t: T, unit: Unit) -> None:
    """TB-22."""
    if not passes(t, unit, "stealth"):
        t.state.alert += 1
        t.say(f"Alert Level {t.state.alert}", "bad", sound="tick")


def _can_chain(s: Campaign, unit: Unit) -> bool:
    ready = s.acting(unit) and not (s.turn.chained or helpless(unit))
    return ready and unit.overlay == LIMITER_RELEASE


def _chain_strike(t: T, unit: Unit) -> None:
    """TB-39."""
    s = t.state
    risk = Option("chain", "Chain-Strike", "Hemorrhage save", odds(s, unit, "hemorrhage"))
    text = f"A kill. Does {unit.name} take back the Action and Bonus Action?"
    able = {"chain": lambda: _can_chain(s, unit)}
    among = Option("pass", "Ease off"), risk
    if t.choose("chain", text, among, unit.seat, unit=unit.id, only_while=able) == "chain":
        s.turn.action = s.turn.bonus_action = s.turn.chained = True
        t.tell(f"{unit.name} Chain-Strikes")
        hemorrhage(t, unit)
