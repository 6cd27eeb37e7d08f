"""Browsers whose microphones speak, and what a player hears through them."""

import asyncio
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.net.wire import all_working
from tests.ui.web.browser import Chromium

EAR = Path(__file__).with_name("ear.js").read_text(encoding="utf-8")
SPEECHES = {
    "mech": ("en-gb", "I remember the first morning that you climbed in and told me your name"),
    "pilot": ("en-us+f3", "When we are out of here I will take you to see the ocean at my home"),
}
QUIET_S = 1.5
"""Longer than any gap in those speeches, which go round and round."""


def need(*programs):
    if missing := [each for each in programs if not shutil.which(each)]:
        pytest.skip(f"needs {', '.join(missing)}")


def speech_of(seat, folder):
    need("espeak-ng", "sox")
    (voice, words), path = SPEECHES[seat], folder / f"{seat}.wav"
    spoken = subprocess.check_output(["espeak-ng", "--stdout", "-v", voice, words])
    subprocess.run(["sox", "-V1", "-", "-r", "48000", path], input=spoken, check=True)
    return path


def speaking(sound, **options):
    """A Chromium whose microphone plays that file, and whose camera shows a test card."""
    need("chromium")
    arguments = [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-audio-capture={sound}",
    ]
    return Chromium(args=arguments, **options)


def mended(*ids):
    """A scenario in which these need no repair, and the pilot knows of them."""
    return {"subsystems": [each | {"reachable": True} for each in all_working(*ids)["subsystems"]]}


async def open_comms(*phones):
    for phone in phones:
        await phone.tap("Open comms")
    await hear_each_other(*phones)


async def hear_each_other(*phones):
    for phone in phones:
        now = await phone.run("Date.now()")
        await phone.until(f"ear.speech.filter((at) => at > {now}).length > 10")


async def hears_nothing(phone):
    """For a while, from now."""
    now = await phone.run("Date.now()")
    await asyncio.sleep(QUIET_S)
    return await phone.run(f"!ear.speech.some((at) => at > {now})")


async def line_is_dead(*phones):
    """Neither hears anything, and neither device has anything left to send with."""
    assert all(await asyncio.gather(*map(hears_nothing, phones)))
    for phone in phones:
        assert not await phone.run("ear.sending()")


async def frames_received(phone):
    streams = await phone.run("ear.stats('inbound-rtp', 'video')")
    return sum(each.get("framesReceived", 0) for each in streams)


def capturing(kind):
    return f"ear.captured.some((track) => track.kind === '{kind}' && track.readyState === 'live')"
