"""Between fights: rest, episodes, levels and feats (BS-13 to BS-17)."""

from collections.abc import Iterator
from functools import partial

from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.actions import Action, Setting, Viewer, action, attribute
from blackbox.engine.table.fields import Option, flag, number, pick, picks, text
from blackbox.engine.table.view import Place
from blackbox.games.mecha_borg import faces
from blackbox.games.mecha_borg.black_steel.wounds import heal, hp_limit, pass_days, set_recovery
from blackbox.games.mecha_borg.house_rules import HouseRules, Switch
from blackbox.games.mecha_borg.mission import combat, missions
from blackbox.games.mecha_borg.mission.rounds import timers_run
from blackbox.games.mecha_borg.offers import offers
from blackbox.games.mecha_borg.record import EPISODES_NAMED, LONGEST_FEAT, MOST, MOST_FEATS, Feat
from blackbox.games.mecha_borg.squad import editors
from blackbox.games.mecha_borg.squad.squad_file import MOST_HP
from blackbox.games.mecha_borg.state import Pilot, Squad, SquadTable, Unit
from blackbox.games.mecha_borg.tables import STATS
from blackbox.games.mecha_borg.units import losses

STAT_CAP = 6
BUTCHER = Feat("Butcher of Westbridge", "On destroying an enemy, attack again at once.")
FEAT_ADVICE = "keep them rare; each pilot deserves one that fits"


def carry_hp_over(game: Squad, pilot: Pilot) -> None:
    """Replaces the healing between missions with nothing, since only rest heals."""


def rest(table: SquadTable, pilot: Pilot, long: bool = False) -> None:
    among = (Option("yes", "They can"), Option("no", "They cannot", "cold, sick, no water"))
    if table.choose("rest", f"Can {pilot.name} rest here?", among, default="yes") == "no":
        table.tell(f"{pilot.name} gets no rest")
        return
    toughness = pilot.vitals.stats["TOU"]
    base = table.roll(6, f"{pilot.name}'s long rest", pilot.seat) if long else 1
    table.tell(f"{pilot.name} takes a {'long' if long else 'short'} rest, and eats a ration")
    table.say(f"{'d6 ' if long else ''}{base} {toughness:+} TOU")
    heal(table, pilot, max(base + toughness, 1))
    pilot.record.rations = max(pilot.record.rations - 1, 0)
    pilot.record.rested = True
    if long:
        pass_days(table, pilot, 1)


def _rests(game: Squad, pilot: Pilot) -> Iterator[Action]:
    if game.combat or timers_run(game) or pilot.vitals.hp >= hp_limit(pilot):
        return
    hungry = "" if pilot.record.rations else f"{pilot.name} has no ration"
    rested = f"{pilot.name} has had a short rest today" if pilot.record.rested else ""
    yield action("short_rest", "Short rest", rest, of=pilot, barred=hungry or rested)
    if game.phase != "mission":
        yield action("long_rest", "Long rest", partial(rest, long=True), of=pilot, barred=hungry)


def let_time_pass(table: SquadTable, days: int) -> None:
    table.tell(f"Days pass: {days}")
    for pilot in table.state.pilots.values():
        pass_days(table, pilot, days)


def mark_who_took_part(table: SquadTable) -> None:
    for pilot in table.state.squad:
        pilot.record.took_part = True


def close_episode(table: SquadTable, name: str, who: list[str]) -> None:
    """Closing one sitting opens the next."""
    game = table.state
    table.tell(f"The episode ends: {name or 'untitled'}")
    for pilot in game.pilots.values():
        record = pilot.record
        record.sacrificed, record.took_part = False, game.phase == "mission"
        if pilot.id in who and "advancement" in game.switches:
            record.episodes = min(record.episodes + 1, MOST)
            record.episode_names = [*record.episode_names, name or "untitled"][-EPISODES_NAMED:]
            if level_due(pilot):
                table.say(f"{pilot.name} can get better", "good")


def episodes_for(level: int) -> int:
    return level * (level + 1) // 2


def level_due(pilot: Pilot) -> bool:
    return pilot.record.episodes >= episodes_for(pilot.record.level + 1)


def get_better(table: SquadTable, pilot: Pilot, gain: str) -> None:
    vitals = pilot.vitals
    pilot.record.level += 1
    pilot.record.feat_slot = True
    table.tell(f"{pilot.name} reaches level {pilot.record.level}", "good")
    if gain in STATS:
        vitals.stats[gain] += 1
        table.say(f"{gain} {vitals.stats[gain]:+}", "good")
        return
    total = sum(table.roll_many(6, 6, f"{pilot.name}, against max HP", pilot.seat))
    points = table.roll(6, "Max HP gained", pilot.seat) if total > vitals.max_hp else 1
    table.say(f"6d6 {total} vs {vitals.max_hp}: max HP +{points}", "good", sound="roll")
    vitals.max_hp = min(vitals.max_hp + points, MOST_HP)
    losses.set_hp(table.state, pilot, vitals.hp + points)


def _gains(pilot: Pilot) -> Iterator[Option]:
    for stat, value in pilot.vitals.stats.items():
        mending = sum(recovery.stat == stat for recovery in pilot.record.recoveries)
        if value + mending < STAT_CAP:
            yield Option(stat, f"{stat} +1")
    yield Option("hp", "More HP", "+d6 if 6d6 beats max HP, else +1")


def award_feat(table: SquadTable, pilot: Pilot, name: str, effect: str) -> None:
    built_in = name.casefold() == BUTCHER.name.casefold()
    feat = BUTCHER if built_in else Feat(name or "A feat", effect)
    pilot.record.feats.append(feat)
    pilot.record.feat_slot = False
    table.tell(f"{pilot.name} earns a feat: {feat.name}", "good")


def butcher(table: SquadTable, pilot: Pilot) -> None:
    if any(feat.name.casefold() == BUTCHER.name.casefold() for feat in pilot.record.feats):
        combat.free_attack(table, pilot, table.state.foes, "attack again, as the Butcher")


def _feat(game: Squad, pilot: Pilot) -> Action:
    barred = ""
    if len(pilot.record.feats) >= MOST_FEATS:
        barred = f"A pilot can have {MOST_FEATS} feats"
    elif "advancement" in game.switches and not pilot.record.feat_slot:
        barred = f"{pilot.name} can have a feat at the next level"
    return action(
        "feat",
        "Award a feat",
        award_feat,
        text("name", "Feat (the one given here is built in)", BUTCHER.name, LONGEST_NAME),
        text("effect", "What any other does, for the GM to apply", longest=LONGEST_FEAT),
        of=pilot,
        place="menu",
        note=FEAT_ADVICE,
        barred=barred,
    )


def between_fights(game: Squad, viewer: Viewer) -> Iterator[Action]:
    living = [pilot for pilot in game.pilots.values() if pilot.status != "dead"]
    for pilot in living:
        if viewer.runs(pilot.seat) and "healing" in game.switches and pilot.active:
            yield from _rests(game, pilot)
        if viewer.runs(pilot.seat) and "advancement" in game.switches and level_due(pilot):
            gain = pick("gain", "Gain", _gains(pilot))
            yield action("get_better", "Get better", get_better, gain, of=pilot)
        if viewer.gm and "feats" in game.switches:
            yield _feat(game, pilot)
    if viewer.gm and {"advancement", "shield_sacrifice"} & set(game.switches):
        played = [pilot.id for pilot in living if pilot.record.took_part]
        operation = game.briefing.operation if game.briefing else ""
        name = text("name", "Its name", operation, LONGEST_NAME)
        who = picks("who", "Who took part", [Option(each.id, each.name) for each in living], played)
        place: Place = "menu" if game.phase == "mission" else "bar"
        yield action("episode", "End the episode", close_episode, name, who, place=place)
    if viewer.gm and ("healing" in game.switches or any(each.record.recoveries for each in living)):
        days = number("days", "Days (a week is 7)", 1, 1, 365)
        yield action("days", "Let days pass", let_time_pass, days, place="menu")


def record_settings(game: Squad, viewer: Viewer, unit: Unit) -> Iterator[Setting]:
    if not isinstance(unit, Pilot):
        return
    record = unit.record
    if "helmets" in game.switches:
        yield attribute(record, flag("helm", "Helmet", record.helm))
    if "healing" in game.switches:
        yield attribute(record, number("rations", "Rations", record.rations, 0, 99))
    if "advancement" in game.switches:
        yield attribute(record, number("episodes", "Episodes", record.episodes, 0, 999))
    for index, recovery in enumerate(record.recoveries):
        field = number(f"recovery_{index}", f"Days of {recovery.wound}", recovery.days, 0, 365)
        yield Setting(field, partial(set_recovery, unit, recovery))
    if feats := {str(index): feat for index, feat in enumerate(record.feats)}:
        among = [Option(key, feat.name) for key, feat in feats.items()]
        field = picks("feats", "Feats", among, feats)
        yield Setting(field, lambda keys: setattr(record, "feats", [feats[key] for key in keys]))


def record_lines(game: Squad, viewer: Viewer, unit: Unit) -> Iterator[str]:
    if not isinstance(unit, Pilot):
        return
    record = unit.record
    if record.helm:
        yield "Wears a reinforced helmet"
    if record.wound_rolls and game.phase == "mission":
        yield f"Next wound roll -{2 * record.wound_rolls}"
    for recovery in record.recoveries:
        yield f"{recovery.wound.capitalize()}: {recovery.days} days to heal"
    if "healing" in game.switches:
        yield f"Rations: {record.rations}"
    if "advancement" in game.switches or record.episodes:
        goal = episodes_for(record.level + 1)
        names = f" ({', '.join(record.episode_names)})" if record.episode_names else ""
        yield f"Level {record.level}, with {record.episodes} of {goal} episodes{names}"
    for feat in record.feats:
        yield f"{feat.name}. {feat.text}".strip()


RULES = HouseRules(
    {
        "healing": Switch("Healing", "HP comes back only by rest and rations"),
        "advancement": Switch("Advancement", "episodes bring levels"),
        "feats": Switch("Feats", "the GM awards up to three each"),
    },
    [
        missions.refill_hp.instead(carry_hp_over, "healing"),
        missions.launch.then(mark_who_took_part),
        combat.after_kill.then(butcher),
        offers.add(between_fights),
        editors.unit_settings.add(record_settings),
        faces.remarks.add(record_lines),
    ],
)
