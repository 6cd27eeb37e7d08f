"""A locked phone is not a lost link (BB-23)."""

from net.relay.attendance import QUIET_FOR


async def lock(bench, wire):
    await wire.send("quiet")
    await wire.ping()  # As a hidden page's throttled timer would.
    await bench.drop(wire)


async def test_a_quiet_seat_pauses_nothing_and_the_mech_enters_its_roll(bench):
    mech, pilot = await bench.game(repair_s=400)
    await pilot.do("start_repair", subsystem="hud")
    await lock(bench, pilot)
    await bench.passes(400_000, mech)
    assert mech.view["players"]["pilot"]["present"] and mech.view["players"]["pilot"]["quiet"]
    assert await mech.command("free_seat", seat="pilot") == "seat_in_use"
    assert await mech.command("abort_repair") == "pilot_only"
    await mech.do("run_diagnostics")
    assert {"type": "roll"} in mech.view["offers"]
    await mech.do("roll", value=7)
    assert mech.view["deadline"] == bench.now + 200_000


async def test_silence_counts_again_after_waking_or_connecting_anew(bench):
    mech, pilot = await bench.game()
    await pilot.send("quiet")
    await pilot.send("awake")
    await pilot.ping()
    assert "quiet" not in (await mech.look())["players"]["pilot"]
    await lock(bench, pilot)
    await bench.passes(60_000, mech)
    await bench.drop(await bench.join(token=pilot.token))
    await bench.passes(10_000, mech)
    assert (mech.view["pause_cause"], mech.view["left_ms"]) == ("link", 540_000)


async def test_a_pause_waits_for_a_quiet_player_unless_by_voice(bench):
    mech, pilot = await bench.game()
    await lock(bench, pilot)
    await mech.do("pause")
    await mech.do("resume")
    assert mech.view["waiting_for"] == ["pilot"]
    await mech.do("play_by_voice")
    await mech.do("pause")
    await mech.do("resume")
    assert not mech.view["paused"]


async def test_a_closed_tab_is_not_present_for_ever(bench):
    mech, pilot = await bench.table()
    await lock(bench, pilot)
    await bench.passes(QUIET_FOR - 1, mech)
    assert mech.view["players"]["pilot"]["present"]
    await bench.passes(1000, mech)
    await mech.do("free_seat", seat="pilot")


async def test_a_restart_pauses_and_leaves_a_quiet_seat_away(bench):
    mech, pilot = await bench.game()
    await lock(bench, pilot)
    await bench.passes(30_000, mech)
    await bench.start()
    mech = await bench.join(token=mech.token)
    assert (mech.view["left_ms"], mech.view["players"]["pilot"]["present"]) == (570_000, False)
    await mech.do("play_by_voice")
