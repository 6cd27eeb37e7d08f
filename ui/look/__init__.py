"""Colours, type, and the clock that all motion steps on."""
