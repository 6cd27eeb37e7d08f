"""The call through two NATs, with and without coturn. Making the networks needs root."""

from contextlib import ExitStack

import pytest

from net.relay.ice import Ice
from tests.ui.web.call.coturn import SECRET, coturn
from tests.ui.web.call.homes import PRIVATE, SERVER, Homes
from tests.ui.web.call.voices import hear_each_other, hears_nothing, open_comms, speaking, speech_of

pytestmark = [pytest.mark.thorough, pytest.mark.timeout(180)]

STUN = Ice(stun=(f"stun:{SERVER}",))
TURN = Ice(STUN.stun, (f"turn:{SERVER}",), SECRET)


@pytest.fixture(scope="module")
def homes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("coturn")
    with Homes() as homes, coturn(folder, SERVER, inside=homes.inside("internet")):
        yield homes


@pytest.fixture(scope="module")
def speakers(homes, tmp_path_factory):
    folder = tmp_path_factory.mktemp("voices")
    with ExitStack() as browsers:
        yield {
            seat: browsers.enter_context(
                speaking(speech_of(seat, folder), executable_path=homes.chromium(seat, folder))
            )
            for seat in PRIVATE
        }


@pytest.fixture(autouse=True)
async def relay_in_reach(relay, homes):
    bridges = [await homes.reach(seat, relay.port) for seat in PRIVATE]
    yield
    for bridge in bridges:
        bridge.close()


async def path_of(*phones):
    """The kinds of address that the sound is travelling between."""
    kinds = set()
    for phone in phones:
        [transport] = await phone.run("ear.stats('transport')")
        pairs = {each["id"]: each for each in await phone.run("ear.stats('candidate-pair')")}
        local = {each["id"]: each for each in await phone.run("ear.stats('local-candidate')")}
        chosen = local[pairs[transport["selectedCandidatePairId"]]["localCandidateId"]]
        kinds.add("relay" if "relayProtocol" in chosen else "direct")
    return kinds


async def test_a_plain_http_address_is_named_as_the_cause(relay, seat_two):
    mech, pilot = await seat_two(invite=str(relay.invite).replace("127.0.0.1", "192.168.2.2"))
    await pilot.tap("Open comms")
    await pilot.sees("A browser gives no microphone to a plain http address")
    await mech.sees("Their browser gives no microphone to a plain http address")


async def test_stun_is_enough_for_ordinary_homes_and_for_a_change_of_network(
    relay, homes, seat_two
):
    homes.set_nat("pilot", hard=False)
    await relay.start(ice=STUN)
    mech, pilot = await seat_two()
    await open_comms(mech, pilot)
    assert await path_of(mech, pilot) == {"direct"}

    homes.move("mech")
    await mech.until("ear.connections.length > 1")
    await hear_each_other(mech, pilot)


async def test_with_a_hard_nat_and_no_turn_both_are_told(relay, homes, seat_two):
    homes.set_nat("pilot", hard=True)
    await relay.start(ice=STUN)
    mech, pilot = await seat_two()
    for phone in (mech, pilot):
        await phone.tap("Open comms")
    for phone in (mech, pilot):
        await phone.sees("Your two networks give no path")
    assert await hears_nothing(mech)
    await pilot.tap("Use our own call")
    await mech.sees("They would rather use a call of your own")


async def test_coturn_carries_the_call_past_a_hard_nat(relay, homes, seat_two):
    homes.set_nat("pilot", hard=True)
    await relay.start(ice=TURN)
    mech, pilot = await seat_two()
    await open_comms(mech, pilot)
    assert "relay" in await path_of(mech, pilot)
