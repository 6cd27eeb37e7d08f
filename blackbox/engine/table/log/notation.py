"""Dice as people type them. A text is read whole, or refused with the reason."""

import re
import unicodedata

from pyparsing import Forward, Group, Opt, ParseException, ParserElement, ParseResults, Regex

from blackbox.engine.dice import plain_figures
from blackbox.engine.table.log.throwing import FATE, Keep, Pool, Sum, refusal

MOST_BRACKETS = 10

_EXAMPLES = "write them like 2d6+3, 4d6kh3 or d20 stealth"
_D = (
    "[dwtk\N{CYRILLIC SMALL LETTER DE}\N{CYRILLIC SMALL LETTER KA}\N{CYRILLIC SMALL LETTER VE}"
    "\N{GREEK SMALL LETTER DELTA}]"
)
"""A die in English, German, Swedish, Polish and Russian, and the D key in Russian and Greek."""
_DIE = rf"(?:{_D}|d[ ])(?P<sides>\d++|%|(?<=d)f(?![a-jl-z]))"
_WORD = r"[^\W\d]+"


def _pattern(verbose: str) -> re.Pattern[str]:
    return re.compile(verbose, re.IGNORECASE | re.VERBOSE)


_POOL = _pattern(rf"""
    (?P<count> ^\d+[ ] | \d* ) {_DIE}       # "2 d6" only at the start: d20+2 d6 may be two rolls.
    (?: [ ]?ro (?P<reroll>\d+) )?
    (?P<explode> ! (?: (?:>=)? (?P<from>\d+) )? )?
    (?: (?: [ ]? (?P<verb>keep|drop|k|d(?=[hl])) | d(?=\d) )      # In "2d6 d8", d8 is a die.
        (?: [ ]? (?P<end>highest|lowest|high|low|h|l) (?![a-z]) (?: [ ]? (?P<of_end>\d+) )?
          | [ ]? (?P<some>\d+) ) )?
""")


def _pool(tokens: ParseResults) -> Pool:
    part = tokens[0]
    named = {"%": 100, "00": 100, "f": FATE}
    sides = named.get(part["sides"].lower()) or int(part["sides"])
    pool = Pool(part[0], int(part["count"] or 1), sides)
    if part["reroll"]:
        pool.reroll = int(part["reroll"])
    if part["explode"]:
        pool.explode_from = int(part["from"] or sides)
    if part["end"] or part["some"]:
        drop = (part["verb"] or "d").lower().startswith("d")
        highest = part["end"].lower().startswith("h") if part["end"] else not drop
        pool.keep = Keep(int(part["of_end"] or part["some"] or 1), highest, drop)
    return pool


def _sign(sign: str, spellings: str) -> ParserElement:
    return Regex(_pattern(spellings)).set_parse_action(lambda: sign)


_plus, _minus = _sign("+", r"\+ | plus"), _sign("-", "- | minus")
_times = _sign("*", r"[*\u00d7] | times | x(?=[ ]?[\d.]++(?!\w))")  # 6x4d6 may be six rolls.
_over = _sign("/", r"[/\u00f7]")
_dice = Regex(_POOL, as_match=True).set_parse_action(_pool)
_number = Regex(r"\d+(\.\d+)?")
# A label may stand inside a sum, in brackets or as one word: 2d6 [fire] + d4 cold + 1.
_label = Opt(Regex(rf" ?\[[^][]*\]| {_WORD}(?= ?\+| -)")).leave_whitespace().suppress()

_sum = Forward()
_term = Group(Opt(_plus | _minus) + (_dice | _number | Group("(" + _sum + ")"))) + _label
_product = Group(_term + ((_times | _over) + _term)[...])
_sum <<= Group(_product + ((_plus | _minus) + _product)[...])
_roll = _sum + Regex(".*")

_COMMAND = _pattern(rf"^ (?: (?P<slash>[/!]) r(?:oll)? | roll ) (?= \W | \d | {_DIE} | $ ) :?[ ]?")
_OPENS_WITH_DICE = _pattern(rf"[-+*/x\u00d7(.\d ]* (?<![a-z][ ]) {_DIE} (?! ['\u2019]?s\b | \? )")
_OPENS_WITH_A_NAME = _pattern(
    rf"(?-i:[A-Z]) (?! (?:[23468]|10|12|20|66|100|00)\b ) \d+,?[ ]{_WORD}"
)
"""Such as `K9 is down`: a capital, and a number of sides that no usual die has."""
_NOT_A_LABEL = _pattern(rf"""
    ^(?![,.:;]?(?:[ ]|$)) | ^[ ][-/!]                        # It runs on from the dice.
    | [+*\u00d7] | [-/\u00f7][ ]?\d | (?<![a-z]){_DIE}       # It holds more of the sum,
    | \b (?:x|plus|minus|times|divided[ ]by) [ ]?\d          # or of the sum in words.
    | ^\W* (?: [a-z]{{1,2}}[<>=]*\d | explod )               # It is another program's notation,
    | \b (?: [kd][hl]\d | re-?roll\w*[ ](?:ones|\d)          # or says how to roll.
           | (?:keep|drop)\w*[ ](?:the[ ])?(?:high|low|best|worst) )
""")
_ADVANTAGE = _pattern(r"""
    (?: \b(?P<denied> no|not|without|the|an|for|gain|take )[ ] )?
    \b (?: (?P<worse> dis(?:adv(?:antage)?)? ) | adv(?:antage)? ) \b
""")


def without_command(typed: str) -> str:
    command = _COMMAND.match(plain_figures(typed := _visible(typed)))
    return typed[command.end() :] if command else typed


def is_roll(typed: str) -> bool:
    """Such a line is rolled or refused, and never written down as a remark."""
    command = _COMMAND.match(plain := plain_figures(_visible(typed)))
    if command:
        return bool(command["slash"] or _OPENS_WITH_DICE.match(plain, command.end()))
    return bool(_OPENS_WITH_DICE.match(plain)) and not _OPENS_WITH_A_NAME.match(plain)


def read(typed: str) -> Sum:
    """The dice and arithmetic, without their label. Raises `Refusal`."""
    plain = plain_figures(typed)
    if plain.count("(") > MOST_BRACKETS:
        raise refusal(f"that is more than {MOST_BRACKETS} brackets")
    try:
        found = _roll.parse_string(plain).as_list()
    except ParseException:
        raise refusal(_EXAMPLES) from None
    tree: Sum = found[0]
    if not (pools := _pools(tree)):
        raise refusal(_EXAMPLES)
    _check_label(plain.removeprefix(plain.removesuffix(found[1]).rstrip()))
    _give_advantage(max(pools, key=lambda pool: pool.sides), plain)
    return tree


def _visible(typed: str) -> str:
    """Without the unseen marks that come with pasted text. A joiner may be part of an emoji."""
    return "".join(
        each
        for index, each in enumerate(typed)
        if unicodedata.category(each) != "Cf" or (each == "\u200d" and typed[:index][-1:] > "~")
    ).strip()


def _pools(tree: Sum) -> list[Pool]:
    if isinstance(tree, list):
        return [pool for branch in tree for pool in _pools(branch)]
    return [tree] if isinstance(tree, Pool) else []


def _check_label(rest: str) -> None:
    """What follows the dice must be words that could not have been meant to change the total."""
    words = re.sub(r"\[[^][]*\]|#.*", " ", rest)
    first = next((each for each in words if each.isalnum()), "a")
    if _NOT_A_LABEL.search(words) or not first.isalpha():
        raise refusal(
            f"“{rest.strip()}” is not understood. Roll one sum at a time, "
            "and put a label that has figures or signs in [brackets]"
        )


def _give_advantage(pool: Pool, plain: str) -> None:
    """With `adv` or `dis` in the label, the die is rolled twice. The two cancel each other."""
    wanted = {not word["worse"] for word in _ADVANTAGE.finditer(plain) if not word["denied"]}
    if len(wanted) != 1 or pool.keep:
        return
    if pool.count != 1 or pool.explode_from:
        raise refusal("advantage is for one plain die. Say which to keep, as in 3d6kh2")
    pool.count, pool.keep = 2, Keep(1, highest=wanted.pop())
