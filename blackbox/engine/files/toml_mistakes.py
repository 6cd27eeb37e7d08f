"""What to tell somebody whose file `tomllib` refused: the line, and how such a line is written.

Nothing here reads a value. The patterns only choose the advice, after the parser has said no.
"""

import re
import unicodedata
from tomllib import TOMLDecodeError

from blackbox.engine.files import visible

_LONGEST_QUOTE = 60
_CURLY = "“”„«»\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}"

_LONG_TEXT = 'Text of several lines goes between three quotes at each end: """like this"""'
_LIST = 'A list is written ["one", "two"], with commas between and a bracket at the end'
_HEADING = "A heading stands alone on its line, in brackets and with no spaces: [part.its_name]"

_BY_COMPLAINT = {
    "Cannot declare": "This heading is there twice. Put all of its lines under the first",
    "Cannot (overwrite|mutate|redefine)|Duplicate": "This is set twice. Keep one of the two",
    "Unescaped|Invalid hex|Escaped char": "Inside quotes, a backslash is written twice: \\\\",
    "Unclosed array": f"A list here or just above is not finished. {_LIST}",
    "Unclosed inline": "Braces open and close on one line, with commas inside: {{ a = 1, b = 2 }}",
}
"""Where the parser's words tell more than the look of the line."""

_BY_LOOK = {
    r"```|~~~": "This marks the edge of a chat message. Delete it, and its twin at the other end",
    r"\{\\rtf": "The file was saved as rich text. Save it again as plain text",
    r"//|;|--": "A comment starts with #",
    r"\[": _HEADING,
    r"[\w.-]+\s*:": "Write an equals sign in place of the colon: {key} = ...",
    r"[^=]*$": f"Each line is key = value, a [heading] or a # comment. {_LONG_TEXT}",
    r"(?a)(?!([\w.-]|\".*?\")++\s*=)": "A key is one word of a-z, 0-9 and _, as in my_key = 1",
}

_BY_VALUE = {
    r"(#.*)?$": "The value is missing. Write one after the equals sign, or delete the line",
    f'[{_CURLY}]|"[^"]*[{_CURLY}]$': 'Use straight quotes, not curly: {key} = "like this"',
    r"\[": f"{_LIST}. Words in it go in straight quotes",
    r"\{": 'In braces, words go in quotes and no comma comes last: {{ a = "one", b = 2 }}',
    r"\"{3}|'{3}": f"This text does not end as it began. {_LONG_TEXT}",
    r"\"(\\.|[^\"])*$|'[^']*$": f"The closing quote is missing from this line. {_LONG_TEXT}",
    r"(\"[^\"]*\"|'[^']*'|\d+)\s*[,;]$": "No comma or semicolon goes at the end of a line",
    r"\"[^\"]*\"\s*,\s*\"": _LIST,
    r"[\"']": 'Nothing follows the closing quote. A quote within the text is written \\"',
    r"(?P<number>\d{1,3})\s*%": "Leave out the percent sign: {key} = {number}",
    r"\d*d\d": 'Dice go in quotes: {key} = "2d6"',
    r"[-+\N{MINUS SIGN}\N{EN DASH}.]?\d": (
        "A number is plain digits, with no unit, comma, colon or leading zero, such as 240 or -1. "
        "Anything else goes in quotes"
    ),
    r"(?i)(true|false|yes|no)$": "Write true or false, in small letters",
    r"": 'Words go in quotes: {key} = "like this"',
}


def explain(text: str, error: TOMLDecodeError) -> str:
    lines = text.replace("\r\n", "\n").split("\n")
    number, column = _place(lines, str(error))
    line = lines[number - 1]
    advice = _unseen(line[column - 1 : column]) or _advice(line.strip(), str(error))
    return f"line {number} reads «{_quote(line)}». {advice}"


def _place(lines: list[str], complaint: str) -> tuple[int, int]:
    if place := re.search(r"at line (\d+), column (\d+)\)$", complaint):
        return int(place[1]), int(place[2])
    # The parser ran off the end. If long text was left open, the mistake is where that began.
    written = [number for number, line in enumerate(lines, 1) if line.strip()] or [1]
    opened = [number for number in written if re.search("\"{3}|'{3}", lines[number - 1])]
    left_open = complaint.startswith(("Unterminated", "Expected \"'''")) and len(opened) % 2
    return (opened if left_open else written)[-1], 0


def _unseen(character: str) -> str:
    if character.isprintable() or character == "\t":
        return ""
    if character == "\r":
        return "Its lines end as on an old Mac. Save it again with Windows or Unix line endings"
    name = unicodedata.name(character, "control character").lower()
    return f"It holds a {name}, shown here as ·. Delete that, and type a plain space if one is due"


def _advice(line: str, complaint: str) -> str:
    key = re.split(r"[\s=:]", line)[0][:_LONGEST_QUOTE]
    value = line.partition("=")[2].strip()
    for subject, advices in ((complaint, _BY_COMPLAINT), (line, _BY_LOOK), (value, _BY_VALUE)):
        for pattern, advice in advices.items():
            if found := re.match(pattern, subject):
                return advice.format(key=_quote(key), **found.groupdict())
    raise AssertionError("the last pattern matches anything")


def _quote(line: str) -> str:
    line = line.replace("\t", " ").strip(" ")
    return visible(line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}…")
