"""What every game shares. Nothing here reads a clock, opens a socket or names a game."""
