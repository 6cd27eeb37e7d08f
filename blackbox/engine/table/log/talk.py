"""What a player adds to the log outside the rules: a roll of any dice, or a line of their own."""

from msgspec.structs import replace

from blackbox.engine.dice import Dice
from blackbox.engine.table.fields import bad_value, read_line
from blackbox.engine.table.log.throwing import throw
from blackbox.engine.table.messages import RollDice, Said, Write
from blackbox.engine.table.view import Roll

LONGEST_DICE = 80
LONGEST_LINE = 300


def said(command: RollDice | Write, who: str, when: str, dice: Dice, to: str = "") -> list[Said]:
    """Undo never strikes these lines, so nobody can take back a bad roll. A whisper is `to` one."""
    from blackbox.engine.table.log.notation import is_roll  # Its parser would slow every launch.

    who = who[0].upper() + who[1:] if who.startswith("the ") else who
    if isinstance(command, RollDice):
        lines = _rolled(command.dice, who, dice)
    elif is_roll(words := read_line(command.text, "A line", LONGEST_LINE)):
        lines = _rolled(words, who, dice, f", seen only by {to}" if to else "")
    elif words:
        lines = [Said(f"{who} whispers to {to}: “{words}”" if to else f"{who}: “{words}”")]
    else:
        raise bad_value("A line", "write something")
    lines[0] = replace(lines[0], heading=True, when=when)
    if command.secret or to:
        lines = [
            replace(line, text="", secret=line.text, roll=None, secret_roll=line.roll)
            for line in lines
        ]
    return [replace(line, lasting=True) for line in lines]


def _rolled(typed: str, who: str, dice: Dice, aside: str = "") -> list[Said]:
    from blackbox.engine.table.log.notation import read, without_command

    typed = without_command(read_line(typed, "A roll", LONGEST_DICE))
    faces, working, total = throw(read(typed), dice)
    shown = Roll(f"{who} · {typed}", faces, str(total))
    return [Said(f"{who} rolls {typed}{aside}"), Said(working, sound="roll", roll=shown)]
