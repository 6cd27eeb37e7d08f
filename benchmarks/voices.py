"""How far the window's replay is from the voices that a real PulseAudio plays."""

import asyncio
import os
import shutil
import statistics
import subprocess
import time
from array import array

from benchmarks import offscreen
from blackbox.engine.recording import open_recording
from blackbox.games import GAMES
from tests.packaging.desktop import running, speakers
from tests.sounds.spoken_game import AT_THE_ROLL, PIECES, RECORDING, TAPE
from tests.ui.player import until
from ui.blackbox.replay import Replay
from ui.seats import tapes
from ui.window.main import Window

TRIES = 7
LOUD = 900
EAR = ("parec", "--latency-msec=10", "--format=s16le", "--device=null.monitor")


def first_word() -> float:
    with running(*EAR, stdout=subprocess.PIPE) as ear:
        while max(array("h", ear.stdout.read(1024))) < LOUD:
            pass
        return time.monotonic()


async def measure() -> None:
    (tape := tapes.path_of(PIECES[0].tape)).parent.mkdir()
    shutil.copy(TAPE, tape)
    window, begins = Window(), round(AT_THE_ROLL[0] * 1000)
    replay = Replay(open_recording(RECORDING, GAMES), window, lambda: None)
    window.show_page(replay)
    window.show()
    await until(lambda: replay.voices.ready, seconds=60)
    shown, gaps = [], []
    replay.timeline.valueChanged.connect(lambda at: shown.append((time.monotonic(), at)))
    replay.timeline.setValue(begins - 10_000)
    replay._toggle()
    for _ in range(TRIES):
        replay.timeline.setValue(begins - 3000)
        await asyncio.sleep(1)
        heard = await asyncio.to_thread(first_word)
        gaps.append([at for when, at in shown if when <= heard][-1] - begins)
    replay.voices.close()
    print(
        f"  The picture's lead as a word is heard: median {statistics.median(gaps)} ms, of {gaps}"
    )


if __name__ == "__main__":
    with speakers() as sound:
        os.environ |= sound
        offscreen.run(measure())
