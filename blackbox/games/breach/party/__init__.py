"""The player characters between encounters."""
