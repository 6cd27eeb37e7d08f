"""The GM makes content a shelf at a time, loads it from a file, and rolls on their tables."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from blackbox.engine.table.actions import Action, action
from blackbox.engine.table.fields import Field, Option, pick
from blackbox.engine.table.shelves import Item, Shelves
from blackbox.engine.table.view import Board, Download
from blackbox.engine.table.words import capitalised
from blackbox.games.mecha_borg import reference
from blackbox.games.mecha_borg.content import Content, Operation, RandomTable
from blackbox.games.mecha_borg.mission import missions
from blackbox.games.mecha_borg.shelves import content_file
from blackbox.games.mecha_borg.shelves.entries import SHELVES, entries, key_for, own, put
from blackbox.games.mecha_borg.state import Squad, SquadTable
from blackbox.games.mecha_borg.tables import Template, Weapon


class _Shelves(Shelves):
    titles = {key: shelf.title for key, shelf in SHELVES.items()}
    about = (
        "Make your own, or change the printed ones. Players see none of it until it is in play.",
        "A weapon changes at once for all who carry it. An enemy in the field keeps its numbers.",
        "Here, under More, Save the content writes it all to one file, for any other table.",
    )
    key_for = staticmethod(key_for)

    def items(self, game: Squad, shelf: str) -> Iterator[Item]:
        content, kind = game.content, SHELVES[shelf]
        for key, entry in entries(content, shelf).items():
            name = capitalised(entry.name) if kind.new else f"{key} {entry.name}"
            item = Item(key, name, _in_brief(content, entry), kind.form(content, entry))
            if key not in kind.printed:
                yield item._replace(standing="yours", users=_users(game, shelf, key))
            elif key in own(content, shelf):
                yield item._replace(standing="changed", removal="Put it back as printed")
            else:
                yield item._replace(removal="")

    def new_form(self, game: Squad, shelf: str) -> Iterable[Field]:
        kind = SHELVES[shelf]
        return kind.form(game.content, kind.new) if kind.new else ()

    def put(self, game: Squad, shelf: str, key: str, values: dict[str, Any]) -> None:
        put(game.content, shelf, key, values)
        content_file.check_size(game.content)
        adopt(game, game.content)

    def remove(self, game: Squad, shelf: str, key: str) -> None:
        del own(game.content, shelf)[key]
        if shelf == "enemies" and key not in game.content.all_enemies:
            game.secret.plan.reserve.pop(key, 0)
        adopt(game, game.content)

    def load(self, table: SquadTable, text: str) -> str:
        adopt(table.state, content_file.read_text(text, table.state.content))
        return ""

    def board(self, game: Squad, around: Board) -> Board:
        saving = Download("Save the content", "mecha-borg.toml", content_file.write(game.content))
        downloads = (saving,) if game.content != Content() else ()
        return replace(super().board(game, around), downloads=downloads)


shelves = _Shelves()


def adopt(game: Squad, content: Content) -> None:
    """The content is secret, so what the players' screens need of it is copied out."""
    game.secret.content = content
    game.histories = content.tables["histories"].rows if "histories" in content.tables else ()
    for unit in game.everyone:
        game.arm(unit, unit.weapons)


def _users(game: Squad, shelf: str, key: str) -> Iterator[str]:
    """What still needs this entry. A unit does not need its weapon's, as it has a copy."""
    content = game.content
    if shelf == "weapons":
        yield from (each.name for each in content.enemies.values() if key in each.weapons)
    if shelf == "enemies":
        yield from (each.name for each in content.missions.values() if key in each.enemies)
        yield from (each.name for each in game.enemies.values() if each.template == key)
        yield from ["the plan"] if game.secret.plan.reserve.get(key) else ()


def roll_on(table: SquadTable, which: str) -> None:
    rolled = table.state.content.all_tables[which]
    sides = len(rolled.rows)
    face = table.roll(sides, rolled.name, secret=rolled.hidden)
    words = f"{rolled.name}, d{sides} {face}: {rolled.rows[face - 1]}"
    if rolled.hidden:
        table.tell("", "note", secret=words)
    else:
        table.tell(words, "note", sound="roll")


def content_actions(game: Squad) -> Iterator[Action]:
    yield shelves.opening()
    yield shelves.loading()
    if tables := game.content.tables:
        among = [Option(key, each.name, f"d{len(each.rows)}") for key, each in tables.items()]
        which = pick("which", "Which", among)
        yield action("roll_on", "Roll on a table", roll_on, which, place="menu")


def _in_brief(content: Content, entry: Any) -> tuple[str, ...]:
    match entry:
        case Weapon():
            reach = "Melee" if entry.melee else "Ranged"
            return (f"{reach} d{entry.die}", reference.weapon_in_brief(entry))
        case Template():
            hp = f"d{entry.hp_die}+{entry.hp_bonus} HP"
            return (hp, reference.enemy_in_brief(content, entry))
        case Operation():
            foes = missions.describe_enemies(content, entry.enemies)
            return (foes, reference.orders(missions.assignment_of(entry)))
        case RandomTable(rows=rows):
            return (f"d{len(rows)}", *(f"{face}. {row}" for face, row in enumerate(rows, 1)))
    return (f"Clock +{entry.ticks}", entry.effect)
