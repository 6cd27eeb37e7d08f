"""A game that is only large enough to use every part of the table."""

from functools import partial

from msgspec import Struct, field

from blackbox.engine.table.actions import action, attribute, editor
from blackbox.engine.table.fields import Option, flag, number, picks
from blackbox.engine.table.rules import TableRules
from blackbox.engine.table.seating import Seating
from blackbox.engine.table.secrecy import Secret
from blackbox.engine.table.view import Board, Fact


class Vault(Struct):
    code: int = 0


class Job(Struct):
    loot: int = 0
    luck: int = 1
    alarms_owed: int = 0
    alarms: int = 0
    secret: Secret[Vault] = field(default_factory=Vault)


def crack(table, seat, sides):
    table.tell("The safe is tried")
    total = sum(table.roll_many(2, sides, "The safe", seat))
    table.say(f"It shows {total}", secret=f"It shows {total}, against {table.state.secret.code}")
    among = (Option("double", "Double"), Option("keep", "Keep"))
    lucky = {"double": lambda: table.state.luck > 0}
    if (
        table.choose("luck", "Double it?", among, seat, default="keep", only_while=lucky)
        == "double"
    ):
        table.state.luck -= 1
        total += table.roll(sides, "More", seat)
    table.state.loot += total
    table.state.alarms_owed += 1


def pack(table):
    tools = table.ask(
        "Which tools?", picks("tools", "Tools", [Option(x, x) for x in ("saw", "rope")])
    )
    quiet = table.ask("Quietly?", flag("quiet", "Quietly"))
    table.tell(f"Packed {' and '.join(tools)}{', quietly' if quiet else ''}")


class Heist(TableRules):
    name, title, credit = "heist", "Heist", "Nobody's."
    seating = Seating({"thief-1": "Thief 1", "thief-2": "Thief 2"})
    state_type = Job
    sides = 6

    def start(self, options):
        return Job(secret=Vault(4242))

    def actions(self, game, viewer):
        if viewer.playing:
            yield action("crack", "Crack", partial(crack, seat=viewer.seat, sides=self.sides))
        if viewer.gm:
            yield action("pack", "Pack", pack)
            settings = [
                attribute(game, number("luck", "Luck", game.luck, 0, 9)),
                attribute(game, number("loot", "Loot", game.loot, 0, 999)),
                attribute(
                    game.secret, number("code", "Code", game.secret.code, 0, 9999), secret=True
                ),
            ]
            yield editor("edit", "Edit", "The GM", settings)

    def settle(self, table):
        table.state.alarms += table.state.alarms_owed
        table.state.alarms_owed = 0

    def board(self, game, viewer):
        # Careless on purpose: it shows whatever it is handed.
        return Board("running", ("Heist",), "Go.", meters=(Fact("Code", str(game.secret.code)),))
