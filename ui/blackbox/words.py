"""What the window and the page both say in Blackbox, whatever the script holds."""

from blackbox.games.blackbox import signals
from blackbox.games.blackbox.script import parting

BEFORE_YOU_BEGIN = "Before you begin"
THEIR_NAME = "Your name for them"
THEIR_NAME_HINT = "Their name (a secret, for now)"
COPIED = "Copied. Paste it into your chat with them."
ON_ITS_WAY = "It will be ready as soon as it has reached this screen."

LOAD_A_FILE = "Load a file"
MAKE_YOUR_OWN = "Make your own"
YOUR_OWN, SHIPPED = "Your own", "With the program"
RENAME, NEW_TITLE, DELETE = "Rename", "A new title", "Delete"
EDITOR, START_AFRESH, A_FILE = "Scenario editor", "Start afresh", "A file"
REPLACES_THE_FORM = "Each of these replaces all that is in the form."
PREVIEWS = {"mech": "Preview the mech", "pilot": "Preview the pilot"}
KEEP, SAVE, PLAY = "Keep it", "Save a file", "Play it"
KEPT = "It is in your Scenario list, in any lobby."

COUNTDOWN = "Reactor failure in"
TIME_LEFT = "{time} left."
NO_CLOCK = "You cannot see the clock."
HUD_ON = "The HUD is on. {time} left."
ROLL = "Roll from 1 to 100"
CABIN = "One red lamp still burns, over cracked glass. A few hatches are within reach."
MOODS = "How you are"
ON_CAMERA = "The camera's view of the pilot"
TRACE = "The pilot's heartbeat and breathing"
AT_REST = {mood: pulse._asdict() for mood, pulse in signals.AT_REST.items()}
WORKING_HARD = signals.WORKING_HARD

FIRST_SIGHT = "They are here. They are alive."
MY_LEVEL = "You"
THEIR_LEVEL = "Them"
METER_STEPS = 8
RECORDING = "Recording"
NO_VOICES_HERE = "This device has none of the voices. They are on the one that carried your call."
FOR_A_PODCAST = (
    "Both voices start at Begin. In Audacity, add them with File, Import, Audio, "
    "and the events with File, Import, Labels."
)

SOLVED = "It holds."
RENEWED = "Another fault. {chosen}"
CABLES_HINT = "Plug each cable in at its mark. Drag, or ↑ ↓ and Enter."
CABLES_MANUAL = (
    "Plug each cable into the socket with its mark. {choose} choose a cable, and Enter takes it. "
    "Then {choose} choose a socket, and Enter plugs it in, or {back} lets it go."
)
CABLE_HELD = "Holding {cable}. Socket marked {mark}, {filling}."
CABLE_LOOSE = "{cable} cable, loose."
CABLE_PLUGGED = "{cable} cable, in the {verdict} socket."
DIALS_HINT = "Tune the wave onto its ghost. Drag a dial, or ← → and ↑ ↓."
DIALS_MANUAL = (
    "Bring all three dials into tune. Left and Right choose a dial, Up and Down turn it, "
    "and Enter goes on to the next."
)
TURN_UP = "Turn it up."
TURN_DOWN = "Turn it down."
BREAKERS_AIM = "Get all up. Each flips its neighbours."
BREAKERS_HINT = f"{BREAKERS_AIM} Click, or arrows and Enter."
BREAKERS_MANUAL = (
    "Switch every breaker on, in two rows of seven. The arrows choose one. Enter throws it, "
    "and with it the breakers to its left and right."
)
BREAKER = "{breaker}, {state}. Off in this row: {off}."

DEAD_LINE = parting.DEAD_LINE
