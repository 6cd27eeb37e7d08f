"""The table's keys."""

from ui.desktop.actions import Action

X_CARD = Action(
    "table_x_card", "X", "X-Card: stop the game, with no name and no reason", urgent=True
)
UNDO = Action("table_undo", "U", "Undo (GM)")
NEXT_UNIT = Action("table_next_unit", "N", "Look at the next unit, or the next targets")
MORE = Action("table_more", "0", "More choices")
FIND = Action("table_find", "/", "Find an action, a rule or a unit")
WRITE = Action("table_write", "R", "Roll dice, or write a line")
EDIT = Action("table_edit", "E", "Edit the sheet")
CHOICES = tuple(Action(f"table_choice_{n}", str(n), f"Choice {n}") for n in range(1, 10))

ALL = (X_CARD, UNDO, NEXT_UNIT, MORE, FIND, WRITE, EDIT, *CHOICES)
