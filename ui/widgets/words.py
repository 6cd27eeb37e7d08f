"""What the window and the page both say about controls, keys and settings."""

TYPING = "That looks like typing, so the keys are resting. They wake when you stop."
PRESS_A_KEY = "Press its new key"
RESET_KEYS = "Put the keys back"
