"""The pages outside any game."""
