"""What a player adds to the log outside the rules: a roll of any dice, or a line of their own."""

import re
import unicodedata

from msgspec.structs import replace

from blackbox.engine.dice import Dice
from blackbox.engine.refusal import Refusal
from blackbox.engine.table.fields import text
from blackbox.engine.table.messages import RollDice, Said, Write
from blackbox.engine.table.reasons import TableReason
from blackbox.engine.table.view import Roll

LONGEST_DICE = 80
LONGEST_LINE = 300

_SIGNS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{HYPHEN}\N{DIVISION SIGN}", "----/")
_OTHER_DS = (
    "wt\N{CYRILLIC SMALL LETTER DE}\N{CYRILLIC SMALL LETTER KA}\N{CYRILLIC SMALL LETTER VE}"
    "\N{GREEK SMALL LETTER DELTA}"
)
"""A die in German, Swedish and Russian, and what the D key types in Russian and Greek."""

_SPELLINGS = (
    (r"^(?:[/!]r(?:oll)?|roll)\s*", ""),
    (r"(?<!\d)\s+|\s+(?!\d)", ""),  # A space between figures stays, and is refused.
    (r"[x\N{MULTIPLICATION SIGN}](?=[\d(])", "*"),
    (rf"[{_OTHER_DS}](?=[\d%])", "d"),
    (r"(^|[-+*/(])(\d*)k(?=[\d%])", r"\1\2d"),  # Polish and Czech: 2k6.
    (r"d(?:%|00(?!\d))", "d100"),  # The library's d% shows 0, 10 ... 90.
    (r"d(\d+)!", r"d\1e\1"),
    (r"(?<=\d)d([hl])", r"p\1"),
    (r"k(?=\d)", "kh"),  # The library's k3 keeps the threes.
    (r"([kp][hl])(?!\d)", r"\g<1>1"),
)
"""From dice as people type them to the library's notation."""


def said(command: RollDice | Write, who: str, when: str, dice: Dice) -> list[Said]:
    """Undo never strikes these lines, so nobody can take back a bad roll."""
    who = who[0].upper() + who[1:] if who.startswith("the ") else who
    if isinstance(command, RollDice):
        lines = _rolled(command.dice, who, dice)
    elif _looks_like_dice(words := text("text", "A line", longest=LONGEST_LINE).read(command.text)):
        lines = _rolled(words, who, dice)
    elif words:
        lines = [Said(f"{who}: “{words}”")]
    else:
        raise Refusal(TableReason.BAD_VALUE, label="A line", wanted="write something")
    lines[0] = replace(lines[0], heading=True, when=when)
    if command.secret:
        lines = [
            replace(line, text="", secret=line.text, roll=None, secret_roll=line.roll)
            for line in lines
        ]
    return [replace(line, lasting=True) for line in lines]


def _rolled(typed: str, who: str, dice: Dice) -> list[Said]:
    from blackbox.engine.table.log.notation import roll  # Its grammar is slow to build at launch.

    notation = _as_notation(text("dice", "A roll", longest=LONGEST_DICE).read(typed))
    faces, working, total = roll(notation, dice)
    shown = Roll(f"{who} · {notation}", faces, str(total))
    return [Said(f"{who} rolls {notation}"), Said(working, sound="roll", roll=shown)]


def _as_notation(typed: str) -> str:
    plain = unicodedata.normalize("NFKC", typed).casefold().translate(_SIGNS)
    plain = "".join(
        str(unicodedata.decimal(each, each))
        for each in plain
        if unicodedata.category(each) != "Cf"  # Unseen marks that come with pasted text.
    )
    for spelling, meant in _SPELLINGS:
        plain = re.sub(spelling, meant, plain.strip())
    return plain


def _looks_like_dice(words: str) -> bool:
    """Such a line is refused if it cannot be rolled, and not written down as a remark."""
    notation = _as_notation(words)
    return bool(re.search(r"d\d", notation)) and not re.sub(
        r"(?:d|[kp][hl]|r[ro]|e|m[ia])[<>]?\d|[-+*/().\d ]", "", notation
    )
