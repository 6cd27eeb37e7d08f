"""Blackbox's keys."""

from blackbox.games.blackbox.effects import EFFECTS
from blackbox.games.blackbox.scenario import MOST_REACHABLE
from ui.desktop.actions import COMMON, Action

TIME = Action("blackbox.time", "T", "Read out the time")
PROMPT = Action("blackbox.prompt", "A", "Ask for something to talk about")
REPORT = Action("blackbox.report", "R", "Mech: show the pilot the verdict (hold)")
OPERATE = [
    Action(id, letter, f"Mech: {meaning} (hold)")
    for id, letter, meaning in (effect.key for effect in EFFECTS.values())
]
ABORT = Action("blackbox.abort", "X", "Pilot: abort the repair (hold)")
LEAVE = Action("blackbox.leave", "L", "Pilot: leave the cockpit (hold)")
PANEL = Action("blackbox.panel", "P", "Pilot: hide or show the panel")
MOOD = Action("blackbox.mood", "O", "Pilot: change how you are")
MICROPHONE = Action("blackbox.microphone", "N", "Comms: mute or unmute yourself")
COVER = Action("blackbox.cover", "K", "Pilot: cover or uncover the camera")
END = Action("blackbox.end", "Q", "End the game, while paused (hold)")
HATCHES = [
    Action(f"blackbox.hatch_{number}", str(number), f"Pilot: hatch {number}")
    for number in range(1, MOST_REACHABLE + 1)
]

ALL = (TIME, PROMPT, REPORT, *OPERATE, ABORT, LEAVE, PANEL, MOOD, MICROPHONE, COVER, END, *HATCHES)
BY_ID = {action.id: action for action in (*COMMON, *ALL)}
