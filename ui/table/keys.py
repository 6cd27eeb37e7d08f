"""The table's keys."""

from ui.desktop.actions import KeyAction
from ui.table import words

X_CARD = KeyAction(
    "table_x_card", "X", "X-Card: stop the game, with no name and no reason", urgent=True
)
UNDO = KeyAction("table_undo", "U", "Undo (GM)")
NEXT_UNIT = KeyAction("table_next_unit", "N", "Look at the next unit, or the next targets")
MORE = KeyAction("table_more", "0", "More choices")
FIND = KeyAction("table_find", "/", words.FIND)
WRITE = KeyAction("table_write", "R", words.ROLL_OR_WRITE)
EDIT = KeyAction("table_edit", "E", "Edit the sheet")
CHOICES = tuple(KeyAction(f"table_choice_{n}", str(n), f"Choice {n}") for n in range(1, 10))

ALL = (X_CARD, UNDO, NEXT_UNIT, MORE, FIND, WRITE, EDIT, *CHOICES)
