"""This computer and its user: settings, keys, the screen reader and the display."""
