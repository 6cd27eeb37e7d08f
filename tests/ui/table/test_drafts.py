"""Notes that the relay has not taken outlast the window."""

import shutil
from pathlib import Path

from tests.net.proxy import Proxy
from tests.ui.blackbox.pair import join
from tests.ui.line import through, unplug
from tests.ui.player import until
from tests.ui.table.company import gather, more
from ui.seats.drafts import FILE_NAME, Drafts, Unsent

SAMPLE = Path(__file__).parents[2] / "samples" / "drafts-1.json"


async def test_notes_typed_with_no_link_are_sent_by_the_next_window(arrive):
    [gm] = await gather(arrive, game="breach")
    async with Proxy(target=0) as proxy:
        guest = arrive()
        await join(guest, through(proxy)(gm.shell.seat.hosting.invites[0]))
        await guest.button("X-Card")
        await more(guest, "Campaign", "The table's notes")
        plug_in = unplug(proxy)
        await until(lambda: guest.shell.seat.trouble)
        guest.type("Ask Juno.")
        await guest.shell.close()
        plug_in()
        guest = arrive()
        await guest.sees("Return to")
        await guest.press("Return")
        await until(lambda: "Ask Juno." in [note.text for note in gm.view.notes])
        await until(lambda: guest.shell.seat.drafts.get("notes.table") is None)


def test_the_first_format_opens_whole_and_what_is_taken_is_forgotten(tmp_path):
    shutil.copy(SAMPLE, tmp_path / FILE_NAME)
    drafts, text = Drafts(tmp_path), "The dock is mined.\n\nAsk Juno."
    assert drafts.get("notes.table") == Unsent(text, was="The dock is mined.")
    drafts.keep("notes.table", text, was=text)
    assert Drafts(tmp_path).get("notes.table") is None


def test_a_damaged_file_stops_no_play(tmp_path, caplog):
    (tmp_path / FILE_NAME).write_bytes(SAMPLE.read_bytes()[:60])
    assert Drafts(tmp_path).get("notes.table") is None
    assert "damaged" in caplog.text
