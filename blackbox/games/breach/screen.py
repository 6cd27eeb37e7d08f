"""TB-3: the players' share of the content, and lines of the log that only the GM reads whole."""

from msgspec.structs import replace

from blackbox.engine.table.view import Sound, Tone
from blackbox.games.breach.content import Chassis, Content, Ready, Terms
from blackbox.games.breach.state import Campaign, Suit, T, Unit
from blackbox.games.breach.tables import DEFAULT_DC

_DCS = ("stability_dc", "ghosting_dc", "downtime_dc")


def publish(s: Campaign) -> None:
    """A shelf that is not named here stays behind the screen."""
    whole, terms = s.content, s.content.campaign
    s.hidden_dcs = [x for x in _DCS if getattr(terms, x) != DEFAULT_DC and not terms.dcs_revealed]
    holders: list[Terms | Chassis | Ready | Unit | Suit] = [terms, *s.units.values()]
    holders += [*whole.chassis.values(), *whole.characters.values()]
    holders += [unit.suit for unit in s.units.values() if unit.suit]
    seen = {key for holder in holders for key in holder.weapons}
    suffered = {str(row) for x in s.units.values() if x.suit for row in x.suit.malfunctions}
    rep = s.tracks.get("syndicate_rep")
    s.published = Content(
        campaign=replace(terms, **dict.fromkeys(s.hidden_dcs, DEFAULT_DC)),
        chassis=whole.chassis,
        weapons={key: each for key, each in whole.weapons.items() if key in seen},
        armour=whole.armour,
        characters=whole.characters,
        diagnostics={k: x for k, x in whole.diagnostics.items() if x.revealed or k in suffered},
        pools=whole.pools,
        abilities=whole.abilities,
        payloads={
            key: each if terms.dcs_revealed else replace(each, dc=None)
            for key, each in whole.payloads.items()
        },
        sub_skills=whole.sub_skills,
        steps=whole.steps,
        tracks=whole.tracks,
        stock={k: x for k, x in whole.stock.items() if rep is not None and rep >= x.rep_needed},
        map={key: each for key, each in whole.map.items() if each.revealed},
    )


def say_of(
    t: T, unit: Unit, whole: str, public: str = "", tone: Tone = "plain", sound: Sound = ""
) -> None:
    """Says `whole`, unless it would give away that unit's numbers."""
    if unit.shown:
        t.say(whole, tone, sound=sound)
    else:
        t.say(public, tone, secret=whole, sound=sound)
