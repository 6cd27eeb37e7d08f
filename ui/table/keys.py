"""The table's keys."""

from ui.desktop.actions import Action
from ui.table import words

X_CARD = Action(
    "table_x_card", "X", "X-Card: stop the game, with no name and no reason", urgent=True
)
UNDO = Action("table_undo", "U", "Undo (GM)")
NEXT_UNIT = Action("table_next_unit", "N", "Look at the next unit, or the next targets")
MORE = Action("table_more", "0", "More choices")
FIND = Action("table_find", "/", words.FIND)
WRITE = Action("table_write", "R", words.ROLL_OR_WRITE)
EDIT = Action("table_edit", "E", "Edit the sheet")
CHOICES = tuple(Action(f"table_choice_{n}", str(n), f"Choice {n}") for n in range(1, 10))

ALL = (X_CARD, UNDO, NEXT_UNIT, MORE, FIND, WRITE, EDIT, *CHOICES)
