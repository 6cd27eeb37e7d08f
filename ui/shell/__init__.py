"""The way between the menus and a table."""
