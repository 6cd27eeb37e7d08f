"""The first release's console plays on this relay, and this console on the first release's."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.ui.blackbox.pair import wake
from tests.ui.first_release import parts
from tests.ui.player import until

pytestmark = [pytest.mark.release, pytest.mark.timeout(180)]

FIRST_RELEASE = "3112a88"
HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def first_release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first-release")
    archive = subprocess.run(
        ["git", "archive", FIRST_RELEASE], cwd=HERE.parents[2], capture_output=True
    )
    if archive.returncode:
        pytest.skip(f"This checkout's history does not reach back to {FIRST_RELEASE}")
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    for name in ("parts.py", "its_side.py"):
        shutil.copy(HERE / name, folder / "tests" / "ui")
    return folder


@pytest.mark.parametrize("we_host", [True, False], ids=["this relay", "its relay"])
@pytest.mark.parametrize(
    ("game", "seat"), [("blackbox", "mech"), ("blackbox", "pilot"), ("mecha-borg", "gm")]
)
async def test_a_game_between_the_two_releases(arrive, first_release, game, seat, we_host):
    ours, invites = arrive(), []
    if we_host:
        await parts.sit(ours, game, seat, "", lambda invite: invites.append(str(invite)))
        await until(lambda: invites)
    sitting = json.dumps([game, seat, invites[0] if invites else ""])
    with subprocess.Popen(
        [sys.executable, "-m", "pytest", "-qs", "tests/ui/its_side.py"],
        cwd=first_release,
        env=os.environ | {"PYTHONPATH": str(first_release), "SITTING": sitting},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as theirs:
        try:
            if not we_host:
                invite = re.search(r"http\S+", await asyncio.to_thread(theirs.stdout.readline))[0]
                await parts.sit(ours, game, None, invite, None)
            await parts.play(ours, wake)
        finally:
            report, _ = await asyncio.to_thread(theirs.communicate)
            print(report)
    assert theirs.returncode == 0
