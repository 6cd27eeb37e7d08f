"""The GM makes content a shelf at a time, loads it from a file, and rolls on their tables."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from blackbox.engine.files import Flaw, refusing
from blackbox.engine.table.actions import Action, action
from blackbox.engine.table.fields import Option, file, pick
from blackbox.engine.table.screen.faces import notes
from blackbox.engine.table.view import Board, Card, Download, Face, Fact, Group, Page, Place
from blackbox.games.mecha_borg import reference
from blackbox.games.mecha_borg.content import Content, Operation, RandomTable
from blackbox.games.mecha_borg.homemade import content_file
from blackbox.games.mecha_borg.homemade.shelves import SHELVES, entries, key_for, own, put, title
from blackbox.games.mecha_borg.mission import missions
from blackbox.games.mecha_borg.state import Squad, SquadTable
from blackbox.games.mecha_borg.tables import Template, Weapon

_ABOUT = (
    "Make your own, or change the printed ones. The players see nothing of it until it is in play.",
    "A weapon changes at once for all who carry it. An enemy in the field keeps its numbers.",
    "Here, under More, Save the content writes it all to one file, for any other table.",
)


def adopt(game: Squad, content: Content) -> None:
    """Also passes on the little of it that the players' own screens need."""
    game.secret.content = content
    game.histories = content.tables["histories"].rows if "histories" in content.tables else ()
    for unit in game.everyone:
        game.arm(unit, unit.weapons)


def load(table: SquadTable, file: str) -> None:
    with refusing("The content was not loaded"):
        adopt(table.state, content_file.read_text(file, table.state.content))
    held = (f"{name} {len(own(table.state.content, name))}" for name in SHELVES)
    table.tell("", "note", secret=f"Content is loaded. Your own now: {', '.join(held)}")


def browse(table: SquadTable, shelf: str = "") -> None:
    table.state.secret.shelf = shelf


def save(shelf: str, key: str, table: SquadTable, /, **values: Any) -> None:
    """With no key, it is a new entry, filed under its name."""
    content, name = table.state.content, values["name"]
    with refusing("That was not saved"):
        if not key:
            key, taken = key_for(name), entries(content, shelf)
            if not key:
                raise Flaw("it needs a name, with a letter or a digit in it")
            if key in taken or key in (key_for(each.name) for each in taken.values()):
                raise Flaw(f"there is already one called {name}")
        put(content, shelf, key, values)
        content_file.check_size(content)
    adopt(table.state, content)
    table.tell("", "note", secret=f"{SHELVES[shelf].title}: {name} is saved")


def remove(table: SquadTable, shelf: str, key: str) -> None:
    game = table.state
    name = own(game.content, shelf).pop(key).name
    if shelf == "enemies" and key not in game.content.all_enemies:
        game.secret.plan.reserve.pop(key, 0)
    adopt(game, game.content)
    fate = "as printed again" if key in SHELVES[shelf].printed else "removed"
    table.tell("", "note", secret=f"{SHELVES[shelf].title}: {name} is {fate}")


def _users(game: Squad, shelf: str, key: str) -> Iterator[str]:
    """A unit is no user of its weapon, since it carries a copy."""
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


def _choose_a_shelf(game: Squad, label: str, place: Place) -> Action:
    among = [Option(key, each.title) for key, each in SHELVES.items()]
    return action("browse", label, browse, pick("shelf", "Which", among), place=place)


def _loading() -> Action:
    return action(
        "load_content", "Load a content file", load, file("file", "Content"), place="menu"
    )


def content_actions(game: Squad) -> Iterator[Action]:
    yield _choose_a_shelf(game, "Edit content", "menu")
    yield _loading()
    if tables := game.content.tables:
        among = [Option(key, each.name, f"d{len(each.rows)}") for key, each in tables.items()]
        which = pick("which", "Which", among)
        yield action("roll_on", "Roll on a table", roll_on, which, place="menu")


def shelf_actions(game: Squad) -> Iterator[Action]:
    content, name = game.content, game.secret.shelf
    shelf = SHELVES[name]
    if shelf.new:
        yield action(
            "add", "Add your own", partial(save, name, ""), *shelf.form(content, shelf.new)
        )
    yield _choose_a_shelf(game, "Other content", "bar")
    yield action("close", "Back to the game", browse, place="first")
    yield _loading()
    for key, entry in entries(content, name).items():
        offer = partial(action, unit=f"entry.{key}")
        yield offer("edit", "Edit", partial(save, name, key), *shelf.form(content, entry))
        drop = partial(remove, shelf=name, key=key)
        if key not in shelf.printed:
            users = ", ".join(_users(game, name, key))
            yield offer("remove", "Remove", drop, barred=users and f"It is in use: {users}")
        elif key in own(content, name):
            yield offer("remove", "Put it back as printed", drop)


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


def shelf_board(game: Squad, around: Board) -> Board:
    """The GM's board while a shelf is open. The players' stays as it was."""
    content, name = game.content, game.secret.shelf
    shelf, cards = SHELVES[name], []
    for key, entry in entries(content, name).items():
        lines = _in_brief(content, entry)
        whose = (
            ("changed" if key in shelf.printed else "yours") if key in own(content, name) else ""
        )
        label = title(entry.name) if shelf.new else f"{key} {entry.name}"
        face = Face(
            about=lines[0], standing=whose, sections=(notes(Fact("", line) for line in lines[1:]),)
        )
        cards.append(Card(f"entry.{key}", label, "neutral", face=face))
    saving = Download("Save the content", "mecha-borg.toml", content_file.write(content))
    return Board(
        "running" if around.phase == "lobby" else around.phase,  # A lobby gives room to the invite.
        (*around.heading[:1], "Content"),
        "Choose an entry to change it. Only you see this.",
        groups=(Group(shelf.title, tuple(cards)),),
        notice=Page("Content", _ABOUT),
        downloads=(saving,) if content != Content() else (),
    )
