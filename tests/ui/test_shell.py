"""The screens outside a game, and what they remember."""

import asyncio
import shutil
import socket
import sys
from pathlib import Path

import pytest

from net.relay.running import RelayThread, listen
from net.relay.server import Policy
from tests.net.proxy import free_port
from tests.ui.blackbox.pair import join
from ui import app
from ui.blackbox import actions
from ui.desktop import keys
from ui.desktop.settings import settings
from ui.look import theme
from ui.seats.saved_games import spare_tickets
from ui.widgets.button import Button

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
async def relay(tmp_path):
    relay = RelayThread(listen("127.0.0.1", 0, or_any=False), tmp_path / "relay", Policy())
    await relay.started()
    yield f"http://127.0.0.1:{relay.port}"
    await relay.stop()


async def test_a_bad_invite_gets_a_sentence_and_changes_nothing(arrive, relay):
    player = arrive()
    await player.click("Join")
    for invite, sentence in (
        ("see you at eight", "That is not an invite"),
        (f"{relay}/rooms/ABC", "eight letters and digits"),
        (f"{relay}/rooms/7K3M9QXA", "There is no such room"),
        (f"http://127.0.0.1:{free_port()}/rooms/7K3M9QXA", "Nothing is listening"),
    ):
        player.window.page.field.selectAll()
        await player.paste(invite)
        player.type("\n")
        await player.sees(sentence)
        assert player.window.page.field.text() == invite
    assert spare_tickets() == []


async def test_a_relay_of_mine_is_remembered(arrive, relay):
    host = arrive()
    await host.click("Host")
    await host.click("A relay of mine")
    await host.paste(relay)
    host.type("\n")
    await host.sees(f"{relay}/rooms/")
    again = arrive()
    await again.click("Host")
    await again.click("Open the table")
    await again.sees(f"{relay}/rooms/")


async def test_a_busy_port_moves_and_the_invite_says_where(arrive, monkeypatch):
    with socket.create_server(("0.0.0.0", 0)) as busy:
        monkeypatch.setattr("ui.seats.hosting.DEFAULT_PORT", busy.getsockname()[1])
        host, guest = arrive(), arrive()
        await host.click("Host")
        await host.click("Same network")
        await host.sees("/rooms/")
        await join(guest, host.shell.seat.hosting.invites[0])
        await guest.sees("You are the pilot")


async def test_version_1_settings_and_tickets_open_whole(arrive, data):
    (data / "tables/abc").mkdir(parents=True)
    shutil.copy(SAMPLES / "settings-1.ini", data / "settings.ini")
    shutil.copy(SAMPLES / "ticket-1.json", data / "tables/abc/ticket.json")
    assert (settings.volume, settings.muted, settings.device) == (35, True, "Headphones")
    assert (settings.calm, settings.reach) == (True, "relay")
    assert settings.text_size == 100
    assert (keys.ACT.key, actions.REPORT.key) == ("J", ",")
    await arrive().sees("Return to Blackbox as the pilot")


def test_a_stored_text_size_opens(data):
    data.mkdir()
    shutil.copy(SAMPLES / "settings-1-text-size.ini", data / "settings.ini")
    assert (settings.text_size, settings.calm) == (150, True)


async def test_a_data_folder_that_cannot_be_written_gets_a_sentence(arrive, data):
    data.write_text("a file, where the folder should be")
    player = arrive()
    await player.click("Play at this computer")
    await player.sees("Not a directory" if sys.platform != "win32" else "tables")


async def test_a_key_is_rebound_by_keys_alone_and_a_clash_swaps(arrive):
    player = arrive()
    await player.press("F1")
    while not player.window.focusWidget().accessibleName().startswith(keys.ACT.meaning):
        await player.press("Tab")
    await player.press("Return")
    await player.press("R")
    assert (keys.ACT.key, actions.REPORT.key) == ("R", "Space")
    await player.sees("had that key, and now has Space")
    await player.press("Return")
    await player.press("Return")  # Not a key that can be given away.
    await player.press("Esc")
    await player.click("Play at this computer")
    await player.press("R", "I am ready")
    await player.button("Begin")


async def test_the_sound_settings_are_remembered(arrive):
    player = arrive()
    await player.press("F1")
    await player.press("Left")
    await player.click("Sound: on")
    await player.click("Motion")
    await player.click("Sound check")
    assert (settings.volume, settings.muted, settings.calm) == (55, True, True)
    assert player.window.speaker.trouble() in player.text()


async def test_full_screen(arrive):
    player = arrive()
    await player.press("F11")
    assert player.window.isFullScreen()


async def test_a_bug_is_logged_and_shown_as_one_sentence(arrive, monkeypatch, caplog):
    player = arrive()
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    app.report_faults(player.window, asyncio.get_running_loop())
    Button("Bug", lambda: 1 / 0).click()
    await player.sees("Something went wrong")
    assert "ZeroDivisionError" in caplog.text
    assert "Zero" not in player.text()


@pytest.mark.parametrize("ink", theme.INKS, ids=lambda ink: ink.name())
def test_every_ink_has_contrast_enough(ink):
    def brightness(colour):
        linear = [
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
            for part in colour.getRgbF()[:3]
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    for ground in (theme.BLACK, theme.PLATE, theme.tint(theme.AMBER, 0.14)):
        assert brightness(ink) / brightness(ground) >= 4.5
