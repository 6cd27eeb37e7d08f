"""Blackbox's keys."""

from blackbox.games.blackbox.scenario import CAMERA, DOOR, HUD, MOST_REACHABLE, SEAT, UPLINK, VITALS
from ui.desktop.actions import COMMON, Action

TIME = Action("blackbox.time", "T", "Read out the time")
REPORT = Action("blackbox.report", "R", "Mech: show the pilot the verdict (hold)")
OPERATE = {
    HUD: Action("blackbox.hud", "H", "Mech: HUD on or off (hold)"),
    CAMERA: Action("blackbox.camera", "C", "Mech: camera on or off (hold)"),
    VITALS: Action("blackbox.vitals", "V", "Mech: monitor on or off (hold)"),
    DOOR: Action("blackbox.door", "D", "Mech: open or shut the door (hold)"),
    SEAT: Action("blackbox.eject", "E", "Mech: eject the pilot (hold)"),
    UPLINK: Action("blackbox.upload", "U", "Mech: upload yourself (hold)"),
}
ABORT = Action("blackbox.abort", "X", "Pilot: abort the repair (hold)")
LEAVE = Action("blackbox.leave", "L", "Pilot: leave the cockpit (hold)")
PANEL = Action("blackbox.panel", "P", "Pilot: hide or show the panel")
MOOD = Action("blackbox.mood", "O", "Pilot: change how you are")
END = Action("blackbox.end", "Q", "End the game, while paused (hold)")
HATCHES = [
    Action(f"blackbox.hatch_{number}", str(number), f"Pilot: hatch {number}")
    for number in range(1, MOST_REACHABLE + 1)
]

ALL = (TIME, REPORT, *OPERATE.values(), ABORT, LEAVE, PANEL, MOOD, END, *HATCHES)
BY_ID = {action.id: action for action in (*COMMON, *ALL)}
