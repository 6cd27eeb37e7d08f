"""What the window and the page both say at a table game."""

from blackbox.engine import files
from blackbox.engine.picture import PictureReason

# The bar, More and Find.
OTHER_TARGETS = "Others"
GO_ON = "Go on"
GO_ON_TO_MORE = "Go on ({count} more)"
YOUR_TURN = "Your turn"
LEAVE = "Leave the table"
FIND = "Find an action, a rule or a unit"
NOTHING_FOUND = "Nothing here is called that."
MORE_FOUND = "{count} more: type another word."
NOT_ON_OFFER = "This cannot be done just now."
ANSWER_WANTED = "The table is waiting for your answer."

# The sheet, the dice and the log.
PRESS_TO_CHANGE = "Press a value to change it."
PRESS_TO_WRITE = "Press to write."
ROLL_OR_WRITE = "Roll dice, or write a line"
SEARCH_THE_LOG = "Search the log"
EMPTY_LOG = "Nothing has happened yet."
EMPTY_SEARCH = "Nothing is found."

# Whispers, scenes and pictures.
WHISPER = "Whisper"
NOBODY = "To nobody"
SPEAK_AS = "Speak as"
SET_A_SCENE = "Set a scene"
SCENE_TITLE = "Its title"
SCENE_TEXT = "A few lines"
SHOW_SCENE = "Show it now"
KEEP_SCENE = "Keep it for later"
PREPARED = "Kept for later. Press one to show it."
EDIT_SHOWN = "Edit the scene that is showing"
CHOOSE_PICTURE = "Choose a picture"
REMOVE_PICTURE = "Remove the picture"
NOT_A_PICTURE = PictureReason.NOT_A_PICTURE.value

# Notes.
SAVED = "Saved"
NOT_SAVED = "Not saved yet"
TOO_LONG_BY = "Too long to save, by {count}"
READ_ONLY = "Only to read"
SECRET_NOTE = "{state} · only the GM sees them"
OPEN_NOTE = "{state} · everybody sees them"
WAITING_NOTE = "Waiting to be sent: {title}"
REFUSED_NOTE = "Not saved: {title}"
STRAY_NOTE = "Notes that have no place at the table now"
GIVE_UP_NOTE = "Throw my changes away"
NAME_THE_TABLE = "Name the table"
ABOUT_THE_NAME = "Everybody's start screen lists it by this name."

# Files.
NOT_UTF_8 = files.NOT_UTF_8
TOO_LARGE = (
    "the file is larger than {kib} KiB. "
    "If it is a backup, open it with Restore a backup, on the start screen"
)

# Safety.
LIMITS = "Lines and Veils"
YOUR_NAME = "Your name, for the others to see"
LINES = "Lines: kept out of the game"
VEILS = "Veils: happen off screen"
A_SUBJECT = "A subject. Nobody is told who added it"
ADD_LIMIT = "Add a {kind}"
INVOKE_LIMIT = "Invoke a {kind}"

# The map.
MAP_KEYS = "Arrows choose a square, and Enter presses it."
DRAG_TO_PAINT = "Drag to paint: {ground}."
PRESS_A_TARGET = "Press a lit unit."
PUT_ON = "Put on {square}"
SENDING_PICTURE = "Sending the picture…"
