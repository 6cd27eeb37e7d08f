"""Each script has a process of its own, since Qt looks for a sound server only once."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from textwrap import dedent

import pytest

linux = pytest.mark.skipif(sys.platform != "linux", reason="chooses devices through PulseAudio")

PRELUDE = """
import subprocess
import sys
from array import array
from PySide6.QtCore import QCoreApplication
from sounds.cues import Cue
from sounds.speaker import Speaker

app = QCoreApplication()
speaker = Speaker()

def use_everything():
    speaker.prepare(Cue)
    speaker.loop(Cue.HUM)
    speaker.configure(50, False, "Lost headphones")
    speaker.play(Cue.ZERO)
    speaker.stop_all()

def wait_until(output, audible):
    listen = ["parec", "--latency-msec=20", "--format=s16le", f"--device={output}.monitor"]
    with subprocess.Popen(listen, stdout=subprocess.PIPE) as ear:
        while (max(array("h", ear.stdout.read(4096))) > 100) != audible:
            app.processEvents()
        ear.terminate()
"""


def run(script, server="/nowhere"):
    done = subprocess.run(
        [sys.executable, "-c", PRELUDE + dedent(script)],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PULSE_SERVER": f"unix:{server}", "PIPEWIRE_REMOTE": "/nowhere"},
        capture_output=True,
        text=True,
        timeout=30,
    )
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr
    return done.stdout.splitlines()


@pytest.fixture
def server():
    """A private PulseAudio with two outputs, Desk (the default) and Headset."""
    if not (shutil.which("pulseaudio") and shutil.which("parec")):
        pytest.skip("needs PulseAudio")
    with tempfile.TemporaryDirectory() as home:  # Short enough for a socket's name.
        socket = Path(home, "socket")
        sink = "module-null-sink sink_name={0} sink_properties=device.description={0} norewinds=1"
        modules = [
            *map(sink.format, ("Desk", "Headset")),
            f"module-native-protocol-unix auth-anonymous=1 socket={socket}",
        ]
        with subprocess.Popen(
            ["pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={m}" for m in modules)],
            env={"PATH": os.environ["PATH"], "HOME": home, "XDG_RUNTIME_DIR": home},
            stderr=subprocess.DEVNULL,
        ) as daemon:
            while not socket.exists():
                assert daemon.poll() is None
                time.sleep(0.01)
            yield socket
            daemon.terminate()


def test_nothing_loads_while_muted_and_a_missing_library_is_explained():
    loaded, devices, trouble = run("""
        speaker.configure(80, True, "")
        speaker.loop(Cue.HUM)
        speaker.play(Cue.CHECK)
        print({"PySide6.QtMultimedia", "sounds.synth"} & set(sys.modules))
        sys.modules["PySide6.QtMultimedia"] = None
        use_everything()
        print(speaker.devices(), speaker.trouble(), sep="\\n")
    """)
    assert (loaded, devices) == ("set()", "[]")
    assert "library is missing" in trouble


@linux
def test_with_no_device_the_game_goes_on_and_the_check_says_why():
    said = run("use_everything(); print(speaker.trouble())")
    assert said == ["No speakers or headphones were found."]


@linux
def test_a_voice_fades_loops_and_lets_its_stream_go(server):
    said = run(
        """
        speaker.devices()
        from PySide6.QtMultimedia import QMediaDevices
        from sounds.voice import Voice

        desk = QMediaDevices.defaultAudioOutput()
        hum, roll = Voice(Cue.HUM, desk, gain=1), Voice(Cue.ROLL, desk, gain=1)
        hum.loop(now=0)
        print(*map(hum.tend, (0.4, 0.9, 1, 1000)))
        hum.stop(now=1000)
        print(*map(hum.tend, (1000.4, 1002)))
        roll.play(now=0)
        spare = roll.tend(0.01)
        roll.play(now=0.01)
        print(roll.tend(0.01) == spare, round(roll.tend(1)), roll.tend(3))
        """,
        server,
    )
    assert said == ["0.02 0.02 2.0 2.0", "0.02 inf", "True 2 inf"]


@linux
def test_a_damaged_cue_is_explained_and_the_others_still_sound(server):
    said = run(
        """
        from pathlib import Path
        whole = Cue.path.fget
        Cue.path = property(lambda cue: Path("README.md") if cue is Cue.CHECK else whole(cue))
        speaker.play(Cue.CHECK)
        print(speaker.trouble())
        speaker.play(Cue.ZERO)
        wait_until("Desk", audible=True)
        """,
        server,
    )
    assert said == ["A sound could not be played on this output."]


@linux
def test_the_hum_follows_the_settings(server):
    said = run(
        """
        speaker.configure(100, False, "Lost headphones")
        speaker.loop(Cue.HUM)
        wait_until("Desk", audible=True)
        print(sorted(speaker.devices()), speaker.trouble())

        speaker.configure(100, False, "Headset")
        wait_until("Headset", audible=True)
        wait_until("Desk", audible=False)

        speaker.configure(100, True, "Headset")
        wait_until("Headset", audible=False)
        print(speaker.trouble())

        speaker.configure(90, False, "Headset")
        wait_until("Headset", audible=True)
        speaker.stop_all()
        wait_until("Headset", audible=False)
        print("FFmpeg:", "avcodec" in open("/proc/self/maps").read())
        """,
        server,
    )
    assert said == ["['Desk', 'Headset'] None", "The sound is muted.", "FFmpeg: False"]
