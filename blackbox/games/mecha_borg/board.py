"""The squad in words and cards (MB-32). A player's board is drawn from a state with no secrets."""

from collections.abc import Iterator

from blackbox.engine.table.actions import Viewer
from blackbox.engine.table.campaign.history import history_pages
from blackbox.engine.table.view import Board, Fact, Group, Page, Scene
from blackbox.games.mecha_borg import clock, flavour, reference, terms
from blackbox.games.mecha_borg.faces import card
from blackbox.games.mecha_borg.mission import missions, rounds
from blackbox.games.mecha_borg.squad import squad_file
from blackbox.games.mecha_borg.state import Squad
from blackbox.games.mecha_borg.tables import COMPLICATIONS, CREDIT, ZONES, Zone
from blackbox.games.mecha_borg.units.conditions import can_act

FATES = {"active": "in the field", "extracted": "extracted", "bailed": "bailed out", "dead": "dead"}

VERDICTS = {None: "Mission over", True: "Mission won", False: "Mission lost"}
MOST_NAMED = 6
"""How many units the cue names at most."""


def board(game: Squad, viewer: Viewer) -> Board:
    heading = ["Mecha Borg", f"Operation {game.briefing.operation}" if game.briefing else "Hangar"]
    heading += [f"Round {game.round}"] if game.round else []
    before = game.phase in ("hangar", "briefing")
    saves = before and game.pilots and viewer.playing
    return Board(
        phase="lobby" if before else "running" if game.phase == "mission" else "ended",
        heading=tuple(heading),
        cue=_cue(game, viewer),
        track=None if before else clock.track(game),
        meters=() if before else tuple(_meters(game, viewer)),
        groups=tuple(_groups(game, viewer)),
        notice=_notice(game, viewer),
        pages=(*_pages(game, viewer), *history_pages(missions.history(game))),
        downloads=(squad_file.download(game, viewer),) if saves else (),
    )


def _cue(game: Squad, viewer: Viewer) -> str:
    mine = [pilot for pilot in game.pilots.values() if pilot.seat == viewer.seat]
    match game.phase:
        case "hangar" if viewer.gm and game.secret.plan.kind:
            return f"Planned: {missions.describe_plan(game)}."
        case "hangar" if viewer.gm:
            return "Gather the squad, agree on Lines and Veils, then choose a mission."
        case "hangar" | "briefing" if viewer.playing and not viewer.gm and not mine:
            return "Make your pilot."
        case "hangar":
            return "The GM is preparing a mission."
        case "briefing" if viewer.gm:
            return "Read the briefing aloud, then launch."
        case "briefing":
            return "Listen to the briefing."
        case "debrief" if game.mission.won is None:
            return "Confirm the result." if viewer.gm else "The GM is judging the result."
        case "debrief":
            return "Check in with each other before you go on."
    if viewer.playing and not viewer.gm and not mine:
        return "The mission began without you, so you have no pilot. The GM can bring one in."
    ready = [unit.name for unit in game.units if can_act(game, unit)]
    if not game.combat:
        return "Out of combat. Set the scene." if viewer.gm else "Out of combat."
    if game.enemies and rounds.fight_is_over(game):
        return f"No enemy is left. {'End' if viewer.gm else 'The GM ends'} the combat."
    if len(ready) > MOST_NAMED:
        return f"The {game.turn}' turn: {len(ready)} have yet to act."
    if ready:
        return f"The {game.turn}' turn: {', '.join(ready)}."
    if game.turn == game.first:
        return "Pilots in Extract may leave now."
    return f"Round {game.round} is played out." + ("" if viewer.gm else " The GM starts the next.")


def _meters(game: Squad, viewer: Viewer) -> Iterator[Fact]:
    mission = game.mission
    yield clock.cohesion_meter(game)
    match mission.kind:
        case "hold" if not mission.done:
            yield Fact("Hold the line", f"{mission.held} of {mission.hold} rounds")
        case _ if mission.done:
            yield Fact("Objective", "done: get out", tone="good")
        case "recon" | "reactor" if mission.own and mission.own.task:
            yield Fact("Objective", mission.own.task.label)
        case "recon":
            yield Fact("Recon", "scan the Objective")
        case "reactor":
            yield Fact("Reactor", "mine the Objective")
        case "escort" if game.cargo and game.cargo.status == "extracted":
            yield Fact("Escort", "done: get out", tone="good")
        case "escort" if game.cargo and not game.cargo.active:
            yield Fact("Escort", "the cargo is lost", tone="bad")
        case "escort":
            yield Fact("Escort", "tow it to Extract")
        case "black_box":
            places = {id: f"with {pilot.name}" for id, pilot in game.pilots.items()}
            places |= {zone: f"in the {name}" for zone, name in ZONES.items()}
            yield Fact("Black box", places.get(mission.box, "safely out"))
        case _:
            yield Fact("Interdiction", "none may extract")
    for countdown in game.countdowns:
        if not countdown.pilot:
            yield Fact("Fuse", f"ends round {countdown.due}", tone="bad")
    if game.complication:
        label = "Complication" if mission.complication else "Hidden"
        yield Fact(label, COMPLICATIONS[game.complication].lower(), tone="bad")
    if any(game.secret.plan.reserve.values()):
        yield Fact("Reserve", missions.describe_reserve(game))
    if game.secret.plan.pings:
        yield Fact("Next round", f"Grunts +{len(game.secret.plan.pings)}")
    if viewer.care > game.care_spent:
        yield Fact("Safety", "+1 on the next roll", tone="good")


def _groups(game: Squad, viewer: Viewer) -> Iterator[Group]:
    if game.phase != "mission":
        yield Group("The squad", tuple(card(game, viewer, pilot) for pilot in game.pilots.values()))
        return
    for zone, name in ZONES.items():
        cards = tuple(card(game, viewer, unit) for unit in game.everyone if unit.zone == zone)
        yield Group(name, cards, zone, tuple(_hazards(game, zone)))


def _hazards(game: Squad, zone: Zone) -> Iterator[Fact]:
    if zone in game.mission.blocked:
        yield Fact("Impassable", meaning=terms.IMPASSABLE, tone="bad")
    if zone == "hot" and game.foes:
        yield Fact("Leaving is under fire", meaning=terms.UNDER_FIRE)
    task = game.mission.assignment.task
    if task and zone == (game.mission.box or task.zone) and not game.mission.done:
        yield Fact(task.label, meaning=f"An action here: {task.stat} DR {task.dr}.", tone="note")


def scene(game: Squad) -> Scene | None:
    if game.phase == "briefing" and game.briefing:
        return Scene("Briefing", "\n".join(missions.read_out(game.briefing)))
    return None


def _notice(game: Squad, viewer: Viewer) -> Page | None:
    own = "" if viewer.gm else viewer.seat
    if game.phase == "hangar" and all(pilot.seat != own for pilot in game.pilots.values()):
        return Page("Under Falling Skies", (*flavour.INTRODUCTION, CREDIT))
    if game.phase == "briefing" and viewer.gm:
        warning = "Command is never right about the numbers."
        return Page("Not to be read out", (warning, flavour.PACE))
    if game.phase == "debrief":
        fates = (
            f"{pilot.name}: {FATES[pilot.status]}."
            + (f" “{pilot.last_words}”" if pilot.last_words else "")
            for pilot in game.pilots.values()
        )
        ending = f"{game.mission.ending}, with the clock at {game.clock}."
        if game.mission.won is None:
            ending += f" To win, {game.mission.assignment.to_win}."
        return Page(VERDICTS[game.mission.won], (ending, *fates))
    return None


def _pages(game: Squad, viewer: Viewer) -> Iterator[Page]:
    if game.mission.kind and game.briefing:
        orders = reference.orders(game.mission.assignment)
        yield Page("The mission", (orders, *missions.read_out(game.briefing)))
    if viewer.gm:
        timeline = flavour.TIMELINE if game.secret.plan.timeline else ()
        yield Page("The clock's pace", (flavour.PACE, *timeline))
        yield from reference.for_the_gm(game.content)
    yield Page("The rules in brief", flavour.IN_BRIEF)
    yield reference.KIT
    if game.fallen:
        yield Page("The fallen", (", ".join(game.fallen),))
    switches = ", ".join(game.house_rules.switches[key].label for key in game.switches) or "none"
    yield Page("About the game", (*flavour.INTRODUCTION, f"Optional rules: {switches}.", CREDIT))
