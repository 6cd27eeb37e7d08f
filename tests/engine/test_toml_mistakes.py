import pytest

from blackbox.engine.files import Flaw
from blackbox.engine.files.toml_file import parse_toml

NBSP = "\N{NO-BREAK SPACE}"


def complaint(text):
    with pytest.raises(Flaw) as caught:
        parse_toml(text)
    return str(caught.value)


@pytest.mark.parametrize("ending", ["", "\n", "\r\nafter = 1\r\n"])
@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("probability = 50%", "Leave out the percent sign: probability = 50"),
        ("title = “Snow”", 'straight quotes, not curly: title = "like this"'),
        ('title = "Snow”', "straight quotes"),
        ('title = "It is snowing.', 'three quotes at each end: """like this"""'),
        ("title = Snow", 'Words go in quotes: title = "like this"'),
        ("title = it's {odd}", "Words go in quotes"),
        ('title = "She said "go" twice"', 'within the text is written \\"'),
        ('title = "Snow",', "No comma"),
        ("title: Snow", "equals sign in place of the colon"),
        ("title =", "value is missing"),
        ("my title = 1", "A key is one word"),
        ("größe = 1", "A key is one word"),
        ("countdown_s = 10:00", "plain digits"),
        ("countdown_s = 4 minutes", "plain digits"),
        ("countdown_s = 1,5", "plain digits"),
        ("damage = 2d6", 'Dice go in quotes: damage = "2d6"'),
        ("reachable = Yes", "true or false"),
        ("gear = [rope, lamp]", "Words in it go in straight quotes"),
        ('gear = "rope", "lamp"', "A list is written"),
        ("hud = { a = 1", "Braces open and close on one line"),
        ("[subsystems.ejection seat]", "A heading stands alone"),
        ("version = 2", "set twice"),
        ('path = "C:\\games"', "backslash is written twice"),
        ("// a note", "A comment starts with #"),
        ("Here is your scenario!", "Each line is key = value"),
        ("```toml", "edge of a chat message"),
    ],
)
def test_a_line_is_quoted_with_how_to_write_it(line, advice, ending):
    said = complaint(f"version = 1\n\n{line}{ending}")
    assert said.startswith(f"line 3 reads «{line}». ")
    assert advice in said


def test_a_character_that_cannot_be_seen_is_shown_and_named():
    said = complaint(f"run_s{NBSP}= 5")
    assert said.startswith("line 1 reads «run_s·= 5». It holds a no-break space")


def test_old_mac_line_endings_are_named():
    assert "line endings" in complaint("version = 1\rrun_s = 5\r")


def test_a_paragraph_break_inside_quotes_is_blamed_on_the_line_that_opens_them():
    said = complaint('[text]\nmech_waking = "Snow.\n\nMore snow."\n')
    assert said.startswith('line 2 reads «mech_waking = "Snow.». The closing quote is missing')


def test_long_text_left_open_is_blamed_on_where_it_began():
    said = complaint('a = """\nClosed."""\nb = """\nSnow.\n\nMore snow."\n')
    assert said.startswith('line 3 reads «b = """». This text does not end as it began')


def test_a_long_line_is_cut_short():
    assert len(complaint("x" * 60_000)) < 250


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[a]\nb = [0x" + "f" * 5000 + "]", "a.b is a number that is far too long"),
        ("b = " + "9" * 5000, "a number that is far too long"),
        ("a." * 30_000 + "a = 1", "nests too deeply"),
        ("a." * 400 + "a = 1", "nests too deeply"),
    ],
    ids=["hexadecimal", "decimal", "slow to parse", "deep"],
)
def test_what_is_valid_but_monstrous_gets_a_sentence(text, words):
    assert words in complaint(text)
