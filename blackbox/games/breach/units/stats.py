"""A check of any attribute, which a character's player starts from the sheet."""

from collections.abc import Iterator

from blackbox.engine.table.actions import Action, stat_test
from blackbox.engine.table.fields import Option, pick
from blackbox.games.breach.state import Campaign, CampaignTable, Unit
from blackbox.games.breach.tables import ATTRIBUTES, DEFAULT_DC, Roll
from blackbox.games.breach.units.rolls import bonus, chance, check

_DCS = (10, DEFAULT_DC, 14, 16, 18, 20)


def stat_tests(game: Campaign, unit: Unit) -> Iterator[Action]:
    for name in ATTRIBUTES:
        added = bonus(game, unit, name, "")
        among = (Option(str(dc), f"DC {dc}", odds=chance(added, dc)) for dc in _DCS)
        field = pick("dc", "How hard", among, str(DEFAULT_DC), note=f"d20 {added}")
        yield stat_test(unit, name, _test, field)


def _test(table: CampaignTable, unit: Unit, name: str, dc: str) -> None:
    table.tell(f"{unit.name} tests {name}")
    check(table, unit, Roll(f"{name} check", name, int(dc)), hidden=False)
