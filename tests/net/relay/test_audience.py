"""An audience, in plain JSON: who lets it in, what it is shown, and what it cannot do."""

import json

import pytest

from net.relay.audience import LARGEST_AUDIENCE
from tests.net.bench import Bench
from tests.net.wire import CODE, all_working, begin, until


@pytest.fixture
async def relay(tmp_path):
    async with Bench(tmp_path) as relay:
        yield relay


async def admit(mech, pilot):
    await pilot.do("admit_audience")
    await mech.do("admit_audience")
    return mech.view["audience"]["code"]


async def watcher(relay, code):
    return await relay.join(code, understands=["audience"])


async def turned_away(relay, code, **hello):
    wire = await relay.open(code)
    await wire.send("join", protocol=1, token=wire.token, **hello)
    return (await wire.closed())[1]


async def test_it_takes_both_and_only_the_mech_gets_a_link_which_cannot_play(relay):
    mech, pilot = await relay.table()
    await mech.do("admit_audience")
    assert mech.view["audience"] == {"agreed": ["mech"]}
    early = relay.rooms.find(CODE).people.watch_code
    assert await turned_away(relay, early, understands=["audience"]) == "no_audience"

    code = await admit(mech, pilot)
    assert (await pilot.look())["audience"]["admitted"]
    assert code not in json.dumps(pilot.seen)
    assert await turned_away(relay, CODE, understands=["audience"]) == "no_audience"
    assert await turned_away(relay, code) == "no_such_seat"
    assert await turned_away(relay, code, knock=True) == "watch_only"

    await begin(mech, pilot)
    friend = await watcher(relay, code)
    assert await friend.command("pause") == "not_seated"
    assert "deadline" in friend.view
    assert CODE not in json.dumps(friend.seen)


async def test_both_see_the_count_and_a_lost_watcher_pauses_nothing(relay):
    mech, pilot = await relay.game()
    code = await admit(mech, pilot)
    friends = [await watcher(relay, code) for _ in range(LARGEST_AUDIENCE)]
    assert await turned_away(relay, code, understands=["audience"]) == "audience_full"
    friends[0].drop()
    await until(lambda: len(relay.rooms.find(CODE)._audience.peers) < LARGEST_AUDIENCE)
    await relay.passes(15_000, mech, pilot)
    for player in (mech, pilot):
        assert player.view["audience"]["watching"] == LARGEST_AUDIENCE - 1
        assert not player.view["paused"]


async def test_either_shuts_them_out_and_the_old_link_stays_dead(relay):
    mech, pilot = await relay.game()
    code = await admit(mech, pilot)
    friend = await watcher(relay, code)
    await pilot.do("shut_out_audience")
    assert await friend.closed() == (4003, "no_audience")
    assert await admit(mech, pilot) != code
    assert await turned_away(relay, code, understands=["audience"]) == "no_such_room"


async def test_somebody_new_in_a_seat_has_not_agreed(relay):
    mech = await relay.create()
    await mech.do("play_by_voice")
    await mech.do("admit_audience")
    friend = await watcher(relay, mech.view["audience"]["code"])
    pilot = await relay.join()
    assert await friend.closed() == (4003, "no_audience")
    assert pilot.view["audience"] == {"agreed": ["mech"]}


async def test_it_sees_the_panel_that_the_mech_cannot_and_no_mood(relay):
    mech, pilot = await relay.game()
    friend = await watcher(relay, await admit(mech, pilot))
    await pilot.send("signal", signal={"panel": [1, 2], "mood": "afraid"})
    assert (await friend.next("signal"))["signal"] == {"panel": [1, 2]}
    assert "signal" not in [each["type"] for each in await mech.ping()]


async def test_it_follows_again_and_a_restart_and_never_gets_what_is_private(relay):
    mech, pilot = await relay.table(scenario=all_working("ejection_seat") | {"countdown_s": 5})
    code = await admit(mech, pilot)
    friend = await watcher(relay, code)
    await mech.do("name_other", name="PLANTED name, never said")
    await begin(mech, pilot)
    await mech.do("activate", subsystem="ejection_seat")
    for player in (mech, pilot):
        await player.do("last_words", text="PLANTED last words")
    await relay.passes(6000, mech, pilot)
    for player in (mech, pilot):
        await player.do("unseal")
        await player.do("keep_line", text="PLANTED line")
        await player.do("share_words", agreed=True)
    assert (await friend.look())["interval"]["title"].startswith("The pilot was thrown clear")
    await friend.send("fetch_recording", id="1")
    assert (await friend.next("refused"))["code"] == "not_seated"
    for player in (mech, pilot):
        await player.do("again", swap=True)
    assert (await friend.look())["phase"] == "lobby"
    assert "PLANTED" not in json.dumps(friend.seen)

    new_code = (await pilot.look())["audience"]["code"]
    await relay.start()
    assert (await watcher(relay, new_code)).view["phase"] == "lobby"


@pytest.mark.parametrize("swap", [True, False])
async def test_a_swap_leaves_the_new_pilot_no_link_to_the_clock(relay, swap):
    mech, pilot = await relay.game(countdown_s=5)
    code = await admit(mech, pilot)
    await relay.passes(6000, mech, pilot)
    for player in (mech, pilot):
        await player.do("again", swap=swap)
    if swap:
        assert await turned_away(relay, code, understands=["audience"]) == "no_such_room"
    else:
        assert (await watcher(relay, code)).view["phase"] == "lobby"
