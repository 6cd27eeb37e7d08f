"""A table with no GM."""

from functools import partial

from blackbox.engine.notices import Freed, Seated
from blackbox.engine.table.actions import action
from blackbox.engine.table.messages import Undo
from blackbox.engine.table.screen.script import script_of
from blackbox.engine.table.seating import Seating
from tests.engine.table.heist import Heist, crack
from tests.tables import PlayedTable


class Rivals(Heist):
    seating = Seating({"red": "Red", "blue": "Blue"}, gm="")

    def actions(self, game, viewer):
        for seat in filter(viewer.holds, self.seating.players):
            yield action(seat, "Crack", partial(crack, seat=seat, sides=6))


def test_each_makes_only_their_own_choices_and_either_can_undo():
    table = PlayedTable(Rivals(), "blue", "watcher-1")
    assert [list(table.offers(seat)) for seat in ("red", "blue")] == [["red"], ["blue"]]
    with table.refuses("not_offered"):
        table.act("blue", by="red")
    table.act("blue", "d6=1 d6=2", by="blue")
    assert table.view("red").question.field is None
    with table.refuses("not_asked"):
        table.answer("keep", by="red")
    table.answer("keep", by="blue")
    with table.refuses("gm_only") as caught:
        table.send(Undo(), "watcher-1")
    assert caught.value.message == "Only the players can do that."
    assert table.send(Undo(), "blue").game.loot == 0


def test_one_answers_for_the_other_who_is_away_and_the_owner_may_free_the_seat():
    table = PlayedTable(Rivals(), "blue").act("red", "d6=1 d6=2")
    table.gm = "blue"
    table.present.remove("red")
    assert table.view("blue").question.mine
    assert table.answer("keep", by="blue").game.loot == 3
    table.notice(Freed("red", by="blue"))
    assert list(table.offers("blue")) == ["red", "blue"]


def test_an_action_begun_for_an_empty_seat_goes_on_when_somebody_sits_down():
    table = PlayedTable(Rivals()).act("blue", "d6=1 d6=2")
    table.present.add("blue")
    table.notice(Seated("blue", ""))
    assert table.answer("keep", by="blue").game.loot == 3


def test_when_both_undo_the_same_slip_only_it_is_taken_back():
    table = PlayedTable(Rivals(), "blue")
    table.act("red", "d6=1 d6=2", by="red").answer("keep", by="red")
    table.act("blue", "d6=3 d6=3", by="blue").answer("keep", by="blue")
    undo = script_of(table.view("red")).undo.command
    table.send(undo, "blue")
    with table.refuses("old_step"):
        table.send(undo, "red")
    table.act("blue", "d6=3 d6=3", by="blue")  # The same again is still another step.
    with table.refuses("old_step"):
        table.send(undo, "red")
    assert table.game.loot == 3
