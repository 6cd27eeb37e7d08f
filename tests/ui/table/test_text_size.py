"""A table follows the text size, as the rest of the window does."""

import pytest

from tests.ui.blackbox.test_text_size import in_view, misfits, settle
from tests.ui.table.helpers import choices, gather, in_combat, panel, send
from ui.desktop.settings import settings
from ui.widgets.header import LinkMark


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


async def test_a_gms_header_keeps_its_title_and_link_in_a_small_window_with_doubled_text(arrive):
    (gm,) = await gather(arrive)
    await send(gm, "fallen_sky")
    gm.window.resize(800, 600)
    settings.text_size = 200
    settle()
    header = gm.window.page.frame.header
    link = header.findChild(LinkMark)
    assert header.title.width() > 600
    assert link.width() >= link.sizeHint().width()
