"""Two people write in one note at once."""

import random

import pytest

from blackbox.engine.table.campaign.merge import merged

PARAGRAPHS = "The dock is mined.\n\nJuno owes Kade.\n\nMeet at dawn."


@pytest.mark.parametrize(
    ("was", "mine", "theirs", "both"),
    [
        (
            "Plan: the tunnel",
            "Plan: the tunnel and the roof",
            "Guards change at six.\nPlan: the tunnel",
            "Guards change at six.\nPlan: the tunnel and the roof",
        ),
        (
            "Kit:\n- rope",
            "Kit:\n- rope\n- lamp",
            "Kit:\n- rope\n- axe",
            "Kit:\n- rope\n- axe\n- lamp",
        ),
        ("- a\n- d\n", "- a\n- c\n- d\n", "- a\n- b\n- d\n", "- a\n- b\n- c\n- d\n"),
        ("- rope", "- rope, long", "- rope\n- axe", "- rope, long\n- axe"),
        ("- a\n- c", "- a b\n- c", "- a\n- z\n- c", "- a b\n- z\n- c"),
        ("Go", "Do not Go", "Title\nGo", "Title\nDo not Go"),
        (
            PARAGRAPHS,
            PARAGRAPHS.replace("mined", "clear"),
            PARAGRAPHS.replace("dawn", "dusk"),
            "The dock is clear.\n\nJuno owes Kade.\n\nMeet at dusk.",
        ),
        ("a\n    b\n\tc", "a  1\n    b\n\tc", "a\n    b\n\tc\n\td", "a  1\n    b\n\tc\n\td"),
        ("", "Ask Juno.", "Søren 🦊 knows.", "Søren 🦊 knows.\nAsk Juno."),
        ("At dawn, north.", "At dusk, north.", "At dark, north.", "At dark dusk, north."),
        ("Juno owes Kade.", "", "Juno owes Kade. Twice!", " Twice!"),
        ("Ask", "Ask Juno first", "Hush.\nAsk Jun", "Hush.\nAsk Juno first"),
        ("Go north.", "Run away now.", "Hide under it.", "Hide under it\nRun away now."),
        ("", "One\nThree", "One\nTwo", "One\nTwo\nThree"),
    ],
)
def test_each_change_lands_in_its_place_once(was, mine, theirs, both):
    assert merged(was, mine, theirs) == both
    assert merged(was, mine, both) == both


def test_a_word_that_both_kept_is_there_once_however_the_spaces_around_it_moved():
    both = merged("Kit\n  - axe rope\n", "New rope\nlamp\n  - ", "Old\nrope\nsaw\n  - ")
    assert sorted(both.split()) == ["-", "New", "Old", "lamp", "rope", "saw"]


@pytest.mark.parametrize("seed", range(5))
def test_no_word_that_either_wrote_is_lost_or_doubled(seed):
    rng = random.Random(seed)

    def edited(words, mark):
        words = list(words)
        for number in range(rng.randint(1, 4)):
            at = rng.randint(0, len(words))
            words[at : at + rng.randint(0, 2)] = [f"{mark}{number}x{rng.choice(gaps)}"]
        return words

    gaps = (" ", " ", ". ", "\n", "\n\n", "\n  - ")
    for _ in range(600):
        was = [f"old{number}x{rng.choice(gaps)}" for number in range(rng.randint(0, 30))]
        mine, theirs = edited(was, "mine"), edited(was, "theirs")
        both = merged(*map("".join, (was, mine, theirs)))
        for word in {*was, *mine, *theirs}:
            if word not in was or (word in mine and word in theirs):
                assert both.count(word.partition("x")[0] + "x") == 1, (word, was, mine, theirs)
            else:
                assert word.partition("x")[0] + "x" not in both, (word, was, mine, theirs)
