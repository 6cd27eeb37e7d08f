"""What a table's view says of swapping and freeing seats is what the relay does."""

from itertools import count

import pytest

GAMES = {"mecha-borg-clock": ("gm", "pilot-1"), "skirmish": ("federation", "zeon")}


@pytest.mark.parametrize("away", [(), (0,), (1,), (0, 1)])
@pytest.mark.parametrize("game", GAMES)
async def test_a_seat_may_take_and_free_exactly_what_its_view_lists(bench, game, away):
    seats, codes = (*GAMES[game], "watcher-1"), (f"TAB1E{number:03}" for number in count())

    async def sit(me):
        code = next(codes)
        wires = [await bench.create(code, game=game, seat=seats[0])]
        wires += [await bench.join(code, seat=seat) for seat in seats[1:]]
        for index in away:
            await bench.drop(wires[index], code)
        return wires[me]

    for me in {0, 1, 2} - set(away):
        wire = await sit(me)
        for command, listing in (("take_seat", "may_take"), ("free_seat", "may_free")):
            for seat in sorted({*seats, "watcher-2"} - {seats[me]}):
                listed = seat in (await wire.look())[listing]
                assert (await wire.command(command, seat=seat) == "ack") == listed
                if listed:
                    wire = await sit(me)
