"""An encounter: its course, a unit's turn, and an attack from the aim to the hit."""
