"""TB-3: the players' share of the content, and lines of the log that only the GM reads whole."""

from math import inf

from msgspec.structs import replace

from blackbox.engine.table.view import Sound
from blackbox.games.breach.content import Chassis, Content, Ready, Terms
from blackbox.games.breach.state import Campaign, CampaignTable, Suit, Unit
from blackbox.games.breach.tables import DEFAULT_DC

_DCS = ("stability_dc", "ghosting_dc", "downtime_dc")


def publish(game: Campaign) -> None:
    """Copies out what the players may see. A shelf that is not named here stays secret."""
    whole, terms = game.content, game.content.campaign
    unusual = [each for each in _DCS if getattr(terms, each) != DEFAULT_DC]
    game.hidden_dcs = [] if terms.dcs_revealed else unusual
    holders: list[Terms | Chassis | Ready | Unit | Suit] = [terms, *game.units.values()]
    holders += [*whole.chassis.values(), *whole.characters.values()]
    suits = [unit.suit for unit in game.units.values() if unit.suit]
    seen = {key for holder in holders + suits for key in holder.weapons}
    suffered = {str(row) for suit in suits for row in suit.malfunctions}
    rep = game.tracks.get("syndicate_rep", -inf)
    game.published = Content(
        campaign=replace(terms, **dict.fromkeys(game.hidden_dcs, DEFAULT_DC)),
        chassis=whole.chassis,
        weapons={key: each for key, each in whole.weapons.items() if key in seen},
        armour=whole.armour,
        characters=whole.characters,
        diagnostics={
            key: each for key, each in whole.diagnostics.items() if each.revealed or key in suffered
        },
        pools=whole.pools,
        abilities=whole.abilities,
        payloads={
            key: each if terms.dcs_revealed else replace(each, dc=None)
            for key, each in whole.payloads.items()
        },
        sub_skills=whole.sub_skills,
        steps=whole.steps,
        tracks=whole.tracks,
        stock={key: each for key, each in whole.stock.items() if rep >= each.rep_needed},
        map={key: each for key, each in whole.map.items() if each.revealed},
    )


def say_of(table: CampaignTable, unit: Unit, words: str, sound: Sound = "") -> None:
    """Only the GM is told, if the words would give away that unit's numbers."""
    if unit.shown:
        table.say(words, sound=sound)
    else:
        table.say("", secret=words, sound=sound)
