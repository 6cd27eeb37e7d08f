"""Every value that can be set by hand."""

from collections.abc import Iterator
from functools import partial

from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.actions import Action, Setting, Viewer, attribute, editor
from blackbox.engine.table.fields import Option, bad_value, flag, number, options, pick, picks, text
from blackbox.games.mecha_borg import clock
from blackbox.games.mecha_borg.content import count_field
from blackbox.games.mecha_borg.mission.rounds import COUNTDOWNS
from blackbox.games.mecha_borg.points import ListPoint
from blackbox.games.mecha_borg.squad.hangar import free_callsign
from blackbox.games.mecha_borg.squad.squad_file import (
    HIGHEST_STAT,
    LONGEST_LINE,
    LOWEST_STAT,
    MOST_HP,
)
from blackbox.games.mecha_borg.state import (
    Condition,
    Countdown,
    Enemy,
    Pilot,
    Squad,
    SquadTable,
    Status,
    Unit,
)
from blackbox.games.mecha_borg.tables import ARMOUR, COMPLICATIONS, GEAR, LIMBS, STATS, ZONES
from blackbox.games.mecha_borg.units.conditions import TRAITS, Trait, describe
from blackbox.games.mecha_borg.units.losses import leave, set_hp
from blackbox.games.mecha_borg.units.pressure import correct_clock

_ZONES = options(ZONES)
_TIERS = [Option(str(tier), armour.name.capitalize()) for tier, armour in enumerate(ARMOUR)]
_GEAR = [Option(key, name.capitalize()) for key, name in GEAR.items()]
_STATUS = {"active": "Active", "extracted": "Extracted", "bailed": "Bailed out", "dead": "Dead"}
_SIDES = {"pilots": "The pilots", "enemies": "The enemies"}
_REROLLS = {"failures": "When it matters", "always": "After every roll", "never": "Never"}


def editors(game: Squad, viewer: Viewer) -> Iterator[Action]:
    for pilot in game.pilots.values():
        offer = partial(editor, subject=pilot.name, unit=pilot.id)
        if viewer.runs(pilot.seat):
            yield offer("describe", "Name and habits", settings=_own(game, pilot))
        if pilot.seat == viewer.seat and pilot.active:
            yield offer("mark", "HP and Stress", settings=_marking(game, pilot))
    if not viewer.gm:
        return
    for unit in game.everyone:
        settings, then = unit_settings(game, viewer, unit), partial(_reconcile, unit, unit.status)
        label, hidden = f"Edit {unit.name}", isinstance(unit, Enemy)
        yield editor("edit", label, unit.name, settings, unit=unit.id, secret=hidden, then=then)
    for enemy in game.enemies.values():
        name = Setting(text("name", "Name", enemy.name, LONGEST_NAME), partial(_rename, enemy))
        yield editor("name", "Name it", enemy.name, [name], unit=enemy.id)
    if game.phase == "mission":
        label = "Edit the clock and mission"
        yield editor("edit", label, "The GM", _mission(game), then=_after_edit)
    notes = attribute(game.secret, text("notes", "Notes", longest=2000), secret=True)
    yield editor("notes", "Private notes", "The GM", [notes])
    switches = [
        Setting(flag(key, label, key in game.switches, gist), partial(_switch, game, key))
        for key, (label, gist) in game.house_rules.switches.items()
    ]
    yield editor("switches", "Optional rules", "The rules", switches, anytime=False)


def _filled(label: str, name: str) -> str:
    if not name:
        raise bad_value(label, "give some text")
    return name


def _rename(enemy: Enemy, name: str) -> None:
    enemy.name = _filled("Name", name)


def _switch(game: Squad, key: str, on: bool) -> None:
    every = game.house_rules.switches
    game.switches = [each for each in every if (on if each == key else each in game.switches)]


def _own(game: Squad, pilot: Pilot) -> Iterator[Setting]:
    def rename(callsign: str) -> None:
        same = callsign.casefold() == pilot.name.casefold()
        pilot.name = callsign if same else free_callsign(game, _filled("Callsign", callsign))

    def add_note(line: str) -> None:
        pilot.notes = f"{pilot.notes}\n{line}".lstrip()

    yield Setting(text("name", "Callsign", pilot.name, LONGEST_NAME), rename)
    yield attribute(pilot, text("fault", "The machine's fault", pilot.fault, LONGEST_LINE))
    yield attribute(pilot, text("hull", "The name on its hull", pilot.hull, LONGEST_LINE))
    yield Setting(text("notes", "A line for its notes", longest=600), add_note)
    yield attribute(pilot, pick("rerolls", "Offer rerolls", options(_REROLLS), pilot.rerolls))


def _marking(game: Squad, pilot: Pilot) -> Iterator[Setting]:
    """What a player would pencil on their own sheet. The log shows it to everybody."""
    vitals = pilot.vitals
    yield Setting(number("hp", "HP", vitals.hp, 0, vitals.max_hp), partial(set_hp, game, pilot))
    if game.phase == "mission":
        yield attribute(pilot, number("stress", "Stress", pilot.stress, 0, 20))


@ListPoint
def unit_settings(game: Squad, viewer: Viewer, unit: Unit) -> Iterator[Setting]:
    vitals, in_field = unit.vitals, game.phase == "mission"

    def put_hp(hp: int) -> None:
        vitals.max_hp = max(vitals.max_hp, hp)
        set_hp(game, unit, hp)

    def put_tier(name: str, tier: str) -> None:
        setattr(unit, name, int(tier))
        if name == "fitted":
            unit.armour = unit.fitted
        if isinstance(unit, Pilot):
            lost = max(unit.fitted - unit.armour, 0)
            away = game.phase in ("mission", "debrief")
            unit.breaches = min(unit.breaches, lost) if away else lost

    yield Setting(number("hp", "HP", vitals.hp, 0, MOST_HP), put_hp)
    yield attribute(vitals, number("max_hp", "Max HP", vitals.max_hp, 1, MOST_HP))
    if isinstance(unit, Pilot) and in_field:
        yield attribute(unit, number("stress", "Stress", unit.stress, 0, 20))
    for stat in STATS:
        field = number(stat, stat, vitals.stats[stat], LOWEST_STAT, HIGHEST_STAT)
        yield Setting(field, partial(vitals.stats.__setitem__, stat))
    if isinstance(unit, Pilot):
        yield from _countdowns(game, unit.id)
    if in_field:
        yield attribute(unit, flag("acted", "Has acted", unit.acted))
        yield attribute(unit, pick("zone", "Zone", _ZONES, unit.zone))
        conditions = _conditions(game, unit)
        yield from [conditions] if conditions.field.options else ()
    if game.phase in ("mission", "debrief"):
        yield attribute(unit, pick("status", "Status", options(_STATUS), unit.status))
    for name, label in (("fitted", "Armour fitted"), ("armour", "Armour left")):
        yield Setting(pick(name, label, _TIERS, str(getattr(unit, name))), partial(put_tier, name))
    held = [weapon for weapon in unit.weapons if weapon not in LIMBS]
    known = unit.own_weapons | game.content.all_weapons
    arms = [Option(key, weapon.label) for key, weapon in known.items() if key not in LIMBS]
    yield Setting(picks("weapons", "Weapons", arms, held), partial(game.arm, unit))
    yield attribute(unit, picks("gear", "Gear", _GEAR, unit.gear))
    if isinstance(unit, Pilot):
        seats = [Option("", "The GM"), *options(viewer.names)]
        yield attribute(unit, pick("seat", "Played by", seats, unit.seat))


def _applies_to(trait: Trait, unit: Unit) -> bool:
    """Only what would have an effect: an enemy can be held back, but its rolls are plain."""
    hampers = isinstance(unit, Enemy) and (trait.rooted or trait.skips)
    return trait.by_hand and (isinstance(unit, Pilot) or hampers)


def _conditions(game: Squad, unit: Unit) -> Setting:
    held = {f"{each.kind}.{each.weapon}".rstrip("."): each for each in unit.conditions}
    spare = (kind for kind, trait in TRAITS.items() if _applies_to(trait, unit))
    every = held | {kind.value: Condition(kind) for kind in spare if kind not in held}

    def put(keys: list[str]) -> None:
        unit.conditions = [every[key] for key in keys]

    among = [Option(key, describe(game, unit, condition)) for key, condition in every.items()]
    return Setting(picks("conditions", "Conditions", among, held), put)


def _countdowns(game: Squad, pilot: str) -> Iterator[Setting]:
    def put(countdown: Countdown, due: int) -> None:
        countdown.due = due
        if not due:
            game.countdowns = [each for each in game.countdowns if each is not countdown]

    for each in game.countdowns:
        if each.pilot == pilot:
            label = f"{COUNTDOWNS[each.kind].label.capitalize()}: its last round (0 stops it)"
            field = number(f"due_{each.kind}{each.weapon}", label, each.due, 0, 999)
            yield Setting(field, partial(put, each))


def _reconcile(unit: Unit, was: Status, table: SquadTable) -> None:
    set_hp(table.state, unit, unit.vitals.hp)
    if isinstance(unit, Pilot) and unit.status not in (was, "active"):
        leave(table, unit, unit.status)


def _mission(game: Squad) -> Iterator[Setting]:
    mission, plan = game.mission, game.secret.plan

    def put_complication(key: str) -> None:
        plan.complication, mission.complication = key, ""

    yield from clock.settings(game, last_round=999)
    if game.combat:
        yield attribute(game, pick("first", "Initiative", options(_SIDES), game.first))
        yield attribute(game, pick("turn", "Whose turn", options(_SIDES), game.turn))
    if mission.kind == "hold":
        yield attribute(mission, number("hold", "Rounds to hold", mission.hold, 1, 20))
        yield attribute(mission, number("held", "Rounds held", mission.held, 0, 20))
    if mission.kind == "reactor":
        yield attribute(plan, number("fuse", "Fuse", plan.fuse, 1, 20), secret=True)
    yield from _countdowns(game, "")
    for key, kind in game.content.all_enemies.items():
        label = f"{kind.name}: in reserve"
        field = number(count_field(key), label, plan.reserve.get(key, 0), 0, 12)
        yield Setting(field, partial(plan.reserve.__setitem__, key), secret=True)
    if mission.kind in ("recon", "reactor"):
        yield attribute(mission, flag("done", "Objective done", mission.done))
    if mission.box:
        holders = [Option(pilot.id, pilot.name) for pilot in game.pilots.values()]
        places = [*_ZONES, *holders, Option("out", "Safely out")]
        yield attribute(mission, pick("box", "The black box", places, mission.box))
    yield attribute(mission, picks("blocked", "Impassable zones", _ZONES, mission.blocked))
    among = [Option("", "None"), *options(COMPLICATIONS)]
    field = pick("complication", "Complication", among, game.complication)
    yield Setting(field, put_complication, secret=True)


def _after_edit(table: SquadTable) -> None:
    mission = table.state.mission
    if mission.kind == "hold":
        mission.done = mission.held >= mission.hold
    correct_clock(table)
