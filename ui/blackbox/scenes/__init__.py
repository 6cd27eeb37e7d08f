"""One module for each thing that a player of Blackbox can be looking at."""
