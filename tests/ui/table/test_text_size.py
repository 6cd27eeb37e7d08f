"""A table follows the text size, as the rest of the window does."""

import pytest

from tests.ui.blackbox.test_text_size import in_view, misfits, settle
from tests.ui.table.helpers import choices, in_combat, panel
from ui.desktop.settings import settings


@pytest.mark.thorough
async def test_enlarged_text_stacks_the_table_and_plain_text_puts_it_back(arrive):
    _, guest = await in_combat(arrive)
    page = guest.window.page
    settle()
    plain, before = page.bar.text.font().pixelSize(), page.bar.geometry()
    settings.text_size = 200
    settle()
    assert page.bar.text.font().pixelSize() > 1.7 * plain
    assert in_view(choices(guest)["Machinegun"])
    assert in_view(await guest.button("X-Card"))
    found = list(misfits(guest))
    await guest.click("More")
    settle()
    assert not panel(guest).visibleRegion().isEmpty()
    assert [*found, *misfits(guest)] == []
    await guest.press("Esc")
    settings.text_size = 100
    settle()
    assert page.bar.geometry() == before
