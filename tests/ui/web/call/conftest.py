import pytest

from tests.ui.web.call.voices import EAR, speaking, speech_of


@pytest.fixture(scope="module")
def speakers(tmp_path_factory):
    """A browser for each seat: one would take its own two pages' voices for an echo."""
    folder = tmp_path_factory.mktemp("voices")
    with speaking(speech_of("mech", folder)) as mech, speaking(speech_of("pilot", folder)) as pilot:
        yield {"mech": mech, "pilot": pilot}


@pytest.fixture
async def phone_of(speakers):
    """Gives a new `Phone` that speaks with that seat's voice, each time it is awaited."""
    phones = []

    async def phone_of(seat, size="tall", before=""):
        phones.append(await speakers[seat].phone(size, before=EAR + before))
        return phones[-1]

    yield phone_of
    for phone in phones:
        await phone.close()
    assert not [fault for phone in phones for fault in phone.faults]


@pytest.fixture
def seat_two(relay, phone_of):
    async def seat_two(size="tall", invite=None, before="", **options):
        wire = await relay.create(options=options)
        mech, pilot = await phone_of("mech", size), await phone_of("pilot", size, before)
        await mech.open(f"{relay.invite}#seat={wire.token}")
        await mech.sees("You are the mech")
        await pilot.sit(invite or relay.invite)
        return mech, pilot

    return seat_two
