import msgspec
import pytest

from blackbox.games.blackbox.scenario import LONGEST_PROMPT
from blackbox.games.blackbox.scenarios import shipped
from blackbox.games.blackbox.script import prompts
from blackbox.games.blackbox.script.dealer import Dealer
from blackbox.games.blackbox.script.parts import Deck
from tests.games.blackbox.table import Table
from tests.games.blackbox.test_script import VECTORS, Screen


def dealt(table, seat, count, seen=()):
    """The first so many of a game."""
    dealer, deck = Dealer(seen), Screen(table.send(seat, "wake"), seat).look().scene.deck
    for _ in range(count):
        dealer.ask()
        dealer.follow(deck, 0)
    return dealer.seen[-count:]


def short_fuse():
    return Table().mech("choose_scenario", id="short-fuse").begin()


@pytest.mark.parametrize("piles", [prompts.MEMORIES, prompts.HOPES])
def test_each_seat_has_forty_that_fit_the_cue_line(piles):
    every = {each for pile in piles for each in pile}
    assert len(every) == sum(map(len, piles)) >= 40
    assert max(map(len, every)) <= LONGEST_PROMPT


def test_every_scenario_but_the_standard_one_has_its_own_for_both_seats():
    own = [each.prompts for id, each in shipped().items() if id != "standard"]
    assert all(len(each.mech) >= 3 and len(each.pilot) >= 3 for each in own)


def test_they_deepen_in_turn_with_the_scenarios_own():
    own, hand = shipped()["short-fuse"].prompts.pilot, dealt(short_fuse(), "pilot", 9)
    light, middle, deep = prompts.HOPES
    assert hand[:8:2] == list(own)
    assert [*hand[1::2], hand[8]] == [*light[:2], *middle[:2], deep[0]]


def test_a_device_is_dealt_no_prompt_twice_in_six_games():
    seen = []
    for _ in range(6):
        seen += dealt(short_fuse(), "mech", 8, seen)
    assert len(set(seen)) == 48


def test_a_pair_who_swap_seats_do_not_begin_with_each_others():
    table = short_fuse()
    first = dealt(table, "mech", 4)
    table.at(300).mech("again", swap=True).pilot("again", swap=True).begin()
    assert set(first).isdisjoint(dealt(table, "mech", 4))


@pytest.mark.parametrize("case", VECTORS["dealer"], ids=lambda case: case["name"])
def test_the_dealer_passes_the_pages_vectors(case):
    dealer = Dealer(case["seen"])
    for step in case["steps"]:
        deck = msgspec.convert(case["deck"] | {"listening": "listening" in step}, Deck)
        if "ask" in step:
            dealer.ask()
        if "speech" in step:
            dealer.hear_speech(step["now"])
        wait = dealer.follow(None if "busy" in step else deck, step["now"])
        assert [dealer.showing, wait] == step["gives"], step
