"""A table belongs to whoever made it, and a seat to whoever sat in it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from blackbox.cli import main
from net.invite import read_invite
from net.relay.people import hash_of
from net.relay.storage.store import FILE_NAME
from tests.net.relay.test_knocks import KNOCK, at_the_door
from tests.net.wire import CODE, begin, get

SAMPLES = Path(__file__).parents[2] / "samples"
SECRET = "The quartermaster is the traitor"


async def campaign(bench, **gm):
    gm = await bench.create(game="breach", seat="gm", name="Ada", understands=KNOCK, **gm)
    await gm.do("write_note", note="secret", text=SECRET)
    assert SECRET in json.dumps(gm.view)
    return gm


async def request(wire, type, **fields):
    await wire.send(type, id="asked", **fields)
    return (await wire.next("answer", "refused")).get("code", "answer")


async def door(bench, code=CODE):
    return json.loads((await get(bench.port, f"/rooms/{code}?door")).body)


async def acts_on(wire, seat):
    """By their labels, as the list of players offers them."""
    await wire.ping()
    script = [each for each in wire.seen if each["type"] == "view"][-1]["script"]
    acts = (act for row in script["seats"] for act in row["acts"])
    return {act["label"]: act for act in acts if act["command"]["seat"] == seat}


async def test_a_watcher_can_do_nothing_to_the_seats_of_absent_opponents(bench):
    owner = await bench.create(game="skirmish", seat="federation")
    zeon = await bench.join()
    assert await request(zeon, "fetch_backup") == "answer"
    assert await request(zeon, "delete_room") == "owner_only"
    await bench.drop(owner)
    assert await zeon.command("free_seat", seat="federation") == "owners_seat"
    await bench.drop(zeon)
    watcher = await bench.join()
    for seat in ("federation", "zeon"):
        for command in ("free_seat", "take_seat", "make_owner"):
            assert await watcher.command(command, seat=seat) != "ack"
    assert await request(watcher, "delete_room") == "keeper_only"
    assert (await bench.join(token=zeon.token)).seat == "zeon"


async def test_no_wait_gives_a_newcomer_the_gms_seat(bench):
    await bench.drop(await campaign(bench))
    newcomer = await bench.join()
    await bench.passes(600_000, newcomer)
    assert await newcomer.command("free_seat", seat="gm") == "owners_seat"
    assert await newcomer.command("take_seat", seat="gm") == "owner_gives_it"
    assert await newcomer.command("make_gm", seat=newcomer.seat) == "owner_only"
    assert await request(newcomer, "fetch_backup") == "keeper_only"
    assert SECRET not in json.dumps(newcomer.seen)


async def test_the_gms_seat_waits_for_an_owner_who_has_moved_off_it(bench):
    owner = await campaign(bench)
    await owner.do("take_seat", seat="watcher-1")
    newcomer = await bench.join()
    assert newcomer.seat == "player-1"
    assert (await bench.join(seat="gm")).answer["code"] == "seat_taken"
    assert await newcomer.command("take_seat", seat="gm") == "owner_gives_it"
    assert SECRET not in json.dumps(newcomer.seen)
    await owner.do("take_seat", seat="gm")
    assert SECRET in json.dumps(owner.view)


async def test_somebody_else_runs_an_evening_by_a_held_press_that_names_them(bench):
    await bench.drop(owner := await campaign(bench))
    owner = await bench.join(token=owner.token, understands=["script"])
    bo, cy = await bench.join(name="Bo"), await bench.join(name="Cy")
    offered = await acts_on(owner, bo.seat)
    assert "Swap seats" not in offered
    act = offered["Make Bo the GM, to see the secret notes, rolls and enemies"]
    assert act["grave"]
    await owner.do(**act["command"])
    assert SECRET in json.dumps(await bo.look())
    assert "Ada moved Bo to the GM's seat, with its secrets" in json.dumps(await cy.look())

    assert await bo.command("take_seat", seat=cy.seat) == "owner_gives_it"
    assert await request(bo, "delete_room") == "owner_only"
    await owner.do("take_seat", seat="gm")
    assert SECRET not in json.dumps(await bo.look())


async def test_a_press_is_refused_if_somebody_else_has_sat_down_there(bench):
    owner = await bench.create(game="breach", seat="gm", understands=["script"])
    sit_here = (await acts_on(owner, "player-1"))["Sit here"]["command"]
    newcomer = await bench.join()
    assert await owner.command(**sit_here) == "seat_changed"
    assert not (await newcomer.look())["gm"]


async def test_a_table_is_given_only_to_somebody_who_is_here(bench):
    owner, bo, cy = await campaign(bench), await bench.join(), await bench.join()
    await bench.drop(cy)
    assert await owner.command("make_owner", seat=cy.seat) == "cannot_give"
    await owner.do("make_owner", seat=bo.seat)
    assert await request(owner, "delete_room") == "owner_only"
    await bo.do("take_seat", seat="gm")
    assert await request(bo, "delete_room") == "answer"


async def test_the_hosting_computer_owns_its_table_whatever_its_token(bench):
    await bench.start(host_token="h" * 32)
    host, guest = await campaign(bench, token="h" * 32), await bench.join()
    assert await host.command("make_owner", seat=guest.seat) == "cannot_give"
    await bench.start(host_token="n" * 32)
    mended = await bench.join(token="n" * 32)
    assert mended.view["gm"] and mended.view["listing"]["owner"]
    assert await (await bench.join(token=host.token)).closed() == (4001, "seat_lost")


@pytest.mark.parametrize("ended", [False, True])
async def test_a_begun_games_seats_are_its_two_players(bench, ended):
    mech, pilot = await bench.game()
    if ended:
        await mech.do("end")
        await pilot.do("last_words", text="Goodbye")
    await bench.drop(pilot)
    assert await mech.command("free_seat", seat="pilot") == "already_started"
    assert (await bench.join()).answer["code"] == "room_full"
    assert (await bench.join(token=pilot.token)).seat == "pilot"


async def test_the_empty_seat_of_a_game_by_voice_is_given_only_by_knock(bench):
    pilot = await bench.create(seat="pilot", understands=KNOCK)
    for command in ("mech_by_voice", "ready", "start"):
        await pilot.do(command)
    assert await (await bench.join()).closed() == (4003, "seats_kept")
    mech = await bench.open()
    await mech.send("join", protocol=1, token=mech.token, knock=True)
    await mech.next("knocking")
    await pilot.do(**(await at_the_door(pilot))[0]["offers"][0]["command"])
    assert "deadline" in await mech.look()


async def test_a_reconnection_takes_no_seat_from_another_device_even_after_a_restart(bench):
    desk = await bench.create(device="desk")
    await bench.drop(desk)
    await bench.join(token=desk.token, device="phone")
    await bench.start()
    late = await bench.join(token=desk.token, device="desk", only_from="desk")
    assert await late.closed() == (4001, "taken_over")
    assert (await bench.join(token=desk.token, device="phone", only_from="phone")).seat == "mech"
    assert (await bench.join(token=desk.token, device="desk")).seat == "mech"


async def test_whoever_loses_a_seat_is_told_keeps_their_name_and_must_ask_for_another(bench):
    owner, bo = await campaign(bench), await bench.join(name="Bo")
    await bench.drop(bo)
    await owner.do("free_seat", seat=bo.seat)
    await bench.start()
    told = await bench.join(token=bo.token)
    assert told.answer["message"].startswith("Your seat was freed by Ada")
    assert await told.closed() == (4001, "seat_lost")
    again = await bench.join(token=bo.token, wants="new")
    assert [each.get("name") for each in again.view["players"] if each.get("taken")] == [
        "Ada",
        "Bo",
    ]


async def test_a_token_that_only_wants_its_own_seat_is_given_no_other(bench):
    await bench.create()
    assert await (await bench.join(wants="own")).closed() == (4003, "unknown_token")


async def test_the_door_knows_its_table_and_tells_namesakes_apart(bench):
    owner = await campaign(bench)
    await owner.do("name_table", name="Hellas")
    for name in ("Sam", "sam"):
        await bench.drop(await bench.join(name=name))
    seen = await door(bench, CODE.lower())
    assert (seen["poster"]["name"], seen["game"]) == ("Hellas", "breach")
    assert "paralysis" in seen["poster"]["warnings"] and SECRET not in json.dumps(seen)
    assert [each["label"] for each in seen["kept"]] == [
        "I am Sam (Player 1)",
        "I am sam (Player 2)",
    ]
    assert sum(each.get("taken", False) for each in (await owner.look())["players"]) == 3


async def test_looking_at_doors_counts_against_the_limit_on_guessing(bench):
    await bench.limit(failed_joins_per_minute=2)
    await bench.create()
    codes = [CODE, CODE, CODE, "00000000", "00000001", CODE]
    answers = [(await door(bench, code)).get("code") for code in codes]
    assert answers == [None, None, None, "no_such_room", "no_such_room", "too_many_tries"]
    assert (await bench.join()).answer["code"] == "too_many_tries"


async def test_a_watchers_link_can_never_play(bench):
    owner = await campaign(bench)
    await bench.drop(await bench.join(name="Bo"))
    code = owner.view["watch_code"]
    await bench.start()
    seen = await door(bench, code)
    assert (seen["may_play"], seen["may_watch"], seen["kept"]) == (False, True, [])
    watcher = await bench.join(code, seat="player-2")
    assert watcher.seat == "watcher-1" and CODE not in json.dumps(watcher.seen)
    assert await watcher.command("take_seat", seat="player-2") == "watch_only"
    assert (await bench.join(code, knock=True)).answer["code"] == "watch_only"
    assert (await bench.create(code)).answer["code"] == "room_exists"
    owner = await bench.join(token=owner.token)
    for command in ("take_seat", "make_gm", "make_owner"):
        assert await owner.command(command, seat="watcher-1") != "ack"


async def test_somebody_who_took_a_new_seat_by_mistake_can_knock_for_their_own(bench):
    owner = await campaign(bench)
    await bench.drop(await bench.join(name="Bo"))
    mistaken = await bench.join()
    await bench.drop(mistaken)
    caller = await bench.open(token=mistaken.token)
    await caller.send("join", protocol=1, token=caller.token, seat="player-1", knock=True)
    await caller.next("knocking")
    [shown] = await at_the_door(owner)
    assert [offer["label"] for offer in shown["offers"]] == ["Let in as Bo", "Turn away"]
    await owner.do(**shown["offers"][0]["command"])
    players = (await caller.look())["players"]
    assert caller.seat == "player-1"
    assert [each["seat"] for each in players if each.get("taken")] == ["gm", "player-1"]


async def test_nobody_lets_a_caller_in_as_a_tables_owner(bench):
    owner = await bench.create(game="skirmish", seat="federation")
    zeon = await bench.join(understands=KNOCK)
    await bench.drop(owner)
    caller = await bench.open()
    await caller.send("join", protocol=1, token=caller.token, knock=True)
    assert "key link" in (await caller.next("knocking"))["text"]
    assert await at_the_door(zeon) == []


async def test_a_begun_game_cannot_be_given_away(bench):
    mech, pilot = await bench.table()
    await begin(mech, pilot)
    assert await mech.command("make_owner", seat="pilot") == "not_a_table"


async def test_the_operator_issues_a_key_while_the_relay_runs(bench, capsys):
    lost, player = await campaign(bench), await bench.join()
    data = ["--data", str(bench.folder)]
    assert main(["rooms", *data]) == 0
    assert capsys.readouterr().out.split() == [CODE, "2027-01-15", "08:00", "breach", "2", "seated"]
    assert main(["key", f"https://relay.example.org/rooms/{CODE}", *data]) == 0
    key = read_invite(capsys.readouterr().out)
    assert key.relay == "https://relay.example.org"
    owner = await bench.join(token=key.token, wants="own")
    assert SECRET in json.dumps(owner.view) and owner.view["listing"]["owner"]
    assert await lost.closed() == (4001, "taken_over")
    assert await (await bench.join(token=lost.token)).closed() == (4001, "seat_lost")
    assert (await player.look())["players"][0]["name"] == "Ada"
    assert main(["key", "00000000", *data]) == 1
    assert "No room has the code" in capsys.readouterr().err


async def stored_as(bench, sample, *changes):
    await bench.stop()
    bench.folder = bench.folder.with_name("earlier")
    bench.folder.mkdir()
    with closing(sqlite3.connect(bench.folder / FILE_NAME)) as db:
        db.executescript(";".join([(SAMPLES / sample).read_text(encoding="utf-8"), *changes]))
    await bench.start()


@pytest.mark.parametrize(
    ("code", "seats"), [("BREACH00", ["gm", "player-1"]), ("SK1RM1SH", ["federation", "zeon"])]
)
async def test_a_stored_table_is_owned_by_its_gm_or_its_first_seat(bench, code, seats):
    await stored_as(bench, "table-rooms-1.sql")
    wires = [await bench.join(code, token=letter * 32) for letter in "gp"]
    assert [wire.seat for wire in wires] == seats
    assert [wire.view["listing"]["owner"] for wire in wires] == [True, False]


async def test_a_stored_table_with_no_gm_has_no_owner_until_it_is_given_a_key(bench, capsys):
    holders = json.dumps({hash_of("p" * 32): "pilot-1"})
    await stored_as(bench, "rooms-2.sql", f"UPDATE rooms SET holders = '{holders}'")
    player = await bench.join(token="p" * 32)
    assert player.seat == "pilot-1" and "no owner" in player.view["seats_note"]
    assert await player.command("take_seat", seat="gm") != "ack"
    assert main(["key", CODE.lower(), "--data", str(bench.folder)]) == 0
    owner = await bench.join(token=capsys.readouterr().out.strip().partition("#seat=")[2])
    assert owner.view["gm"] and owner.view["listing"]["owner"]


async def test_the_third_format_of_the_database_opens_whole(bench):
    await stored_as(bench, "rooms-3.sql")
    gm = await bench.join(token="g" * 32, device="desk", only_from="desk")
    assert gm.view["listing"]["owner"] and gm.view["scene"]["title"] == "Stores"
    assert "The mole is Kade." in json.dumps(gm.view)
    player = await bench.join(token="p" * 32)
    await player.do("act", offer="recruit", id="first")  # It was done before it was stored.
    [card] = [card for group in player.view["board"]["groups"] for card in group.get("cards", ())]
    assert await request(player, "fetch_picture", picture=card["face"]["picture"]) == "answer"
    watcher = await bench.join("DJ97YEDS", token="w" * 32)
    assert await watcher.command("take_seat", seat="pilot-2") == "watch_only"
    assert ["kumquat" in json.dumps(each.view) for each in (player, watcher)] == [True, False]
    assert "freed by Ada" in (await bench.join(token="f" * 32)).answer["message"]
    pilot = await bench.join("ENDED000", token="p" * 32)
    assert pilot.view["afterword"]["written"] == "The lake"
