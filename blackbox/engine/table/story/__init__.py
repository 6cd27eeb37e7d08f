"""Scenes and portraits. They stand outside the game, so undo leaves them alone."""
