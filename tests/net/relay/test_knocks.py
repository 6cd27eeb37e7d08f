"""A player with no token asks for their seat, and a stranger who does the same gets nothing."""

import json

from net.relay.knocks import MOST_KNOCKS, PATIENCE
from tests.net.wire import CODE, begin

KNOCK = ["knock"]


async def knock(bench, name="Sam"):
    caller = await bench.open()
    await caller.send("join", protocol=1, token=caller.token, name=name, knock=True)
    caller.answer = await caller.next("knocking", "refused")
    return caller


async def at_the_door(wire):
    await wire.ping()
    return [each for each in wire.seen if each["type"] == "knocks"][-1]["knocks"]


async def game_without_its_pilot(bench):
    mech, pilot = await bench.create(understands=KNOCK), await bench.join(name="Sam")
    await begin(mech, pilot)
    await bench.drop(pilot)
    return mech, pilot


async def test_one_command_gives_the_seat_back_as_it_stood(bench):
    mech, pilot = await game_without_its_pilot(bench)
    caller = await knock(bench, name="S")
    [shown] = await at_the_door(mech)
    assert str(shown["number"]) in caller.answer["text"] and str(shown["number"]) in shown["text"]
    assert [offer["label"] for offer in shown["offers"]] == ["Let in as the pilot", "Turn away"]

    await mech.do(**shown["offers"][0]["command"])
    view = await caller.look()
    assert (caller.seat, view["phase"], view["players"]["pilot"]["name"]) == (
        "pilot",
        "running",
        "Sam",
    )
    assert await at_the_door(mech) == []
    await caller.do("pause")

    await bench.start()
    assert (await bench.join(token=caller.token)).seat == "pilot"
    assert (await bench.join(token=pilot.token)).answer["code"] == "seat_lost"


async def test_a_caller_can_do_nothing_and_learns_nothing(bench):
    mech, _ = await game_without_its_pilot(bench)
    caller = await knock(bench, name="Mallory")
    [shown] = await at_the_door(mech)
    assert await caller.command(**shown["offers"][0]["command"]) == "not_seated"
    for type in ("fetch_recording", "ask", "signal", "quiet"):
        await caller.send(type, id="1", question={}, signal={}, understands=KNOCK)
        assert (await caller.next())["code"] == "not_seated"
    await mech.do("pause")
    await mech.do("turn_away", knock=shown["id"])
    assert await caller.closed() == (4003, "turned_away")
    assert {each["type"] for each in caller.seen} == {"knocking", "refused"}
    assert not {"Sam", "pilot", "mech", shown["id"]} & set(json.dumps(caller.seen).split('"'))
    assert await mech.command(**shown["offers"][0]["command"]) == "no_such_knock"


async def test_a_seat_is_not_on_offer_while_its_player_is_here_or_their_screen_is_off(bench):
    mech, pilot = await bench.create(understands=KNOCK), await bench.join()
    caller = await knock(bench)
    assert "No seat can be given back" in caller.answer["text"]
    await pilot.send("quiet")
    await bench.drop(pilot)
    assert await at_the_door(mech) == []
    [waiting] = bench.rooms.find(CODE)._knocks.callers
    for seat in ("mech", "pilot"):
        assert await mech.command("let_in", knock=waiting.id, seat=seat) == "seat_in_use"


async def test_only_the_owner_lets_a_gm_back_in_and_the_label_says_what_they_will_see(bench):
    owner = await bench.create(game="mecha-borg", seat="watcher", understands=KNOCK)
    gm, player = await bench.join(name="Ada"), await bench.join(understands=KNOCK)
    await owner.do("make_gm", seat=gm.seat)
    await bench.drop(gm)
    caller = await knock(bench)
    [shown] = await at_the_door(owner)
    assert await at_the_door(player) == []
    for offer in shown["offers"]:
        assert await player.command(**offer["command"]) == "not_yours_to_give"
    let_in = shown["offers"][0]
    assert let_in["hold"] and let_in["label"].startswith("Let in as Ada, to see the secret")
    await owner.do(**let_in["command"])
    assert (await caller.look())["gm"]


async def test_callers_are_few_and_do_not_wait_for_ever(bench):
    mech, _ = await game_without_its_pilot(bench)
    *callers, one_more = [await knock(bench) for _ in range(MOST_KNOCKS + 1)]
    assert one_more.answer["code"] == "busy"
    assert len({each["number"] for each in await at_the_door(mech)}) == MOST_KNOCKS
    await bench.passes(PATIENCE + 5000, mech)
    assert await callers[0].closed() == (4003, "no_answer")
    assert await at_the_door(mech) == []


async def test_a_knock_counts_as_a_failed_join(bench):
    await bench.limit(failed_joins_per_minute=2)
    await game_without_its_pilot(bench)
    answers = [(await knock(bench)).answer.get("code") for _ in range(3)]
    assert answers == [None, None, "too_many_tries"]
