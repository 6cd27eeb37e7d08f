"""The GM's seat has the secrets, so it is freed only after long absence and by every player."""

from blackbox.engine.presence import LONG_ABSENCE


async def table_without_its_gm(bench, **gm):
    gm = await bench.create(game="mecha-borg", seat="gm", **gm)
    others = [await bench.join(name="Ana"), await bench.join(name="Bo")]
    others.append(await bench.join(seat="watcher"))
    await bench.drop(gm)
    return gm, *others


async def test_it_takes_five_minutes_and_every_player_who_is_present(bench):
    _, ana, bo, watcher = await table_without_its_gm(bench)
    await bench.passes(LONG_ABSENCE - 1, ana, bo, watcher)
    assert await ana.command("free_seat", seat="gm") == "gm_may_return"
    assert ana.view["may_free"] == [] and "five minutes" in ana.view["seats_note"]

    await bench.passes(1, ana, bo, watcher)
    assert (ana.view["may_free"], watcher.view["may_free"]) == (["gm"], [])
    assert await watcher.command("free_seat", seat="gm") == "gm_may_return"
    await ana.do("free_seat", seat="gm")
    await ana.do("free_seat", seat="gm")
    assert ana.view["seats_note"].endswith("yet to agree: Bo.") and ana.view["may_free"] == []
    assert await ana.command("take_seat", seat="gm") == "gm_only"

    await bo.do("free_seat", seat="gm")
    assert "agreed to free the seat of the GM" in (await watcher.look())["log"][-1]["text"]
    await ana.do("take_seat", seat="gm")
    assert ana.view["gm"]


async def test_a_gm_who_comes_back_starts_it_all_again(bench):
    gm, ana, bo, _ = await table_without_its_gm(bench)
    await bench.passes(LONG_ABSENCE, ana, bo)
    await ana.do("free_seat", seat="gm")
    await bench.drop(await bench.join(token=gm.token))
    assert await bo.command("free_seat", seat="gm") == "gm_may_return"
    await bench.passes(LONG_ABSENCE, ana, bo)
    await bo.do("free_seat", seat="gm")
    assert bo.view["seats_note"].endswith("yet to agree: Ana.")


async def test_the_hosts_own_computer_takes_its_seat_back(bench):
    await bench.start(host_token="h" * 32)
    host, ana, bo, _ = await table_without_its_gm(bench, token="h" * 32)
    await bench.passes(LONG_ABSENCE, ana, bo)
    for player in (ana, bo):
        await player.do("free_seat", seat="gm")
    await ana.do("take_seat", seat="gm")
    assert (await bench.join(seat="gm")).answer["code"] == "seat_taken"
    assert (await bench.join(token=host.token, seat="gm")).view["gm"]
    assert await ana.closed() == (4001, "taken_over")
