"""The relay's part in the call, in plain JSON: introductions, headsets, and a line that dies."""

import base64
import hmac

import pytest

from blackbox.engine.refusal import Refusal
from net.headset import headset_key
from net.relay.ice import CREDENTIAL_LIFE_S, Ice, read_addresses
from net.relay.people import hash_of
from tests.net.bench import Bench
from tests.net.wire import CODE, all_working, begin, until

OFFER = {"type": "offer", "sdp": "v=0"}
TALKING = {"microphone": "open", "hears": True, "joined": True}


@pytest.fixture
async def relay(tmp_path):
    async with Bench(tmp_path) as relay:
        yield relay


async def report(wire, attempt="a", silent_ms=0, **end):
    await wire.send("line", end=TALKING | end, attempt=attempt, silent_ms=silent_ms)
    return await wire.ping()


async def talking(relay, **options):
    mech, pilot = await relay.table(**options)
    await report(mech, "m")
    await report(pilot, "p")
    await begin(mech, pilot)
    return mech, pilot


async def headset_of(relay, wire):
    return await relay.join(token=headset_key(hash_of(wire.token)), understands=["headset"])


def of_type(kind, messages):
    return [each for each in messages if each["type"] == kind]


async def test_both_ends_are_told_to_dial_and_only_one_to_offer(relay):
    mech, pilot = await relay.table()
    assert not of_type("dial", await report(mech, "m"))
    [second] = of_type("dial", await report(pilot, "p"))
    first = await mech.next("dial")
    assert first["call"] == second["call"]
    assert (first["offer"], second["offer"]) == (True, False)
    assert first["ice_servers"] == []
    assert not of_type("dial", await report(pilot, "p", microphone="muted"))


async def test_introductions_pass_in_order_and_those_of_an_earlier_try_are_dropped(relay):
    mech, pilot = await talking(relay)
    [old] = of_type("dial", pilot.seen)
    [new] = of_type("dial", await report(pilot, "again"))
    await mech.send("introduce", call=old["call"], description=OFFER)
    for n in range(30):
        await mech.send("introduce", call=new["call"], candidate={"candidate": str(n)})
    await mech.ping()
    passed = of_type("introduce", await pilot.ping())
    assert [each["candidate"]["candidate"] for each in passed] == [*map(str, range(30))]


@pytest.mark.parametrize(
    "message",
    [
        {"type": "introduce", "call": "m p", "description": OFFER | {"sdp": "x" * 40_000}},
        {"type": "introduce", "call": "m p", "description": {"type": "rollback", "sdp": ""}},
        {"type": "introduce", "call": "m p", "candidate": {"candidate": 7}},
        {"type": "line", "end": {"microphone": "loud"}},
        {"type": "line", "end": {}, "attempt": "two words"},
        {"type": "line", "end": {}, "silent_ms": 10**9},
    ],
)
async def test_bad_signalling_is_refused_and_harms_no_game(relay, message):
    mech, pilot = await talking(relay)
    before = await pilot.look()
    await mech.send(**message)
    assert (await mech.next("refused"))["code"] == "malformed"
    assert await pilot.ping() == []
    assert pilot.view == before
    await mech.do("wake")


async def test_only_the_two_seats_can_join_the_line(relay):
    _, pilot = await talking(relay)
    await relay.drop(pilot)
    caller = await relay.open()
    await caller.send("join", protocol=1, token=caller.token, knock=True, understands=["knock"])
    await caller.next("knocking")
    assert of_type("refused", await report(caller))[0]["code"] == "not_seated"
    await caller.send("introduce", call="m p", description=OFFER)
    assert (await caller.next("refused"))["code"] == "not_on_the_line"
    stranger = await relay.join(understands=["headset"])
    assert stranger.answer["code"] == "unknown_headset"


async def test_a_table_game_has_no_line(relay):
    gm = await relay.create(game="mecha-borg", seat=None)
    assert of_type("refused", await report(gm))[0]["code"] == "no_line"
    assert (await headset_of(relay, gm)).answer["code"] == "unknown_headset"


async def test_a_headset_has_the_line_and_nothing_else(relay):
    mech, pilot = await relay.game()
    headset = await headset_of(relay, pilot)
    assert list(headset.view) == ["line"]
    assert "cuts_at" not in headset.view["line"]
    assert await headset.command("pause") == "not_seated"
    await report(headset)
    assert (await mech.look())["line"]["pilot"] == TALKING | {"headset": True}

    await pilot.send("aside", aside={"errand": "mute"})
    assert (await headset.next("aside"))["aside"] == {"errand": "mute"}
    await headset.send("aside", aside={"levels": 3})
    assert (await pilot.next("aside"))["aside"] == {"levels": 3}
    assert not of_type("aside", await mech.ping())
    await pilot.do("wake")

    as_a_token = await relay.join(token=headset.token)
    assert as_a_token.answer["type"] == "refused"


async def test_a_headset_outlasts_a_restart_and_ends_with_its_seat(relay):
    mech, pilot = await relay.table()
    await relay.start()
    headset = await headset_of(relay, pilot)
    mech = await relay.join(token=mech.token)
    await mech.do("free_seat", seat="pilot")
    assert await headset.closed() == (4001, "unknown_headset")
    assert (await headset_of(relay, pilot)).answer["code"] == "unknown_headset"


async def test_the_newest_page_to_open_comms_has_them(relay):
    _, pilot = await relay.table()
    first = await headset_of(relay, pilot)
    second = await headset_of(relay, pilot)
    assert await first.closed() == (4001, "headset_replaced")
    await report(pilot)
    assert await second.closed() == (4001, "headset_replaced")


async def test_a_line_that_is_dead_for_five_seconds_pauses_and_gives_the_time_back(relay):
    mech, pilot = await talking(relay)
    await relay.passes(21_000, mech, pilot)
    await report(pilot, "p", silent_ms=1000, hears=False)
    await relay.passes(3900, mech, pilot)
    assert not mech.view["paused"]
    await relay.passes(100, mech, pilot)
    assert (mech.view["pause_cause"], mech.view["left_ms"]) == ("line", 580_000)

    await mech.do("resume")
    await pilot.do("resume")
    await relay.passes(10_000, mech, pilot)
    assert not mech.view["paused"], "they chose to go on without it"


@pytest.mark.parametrize("then", [{}, {"microphone": "muted"}, {"hears": False, "declined": True}])
async def test_a_line_that_comes_back_or_is_given_up_pauses_nothing(relay, then):
    mech, pilot = await talking(relay)
    await relay.passes(2000, mech, pilot)
    await report(pilot, "p", silent_ms=1000, hears=False)
    await relay.passes(2000, mech, pilot)
    await report(pilot, "p", **then)
    await relay.passes(10_000, mech, pilot)
    assert not mech.view["paused"]


@pytest.mark.parametrize("reloaded", [True, False])
async def test_two_pages_that_return_without_their_call_have_a_dead_line(relay, reloaded):
    players = await talking(relay)
    await relay.passes(2000, *players)
    for each in players:
        each.drop()
    await until(lambda: not relay.rooms.find(CODE).peers)
    mech, pilot = [await relay.join(token=each.token) for each in players]
    if not reloaded:
        await report(mech, "m")
        await report(pilot, "p")
    await relay.passes(5000, mech, pilot)
    assert mech.view.get("pause_cause") == ("line" if reloaded else None)


async def test_zero_waits_for_a_dead_line(relay):
    mech, pilot = await talking(relay, countdown_s=30)
    await relay.passes(28_000, mech, pilot)
    await report(mech, "m", silent_ms=1000, hears=False)
    await relay.passes(2000, mech, pilot)
    assert (mech.view["pause_cause"], mech.view["left_ms"]) == ("line", 3000)


async def test_a_dead_line_tells_the_pilot_nothing_of_a_repair_that_ends_meanwhile(relay):
    seen = []
    for code, repair_s in (("7K3M9QXZ", 10), ("7K3M9QX2", 200)):
        mech, pilot = await talking(relay, code=code, repair_s=repair_s)
        await pilot.do("start_repair", subsystem="hud")
        await relay.passes(8000, mech, pilot)
        await report(pilot, "p", silent_ms=1000, hears=False)
        seen.append([])
        for _ in range(10):
            await relay.passes(500, mech, pilot)
            seen[-1].append(pilot.view)
    assert seen[0] == seen[1]
    assert pilot.view["pause_cause"] == "line"


async def test_the_parting_is_no_dead_line(relay):
    mech, pilot = await talking(relay, scenario=all_working("ejection_seat"))
    await mech.do("activate", subsystem="ejection_seat")
    await report(pilot, "p", silent_ms=1000, hears=False)
    await relay.passes(10_000, mech, pilot)
    assert not mech.view["paused"]


async def test_turn_credentials_are_short_lived_and_the_secret_stays_here(relay):
    await relay.start(ice=Ice(("stun:s.example",), ("turn:t.example",), "our secret"))
    _, pilot = await talking(relay)
    stun, turn = of_type("dial", pilot.seen)[0]["ice_servers"]
    assert stun == {"urls": ["stun:s.example"]}
    assert turn["username"] == f"{relay.today + CREDENTIAL_LIFE_S}:blackbox"
    signature = hmac.digest(b"our secret", turn["username"].encode(), "sha1")
    assert base64.b64decode(turn["credential"]) == signature
    assert "our secret" not in str(pilot.seen)


def test_servers_are_read_as_people_write_them():
    written = "Example.org:3478, turn://[::1] turns:t.example:5349?transport=tcp"
    assert read_addresses(written, "turn") == (
        "turn:example.org:3478",
        "turn:[::1]",
        "turns:t.example:5349?transport=tcp",
    )
    for wrong in ("https://example.org", "turn:example.org", "a.org?transport=tcp", "a.org:70000"):
        with pytest.raises(ValueError):
            read_addresses(wrong, "stun")
    with pytest.raises(Refusal, match="--turn-secret"):
        Ice(turn=("turn:example.org",))
