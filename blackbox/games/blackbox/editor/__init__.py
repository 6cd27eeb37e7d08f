"""The scenario editor, as both screens have it. What is typed into it is a `scenarios.draft`."""
