"""The squad in words and cards (MB-32). A player's board is drawn from a state with no secrets."""

from collections.abc import Iterator

from blackbox.engine.table.actions import Viewer
from blackbox.engine.table.view import Board, Card, Download, Group, Meter, Page
from blackbox.games.mecha_borg import clock, flavour, missions, reference, rounds, squad_file
from blackbox.games.mecha_borg.conditions import can_act, describe, ineffective, signed, strain
from blackbox.games.mecha_borg.points import SWITCHES, Listing
from blackbox.games.mecha_borg.state import Enemy, Pilot, Squad, Unit
from blackbox.games.mecha_borg.tables import (
    ARCHETYPES,
    ARMOUR,
    COMPLICATIONS,
    CREDIT,
    GEAR,
    MISSIONS,
    TEMPLATES,
    WEAPONS,
    ZONES,
)

FATES = {"active": "in the field", "extracted": "extracted", "bailed": "bailed out", "dead": "dead"}


def board(s: Squad, viewer: Viewer) -> Board:
    heading = ["Mecha Borg", f"Operation {s.briefing.operation}" if s.briefing else "Hangar"]
    heading += [f"Round {s.round}"] if s.round else []
    before = s.phase in ("hangar", "briefing")
    squad = [Download("Save the squad", "squad.json", squad_file.write(s))] if before else []
    return Board(
        phase="lobby" if before else "running" if s.phase == "mission" else "ended",
        heading=tuple(heading),
        cue=_cue(s, viewer),
        track=None if before else clock.track(s),
        meters=() if before else tuple(_meters(s, viewer)),
        groups=tuple(_groups(s, viewer)),
        notice=_notice(s, viewer),
        pages=tuple(_pages(s, viewer)),
        downloads=tuple(squad if s.pilots and viewer.playing else ()),
    )


def _cue(s: Squad, viewer: Viewer) -> str:
    mine = [pilot for pilot in s.pilots.values() if pilot.seat == viewer.seat]
    match s.phase:
        case "hangar" if viewer.gm and s.secret.plan.kind:
            return f"Planned: {missions.describe_plan(s.secret.plan)}."
        case "hangar" if viewer.gm:
            return "Gather the squad, agree on Lines and Veils, then choose a mission."
        case "hangar" | "briefing" if viewer.playing and not viewer.gm and not mine:
            return "Make your pilot."
        case "hangar":
            return "The GM is preparing a mission."
        case "briefing":
            return (
                "Read the briefing aloud, then launch." if viewer.gm else "Listen to the briefing."
            )
        case "debrief" if s.mission.won is None:
            return "Confirm the result." if viewer.gm else "The GM is judging the result."
        case "debrief":
            return "Check in with each other before you go on."
    ready = ", ".join(unit.name for unit in s.units if can_act(s, unit))
    if not s.combat:
        return "Out of combat. Set the scene." if viewer.gm else "Out of combat."
    if ready:
        return f"The {s.turn}' turn: {ready}."
    if s.turn == s.first:
        return "Pilots in Extract may leave now."
    return f"Round {s.round} is played out." + ("" if viewer.gm else " The GM starts the next.")


def _meters(s: Squad, viewer: Viewer) -> Iterator[Meter]:
    mission = s.mission
    yield clock.cohesion_meter(s)
    match mission.kind:
        case "hold" if not mission.done:
            yield Meter("Hold the line", f"{mission.held} of {mission.hold} rounds")
        case _ if mission.done:
            yield Meter("Objective", "done: get out", tone="good")
        case "recon":
            yield Meter("Recon", "scan the Objective")
        case "reactor":
            yield Meter("Reactor", "mine the Objective")
        case "escort" if s.cargo and s.cargo.status == "extracted":
            yield Meter("Escort", "done: get out", tone="good")
        case "escort" if s.cargo and not s.cargo.active:
            yield Meter("Escort", "the cargo is lost", tone="bad")
        case "escort":
            yield Meter("Escort", "tow it to Extract")
        case "black_box":
            places = {id: f"with {pilot.name}" for id, pilot in s.pilots.items()}
            places |= {zone: f"in the {name}" for zone, name in ZONES.items()}
            yield Meter("Black box", places.get(mission.box, "safely out"))
        case _:
            yield Meter("Interdiction", "none may extract")
    for countdown in s.countdowns:
        if not countdown.pilot:
            yield Meter("Fuse", f"ends round {countdown.due}", tone="bad")
    if s.complication:
        label = "Complication" if mission.complication else "Hidden"
        yield Meter(label, COMPLICATIONS[s.complication].lower(), tone="bad")
    if any(s.secret.plan.reserve.values()):
        yield Meter("Reserve", missions.describe_reserve(s.secret.plan))
    if s.secret.plan.pings:
        yield Meter("Next round", f"Grunts +{len(s.secret.plan.pings)}")
    if viewer.care > s.care_spent:
        yield Meter("Safety", "+1 on the next roll", tone="good")


def _groups(s: Squad, viewer: Viewer) -> Iterator[Group]:
    if s.phase != "mission":
        yield Group("The squad", tuple(_card(s, viewer, pilot) for pilot in s.pilots.values()))
        return
    for zone, name in ZONES.items():
        cards = tuple(_card(s, viewer, unit) for unit in s.everyone if unit.zone == zone)
        yield Group(f"{name}: impassable" if zone in s.mission.blocked else name, cards)


def _card(s: Squad, viewer: Viewer, unit: Unit) -> Card:
    foe = isinstance(unit, Enemy)
    seen = unit.active and (viewer.gm or not foe)
    return Card(
        unit.id,
        unit.name,
        "foe" if foe else "ally" if isinstance(unit, Pilot) else "neutral",
        "out" if not unit.active else "ready" if can_act(s, unit) else "idle",
        mine=unit.seat == viewer.seat if isinstance(unit, Pilot) and unit.seat else viewer.gm,
        meters=(Meter("HP", value=unit.vitals.hp, limit=unit.vitals.max_hp),) if seen else (),
        tags=tuple(_tags(s, viewer, unit)),
        sheet=tuple(sheet(s, viewer, unit)),
    )


def _tags(s: Squad, viewer: Viewer, unit: Unit) -> Iterator[str]:
    """The most pressing first, as a card may have no room for all."""
    if not unit.active:
        wreck = unit.status == "dead" and not isinstance(unit, Pilot)
        yield "destroyed" if wreck else FATES[unit.status]
        return
    yield from (rounds.describe_countdown(s, c) for c in s.countdowns if c.pilot == unit.id)
    if isinstance(unit, Pilot):
        if s.phase != "mission":
            yield ARCHETYPES[unit.archetype].name
            yield viewer.names.get(unit.seat, "the GM")
            return
        if ineffective(unit):
            yield "Combat Ineffective"
        elif unit.crisis:
            yield unit.crisis.title()
        if unit.stress:
            penalised = strain(unit) >= 0 and unit.crisis != "break" and not ineffective(unit)
            penalty = f" (-{min(strain(unit) + 1, 2)})" if penalised else ""
            yield f"stress {unit.stress}{penalty}"
    yield from (describe(s, condition) for condition in unit.conditions)
    if s.mission.box == unit.id:
        yield "black box"
    if isinstance(unit, Enemy) or unit.armour != unit.fitted:
        yield ARMOUR[unit.armour].name


@Listing
def sheet(s: Squad, viewer: Viewer, unit: Unit) -> Iterator[str]:
    if viewer.gm or not isinstance(unit, Enemy):
        yield "  ".join(f"{stat} {signed(n)}" for stat, n in unit.vitals.stats.items())
    kit = [f"{WEAPONS[weapon].name} d{WEAPONS[weapon].die}" for weapon in unit.weapons]
    kit += [GEAR[gear] for gear in unit.gear]
    yield ", ".join([ARMOUR[unit.armour].name, *kit]).capitalize()
    if isinstance(unit, Enemy) and viewer.gm:
        yield TEMPLATES[unit.template].tactics
    if isinstance(unit, Pilot):
        kind = ARCHETYPES[unit.archetype]
        yield f"{kind.name} ({kind.mecha}), played by {viewer.names.get(unit.seat, 'the GM')}"
        yield from filter(
            None, (unit.hull and f"On the hull: {unit.hull}", unit.fault, unit.history)
        )


def _notice(s: Squad, viewer: Viewer) -> Page | None:
    if s.phase == "hangar":
        return Page("Under Falling Skies", (*flavour.INTRODUCTION, CREDIT))
    if s.phase == "briefing" and s.briefing:
        aside = "FOR THE GM ONLY, NOT TO BE READ OUT. Command is never right about the numbers."
        pace = [f"{aside} {flavour.PACE}"] if viewer.gm else []
        return Page("Briefing", (*missions.read_out(s.briefing), *pace))
    if s.phase == "debrief":
        verdict = {None: "Mission over", True: "Mission won", False: "Mission lost"}[s.mission.won]
        fates = (
            f"{pilot.name}: {FATES[pilot.status]}."
            + (f" “{pilot.last_words}”" if pilot.last_words else "")
            for pilot in s.pilots.values()
        )
        ending = f"{s.mission.ending}, with the clock at {s.clock}."
        if s.mission.won is None:
            ending += f" To win, {MISSIONS[s.mission.kind].to_win}."
        return Page(verdict, (ending, *fates))
    return None


def _pages(s: Squad, viewer: Viewer) -> Iterator[Page]:
    if s.mission.kind and s.briefing:
        orders = reference.orders(MISSIONS[s.mission.kind])
        yield Page("The mission", (orders, *missions.read_out(s.briefing)))
    if viewer.gm:
        timeline = flavour.TIMELINE if s.secret.plan.timeline else ()
        yield Page("The clock's pace", (flavour.PACE, *timeline))
        yield from reference.FOR_THE_GM
    yield Page("The rules in brief", flavour.IN_BRIEF)
    yield reference.KIT
    if s.fallen:
        yield Page("The fallen", (", ".join(s.fallen),))
    switches = ", ".join(SWITCHES[key][0] for key in s.switches) or "none"
    yield Page("About the game", (*flavour.INTRODUCTION, f"Optional rules: {switches}.", CREDIT))
