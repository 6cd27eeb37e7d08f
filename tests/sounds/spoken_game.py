"""The sample of a game that two browsers recorded, and when each of them spoke, in seconds."""

from pathlib import Path

from blackbox.engine.recording import open_recording
from blackbox.games import GAMES
from blackbox.games.blackbox.keepsake import keepsake
from blackbox.games.blackbox.tape import read_tape

SAMPLES = Path(__file__).parents[1] / "samples"
RECORDING, TAPE = SAMPLES / "recording-1-voices.json", SAMPLES / "voices-1.voices"
PIECES = read_tape(TAPE.read_bytes())[1]

AT_THE_ROLL = [258.42, 260.81]
BEGINNINGS = {"mech": [4.16, 264.83], "pilot": [11.83, AT_THE_ROLL[0]]}


def kept(voices=PIECES):
    recording = open_recording(RECORDING, GAMES).recording
    return keepsake(recording.log, recording.played, voices)
