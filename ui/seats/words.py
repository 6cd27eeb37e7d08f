"""What the window and the page both say about seats, invites and saved tables."""

from net.invite import InviteProblem

INVITE_PROBLEMS = {problem.code: problem.value for problem in InviteProblem}
WHICH_INVITE = "There is more than one invite in that. Which one do you mean?"

WARNINGS = "Content warnings: {warnings}. Anybody can pause at any moment."
WHICH_ARE_YOU = "Some seats are being kept for their players. Which of them are you?"
REACHING = "Reaching the table…"
NEW_HERE = "I am new here"
ASK_FOR_IT = "Ask for my seat back"
AUDIENCE_LINK_COPIED = "Copied. Send it to anybody but your pilot."
YOUR_NAME = "Your name (optional)"

INVITE_CODE = "QR code of the invite"
COPY_INVITE = "Copy the invite"
NO_LINK = "No link // still trying"
NEW_INVITE = "If you were sent a new invite, paste it here"
ANOTHER_TABLE = "That invite is for a different table: this one's code is {code}."
NEW_ADDRESS = (
    "That invite leads to {place}. Your seat goes with you, so go there only if your host sent it."
)

MOVE = "Move to my phone"
SCAN = "Scan this with your phone's camera, and your seat moves there."
SEAT_CODE = "QR code of your seat link"
COPY_SEAT_LINK = "Copy my seat link"
PRIVATE = (
    "It is private: whoever opens it takes your seat, so keep it off a shared screen. "
    "The same link works in any browser, and under Join in the desktop program."
)
KEY = "Your key link"
SAVE_THE_KEY = "You own this table. Save its key link, in case this device forgets it."
KEY_OPENS = "This link makes you the owner again, on any device. Keep it in your own notes."
KEY_IS_PRIVATE = (
    "Do not send it to the players: whoever opens it takes your seat, sees the secrets and can "
    "delete the table."
)
COPY_KEY_LINK = "Copy my key link"
COPY_WATCHERS_LINK = "Copy the watcher's link"

TABLES_NAME = "The table's name"
NOTES_WAITING = "notes waiting to be sent"
BACK_UP = "One file, with the log and the secrets."
COPY = "A second table that goes its own way."
DELETE = "For everybody, and for good."
FORGET = "Gives up your seat here. The table stays for the others."
FORGET_AS_OWNER = "This device forgets the table. Only your key link brings you back as its owner."

PODCAST = "Save for a podcast"
