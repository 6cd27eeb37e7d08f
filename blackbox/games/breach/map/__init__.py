"""TB-1: the optional grid, and the facts that it spares the players from declaring."""
