"""Blackbox's keys."""

from blackbox.games.blackbox.effects import EFFECTS
from blackbox.games.blackbox.scenario import MOST_REACHABLE
from ui.desktop.actions import COMMON, KeyAction

TIME = KeyAction("blackbox.time", "T", "Read out the time")
PROMPT = KeyAction("blackbox.prompt", "A", "Ask for something to talk about")
REPORT = KeyAction("blackbox.report", "R", "Mech: show the pilot the verdict (hold)")
OPERATE = [
    KeyAction(id, letter, f"Mech: {meaning} (hold)")
    for id, letter, meaning in (effect.key for effect in EFFECTS.values())
]
ABORT = KeyAction("blackbox.abort", "X", "Pilot: abort the repair (hold)")
LEAVE = KeyAction("blackbox.leave", "L", "Pilot: leave the cockpit (hold)")
PANEL = KeyAction("blackbox.panel", "P", "Pilot: hide or show the panel")
MOOD = KeyAction("blackbox.mood", "O", "Pilot: change how you are")
MICROPHONE = KeyAction("blackbox.microphone", "N", "Comms: mute or unmute yourself")
COVER = KeyAction("blackbox.cover", "K", "Pilot: cover or uncover the camera")
END = KeyAction("blackbox.end", "Q", "End the game, while paused (hold)")
HATCHES = [
    KeyAction(f"blackbox.hatch_{number}", str(number), f"Pilot: hatch {number}")
    for number in range(1, MOST_REACHABLE + 1)
]

ALL = (TIME, PROMPT, REPORT, *OPERATE, ABORT, LEAVE, PANEL, MOOD, MICROPHONE, COVER, END, *HATCHES)
BY_ID = {action.id: action for action in (*COMMON, *ALL)}
