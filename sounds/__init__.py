"""Cue recipes and their playback."""
