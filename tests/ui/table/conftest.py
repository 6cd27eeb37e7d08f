import pytest


@pytest.fixture(autouse=True)
def loaded(dice):
    """No test of a table rolls by chance."""
