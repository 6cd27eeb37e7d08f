"""The window. Screens hold no rules: they draw a view and send commands."""
