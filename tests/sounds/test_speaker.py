"""A real speaker and its player, and a real PulseAudio whose outputs are listened to."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from array import array
from pathlib import Path

import psutil
import pytest

from sounds.cues import Cue
from sounds.speaker import Speaker

linux = pytest.mark.skipif(sys.platform != "linux", reason="chooses devices through PulseAudio")

SINK = "module-null-sink sink_name={0} sink_properties=device.description={0} norewinds=1"


class Server:
    """A private PulseAudio with two outputs, Desk (the default) and Headset."""

    def __init__(self, home, qapp):
        self.socket, self._home, self._qapp = Path(home, "socket"), home, qapp

    def start(self):
        door = f"module-native-protocol-unix auth-anonymous=1 socket={self.socket}"
        modules = [*map(SINK.format, ("Desk", "Headset")), door]
        self._daemon = subprocess.Popen(
            ["pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={each}" for each in modules)],
            env={"PATH": os.environ["PATH"], "HOME": self._home, "XDG_RUNTIME_DIR": self._home},
            stderr=subprocess.DEVNULL,
        )
        while not self.socket.exists():
            assert self._daemon.poll() is None
            time.sleep(0.01)

    def stop(self):
        self._daemon.terminate()
        self._daemon.wait()

    def unplug_the_headset(self):
        subprocess.run(["pactl", "unload-module", "1"], check=True)

    def plug_the_headset_in(self):
        subprocess.run(["pactl", "load-module", *SINK.format("Headset").split()], check=True)

    def wait_until(self, output, audible):
        listen = ["parec", "--latency-msec=20", "--format=s16le", f"--device={output}.monitor"]
        with subprocess.Popen(listen, stdout=subprocess.PIPE) as ear:
            try:
                while (max(array("h", ear.stdout.read(4096))) > 100) != audible:
                    self._qapp.processEvents()
            finally:
                ear.terminate()


@pytest.fixture
def speaker(qapp, monkeypatch):
    monkeypatch.setenv("PULSE_SERVER", "unix:/nowhere")
    monkeypatch.setenv("PIPEWIRE_REMOTE", "/nowhere")
    monkeypatch.setattr("sounds.speaker.PATIENCE_MS", 20_000)  # For a busy machine.
    monkeypatch.setattr("sounds.speaker.FRESH_S", 20)
    monkeypatch.setattr("sounds.speaker.RETRIES_MS", (0, 200))
    speaker = Speaker()
    yield speaker
    speaker.close()


@pytest.fixture
def server(speaker, qapp, monkeypatch):
    if not all(map(shutil.which, ("pulseaudio", "parec", "pactl"))):
        pytest.skip("needs PulseAudio")
    with tempfile.TemporaryDirectory() as home:  # Short enough for a socket's name.
        server = Server(home, qapp)
        monkeypatch.setenv("PULSE_SERVER", f"unix:{server.socket}")
        server.start()
        yield server
        server.stop()


def players():
    alive = (each for each in psutil.Process().children() if each.status() != "zombie")
    return [each for each in alive if "sounds.player" in each.cmdline()]


def before_the_player(monkeypatch, folder, code):
    """Python runs this as it starts."""
    (folder / "sitecustomize.py").write_text(code)
    monkeypatch.setenv("PYTHONPATH", f"{Path(__file__).parents[2]}{os.pathsep}{folder}")


def test_nothing_starts_while_muted(speaker):
    speaker.configure(80, True, "")
    speaker.loop(Cue.HUM)
    speaker.play(Cue.CHECK)
    assert (speaker.trouble(), players()) == ("The sound is muted.", [])


def test_a_missing_library_is_explained(speaker, monkeypatch, tmp_path):
    before_the_player(monkeypatch, tmp_path, "import sys; sys.modules['PySide6.QtMultimedia']=None")
    speaker.loop(Cue.HUM)
    assert "library is missing" in speaker.trouble()


@linux
def test_with_no_device_the_game_goes_on_and_the_check_says_why(speaker):
    speaker.prepare(Cue)
    speaker.play(Cue.ZERO)
    speaker.stop_all()
    assert speaker.trouble() == "No speakers or headphones were found."


VOICES = """
from PySide6.QtCore import QCoreApplication
from PySide6.QtMultimedia import QMediaDevices
from sounds.cues import Cue
from sounds.playback import Playback

app = QCoreApplication()
app.setLibraryPaths([])
desk = QMediaDevices.defaultAudioOutput()
hum, roll = Playback(Cue.HUM, desk, gain=1), Playback(Cue.ROLL, desk, gain=1)
hum.loop(now=0)
print(*map(hum.tend, (0.4, 0.9, 1, 1000)))
hum.stop(now=1000)
print(*map(hum.tend, (1000.4, 1002)))
roll.play(now=0)
spare = roll.tend(0.01)
roll.play(now=0.01)
print(roll.tend(0.01) == spare, round(roll.tend(1)), roll.tend(3))
"""


@linux
def test_a_voice_fades_loops_and_lets_its_stream_go(server):
    root = Path(__file__).parents[2]
    said = subprocess.check_output([sys.executable, "-c", VOICES], cwd=root, text=True)
    assert said.splitlines() == ["0.02 0.02 2.0 2.0", "0.02 inf", "True 2 inf"]


DAMAGE = """
from pathlib import Path
from sounds.cues import Cue
whole, broken = Cue.path.fget, {Cue.CHECK: Path("README.md"), Cue.HUM: Path("missing.wav")}
Cue.path = property(lambda cue: broken.get(cue) or whole(cue))
"""


@linux
def test_a_missing_or_damaged_cue_is_explained_and_the_others_still_sound(
    speaker, server, monkeypatch, tmp_path
):
    before_the_player(monkeypatch, tmp_path, DAMAGE)
    speaker.loop(Cue.HUM)
    speaker.play(Cue.CHECK)
    assert speaker.trouble() == "A sound could not be played on this output."
    speaker.play(Cue.ZERO)
    server.wait_until("Desk", audible=True)


@linux
def test_the_hum_follows_the_settings(speaker, server):
    speaker.configure(100, False, "Lost headphones")
    speaker.loop(Cue.HUM)
    server.wait_until("Desk", audible=True)
    assert (sorted(speaker.devices()), speaker.trouble()) == (["Desk", "Headset"], None)

    speaker.configure(100, False, "Headset")
    server.wait_until("Headset", audible=True)
    server.wait_until("Desk", audible=False)
    speaker.configure(100, True, "Headset")
    server.wait_until("Headset", audible=False)
    speaker.configure(90, False, "Headset")
    server.wait_until("Headset", audible=True)
    speaker.stop_all()
    server.wait_until("Headset", audible=False)
    [player] = players()
    assert not any("avcodec" in each.path for each in player.memory_maps())


@linux
def test_play_outlives_the_sound_server_and_the_hum_comes_back_with_it(speaker, server):
    speaker.loop(Cue.HUM)
    server.wait_until("Desk", audible=True)
    server.stop()
    speaker.play(Cue.ROLL)
    assert speaker.trouble() is not None
    server.start()
    server.wait_until("Desk", audible=True)

    server.stop()  # And with no cue to find it out.
    server.start()
    server.wait_until("Desk", audible=True)


@linux
def test_zero_is_heard_though_the_server_restarted_in_the_quiet(speaker, server):
    speaker.prepare([Cue.ZERO])
    assert speaker.trouble() is None
    server.stop()
    server.start()
    speaker.play(Cue.ZERO)
    server.wait_until("Desk", audible=True)


@linux
def test_sound_leaves_an_unplugged_headset_and_comes_back_with_it(speaker, server):
    speaker.configure(100, False, "Headset")
    assert speaker.trouble() is None
    server.unplug_the_headset()
    speaker.play(Cue.ZERO)
    server.wait_until("Desk", audible=True)
    speaker.loop(Cue.HUM)
    server.plug_the_headset_in()
    server.wait_until("Headset", audible=True)
