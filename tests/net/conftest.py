import logging

import pytest

from tests.net.bench import Bench


@pytest.fixture
async def bench(tmp_path, caplog):
    """Any traceback that is logged fails the test, unless it clears `caplog`."""
    async with Bench(tmp_path / "relay") as bench:
        yield bench
    records = caplog.get_records("call")
    assert not [each for each in records if each.exc_info and each.levelno >= logging.ERROR]


@pytest.fixture(autouse=True)
def direct(no_system_proxy):
    pass
