"""Plays the start of a game through AT-SPI alone, and prints what a screen reader would find.

It runs on the system's Python, which has pyatspi, inside a session bus and an X server.
Its arguments are the command that opens the program.
"""

import json
import subprocess
import sys
import time

import pyatspi
from gi.repository import GLib

PRESSES = ("Play at this computer", "Copy the pilot's briefing", "I am ready", "Begin")
PRESSES += ("Open your eyes", "Skip", "HUD")


def showing(node):
    for child in filter(None, node):
        if child.getRoleName() == "application" or child.getState().contains(pyatspi.STATE_SHOWING):
            yield child
            yield from showing(child)


def find(name):
    for _ in range(300):
        while GLib.MainContext.default().iteration(False):
            pass
        desktop = pyatspi.Registry.getDesktop(0)
        desktop.clearCache()
        try:
            for node in showing(desktop):
                if node.name == name:
                    return node
        except (GLib.Error, LookupError):  # The tree changed under us.
            pass
        time.sleep(0.1)
    raise SystemExit(f"{name} never appeared")


def main():
    announced = []
    pyatspi.Registry.registerEventListener(
        lambda event: announced.append(event.any_data), "object:announcement"
    )
    with subprocess.Popen(sys.argv[1:], stdout=sys.stderr) as program:
        try:
            for name in PRESSES:
                find(name).queryAction().doAction(0)
            find("They abort")
            tree = [
                (node.getRoleName(), node.name, node.description)
                for node in showing(pyatspi.Registry.getDesktop(0))
            ]
        finally:
            program.terminate()
    print(json.dumps({"tree": tree, "announced": announced, "exit": program.returncode}))


if __name__ == "__main__":
    main()
