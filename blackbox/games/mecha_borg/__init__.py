"""Mecha Borg: Under Falling Skies, by The Intrepid. docs/mecha-borg.md lists the ids, MB-1 on.

`clock_alone` is the O'Neill Cylinder Clock by itself, and `rules` is the whole game.
"""
