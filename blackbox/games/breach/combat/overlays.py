"""The Desperation Gate (TB-31), and the actions of a Command Datalink (TB-43, TB-44)."""

from collections.abc import Iterator, Sequence
from functools import partial

from blackbox.engine.table.actions import Action, Rule, action, cards
from blackbox.engine.table.fields import Field, Option, pick, picks
from blackbox.engine.table.view import Place
from blackbox.games.breach.combat import attacks
from blackbox.games.breach.combat.aim import Attack, objection, summary
from blackbox.games.breach.map.facts import battlefield
from blackbox.games.breach.shelves.entries import NONE
from blackbox.games.breach.state import Campaign, CampaignTable, ConditionKind, Unit
from blackbox.games.breach.tables import (
    ARCHETYPES,
    DATALINK,
    LIMITER_RELEASE,
    OVERLAYS_IN_BRIEF,
    PARTS,
)
from blackbox.games.breach.units.conditions import inflict
from blackbox.games.breach.units.costs import lacks, short, use
from blackbox.games.breach.units.derived import arms, max_hp
from blackbox.games.breach.units.rolls import passes
from blackbox.games.breach.units.strain import end_overlay

MOMENTUM_BURN = 3
GHOSTING_RANGE = 20


def gate_open(game: Campaign, unit: Unit) -> bool:
    ally_wrecked = any(id != unit.id and not game.units[id].foe for id in game.wrecks)
    return ally_wrecked or unit.numbers.suit.hp * 2 <= max_hp(game, unit, in_suit=True)


def activate(table: CampaignTable, unit: Unit, links: Sequence[str] = ()) -> None:
    unit.overlay = ARCHETYPES[unit.archetype].overlay
    table.tell(f"{unit.name} breaks the seal: {unit.overlay}", "note", sound="warning")
    table.say(OVERLAYS_IN_BRIEF[unit.overlay])
    if unit.overlay == LIMITER_RELEASE:
        unit.pool -= MOMENTUM_BURN
        table.say(f"Momentum Burn: {unit.pool} left")
    if unit.overlay == DATALINK:
        unit.links = [unit.id, *links]
        table.say(f"Linked: {', '.join(table.state.units[id].name for id in unit.links)}")


def paint(table: CampaignTable, unit: Unit, target: str) -> None:
    game, mark = table.state, table.state.units[target]
    use(game, unit, "bonus_action")
    table.tell(f"{unit.name} paints {mark.name} for Synchronized Fire")
    if attacks.jammed(table, unit, "painting"):
        return
    spotted = False
    if mark.cover == "heavy":
        among = Option("yes", "One of us sees it"), Option("no", "Nobody sees it")
        text = f"{mark.name} is behind Heavy cover. Does a linked unit see it?"
        spotted = table.choose("spotted", text, among, of=unit) == "yes"
    for ally in game.allies(unit):
        if ally.id in unit.links:
            _join_in(table, ally, mark, spotted)


def _join_in(table: CampaignTable, ally: Unit, mark: Unit, spotted: bool) -> None:
    game = table.state
    shot = partial(Attack, ally, targets=[mark], spotted=spotted, reacting=True)
    shots = {key: shot(key) for key in arms(game, ally)}

    def legal(key: str) -> bool:
        return not objection(game, shots[key])

    among = [Option(e.key, e.weapon_name(game), summary(game, e)) for e in shots.values()]
    among.append(Option(NONE, "Hold fire"))
    if_in_range = "" if game.grid else ", if it is in range"
    text = f"{ally.name}: spend the Reaction to fire at {mark.name}{if_in_range}?"
    able = {key: partial(legal, key) for key in shots}
    answer = table.choose("synchronized_fire", text, among, of=ally, only_while=able)
    if answer != NONE:
        attacks.fill_blanks(table, shots[answer])
        if why := objection(game, shots[answer]):
            table.say(f"{why}, so {ally.name} holds fire", "note")
        else:
            use(game, ally, "reaction")
            attacks.resolve(table, shots[answer])


def ghost(table: CampaignTable, unit: Unit, targets: list[str]) -> None:
    use(table.state, unit, "action")
    table.tell(f"{unit.name} uses Sensor Ghosting")
    if not attacks.jammed(table, unit, "ghosting"):
        for target in table.state.fighters:
            if target.id in targets and not passes(table, target, "ghosting"):
                inflict(table, target, ConditionKind.JAMMED)


def suits(units: list[Unit]) -> list[Option]:
    return cards(unit for unit in units if unit.in_suit)


def overlay_actions(game: Campaign, unit: Unit, gm: bool) -> Iterator[Action]:
    """What a player character in a suit may do with overlays, on their own turn."""
    offer, name = partial(action, of=unit), ARCHETYPES[unit.archetype].overlay
    if not unit.overlay:
        barred = short(unit, MOMENTUM_BURN) if name == LIMITER_RELEASE else ""
        if not (opened := gate_open(game, unit)):
            barred = "The Desperation Gate opens at half HP, or when an allied suit is wrecked"
        allies = suits(game.allies(unit)) if name == DATALINK else []
        links = [picks("links", "Link", allies, [each.id for each in allies])] if allies else []
        place: Place = "bar" if opened else "menu"
        note = "ends in 2 malfunctions"
        yield offer("overlay", name, activate, *links, place=place, note=note, barred=barred)
        return
    yield offer("overlay_off", f"Switch off {name}", end_overlay, place="menu")
    if name != DATALINK or not (foes := game.opponents(unit)):
        return
    mark, field = pick("target", "Paint whom", cards(foes)), battlefield(game)
    yield _spending(game, unit, "bonus_action", "paint", "Synchronized Fire", paint, mark)
    in_range = (each for each in foes if not field or field.distance(unit, each) <= GHOSTING_RANGE)
    near = [each.id for each in in_range if each.in_suit]
    whom = picks("targets", f"Within {GHOSTING_RANGE} squares", suits(foes), near)
    run, fields = partial(ghost, targets=near), [whom] if gm or not field else []
    yield _spending(game, unit, "action", "ghost", "Sensor Ghosting", run, *fields)


def _spending(
    game: Campaign, unit: Unit, part: str, id: str, label: str, run: Rule, *fields: Field
) -> Action:
    """An offer that takes that part of a turn. It leaves the bar once the part is spent."""
    barred = lacks(game, unit, part)
    place: Place = "menu" if barred else "bar"
    return action(id, label, run, *fields, of=unit, place=place, note=PARTS[part], barred=barred)
